//! What git tracks and ignores under one root. Each part is asked for once, when it is first needed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::git::{self, Git, IndexLine};
use super::ignores::IgnoreFiles;
use super::stored::Stored;
use super::{ChangeSet, Listing, walk};
use crate::error::{Code, Error, Result};
use crate::process::lock;

#[derive(Debug, Default)]
pub(super) struct Tracking {
    root: PathBuf,
    tracked: OnceLock<Result<TrackedPaths>>,
    ignore_files: OnceLock<Result<IgnoreFiles>>,
    stored: OnceLock<Result<Arc<Stored>>>,
    /// Present where the index is judged in place of the work tree.
    pub staged: Option<Vec<IndexLine>>,
    first_walk: Mutex<FirstWalk>,
}

/// The walk that finds what changed can serve the rules too, if nothing is written in between.
#[derive(Debug, Default)]
enum FirstWalk {
    #[default]
    Unwanted,
    Wanted,
    Kept(Listing),
}

impl Tracking {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), ..Self::default() }
    }

    pub fn of_staged(root: &Path) -> Result<Self> {
        let (stored, lines) = Stored::unlike_the_disk(Git::for_commit(root))?;
        if let Some(line) = lines.iter().find(|line| line.is_conflicted) {
            let path = git::os_path(&line.path);
            return Err(Error::new(
                Code::CONFLICT,
                format!("{} has a merge conflict, so nothing can be committed", path.display()),
            )
            .with_help("resolve it, then `git add` it"));
        }
        let listed = lines.iter().flat_map(|line| line.path.iter().copied().chain([0])).collect();
        Ok(Self {
            tracked: Ok(TrackedPaths::new(listed)).into(),
            stored: Ok(Arc::new(stored)).into(),
            staged: Some(lines),
            ..Self::new(root)
        })
    }

    pub fn tracked(&self) -> Result<&TrackedPaths> {
        let list = || match git::top_level(&self.root) {
            Some(_) => git::output(&self.root, &["ls-files", "-z", "-v"])
                .map(|tagged| TrackedPaths::of_tagged(&tagged)),
            None => Ok(TrackedPaths::default()),
        };
        self.tracked.get_or_init(list).as_ref().map_err(Clone::clone)
    }

    pub fn ignore_files(&self) -> Result<&IgnoreFiles> {
        let read = || {
            let mut files = IgnoreFiles::of(&self.root, self.stored()?.clone())?;
            // With nothing tracked, it is a project of its own that happens to lie there.
            files.covers_all = files.cover_root() && !self.tracked()?.starts.is_empty();
            Ok(files)
        };
        self.ignore_files.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub fn walk(&self, pending: &ChangeSet, enter: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
        let (tracked, ignore_files) = rayon::join(|| self.tracked(), || self.ignore_files());
        let mut listing = walk::walk(&self.root, &tracked?.all(), Some(ignore_files?), pending, enter);
        listing.add_tracked(self.stored()?.under("").map(|(path, mode)| (path.as_bytes(), mode)));
        Ok(listing)
    }

    pub fn want_first_walk(&self) {
        *lock(&self.first_walk) = FirstWalk::Wanted;
    }

    /// Offers a walk of the whole tree to whoever lists it next.
    pub fn hand_on(&self, listing: Listing) {
        let mut first_walk = lock(&self.first_walk);
        if matches!(*first_walk, FirstWalk::Wanted) {
            *first_walk = FirstWalk::Kept(listing);
        }
    }

    /// It is given once, and nothing is kept afterwards.
    pub fn take_first_walk(&self) -> Option<Listing> {
        match std::mem::take(&mut *lock(&self.first_walk)) {
            FirstWalk::Kept(listing) => Some(listing),
            FirstWalk::Unwanted | FirstWalk::Wanted => None,
        }
    }

    pub fn stored(&self) -> Result<&Arc<Stored>> {
        self.stored.get_or_init(|| Stored::left_out(&self.root).map(Arc::new)).as_ref().map_err(Clone::clone)
    }

    /// Whether git would leave the path out of `git add --all`. It need not exist.
    pub fn is_ignored(&self, path: &str) -> Result<bool> {
        if matches!(self.tracked.get(), Some(Ok(tracked)) if tracked.holds(path)) {
            return Ok(false);
        }
        let is_left_out = |path: &str| {
            let is_dir = self.root.join(path).symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
            Ok(self.ignore_files()?.cover(path.as_bytes(), is_dir) && !self.tracked()?.holds(path))
        };
        match self.inner_repository(path) {
            Some((dir, rest)) if !self.tracked()?.holds(path) => {
                Ok(is_left_out(dir)? || Self::new(&self.root.join(dir)).is_ignored(rest)?)
            }
            _ => is_left_out(path),
        }
    }

    /// The submodule or other checkout that a path lies in, and the rest of the path.
    pub fn inner_repository<'a>(&self, path: &'a str) -> Option<(&'a str, &'a str)> {
        let mut splits = path.match_indices('/').map(|(slash, _)| (&path[..slash], &path[slash + 1..]));
        splits.find(|(dir, _)| self.root.join(dir).join(".git").exists())
    }
}

/// In git's order; none outside git.
#[derive(Debug, Default)]
pub(super) struct TrackedPaths {
    listed: Vec<u8>,
    starts: Vec<usize>,
    /// Those that git has been told not to look at, so that it would miss an edit.
    pub unwatched: Vec<Vec<u8>>,
}

impl TrackedPaths {
    /// Each path follows a letter and a space.
    fn of_tagged(tagged: &[u8]) -> Self {
        let (mut listed, mut unwatched) = (Vec::with_capacity(tagged.len()), Vec::new());
        for record in git::fields(tagged) {
            let [tag, _, path @ ..] = record else { continue };
            if *tag == b'S' || tag.is_ascii_lowercase() {
                unwatched.push(path.to_vec());
            }
            listed.extend_from_slice(path);
            listed.push(0);
        }
        Self { unwatched, ..Self::new(listed) }
    }

    /// Each path is ended by NUL.
    fn new(listed: Vec<u8>) -> Self {
        let mut starts: Vec<usize> =
            std::iter::once(0).chain(memchr::memchr_iter(0, &listed).map(|end| end + 1)).collect();
        starts.pop();
        Self { listed, starts, unwatched: Vec::new() }
    }

    pub fn all(&self) -> Vec<&[u8]> {
        git::fields(&self.listed).collect()
    }

    /// Whether the path, or something below it, is tracked.
    pub fn holds(&self, path: &str) -> bool {
        b"\0/".iter().any(|&end| {
            let key = [path.as_bytes(), &[end]].concat();
            let at = self.starts.partition_point(|&start| self.listed[start..] < *key);
            self.starts.get(at).is_some_and(|&start| self.listed[start..].starts_with(&key))
        })
    }
}
