//! The one way in which a tool changes a repository, and how its reply says so.

use schemars::JsonSchema;
use serde::Serialize;

use super::page::leading;
use crate::error::Result;
use crate::process::Cancel;
use crate::repo::{ChangeSet, Repo, RepoPath};

/// Works out changes while no one else may make any, and applies them unless it is a dry run.
pub fn write<T>(
    repo: &Repo,
    dry_run: bool,
    cancel: &Cancel,
    prepare: impl FnOnce(&Repo) -> Result<(T, ChangeSet)>,
) -> Result<(T, ChangeSet)> {
    if dry_run {
        return prepare(repo.lock_for_reading(cancel)?.repo());
    }
    let lock = repo.lock_for_writing(cancel)?;
    let (output, changes) = prepare(repo)?;
    cancel.check()?;
    lock.apply(&changes).map(|()| (output, changes))
}

/// What a writing tool changed, or with `dry_run` would change.
#[derive(Serialize, JsonSchema)]
pub struct Written {
    changed_files: Vec<RepoPath>,
    /// How many changed files are not listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    more_changed_files: Option<usize>,
    /// Only in a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

impl Written {
    pub fn new(changes: &ChangeSet, dry_run: bool) -> Self {
        let (paths, diff) = (changes.paths(), dry_run.then(|| changes.diff()));
        let (total, changed_files) = (paths.len(), leading(paths, 1_000));
        Self {
            more_changed_files: Some(total - changed_files.len()).filter(|more| *more > 0),
            changed_files,
            diff,
        }
    }
}
