//! Operations on what is pinned, in an open phase or a locked one.

use super::batch::Batch;
use crate::error::{Error, Result};
use crate::gate::change::GateChange;
use crate::gate::fingerprint::Fingerprint;
use crate::gate::ledger::{Met, Pin, PinnedRule};
use crate::gate::phase_gate::{Gate, Stage};
use crate::gate::requirement::Requirement;
use crate::gate::standing::Defect;
use crate::gate::suite::{TESTS_INTACT, TESTS_PASS};
use crate::gate::{evidence, pinning, weakening};
use crate::plan::wording::folded;
use crate::plan::{BoxMark, ItemName, Line, Note, Phase, PhaseId, PlanEdit};

/// Works on a locked phase too, whose deliverable may since have been retired on purpose.
pub fn waive(batch: &mut Batch, phase: PhaseId, wanted: &str) -> Result<()> {
    let gate = Gate::of(batch.project, phase)?;
    let is_meant = |demand: &&str| {
        let is_item = gate.requirements.iter().any(|item| folded(&item.name.text) == folded(demand));
        gate.stage == Stage::Open && folded(demand) == folded(wanted) && !is_item
    };
    if let Some(demand) = [TESTS_PASS, TESTS_INTACT].into_iter().find(is_meant) {
        return waive_demand(batch, phase, demand);
    }
    let found = gate.find(wanted)?;
    let change = GateChange::ItemWaived { item: found.name.clone() };
    batch.say(phase, &change);
    if found.waiver().is_some() {
        return Ok(());
    }
    let reason = batch.record(phase, change)?;
    let new = || Pin { name: gate.name.clone(), allow_attested: gate.allow_attested, ..Pin::default() };
    let pin = batch.project.ledger_mut().phases.entry(phase).or_insert_with(new);
    let at = found.pin_position.unwrap_or_else(|| {
        pin.items.push(found.to_pinned(Vec::new()));
        pin.items.len() - 1
    });
    pin.items[at].waived = Some(reason.to_owned());
    let has_receipt = pin.receipt.is_some();
    // A tick that overseer made would go on saying that the item is checked. A person's own stays.
    let is_checked = found.path.is_some() || !found.bindings(batch.judge.graph()).is_empty();
    if is_checked || found.written.iter().flat_map(|item| &item.boxes).any(|checkbox| !checkbox.ticked) {
        open_box(batch, phase, found, Line::Set(Note::Waived))?;
    }
    if has_receipt { pinning::show_receipt(batch.project, phase) } else { Ok(()) }
}

/// One of the two that every gate makes of the tests. What is done to them afterwards is held against them again.
fn waive_demand(batch: &mut Batch, phase: PhaseId, demand: &str) -> Result<()> {
    let change = GateChange::ItemWaived { item: ItemName::of(demand) };
    batch.say(phase, &change);
    let reason = batch.record(phase, change)?;
    let judged = batch.judge.phase(batch.project, phase)?;
    pinning::pin(batch.project, &judged);
    let repo = batch.project.repo;
    match batch.project.ledger_mut().phases.get_mut(&phase) {
        Some(pin) if demand == TESTS_PASS => pin.failing_tests_waived = Some(reason.to_owned()),
        Some(pin) => pin.tests_since = Some(repo.checkpoint()?),
        None => {}
    }
    Ok(())
}

fn open_box(batch: &mut Batch, phase: PhaseId, requirement: &Requirement, note: Line<Note>) -> Result<()> {
    let Some(item) = &requirement.written else { return Ok(()) };
    let mark = BoxMark { item: &item.id, ticked: false, evidence: Line::Keep, note };
    batch.project.edit(PlanEdit::MarkBoxes { phase, marks: &[mark] })
}

/// Pins one item, or the whole gate, as the files now have it. Amending an item ends its waiver.
pub fn amend(batch: &mut Batch, phase: PhaseId, wanted: Option<&str>) -> Result<()> {
    let is_open = batch.project.plan().get(phase).is_some_and(|phase| !phase.is_locked());
    let Some(old) = batch.project.ledger().phases.get(&phase).cloned() else {
        batch.refuse_locked(phase)?;
        return Err(
            Error::invalid_input(format!("phase {phase} is not pinned yet")).with_help("edit it freely")
        );
    };
    if is_open { pin_anew(batch, phase, wanted) } else { accept_rules(batch, phase, &old, wanted) }?;
    let ledger = batch.project.ledger();
    let new = ledger.phases.get(&phase).unwrap_or(&old);
    let changes = weakening::between((&old, ledger), (new, ledger), batch.judge.graph());
    if changes.is_empty() {
        batch.say(phase, "nothing was weakened");
    }
    for change in changes {
        batch.say(phase, &change);
        batch.record(phase, change)?;
    }
    Ok(())
}

fn pin_anew(batch: &mut Batch, phase: PhaseId, wanted: Option<&str>) -> Result<()> {
    let gate = Gate::of(batch.project, phase)?;
    let only = wanted.map(|wanted| gate.find(wanted)).transpose()?;
    if let Some(pin) = batch.project.ledger_mut().phases.get_mut(&phase) {
        match only.map(|only| only.pin_position) {
            Some(Some(at)) => drop(pin.items.remove(at)),
            Some(None) => {}
            None => {
                pin.items.retain(|pinned| pinned.waived.is_some());
                (pin.dependencies, pin.allow_attested) = (Vec::new(), true);
            }
        }
    }
    let is_open = |only: &&Requirement| {
        only.written.iter().flat_map(|item| &item.boxes).all(|checkbox| !checkbox.ticked)
    };
    if let Some(only) = only.filter(|only| only.waiver().is_some()).filter(is_open) {
        open_box(batch, phase, only, Line::Remove)?;
    }
    let mut judged = batch.judge.phase(batch.project, phase)?;
    // What was planned does not become a late offer by being pinned again.
    for proof in judged.standings.iter_mut().flat_map(|standing| &mut standing.proofs) {
        let known = gate
            .requirements
            .iter()
            .flat_map(Requirement::pinned_proofs)
            .find(|old| old.proof == proof.proof);
        *proof = known.unwrap_or(proof).clone();
    }
    pinning::pin(batch.project, &judged);
    Ok(())
}

/// The tests that a locked phase has lost leave its receipt, and a proof that is left with none goes.
fn drop_lost_tests(batch: &mut Batch, phase: PhaseId, old: &Pin, wanted: Option<&str>) -> Result<()> {
    let mut gate = Gate::of_receipt(phase, old, &batch.project.ledger_path);
    let only = wanted.map(|wanted| gate.find(wanted).map(|found| found.name.clone())).transpose()?;
    gate.requirements
        .retain(|one| !one.locked_tests.is_empty() && only.as_ref().is_none_or(|name| *name == one.name));
    let judged = batch.judge.gates(batch.project.ledger(), vec![gate])?.remove(0);
    let Some(pin) = batch.project.ledger_mut().phases.get_mut(&phase) else { return Ok(()) };
    for shortfall in judged.standings.into_iter().filter_map(|standing| standing.shortfall) {
        let Defect::TestsLost(lost) = shortfall.defect else { continue };
        for (_, id) in lost {
            if let Some(receipt) = &mut pin.receipt {
                receipt.tests.remove(&id);
                receipt.readings.remove(&id);
            }
            for item in &mut pin.items {
                for spent in
                    item.proofs.extract_if(.., |proof| proof.tests.remove(&id) && proof.tests.is_empty())
                {
                    item.rules.retain(|rule| !spent.is_for(&rule.binding()));
                }
            }
        }
    }
    Ok(())
}

/// A locked phase keeps its items, but takes their rules as they are now defined, and drops those that
/// no longer apply.
fn accept_rules(batch: &mut Batch, phase: PhaseId, old: &Pin, wanted: Option<&str>) -> Result<()> {
    drop_lost_tests(batch, phase, old, wanted)?;
    let (run, gate) = (batch.judge.run, Gate::of_receipt(phase, old, &batch.project.ledger_path));
    let chosen: Vec<&Requirement> = match wanted {
        Some(wanted) => vec![gate.find(wanted)?],
        None => gate.due().collect(),
    };
    let ledger = batch.project.ledger_mut();
    let layer = ledger.remember(Fingerprint::of(run.graph(), run.repo()));
    let Some(pin) = ledger.phases.get_mut(&phase) else { return Ok(()) };
    for at in chosen.iter().filter_map(|requirement| requirement.pin_position) {
        let item = &mut pin.items[at];
        let bindings =
            item.rules.iter().map(PinnedRule::binding).filter(|binding| run.applies(binding).unwrap_or(true));
        item.rules = bindings
            .map(|binding| evidence::pinned_rule(run.graph(), binding, Some(layer.clone())))
            .collect();
        if item.met == Some(Met::Verified) && !item.is_verifiable() {
            item.met = Some(Met::Attested);
        }
    }
    if batch.project.plan().get(phase).is_some_and(Phase::is_locked) && old.receipt.is_some() {
        pinning::show_receipt(batch.project, phase)?;
    }
    Ok(())
}

pub fn reopen(batch: &mut Batch, phase: PhaseId) -> Result<()> {
    if !batch.project.plan().phase(phase)?.is_locked() {
        return Err(Error::invalid_input(format!("phase {phase} is not locked")));
    }
    batch.record(phase, GateChange::Reopened)?;
    let ledger = batch.project.ledger_mut();
    ledger.adopted.remove(&phase);
    if let Some(pin) = ledger.phases.get_mut(&phase) {
        pin.receipt = None;
    }
    pinning::show_receipt(batch.project, phase)?;
    pinning::set_states(batch.project, Some((phase, false)), Some(phase))?;
    batch.project.edit(PlanEdit::ListItems { phase, more: &[] })?;
    batch.say(phase, "reopened");
    Ok(())
}
