//! What is to become of a node and of those below it, whatever the format.

use std::collections::BTreeMap;

use serde_json::Map;

use crate::document::{NodeRef, Tree};

const NO_CHILDREN: &str = "a parent of it is neither a map nor a list";

pub struct Patch<'a> {
    pub old: NodeRef<'a>,
    pub change: Change<'a>,
}

pub enum Change<'a> {
    Set(Tree),
    Remove,
    Within(Inside<'a>),
}

#[derive(Default)]
pub struct Inside<'a> {
    /// By position.
    pub edited: BTreeMap<usize, Patch<'a>>,
    /// New entries of a map, or new items of a list under their indices.
    pub added: Map<String, Tree>,
}

impl Inside<'_> {
    pub fn removes(&self, position: usize) -> bool {
        self.edited.get(&position).is_some_and(Patch::is_removal)
    }

    pub fn removals(&self) -> usize {
        self.edited.values().filter(|patch| patch.is_removal()).count()
    }
}

impl<'a> Patch<'a> {
    pub fn new(old: NodeRef<'a>) -> Self {
        Self { old, change: Change::Within(Inside::default()) }
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.change, Change::Within(inside) if inside.edited.is_empty() && inside.added.is_empty())
    }

    pub fn is_removal(&self) -> bool {
        matches!(self.change, Change::Remove)
    }

    /// Adds one change. With no value, the path must lead to a node.
    pub fn plan(&mut self, path: &[String], value: Option<Tree>) -> Result<(), &'static str> {
        let Some((step, rest)) = path.split_first() else {
            self.change = value.map_or(Change::Remove, Change::Set);
            return Ok(());
        };
        if self.old.is_null() && self.is_empty() {
            self.change = Change::Set(Tree::Null);
        }
        let inside = match &mut self.change {
            Change::Remove => return Ok(()),
            Change::Set(tree) => return set_in(tree, path, value),
            Change::Within(_) if self.old.scalar().is_some() => return Err(NO_CHILDREN),
            Change::Within(inside) => inside,
        };
        if let Some((position, child)) =
            self.old.position_of(step).and_then(|at| Some((at, self.old.at(at)?)))
        {
            return inside.edited.entry(position).or_insert_with(|| Self::new(child)).plan(rest, value);
        }
        let key = if self.old.is_map() {
            step.clone()
        } else {
            index(step, self.old.length() + inside.added.len())?.to_string()
        };
        set_in(inside.added.entry(key).or_insert(Tree::Null), rest, value)
    }

    /// The node afterwards, unless it is removed.
    pub fn result(&self) -> Option<Tree> {
        let inside = match &self.change {
            Change::Remove => return None,
            Change::Set(tree) => return Some(tree.clone()),
            Change::Within(inside) => inside,
        };
        let kept = self.old.children().enumerate().filter_map(|(position, child)| {
            let value = inside.edited.get(&position).map_or_else(|| Some(child.to_tree()), Self::result)?;
            Some((child.key().unwrap_or_default().to_owned(), value))
        });
        let children = kept.chain(inside.added.clone());
        Some(if self.old.is_map() { children.collect() } else { children.map(|(_, item)| item).collect() })
    }

    /// Whether a node is the result, which is not built to find out.
    pub fn gives(&self, new: NodeRef) -> bool {
        let inside = match &self.change {
            Change::Remove => return false,
            Change::Set(tree) => return holds(new, tree),
            Change::Within(_) if self.is_empty() => return self.old == new,
            Change::Within(inside) => inside,
        };
        let kept_count = self.old.length() - inside.removals();
        let find = |key: Option<&str>, index| if new.is_map() { new.get(key?) } else { new.at(index) };
        let kept = self.old.children().enumerate().filter(|&(position, _)| !inside.removes(position));
        (new.is_map(), new.is_list()) == (self.old.is_map(), self.old.is_list())
            && new.length() == kept_count + inside.added.len()
            && kept.enumerate().all(|(index, (position, old))| {
                let is_right = |found| {
                    inside.edited.get(&position).map_or_else(|| old == found, |patch| patch.gives(found))
                };
                find(old.key(), index).is_some_and(is_right)
            })
            && (inside.added.iter().zip(kept_count..))
                .all(|((key, tree), index)| find(Some(key), index).is_some_and(|found| holds(found, tree)))
    }
}

pub fn holds(node: NodeRef, tree: &Tree) -> bool {
    match tree {
        Tree::Array(items) => {
            node.is_list()
                && node.length() == items.len()
                && node.items().zip(items).all(|(own, item)| holds(own, item))
        }
        Tree::Object(map) => {
            let has = |(key, value): (&String, &Tree)| node.get(key).is_some_and(|own| holds(own, value));
            node.is_map() && node.length() == map.len() && map.iter().all(has)
        }
        _ => node.scalar().is_some() && node.to_tree() == *tree,
    }
}

/// An index into a list of this length, or the one that appends to it.
fn index(step: &str, length: usize) -> Result<usize, &'static str> {
    let index =
        if step == "-" { length } else { step.parse().map_err(|_| "a list takes an index or `-`")? };
    if index > length { Err("the index is past the end of the list") } else { Ok(index) }
}

/// Changes a value that an earlier change put there.
fn set_in(mut node: &mut Tree, path: &[String], value: Option<Tree>) -> Result<(), &'static str> {
    let Some(value) = value else { return Ok(()) };
    for step in path {
        if node.is_null() {
            *node = if step == "-" { Tree::Array(Vec::new()) } else { Tree::Object(Map::new()) };
        }
        node = match node {
            Tree::Object(map) => map.entry(step).or_insert(Tree::Null),
            Tree::Array(items) => {
                let index = index(step, items.len())?;
                items.resize(items.len().max(index + 1), Tree::Null);
                &mut items[index]
            }
            _ => return Err(NO_CHILDREN),
        };
    }
    *node = value;
    Ok(())
}
