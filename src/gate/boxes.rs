//! Edits to the lines on which an item is written, in the plan and in its phase's file.

use serde_json::{Value, json};

use super::gate::{Gate, Item};
use super::model::{Declared, List, PhaseId};
use super::project::{Field, Project};
use super::read::entries::{Detail, Entry};
use super::read::words::Part;
use super::source::{Edit, Source};
use super::{markdown, note};
use crate::error::Result;
use crate::text::one_line;

pub struct BoxChange<'a> {
    pub item: &'a Item,
    pub ticked: bool,
    pub evidence: Change,
    pub note: Change,
}

/// What becomes of a line under a box.
pub enum Change {
    Keep,
    Set(String),
    Remove,
}

/// Edits to a phase's two files.
#[derive(Default)]
struct Edits {
    plan: Vec<Edit>,
    file: Vec<Edit>,
}

impl Edits {
    fn of(&mut self, in_plan: bool) -> &mut Vec<Edit> {
        if in_plan { &mut self.plan } else { &mut self.file }
    }
}

impl Project<'_> {
    pub(super) fn mark(&mut self, gate: &Gate, changes: &[BoxChange]) -> Result<()> {
        let mut edits = Edits::default();
        for change in changes {
            for mention in &change.item.mentions {
                let (entry, source) = (&mention.entry, self.source_of(gate, mention.in_plan));
                let Some(checkbox) = &entry.checkbox else { continue };
                let edits = edits.of(mention.in_plan);
                if checkbox.ticked != change.ticked {
                    edits.push(Edit::replace(
                        checkbox.span.clone(),
                        if change.ticked { "[x]" } else { "[ ]" },
                    ));
                }
                edits.extend(self.detail(
                    source,
                    entry,
                    Part::Evidence,
                    entry.evidence.as_ref(),
                    &change.evidence,
                )?);
                edits.extend(self.note(source, entry, &change.note)?);
            }
        }
        self.apply(gate, edits)
    }

    /// A note that the user wrote or added to is left as it is.
    fn note(&self, source: &Source, entry: &Entry, change: &Change) -> Result<Option<Edit>> {
        let words = |line: &str| one_line(line.trim_start_matches(|c: char| !c.is_alphanumeric()));
        let (mut own, mut is_said) = (None, false);
        for old in &entry.notes {
            if note::is_generated(&old.text)
                && words(&source.text[old.lines.clone()]) == words(&self.detail_line(Part::Note, &old.text)?)
            {
                own = Some(old);
            } else {
                is_said |= matches!(change, Change::Set(text) if old.text.contains(text));
            }
        }
        self.detail(source, entry, Part::Note, own, if is_said { &Change::Remove } else { change })
    }

    fn detail_line(&self, part: Part, text: &str) -> Result<String> {
        self.render("detail", &json!({"part": part, "text": markdown::escape_tags(text)}))
    }

    fn detail(
        &self,
        source: &Source,
        entry: &Entry,
        part: Part,
        old: Option<&Detail>,
        change: &Change,
    ) -> Result<Option<Edit>> {
        let text = match change {
            Change::Set(text) if entry.is_bullet => one_line(text),
            Change::Remove => return Ok(old.map(|old| Edit::remove(old.lines.clone()))),
            Change::Set(_) | Change::Keep => return Ok(None),
        };
        if old.is_some_and(|old| old.text == text) {
            return Ok(None);
        }
        // Under the item's text, and inside any quotation that it is in.
        let marker = &source.text[entry.lines.start
            ..entry.checkbox.as_ref().map_or(entry.lines.start, |checkbox| checkbox.span.start)];
        let margin: String = marker.chars().map(|c| if matches!(c, '\t' | '>') { c } else { ' ' }).collect();
        let line = margin + &self.detail_line(part, &text)?;
        Ok(Some(old.map_or_else(
            || Edit::lines(entry.lines.end, line.clone()),
            |old| Edit::replace(old.lines.clone(), line.clone()),
        )))
    }

    pub(super) fn edit_mentions(
        &mut self,
        gate: &Gate,
        item: &Item,
        edit: impl Fn(&Entry) -> Edit,
    ) -> Result<()> {
        let mut edits = Edits::default();
        for mention in &item.mentions {
            edits.of(mention.in_plan).push(edit(&mention.entry));
        }
        self.apply(gate, edits)
    }

    /// Moves an item to an index among its neighbours, wherever it is listed.
    pub(super) fn reorder(&mut self, gate: &Gate, item: &Item, to: usize) -> Result<()> {
        let mut edits = Edits::default();
        let phase = self.plan.phase(gate.phase)?;
        for mention in item.mentions.iter().take(1) {
            let (entry, source) = (&mention.entry, self.source_of(gate, mention.in_plan));
            let all = gate
                .checklist
                .as_ref()
                .filter(|_| !mention.in_plan)
                .map_or(&phase.boxes, |checklist| &checklist.entries);
            let with_children = |entry: &Entry| {
                let after = all.iter().filter(|other| other.lines.start > entry.lines.start);
                let children =
                    after.take_while(|other| other.indent > entry.indent && other.part == entry.part);
                entry.lines.start
                    ..children
                        .last()
                        .map_or(entry.details_end, |last| last.details_end.max(entry.details_end))
            };
            let is_neighbour = |other: &&Entry| {
                other.part == entry.part && other.indent == entry.indent && other.lines != entry.lines
            };
            let others: Vec<&Entry> = all.iter().filter(is_neighbour).collect();
            let target = others
                .get(to)
                .map(|next| next.lines.start)
                .or_else(|| Some(with_children(others.last()?).end));
            let lines = with_children(entry);
            let moved = target.map(|at| {
                [Edit::lines(at, format!("{}\n", source.text[lines.clone()].trim_end())), Edit::remove(lines)]
            });
            edits.of(mention.in_plan).extend(moved.into_iter().flatten());
        }
        let mut fields = Vec::new();
        if let Some(moved) = item.declared.first() {
            let slots: Vec<&Declared> =
                phase.declared.iter().filter(|other| other.list == moved.list).collect();
            let mut order: Vec<&Declared> =
                slots.iter().copied().filter(|other| other.pointer != moved.pointer).collect();
            order.insert(to.min(order.len()), moved);
            let changed = slots.into_iter().zip(order).filter(|(slot, new)| slot.pointer != new.pointer);
            fields.extend(changed.map(|(slot, new)| Field {
                phase: phase.id,
                pointer: slot.pointer.clone(),
                value: Some(new.to_value()),
            }));
        }
        self.apply(gate, edits)?;
        self.set_fields(fields)
    }

    /// Adds an item to a phase's definition. A new task goes to the phase's file alone.
    pub(super) fn declare(&mut self, id: PhaseId, item: &Declared) -> Result<()> {
        let phase = self.plan.phase(id)?;
        let listed: Vec<&Declared> = phase.declared.iter().filter(|other| other.list == item.list).collect();
        let values: Vec<Value> = listed.iter().copied().chain([item]).map(Declared::to_value).collect();
        let whole = Field::set(phase, item.list.key(), values);
        let field = match listed.first() {
            _ if item.list == List::Tasks => return Ok(()),
            Some(first) if first.pointer != whole.pointer => {
                Field { phase: id, pointer: whole.pointer + "/-", value: Some(item.to_value()) }
            }
            _ => whole,
        };
        self.set_fields(vec![field])
    }

    /// Shows in a phase's file whether it has a receipt.
    pub(super) fn stamp(&mut self, id: PhaseId) -> Result<()> {
        let Some(mut source) = self.checklist(id)?.map(|checklist| checklist.source) else { return Ok(()) };
        let pin = self.lock.phases.get(&id).filter(|pin| pin.receipt.is_some());
        source.set_marked("lock", pin.map(|pin| self.render("locked", pin)).transpose()?.as_deref())?;
        self.put_phase_file(source);
        Ok(())
    }

    fn source_of<'s>(&'s self, gate: &'s Gate, in_plan: bool) -> &'s Source {
        gate.checklist.as_ref().filter(|_| !in_plan).map_or(&self.plan.source, |checklist| &checklist.source)
    }

    fn apply(&mut self, gate: &Gate, edits: Edits) -> Result<()> {
        if let Some(checklist) = gate.checklist.as_ref().filter(|_| !edits.file.is_empty()) {
            let mut source = checklist.source.clone();
            source.edit(edits.file);
            self.put_phase_file(source);
        }
        self.edit_plan(edits.plan)
    }
}
