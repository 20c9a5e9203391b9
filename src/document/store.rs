//! How a document lies in memory: a few flat arrays, with no allocation for each node.

use std::ops::Range;

/// What one value counts for beside its text, in every estimate of memory.
pub const VALUE_BYTES: usize = 16;

/// A larger map gets an index of its keys.
pub(super) const SMALL_MAP: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NodeId(pub(super) u32);

/// A range of bytes, in half the room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Extent(u32, u32);

impl Extent {
    /// The place of a node that has none of its own, and takes its parent's.
    pub const NOWHERE: Self = Self(u32::MAX, u32::MAX);

    pub fn of(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

/// Numbers are kept as bytes, which need no padding.
#[derive(Debug, Clone, Copy)]
pub(super) enum Stored {
    Null,
    Bool(bool),
    Signed([u8; 8]),
    Unsigned([u8; 8]),
    Float([u8; 8]),
    Text(Extent),
    /// A position in `collections`.
    List(u32),
    Map(u32),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub place: Extent,
    pub content: Stored,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Collection {
    /// A position in `children`.
    pub first: u32,
    pub length: u32,
    pub size: u32,
    pub height: u8,
    /// The text has a key twice, and the map only the last.
    pub had_repeats: bool,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pub slots: Vec<Slot>,
    pub collections: Vec<Collection>,
    /// A list's items; or a map's keys and values in turn, and if it is large its positions in order of key.
    pub children: Vec<u32>,
    pub strings: String,
    /// Each alias with its anchor's node, in order.
    pub aliases: Vec<(NodeId, NodeId)>,
}

impl Store {
    pub fn slot(&self, id: NodeId) -> Slot {
        self.slots[id.0 as usize]
    }

    pub fn text(&self, id: NodeId) -> Option<&str> {
        let Stored::Text(extent) = self.slot(id).content else { return None };
        Some(&self.strings[extent.range()])
    }

    pub fn name(&self, key: NodeId) -> &str {
        self.text(key).unwrap_or_default()
    }

    pub fn collection(&self, id: NodeId) -> Option<Collection> {
        let (Stored::List(at) | Stored::Map(at)) = self.slot(id).content else { return None };
        Some(self.collections[at as usize])
    }

    pub fn is_null(&self, id: NodeId) -> bool {
        matches!(self.slot(id).content, Stored::Null)
    }

    pub fn is_map(&self, id: NodeId) -> bool {
        matches!(self.slot(id).content, Stored::Map(_))
    }

    pub fn length(&self, id: NodeId) -> usize {
        self.collection(id).map_or(0, |collection| collection.length as usize)
    }

    /// The bytes that a copy would take, with every alias expanded.
    pub fn size(&self, id: NodeId) -> usize {
        match self.slot(id).content {
            Stored::Text(extent) => VALUE_BYTES + extent.range().len(),
            _ => self.collection(id).map_or(VALUE_BYTES, |collection| collection.size as usize),
        }
    }

    /// How many levels of collections the node has.
    pub fn height(&self, id: NodeId) -> usize {
        self.collection(id).map_or(0, |collection| collection.height.into())
    }

    /// The child at a position, with its key if the parent is a map.
    pub fn child(&self, parent: NodeId, position: usize) -> Option<(Option<NodeId>, NodeId)> {
        let collection =
            self.collection(parent).filter(|collection| position < collection.length as usize)?;
        let at = |offset: usize| NodeId(self.children[collection.first as usize + offset]);
        Some(if self.is_map(parent) {
            (Some(at(2 * position)), at(2 * position + 1))
        } else {
            (None, at(position))
        })
    }

    pub fn position_of(&self, map: NodeId, name: &str) -> Option<usize> {
        let Stored::Map(at) = self.slot(map).content else { return None };
        let Collection { first, length, .. } = self.collections[at as usize];
        let (entries, index) = self.children[first as usize..].split_at(2 * length as usize);
        let name_at = |position: usize| self.name(NodeId(entries[2 * position]));
        if length as usize <= SMALL_MAP {
            return (0..length as usize).find(|&position| name_at(position) == name);
        }
        let index = &index[..length as usize];
        let found = index.binary_search_by(|&position| name_at(position as usize).cmp(name)).ok()?;
        Some(index[found] as usize)
    }
}
