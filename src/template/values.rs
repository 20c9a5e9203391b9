//! Conversions between document trees and template values.

use minijinja::Value;
use minijinja::value::Serde;

use crate::document::Tree;

pub fn from_serde(data: &impl serde::Serialize) -> Value {
    Value::from(Serde(data))
}

pub fn from_tree(tree: &Tree) -> Value {
    match tree {
        Tree::String(text) => Value::from(text.as_str()),
        Tree::Array(items) => items.iter().map(from_tree).collect::<Vec<_>>().into(),
        Tree::Object(map) => {
            Value::from_pairs(map.iter().map(|(key, value)| (key.as_str(), from_tree(value))))
        }
        Tree::Null | Tree::Bool(_) | Tree::Number(_) => from_serde(tree),
    }
}

/// Fails on a map whose keys are themselves lists or maps.
pub fn to_tree(value: &Value) -> Result<Tree, String> {
    serde_json::to_value(value).map_err(|error| format!("the value is not plain data: {error}"))
}
