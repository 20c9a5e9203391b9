//! What a caller decides about a run.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::cache::Cache;
use super::surroundings::Surroundings;
use crate::process::{Cancel, Progress};
use crate::repo::{Changes, Repo, RepoPath};
use crate::stack::ProjectInfo;
use crate::testing::TestOptions;

/// Whether rules may run commands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Commands {
    Run,
    /// Wanted but not permitted, so the check is incomplete.
    #[default]
    Untrusted,
    /// Left out on purpose.
    LeftOut,
}

#[derive(Clone, Default)]
pub struct Options {
    pub commands: Commands,
    /// The owner asks, so a plan's commands run although the project does not define them.
    pub is_for_owner: bool,
    /// No command runs longer, whatever its rule allows.
    pub longest_command: Option<Duration>,
    pub cancel: Cancel,
    pub progress: Progress,
    pub project: ProjectInfo,
    /// Results kept from earlier runs.
    pub cache: Option<Arc<Cache>>,
    /// What differs from a base commit: the range of `commits`, and the value of `changes`.
    pub changes: Option<Arc<Changes>>,
    /// Rules that look at one file at a time look only at these.
    pub only_paths: Option<Arc<BTreeSet<String>>>,
    /// So do those that also use facts or read other files, since only findings in those paths are wanted.
    pub is_focused: bool,
    /// The facts and the listing to use, and to add to, in place of fresh ones.
    pub surroundings: Option<Surroundings>,
    /// Only what the change can have caused is wanted, even if it spans commits.
    pub wants_only_new: bool,
    /// Findings outside this folder are left out, except by a gate.
    pub folder: Option<RepoPath>,
    /// Whether findings carry the edits that fix them.
    pub edits: bool,
    /// Where the repository's layer lies, if not in the repository that is checked.
    pub layer_repo: Option<Repo>,
    pub tests: TestOptions,
    /// A folder of programs that commands find first.
    pub programs: Option<PathBuf>,
}

pub(super) fn is_in(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
