//! Fills the `{name}` blanks in a table's texts.

use crate::document::Tree;

/// What is filled in is not looked at again, and a blank that `value_of` does not know stays.
pub fn fill(text: &str, value_of: &dyn Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |filled, piece| {
        match piece.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => filled + &value + rest,
            None => filled + "{" + piece,
        }
    })
}

/// Calls `change` on every text in a tree.
pub fn each_text(tree: &mut Tree, change: &mut dyn FnMut(&mut String)) {
    match tree {
        Tree::String(text) => change(text),
        Tree::Array(items) => items.iter_mut().for_each(|item| each_text(item, change)),
        Tree::Object(entries) => entries.values_mut().for_each(|value| each_text(value, change)),
        Tree::Null | Tree::Bool(_) | Tree::Number(_) => {}
    }
}

/// The names of a text's blanks. A shell's `${name}` is none.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let opened = text.match_indices('{').filter(|(at, _)| !text[..*at].ends_with('$'));
    opened
        .filter_map(|(at, _)| {
            text[at + 1..]
                .split(['{', '}'])
                .next()
                .filter(|name| text[at + 1 + name.len()..].starts_with('}'))
        })
        .filter(is_name)
}

/// A field as it stands in a blank.
pub fn text_of(field: &Tree) -> Option<String> {
    match field {
        Tree::String(text) => Some(text.clone()),
        Tree::Number(number) => Some(number.to_string()),
        Tree::Null | Tree::Bool(_) | Tree::Array(_) | Tree::Object(_) => None,
    }
}
