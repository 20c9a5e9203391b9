//! One note against a query: whether it matches, how well, and where.

use std::collections::BTreeMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::query::{Field, Query, Term};
use super::tags;
use crate::text::{self, Lines};

/// What an occurrence of a term is worth, by where it stands.
const WHOLE_NAME: f32 = 3.0;
const IN_NAME: f32 = 1.5;
const IN_HEADING: f32 = 3.0;
const INSIDE_A_WORD: f32 = 0.25;

/// BM25's two constants, and the length of a note that counts as neither long nor short.
const SATURATION: f32 = 1.2;
const LENGTH_WEIGHT: f32 = 0.75;
const USUAL_BYTES: f32 = 2_000.0;

/// Further occurrences would hardly change a score.
const COUNTED: usize = 16;
const CONSIDERED_FOR_SNIPPETS: usize = 200;
const SNIPPETS: usize = 3;
const SNIPPET_CHARACTERS: usize = 160;
const SNIPPET_LEAD_BYTES: usize = 60;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Snippet {
    /// Counts from 1.
    pub line_num: u32,
    pub line: String,
}

pub struct Note<'a> {
    /// Relative to the vault.
    pub path: &'a str,
    /// `None` before the note is read.
    pub text: Option<&'a [u8]>,
}

impl Note<'_> {
    /// `None` if the answer depends on text that has not been read.
    pub fn matches(&self, query: &Query) -> Option<bool> {
        query.judge(&|term| {
            let is_in = |text: &str| term.pattern.is_match(text.as_bytes());
            match term.field {
                Field::Path => Some(is_in(self.path)),
                Field::File => Some(is_in(self.file_name())),
                Field::Anywhere => Some(term.pattern.is_match(self.text?) || is_in(self.title())),
                Field::Content => Some(term.pattern.is_match(self.text?)),
                Field::Tag => Some(tags::has_tag(self.text?, &term.pattern)),
            }
        })
    }

    pub fn score(&self, query: &Query) -> f32 {
        query.wanted_terms().map(|term| self.name_score(term) + self.text_score(term)).sum()
    }

    fn name_score(&self, term: &Term) -> f32 {
        let title = self.title().as_bytes();
        match term.pattern.find(title).filter(|_| matches!(term.field, Field::Anywhere | Field::File)) {
            Some(found) if found.len() == title.len() => WHOLE_NAME,
            Some(found) => IN_NAME * word_weight(title, found.range()),
            None => 0.0,
        }
    }

    fn text_score(&self, term: &Term) -> f32 {
        let text = self.text.unwrap_or_default();
        let weight = |found: Range<usize>| {
            let is_heading = text[line_start(text, found.start)..].iter().find(|&&byte| byte != b'#')
                == Some(&b' ')
                && text[line_start(text, found.start)] == b'#';
            word_weight(text, found) * if is_heading { IN_HEADING } else { 1.0 }
        };
        let frequency: f32 = self.occurrences(term).take(COUNTED).map(weight).sum();
        let length = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * text.len() as f32 / USUAL_BYTES;
        frequency / (frequency + SATURATION * length)
    }

    /// The lines with the most terms, best first; without any, the note's first line.
    pub fn snippets(&self, query: &Query) -> Vec<Snippet> {
        let text = self.text.unwrap_or_default();
        // By the line's start: where its first match is, and which terms it has.
        let mut lines: BTreeMap<usize, (usize, Vec<usize>)> = BTreeMap::new();
        for (index, term) in query.wanted_terms().enumerate() {
            for found in self.occurrences(term).take(CONSIDERED_FOR_SNIPPETS) {
                let (first, terms) =
                    lines.entry(line_start(text, found.start)).or_insert((found.start, Vec::new()));
                *first = found.start.min(*first);
                terms.push(index);
                terms.dedup();
            }
        }
        let mut best: Vec<_> = lines.into_values().collect();
        best.sort_by_key(|(_, terms)| std::cmp::Reverse(terms.len()));
        if best.is_empty() {
            let whole = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            return vec![snippet(text, whole.len() - tags::split_properties(whole).1.trim_start().len())];
        }
        best.iter().take(SNIPPETS).map(|(at, _)| snippet(text, *at)).collect()
    }

    fn occurrences(&self, term: &Term) -> impl Iterator<Item = Range<usize>> {
        let text = self.text.filter(|_| !matches!(term.field, Field::Path | Field::File));
        text.into_iter()
            .flat_map(|text| term.pattern.find_iter(text))
            .map(|found| found.range())
            .filter(|found| !found.is_empty())
    }

    fn file_name(&self) -> &str {
        text::base_name(self.path)
    }

    fn title(&self) -> &str {
        text::stem(self.path)
    }
}

fn word_weight(text: &[u8], found: Range<usize>) -> f32 {
    let neighbours = [text[..found.start].last(), text.get(found.end)];
    if neighbours.into_iter().flatten().any(u8::is_ascii_alphanumeric) { INSIDE_A_WORD } else { 1.0 }
}

fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1)
}

/// The line around a position. A long one is cut to show that position.
fn snippet(text: &[u8], at: usize) -> Snippet {
    let start = line_start(text, at);
    let end = memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length);
    let line = String::from_utf8_lossy(&text[start..end]);
    let is_long = line.chars().nth(SNIPPET_CHARACTERS).is_some();
    let cut =
        if is_long { line.floor_char_boundary((at - start).saturating_sub(SNIPPET_LEAD_BYTES)) } else { 0 };
    let shown = text::shorten(line[cut..].trim(), SNIPPET_CHARACTERS);
    Snippet {
        line_num: Lines::new(text).position(at).line,
        line: if cut > 0 { format!("…{shown}") } else { shown.into_owned() },
    }
}
