//! A repository on disk: which files it has, what git knows, and reads and writes that stay inside it.

pub mod approvals;
mod change;
mod changes;
mod checkpoint;
mod children;
mod disk;
pub mod git;
mod hashing;
mod ignores;
mod journal;
pub mod lfs;
mod listing;
mod lock;
mod opener;
mod output;
mod ownership;
mod path;
mod read;
mod saved;
mod snapshot;
mod stored;
mod tracking;
pub mod trust;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use change::{Change, ChangeSet};
pub use changes::{ChangeStatus, ChangedFile, Changes};
pub use checkpoint::Checkpoint;
pub use disk::{
    Contents, MAX_FILE_BYTES, files_under, is_executable, open_regular, read_bounded, refuse_broken_link,
    too_large,
};
use ignores::Patterns;
pub use listing::{Entry, Kind, Listing};
pub use opener::{Opener, Stamp};
pub use output::OutputFile;
pub use path::{RepoPath, joined};
pub use snapshot::Snapshot;
use tracking::Tracking;

use crate::error::{Code, Error, Result};

/// The folder that holds the repository's layer and overseer's records.
pub const OVERSEER_DIR: &str = ".overseer";

#[derive(Debug, Clone)]
pub struct Repo {
    root: PathBuf,
    /// Changes that reads and listings see as though they had been applied.
    pending: Arc<ChangeSet>,
    tracking: Arc<Tracking>,
    /// Listings use `tracking` too, rather than ask git again.
    is_pinned: bool,
    admitted: Admitted,
}

/// The paths that may be read and written although git ignores them.
#[derive(Debug, Clone)]
enum Admitted {
    Nothing,
    Matching(Arc<Patterns>),
    Everything,
}

impl Repo {
    pub fn open(root: &Path) -> Result<Self> {
        crate::process::prepare_workers();
        let canonical = dunce::canonicalize(root).ok().filter(|root| root.is_dir());
        canonical.map(Self::at).ok_or_else(|| {
            Error::new(Code::NOT_FOUND, format!("{} is not a directory", root.display()))
                .with_help("give the path of the repository's root")
        })
    }

    /// A folder such as a vault of notes, in which ignore files do not limit what is read or written.
    pub fn open_plain(root: &Path) -> Result<Self> {
        Ok(Self { admitted: Admitted::Everything, ..Self::open(root)? })
    }

    /// Stands in where rules have no repository to look at. Nothing can be read from it.
    pub fn nowhere() -> Self {
        Self::at(PathBuf::from("/\0"))
    }

    fn at(root: PathBuf) -> Self {
        let tracking = Arc::new(Tracking::new(&root));
        Self { root, pending: Arc::default(), tracking, is_pinned: false, admitted: Admitted::Nothing }
    }

    /// Absolute, with symbolic links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The name of the root folder.
    pub fn name(&self) -> String {
        self.root.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// This repository as it would be after `changes`. Nothing is written.
    #[must_use]
    pub fn after(&self, changes: &ChangeSet) -> Self {
        let mut pending = ChangeSet::clone(&self.pending);
        pending.extend(changes.clone());
        Self { pending: Arc::new(pending), ..self.clone() }
    }

    /// This repository as the next commit would have it.
    pub fn staged(&self) -> Result<Self> {
        self.require_git("what is staged")?;
        Ok(Self { tracking: Arc::new(Tracking::of_staged(&self.root)?), is_pinned: true, ..self.clone() })
    }

    /// A view that may also use the ignored files that the user has named: paths from the root, in any
    /// letter case, as in `.gitignore`. Never pass what a repository chose.
    #[must_use]
    pub fn admitting(&self, names: impl Iterator<Item = String>) -> Self {
        let lines: String = names.map(|name| format!("/{name}\n")).collect();
        Self {
            admitted: Admitted::Matching(Arc::new(Patterns::parse(lines.as_bytes(), true))),
            ..self.clone()
        }
    }

    /// Whether this is a view of contents that are not on disk, where no command would see them.
    pub fn is_preview(&self) -> bool {
        let differs = |stored: &Arc<stored::Stored>| stored.under("").next().is_some();
        !self.pending.is_empty()
            || self.tracking.staged.is_some() && self.tracking.stored().is_ok_and(differs)
    }

    /// What a preview changes at this path.
    pub fn pending(&self, path: &str) -> Option<&Change> {
        self.pending.get(path)
    }

    /// Lists the repository's files, and at least the directories that `enter` accepts.
    pub fn list(&self, enter: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
        let tracking = self.pinning_index().tracking;
        let mut listing = Listing::default();
        if let Some(lines) = &tracking.staged {
            listing.add_tracked(lines.iter().map(|line| (line.path.as_slice(), line.object.mode)));
        } else {
            listing = tracking.walk(&self.pending, enter)?;
        }
        listing.apply(&self.pending);
        Ok(listing)
    }

    /// The whole listing, if one is at hand from finding what changed.
    pub fn take_listing(&self) -> Option<Listing> {
        if self.pending.is_empty() { self.tracking.take_first_walk() } else { None }
    }

    /// Lists a plain folder, such as a vault of notes, with no regard to git or its ignore files.
    pub fn list_all(&self, enter: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
        Ok(walk::walk(&self.root, &[], None, &self.pending, enter))
    }

    /// The view that rules get. Its listings, and its previews', all share one reading of git's index,
    /// and it admits no ignored file.
    #[must_use]
    pub fn pinning_index(&self) -> Self {
        let tracking =
            if self.is_pinned { self.tracking.clone() } else { Arc::new(Tracking::new(&self.root)) };
        Self { tracking, is_pinned: true, admitted: Admitted::Nothing, ..self.clone() }
    }

    /// The same, for a caller that writes nothing. Git starts now, so that it works while rules compile.
    #[must_use]
    pub fn reading_index(&self) -> Self {
        let view = self.pinning_index();
        view.tracking.want_first_walk();
        let (for_index, for_ignores) = (view.tracking.clone(), view.tracking.clone());
        // They only wait, and so must not hold up the shared pool.
        std::thread::spawn(move || drop(for_index.tracked()));
        std::thread::spawn(move || drop(for_ignores.ignore_files()));
        view
    }

    fn require_git(&self, wanted: &str) -> Result<()> {
        if git::top_level(&self.root).is_some() {
            return Ok(());
        }
        let message = format!("{} is not in a git repository, so nothing says {wanted}", self.root.display());
        Err(Error::new(Code::GIT, message).with_help("check everything instead"))
    }
}
