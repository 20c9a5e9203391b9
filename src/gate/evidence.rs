//! Decides how each item of a gate stands, by its files, its rules, its tests or its boxes.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::deliverables::{DeliverableFault, Deliverables};
use super::fingerprint::{self, FingerprintId};
use super::ledger::{Challenge, ChallengeResult, PinnedProof, PinnedRule};
use super::locked_tests::{TestLoss, TestsToday};
use super::phase_gate::{Gate, Stage};
use super::requirement::{RESTORE, Requirement, TESTS_RULE};
use super::standing::{Defect, ItemState, Shortfall, Standing};
use super::trial::Outcomes;
use crate::engine::{Cause, Run, Verdict};
use crate::error::Result;
use crate::plan::{List, only_asks_for_files};
use crate::rules::spec::Outcome;
use crate::rules::{Binding, RuleGraph};

/// All that was found out for a set of gates.
pub struct Evidence<'a> {
    pub graph: &'a RuleGraph,
    pub deliverables: Deliverables<'a>,
    pub outcomes: IndexMap<Binding, Verdict>,
    pub challenges: &'a Outcomes,
    pub lost_tests: HashMap<String, TestLoss>,
    /// The repository's layer as it is, if any rule was judged.
    pub layer: Option<FingerprintId>,
    pub redefinitions: HashMap<(Binding, Option<FingerprintId>), Option<Shortfall>>,
}

impl Evidence<'_> {
    pub fn standing(&self, gate: &Gate, requirement: &Requirement) -> Standing {
        let (rules, proofs) = (requirement.pinned_rules().to_vec(), requirement.pinned_proofs().to_vec());
        let mut standing = Standing {
            state: ItemState::Waived,
            rules,
            proofs,
            verdicts: Vec::new(),
            failures: Vec::new(),
            shortfall: None,
        };
        if requirement.waiver().is_some() {
            return standing;
        }
        let mut shortfalls = self.of_rules(requirement, &mut standing);
        for shortfall in &shortfalls {
            if let Defect::Failed(binding) = &shortfall.defect {
                standing.failures.push((binding.clone(), shortfall.reason.clone()));
            }
        }
        shortfalls.extend(self.of_proofs(gate, requirement, &mut standing));
        shortfalls.extend(self.of_locked_tests(requirement, &mut standing));
        let is_by_files = self.do_files_decide(gate, requirement);
        let is_verifiable = is_by_files || !standing.rules.is_empty() || !requirement.locked_tests.is_empty();
        let needs_box = !is_verifiable || requirement.needs_tick() && gate.stage == Stage::Open;
        let unticked = if is_verifiable { of_open_box(requirement) } else { of_boxes(gate, requirement) };
        // An open box says more than that the files of work not yet begun are missing.
        let mut first = unticked.filter(|_| needs_box);
        // The rule that a criterion binds to answers for the files that it speaks of.
        let is_by_rule = requirement.list == List::DoneCriteria && !standing.rules.is_empty();
        if first.is_none() && (!is_by_rule || requirement.path.is_some()) {
            first = self.of_files(gate, requirement);
        }
        let shortfalls = first.into_iter().chain(shortfalls);
        standing.shortfall = shortfalls.min_by_key(|shortfall| shortfall.defect.is_of_command());
        // A locked phase is shown as its receipt has it, where its proofs are not run. `check` judges the receipt itself.
        if gate.stage == Stage::Receipted && requirement.written.is_some() && !standing.proofs.is_empty() {
            standing.shortfall.take_if(|shortfall| shortfall.defect.is_of_command());
        }
        standing.state = match &mut standing.shortfall {
            None if is_verifiable => ItemState::Verified,
            None => ItemState::Attested,
            Some(shortfall) if shortfall.defect.is_of_command() => ItemState::NotRun,
            Some(shortfall) => {
                if !requirement.is_written() && gate.stage == Stage::Open {
                    shortfall.reason =
                        format!("it is pinned, but was deleted from the plan; {}", shortfall.reason);
                    RESTORE.clone_into(&mut shortfall.help);
                }
                ItemState::Unmet
            }
        };
        standing
    }

    fn do_files_decide(&self, gate: &Gate, requirement: &Requirement) -> bool {
        let gates = &self.graph.config.settings.gates;
        requirement.path.is_some()
            || match gate.stage {
                Stage::Open => only_asks_for_files(&requirement.name.text, &requirement.files, gates),
                _ => requirement
                    .pinned
                    .as_ref()
                    .is_some_and(|pinned| pinned.is_verifiable() && pinned.rules.is_empty()),
            }
    }

    /// Files that a sentence names may be renamed once their phase is locked, but not emptied.
    fn of_files(&self, gate: &Gate, requirement: &Requirement) -> Option<Shortfall> {
        let is_emptied = |fault: &DeliverableFault| {
            matches!(fault, DeliverableFault::Hollow(_) | DeliverableFault::Stubs(_))
        };
        let is_watched = self.do_files_decide(gate, requirement);
        let named = requirement.files.iter().filter_map(|file| {
            let fault = self.deliverables.fault_of_named(file, &requirement.name.text)?;
            (gate.stage == Stage::Open || is_watched && is_emptied(&fault)).then_some((file, fault))
        });
        let own = requirement.path.iter().filter_map(|path| Some((path, self.deliverables.fault(path)?)));
        let mut faults = own
            .chain(named)
            .filter(|(_, fault)| !gate.allows_stubs || !matches!(fault, DeliverableFault::Stubs(_)));
        let (path, fault) = faults.next()?;
        let shortfall = Shortfall::of_file(path, fault);
        Some(if requirement.path.is_some() {
            shortfall
        } else {
            Shortfall { help: "write it".to_owned(), ..shortfall }
        })
    }

    fn of_rules(&self, requirement: &Requirement, standing: &mut Standing) -> Vec<Shortfall> {
        let mut shortfalls = Vec::new();
        for binding in requirement.bindings(self.graph) {
            let Some(verdict) = self.outcomes.get(&binding) else { continue };
            let is_dropped = matches!(verdict.cause, Some(Cause::Unapproved | Cause::Undefined))
                && requirement.can_do_without(&binding);
            match requirement.pinned_rules().iter().find(|pinned| pinned.is_for(&binding)) {
                Some(pinned) => shortfalls.extend(self.of_pinned_rule(pinned, verdict)),
                None if verdict.cause == Some(Cause::WhenFalse) || is_dropped => continue,
                None => {
                    standing.rules.push(pinned_rule(self.graph, binding.clone(), self.layer.clone()));
                    shortfalls.extend(of_verdict(binding, verdict));
                }
            }
            standing.verdicts.push(verdict.clone());
        }
        shortfalls
    }

    fn of_proofs(&self, gate: &Gate, requirement: &Requirement, standing: &mut Standing) -> Vec<Shortfall> {
        let mut shortfalls = Vec::new();
        for (binding, mut proof) in requirement.proofs(self.graph) {
            if !standing.rules.iter().any(|rule| rule.is_for(&binding)) {
                continue;
            }
            if let Some(result) = self.challenges.challenges.get(&(gate.phase, proof.proof.clone())) {
                let is_settled = proof.offered && *result == Some(ChallengeResult::NothingToTakeAway);
                proof.challenge = result.clone().map(|result| Challenge { result, is_settled });
            }
            if gate.stage == Stage::Open {
                shortfalls.extend(of_challenge(binding, &proof));
            }
            match standing.proofs.iter_mut().find(|known| known.proof == proof.proof) {
                Some(known) => *known = proof,
                None => standing.proofs.push(proof),
            }
        }
        shortfalls
    }

    fn of_locked_tests(&self, requirement: &Requirement, standing: &mut Standing) -> Option<Shortfall> {
        let binding = Binding::of(TESTS_RULE);
        let suite = self.outcomes.get(&binding).filter(|_| !requirement.locked_tests.is_empty())?;
        let lost =
            requirement.locked_tests.keys().filter_map(|id| Some((*self.lost_tests.get(id)?, id.clone())));
        let mut lost: Vec<(TestLoss, String)> = lost.collect();
        lost.sort();
        if !has_run(suite) {
            standing.verdicts.push(suite.clone());
        }
        // A run that failed explains the tests that it never reached.
        let is_explained = |loss: &TestLoss| *loss >= TestLoss::LeftOut && suite.outcome == Outcome::Fail;
        let Some((loss, id)) = lost.first().filter(|(loss, _)| !is_explained(loss)) else {
            return if lost.is_empty() && has_run(suite) { None } else { of_verdict(binding, suite) };
        };
        let more = if lost.len() > 1 { format!(" (and {} more)", lost.len() - 1) } else { String::new() };
        let (reason, place) =
            (format!("the test `{id}` {}{more}", loss.words()), (crate::testing::file_of(id).into(), None));
        Some(Shortfall {
            place: Some(place),
            ..Shortfall::new(Defect::TestsLost(lost), reason, "restore it")
        })
    }

    fn of_pinned_rule(&self, pinned: &PinnedRule, verdict: &Verdict) -> Option<Shortfall> {
        let redefinition =
            self.redefinitions.get(&(pinned.binding(), pinned.layer.clone())).cloned().flatten();
        let Some(mut shortfall) = of_verdict(pinned.binding(), verdict) else { return redefinition };
        match (&shortfall.defect, redefinition) {
            (Defect::Lapsed(binding), None) => {
                if !pinned.personal.is_subset(&fingerprint::personal_inputs(self.graph, &pinned.rule)) {
                    shortfall.defect = Defect::NeedsPersonalLayer(binding.clone());
                }
            }
            (Defect::Lapsed(_), Some(redefinition)) => shortfall.place = redefinition.place,
            (_, Some(redefinition)) => return Some(redefinition),
            (_, None) => {}
        }
        Some(shortfall)
    }
}

/// A rule as the layers now define it.
pub fn pinned_rule(graph: &RuleGraph, binding: Binding, layer: Option<FingerprintId>) -> PinnedRule {
    let personal = fingerprint::personal_inputs(graph, &binding.rule);
    PinnedRule { rule: binding.rule, params: binding.params, layer, personal, digest: None }
}

fn has_run(suite: &Verdict) -> bool {
    matches!(suite.outcome, Outcome::Pass | Outcome::Fail) || !suite.cases.is_empty()
}

/// What has become of each test that the gates' receipts name, where that is not well.
pub fn lost_tests(run: &Run, gates: &[Gate], suite: Option<&Verdict>) -> Result<HashMap<String, TestLoss>> {
    let of_gate = |gate| Gate::due(gate).flat_map(|requirement| &requirement.locked_tests);
    let today = TestsToday::new(
        run,
        suite.filter(|suite| has_run(suite)),
        gates.iter().flat_map(of_gate).map(|(id, _)| id),
    )?;
    let (mut older, mut lost) = (HashSet::new(), HashMap::new());
    for gate in gates {
        older.extend(of_gate(gate).map(|(id, _)| id.as_str()));
        for (id, then) in of_gate(gate) {
            lost.extend(today.loss(id, then.as_ref(), &older)?.map(|loss| (id.clone(), loss)));
        }
    }
    Ok(lost)
}

fn of_challenge(
    binding: Binding,
    PinnedProof { proof, offered, challenge, .. }: &PinnedProof,
) -> Option<Shortfall> {
    match challenge.as_ref().map(|challenge| &challenge.result) {
        Some(ChallengeResult::Refuted(why)) => {
            let help = match offered {
                true => {
                    "give a proof that fails without this phase's work, such as a test of what the new code gives; or tick it without one"
                }
                false => "have it check what the code gives",
            };
            Some(Shortfall::new(Defect::Refuted(binding), format!("`{proof}` proves nothing: {why}"), help))
        }
        None if *offered => Some(Shortfall::new(
            Defect::CommandLeftOut,
            format!("`{proof}` has not been challenged yet"),
            "call run_phase (`overseer run`)",
        )),
        Some(
            ChallengeResult::Survived | ChallengeResult::NothingToTakeAway | ChallengeResult::Undecided(_),
        )
        | None => None,
    }
}

fn of_verdict(binding: Binding, verdict: &Verdict) -> Option<Shortfall> {
    let (rule, why) = (&verdict.id, verdict.reason.as_deref().unwrap_or("it did not pass"));
    let explain = || format!("`overseer explain {rule}` says more");
    Some(match (verdict.outcome, verdict.cause, verdict.findings.first()) {
        (Outcome::Pass, ..) => return None,
        (_, Some(Cause::WhenFalse), _) => Shortfall::new(
            Defect::Lapsed(binding),
            format!("its pinned rule `{rule}` no longer applies: {why}"),
            RESTORE,
        ),
        (_, Some(Cause::CommandsLeftOut), _) => Shortfall::new(
            Defect::CommandLeftOut,
            format!("the command of `{rule}` was not run"),
            "run_phase and advance_phase run it",
        ),
        (_, Some(Cause::Untrusted), _) => Shortfall::new(
            Defect::CommandNotRun(binding),
            format!("`{rule}` runs a command, and this repository is not trusted"),
            "its owner can run `overseer trust`, or pass `--trust`",
        ),
        (Outcome::NotRun, ..) => {
            let help = verdict.help.clone().filter(|help| help != why).unwrap_or_else(explain);
            Shortfall::new(Defect::CommandNotRun(binding), format!("`{rule}` was not run: {why}"), help)
        }
        (outcome, _, Some(first)) => {
            let place = first.place().map(|place| format!("{place}: ")).unwrap_or_default();
            let more = match verdict.findings.len() - 1 {
                0 => String::new(),
                more => format!(" (and {more} more)"),
            };
            Shortfall {
                defect: if outcome == Outcome::Error {
                    Defect::Unchecked(binding)
                } else {
                    Defect::Failed(binding)
                },
                reason: format!("{place}{}{more}", first.message),
                help: first.help.as_deref().map_or_else(explain, str::to_owned),
                place: first.path.clone().map(|path| (path, first.line)),
            }
        }
        (.., None) => {
            Shortfall::new(Defect::Failed(binding), format!("`{rule}` proves nothing: {why}"), explain())
        }
    })
}

pub fn of_boxes(gate: &Gate, requirement: &Requirement) -> Option<Shortfall> {
    if gate.allow_attested {
        return of_open_box(requirement);
    }
    let reason = "no rule verifies it, and `gates.allow_attested` is false";
    let place = of_open_box(requirement).and_then(|open| open.place);
    Some(Shortfall {
        place,
        ..Shortfall::new(Defect::Unticked, reason, "tick it with a proof, or bind it to a rule")
    })
}

fn of_open_box(requirement: &Requirement) -> Option<Shortfall> {
    const TICK: &str = "do it, then tick it with update_phases (`overseer update tick`)";
    let boxes = requirement.written.as_ref().map_or(&[][..], |item| &item.boxes);
    let open = boxes.iter().find(|checkbox| !checkbox.ticked);
    let reason = match open {
        Some(open) => format!("its box is open at {}:{}", open.file, open.line),
        None if boxes.is_empty() => "it has no box to tick".to_owned(),
        None => return None,
    };
    let place = open.map(|open| (open.file.as_str().into(), u32::try_from(open.line).ok()));
    Some(Shortfall { place, ..Shortfall::new(Defect::Unticked, reason, TICK) })
}
