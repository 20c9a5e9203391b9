//! What differs between a base commit and the files as they are now.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::git::{self, Blobs, Git, Mode};
use super::hashing::{self, Unread};
use super::saved::SavedFiles;
use super::tracking::Tracking;
use super::{ChangeSet, Contents, Repo, RepoPath};
use crate::error::{Error, Result};
use crate::{process, text};

#[derive(Debug, Clone)]
pub struct Changes {
    /// `None` before the first commit.
    pub base: Option<String>,
    /// The base was named, so the commits after it are part of the change.
    pub spans_commits: bool,
    /// False if this clone lacks part of the checkpoint that is the base, and a commit stands in for it.
    pub is_exact: bool,
    /// In path order.
    pub files: Vec<ChangedFile>,
    /// What a checkpoint had in place of the commit's files.
    pub(super) saved: SavedFiles,
}

#[derive(Debug, Clone, Serialize)]
pub struct ChangedFile {
    pub path: String,
    pub status: ChangeStatus,
    /// What the base's commit has at this path.
    #[serde(skip)]
    pub(super) old_mode: Option<Mode>,
}

impl ChangedFile {
    pub(super) fn new(path: String, status: ChangeStatus) -> Self {
        Self { path, status, old_mode: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeStatus {
    Added,
    Modified,
    Deleted,
}

impl Changes {
    /// For a base that is the tree as it is.
    pub fn none() -> Self {
        Self { base: None, spans_commits: true, is_exact: true, files: Vec::new(), saved: SavedFiles::new() }
    }

    /// `None` if the file is as it was.
    pub fn status_of(&self, path: &str) -> Option<ChangeStatus> {
        let at = self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok()?;
        Some(self.files[at].status)
    }
}

impl Repo {
    /// Everything since this branch left `revision`; without one, what is not committed.
    pub fn changes(&self, revision: Option<&str>) -> Result<Changes> {
        let root = self.root();
        self.require_git("what changed")?;
        let base = revision
            .map_or_else(|| Ok(git::head(root)), |revision| git::fork_point(root, revision).map(Some))?;
        self.changes_from(base, revision.is_some())
    }

    /// Everything since this branch left the default branch, or on that branch what is not committed.
    pub fn changes_of_branch(&self) -> Result<Changes> {
        let start = git::branch_start(self.root())?;
        let changes = self.changes_from(Some(start.commit), true)?;
        if start.is_head && changes.files.is_empty() {
            git::refuse_shallow(self.root())?;
        }
        Ok(changes)
    }

    fn changes_from(&self, base: Option<String>, spans_commits: bool) -> Result<Changes> {
        let files = self.changed_files(base.as_deref())?;
        Ok(Changes { base, spans_commits, is_exact: true, files, saved: SavedFiles::new() })
    }

    pub(super) fn changed_files(&self, base: Option<&str>) -> Result<Vec<ChangedFile>> {
        let tracking = self.pinning_index().tracking;
        let git = tracking.stored()?.git();
        let (listed, untracked) = match self.tracking.staged {
            Some(_) => (differences(git, base, &["--cached", "--ita-invisible-in-index"]), Ok(Vec::new())),
            None => {
                let (untracked, listed) = process::while_waiting(
                    || differences(git, base, &[]),
                    || self.untracked_paths(&tracking),
                );
                (listed, untracked)
            }
        };
        let mut files = tracked_changes(git, listed?)?;
        if let Some(base) = base.filter(|_| self.tracking.staged.is_none()) {
            files.extend(self.unwatched_changes(git, base)?);
        }
        for path in untracked? {
            // Removed from the index, but still on disk.
            files
                .entry(path)
                .and_modify(|(status, _)| *status = ChangeStatus::Modified)
                .or_insert((ChangeStatus::Added, None));
        }
        let file = |(path, (status, old_mode)): (Vec<u8>, _)| ChangedFile {
            path: text::decode_unmarked(&path).into_owned(),
            status,
            old_mode,
        };
        Ok(files.into_iter().map(file).collect())
    }

    /// Files that are neither tracked nor ignored. Another repository's folder counts as one.
    fn untracked_paths(&self, tracking: &Tracking) -> Result<Vec<Vec<u8>>> {
        let listing = tracking.walk(&ChangeSet::default(), &|_| true)?;
        let mut paths: Vec<Vec<u8>> = listing.untracked().collect();
        if !paths.is_empty() && tracking.ignore_files()?.folds_case {
            let tracked: HashSet<Vec<u8>> =
                tracking.tracked()?.all().into_iter().map(<[u8]>::to_ascii_lowercase).collect();
            paths.retain(|path| !tracked.contains(&path.to_ascii_lowercase()));
        }
        tracking.hand_on(listing);
        Ok(paths)
    }

    /// Edits of files that are marked with `--assume-unchanged` or `--skip-worktree`.
    fn unwatched_changes(&self, git: &Git, base: &str) -> Result<TrackedChanges> {
        let unwatched = self.tracking.tracked()?.unwatched.iter();
        let is_there = |path: &&Vec<u8>| self.root().join(git::os_path(path)).is_file();
        let on_disk: HashSet<&Vec<u8>> = unwatched.filter(is_there).collect();
        if on_disk.is_empty() {
            return Ok(TrackedChanges::new());
        }
        let committed = git.committed(base)?.into_iter().filter(|(path, _)| on_disk.contains(path));
        let unread: Vec<Unread> = committed
            .map(|(path, object)| Unread { path, mode: object.mode, known: Some(object.id) })
            .collect();
        let now = hashing::objects(self.root(), Some(git), &unread)?;
        let edited = unread
            .into_iter()
            .zip(now)
            .filter(|(file, now)| now.as_ref().map(|now| &now.id) != file.known.as_ref());
        Ok(edited.map(|(file, _)| (file.path, (ChangeStatus::Modified, Some(file.mode)))).collect())
    }

    /// A view in which the changed files that `wanted` accepts are as they were at the base.
    pub fn before(&self, changes: &Changes, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let (mut blobs, mut reverted) = (None, ChangeSet::default());
        for file in changes.files.iter().filter(|file| wanted(&file.path) && !file.path.contains('\n')) {
            let (Ok(path), Some(now)) = (RepoPath::new(&file.path), self.current_contents(file)) else {
                continue;
            };
            let then = match (changes.saved.get(&file.path), changes.base.as_ref().zip(file.old_mode)) {
                (Some(Some(saved)), _) => saved.contents().or_else(|| now.clone()),
                (Some(None), _) | (None, None) => None,
                (None, Some((_, Mode::Symlink | Mode::Submodule))) => continue,
                (None, Some((base, mode))) => {
                    let blobs = match &mut blobs {
                        Some(blobs) => blobs,
                        None => blobs.insert(
                            Blobs::start(&Git::at(self.root()))
                                .map_err(|error| Error::io("run", "git", &error))?,
                        ),
                    };
                    let name = format!("{base}:./{path}");
                    let bytes = blobs.read(&name).map_err(|error| Error::io("read", &name, &error))?;
                    bytes.map(|bytes| Contents { bytes, executable: mode == Mode::Executable })
                }
            };
            reverted.record(path, now, then);
        }
        Ok(self.after(&reverted))
    }

    /// `None` for what is no file or may not be read.
    pub(super) fn current_contents(&self, file: &ChangedFile) -> Option<Option<Contents>> {
        // One that has left the index may still be on disk, and ignored.
        if file.status == ChangeStatus::Deleted {
            return Some(None);
        }
        self.contents(&RepoPath::new(&file.path).ok()?).ok()
    }
}

/// By path, each with the mode that it had.
type TrackedChanges = BTreeMap<Vec<u8>, (ChangeStatus, Option<Mode>)>;

/// `None` before the first commit.
fn differences(git: &Git, base: Option<&str>, options: &[&str]) -> Result<Option<Vec<git::Difference>>> {
    base.map(|base| git.differences(&[&["diff-index"], options, &[base]].concat())).transpose()
}

fn tracked_changes(git: &Git, listed: Option<Vec<git::Difference>>) -> Result<TrackedChanges> {
    let Some(listed) = listed else {
        let lines = git.index_lines()?.into_iter();
        return Ok(lines.map(|line| (line.path, (ChangeStatus::Added, None))).collect());
    };
    let with_status = |file: git::Difference| {
        let status = match (&file.old, file.new) {
            (Some(_), Some(_)) => ChangeStatus::Modified,
            (None, _) => ChangeStatus::Added,
            (Some(_), None) => ChangeStatus::Deleted,
        };
        (file.path, (status, file.old.map(|old| old.mode)))
    };
    Ok(hashing::real_differences(git, listed).into_iter().map(with_status).collect())
}
