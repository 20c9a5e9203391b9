//! What differs between a base commit and the files as they are now.

use std::collections::BTreeMap;

use serde::Serialize;

use super::git::{self, Git};
use super::hashing::{self, Unread};
use super::{ChangeSet, Contents, Repo, RepoPath};
use crate::error::{Code, Error, Result};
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
    pub status: Status,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Added,
    Modified,
    Deleted,
}

impl Repo {
    /// Everything since this branch left `revision`; without one, what is not committed.
    pub fn changes(&self, revision: Option<&str>) -> Result<Changes> {
        let root = self.root();
        if git::top_level(root).is_none() {
            return Err(Error::new(
                Code::GIT,
                format!("{} is not in a git repository, so nothing says what changed", root.display()),
            )
            .with_help("check everything instead"));
        }
        let base = revision
            .map_or_else(|| Ok(git::head(root)), |revision| git::fork_point(root, revision).map(Some))?;
        let git = Git::at(root);
        let (tracked, untracked) = rayon::join(|| tracked_changes(&git, base.as_deref()), || git.untracked());
        let mut files = tracked?;
        for path in untracked? {
            // Removed from the index, but still on disk.
            files.entry(path).and_modify(|status| *status = Status::Modified).or_insert(Status::Added);
        }
        let file = |(path, status): (Vec<u8>, _)| ChangedFile {
            path: text::decode_unmarked(&path).into_owned(),
            status,
        };
        Ok(Changes { base, spans_commits: revision.is_some(), files: files.into_iter().map(file).collect() })
    }

    /// A view in which the changed files that `wanted` accepts are as they were at the base.
    pub fn before(&self, changes: &Changes, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let is_readable = |path: &RepoPath| !path.as_str().contains('\n') && self.contents(path).is_ok();
        let paths: Vec<RepoPath> = changes
            .files
            .iter()
            .filter(|file| wanted(&file.path))
            .filter_map(|file| RepoPath::new(&file.path).ok())
            .filter(is_readable)
            .collect();
        let base = changes.base.as_deref().unwrap_or("HEAD");
        let questions: String = paths.iter().map(|path| format!("{base}:./{path}\n")).collect();
        let answers =
            Git::at(self.root()).answer(&["cat-file", "--batch=%(objectsize)"], questions.as_bytes())?;
        let (mut answers, mut reverted) = (answers.as_slice(), ChangeSet::default());
        for path in &paths {
            let header = answers.split(|&byte| byte == b'\n').next().unwrap_or_default();
            answers = answers.get(header.len() + 1..).unwrap_or_default();
            // Any other header says that the file is missing.
            let bytes = text::decode(header)
                .parse::<usize>()
                .ok()
                .and_then(|size| answers.split_off(..size + 1)?.get(..size));
            reverted.set(
                self,
                path,
                bytes.map(|bytes| Contents { bytes: bytes.to_vec(), executable: false }),
            )?;
        }
        Ok(self.after(&reverted))
    }
}

fn tracked_changes(git: &Git, base: Option<&str>) -> Result<BTreeMap<Vec<u8>, Status>> {
    let Some(base) = base else {
        return Ok(git.indexed()?.into_iter().map(|file| (file.path, Status::Added)).collect());
    };
    let (mut files, mut touched) = (BTreeMap::new(), Vec::new());
    for file in git.differences(&["diff-index", base])? {
        if let Some(file) = Unread::if_touched(&file) {
            touched.push(file);
            continue;
        }
        let status = match (file.old, file.new) {
            (Some(_), Some(_)) => Status::Modified,
            (None, _) => Status::Added,
            (Some(_), None) => Status::Deleted,
        };
        files.insert(file.path, status);
    }
    // What cannot be read is left for the rules to report.
    let objects =
        hashing::objects(git.dir(), Some(git), &touched).unwrap_or_else(|_| vec![None; touched.len()]);
    for (file, object) in touched.into_iter().zip(objects) {
        if !file.is_still(object.as_ref()) {
            files.insert(file.path, Status::Modified);
        }
    }
    Ok(files)
}
