//! Edits JSON through a syntax tree that keeps comments and layout.

use jsonc_parser::cst::{CstInputValue, CstNode, CstRootNode};

use super::{Change, append_lines, splice};
use crate::document::Tree;
use crate::document::json::{DIALECT, outline};

pub fn apply(text: &str, change: &Change<'_>) -> Option<String> {
    let root = CstRootNode::parse(text, &DIALECT).ok()?;
    let Some(top) = root.value() else { return Some(append_lines(text, &format!("{:#}", change.value()?))) };
    if let Some(scalar) = change.value().filter(|value| !value.is_array() && !value.is_object())
        && let Some(old) = change.path.iter().try_fold(&outline(text).ok()?, |node, step| node.child(step))
    {
        return Some(splice(text, old.span.value.clone(), &scalar.to_string()));
    }
    let value = change.value().map(input);
    let Some((last, parents)) = change.path.split_last() else {
        root.set_value(value?);
        return Some(root.to_string());
    };
    let parent = parents.iter().try_fold(top, |node, step| match node.as_array() {
        Some(array) => array.elements().into_iter().nth(step.parse().ok()?),
        None => node.as_object()?.get(step)?.value(),
    })?;
    let padding = || parent.child_at_index(1).filter(CstNode::is_whitespace);
    let was_padded = padding().is_some();
    if let Some(array) = parent.as_array() {
        let index = last.parse().ok()?;
        let old = array.elements().into_iter().nth(index);
        if let Some(value) = value {
            array.insert(index, value);
        }
        if let Some(old) = old {
            old.remove();
        }
    } else {
        let object = parent.as_object()?;
        match (object.get(last), value) {
            (Some(property), Some(value)) => property.set_value(value),
            (Some(property), None) => property.remove(),
            (None, value) => drop(object.append(last, value?)),
        }
    }
    // Removing the first entry leaves the space that followed its comma.
    if let Some(space) = padding().filter(|_| !was_padded) {
        space.remove();
    }
    Some(root.to_string())
}

fn input(value: &Tree) -> CstInputValue {
    match value {
        Tree::Null => CstInputValue::Null,
        Tree::Bool(flag) => CstInputValue::Bool(*flag),
        Tree::Number(number) => CstInputValue::Number(number.to_string()),
        Tree::String(text) => CstInputValue::String(text.clone()),
        Tree::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Tree::Object(map) => {
            CstInputValue::Object(map.iter().map(|(key, value)| (key.clone(), input(value))).collect())
        }
    }
}
