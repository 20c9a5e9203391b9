//! Writes what was judged to the ledger and the checklist, and moves the plan on.

use serde_json::json;

use super::change::GateChange;
use super::fingerprint::Fingerprint;
use super::ledger::{ChallengeResult, Met, Pin, PinnedItem, PinnedProof};
use super::project::Project;
use super::requirement::Requirement;
use super::standing::{ItemState, JudgedGate, Standing};
use crate::error::Result;
use crate::plan::{BoxMark, Line, Phase, PhaseId, PhaseState, PlanEdit, ShownReceipt};

/// A gate already includes its pin, so a pin only grows.
pub fn pin(project: &mut Project, judged: &JudgedGate) {
    let gate = &judged.gate;
    let item = |(requirement, standing): (&Requirement, &Standing)| {
        let mut item =
            PinnedItem { proofs: standing.proofs.clone(), ..requirement.to_pinned(standing.rules.clone()) };
        // A late proof that proves nothing was never part of the gate.
        let is_void = |proof: &mut PinnedProof| {
            proof.offered && matches!(proof.result(), Some(ChallengeResult::Refuted(_)))
        };
        for void in item.proofs.extract_if(.., is_void) {
            item.rules.retain(|rule| !void.is_for(&rule.binding()));
        }
        item
    };
    let old = project.ledger().phases.get(&gate.phase);
    let pin = Pin {
        name: gate.name.clone(),
        receipt: None,
        allow_attested: gate.allow_attested,
        dependencies: gate.dependencies.clone(),
        items: judged.items().map(item).collect(),
        since: gate.since.clone(),
        tests_since: gate.tests_since.clone(),
        failing_tests_waived: old.and_then(|old| old.failing_tests_waived.clone()),
    };
    let (graph, repo, ledger) = (project.graph, project.repo, project.ledger_mut());
    if pin.items.iter().any(|item| !item.rules.is_empty()) {
        ledger.remember(Fingerprint::of(graph, repo));
    }
    ledger.adopted.remove(&gate.phase);
    if ledger.phases.insert(gate.phase, pin).is_some_and(|old| old.receipt.is_some()) {
        ledger.amend(gate.phase, GateChange::Reopened, "its status was changed by hand");
    }
}

/// Pins a gate that is being worked on. The first time, that notes the tree, which later work is told from.
pub fn pin_with_tree(project: &mut Project, judged: &JudgedGate) -> Result<()> {
    pin(project, judged);
    let repo = project.repo;
    if let Some(pin) = project.ledger_mut().phases.get_mut(&judged.gate.phase)
        && pin.since.is_none()
    {
        pin.since = Some(repo.checkpoint()?);
    }
    Ok(())
}

/// Ticks the boxes of verified items that hold, and opens those of the others with a note.
pub fn show_standings(project: &mut Project, judged: &JudgedGate) -> Result<()> {
    let marks = judged.items().filter_map(|(requirement, standing)| {
        let note = match &standing.shortfall {
            // The tick on an item that needs one is a person's word, and stays theirs.
            _ if requirement.needs_tick() => return None,
            None if standing.state == ItemState::Verified => None,
            None => return None,
            Some(shortfall) => Some(shortfall.defect.note()?),
        };
        let (item, ticked) = (&requirement.written.as_ref()?.id, note.is_none());
        Some(BoxMark { item, ticked, evidence: Line::Keep, note: note.map_or(Line::Remove, Line::Set) })
    });
    project.edit(PlanEdit::MarkBoxes { phase: judged.gate.phase, marks: &marks.collect::<Vec<_>>() })
}

/// Shows in a phase's checklist whether it has a receipt. An item that was waived since counts as waived.
pub fn show_receipt(project: &mut Project, phase: PhaseId) -> Result<()> {
    let pin = project.ledger().phases.get(&phase).filter(|pin| pin.receipt.is_some()).cloned();
    let receipt = pin.map(|mut pin| {
        pin.items
            .iter_mut()
            .filter(|item| item.waived.is_some())
            .for_each(|item| item.met = Some(Met::Waived));
        ShownReceipt(json!(pin))
    });
    project.edit(PlanEdit::ShowReceipt { phase, receipt })
}

/// Locks or unlocks a phase, if one is given, and makes one current: `preferred`, or the first after it
/// whose dependencies are locked.
pub fn set_states(
    project: &mut Project,
    changed: Option<(PhaseId, bool)>,
    preferred: Option<PhaseId>,
) -> Result<()> {
    let plan = project.plan();
    let is_locked = |phase: &Phase| match changed {
        Some((id, is_locked)) if id == phase.id => is_locked,
        _ => phase.is_locked(),
    };
    let from = preferred.and_then(|id| plan.position(id).ok()).unwrap_or(0);
    let open = plan.phases[from..].iter().chain(&plan.phases[..from]).filter(|phase| !is_locked(phase));
    let is_ready = |phase: &&Phase| phase.dependencies.iter().all(|id| plan.get(*id).is_some_and(is_locked));
    let current = open.clone().find(is_ready).or_else(|| open.clone().next()).map(|phase| phase.id);
    let state = |phase: &Phase| match is_locked(phase) {
        true => PhaseState::Locked,
        false if Some(phase.id) == current => PhaseState::Current,
        false => PhaseState::Pending,
    };
    let states: Vec<PhaseState> = plan.phases.iter().map(state).collect();
    project.edit(PlanEdit::SetStates(&states))
}
