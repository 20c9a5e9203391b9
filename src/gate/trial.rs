//! All that takes long in judging gates: their commands, the tests since the pin, and the challenge.
//!
//! It runs while others may use the repository, and a `Judge` is handed what it found.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::challenge::{self, Claim};
use super::ledger::ChallengeResult;
use super::phase_gate::{Gate, Scrutiny, Stage};
use super::requirement::TESTS_RULE;
use crate::engine::{Commands, Options, Run, Verdict};
use crate::error::Result;
use crate::integrity::TestLayout;
use crate::plan::{PhaseId, Proof};
use crate::proofs::{self, CommandStanding};
use crate::replay::{self, Examined};
use crate::repo::{ChangeSet, Changes, Checkpoint, RepoPath};
use crate::rules::spec::Outcome;
use crate::rules::{Binding, RuleGraph};
use crate::testing::{TestOptions, TestSeries};

#[derive(Default)]
pub struct Outcomes {
    pub(super) verdicts: IndexMap<Binding, Verdict>,
    /// `None` for a proof that needs no challenge.
    pub(super) challenges: HashMap<(PhaseId, Proof), Option<ChallengeResult>>,
    /// The tests, and what has been done to them since the pin of the phase that is to be locked.
    pub(super) suite: Option<Examined>,
    /// What has changed since that pin.
    pub(super) changes: Option<Arc<Changes>>,
}

impl Outcomes {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty() && self.challenges.is_empty() && self.suite.is_none()
    }
}

pub fn run_commands(run: &Run, gates: &[Gate]) -> Result<Outcomes> {
    // A call that has to answer before the last run is over finds the earlier ones again.
    let series = Arc::new(TestSeries::default());
    let tests = TestOptions { series: Some(series.clone()), ..run.options().tests.clone() };
    let run = &Run::new(run.graph(), run.repo(), Options { tests, ..run.options().clone() });
    let mut outcomes =
        Outcomes { verdicts: verdicts(run, with_commands(run.graph(), gates))?, ..Outcomes::new() };
    for (gate, scrutiny) in gates.iter().filter_map(|gate| Some((gate, gate.scrutiny.as_ref()?))) {
        let changes =
            gate.since.as_ref().map(|since| run.repo().changes_since(since).map(Arc::new)).transpose()?;
        if scrutiny.demands_tests {
            outcomes.suite = examine(run, gate.tests_since.as_ref(), changes.clone())?;
            outcomes.changes.clone_from(&changes);
        }
        let challenges = challenge_proofs(run, gate, scrutiny, changes, &outcomes.verdicts)?;
        outcomes
            .challenges
            .extend(challenges.into_iter().map(|(proof, result)| ((gate.phase, proof), result)));
    }
    let has_held = outcomes.verdicts.values().all(|verdict| verdict.outcome == Outcome::Pass)
        && outcomes.challenges.values().flatten().all(|result| *result == ChallengeResult::Survived);
    series.conclude(&run.options().tests, has_held);
    Ok(outcomes)
}

pub fn runs_commands(graph: &RuleGraph, gates: &[Gate]) -> bool {
    gates.iter().any(|gate| gate.scrutiny.is_some()) || with_commands(graph, gates).next().is_some()
}

fn with_commands(graph: &RuleGraph, gates: &[Gate]) -> impl Iterator<Item = Binding> {
    let due = || gates.iter().flat_map(Gate::due);
    let suite =
        due().any(|requirement| !requirement.locked_tests.is_empty()).then(|| Binding::of(TESTS_RULE));
    let all: IndexSet<Binding> =
        due().flat_map(|requirement| requirement.bindings(graph)).chain(suite).collect();
    all.into_iter().filter(|binding| graph.has_effects(&binding.rule))
}

pub(super) fn verdicts(
    run: &Run,
    bindings: impl Iterator<Item = Binding>,
) -> Result<IndexMap<Binding, Verdict>> {
    let bindings: Vec<Binding> = bindings.collect::<IndexSet<_>>().into_iter().collect();
    let verdicts = if bindings.is_empty() { Vec::new() } else { run.judge(&bindings)? };
    Ok(bindings.into_iter().zip(verdicts).collect())
}

fn about(run: &Run, changes: Arc<Changes>) -> Run {
    Run::new(run.graph(), run.repo(), Options { changes: Some(changes), ..run.options().clone() })
}

/// `None` where there are no tests, and were none at the pin.
fn examine(
    run: &Run,
    accepted: Option<&Checkpoint>,
    since_pin: Option<Arc<Changes>>,
) -> Result<Option<Examined>> {
    let (repo, layout) = (run.repo(), TestLayout::of(&*run.view())?);
    let touches_tests =
        since_pin.iter().flat_map(|changes| &changes.files).any(|file| layout.is_test_file(&file.path));
    // A test script alone is no test, but one with files that reading cannot make out may run some.
    let may_have_tests = run.has("test_commands")?
        && run.listing()?.entries.iter().any(|entry| !entry.is_dir() && layout.is_test_file(&entry.path));
    if !touches_tests && !may_have_tests && !run.has("test_files")? {
        return Ok(None);
    }
    let changes = match (accepted, since_pin) {
        (Some(accepted), _) => Arc::new(repo.changes_since(accepted)?),
        (None, Some(changes)) => changes,
        (None, None) => Arc::new(Changes::none()),
    };
    replay::examine(&about(run, changes), run.graph()).map(Some)
}

fn challenge_proofs(
    run: &Run,
    gate: &Gate,
    scrutiny: &Scrutiny,
    changes: Option<Arc<Changes>>,
    known: &IndexMap<Binding, Verdict>,
) -> Result<Vec<(Proof, Option<ChallengeResult>)>> {
    let mut wanted = IndexMap::<Proof, (Binding, bool)>::new();
    for (binding, pinned) in gate.due().flat_map(|requirement| requirement.proofs(run.graph())) {
        let is_due = match &pinned.challenge {
            Some(made) => {
                !made.is_settled
                    && (scrutiny.renews_challenges || matches!(made.result, ChallengeResult::Refuted(_)))
            }
            None => true,
        };
        if is_due && (pinned.offered || matches!(pinned.proof, Proof::Test(_))) {
            wanted.entry(pinned.proof).or_insert((binding, false)).1 |= pinned.offered;
        }
    }
    let unknown =
        wanted.values().map(|(binding, _)| binding.clone()).filter(|binding| !known.contains_key(binding));
    let read = verdicts(run, unknown)?;
    let claim = |(proof, (binding, is_offered)): (Proof, (Binding, bool))| {
        let verdict = known
            .get(&binding)
            .or_else(|| read.get(&binding))
            .filter(|verdict| verdict.outcome == Outcome::Pass)?;
        Some(Claim { proof, binding, verdict, is_offered })
    };
    let claims: Vec<Claim> = wanted.into_iter().filter_map(claim).collect();
    let mut results = match changes.filter(|_| !claims.is_empty()) {
        Some(changes) => challenge::challenge(&about(run, changes), &scrutiny.plan_files, &claims)?,
        None => claims
            .iter()
            .map(|claim| claim.is_offered.then_some(ChallengeResult::NothingToTakeAway))
            .collect(),
    };
    refute_idle_commands(run, &claims, &mut results)?;
    Ok(claims.into_iter().map(|claim| claim.proof).zip(results).collect())
}

/// With no work to take away, a command must at least fail where there is no project at all.
fn refute_idle_commands(run: &Run, claims: &[Claim], results: &mut [Option<ChallengeResult>]) -> Result<()> {
    let is_idle = |(claim, result): &(&Claim, &mut Option<ChallengeResult>)| {
        matches!(claim.proof, Proof::Run(_)) && **result == Some(ChallengeResult::NothingToTakeAway)
    };
    let idle: Vec<_> = claims.iter().zip(results).filter(is_idle).collect();
    if idle.is_empty() {
        return Ok(());
    }
    let mut nothing = ChangeSet::default();
    for entry in run.listing()?.entries.iter().filter(|entry| entry.kind == crate::repo::Kind::File) {
        nothing.set(run.repo(), &RepoPath::new(&entry.path)?, None)?;
    }
    let bindings: Vec<Binding> = idle.iter().map(|(claim, _)| claim.binding.clone()).collect();
    for ((_, result), verdict) in
        idle.into_iter().zip(run.in_scratch(&run.repo().after(&nothing)).judge(&bindings)?)
    {
        if verdict.outcome == Outcome::Pass {
            *result = Some(ChallengeResult::Refuted(
                "it succeeds even without any of the project's files".to_owned(),
            ));
        }
    }
    Ok(())
}

/// Those of these commands that only the owner can allow.
pub fn foreign_commands(run: &Run, proofs: impl IntoIterator<Item = Proof>) -> Result<Vec<String>> {
    let mut foreign = Vec::new();
    for proof in proofs {
        let Proof::Run(command) = proof else { continue };
        match proofs::standing_of(&*run.view(), &command)? {
            CommandStanding::Foreign => foreign.push(command),
            // The owner may know of a definition that cannot be seen.
            CommandStanding::Awaited { .. } if run.options().is_for_owner => foreign.push(command),
            CommandStanding::Awaited { .. } | CommandStanding::Defined => {}
        }
    }
    Ok(foreign)
}

/// The same, for the commands that these gates cannot hold without. None is asked for where none could run.
pub fn foreign_commands_of(run: &Run, gates: &[Gate]) -> Result<Vec<String>> {
    if run.options().commands == Commands::Untrusted {
        return Ok(Vec::new());
    }
    let due = gates.iter().filter(|gate| gate.stage != Stage::Adopted).flat_map(Gate::due);
    let proofs = due.flat_map(|requirement| {
        let needed = requirement
            .proofs(run.graph())
            .into_iter()
            .filter(|(binding, _)| !requirement.can_do_without(binding));
        needed.map(|(_, pinned)| pinned.proof).collect::<Vec<_>>()
    });
    foreign_commands(run, proofs)
}
