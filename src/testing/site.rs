//! Where tests run, and the commands that run them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use serde::Serialize;

use super::scratch::{Scratch, ScratchOrder};
use super::sources::{TEST_FILES, TestFiles};
use super::tables::{
    COUNTS, CountTable, LANGUAGES, Languages, MISSING_DEPENDENCIES, REUSE, RUNNERS, ReuseTable, Runner,
    Runners,
};
use crate::error::Result;
use crate::process::Shield;
use crate::stack::{RepoView, TablePattern};
use crate::text;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct TestCommand {
    /// The program, then its arguments. No shell is involved.
    pub arguments: Vec<String>,
    /// From the root; empty for the root itself.
    pub dir: String,
    pub env: Vec<(String, String)>,
    pub timeout: Duration,
    /// Variables with secrets that it may inherit.
    pub secrets: Vec<String>,
    /// Globs of further JUnit reports that it may write.
    pub reports: Vec<String>,
}

impl std::fmt::Display for TestCommand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let line = shlex::try_join(self.arguments.iter().map(String::as_str)).unwrap_or_default();
        write!(f, "`{}`", text::shorten(&line, 160))?;
        if self.dir.is_empty() { Ok(()) } else { write!(f, " in {}", self.dir) }
    }
}

/// A root and all that is needed to run and read its tests. It owns that, so a run can outlive its caller.
#[derive(Clone)]
pub(super) struct TestSite {
    pub root: PathBuf,
    /// If the tests run in a copy.
    pub scratch: Option<ScratchOrder>,
    /// Whether the command runs once more if a test fails.
    pub retries: bool,
    pub shield: Shield,
    pub runners: Arc<Runners>,
    pub counts: Arc<CountTable>,
    pub languages: Arc<Languages>,
    pub reuse: Arc<ReuseTable>,
    pub sources: Arc<TestFiles>,
    pub missing_dependencies: Arc<IndexMap<String, TablePattern>>,
    /// Runners that the project has set up in a way that asking for a report would undo.
    pub left_alone: Vec<String>,
}

impl TestSite {
    pub fn read(
        view: &dyn RepoView,
        root: &Path,
        scratch: Option<&Arc<Scratch>>,
        retries: bool,
    ) -> Result<Self> {
        let runners = view.get(&RUNNERS)?;
        let mut left_alone = Vec::new();
        for (name, runner) in runners.iter() {
            for (glob, pattern) in &runner.unless_file {
                for path in view.glob([glob])? {
                    if pattern.is_in(&view.read(&path)?.unwrap_or_default()) {
                        left_alone.push(name.clone());
                    }
                }
            }
        }
        Ok(Self {
            root: root.to_owned(),
            scratch: scratch.map(|scratch| scratch.order(view)).transpose()?,
            retries,
            shield: view.settings().shield(),
            counts: view.get(&COUNTS)?,
            languages: view.get(&LANGUAGES)?,
            reuse: view.get(&REUSE)?,
            sources: view.get(&TEST_FILES)?,
            missing_dependencies: view.get(&MISSING_DEPENDENCIES)?,
            runners,
            left_alone,
        })
    }

    pub fn folder(&self, dir: &str) -> PathBuf {
        if dir.is_empty() { self.root.clone() } else { self.root.join(dir) }
    }

    /// All of them: nobody knows which a command such as `make test` will start.
    pub fn asked_runners(&self) -> Vec<(&String, &Runner)> {
        self.runners.iter().filter(|(name, _)| !self.left_alone.contains(name)).collect()
    }
}

/// What a glob matches on disk, ignored or not. An absolute glob takes no notice of the folder.
pub(super) fn paths_below(folder: &Path, glob: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(glob);
    glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten()
}
