//! A note's tags: its `tags` property, and each `#tag` outside code.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::parts;
use super::query::Term;
use crate::document::{self, Format, Tree};

/// Whether the note has a tag that `name` matches, or one nested under it.
pub fn has_tag(text: &str, name: &Term) -> bool {
    let is_named = |tag: &str| {
        let found = name.find_in(tag).next();
        found.is_some_and(|found| {
            found.start == 0 && matches!(tag.as_bytes().get(found.end), None | Some(b'/'))
        })
    };
    let (properties, body) = parts::properties(text.as_bytes());
    let (properties, body) = (&text[properties], &text[body..]);
    if property_tags(properties).iter().any(|tag| is_named(tag)) {
        return true;
    }
    let code = std::cell::LazyCell::new(|| code_ranges(body));
    let in_code = |at: usize| {
        code.get(code.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
    };
    inline_tags(body).any(|(at, tag)| is_named(tag) && !in_code(at))
}

/// As in Obsidian, properties that are not YAML give no tags.
fn property_tags(properties: &str) -> Vec<String> {
    let documents = document::parse(Format::Yaml, properties).unwrap_or_default();
    let fields = documents.iter().filter_map(Tree::as_object).flatten();
    fields
        .filter(|(key, _)| matches!(key.to_lowercase().as_str(), "tags" | "tag"))
        .flat_map(|(_, value)| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
        .filter_map(Tree::as_str)
        .flat_map(|list| list.split([',', ' ']))
        .map(|tag| tag.trim_start_matches('#').to_owned())
        .collect()
}

fn inline_tags(body: &str) -> impl Iterator<Item = (usize, &str)> {
    let continues = |character: char| match character {
        '_' | '-' | '/' => true,
        '\u{2000}'..='\u{206F}' | '\u{3000}'..='\u{3002}' | '，' => false,
        _ => character.is_ascii_alphanumeric() || !(character.is_ascii() || character.is_whitespace()),
    };
    body.match_indices('#')
        .filter(|(at, _)| {
            body[..*at]
                .chars()
                .next_back()
                .is_none_or(|before| before.is_whitespace() || "*|>".contains(before))
        })
        .filter_map(move |(at, _)| {
            Some((at, body[at + 1..].split(|character| !continues(character)).next()?))
        })
        .filter(|(_, tag)| !tag.bytes().all(|byte| byte.is_ascii_digit()))
}

fn code_ranges(body: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event| {
        matches!(
            event,
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) | Event::Code(_) | Event::InlineHtml(_)
        )
    };
    Parser::new(body).into_offset_iter().filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect()
}
