//! The list of a change's steps, and the proof that this checkout wrote it.

use std::fs::Metadata;

use serde::{Deserialize, Serialize};

use crate::error::{Code, Error, Result};
use crate::repo::{OVERSEER_DIR, Repo, RepoPath, disk};

const VERSION: u32 = 2;
pub(super) const STAGING: &str = ".overseer/pending";
pub(super) const MANIFEST: &str = ".overseer/pending/manifest.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    /// The birthmark of the folder that it was written in, which no clone or archive can bring along.
    /// Version 1 has none.
    folder: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub path: RepoPath,
    pub remove: bool,
    /// A digest of what the path held, so that a late finish never overwrites a newer edit.
    pub replaces: Option<String>,
    /// The file is written over, since a rename would lose its owner or its hard links.
    #[serde(default)]
    pub in_place: bool,
}

impl Manifest {
    pub fn new(repo: &Repo, steps: Vec<Step>) -> std::io::Result<Self> {
        Ok(Self { version: VERSION, folder: Some(disk::birthmark(&repo.root().join(STAGING))?), steps })
    }

    /// The change that was committed and not finished, if there is one.
    pub fn left_in(repo: &Repo) -> Result<Option<Self>> {
        let folder = repo.root().join(STAGING);
        if folder.symlink_metadata().is_err() {
            return Ok(None);
        }
        if folder.is_symlink() || came_with_git(repo)? {
            return Err(foreign());
        }
        let Some(json) = repo.contents_on_disk(&RepoPath::new(MANIFEST)?)? else { return Ok(None) };
        let manifest = serde_json::from_slice::<Self>(&json.bytes).ok();
        let manifest =
            manifest.filter(|manifest| (1..=VERSION).contains(&manifest.version)).ok_or_else(|| {
                Error::new(
                    Code::CONFLICT,
                    format!("{MANIFEST} records a change that this release cannot finish"),
                )
                .with_help(format!("upgrade overseer, or delete {STAGING} to abandon the change"))
            })?;
        let is_own = if manifest.version == 1 {
            manifest.steps.iter().try_for_each(|step| repo.check_changeable(&step.path))?;
            repo.root().join(MANIFEST).symlink_metadata().is_ok_and(|file| was_written_here(&file))
        } else {
            manifest.folder.is_some() && manifest.folder == disk::birthmark(&folder).ok()
        };
        if is_own { Ok(Some(manifest)) } else { Err(foreign()) }
    }
}

/// Whether the folder is tracked, here or in a submodule, wherever a link has put it.
fn came_with_git(repo: &Repo) -> Result<bool> {
    let real = repo.real_path_on_disk(STAGING)?.unwrap_or_default();
    let tracking = repo.pinning_index().tracking;
    match tracking.inner_repository(&real) {
        Some((dir, rest)) => Ok(Repo::open(&repo.root().join(dir))?.tracking.tracked()?.holds(rest)),
        None => Ok(tracking.tracked()?.holds(&real)),
    }
}

/// An archive gives its files dates from before they were unpacked, or from the future.
fn was_written_here(file: &Metadata) -> bool {
    let is_own_date = |written| {
        file.created().map_or(true, |born| born <= written) && written <= std::time::SystemTime::now()
    };
    file.is_file() && file.modified().is_ok_and(is_own_date)
}

fn foreign() -> Error {
    Error::new(
        Code::REFUSED,
        format!("{STAGING} holds a change that this checkout did not write, so it is not applied"),
    )
    .with_help(format!(
        "delete it, with `git rm -r` if it is tracked; commit only the rest of {OVERSEER_DIR}"
    ))
}
