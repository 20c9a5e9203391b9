//! The listings of one run: as little of the repository as each question needs, and never twice the whole.

use std::collections::BTreeSet;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::contents;
use super::file_faults::FileFaults;
use super::open_files::OpenFiles;
use crate::error::{Error, Result};
use crate::pattern::{Extent, Globs};
use crate::repo::{Entry, Kind, Listing, Repo, RepoPath};
use crate::rules::RuleGraph;

/// Listings are made outside any lock: a walk runs on the pool, whose threads may be asking for it too.
#[derive(Debug)]
pub(super) struct Files {
    pub repo: Repo,
    pub open: OpenFiles,
    pub faults: FileFaults,
    graph: Arc<RuleGraph>,
    /// With `--changed`, the paths that changed.
    changed: Option<Arc<BTreeSet<String>>>,
    has_read_change: AtomicBool,
    everything: Arc<OnceLock<Arc<Listing>>>,
    top_level: OnceLock<Arc<Listing>>,
}

impl Files {
    pub fn new(
        repo: &Repo,
        graph: &Arc<RuleGraph>,
        changed: Option<Arc<BTreeSet<String>>>,
        everything: Arc<OnceLock<Arc<Listing>>>,
    ) -> Self {
        Self {
            repo: repo.pinning_index(),
            open: OpenFiles::default(),
            faults: FileFaults::default(),
            graph: graph.clone(),
            changed,
            has_read_change: AtomicBool::new(false),
            everything,
            top_level: OnceLock::new(),
        }
    }

    pub fn everything(&self) -> Result<Arc<Listing>> {
        self.listing(&|_| true)
    }

    /// A listing that has at least the directories that `wanted` accepts.
    pub fn listing(&self, wanted: &(dyn Fn(&str) -> bool + Sync)) -> Result<Arc<Listing>> {
        if let Some(everything) = self.everything.get() {
            return Ok(everything.clone());
        }
        let enters = |entry: &Entry| entry.kind == Kind::Dir && wanted(&entry.path);
        if let Some(top_level) =
            self.top_level.get().filter(|top_level| !top_level.entries.iter().any(enters))
        {
            return Ok(top_level.clone());
        }
        let hidden = &self.graph.reach.hidden;
        let (entered, passed_over) = (AtomicBool::new(false), AtomicBool::new(false));
        let enter = |dir: &str| {
            !hidden.covers(dir) && {
                let is_wanted = wanted(dir);
                if is_wanted { &entered } else { &passed_over }.store(true, Ordering::Relaxed);
                is_wanted
            }
        };
        let mut listing = self.repo.take_listing().map_or_else(|| self.repo.list(&enter), Ok)?;
        if !hidden.is_empty() {
            listing.entries.retain(|entry| !entry.is_within(hidden));
            listing.unreadable.retain(|(dir, _)| !hidden.covers(dir));
        }
        let listing = Arc::new(listing);
        if !passed_over.into_inner() {
            self.everything.set(listing.clone()).ok();
        } else if !entered.into_inner() {
            self.top_level.set(listing.clone()).ok();
        }
        Ok(listing)
    }

    /// Like `listing`, with what the `exclude` setting hides.
    pub fn listing_with_hidden(&self, wanted: &(dyn Fn(&str) -> bool + Sync)) -> Result<Arc<Listing>> {
        if self.graph.reach.hidden.is_empty() {
            self.listing(wanted)
        } else {
            self.repo.list(wanted).map(Arc::new)
        }
    }

    pub fn matching(&self, globs: &Globs, keep: impl Fn(&Entry) -> bool + Sync) -> Result<Vec<String>> {
        let is_top_level = |extent: &Extent| {
            matches!(extent, Extent::ChildrenOf(""))
                || matches!(extent, Extent::Exact(path) if !path.contains('/'))
        };
        let goes_deeper = !globs.extents().iter().all(is_top_level);
        let listing = self.reaching(goes_deeper, |dir| globs.matches(dir))?;
        let found = listing.matching(globs, keep);
        Ok(found.into_iter().map(|index| listing.entries[index as usize].path.to_string()).collect())
    }

    /// The listing that holds a path, and its position there.
    pub fn find(&self, path: &str) -> Result<Option<(Arc<Listing>, usize)>> {
        let listing = self.reaching(path.contains('/'), |dir| dir == path)?;
        Ok(listing.position(path).map(|index| (listing, index)))
    }

    /// Questions about paths come one after another, so only the top level is worth listing apart.
    fn reaching(&self, goes_deeper: bool, is_asked_for: impl Fn(&str) -> bool) -> Result<Arc<Listing>> {
        if let Some(everything) = self.everything.get() {
            return Ok(everything.clone());
        }
        if !goes_deeper {
            let top_level = self.listing(&|_| false)?;
            // An untracked directory counts only if it holds a file.
            if !top_level
                .entries
                .iter()
                .any(|entry| entry.is_dir() && !entry.tracked && is_asked_for(&entry.path))
            {
                return Ok(top_level);
            }
        }
        self.everything()
    }

    /// Whether a path leads to something that the repository has, excluded or not.
    pub fn exists(&self, path: &str) -> Result<bool> {
        let Ok(inner) = RepoPath::new(path) else { return Ok(matches!(path, "" | "." | "./" | "/")) };
        let is_on_disk = || self.repo.has(&inner);
        for (climbed, ancestor) in std::iter::successors(Some(inner.clone()), RepoPath::parent).enumerate() {
            if let Some((listing, index)) = self.find(ancestor.as_str())? {
                match listing.entries[index].kind {
                    // A submodule need not be checked out.
                    Kind::Submodule => return Ok(true),
                    Kind::Symlink => return Ok(is_on_disk()),
                    _ if climbed == 0 => return Ok(true),
                    _ => break,
                }
            }
        }
        let hidden = &self.graph.reach.hidden;
        Ok((hidden.matches(inner.as_str()) || hidden.covers(inner.as_str())) && is_on_disk())
    }

    /// A file's text, if rules may see it and it has any. A link is followed to another such file.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        let Ok(path) = RepoPath::new(path) else { return Ok(None) };
        let mut found = self.find(path.as_str())?;
        if found.as_ref().is_some_and(|(listing, index)| listing.entries[*index].kind == Kind::Symlink) {
            let inner = self.repo.leads_to(&path);
            found = inner.map_or(Ok(None), |inner| self.find(inner.as_str()))?;
        }
        let Some(entry) = found.as_ref().map(|(listing, index)| &listing.entries[*index]) else {
            return Ok(None);
        };
        if entry.kind != Kind::File {
            return Ok(None);
        }
        self.with_bytes(entry, |bytes| {
            self.open.keep(&entry.path, bytes.len());
            contents::text_of(&entry.path, bytes)
        })
    }

    /// Shares the reading with whoever else holds the file. Of a large binary one, only the start is read.
    pub fn with_bytes<T>(&self, entry: &Entry, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        if self.changed.as_ref().is_some_and(|paths| paths.contains(&*entry.path)) {
            self.has_read_change.store(true, Ordering::SeqCst);
        }
        self.open.hold(&entry.path).bytes(&self.repo, entry).map(take).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => self.faults.over_limit(&entry.path, &error.to_string()),
            _ => Error::io("read", &*entry.path, error),
        })
    }

    pub fn has_read_change(&self) -> bool {
        self.has_read_change.load(Ordering::SeqCst)
    }
}
