//! Env files, in the syntax that Compose reads. Variables are never expanded.

use std::ops::Range;

use serde_json::json;

use super::node::Node;
use super::{SyntaxError, range_in};

const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

pub struct Entry<'a> {
    pub key: &'a str,
    /// `None` for a key alone on its line.
    pub value: Option<String>,
    /// The value as written, with its quotes.
    pub written: Range<usize>,
    pub is_exported: bool,
    pub is_commented: bool,
}

pub fn outline(text: &str) -> Result<Node, SyntaxError> {
    let active = entries(text)?.into_iter().filter(|entry| !entry.is_commented);
    let nodes = active.map(|entry| {
        let node = Node::leaf(entry.written, entry.value).with_key(Some(range_in(text, entry.key)));
        (entry.key.to_owned(), node)
    });
    Ok(Node::map(0..text.len(), nodes.collect()))
}

pub fn outline_entries(text: &str) -> Result<Node, SyntaxError> {
    let nodes = entries(text)?.into_iter().map(|entry| {
        let record = json!({
            "key": entry.key,
            "value": entry.value,
            "quoted": text[entry.written.clone()].starts_with(['"', '\'']),
            "exported": entry.is_exported,
            "commented": entry.is_commented,
        });
        Node::leaf(entry.written, record).with_key(Some(range_in(text, entry.key)))
    });
    Ok(Node::list(0..text.len(), nodes.collect()))
}

pub fn entries(text: &str) -> Result<Vec<Entry<'_>>, SyntaxError> {
    let mut entries = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let mut end = range_in(text, rest).start;
        if rest.starts_with('#') {
            let comment = first_line(rest).trim_start_matches('#').trim_start();
            entries.extend(commented_entry(text, comment));
        } else {
            let entry = entry(text, rest)?;
            end = entry.written.end;
            entries.push(entry);
        }
        rest = text[end + first_line(&text[end..]).len()..].trim_start();
    }
    Ok(entries)
}

fn first_line(text: &str) -> &str {
    &text[..text.find(['\r', '\n']).unwrap_or(text.len())]
}

/// Only `KEY=value` counts, since prose such as `Note: ...` would pass for the other forms.
fn commented_entry<'a>(text: &'a str, comment: &'a str) -> Option<Entry<'a>> {
    let entry = entry(text, comment).ok()?;
    let is_assignment = text[range_in(text, entry.key).end..].starts_with('=');
    is_assignment.then_some(Entry { is_commented: true, ..entry })
}

/// The entry that `rest`, a slice of `text`, starts with.
fn entry<'a>(text: &'a str, rest: &'a str) -> Result<Entry<'a>, SyntaxError> {
    let exported = rest.strip_prefix("export").filter(|after| after.starts_with(BLANKS));
    let exported = exported
        .map(|after| after.trim_start_matches(BLANKS))
        .filter(|after| after.starts_with(is_key_character));
    let named = exported.unwrap_or(rest);
    let (key, after) = named.split_at(named.find(|c| !is_key_character(c)).unwrap_or(named.len()));
    let after = after.trim_start_matches(BLANKS);
    let (value, written) = match after.strip_prefix(['=', ':']) {
        Some(assigned) if !key.is_empty() => {
            value(text, assigned).map(|(value, written)| (Some(value), written))?
        }
        None if !key.is_empty() && ends_line(after) => (None, range_in(text, &key[key.len()..])),
        _ => {
            return Err(SyntaxError::new(
                range_in(text, after).start,
                "expected `KEY=value`; start a comment with `#`",
            ));
        }
    };
    Ok(Entry { key, value, written, is_exported: exported.is_some(), is_commented: false })
}

pub fn is_key_character(character: char) -> bool {
    character.is_alphanumeric() || "_.-[]".contains(character)
}

fn ends_line(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['#', '\r', '\n'])
}

fn value(text: &str, assigned: &str) -> Result<(String, Range<usize>), SyntaxError> {
    let written = assigned.trim_start_matches(BLANKS);
    let start = range_in(text, written).start;
    let Some(quote) = written.chars().next().filter(|first| matches!(first, '"' | '\'')) else {
        let line = first_line(assigned);
        let comment = [" #", "\t#"].iter().filter_map(|mark| line.find(mark)).min();
        let bare = line[..comment.unwrap_or(line.len())].trim_end().trim_start();
        return Ok((bare.to_owned(), range_in(text, bare)));
    };
    let (value, length) = unquote(written, quote)
        .ok_or_else(|| SyntaxError::new(start, format!("this {quote} is never closed")))?;
    let after = written[length..].trim_start_matches(BLANKS);
    if !ends_line(after) {
        let message = "text follows the closing quote; put the whole value in quotes";
        return Err(SyntaxError::new(range_in(text, after).start, message));
    }
    Ok((value, start..start + length))
}

/// The value, and its length as written.
fn unquote(written: &str, quote: char) -> Option<(String, usize)> {
    let mut value = String::new();
    let mut characters = written.char_indices().skip(1);
    loop {
        match characters.next()? {
            (at, character) if character == quote => return Some((value, at + 1)),
            (at, '\r') if written[at + 1..].starts_with('\n') => {}
            (_, '\\') => match (quote, characters.next()?.1) {
                ('"', 'n') => value.push('\n'),
                ('"', 'r') => value.push('\r'),
                ('"', 't') => value.push('\t'),
                ('"', escaped @ ('"' | '\\' | '$')) | ('\'', escaped @ '\'') => value.push(escaped),
                (_, other) => value.extend(['\\', other]),
            },
            (_, character) => value.push(character),
        }
    }
}
