//! Operations on the items of an open phase.

use super::batch::Batch;
use super::operation::need;
use crate::error::{Code, Error, Result};
use crate::gate::change::GateChange;
use crate::gate::proposal::check_item;
use crate::gate::requirement::{Gate, Requirement};
use crate::plan::wording::quoted;
use crate::plan::{BoxMark, Line, NewItem, PhaseId, PlanEdit, PlanItem};

fn find(batch: &Batch, phase: PhaseId, wanted: &str) -> Result<Requirement> {
    batch.refuse_locked(phase)?;
    Gate::of(batch.project, phase)?.find(wanted).cloned()
}

pub fn tick(
    batch: &mut Batch,
    phase: PhaseId,
    wanted: &str,
    ticked: bool,
    evidence: Option<&str>,
) -> Result<()> {
    let has_box = |item: &&PlanItem| !item.boxes.is_empty();
    let mut found = find(batch, phase, wanted)?;
    if !found.written.iter().any(|item| has_box(&item)) {
        batch
            .project
            .edit(PlanEdit::ListItems { phase, more: &[NewItem::new(found.list, &found.name.text)] })?;
        found = find(batch, phase, wanted)?;
    }
    let item = found.written.as_ref().filter(has_box).ok_or_else(|| {
        Error::new(Code::NOT_FOUND, format!("{} is pinned, but its box was deleted", found.name.quoted()))
            .with_help("write it under its parent again")
    })?;
    let evidence = if ticked { evidence.map_or(Line::Keep, Line::Set) } else { Line::Remove };
    batch.project.edit(PlanEdit::MarkBoxes {
        phase,
        marks: &[BoxMark { item: &item.id, ticked, evidence, note: Line::Remove }],
    })?;
    let name = found.name.quoted();
    let said = match found.path.clone().or_else(|| Some(found.bindings(batch.judge.graph()).pop()?.rule)) {
        _ if !ticked => format!("unticked {name}"),
        Some(by) => format!("ticked {name}, but where `{by}` can be checked a tick counts for nothing"),
        None => format!("ticked {name}"),
    };
    batch.say(phase, said);
    Ok(())
}

pub fn add(batch: &mut Batch, phase: PhaseId, item: NewItem) -> Result<()> {
    batch.refuse_locked(phase)?;
    check_item(batch.judge.graph(), &item)?;
    let (name, list) = (quoted(&item.text), item.list.key());
    let said = if batch.add_item(phase, item)? {
        format!("added {name} to {list}")
    } else {
        format!("already has {name}")
    };
    batch.say(phase, said);
    Ok(())
}

pub fn edit(
    batch: &mut Batch,
    phase: PhaseId,
    wanted: &str,
    text: Option<&str>,
    rule: Option<&str>,
) -> Result<()> {
    let found = find(batch, phase, wanted)?;
    need("text` or `rule", text.or(rule))?;
    let new = NewItem::new(found.list, text.unwrap_or(&found.name.text));
    let new = match rule {
        Some(rule) => new.bound_to(Some(rule).filter(|rule| !rule.is_empty())),
        None => NewItem { rule: found.written.as_ref().and_then(|item| item.rules.first().cloned()), ..new },
    };
    let new = NewItem { proofs: found.written.iter().flat_map(|item| item.proofs.clone()).collect(), ..new };
    check_item(batch.judge.graph(), &new)?;
    let rule = new.rule.as_ref().map(|named| named.rule.clone());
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
        return Err(Error::new(Code::REFUSED, message).with_help("`waive` it instead"));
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
    let Some(at) = requirement.pin_position else { return Ok(()) };
    batch.record(phase, change)?;
    if let Some(pin) = batch.project.ledger_mut().phases.get_mut(&phase) {
        pin.items.remove(at);
    }
    Ok(())
}
