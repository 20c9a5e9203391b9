//! Passing runs, kept in the user's cache under a digest of all that they depend on.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};

use serde_json::json;

use super::harness::find_program;
use super::run::TestRun;
use super::site::{TestCommand, TestSite, paths_below};
use crate::error::Result;
use crate::process::Cancel;
use crate::repo::{OVERSEER_DIR, Repo, RepoPath, Snapshot};
use crate::{paths, text};

/// Part of every digest, so a file of another format is never opened.
const FORMAT: u32 = 1;
/// Tests also depend on what no digest covers, such as the date and the services that they call.
const KEPT_FOR: Duration = Duration::from_hours(24);
const LOCK_POLL: Duration = Duration::from_millis(100);

/// The repository's files, without the records that a gate rewrites each time it is judged.
pub(super) fn tree_of(repo: &Repo) -> Result<Snapshot> {
    let is_ledger = |path: &str| path.starts_with(OVERSEER_DIR) && text::extension(path) == "lock";
    repo.snapshot(&|path| is_ledger(path) || RepoPath::is_flag(path))
}

/// A digest of what a run depends on besides the tree.
pub(super) fn setup_of(site: &TestSite, command: &TestCommand) -> String {
    let is_ignored = |name: &str| {
        site.reuse
            .ignored_env
            .iter()
            .any(|glob| glob::Pattern::new(glob).is_ok_and(|glob| glob.matches(name)))
    };
    let inherited = env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned()));
    let mut variables: BTreeMap<_, _> = inherited.filter(|(name, _)| !is_ignored(name)).collect();
    variables.extend(command.env.iter().cloned());
    let folder = site.folder(&command.dir);
    let program =
        find_program(&command.arguments[0], variables.get("PATH").map_or("", String::as_str).as_ref());
    // Installing a package changes its folder in a virtual environment, wherever that is.
    let environment = program.as_deref().and_then(|program| program.parent()?.parent());
    let folders = [&*site.root, &folder].into_iter().chain(environment);
    let watched =
        folders.flat_map(|folder| site.reuse.watched.iter().flat_map(|glob| paths_below(folder, glob)));
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((path.to_string_lossy().into_owned(), metadata.len(), metadata.modified().ok()))
    };
    let stamps: Vec<_> = watched.chain(program.clone()).filter_map(stamp).collect();
    let own = (FORMAT, env!("CARGO_PKG_VERSION"), site.root.to_string_lossy(), site.scratch.is_some());
    let tables = (&*site.runners, &*site.counts, &*site.languages);
    text::sha256(json!([own, command, variables, stamps, tables]).to_string().as_bytes())
}

/// The place in the cache of one command's run on one tree. Without a cache, nothing is found or kept.
#[derive(Clone)]
pub(super) struct KeptPass(Option<PathBuf>);

impl KeptPass {
    pub fn of(setup: &str, tree: &Snapshot) -> Self {
        let name = text::sha256(format!("{setup}{}", tree.digest()).as_bytes());
        Self(folder().map(|folder| folder.join(format!("{name}.json"))))
    }

    pub fn read(&self) -> Option<TestRun> {
        let path = self.0.as_deref().filter(|path| is_recent(path))?;
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    pub fn keep(&self, run: &TestRun) {
        let Some((path, folder)) = self.0.as_deref().and_then(|path| Some((path, path.parent()?))) else {
            return;
        };
        let write = || -> io::Result<()> {
            let mut file = io::BufWriter::new(tempfile::NamedTempFile::new_in(folder)?);
            serde_json::to_writer(&mut file, run)?;
            file.into_inner()?.persist(path)?;
            for old in
                fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| !is_recent(path))
            {
                fs::remove_file(old).ok();
            }
            Ok(())
        };
        if let Err(error) = write() {
            tracing::warn!("cannot keep a test run in {}: {error}", folder.display());
        }
    }

    pub fn forget(&self) {
        if let Some(path) = &self.0 {
            fs::remove_file(path).ok();
        }
    }
}

/// Waits until no other overseer runs this command here: the two would share its files and ports.
pub(super) fn take_turn(site: &TestSite, command: &TestCommand, cancel: &Cancel) -> Result<Option<File>> {
    let name = text::sha256(
        json!([site.root.to_string_lossy(), command.dir, command.arguments]).to_string().as_bytes(),
    );
    let open = |folder: PathBuf| {
        fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(format!("{name}.lock")))).ok()
    };
    let Some(file) = folder().and_then(open) else { return Ok(None) };
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        cancel.check()?;
        thread::sleep(LOCK_POLL);
    }
    Ok(Some(file))
}

fn folder() -> Option<PathBuf> {
    Some(paths::cache_dir().ok()?.join("test-runs"))
}

fn is_recent(path: &Path) -> bool {
    let age = path
        .metadata()
        .and_then(|metadata| metadata.modified())
        .ok()
        .and_then(|written| written.elapsed().ok());
    age.is_some_and(|age| age < KEPT_FOR)
}
