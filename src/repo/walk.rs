//! The parallel walk: files that git tracks, plus untracked ones that it does not ignore.
//!
//! Each directory's sorted entries are merged with git's sorted index. A tracked path therefore
//! needs no ignore matching, which is most of what a walk otherwise costs.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::ignores::{self, IgnoreFiles, Ignores};
use super::{ChangeSet, Entry, Kind, Listing, git};

/// Real trees are tens of levels deep; each level takes stack.
const MAX_DEPTH: usize = 200;

/// With no ignore files, lists every file and has no regard to git.
pub(super) fn walk(
    root: &Path,
    tracked: &[&[u8]],
    ignore_files: Option<&IgnoreFiles>,
    pending: &ChangeSet,
    enter: &(dyn Fn(&str) -> bool + Sync),
) -> Listing {
    let walker =
        Walker { root, pending, enter, in_git: ignore_files.is_some() && git::top_level(root).is_some() };
    let visit = Visit { path: PathBuf::new(), prefix: Vec::new(), tracked, depth: 0 };
    let mut listing = Listing::default();
    let found = walker.visit(&visit, ignore_files.map(Ignores::new).as_ref());
    listing.entries.reserve(found.count);
    found.flatten_into(&mut listing);
    listing
}

struct Walker<'a> {
    root: &'a Path,
    pending: &'a ChangeSet,
    enter: &'a (dyn Fn(&str) -> bool + Sync),
    in_git: bool,
}

/// A directory to read.
struct Visit<'a> {
    path: PathBuf,
    /// The path as git writes it, ending in `/` unless it is the root.
    prefix: Vec<u8>,
    /// The part of the index that lies below it.
    tracked: &'a [&'a [u8]],
    depth: usize,
}

/// A directory's entries, with the contents of those that were entered.
#[derive(Default)]
struct Found {
    entries: Vec<Entry>,
    /// Each with the position of its directory in `entries`.
    inner: Vec<(usize, Found)>,
    failure: Option<(String, String)>,
    count: usize,
    is_other_repository: bool,
}

struct Child {
    name: OsString,
    kind: Kind,
}

impl Child {
    fn key(&self) -> impl Iterator<Item = u8> {
        self.name.as_encoded_bytes().iter().copied().chain((self.kind == Kind::Dir).then_some(b'/'))
    }

    fn order(&self, other: &Self) -> std::cmp::Ordering {
        let (a, b) = (self.name.as_encoded_bytes(), other.name.as_encoded_bytes());
        let shared = a.len().min(b.len());
        a[..shared].cmp(&b[..shared]).then_with(|| self.key().skip(shared).cmp(other.key().skip(shared)))
    }
}

impl Walker<'_> {
    fn visit(&self, visit: &Visit, outer: Option<&Ignores>) -> Found {
        let absolute = self.root.join(&visit.path);
        let children = match read_children(&absolute, visit.depth) {
            Ok(children) => children,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Found::default(),
            Err(error) => {
                let dir = String::from_utf8_lossy(&visit.prefix).trim_end_matches('/').to_owned();
                return Found { failure: Some((dir, error.to_string())), count: 1, ..Found::default() };
            }
        };
        let has = |name: &str| children.iter().find(|child| child.name == name);
        if self.in_git && visit.depth > 0 && visit.tracked.is_empty() && has(".git").is_some() {
            return Found { is_other_repository: true, ..Found::default() };
        }
        let pending = self.pending_ignore_file(visit);
        // A sparse checkout may have left the file out.
        let own_path = [&visit.prefix, ignores::FILE_NAME.as_bytes()].concat();
        let has_own = pending.is_some()
            || has(ignores::FILE_NAME).is_some()
            || visit.tracked.binary_search(&&*own_path).is_ok();
        let own = if has_own {
            outer.map(|outer| outer.clone().with_file_in(&visit.prefix, pending))
        } else {
            None
        };
        let ignores = own.as_ref().or(outer);

        let (entries, visits) = self.select(visit, &children, ignores);
        let inner: Vec<_> =
            visits.into_par_iter().map(|(position, visit)| (position, self.visit(&visit, ignores))).collect();
        let empty = inner.iter().filter(|(_, found)| found.is_empty()).count();
        let count = entries.len() - empty + inner.iter().map(|(_, found)| found.count).sum::<usize>();
        Found { entries, inner, count, ..Found::default() }
    }

    /// One that is to be deleted ignores nothing.
    fn pending_ignore_file(&self, visit: &Visit) -> Option<&[u8]> {
        let path = || format!("{}{}", String::from_utf8_lossy(&visit.prefix), ignores::FILE_NAME);
        let change = self.pending.get(&(!self.pending.is_empty()).then(path)?)?;
        Some(change.after.as_ref().map_or(&[][..], |contents| &contents.bytes))
    }

    /// The children that belong to the repository, and the directories among them to enter.
    fn select<'a>(
        &self,
        visit: &Visit<'a>,
        children: &[Child],
        ignores: Option<&Ignores>,
    ) -> (Vec<Entry>, Vec<(usize, Visit<'a>)>) {
        let (mut entries, mut visits) = (Vec::with_capacity(children.len()), Vec::new());
        let mut index = IndexCursor { all: visit.tracked, next: 0, skip: visit.prefix.len() };
        let is_ignored = |path: &[u8], is_dir| ignores.is_some_and(|ignores| ignores.matches(path, is_dir));
        // A tracked file can lie in an ignored directory, whose untracked files stay ignored.
        let in_ignored_dir = std::cell::LazyCell::new(|| {
            memchr::memchr_iter(b'/', &visit.prefix).any(|slash| is_ignored(&visit.prefix[..slash], true))
        });
        for child in children.iter().filter(|child| child.name != ".git") {
            let name = child.name.as_encoded_bytes();
            let is_dir = child.kind == Kind::Dir;
            let below = if is_dir { index.take_below(name) } else { &[] };
            let listed = below.is_empty() && if is_dir { index.holds(name) } else { index.take(name) };
            let tracked = listed || !below.is_empty();
            let path = [&visit.prefix, name].concat();
            if !tracked && (*in_ignored_dir || is_ignored(&path, is_dir)) {
                continue;
            }
            let kind = if is_dir && listed { Kind::Submodule } else { child.kind };
            let entry = Entry::new(path, kind, tracked);
            if kind == Kind::Dir && (self.enter)(&entry.path) {
                let inner = Visit {
                    path: visit.path.join(&child.name),
                    prefix: [&visit.prefix, name, b"/"].concat(),
                    tracked: below,
                    depth: visit.depth + 1,
                };
                visits.push((entries.len(), inner));
            }
            entries.push(entry);
        }
        (entries, visits)
    }
}

fn read_children(dir: &Path, depth: usize) -> io::Result<Vec<Child>> {
    if depth > MAX_DEPTH {
        return Err(io::Error::other(format!("it is more than {MAX_DEPTH} directories deep")));
    }
    let mut children = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let kind = match entry.file_type()? {
            kind if kind.is_dir() => Kind::Dir,
            kind if kind.is_file() => Kind::File,
            kind if kind.is_symlink() => Kind::Symlink,
            // Git does not see pipes, sockets or devices either.
            _ => continue,
        };
        children.push(Child { name: entry.file_name(), kind });
    }
    children.sort_unstable_by(Child::order);
    Ok(children)
}

/// Moves through one directory's part of the index, in step with its sorted children.
struct IndexCursor<'a> {
    all: &'a [&'a [u8]],
    next: usize,
    /// The length of the directory's own prefix.
    skip: usize,
}

impl<'a> IndexCursor<'a> {
    fn take(&mut self, name: &[u8]) -> bool {
        self.seek(name);
        let found = self.all.get(self.next).is_some_and(|path| &path[self.skip..] == name);
        self.next += usize::from(found);
        found
    }

    fn take_below(&mut self, name: &[u8]) -> &'a [&'a [u8]] {
        let prefix = [name, b"/"].concat();
        self.seek(&prefix);
        let rest = &self.all[self.next..];
        let count = rest.partition_point(|path| path[self.skip..].starts_with(&prefix));
        self.next += count;
        &rest[..count]
    }

    /// A submodule is indexed without the slash, so the cursor may have passed it.
    fn holds(&self, name: &[u8]) -> bool {
        self.all.binary_search_by(|path| path[self.skip..].cmp(name)).is_ok()
    }

    fn seek(&mut self, name: &[u8]) {
        let rest = &self.all[self.next..];
        if rest.first().is_some_and(|path| &path[self.skip..] < name) {
            self.next += rest.partition_point(|path| &path[self.skip..] < name);
        }
    }
}

impl Found {
    fn is_empty(&self) -> bool {
        self.count == 0 && !self.is_other_repository
    }

    fn flatten_into(self, listing: &mut Listing) {
        listing.unreadable.extend(self.failure);
        let mut inner = self.inner.into_iter().peekable();
        for (position, mut entry) in self.entries.into_iter().enumerate() {
            match inner.next_if(|(at, _)| *at == position) {
                // Git has no empty directories, so a fresh clone would not have this one.
                Some((_, found)) if found.is_empty() => {}
                Some((_, found)) => {
                    if found.is_other_repository {
                        entry.kind = Kind::Submodule;
                    }
                    listing.entries.push(entry);
                    found.flatten_into(listing);
                }
                None => listing.entries.push(entry),
            }
        }
    }
}
