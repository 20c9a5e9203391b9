//! Ticks. One needs the files that its item names, and one with a proof needs that to hold and to survive its challenge.

use std::collections::BTreeSet;

use super::batch::Batch;
use super::items::find;
use super::operation::{Op, Operation};
use crate::error::{Code, Error, Result};
use crate::gate::deliverables::Deliverables;
use crate::gate::judge::Judge;
use crate::gate::ledger::{ChallengeResult, PinnedItem, PinnedProof};
use crate::gate::phase_gate::Gate;
use crate::gate::project::Project;
use crate::gate::requirement::Requirement;
use crate::gate::standing::{Shortfall, Standing};
use crate::gate::{binding, evidence, pinning};
use crate::plan::{BoxMark, ItemId, Line, NewItem, PhaseId, PlanEdit, Proof};
use crate::rules::Binding;

const UNPROVED: Code = Code("proof_failed");

pub fn tick(
    batch: &mut Batch,
    phase: PhaseId,
    wanted: &str,
    evidence: Option<&str>,
    proofs: Vec<Proof>,
) -> Result<()> {
    if evidence.is_some() || !proofs.is_empty() {
        let name = find(batch, phase, wanted)?.name;
        batch.project.take_up(name);
    }
    let (found, id) = mark(batch, phase, wanted, true, evidence.map_or(Line::Keep, Line::Set))?;
    refuse_without_files(batch, &found)?;
    let (name, graph) = (found.name.quoted(), batch.judge.graph());
    let said = match found.path.clone().or_else(|| Some(found.bindings(graph).pop()?.rule)) {
        Some(by) if proofs.is_empty() && !found.needs_tick() => {
            format!("ticked {name}, but where `{by}` can be checked a tick counts for nothing")
        }
        Some(_) | None => format!("ticked {name}"),
    };
    if !proofs.is_empty() {
        batch.proved.push((phase, found.name.clone(), batch.done.len()));
    }
    batch.say(phase, said);
    // What was offered before gives way. What was planned, or is the sentence itself, stays.
    let is_planned =
        |proof: &Proof| found.pinned_proofs().iter().any(|own| own.proof == *proof && !own.offered);
    let written = found.written.iter().flat_map(|item| &item.proofs).filter(|_| !found.needs_tick());
    let earlier = written.chain(found.pinned_proofs().iter().map(|pinned| &pinned.proof));
    let is_replaced = |old: &&Proof| {
        let is_void = found.pinned.is_some() && !found.pinned_proofs().iter().any(|own| own.proof == **old);
        !is_planned(old)
            && !proofs.contains(old)
            && (proofs.iter().any(|new| new.key() == old.key()) || is_void && !proofs.is_empty())
    };
    let replaced: Vec<Proof> = earlier.filter(is_replaced).cloned().collect();
    if proofs.is_empty() && (evidence.is_none() || !batch.project.plan().format.is_foreign()) {
        return Ok(());
    }
    batch.project.edit(PlanEdit::ShowProofs { phase, item: &id, add: &proofs, remove: &replaced })?;
    edit_pinned(batch, phase, &found, |item| {
        for old in item.proofs.extract_if(.., |pinned| replaced.contains(&pinned.proof)) {
            item.rules.retain(|rule| !old.is_for(&rule.binding()));
        }
    });
    keep_what_the_plan_cannot(batch, phase, wanted, evidence, proofs)
}

pub fn untick(batch: &mut Batch, phase: PhaseId, wanted: &str) -> Result<()> {
    let (found, _) = mark(batch, phase, wanted, false, Line::Remove)?;
    edit_pinned(batch, phase, &found, |item| item.evidence = None);
    batch.say(phase, format!("unticked {}", found.name.quoted()));
    Ok(())
}

fn mark(
    batch: &mut Batch,
    phase: PhaseId,
    wanted: &str,
    ticked: bool,
    evidence: Line<&str>,
) -> Result<(Requirement, ItemId)> {
    let boxed = |found: &Requirement| {
        found.written.as_ref().filter(|item| !item.boxes.is_empty()).map(|item| item.id.clone())
    };
    let mut found = find(batch, phase, wanted)?;
    if boxed(&found).is_none() {
        batch
            .project
            .edit(PlanEdit::ListItems { phase, more: &[NewItem::new(found.list, &found.name.text)] })?;
        found = find(batch, phase, wanted)?;
    }
    let id = boxed(&found).ok_or_else(|| {
        Error::new(Code::NOT_FOUND, format!("{} is pinned, but its box was deleted", found.name.quoted()))
            .with_help("write it under its parent again")
    })?;
    batch.project.edit(PlanEdit::MarkBoxes {
        phase,
        marks: &[BoxMark { item: &id, ticked, evidence, note: Line::Remove }],
    })?;
    Ok((found, id))
}

fn refuse_without_files(batch: &Batch, found: &Requirement) -> Result<()> {
    let deliverables = Deliverables::new(batch.judge.run, found.files.iter().map(String::as_str))?;
    let fault = found.files.iter().find_map(|file| {
        Some(Shortfall::of_file(file, deliverables.fault_of_named(file, &found.name.text)?))
    });
    match fault.filter(|_| found.waiver().is_none()) {
        Some(fault) => Err(refusal(found, &Shortfall { help: "write it first".to_owned(), ..fault })),
        None => Ok(()),
    }
}

fn refusal(found: &Requirement, shortfall: &Shortfall) -> Error {
    Error::new(UNPROVED, format!("{} cannot be ticked: {}", found.name.quoted(), shortfall.reason))
        .with_help(&shortfall.help)
}

fn edit_pinned(batch: &mut Batch, phase: PhaseId, found: &Requirement, edit: impl FnOnce(&mut PinnedItem)) {
    let Some(at) = found.pin_position else { return };
    if let Some(pin) = batch.project.ledger_mut().phases.get_mut(&phase) {
        edit(&mut pin.items[at]);
    }
}

/// Another tool's file takes only the tick, and a box in a table has no room under it. The pin has room.
fn keep_what_the_plan_cannot(
    batch: &mut Batch,
    phase: PhaseId,
    wanted: &str,
    evidence: Option<&str>,
    mut proofs: Vec<Proof>,
) -> Result<()> {
    let (found, graph) = (find(batch, phase, wanted)?, batch.judge.graph());
    let known = found.proofs(graph);
    proofs.retain(|proof| !known.iter().any(|(_, own)| own.proof == *proof));
    if proofs.is_empty() && !batch.project.plan().format.is_foreign() {
        return Ok(());
    }
    let was_pinned = batch.project.ledger().phases.contains_key(&phase);
    if found.pinned.is_none() {
        let judged = batch.judge.phase(batch.project, phase)?;
        pinning::pin(batch.project, &judged);
    }
    let (found, run) = (find(batch, phase, wanted)?, batch.judge.run);
    let layer =
        batch.project.ledger_mut().remember(crate::gate::fingerprint::Fingerprint::of(graph, run.repo()));
    edit_pinned(batch, phase, &found, |item| {
        item.evidence = evidence.map(str::to_owned).or(item.evidence.take());
        for proof in proofs {
            item.rules.push(evidence::pinned_rule(graph, proof.rule().into(), Some(layer.clone())));
            item.proofs.push(PinnedProof::new(proof.clone(), was_pinned && !found.says(graph, &proof)));
        }
    });
    Ok(())
}

/// The gates of the items that were ticked with a proof, cut down to those.
fn proved_gates(batch: &mut Batch) -> Result<Vec<Gate>> {
    batch.write_additions()?;
    let phases: BTreeSet<PhaseId> = batch.proved.iter().map(|(phase, ..)| *phase).collect();
    let gate = |phase: PhaseId| {
        let mut gate = Gate::of(batch.project, phase)?;
        gate.requirements
            .retain(|one| batch.proved.iter().any(|(own, name, _)| *own == phase && *name == one.name));
        gate.scrutinised(batch.project, false, true)
    };
    phases.into_iter().map(gate).collect()
}

/// What must be run before these operations can be judged. They are tried on a project that is then thrown away.
pub fn gates_to_prove<'a>(
    open: impl FnOnce() -> Result<Project<'a>>,
    judge: &Judge,
    operations: &[Operation],
    reason: Option<&str>,
) -> Result<Vec<Gate>> {
    let proves = |operation: &Operation| {
        operation.op == Op::Tick && operation.proof.proofs().is_ok_and(|proofs| !proofs.is_empty())
    };
    let amended: Vec<&Operation> = operations.iter().filter(|operation| operation.op == Op::Amend).collect();
    if amended.is_empty() && !operations.iter().any(proves) {
        return Ok(Vec::new());
    }
    let (mut project, mut gates) = (open()?, Vec::new());
    // Only a run can tell which tests of a locked phase no longer run.
    for id in amended.iter().filter_map(|operation| operation.phase_id).map(|id| project.plan().resolve(id)) {
        if let Some(pin) = project.ledger().phases.get(&id).filter(|pin| pin.receipt.is_some()) {
            let mut gate = Gate::of_receipt(id, pin, &project.ledger_path);
            gate.requirements.retain(|one| !one.locked_tests.is_empty());
            gates.push(gate);
        }
    }
    if operations.iter().any(proves) {
        gates.extend(proved_gates(&mut super::applied(&mut project, judge, operations, reason)?)?);
    }
    Ok(gates)
}

/// Refuses the batch unless each item that was ticked with a proof is met, and says how each fared.
pub fn refuse_unproved(batch: &mut Batch) -> Result<()> {
    let gates = proved_gates(batch)?;
    for judged in batch.judge.gates(batch.project.ledger(), gates)? {
        for (requirement, standing) in judged.items() {
            if let Some(shortfall) = &standing.shortfall {
                return Err(refusal(requirement, shortfall));
            }
            let ticks = batch
                .proved
                .iter()
                .filter(|(phase, name, _)| *phase == judged.gate.phase && *name == requirement.name);
            for (.., at) in ticks {
                batch.done[*at] += &account(standing, judged.gate.since.is_some());
            }
        }
    }
    Ok(())
}

fn account(standing: &Standing, is_pinned: bool) -> String {
    let all: Vec<Binding> = standing.proofs.iter().map(|pinned| pinned.proof.rule().into()).collect();
    let judged = standing.proofs.iter().zip(&all).filter(|(_, own)| !binding::is_refined(own, &all));
    let proofs: Vec<String> = judged.map(|(pinned, _)| format!("`{}`", pinned.proof)).collect();
    let undecided = standing.proofs.iter().find_map(|pinned| match pinned.result()? {
        ChallengeResult::Undecided(why) => Some(why.as_str()),
        ChallengeResult::Survived | ChallengeResult::NothingToTakeAway | ChallengeResult::Refuted(_) => None,
    });
    let challenge = match (standing.challenged(), undecided) {
        (Some(true), _) => "which fails without the phase's work".to_owned(),
        (_, Some(why)) => format!("but not challenged: {why}"),
        _ if !is_pinned => "but not challenged, since the gate was not pinned before the work".to_owned(),
        _ if standing.proofs.iter().any(|pinned| pinned.challenge.is_some()) => {
            "but not challenged, since the work was there before the pin".to_owned()
        }
        _ => "as the plan has it".to_owned(),
    };
    format!(": verified by {}, {challenge}", proofs.join(" and "))
}
