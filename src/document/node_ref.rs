//! Looks into a document that has been read.

use std::ops::Range;
use std::sync::Arc;

use super::Tree;
use super::store::{Extent, NodeId, Store, Stored};

/// Where a node is written, in bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Span {
    /// The node's key, if it is an entry of a map.
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
}

impl Span {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    /// Below zero.
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(&'a str),
}

/// A node, as one way of reaching it shows it.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    store: &'a Arc<Store>,
    id: NodeId,
    key: Option<NodeId>,
    /// The places of its key and value, or of its nearest ancestor's that are written.
    places: [Extent; 2],
}

/// A node that keeps its document alive.
#[derive(Clone)]
pub struct OwnedNode {
    store: Arc<Store>,
    id: NodeId,
}

impl OwnedNode {
    pub fn node(&self) -> NodeRef<'_> {
        NodeRef::new(&self.store, self.id)
    }
}

impl<'a> NodeRef<'a> {
    pub(super) fn new(store: &'a Arc<Store>, id: NodeId) -> Self {
        Self { store, id, key: None, places: [Extent::NOWHERE, store.slot(id).place] }
    }

    pub fn to_owned_node(self) -> OwnedNode {
        OwnedNode { store: self.store.clone(), id: self.id }
    }

    /// Inside an alias or a merge key, this is where the anchor's node is written.
    pub fn span(self) -> Span {
        let [key, value] = self.places.map(|place| (place != Extent::NOWHERE).then(|| place.range()));
        Span { key, value: value.unwrap_or_default() }
    }

    /// Where its content is written, which for an alias is at the anchor.
    pub fn origin(self) -> Range<usize> {
        let aliases = &self.store.aliases;
        let found = aliases.binary_search_by_key(&self.id.0, |(alias, _)| alias.0);
        found.map_or_else(|_| self.span().value, |at| self.store.slot(aliases[at].1).place.range())
    }

    /// Its key, if it was reached as an entry of a map.
    pub fn key(self) -> Option<&'a str> {
        self.key.map(|key| self.store.name(key))
    }

    /// `None` for a map or a list.
    pub fn scalar(self) -> Option<Scalar<'a>> {
        Some(match self.store.slot(self.id).content {
            Stored::Null => Scalar::Null,
            Stored::Bool(flag) => Scalar::Bool(flag),
            Stored::Signed(bytes) => Scalar::Signed(i64::from_ne_bytes(bytes)),
            Stored::Unsigned(bytes) => Scalar::Unsigned(u64::from_ne_bytes(bytes)),
            Stored::Float(bytes) => Scalar::Float(f64::from_ne_bytes(bytes)),
            Stored::Text(extent) => Scalar::Text(&self.store.strings[extent.range()]),
            Stored::List(_) | Stored::Map(_) => return None,
        })
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.store.text(self.id)
    }

    pub fn is_null(self) -> bool {
        self.store.is_null(self.id)
    }

    pub fn is_map(self) -> bool {
        self.store.is_map(self.id)
    }

    pub fn is_list(self) -> bool {
        matches!(self.store.slot(self.id).content, Stored::List(_))
    }

    pub(super) fn had_repeated_keys(self) -> bool {
        self.store.collection(self.id).is_some_and(|map| map.had_repeats)
    }

    /// How many entries or items it has.
    pub fn length(self) -> usize {
        self.store.length(self.id)
    }

    /// The bytes that a copy would take, with every alias expanded.
    pub fn size(self) -> usize {
        self.store.size(self.id)
    }

    /// How many levels of maps and lists it has.
    pub fn height(self) -> usize {
        self.store.height(self.id)
    }

    /// The item of a list, or the value of a map, at a position.
    pub fn at(self, position: usize) -> Option<Self> {
        let (key, id) = self.store.child(self.id, position)?;
        let places = match self.store.slot(id).place {
            Extent::NOWHERE => self.places,
            place => [key.map_or(Extent::NOWHERE, |key| self.store.slot(key).place), place],
        };
        Some(Self { store: self.store, id, key, places })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.at(self.store.position_of(self.id, key)?)
    }

    /// The position of the child that a key, or an index written as text, names.
    pub fn position_of(self, step: &str) -> Option<usize> {
        if self.is_map() {
            return self.store.position_of(self.id, step);
        }
        step.parse().ok().filter(|&index| index < self.length())
    }

    /// A list's items or a map's values.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..self.length()).filter_map(move |position| self.at(position))
    }

    /// None, unless this is a list.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..if self.is_list() { self.length() } else { 0 }).filter_map(move |position| self.at(position))
    }

    /// None, unless this is a map.
    pub fn entries(self) -> impl DoubleEndedIterator<Item = (&'a str, Self)> + Clone {
        self.children().filter_map(|child| Some((child.key()?, child)))
    }

    /// The node at a JSON pointer, or as the error its nearest ancestor.
    pub fn pointer(self, pointer: &str) -> Result<Self, Self> {
        steps(pointer)
            .try_fold(self, |node, step| node.position_of(&step).and_then(|at| node.at(at)).ok_or(node))
    }

    pub fn to_tree(self) -> Tree {
        match self.scalar() {
            Some(Scalar::Null) => Tree::Null,
            Some(Scalar::Bool(flag)) => flag.into(),
            Some(Scalar::Signed(number)) => number.into(),
            Some(Scalar::Unsigned(number)) => number.into(),
            Some(Scalar::Float(number)) => number.into(),
            Some(Scalar::Text(text)) => text.into(),
            None if self.is_map() => {
                let mut map = serde_json::Map::with_capacity(self.length());
                map.extend(self.entries().map(|(key, value)| (key.to_owned(), value.to_tree())));
                map.into()
            }
            None => {
                let mut items = Vec::with_capacity(self.length());
                items.extend(self.items().map(Self::to_tree));
                items.into()
            }
        }
    }
}

/// Equal data, wherever it is written and in whatever order its keys are.
impl PartialEq for NodeRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = self.scalar() == other.scalar() && self.is_map() == other.is_map();
        is_alike
            && self.length() == other.length()
            && self.children().zip(other.children()).all(|(own, beside)| match own.key() {
                Some(key) if beside.key() != Some(key) => other.get(key) == Some(own),
                _ => own == beside,
            })
    }
}

impl std::fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.to_tree())
    }
}

/// The keys and indices in a JSON pointer.
pub(super) fn steps(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"))
}
