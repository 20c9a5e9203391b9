//! The lines that show why a note was found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::note::{Note, line_start};
use super::parts;
use super::query::Query;
use crate::text::{self, Lines};

const SHOWN: usize = 3;
const OCCURRENCES_CONSIDERED: usize = 200;
const CHARACTERS: usize = 160;
/// How much of a long line is kept before its match.
const LEAD_BYTES: usize = 60;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Snippet {
    /// Counts from 1.
    pub line_num: u32,
    pub line: String,
}

/// Best first: each adds the most terms not yet shown. Without any match, the note's first line.
pub fn snippets(note: Note, query: &Query) -> Vec<Snippet> {
    let text = note.text.unwrap_or_default().as_bytes();
    let (_, body) = parts::properties(text);
    // By the line's start: where its first match is, and which terms it has.
    let mut lines: BTreeMap<usize, (usize, BTreeSet<usize>)> = BTreeMap::new();
    for (index, term) in query.wanted_terms().enumerate() {
        for found in note.occurrences(term).take(OCCURRENCES_CONSIDERED) {
            let (first, terms) =
                lines.entry(line_start(text, found.start)).or_insert((found.start, BTreeSet::new()));
            *first = found.start.min(*first);
            terms.insert(index);
        }
    }
    if lines.is_empty() {
        return vec![snippet(text, text.len() - text[body..].trim_ascii_start().len())];
    }
    let mut shown = BTreeSet::new();
    let next = || {
        let merit = |(start, (_, terms)): &(&usize, &(usize, BTreeSet<usize>))| {
            (terms.difference(&shown).count(), **start >= body, terms.len(), Reverse(**start))
        };
        let best = *lines.iter().max_by_key(merit)?.0;
        let (at, terms) = lines.remove(&best)?;
        shown.extend(terms);
        Some(snippet(text, at))
    };
    std::iter::from_fn(next).take(SHOWN).collect()
}

/// The line around a position. A long one is cut to show that position.
fn snippet(text: &[u8], at: usize) -> Snippet {
    let start = line_start(text, at);
    let end = memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length);
    let line = String::from_utf8_lossy(&text[start..end]);
    let is_long = line.chars().nth(CHARACTERS).is_some();
    let cut = if is_long { line.floor_char_boundary((at - start).saturating_sub(LEAD_BYTES)) } else { 0 };
    let shown = text::shorten(line[cut..].trim(), CHARACTERS);
    Snippet {
        line_num: Lines::new(text).position(at).line,
        line: format!("{}{shown}", if cut > 0 { "…" } else { "" }),
    }
}
