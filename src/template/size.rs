//! How much room a value would take if it were written out.
//!
//! Lists share their items and can be lazy, so a value that costs nothing to make can be vast to print, hash or keep.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::values::as_node;
use crate::document::{MAX_DEPTH, Tree, VALUE_BYTES};

/// Room for a few levels around the deepest document.
pub const MAX_NESTING: usize = MAX_DEPTH + 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Excess {
    Size,
    Nesting,
    /// A namespace can grow after it was measured, and can come to hold itself.
    Namespace,
}

/// Stops at the limit, so it takes no longer than a value of that size would.
pub fn size_within(value: &Value, limit: usize) -> Result<usize, Excess> {
    let mut left = limit;
    subtract(value, &mut left, 0).map(|()| limit - left)
}

pub fn is_namespace(value: &Value) -> bool {
    value.kind() == ValueKind::Map
        && value.as_object().is_some_and(|object| object.type_name().ends_with("::Namespace"))
}

fn subtract(value: &Value, left: &mut usize, depth: usize) -> Result<(), Excess> {
    let node = as_node(value);
    let own = node.map_or_else(|| VALUE_BYTES + value.as_str().map_or(0, str::len), |node| node.size());
    *left = left.checked_sub(own).ok_or(Excess::Size)?;
    if depth + node.map_or(0, |node| node.height()) > MAX_NESTING {
        return Err(Excess::Nesting);
    }
    let (None, Some(object)) = (node, value.as_object()) else { return Ok(()) };
    if depth > 0 && is_namespace(value) {
        return Err(Excess::Namespace);
    }
    if value.kind() != ValueKind::Map {
        return object.try_iter().into_iter().flatten().try_for_each(|item| subtract(&item, left, depth + 1));
    }
    let mut entries = object.try_iter_pairs().into_iter().flatten();
    entries.try_for_each(|(key, item)| {
        subtract(&key, left, depth + 1).and_then(|()| subtract(&item, left, depth + 1))
    })
}

/// Roughly the bytes that a tree takes.
pub fn tree_size(tree: &Tree) -> usize {
    size_of::<Tree>()
        + match tree {
            Tree::String(text) => text.len(),
            Tree::Array(items) => items.iter().map(tree_size).sum(),
            Tree::Object(map) => {
                map.iter().map(|(key, value)| size_of::<String>() + key.len() + tree_size(value)).sum()
            }
            Tree::Null | Tree::Bool(_) | Tree::Number(_) => 0,
        }
}
