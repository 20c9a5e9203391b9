//! Env files, in the syntax that Compose reads. Variables are never expanded.

use std::ops::Range;

use serde_json::json;

use super::builder::StoreBuilder;
use super::store::NodeId;
use super::{SyntaxError, range_in};

const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

pub struct Assignment<'a> {
    pub key: &'a str,
    /// `None` for a key alone on its line.
    pub value: Option<String>,
    /// The value as written, with its quotes.
    pub written: Range<usize>,
    pub is_exported: bool,
    pub is_commented: bool,
}

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let mut entries = Vec::new();
    each_assignment(text, |found| {
        if !found.is_commented {
            entries.push((
                builder.text(range_in(text, found.key), found.key),
                builder.value(found.written, found.value),
            ));
        }
    })?;
    Ok(builder.map(0..text.len(), &entries))
}

pub fn read_entries(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let mut items = Vec::new();
    each_assignment(text, |found| {
        let record = json!({
            "key": found.key,
            "value": found.value,
            "quoted": text[found.written.clone()].starts_with(['"', '\'']),
            "exported": found.is_exported,
            "commented": found.is_commented,
        });
        items.push(builder.value(range_in(text, found.key).start..found.written.end, record));
    })?;
    Ok(builder.list(0..text.len(), &items))
}

pub fn each_assignment<'a>(text: &'a str, mut visit: impl FnMut(Assignment<'a>)) -> Result<(), SyntaxError> {
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let mut end = range_in(text, rest).start;
        if !rest.starts_with('#') {
            let found = entry(text, rest)?;
            end = found.written.end;
            visit(found);
        } else if let Some(found) =
            commented_entry(text, first_line(rest).trim_start_matches('#').trim_start())
        {
            visit(found);
        }
        rest = text[end + first_line(&text[end..]).len()..].trim_start();
    }
    Ok(())
}

fn first_line(text: &str) -> &str {
    &text[..text.find(['\r', '\n']).unwrap_or(text.len())]
}

/// Only `KEY=value` counts, since prose such as `Note: ...` would pass for the other forms.
fn commented_entry<'a>(text: &'a str, comment: &'a str) -> Option<Assignment<'a>> {
    let entry = entry(text, comment).ok()?;
    let is_assignment = text[range_in(text, entry.key).end..].starts_with('=');
    is_assignment.then_some(Assignment { is_commented: true, ..entry })
}

/// The entry that `rest`, a slice of `text`, starts with.
fn entry<'a>(text: &'a str, rest: &'a str) -> Result<Assignment<'a>, SyntaxError> {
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
    Ok(Assignment { key, value, written, is_exported: exported.is_some(), is_commented: false })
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
