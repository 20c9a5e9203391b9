//! What differs between a base commit and the files as they are now.

use std::time::Duration;

use serde::Serialize;

use super::{ChangeSet, Contents, Repo, RepoPath, git};
use crate::error::{Code, Error, Result};
use crate::process::{self, Bounds, Cancel};
use crate::text;

const READ_TIMEOUT: Duration = Duration::from_secs(120);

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
        let ask =
            |arguments: &[&str]| git::output(root, arguments).map(|bytes| text::decode(&bytes).into_owned());
        let differing = |base| {
            ask(&[
                "diff",
                "--name-status",
                "-z",
                "--no-renames",
                "--relative",
                "--ignore-submodules=dirty",
                base,
                "--",
            ])
        };
        let unknown = ["ls-files", "-z", "--exclude-standard", "--others", "--cached"];
        let (differing, unknown) = rayon::join(
            || base.as_deref().map(differing).transpose(),
            || ask(&unknown[..if base.is_some() { 4 } else { 5 }]),
        );
        let mut files = std::collections::BTreeMap::new();
        let differing = differing?.unwrap_or_default();
        let mut fields = differing.split_terminator('\0');
        while let (Some(letter), Some(path)) = (fields.next(), fields.next()) {
            let status = [("A", Status::Added), ("D", Status::Deleted)]
                .into_iter()
                .find(|(known, _)| *known == letter);
            files.insert(path.to_owned(), status.map_or(Status::Modified, |(_, status)| status));
        }
        for path in unknown?.split_terminator('\0') {
            // Removed from the index, but still on disk.
            files
                .entry(path.to_owned())
                .and_modify(|status| *status = Status::Modified)
                .or_insert(Status::Added);
        }
        let files = files.into_iter().map(|(path, status)| ChangedFile { path, status }).collect();
        Ok(Changes { base, spans_commits: revision.is_some(), files })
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
        let bounds = Bounds { timeout: READ_TIMEOUT, output: usize::MAX, cancel: Cancel::default() };
        let failed =
            |cause: String| Error::new(Code::GIT, format!("cannot read the files of {base}: {cause}"));
        let finished = process::run(
            git::command(self.root()).args(["cat-file", "--batch=%(objectsize)"]),
            questions.as_bytes(),
            &bounds,
        );
        let finished = finished.map_err(|error| failed(error.to_string()))?;
        if !finished.succeeded() {
            return Err(failed(finished.stderr.text()));
        }
        let (mut answers, mut reverted) = (finished.stdout.head.as_slice(), ChangeSet::default());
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
