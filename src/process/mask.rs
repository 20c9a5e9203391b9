//! Hides secret values, their telling parts, and the encodings in which programs print them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use memchr::memmem;
use percent_encoding::percent_decode_str;
use regex::Regex;
use serde_json::Value;

use super::escapes::Unescaped;
use crate::text;

pub(super) const HIDDEN: &str = "***";
/// Hiding a value such as `1` would ruin the output and still give the value away.
const SHORTEST_VALUE: usize = 4;
/// A shorter line or encoding of a secret is likely to occur by chance.
const SHORTEST_PART: usize = 8;
/// So many lines end in the first letters of some secret that holding them back would stall every stream.
const SHORTEST_WRAPPED_START: usize = 4;
const NEVER_SECRET: [&str; 4] = ["true", "false", "null", "none"];
/// An escape such as `\u0041` takes six bytes for one, and wrapping adds a little.
const MOST_BYTES_FOR_ONE: usize = 8;

/// A credential inside a longer value: in a URL's authority or query, a connection string, or JSON.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"://[^:/@ ]*:([^ ]+)@",
        r"://([^:/@ ]{16,})[:@]",
        r#"(?:password|passwd|pwd|secret|token|key|sig|signature)(?:=|" *: *")([^ \r\n;&"]+)"#,
    ];
    regex::RegexBuilder::new(&forms.join("|")).case_insensitive(true).build().expect("the pattern is valid")
});

#[derive(Clone, Default)]
pub struct Mask {
    forms: BTreeSet<String>,
}

impl Mask {
    pub fn add(&mut self, secret: &str) {
        let secret = secret.trim();
        self.add_value(secret);
        let lines = secret.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_PART);
        self.forms.extend(lines.map(str::to_owned));
        if secret.contains([':', '=']) {
            for (_, [credential]) in CREDENTIAL.captures_iter(secret).map(|found| found.extract()) {
                self.add_value(credential);
                self.add_value(&percent_decode_str(credential).decode_utf8_lossy());
            }
        }
    }

    fn add_value(&mut self, value: &str) {
        if value.len() < SHORTEST_VALUE || NEVER_SECRET.iter().any(|word| value.eq_ignore_ascii_case(word)) {
            return;
        }
        // Undoing one layer of escapes then reaches a secret in JSON that is itself quoted.
        let quoted = Value::from(value).to_string();
        self.forms.extend([
            value.to_owned(),
            value.replace(' ', "+"),
            quoted[1..quoted.len() - 1].to_owned(),
        ]);
        let base64 = (0..3).map(|offset| base64_at(offset, value));
        let base64 = base64.flat_map(|standard| [standard.replace('+', "-").replace('/', "_"), standard]);
        let hex = text::hex(value.as_bytes());
        self.forms.extend(base64.chain([hex.to_uppercase(), hex]).filter(|form| form.len() >= SHORTEST_PART));
    }

    pub fn text(&self, text: &str) -> String {
        self.part(text, 0..text.len())
    }

    /// Masks every string in a document.
    pub fn json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.json(field)),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    /// Part of a text, showing nothing of a secret that only begins or ends in it.
    pub(super) fn part(&self, text: &str, shown: Range<usize>) -> String {
        let (mut masked, mut done) = (String::with_capacity(shown.len()), shown.start);
        for hidden in self.hidden_in(text, shown.clone()) {
            masked += &text[done..hidden.start];
            masked += HIDDEN;
            done = hidden.end;
        }
        masked + &text[done..shown.end]
    }

    /// What secrets take up of `shown`, in order. Those that overlap become one, so that no piece of either shows.
    pub(super) fn hidden_in(&self, text: &str, shown: Range<usize>) -> Vec<Range<usize>> {
        let mut found = self.occurrences(text);
        found.sort_by_key(|range| range.start);
        let mut hidden: Vec<Range<usize>> = Vec::new();
        for range in found {
            let start = text.floor_char_boundary(range.start).max(shown.start);
            let end = text.ceil_char_boundary(range.end).min(shown.end);
            match hidden.last_mut() {
                _ if start >= end => {}
                Some(last) if start < last.end => last.end = last.end.max(end),
                _ => hidden.push(start..end),
            }
        }
        hidden
    }

    /// Where the ending begins that more text could turn into a secret; the text's length if there is none.
    pub(super) fn unfinished_from(&self, text: &str) -> usize {
        let from = text.ceil_char_boundary(text.len().saturating_sub(self.longest_spelling()));
        let tail = &text[from..];
        // The text may also break off inside an escape, or inside a character.
        let last = tail.ceil_char_boundary(tail.len().saturating_sub(MOST_BYTES_FOR_ONE));
        let broken_off = tail[last..].match_indices(['%', '\\', '&', '\0']).map(|(at, _)| last + at);
        let mut starts = Vec::new();
        for end in broken_off.chain([tail.len()]) {
            let shortest = if end == tail.len() { 1 } else { SHORTEST_WRAPPED_START };
            starts.extend(self.start_of_form_at_end(&tail.as_bytes()[..end], shortest));
            for reading in Unescaped::readings(&tail[..end]) {
                let start = self.start_of_form_at_end(&reading.bytes, SHORTEST_WRAPPED_START);
                starts.extend(start.map(|start| reading.source_of(start..start + 1).start));
            }
        }
        let start = starts.into_iter().min().map_or(text.len(), |start| from + start);
        // A whole secret is passed on in one piece, and so as one mark.
        let around = self.hidden_in(text, 0..text.len()).into_iter().find(|hidden| hidden.contains(&start));
        around.map_or(start, |hidden| hidden.start)
    }

    fn start_of_form_at_end(&self, bytes: &[u8], shortest: usize) -> Option<usize> {
        let longest_start = |form: &String| {
            (shortest..form.len()).rev().find(|&length| bytes.ends_with(&form.as_bytes()[..length]))
        };
        self.forms.iter().filter_map(longest_start).max().map(|length| bytes.len() - length)
    }

    /// How many bytes of output one secret can take up.
    pub(super) fn longest_spelling(&self) -> usize {
        self.forms.iter().map(String::len).max().unwrap_or(0) * MOST_BYTES_FOR_ONE
    }

    fn occurrences(&self, text: &str) -> Vec<Range<usize>> {
        if self.forms.is_empty() {
            return Vec::new();
        }
        let mut found = self.find_forms(text.as_bytes());
        for reading in Unescaped::readings(text) {
            found.extend(self.find_forms(&reading.bytes).into_iter().map(|range| reading.source_of(range)));
        }
        found
    }

    fn find_forms(&self, bytes: &[u8]) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for form in self.forms.iter().filter(|form| form.len() <= bytes.len()) {
            let is_short_number =
                form.len() < SHORTEST_PART && form.bytes().all(|byte| byte.is_ascii_digit());
            let (finder, mut from) = (memmem::Finder::new(form), 0);
            // A secret may overlap itself.
            while let Some(start) = finder.find(&bytes[from..]).map(|at| from + at) {
                let end = start + form.len();
                let mut neighbours = bytes[..start].last().into_iter().chain(bytes.get(end));
                if !(is_short_number && neighbours.any(u8::is_ascii_digit)) {
                    found.push(start..end);
                }
                from = start + 1;
            }
        }
        found
    }
}

/// The characters that the secret alone decides when it lies `offset` bytes into encoded data.
fn base64_at(offset: usize, secret: &str) -> String {
    let data = [&[0; 2][..offset], secret.as_bytes()].concat();
    BASE64_STANDARD_NO_PAD.encode(&data)[(offset * 8).div_ceil(6)..data.len() * 8 / 6].to_owned()
}
