//! One note against a query: whether it matches, and how well.

use std::ops::Range;

use super::query::{Field, Node, Query, Term};
use super::{parts, tags};
use crate::pattern::Candidates;
use crate::text;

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
const COUNTED: usize = 8;

#[derive(Clone, Copy)]
pub struct Note<'a> {
    /// Relative to the vault.
    pub path: &'a str,
    /// `None` before the note is read.
    pub text: Option<&'a str>,
}

impl<'a> Note<'a> {
    /// `None` if the answer depends on text that has not been read.
    pub fn matches(self, query: &Query) -> Option<bool> {
        let candidates = self.text.map(|text| query.scanner.scan(text.as_bytes()));
        self.holds(&query.root, &query.terms, candidates.as_ref())
    }

    fn holds(self, node: &Node, terms: &[Term], candidates: Option<&Candidates>) -> Option<bool> {
        match node {
            Node::Term(index) => {
                self.has(&terms[*index], candidates.map(|candidates| candidates.may_match(*index)))
            }
            Node::Not(inner) => self.holds(inner, terms, candidates).map(|held| !held),
            Node::All(nodes) => decide(nodes.iter().map(|node| self.holds(node, terms, candidates)), false),
            Node::Any(nodes) => decide(nodes.iter().map(|node| self.holds(node, terms, candidates)), true),
            Node::Within(part, inner) => {
                let text = self.text?;
                let holds_in =
                    |range| Self { text: Some(&text[range]), ..self }.holds(inner, terms, candidates);
                decide(part.ranges(text.as_bytes()).into_iter().map(holds_in), true)
            }
        }
    }

    fn has(self, term: &Term, may_be_in_text: Option<bool>) -> Option<bool> {
        Some(match term.field {
            Field::Path => term.is_in(self.path),
            Field::File => term.is_in(text::base_name(self.path)),
            Field::Anywhere => may_be_in_text? && term.is_in(self.text?) || term.is_in(text::stem(self.path)),
            Field::Content => may_be_in_text? && term.is_in(self.text?),
            Field::Tag => may_be_in_text? && tags::has_tag(self.text?, term),
        })
    }

    pub fn score(self, query: &Query) -> f32 {
        query.wanted_terms().map(|term| self.name_score(term) + self.text_score(term)).sum()
    }

    fn name_score(self, term: &Term) -> f32 {
        let title = text::stem(self.path);
        match term.find_in(title).next().filter(|_| matches!(term.field, Field::Anywhere | Field::File)) {
            Some(found) if found.len() == title.len() => WHOLE_NAME,
            Some(found) => IN_NAME * word_weight(title.as_bytes(), found),
            None => 0.0,
        }
    }

    fn text_score(self, term: &Term) -> f32 {
        let text = self.text.unwrap_or_default().as_bytes();
        let weight = |found: Range<usize>| {
            let in_heading = parts::is_heading(&text[line_start(text, found.start)..]);
            word_weight(text, found) * if in_heading { IN_HEADING } else { 1.0 }
        };
        let frequency: f32 = self.occurrences(term).take(COUNTED).map(weight).sum();
        let length = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * text.len() as f32 / USUAL_BYTES;
        frequency / (frequency + SATURATION * length)
    }

    /// Where the text has a term, within the parts that the term is confined to.
    pub fn occurrences(self, term: &'a Term) -> impl Iterator<Item = Range<usize>> {
        let text = self.text.filter(|_| !matches!(term.field, Field::Path | Field::File)).unwrap_or_default();
        let parts = term.part.as_ref().map(|part| part.ranges(text.as_bytes()));
        let whole = parts.is_none().then_some(0..text.len());
        let find = move |part: Range<usize>| {
            term.find_in(&text[part.clone()])
                .map(move |found| part.start + found.start..part.start + found.end)
        };
        parts.into_iter().flatten().chain(whole).flat_map(find).filter(|found| !found.is_empty())
    }
}

/// One `deciding` verdict settles it; otherwise one that is unknown leaves it open.
fn decide(verdicts: impl Iterator<Item = Option<bool>>, deciding: bool) -> Option<bool> {
    let mut verdict = Some(!deciding);
    for held in verdicts {
        if held == Some(deciding) {
            return held;
        }
        verdict = verdict.and(held);
    }
    verdict
}

fn word_weight(text: &[u8], found: Range<usize>) -> f32 {
    let neighbours = [text[..found.start].last(), text.get(found.end)];
    if neighbours.into_iter().flatten().any(u8::is_ascii_alphanumeric) { INSIDE_A_WORD } else { 1.0 }
}

pub fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1)
}
