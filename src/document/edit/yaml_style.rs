//! Writes values as YAML that every YAML 1.1 or 1.2 reader takes for the same data.

use crate::document::Tree;

/// Plain words that some reader does not take for strings.
const RESERVED: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

pub fn is_filled_collection(value: &Tree) -> bool {
    value.as_array().is_some_and(|items| !items.is_empty())
        || value.as_object().is_some_and(|map| !map.is_empty())
}

/// A value on one line, fit for any place in a YAML file.
pub fn inline_yaml(value: &Tree) -> String {
    inline(value, true)
}

/// On one line. `in_flow` says that the line is inside brackets.
pub fn inline(value: &Tree, in_flow: bool) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Tree::String(text) => string(text, in_flow),
        Tree::Array(items) => format!("[{}]", join(items.iter().map(|item| inline(item, true)).collect())),
        Tree::Object(map) => {
            format!("{{{}}}", join(map.iter().map(|(key, value)| flow_entry(Some(key), value)).collect()))
        }
        _ => value.to_string(),
    }
}

/// An entry of a flow map, or without a key an item of a flow list.
pub fn flow_entry(key: Option<&str>, value: &Tree) -> String {
    let key = key.map(|key| format!("{}: ", string(key, true)));
    key.unwrap_or_default() + &inline(value, true)
}

/// Over several lines, of which the first already stands at `column`.
pub fn block(value: &Tree, column: usize) -> String {
    let entries: Vec<String> = match value {
        Tree::Array(items) if !items.is_empty() => {
            items.iter().map(|item| block_entry(None, item, column)).collect()
        }
        Tree::Object(map) if !map.is_empty() => {
            map.iter().map(|(key, value)| block_entry(Some(key), value, column)).collect()
        }
        _ => return inline(value, false),
    };
    entries.join(&new_line(column))
}

/// An entry of a block map, or without a key an item of a block list.
pub fn block_entry(key: Option<&str>, value: &Tree, column: usize) -> String {
    let content = block(value, column + 2);
    match key.map(|key| string(key, false)) {
        None => format!("- {content}"),
        Some(key) if is_filled_collection(value) => format!("{key}:{}{content}", new_line(column + 2)),
        Some(key) => format!("{key}: {content}"),
    }
}

pub fn new_line(column: usize) -> String {
    format!("\n{}", " ".repeat(column))
}

/// A string in the quotes that the text it replaces had, where they can hold it.
pub fn string_like(old: &str, text: &str, in_flow: bool) -> String {
    match old.chars().next() {
        Some('"') => double_quoted(text),
        Some('\'') if !text.contains(needs_escape) => format!("'{}'", text.replace('\'', "''")),
        _ => string(text, in_flow),
    }
}

fn string(text: &str, in_flow: bool) -> String {
    let named = text.strip_prefix('.').filter(|rest| !["inf", "nan"].contains(&rest.to_lowercase().as_str()));
    let starts_as_text = named.unwrap_or(text).starts_with(|c: char| c.is_alphabetic() || "_/$".contains(c));
    let has_syntax = text.ends_with([' ', ':'])
        || text.contains(needs_escape)
        || [": ", " #"].iter().any(|indicator| text.contains(indicator))
        || (in_flow && text.contains([',', '[', ']', '{', '}', '?']))
        || RESERVED.iter().any(|word| text.eq_ignore_ascii_case(word));
    if starts_as_text && !has_syntax { text.to_owned() } else { double_quoted(text) }
}

fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn double_quoted(text: &str) -> String {
    let json = Tree::from(text).to_string();
    let escape = |c: char| if needs_escape(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() };
    json.chars().map(escape).collect()
}
