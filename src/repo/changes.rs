//! What differs between a base commit and the files as they are now.

use std::collections::BTreeMap;

use serde::Serialize;

use super::git::{self, Blobs, Git};
use super::{ChangeSet, Contents, Repo, RepoPath, hashing};
use crate::error::{Error, Result};
use crate::text;

#[derive(Debug, Clone)]
pub struct Changes {
    /// `None` before the first commit.
    pub base: Option<String>,
    /// The base was named, so the commits after it are part of the change.
    pub spans_commits: bool,
    /// In path order.
    pub files: Vec<ChangedFile>,
}

#[derive(Debug, Clone, Serialize)]
pub struct ChangedFile {
    pub path: String,
    pub status: ChangeStatus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeStatus {
    Added,
    Modified,
    Deleted,
}

impl Repo {
    /// Everything since this branch left `revision`; without one, what is not committed.
    pub fn changes(&self, revision: Option<&str>) -> Result<Changes> {
        let root = self.root();
        self.require_git("what changed")?;
        let base = revision
            .map_or_else(|| Ok(git::head(root)), |revision| git::fork_point(root, revision).map(Some))?;
        let git = Git::at(root);
        let (tracked, untracked) = match self.tracking.staged {
            Some(_) => (
                tracked_changes(
                    self.tracking.stored()?.git(),
                    base.as_deref(),
                    &["--cached", "--ita-invisible-in-index"],
                ),
                Ok(Vec::new()),
            ),
            None => rayon::join(|| tracked_changes(&git, base.as_deref(), &[]), || git.untracked()),
        };
        let mut files = tracked?;
        for path in untracked? {
            // Removed from the index, but still on disk.
            files
                .entry(path)
                .and_modify(|status| *status = ChangeStatus::Modified)
                .or_insert(ChangeStatus::Added);
        }
        let file = |(path, status): (Vec<u8>, _)| ChangedFile {
            path: text::decode_unmarked(&path).into_owned(),
            status,
        };
        Ok(Changes { base, spans_commits: revision.is_some(), files: files.into_iter().map(file).collect() })
    }

    /// A view in which the changed files that `wanted` accepts are as they were at the base.
    pub fn before(&self, changes: &Changes, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let base = changes.base.as_deref().unwrap_or("HEAD");
        let mut blobs =
            Blobs::start(&Git::at(self.root())).map_err(|error| Error::io("run", "git", &error))?;
        let mut reverted = ChangeSet::default();
        for file in changes.files.iter().filter(|file| wanted(&file.path) && !file.path.contains('\n')) {
            let Ok(path) = RepoPath::new(&file.path) else { continue };
            // One that has left the index may still be on disk, and ignored.
            let now = if file.status == ChangeStatus::Deleted { Ok(None) } else { self.contents(&path) };
            let Ok(now) = now else { continue };
            let name = format!("{base}:./{path}");
            let then = blobs.read(&name).map_err(|error| Error::io("read", &name, &error))?;
            reverted.record(path, now, then.map(|bytes| Contents { bytes, executable: false }));
        }
        Ok(self.after(&reverted))
    }
}

fn tracked_changes(
    git: &Git,
    base: Option<&str>,
    options: &[&str],
) -> Result<BTreeMap<Vec<u8>, ChangeStatus>> {
    let Some(base) = base else {
        return Ok(git.index_lines()?.into_iter().map(|line| (line.path, ChangeStatus::Added)).collect());
    };
    let listed = git.differences(&[&["diff-index"], options, &[base]].concat())?;
    let with_status = |file: git::Difference| match (file.old, file.new) {
        (Some(_), Some(_)) => (file.path, ChangeStatus::Modified),
        (None, _) => (file.path, ChangeStatus::Added),
        (Some(_), None) => (file.path, ChangeStatus::Deleted),
    };
    Ok(hashing::real_differences(git, listed).into_iter().map(with_status).collect())
}
