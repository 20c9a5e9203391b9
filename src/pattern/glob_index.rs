//! Finds which of many lists of globs match a path, without trying each.

use rustc_hash::FxHashMap;

use super::{Extent, Globs};
use crate::text;

#[derive(Debug, Default)]
pub struct GlobIndex {
    lists: Vec<Globs>,
    /// For each path, the positions of the lists that can match only there or below.
    by_path: FxHashMap<Box<str>, Vec<usize>>,
}

impl GlobIndex {
    pub fn push(&mut self, globs: Globs) {
        for Extent::Below(path) | Extent::ChildrenOf(path) | Extent::Exact(path) in globs.extents() {
            self.by_path.entry(path.into()).or_default().push(self.lists.len());
        }
        self.lists.push(globs);
    }

    /// The position of the last list that matches, of those that are wanted.
    pub fn last_match(&self, path: &str, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let candidates = text::ancestors(path).chain([""]).filter_map(|place| self.by_path.get(place));
        let last = |positions: &Vec<usize>| {
            positions
                .iter()
                .copied()
                .rfind(|&position| self.lists[position].matches(path) && is_wanted(position))
        };
        candidates.filter_map(last).max()
    }
}
