//! A copy of a repository in another state, in which commands run without touching the user's tree.

mod environment;
mod files;
mod table;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(super) use table::SCRATCH;
use table::ScratchTable;

use crate::error::{Code, Error, Result};
use crate::process::{Cancel, Shield, TemporaryFolder};
use crate::repo::Repo;
use crate::stack::RepoView;

/// Where a program is started, and with which variables besides its own.
#[derive(Debug, Clone)]
pub struct Workplace {
    /// The repository's root, or that of its copy.
    pub root: PathBuf,
    pub env: Vec<(String, String)>,
    copy: Option<Arc<Made>>,
}

#[derive(Debug)]
struct Made {
    original: PathBuf,
    folder: TemporaryFolder,
    /// Two copies must not build in one cache at once.
    _cache_lock: Option<File>,
}

impl Workplace {
    pub fn in_place(root: &Path) -> Self {
        Self { root: root.to_owned(), env: Vec::new(), copy: None }
    }

    /// Comes after a program has run. What it showed counts for nothing if it ran the original's code.
    pub fn confirm(&self) -> Result<()> {
        let Some(made) = &self.copy else { return Ok(()) };
        let noted =
            fs::read_to_string(made.folder.path().join(environment::ESCAPES_FILE)).unwrap_or_default();
        let Some(path) = noted.lines().next() else { return Ok(()) };
        let message = format!("a command in the scratch copy loaded {path} from {}", made.original.display());
        Err(Error::new(Code::CONFLICT, message)
            .with_help("have the tests find the code by a path that is relative to them"))
    }
}

/// A copy that is made when a command first needs it, and removed with its last user.
#[derive(Debug)]
pub struct Scratch {
    /// A preview of the state to copy.
    repo: Repo,
    made: OnceLock<Result<Workplace>>,
}

/// A [`Scratch`] with all that is needed to make it, so that a run can do so after its caller has gone.
#[derive(Clone)]
pub struct ScratchOrder {
    scratch: Arc<Scratch>,
    table: Arc<ScratchTable>,
    shield: Shield,
}

impl Scratch {
    pub fn of(preview: &Repo) -> Arc<Self> {
        Arc::new(Self { repo: preview.clone(), made: OnceLock::new() })
    }

    pub fn order(self: &Arc<Self>, view: &dyn RepoView) -> Result<ScratchOrder> {
        Ok(ScratchOrder {
            scratch: self.clone(),
            table: view.get(&SCRATCH)?,
            shield: view.settings().shield(),
        })
    }
}

impl ScratchOrder {
    pub fn workplace(&self, cancel: &Cancel) -> Result<Workplace> {
        if let Some(made) = self.scratch.made.get() {
            return made.clone();
        }
        // Listing uses the pool, whose threads may be waiting for this copy.
        let listing = self.scratch.repo.list(&|_| true)?;
        let make = || {
            let repo = &self.scratch.repo;
            let folder = TemporaryFolder::create("overseer-scratch-")
                .map_err(|error| Error::io("create", "a folder for a scratch copy", &error))?;
            let root = folder.path().join("copy").join(repo.name());
            files::Copier { repo, listing: &listing, table: &self.table, to: &root, cancel }.copy()?;
            let places = environment::Places { original: repo.root(), copy: &root, own: folder.path() };
            let (env, cache_lock) = places.variables(&self.table, &self.shield, cancel)?;
            let made = Made { original: repo.root().to_owned(), folder, _cache_lock: cache_lock };
            Ok(Workplace { root, env: env.into_iter().collect(), copy: Some(Arc::new(made)) })
        };
        self.scratch.made.get_or_init(make).clone()
    }
}
