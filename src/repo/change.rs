//! Changes to a repository's files, gathered so that they can be previewed and applied as one.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use super::{Repo, RepoPath};
use crate::error::Result;
use crate::text;

/// Past this a diff is coarser, but still correct.
const DIFF_EFFORT: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub executable: bool,
}

/// `None` stands for no file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub before: Option<Contents>,
    pub after: Option<Contents>,
}

/// Holds only real changes: writing what a file already has adds nothing.
#[derive(Debug, Clone, Default)]
pub struct ChangeSet(BTreeMap<RepoPath, Change>);

impl ChangeSet {
    /// Creates or replaces a file, keeping its mode.
    pub fn write(&mut self, repo: &Repo, path: &RepoPath, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let before = self.current(repo, path)?;
        let executable = before.as_ref().is_some_and(|contents| contents.executable);
        let after = Some(Contents { bytes: bytes.into(), executable });
        self.record(path.clone(), Change { before, after });
        Ok(())
    }

    /// Gives a path these contents, or removes its file.
    pub fn set(&mut self, repo: &Repo, path: &RepoPath, after: Option<Contents>) -> Result<()> {
        let before = self.current(repo, path)?;
        self.record(path.clone(), Change { before, after });
        Ok(())
    }

    /// What a path holds once the changes so far are made.
    pub fn current(&self, repo: &Repo, path: &RepoPath) -> Result<Option<Contents>> {
        match self.0.get(path) {
            Some(change) => Ok(change.after.clone()),
            None => repo.contents(path),
        }
    }

    /// Adds changes that were made on top of these.
    pub fn extend(&mut self, later: Self) {
        for (path, change) in later.0 {
            self.record(path, change);
        }
    }

    pub(super) fn record(&mut self, path: RepoPath, mut change: Change) {
        if let Some(earlier) = self.0.remove(&path) {
            change.before = earlier.before;
        }
        if change.before != change.after {
            self.0.insert(path, change);
        }
    }

    pub fn get(&self, path: &str) -> Option<&Change> {
        self.0.get(path)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&RepoPath, &Change)> {
        self.0.iter()
    }

    pub fn paths(&self) -> Vec<RepoPath> {
        self.0.keys().cloned().collect()
    }

    /// A unified diff of every change.
    pub fn diff(&self) -> String {
        self.iter().map(|(path, change)| change.diff(path)).collect()
    }
}

impl Change {
    fn diff(&self, path: &RepoPath) -> String {
        let side = |contents: &Option<Contents>, prefix: &str| match contents {
            Some(contents) => (format!("{prefix}/{path}"), text::decode(&contents.bytes).into_owned()),
            None => ("/dev/null".to_owned(), String::new()),
        };
        let ((old_name, old), (new_name, new)) = (side(&self.before, "a"), side(&self.after, "b"));
        let mut diff = format!("--- {old_name}\n+++ {new_name}\n");
        let sides = || self.before.iter().chain(&self.after);
        if let (Some(before), Some(after)) = (&self.before, &self.after) {
            if before.executable != after.executable {
                writeln!(diff, "executable: {}", after.executable).ok();
            }
            if old == new && before.bytes != after.bytes {
                diff.push_str("the encoding changes\n");
            }
        }
        if sides().any(|contents| text::is_binary(&contents.bytes)) {
            return diff + "binary file\n";
        }
        let lines = similar::TextDiff::configure().timeout(DIFF_EFFORT).diff_lines(&old, &new);
        diff + &lines.unified_diff().to_string()
    }
}
