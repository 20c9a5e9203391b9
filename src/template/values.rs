//! Conversions between document trees and template values.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, Serde};

use crate::document::{NodeRef, OwnedNode, Scalar, Tree};

/// A node up to this size is copied, so that keeping it does not keep its whole document.
const COPIED_BYTES: usize = 2048;

pub(super) fn is_missing(value: &Value) -> bool {
    value.is_undefined() || value.is_none()
}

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

/// Takes the same short time however large the node is.
pub fn from_node(node: NodeRef) -> Value {
    if node.size() <= COPIED_BYTES { copy(node) } else { view(node) }
}

/// The node that a value is a view of.
pub(super) fn as_node(value: &Value) -> Option<NodeRef<'_>> {
    value.downcast_object_ref::<NodeView>().map(|view| view.0.node())
}

fn copy(node: NodeRef) -> Value {
    if node.is_map() {
        Value::from_pairs(node.entries().map(|(key, value)| (key, copy(value))))
    } else if node.is_list() {
        node.items().map(copy).collect::<Vec<_>>().into()
    } else {
        view(node)
    }
}

pub(super) fn view(node: NodeRef) -> Value {
    match node.scalar() {
        Some(Scalar::Null) => Value::from(()),
        Some(Scalar::Bool(flag)) => flag.into(),
        Some(Scalar::Signed(number)) => number.into(),
        Some(Scalar::Unsigned(number)) => number.into(),
        Some(Scalar::Float(number)) => number.into(),
        Some(Scalar::Text(text)) => text.into(),
        None => Value::from_object(NodeView(node.to_owned_node())),
    }
}

/// A map or list of a document, whose parts become values as they are asked for.
struct NodeView(OwnedNode);

impl std::fmt::Debug for NodeView {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.node().fmt(f)
    }
}

impl Object for NodeView {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.0.node().is_map() { ObjectRepr::Map } else { ObjectRepr::Seq }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let node = self.0.node();
        if node.is_map() { self.get_value_by_str(key.as_str()?) } else { node.at(key.as_usize()?).map(view) }
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        self.0.node().get(key).map(view)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let (this, node) = (self.clone(), self.0.node());
        if node.is_list() {
            return Enumerator::Seq(node.length());
        }
        let entry = move |position| {
            let child = this.0.node().at(position);
            child.map(|child| (child.key().into(), view(child))).unwrap_or_default()
        };
        Enumerator::RevKeyValueIter(Box::new((0..node.length()).map(entry)))
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.0.node().length())
    }
}
