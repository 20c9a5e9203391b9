//! The files and directories that a walk found, in path order.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::ChangeSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Symlink,
    /// A directory that holds at least one of the repository's files, or was not entered.
    Dir,
    /// Another repository's checkout, which is never entered.
    Submodule,
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// Relative to the root, with `/` between its parts.
    pub path: Box<str>,
    pub kind: Kind,
    pub tracked: bool,
    /// The real path, where it is not UTF-8 and `path` only approximates it.
    pub(super) exact: Option<Box<Path>>,
}

impl Entry {
    pub fn is_dir(&self) -> bool {
        matches!(self.kind, Kind::Dir | Kind::Submodule)
    }

    /// The path to open, relative to the root.
    pub fn os_path(&self) -> &Path {
        self.exact.as_deref().unwrap_or_else(|| Path::new(&*self.path))
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Git's order: a directory sorts as though its name ended in `/`, just before what it holds.
    fn sort_key(&self) -> Cow<'_, str> {
        if self.is_dir() { format!("{}/", self.path).into() } else { Cow::Borrowed(&self.path) }
    }

    fn precedes(&self, key: &str) -> bool {
        let slash = self.is_dir().then_some(b'/');
        self.path.bytes().chain(slash).lt(key.bytes())
    }
}

#[derive(Debug, Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// Directories that could not be listed, each with the reason.
    pub unreadable: Vec<(String, String)>,
}

impl Listing {
    pub fn find(&self, path: &str) -> Option<&Entry> {
        let at = |key: &str| self.entries.get(self.first_from(key)).filter(|entry| *entry.path == *path);
        at(path).or_else(|| at(&format!("{path}/")))
    }

    /// The positions of everything below a directory. The empty path is the root.
    pub fn below(&self, dir: &str) -> Range<usize> {
        if dir.is_empty() {
            return 0..self.entries.len();
        }
        // NUL sorts before any name, and `0` directly after `/`.
        self.first_from(&format!("{dir}/\0"))..self.first_from(&format!("{dir}0"))
    }

    fn first_from(&self, key: &str) -> usize {
        self.entries.partition_point(|entry| entry.precedes(key))
    }

    pub(super) fn apply(&mut self, changes: &ChangeSet) {
        if changes.is_empty() {
            return;
        }
        let mut added = BTreeSet::new();
        for (path, _) in changes.iter().filter(|(_, change)| change.after.is_some()) {
            let lineage = std::iter::successors(Some(path.clone()), super::RepoPath::parent);
            let missing = lineage.take_while(|path| self.find(path.as_str()).is_none());
            added.extend(missing.map(|missing| (missing != *path, missing)));
        }
        self.entries.retain(|entry| changes.get(&entry.path).is_none_or(|change| change.after.is_some()));
        self.entries.extend(added.into_iter().map(|(is_dir, path)| Entry {
            path: path.as_str().into(),
            kind: if is_dir { Kind::Dir } else { Kind::File },
            tracked: false,
            exact: None,
        }));
        self.entries.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
    }
}
