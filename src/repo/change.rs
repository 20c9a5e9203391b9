//! Changes to a repository's files, gathered so that they can be previewed and applied as one.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Contents, Repo, RepoPath};
use crate::error::Result;
use crate::text;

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
        self.record(path.clone(), before, Some(Contents { bytes: bytes.into(), executable }));
        Ok(())
    }

    /// Gives a path these contents, or removes its file.
    pub fn set(&mut self, repo: &Repo, path: &RepoPath, after: Option<Contents>) -> Result<()> {
        self.record(path.clone(), self.current(repo, path)?, after);
        Ok(())
    }

    /// What a path that may be changed holds once the changes so far are made.
    pub fn current(&self, repo: &Repo, path: &RepoPath) -> Result<Option<Contents>> {
        if let Some(change) = self.get(path.as_str()) {
            return Ok(change.after.clone());
        }
        repo.check_changeable(path)?;
        repo.contents(path)
    }

    /// Adds changes that were made on top of these.
    pub fn extend(&mut self, later: Self) {
        for (path, change) in later.0 {
            self.record(path, change.before, change.after);
        }
    }

    /// For a preview, where both sides are at hand. It checks nothing.
    pub fn record(&mut self, path: RepoPath, before: Option<Contents>, after: Option<Contents>) {
        let before = self.0.remove(&path).map_or(before, |earlier| earlier.before);
        if before != after {
            self.0.insert(path, Change { before, after });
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
        diff + &text::unified_diff(&old, &new)
    }
}
