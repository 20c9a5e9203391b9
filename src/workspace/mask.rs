//! Hides secret values, and the encodings in which programs commonly print them.

use std::collections::BTreeSet;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use memchr::memmem;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::process::Captured;

const HIDDEN: &[u8] = b"***";
/// Hiding a value such as `1` would ruin the output and still give the value away.
const SHORTEST_VALUE: usize = 4;
/// A shorter line or encoding of a secret is likely to occur by chance.
const SHORTEST_PART: usize = 8;

/// What a URL must escape in a path segment or a query value.
pub const URL_RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone, Default)]
pub struct Mask {
    forms: BTreeSet<Vec<u8>>,
}

impl Mask {
    pub fn add(&mut self, secret: &str) {
        let secret = secret.trim();
        if secret.len() < SHORTEST_VALUE {
            return;
        }
        let quoted = Value::from(secret).to_string();
        let escaped = [&quoted[1..quoted.len() - 1], &utf8_percent_encode(secret, URL_RESERVED).to_string()];
        self.forms.extend(escaped.into_iter().chain([secret]).map(Vec::from));
        let lines = secret.lines().map(|line| Vec::from(line.trim()));
        let encoded = (0..3).map(|offset| base64_at(offset, secret));
        self.forms.extend(lines.chain(encoded).filter(|part| part.len() >= SHORTEST_PART));
    }

    pub fn text(&self, text: &str) -> String {
        let bytes = text.as_bytes();
        String::from_utf8_lossy(&replace(bytes, self.occurrences(bytes))).into_owned()
    }

    /// Masks every string in a document.
    pub fn json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.json(field)),
            _ => {}
        }
    }

    /// A child's output, showing neither half of a secret that the omitted middle cut in two.
    pub fn captured(&self, captured: &Captured) -> String {
        let (head, tail) = (&captured.head, Vec::from(captured.tail.clone()));
        if captured.omitted == 0 {
            return self.text(&captured.text());
        }
        let longest = |fits: &dyn Fn(&[u8], usize) -> bool| {
            let length = |form: &Vec<u8>| (1..form.len()).rev().find(|&length| fits(form, length));
            self.forms.iter().filter_map(length).max()
        };
        let begun = longest(&|form, length| head.ends_with(&form[..length]));
        let ended = longest(&|form, length| tail.starts_with(&form[form.len() - length..]));
        let masked = |bytes: &[u8], cut: Option<Range<usize>>| {
            replace(bytes, self.occurrences(bytes).into_iter().chain(cut).collect())
        };
        let masked = Captured {
            head: masked(head, begun.map(|length| head.len() - length..head.len())),
            tail: masked(&tail, ended.map(|length| 0..length)).into(),
            omitted: captured.omitted,
        };
        // Output in UTF-16 shows its secrets only once it is decoded.
        self.text(&masked.text())
    }

    fn occurrences(&self, bytes: &[u8]) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for form in self.forms.iter().filter(|form| form.len() <= bytes.len()) {
            let (finder, mut from) = (memmem::Finder::new(form), 0);
            // A secret may overlap itself.
            while let Some(start) = finder.find(&bytes[from..]).map(|at| from + at) {
                found.push(start..start + form.len());
                from = start + 1;
            }
        }
        found
    }
}

/// The characters that the secret alone decides when it lies `offset` bytes into encoded data.
fn base64_at(offset: usize, secret: &str) -> Vec<u8> {
    let data = [&[0; 2][..offset], secret.as_bytes()].concat();
    BASE64_STANDARD_NO_PAD.encode(&data).as_bytes()[(offset * 8).div_ceil(6)..data.len() * 8 / 6].to_vec()
}

/// Overlapping ranges become one mark, so that no part of either shows.
fn replace(bytes: &[u8], mut ranges: Vec<Range<usize>>) -> Vec<u8> {
    ranges.sort_by_key(|range| range.start);
    let (mut output, mut done) = (Vec::with_capacity(bytes.len()), 0);
    for range in ranges {
        if range.start >= done {
            output.extend(&bytes[done..range.start]);
            output.extend(HIDDEN);
        }
        done = done.max(range.end);
    }
    output.extend(&bytes[done..]);
    output
}
