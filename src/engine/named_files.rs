//! Selects and reads the files that a gate names, seeing what a rule under that gate sees.

use std::sync::Arc;

use super::contents;
use super::files::Files;
use crate::error::Result;
use crate::pattern::{self, Globs};
use crate::repo::{Entry, Kind, Listing, RepoPath};

/// Why a name stands for no file that can be read.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Unseen {
    /// The path is not one inside the repository, or the file cannot be read.
    Refused(String),
    Absent(RepoPath),
    NoMatch,
    Ignored,
}

pub struct NamedFiles<'a> {
    files: &'a Files,
    listing: Arc<Listing>,
}

impl<'a> NamedFiles<'a> {
    /// Walks only the folders that these paths, folders and globs could reach.
    pub(super) fn new(files: &'a Files, names: impl Iterator<Item = String>) -> Result<Self> {
        let mut stems: Vec<String> =
            names.filter_map(|name| Some(stem(&RepoPath::new(&name).ok()?))).collect();
        if stems.is_empty() {
            return Ok(Self { files, listing: Arc::default() });
        }
        stems.sort_unstable();
        stems.dedup();
        let enter = |dir: &str| {
            let dir = format!("{dir}/");
            let leads_to_one = stems
                .get(stems.partition_point(|stem| *stem < dir))
                .is_some_and(|stem| stem.starts_with(&dir));
            let mut ends = std::iter::once(0).chain(dir.match_indices('/').map(|(at, _)| at + 1));
            leads_to_one
                || ends.any(|end| stems.binary_search_by(|stem| stem.as_str().cmp(&dir[..end])).is_ok())
        };
        Ok(Self { files, listing: files.listing_with_hidden(&enter)? })
    }

    /// The files that a name stands for. A name such as `[id].tsx` is itself before it is a glob.
    pub fn select(&self, name: &str) -> Result<Vec<RepoPath>, Unseen> {
        let path = RepoPath::new(name).map_err(|error| Unseen::Refused(error.message().to_owned()))?;
        let (repo, listing, stem) = (&self.files.repo, &self.listing, stem(&path));
        let hides_some =
            |(dir, _): &&(String, String)| stem.starts_with(dir.as_str()) || dir.starts_with(&stem);
        if let Some((dir, why)) = listing.unreadable.iter().find(hides_some) {
            return Err(Unseen::Refused(format!("cannot list {dir}: {why}")));
        }
        let below = |dir: &str, is_wanted: &dyn Fn(&Entry) -> bool| -> Vec<RepoPath> {
            let files = listing.entries[listing.below(dir)]
                .iter()
                .filter(|entry| entry.kind == Kind::File && is_wanted(entry));
            files.filter_map(|entry| RepoPath::new(&entry.path).ok()).collect()
        };
        let mut ancestors = std::iter::successors(path.parent(), RepoPath::parent)
            .filter_map(|dir| listing.find(dir.as_str()));
        let is_elsewhere = ancestors.any(|entry| matches!(entry.kind, Kind::Submodule | Kind::Symlink));
        let files = match listing.find(path.as_str()).map(|entry| entry.kind) {
            Some(Kind::Dir | Kind::Submodule) => below(path.as_str(), &|_| true),
            Some(_) => vec![path],
            None if is_elsewhere => vec![path],
            None if repo.has(&path) && repo.is_ignored(&path).unwrap_or_default() => {
                return Err(Unseen::Ignored);
            }
            None if !pattern::is_glob(path.as_str()) => return Err(Unseen::Absent(path)),
            None => {
                let glob = Globs::new([path.as_str()]).map_err(Unseen::Refused)?;
                below(stem.trim_end_matches('/'), &|entry| glob.matches(&entry.path))
            }
        };
        if files.is_empty() { Err(Unseen::NoMatch) } else { Ok(files) }
    }

    /// The text of a file that `select` gave, or `None` if it is binary.
    pub fn text(&self, path: &RepoPath) -> Result<Option<String>, Unseen> {
        let text_of = |bytes: &[u8]| contents::text_of(path.as_str(), bytes);
        let text = match self.listing.find(path.as_str()).filter(|entry| entry.kind == Kind::File) {
            Some(entry) => self.files.with_bytes(entry, text_of).map(Some),
            // A link, or what lies beyond one or in a submodule.
            None => self.files.repo.read(path).map(|bytes| bytes.as_deref().map(text_of)),
        };
        text.map_err(|error| Unseen::Refused(error.message().to_owned()))?
            .ok_or_else(|| Unseen::Absent(path.clone()))
    }
}

/// The parts of a path before the first with a wildcard, each followed by `/`.
fn stem(path: &RepoPath) -> String {
    path.as_str().split('/').take_while(|part| !pattern::is_glob(part)).flat_map(|part| [part, "/"]).collect()
}
