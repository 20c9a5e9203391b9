//! The files and directories that a walk found, in path order.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::ChangeSet;
use super::git::{Mode, os_path};
use crate::pattern::{Extent, Globs};
use crate::text;

/// Fewer entries than this are matched sooner than they could be shared out.
const ENTRIES_PER_TASK: usize = 16_384;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Symlink,
    /// A directory that holds at least one of the repository's files, or was not entered.
    Dir,
    /// Another repository's checkout, which is never entered.
    Submodule,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Symlink => "symlink",
            Self::Dir => "dir",
            Self::Submodule => "submodule",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// Relative to the root, with `/` between its parts.
    pub path: Box<str>,
    pub kind: Kind,
    pub tracked: bool,
    /// The real path, where it is not UTF-8 and `path` only approximates it.
    exact: Option<Box<Path>>,
}

impl Entry {
    /// `path` is as git writes it.
    pub(super) fn new(path: Vec<u8>, kind: Kind, tracked: bool) -> Self {
        match String::from_utf8(path) {
            Ok(path) => Self { path: path.into(), kind, tracked, exact: None },
            Err(error) => {
                let bytes = error.as_bytes();
                Self {
                    path: String::from_utf8_lossy(bytes).into(),
                    kind,
                    tracked,
                    exact: Some(os_path(bytes).into()),
                }
            }
        }
    }

    pub fn is_dir(&self) -> bool {
        matches!(self.kind, Kind::Dir | Kind::Submodule)
    }

    /// The path to open, relative to the root.
    pub fn os_path(&self) -> &Path {
        self.exact.as_deref().unwrap_or_else(|| Path::new(&*self.path))
    }

    pub fn name(&self) -> &str {
        text::base_name(&self.path)
    }

    /// Whether it matches, or is a directory of which everything does.
    #[inline]
    pub fn is_within(&self, globs: &Globs) -> bool {
        !globs.is_empty() && (globs.matches(&self.path) || self.is_dir() && globs.covers(&self.path))
    }

    /// Git's order: a directory sorts as though its name ended in `/`, just before what it holds.
    fn sort_key(&self) -> Cow<'_, str> {
        if self.is_dir() { format!("{}/", self.path).into() } else { Cow::Borrowed(&self.path) }
    }

    fn precedes(&self, key: &str) -> bool {
        let (path, key) = (self.path.as_bytes(), key.as_bytes());
        match key.strip_prefix(path) {
            Some(rest) if self.is_dir() => b"/".as_slice() < rest,
            _ => path < key,
        }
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
        Some(&self.entries[self.position(path)?])
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        let at = |key: &str| {
            Some(self.first_from(key))
                .filter(|&index| self.entries.get(index).is_some_and(|entry| *entry.path == *path))
        };
        at(path).or_else(|| at(&format!("{path}/")))
    }

    /// As git writes them. Another repository's folder counts as a file.
    pub(super) fn untracked(&self) -> impl Iterator<Item = Vec<u8>> {
        let files = self.entries.iter().filter(|entry| !entry.tracked && entry.kind != Kind::Dir);
        files.map(|entry| entry.os_path().as_os_str().as_encoded_bytes().to_vec())
    }

    /// The positions of what lies directly in a directory.
    pub fn children(&self, dir: &str) -> impl Iterator<Item = usize> + use<'_> {
        let below = self.below(dir);
        let next = |&index: &usize| {
            self.entries.get(index).map(|entry| {
                if entry.is_dir() { self.below(&entry.path).end.max(index + 1) } else { index + 1 }
            })
        };
        std::iter::successors(Some(below.start), next).take_while(move |index| below.contains(index))
    }

    /// The positions, in order, of the entries that match and that `keep` accepts.
    pub fn matching(&self, globs: &Globs, keep: impl Fn(&Entry) -> bool + Sync) -> Vec<u32> {
        let wanted = |index: usize| {
            Some(&self.entries[index])
                .filter(|entry| globs.matches(&entry.path) && keep(entry))
                .map(|_| index as u32)
        };
        let mut found = Vec::new();
        for extent in globs.extents() {
            match extent {
                Extent::Exact(path) => found.extend(self.position(path).and_then(wanted)),
                Extent::ChildrenOf(dir) => found.extend(self.children(dir).filter_map(wanted)),
                Extent::Below(dir) if self.below(dir).len() < 2 * ENTRIES_PER_TASK => {
                    found.extend(self.below(dir).filter_map(wanted))
                }
                Extent::Below(dir) => found.par_extend(
                    self.below(dir).into_par_iter().with_min_len(ENTRIES_PER_TASK).filter_map(wanted),
                ),
            }
        }
        found.sort();
        found.dedup();
        found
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

    /// Adds files that git's index has, in its order, with the folders that lead to them.
    pub(super) fn add_tracked<'a>(&mut self, files: impl Iterator<Item = (&'a [u8], Mode)>) {
        let (mut added, mut previous): (_, &[u8]) = (Vec::new(), b"");
        for (path, mode) in files {
            let dirs =
                memchr::memchr_iter(b'/', path).filter(|&slash| !previous.starts_with(&path[..=slash]));
            added.extend(dirs.map(|slash| Entry::new(path[..slash].to_vec(), Kind::Dir, true)));
            let kind = match mode {
                Mode::File | Mode::Executable => Kind::File,
                Mode::Symlink => Kind::Symlink,
                Mode::Submodule => Kind::Submodule,
            };
            added.push(Entry::new(path.to_vec(), kind, true));
            previous = path;
        }
        self.merge(added);
    }

    pub(super) fn apply(&mut self, changes: &ChangeSet) {
        if changes.is_empty() {
            return;
        }
        let mut added = BTreeSet::new();
        // A file that is on disk and not listed is ignored, and an edit does not change that.
        for (path, _) in changes.iter().filter(|(_, change)| change.before.is_none()) {
            let lineage = text::ancestors(path.as_str()).take_while(|path| self.find(path).is_none());
            added.extend(lineage.map(|missing| (missing, missing != path.as_str())));
        }
        self.entries.retain(|entry| changes.get(&entry.path).is_none_or(|change| change.after.is_some()));
        let entry = |(path, is_dir): (&str, _)| {
            Entry::new(path.into(), if is_dir { Kind::Dir } else { Kind::File }, false)
        };
        self.merge(added.into_iter().map(entry).collect());
    }

    fn merge(&mut self, mut added: Vec<Entry>) {
        added.retain(|entry| self.find(&entry.path).is_none());
        if !added.is_empty() {
            self.entries.append(&mut added);
            self.entries.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        }
    }
}
