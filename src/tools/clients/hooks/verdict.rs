//! `verify` on the part of a repository's changes that is a conversation's own work.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::fault::{Fault, FaultKind};
use crate::engine::{Cause, Exempt, Report, Run};
use crate::error::{Code, Error, Result};
use crate::gate;
use crate::replay::TESTS_RULE;
use crate::repo::git::{self, HistoryMark};
use crate::repo::{ChangeStatus, ChangedFile, Checkpoint, Repo, RepoPath};
use crate::rules::Binding;
use crate::tools::Context;
use crate::tools::quality::{VerifyBase, VerifyScope, verify};

/// Where the work that is still to be verified begins. Either part is missing if that moment was not seen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct WorkStart {
    pub tree: Option<Checkpoint>,
    history: Option<HistoryMark>,
    /// The identities of the tests that fail on `tree`, once that has been tried.
    pub failing: Option<BTreeSet<String>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct WorkVerdict {
    pub faults: Vec<Fault>,
    /// Tests or commands would have run in a trusted repository.
    pub lacks_trust: bool,
    pub failing_at_start: Option<BTreeSet<String>>,
}

impl WorkStart {
    pub fn now(repo: &Repo) -> Result<Self> {
        let (tree, history) = rayon::join(|| repo.checkpoint(), || HistoryMark::take(repo.root()));
        Ok(Self { tree: Some(tree?), history, failing: None })
    }

    /// `None` unless the two share their commits.
    pub fn for_other_work_tree(&self, own_root: &Path, other_root: &Path) -> Option<Self> {
        let history = self.history.as_ref()?.for_other_work_tree(own_root, other_root)?;
        Some(Self { history: Some(history), ..Self::default() })
    }

    /// What to compare with: the tree at the start, or the commit that a pull or a switch has put in its place.
    pub fn base(&self, repo: &Repo) -> Result<Checkpoint> {
        let started_on = self.tree.as_ref().and_then(|tree| tree.commit.as_deref());
        let arrived =
            self.history.as_ref().map(|history| history.arrival(repo.root(), started_on)).transpose()?;
        let commit = match (arrived.flatten(), &self.tree) {
            (None, Some(tree)) => return Ok(tree.clone()),
            (Some(commit), _) => Some(commit),
            (None, None) => {
                repo.changes_of_branch().map_or_else(|_| git::head(repo.root()), |changes| changes.base)
            }
        };
        Ok(Checkpoint { commit, uncommitted: None })
    }
}

/// The files that differ from a checkpoint. A flag is no work, and neither is a work tree inside this one.
pub(super) fn changed_since(repo: &Repo, checkpoint: &Checkpoint) -> Result<Vec<ChangedFile>> {
    let mut files = repo.changes_since(checkpoint)?.files;
    let is_nested =
        |file: &ChangedFile| file.status == ChangeStatus::Added && repo.root().join(&file.path).is_dir();
    files.retain(|file| !RepoPath::is_flag(&file.path) && !is_nested(file));
    Ok(files)
}

/// A mistake in a file is a fault like any other. An error is a failure of overseer or of the machine.
pub(super) fn judge(
    context: &Context,
    repo: &Repo,
    start: &WorkStart,
    runs_commands: bool,
) -> Result<WorkVerdict> {
    match judge_own_work(context, repo, start, runs_commands) {
        Err(error) if is_mistake(&error) => {
            Ok(WorkVerdict { faults: vec![Fault::of_error(&error)], ..WorkVerdict::default() })
        }
        outcome => outcome,
    }
}

pub(super) fn is_mistake(error: &Error) -> bool {
    ![Code::IO, Code::GIT, Code::INTERNAL, Code::CANCELLED].contains(&error.code())
}

fn judge_own_work(
    context: &Context,
    repo: &Repo,
    start: &WorkStart,
    runs_commands: bool,
) -> Result<WorkVerdict> {
    let base = start.base(repo)?;
    let paths = |since| {
        changed_since(repo, since)
            .map(|files| files.into_iter().map(|file| file.path).collect::<BTreeSet<_>>())
    };
    let mut own = paths(&base)?;
    // On another commit than the first, the person's earlier work can be among the differences.
    let mut earlier = BTreeSet::new();
    if let Some(tree) = start.tree.as_ref().filter(|tree| **tree != base) {
        let since_start = paths(tree)?;
        (own, earlier) = own.into_iter().partition(|path| since_start.contains(path));
    }
    if own.is_empty() {
        return Ok(WorkVerdict::default());
    }
    let scope =
        VerifyScope { base: VerifyBase::Checkpoint(base.clone()), runs_commands, ..VerifyScope::default() };
    let report = verify(context, repo, &scope)?.report;
    let mut faults = Fault::all_in(&report);
    faults.retain(|fault| {
        fault.kind != FaultKind::Error || fault.path.as_ref().is_none_or(|path| !earlier.contains(path))
    });
    let mut verdict = WorkVerdict {
        faults,
        lacks_trust: report.rules.iter().any(|rule| rule.cause == Some(Cause::Untrusted)),
        failing_at_start: start.failing.clone().filter(|_| start.tree.as_ref() == Some(&base)),
    };
    if !verdict.faults.is_empty() {
        let before = repo.before(&repo.changes_since(&base)?, |_| true)?;
        verdict.drop_old_regressions(context, &before);
        verdict.mark_old_failures(&context.run(repo, runs_commands)?.in_scratch(&before));
    }
    Ok(verdict)
}

/// Whatever goes wrong in looking at the earlier tree leaves the faults standing.
impl WorkVerdict {
    fn drop_old_regressions(&mut self, context: &Context, before: &Repo) {
        let mut report = Report::new(Vec::new());
        if context.run(before, false).and_then(|run| gate::add_regressions(&run, &mut report)).is_ok() {
            let old: BTreeSet<String> =
                Fault::all_in(&report).into_iter().map(|fault| fault.identity).collect();
            self.faults.retain(|fault| !old.contains(&fault.identity));
        }
    }

    fn mark_old_failures(&mut self, before: &Run) {
        for fault in self.faults.iter_mut().filter(|fault| fault.kind == FaultKind::FailingTest) {
            let failing = self.failing_at_start.get_or_insert_with(|| {
                let verdicts =
                    before.judge_leniently(&[Binding::of(TESTS_RULE)], Exempt::Waived).unwrap_or_default();
                // A failure that names no test could be the scratch copy's own.
                let named = verdicts.iter().flat_map(|verdict| &verdict.findings).filter(|it| !it.hides_more);
                named.map(|finding| Fault::of_finding(finding).identity).collect()
            });
            if failing.contains(&fault.identity) {
                fault.kind = FaultKind::FailedBefore;
            }
        }
    }
}
