//! Questions about a whole text that stay cheap when they are asked for each of its matches.

use std::ops::RangeInclusive;
use std::rc::Rc;

use minijinja::{Error, State, Value};

use super::memo::{LastSubject, remembered};
use super::set_of;
use crate::document::{Document, Format, VALUE_BYTES};
use crate::template::failure;
use crate::template::matching::{regex, regex_findall};
use crate::template::meter::reserve;
use crate::text::Lines;

thread_local! {
    static MATCHED_LINES: LastSubject<Rc<[u32]>> = LastSubject::default();
    static CAPTURED: LastSubject<Value> = LastSubject::default();
    static CODE_LINES: LastSubject<Value> = LastSubject::default();
}

/// How many matches start on the lines from `first` to `last`.
pub(super) fn regex_count(
    subject: &Value,
    pattern: &Value,
    first: Option<i64>,
    last: Option<i64>,
) -> Result<usize, Error> {
    let matched = remembered(&MATCHED_LINES, subject, pattern, || {
        let (text, regex) = (subject.as_str().unwrap_or_default(), regex(&pattern.to_string())?);
        let mut lines = Lines::new(text.as_bytes());
        Ok(regex.find_all(text).map_err(failure)?.map(|found| lines.position(found.start).line).collect())
    })?;
    let before = matched.partition_point(|&line| i64::from(line) < first.unwrap_or(0));
    let through = matched.partition_point(|&line| i64::from(line) <= last.unwrap_or(i64::MAX));
    Ok(through.saturating_sub(before))
}

/// What `regex_findall` gives, as a set.
pub(super) fn regex_set(state: &mut State, subject: &Value, pattern: &Value) -> Result<Value, Error> {
    remembered(&CAPTURED, subject, pattern, || {
        regex_findall(state, subject, &pattern.to_string()).map(set_of)
    })
}

/// Builds no tree, so it costs a fraction of `parse`.
pub(super) fn is_json(text: &Value) -> bool {
    text.as_str().is_some_and(|text| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok())
}

pub(super) fn code_block_lines(state: &mut State, markdown: &Value) -> Result<Value, Error> {
    remembered(&CODE_LINES, markdown, &Value::UNDEFINED, || {
        let text = markdown.as_str().unwrap_or_default();
        reserve(state, 2 * VALUE_BYTES * text.lines().count(), std::slice::from_ref(markdown))?;
        Ok(set_of(code_blocks(text).into_iter().flatten()))
    })
}

/// The lines of each code block in Markdown, in order.
pub(super) fn code_blocks(markdown: &str) -> Vec<RangeInclusive<u32>> {
    let Ok(document) = Document::read(Format::Markdown, markdown) else { return Vec::new() };
    let mut lines = Lines::new(markdown.as_bytes());
    let blocks = document.roots().filter_map(|root| root.get("code_blocks")).flat_map(|list| list.items());
    let spans = blocks.map(|block| block.span().value);
    spans.map(|span| lines.position(span.start).line..=lines.position(span.end.max(1) - 1).line).collect()
}

/// A section's name as a glob from its file's folder. There a name with no `/` matches at any depth,
/// and `**` need not stand alone.
pub(super) fn editorconfig_glob(section: &str) -> String {
    let depth = if section.contains('/') { "" } else { "**/" };
    let mut pieces = section.trim_matches('/').split("**");
    let start = format!("{depth}{}", pieces.next().unwrap_or_default());
    pieces.fold(start, |glob, piece| {
        let wildcard = if piece.is_empty() || piece.starts_with('/') { "**" } else { "**/*" };
        glob + wildcard + piece
    })
}
