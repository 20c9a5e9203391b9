//! Operations on the items of an open phase.

use super::batch::Batch;
use super::operation::{Parameters, need};
use crate::error::{Code, Error, Result};
use crate::gate::binding;
use crate::gate::change::GateChange;
use crate::gate::phase_gate::Gate;
use crate::gate::placeholder::is_placeholder;
use crate::gate::proposal::check_item;
use crate::gate::requirement::Requirement;
use crate::plan::wording::quoted;
use crate::plan::{NewItem, PhaseId, PlanEdit, Proof};

pub fn find(batch: &Batch, phase: PhaseId, wanted: &str) -> Result<Requirement> {
    batch.refuse_locked(phase)?;
    Gate::with_optional(batch.project, phase)?.find(wanted).cloned()
}

pub fn add(batch: &mut Batch, phase: PhaseId, item: NewItem) -> Result<()> {
    batch.refuse_locked(phase)?;
    check_item(batch.judge.graph(), &item)?;
    let (name, list, bound) =
        (quoted(&item.text), item.list.key(), binding::described(batch.judge.graph(), &item));
    let said = if batch.add_item(phase, item)? {
        format!("added {name} to {list}, {bound}")
    } else {
        format!("already has {name}")
    };
    batch.say(phase, said);
    Ok(())
}

pub fn with_parameters(mut item: NewItem, with: Option<&Parameters>) -> Result<NewItem> {
    if let Some(with) = with {
        need("rule", item.rule.as_mut())?.params.clone_from(with);
    }
    Ok(item)
}

pub fn edit(
    batch: &mut Batch,
    phase: PhaseId,
    wanted: &str,
    text: Option<&str>,
    (rule, with): (Option<&str>, Option<&Parameters>),
    proofs: Vec<Proof>,
) -> Result<()> {
    let found = find(batch, phase, wanted)?;
    need(
        "text`, `rule` or a proof such as `test",
        text.or(rule).or(with.and(Some("with"))).or(proofs.first().map(Proof::key)),
    )?;
    let new = NewItem::new(found.list, text.unwrap_or(&found.name.text));
    let new = match rule {
        Some(rule) => new.bound_to(Some(rule).filter(|rule| !rule.is_empty())),
        None => NewItem { rule: found.written.as_ref().and_then(|item| item.rules.first().cloned()), ..new },
    };
    let new = with_parameters(new, with)?;
    let old: Vec<Proof> = found.written.iter().flat_map(|item| item.proofs.clone()).collect();
    let keeps_proofs = proofs.is_empty() && rule != Some("");
    if let Some(item) = found.written.as_ref().filter(|_| !keeps_proofs) {
        batch.project.edit(PlanEdit::ShowProofs { phase, item: &item.id, add: &[], remove: &old })?;
    }
    let new = NewItem { proofs: if keeps_proofs { old } else { proofs }, ..new };
    check_item(batch.judge.graph(), &new)?;
    let rule = new
        .rule
        .as_ref()
        .map(|named| named.rule.clone())
        .or_else(|| new.proofs.first().map(Proof::to_string));
    unpin(
        batch,
        phase,
        &found,
        GateChange::ItemEdited { item: found.name.clone(), text: new.text.clone(), rule },
    )?;
    batch.project.edit(match &found.written {
        Some(item) => PlanEdit::ReplaceItem { phase, item: &item.id, new: &new },
        None => PlanEdit::AddItems { phase, items: std::slice::from_ref(&new) },
    })
}

pub fn remove(batch: &mut Batch, phase: PhaseId, wanted: &str) -> Result<()> {
    let found = find(batch, phase, wanted)?;
    if found.is_due_workflow {
        let message = format!("{} is required by `ci_cd.workflows`", found.name.quoted());
        return Err(Error::new(Code::REFUSED, message).with_help("add the workflow, or ask the owner"));
    }
    unpin(batch, phase, &found, GateChange::ItemRemoved { item: found.name.clone() })?;
    found.written.map_or(Ok(()), |item| batch.project.edit(PlanEdit::RemoveItem { phase, item: &item.id }))
}

pub fn move_to(batch: &mut Batch, phase: PhaseId, wanted: &str, position: usize) -> Result<()> {
    let found = find(batch, phase, wanted)?;
    if let Some(item) = &found.written {
        batch.project.edit(PlanEdit::MoveItem { phase, item: &item.id, to: position.saturating_sub(1) })?;
    }
    batch.say(phase, format!("moved {} to place {position}", found.name.quoted()));
    Ok(())
}

/// Says what is done to an item. If it is pinned, that goes on the record and the pin lets it go.
fn unpin(batch: &mut Batch, phase: PhaseId, requirement: &Requirement, change: GateChange) -> Result<()> {
    batch.say(phase, &change);
    // A placeholder stays in the pin, which lets it go once the phase has a real task.
    let is_placeholder = is_placeholder(&requirement.name.text, batch.judge.graph());
    let Some(at) = requirement.pin_position.filter(|_| !is_placeholder) else { return Ok(()) };
    batch.record(phase, change)?;
    if let Some(pin) = batch.project.ledger_mut().phases.get_mut(&phase) {
        pin.items.remove(at);
    }
    Ok(())
}
