//! Locks a phase whose gate holds, with a receipt that names the files that were judged.

use std::collections::HashSet;

use super::judge::Judge;
use super::ledger::{PinnedProof, Receipt};
use super::phase_gate::Gate;
use super::project::Project;
use super::readiness::judge_to_advance;
use super::requirement::Missing;
use super::standing::{ItemState, JudgedGate};
use super::trial::Outcomes;
use super::{locked_tests, pinning, suite};
use crate::engine::Run;
use crate::error::Result;
use crate::plan::{PhaseId, Proof};
use crate::repo::{OVERSEER_DIR, RepoPath, Snapshot, git};
use crate::rules::Binding;
use crate::testing;

/// The repository's files at one moment, without the plan's own, which locking a phase changes.
pub struct TreeState {
    snapshot: Snapshot,
    own_files: HashSet<String>,
}

impl TreeState {
    pub fn of(project: &Project) -> Result<Self> {
        let own_files = project.own_files()?.iter().map(|path| path.as_str().to_owned()).collect();
        Ok(Self { snapshot: project.repo.snapshot(&|path| is_left_out(&own_files, path))?, own_files })
    }

    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let mut changed = self.snapshot.differences(&earlier.snapshot);
        changed.retain(|path| !self.own_files.contains(path) && !earlier.own_files.contains(path));
        changed
    }

    /// Those of the paths that changed during a second run of the commands which are not their own output.
    /// Nothing that a gate asks for is.
    pub fn edits_among(
        changed: Vec<String>,
        changed_before: &[String],
        gates: &[Gate],
        run: &Run,
    ) -> Result<Vec<String>> {
        let asked_for: HashSet<&str> =
            gates.iter().flat_map(Gate::due).filter_map(|due| due.path.as_deref()).collect();
        let (mut edits, others): (Vec<_>, _) =
            changed.into_iter().partition(|path| asked_for.contains(path.as_str()));
        edits.extend(testing::edits_among(run.repo(), others, changed_before)?);
        Ok(edits)
    }

    fn receipt(&self, project: &Project) -> Result<Receipt> {
        let commit =
            project.repo.commit_holding(&self.snapshot, &|path| is_left_out(&self.own_files, path))?;
        let after_commit = if commit.is_none() { git::head(project.repo.root()) } else { None };
        Ok(Receipt {
            locked_at: crate::clock::now(),
            commit,
            after_commit,
            tree: Some(self.snapshot.digest()),
            ..Receipt::default()
        })
    }
}

fn is_left_out(own_files: &HashSet<String>, path: &str) -> bool {
    let inner = path.strip_prefix(OVERSEER_DIR).unwrap_or_default();
    own_files.contains(path)
        || RepoPath::is_flag(path)
        || inner.starts_with("/pending/")
        || inner.starts_with("/backups/")
}

/// Locks the phase if its gate and those of the locked phases hold, and otherwise only pins it.
/// `edited` names the files that changed while the commands ran, whose results then count for nothing.
pub fn advance(
    project: &mut Project,
    judge: &Judge,
    id: PhaseId,
    tree: &TreeState,
    edited: &[String],
) -> Result<JudgedGate> {
    let mut judged = judge_to_advance(judge, project, id)?;
    if let Some(first) = edited.first() {
        judged.gate.obstacles.push(Missing::new(
            first,
            "it changed while the gate's commands ran, and again when they were run once more",
            "advance when the editing is over; if a command writes this file, have git ignore it",
        ));
    }
    if !judged.holds() {
        pinning::pin_with_tree(project, &judged)?;
        return Ok(judged);
    }
    pinning::pin(project, &judged);
    let mut receipt = tree.receipt(project)?;
    receipt.tests = suite::tests_to_record(judge.commands, project.ledger());
    let of_suite = judge.commands.suite.iter().flat_map(|suite| &suite.tests);
    let verdicts = judged.standings.iter().flat_map(|standing| &standing.verdicts).chain(of_suite);
    receipt.commands = verdicts.flat_map(|verdict| verdict.commands.clone()).collect();
    if let Some(pin) = project.ledger_mut().phases.get_mut(&id) {
        for (pinned, (requirement, standing)) in pin.items.iter_mut().zip(judged.items()) {
            pinned.met = standing.state.met();
            pinned.evidence = requirement.evidence().map(str::to_owned);
            pinned.measures = standing.measures();
            for proof in pinned.proofs.iter_mut().filter(|_| standing.state != ItemState::Waived) {
                settle(proof, judge.commands);
                receipt.tests.extend(proof.tests.clone());
            }
        }
        receipt.readings = locked_tests::readings(judge.run, &receipt.tests)?;
        (pin.receipt, pin.since, pin.tests_since) = (Some(receipt), None, None);
    }
    pinning::show_standings(project, &judged)?;
    pinning::show_receipt(project, id)?;
    pinning::set_states(project, Some((id, true)), Some(id))?;
    Ok(judged)
}

/// Notes the tests that a proof stands for, and ends its challenges.
fn settle(pinned: &mut PinnedProof, outcomes: &Outcomes) {
    if let Some(challenge) = &mut pinned.challenge {
        challenge.is_settled = true;
    }
    if let Proof::Test(_) = pinned.proof {
        let verdict = outcomes.verdicts.get(&Binding::from(pinned.proof.rule()));
        pinned.tests = verdict.map(|verdict| locked_tests::passed(&verdict.cases)).unwrap_or_default();
    }
}
