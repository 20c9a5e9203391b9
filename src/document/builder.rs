//! Fills a store from the leaves up, as a reader goes through its text.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::Number;

use super::outline::{Content, Outline};
use super::store::{Collection, Extent, NodeId, SMALL_MAP, Slot, Store, Stored, VALUE_BYTES};
use super::{SyntaxError, Tree};

/// Records have few field names. Past this many, the names are data and will not come again.
const MAX_FIELDS: usize = 1024;
/// From this size on, room is set aside for the densest text: untouched memory is free, and growing copies.
const LARGE_TEXT: usize = 1 << 20;

pub type MapEntry = (NodeId, NodeId);

pub struct StoreBuilder {
    pub(super) store: Store,
    /// For each key that is not written in the text: its node, and the last scalar under it.
    fields: FxHashMap<Box<str>, (NodeId, Option<NodeId>)>,
    /// Where the copy of the whole text starts, and the offsets of the carriage returns that it lacks.
    copy: Option<(usize, Vec<u32>)>,
}

impl StoreBuilder {
    pub fn for_text(length: usize) -> Self {
        let nodes = if length < LARGE_TEXT { length / 16 } else { length / 2 };
        let store = Store {
            slots: Vec::with_capacity(nodes),
            collections: Vec::with_capacity(nodes / 4),
            children: Vec::with_capacity(nodes),
            strings: String::with_capacity(length),
            aliases: Vec::new(),
        };
        Self { store, fields: FxHashMap::default(), copy: None }
    }

    fn push(&mut self, place: Extent, content: Stored) -> NodeId {
        self.store.slots.push(Slot { place, content });
        NodeId(self.store.slots.len() as u32 - 1)
    }

    pub fn range(&self, id: NodeId) -> Range<usize> {
        self.store.slot(id).place.range()
    }

    pub fn text(&mut self, range: Range<usize>, text: &str) -> NodeId {
        let content = self.string(text);
        self.push(Extent::of(range), content)
    }

    pub fn value(&mut self, range: Range<usize>, value: impl Into<Tree>) -> NodeId {
        let content = self.content(&value.into());
        self.push(Extent::of(range), content)
    }

    /// The same content at another place. What is inside it keeps its own.
    pub fn alias(&mut self, range: Range<usize>, target: NodeId) -> NodeId {
        let alias = self.push(Extent::of(range), self.store.slot(target).content);
        self.store.aliases.push((alias, target));
        alias
    }

    /// A part of the text, with LF line endings. All excerpts share one copy of it.
    pub fn excerpt(&mut self, range: Range<usize>, text: &str, part: Range<usize>) -> NodeId {
        let strings = &mut self.store.strings;
        let (start, returns) = self.copy.get_or_insert_with(|| {
            let start = strings.len();
            strings.reserve(2 * text.len());
            strings.extend(text.split("\r\n").flat_map(|line| ["\n", line]).skip(1));
            (start, memchr::memmem::find_iter(text.as_bytes(), b"\r\n").map(|at| at as u32).collect())
        });
        let moved = |offset: usize| *start + offset - returns.partition_point(|&at| (at as usize) < offset);
        let content = Stored::Text(Extent::of(moved(part.start)..moved(part.end)));
        self.push(Extent::of(range), content)
    }

    pub fn list(&mut self, range: Range<usize>, items: &[NodeId]) -> NodeId {
        let content = Stored::List(self.collection(items.len(), items.iter().copied()));
        self.push(Extent::of(range), content)
    }

    /// Of equal keys the last wins, in the position of the first.
    pub fn map(&mut self, range: Range<usize>, entries: &[MapEntry]) -> NodeId {
        let content = self.entries(entries);
        self.push(Extent::of(range), content)
    }

    /// A map whose keys come from the reader and not from the text.
    pub fn record<'a>(
        &mut self,
        range: Range<usize>,
        fields: impl IntoIterator<Item = (&'a str, NodeId)>,
    ) -> NodeId {
        let entries: Vec<MapEntry> =
            fields.into_iter().map(|(name, value)| (self.field(name), value)).collect();
        self.map(range, &entries)
    }

    /// A key that is not written in the text.
    pub fn field(&mut self, name: &str) -> NodeId {
        if let Some(&(key, _)) = self.fields.get(name) {
            return key;
        }
        let content = self.string(name);
        let key = self.push(Extent::NOWHERE, content);
        if self.fields.len() < MAX_FIELDS {
            self.fields.insert(name.into(), (key, None));
        }
        key
    }

    pub fn add(&mut self, node: Outline) -> NodeId {
        let range = node.span.value;
        match node.content {
            Content::Leaf(tree) => self.value(range, tree),
            Content::Stored(id) => id,
            Content::List(items) => {
                let items: Vec<NodeId> = items.into_iter().map(|item| self.add(item)).collect();
                self.list(range, &items)
            }
            Content::Map(entries) => {
                let entry = |(name, inner): (String, Outline)| match (&inner.span.key, &inner.content) {
                    (Some(key), _) => (self.text(key.clone(), &name), self.add(inner)),
                    (None, Content::Leaf(tree)) if inner.span.value == range => {
                        self.placeless_entry(&name, tree)
                    }
                    (None, _) => (self.field(&name), self.add(inner)),
                };
                let entries: Vec<MapEntry> = entries.into_iter().map(entry).collect();
                self.map(range, &entries)
            }
        }
    }

    /// Runs a reader on a part of the text that starts at an offset.
    pub fn at_offset<T>(&mut self, offset: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.store.slots.len();
        let outcome = read(self);
        for slot in self.store.slots[first..].iter_mut().filter(|slot| slot.place != Extent::NOWHERE) {
            let Range { start, end } = slot.place.range();
            slot.place = Extent::of(start + offset..end + offset);
        }
        outcome
    }

    /// For readers that make a whole record of a few characters.
    pub fn refuse_density(&self, text: &str, offset: usize) -> Result<(), SyntaxError> {
        let Store { slots, collections, children, .. } = &self.store;
        let taken = size_of_val(&slots[..]) + size_of_val(&collections[..]) + size_of_val(&children[..]);
        if taken > (64 << 20) + 11 * text.len() {
            return Err(SyntaxError::new(
                offset,
                "too many elements for a file of this size; split the file",
            ));
        }
        Ok(())
    }

    fn string(&mut self, text: &str) -> Stored {
        let start = self.store.strings.len();
        self.store.strings.push_str(text);
        Stored::Text(Extent::of(start..start + text.len()))
    }

    fn content(&mut self, tree: &Tree) -> Stored {
        match tree {
            Tree::Null => Stored::Null,
            Tree::Bool(flag) => Stored::Bool(*flag),
            Tree::Number(number) => stored_number(number),
            Tree::String(text) => self.string(text),
            Tree::Array(items) => {
                let items: Vec<NodeId> = items.iter().map(|item| self.placeless(item)).collect();
                Stored::List(self.collection(items.len(), items.iter().copied()))
            }
            Tree::Object(map) => {
                let entries: Vec<MapEntry> =
                    map.iter().map(|(name, value)| self.placeless_entry(name, value)).collect();
                self.entries(&entries)
            }
        }
    }

    pub fn placeless(&mut self, tree: &Tree) -> NodeId {
        let content = self.content(tree);
        self.push(Extent::NOWHERE, content)
    }

    /// Most fields of a record hold what they held in the one before, and share its node.
    fn placeless_entry(&mut self, name: &str, value: &Tree) -> MapEntry {
        if let Some(&(key, Some(last))) = self.fields.get(name) {
            let is_same = match (self.store.slot(last).content, value) {
                (Stored::Null, Tree::Null) => true,
                (Stored::Bool(old), Tree::Bool(new)) => old == *new,
                (_, Tree::String(new)) => self.store.text(last) == Some(new),
                _ => false,
            };
            if is_same {
                return (key, last);
            }
        }
        let entry = (self.field(name), self.placeless(value));
        if let Some((_, last)) = self.fields.get_mut(name) {
            *last = Some(entry.1);
        }
        entry
    }

    fn entries(&mut self, entries: &[MapEntry]) -> Stored {
        let name = |position: usize| self.store.name(entries[position].0);
        let mut index = Vec::new();
        let has_repeats = if entries.len() > SMALL_MAP {
            index.extend(0..entries.len() as u32);
            index.sort_unstable_by_key(|&position| name(position as usize));
            index.windows(2).any(|pair| name(pair[0] as usize) == name(pair[1] as usize))
        } else {
            let mut names = [""; SMALL_MAP];
            (0..entries.len()).any(|position| {
                names[position] = name(position);
                names[..position].contains(&names[position])
            })
        };
        if has_repeats {
            let mut latest = IndexMap::new();
            for &entry in entries {
                latest.insert(self.store.name(entry.0), entry);
            }
            let latest: Vec<MapEntry> = latest.into_values().collect();
            let map = self.entries(&latest);
            self.store.collections.last_mut().expect("the map was just added").had_repeats = true;
            return map;
        }
        let map = self.collection(entries.len(), entries.iter().flat_map(|&(key, value)| [key, value]));
        self.store.children.extend(index);
        Stored::Map(map)
    }

    fn collection(&mut self, length: usize, children: impl Iterator<Item = NodeId>) -> u32 {
        let (first, mut size, mut height) = (self.store.children.len() as u32, VALUE_BYTES, 0);
        for child in children {
            size += self.store.size(child);
            height = height.max(self.store.height(child));
            self.store.children.push(child.0);
        }
        self.store.collections.push(Collection {
            first,
            length: length as u32,
            size: size.try_into().unwrap_or(u32::MAX),
            height: (height + 1).try_into().unwrap_or(u8::MAX),
            had_repeats: false,
        });
        self.store.collections.len() as u32 - 1
    }
}

fn stored_number(number: &Number) -> Stored {
    match (number.as_u64(), number.as_i64()) {
        (Some(unsigned), _) => Stored::Unsigned(unsigned.to_ne_bytes()),
        (_, Some(signed)) => Stored::Signed(signed.to_ne_bytes()),
        _ => Stored::Float(number.as_f64().unwrap_or_default().to_ne_bytes()),
    }
}
