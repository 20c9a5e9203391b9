//! Adds, rewords, moves and removes items, wherever they are written.

use std::ops::Range;

use serde_json::Value;

use super::files::PlanFiles;
use super::listing;
use super::mentions::{self, Mention, Mentions, Splices};
use super::plan_file::YamlEdit;
use super::read::definition::{self, Declared};
use super::read::entries::Listed;
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::formats::text_file::Splice;
use crate::plan::item::{ItemId, List, NewItem};

/// A new task goes to the phase's file alone.
pub fn add(files: &mut PlanFiles, id: PhaseId, items: &[NewItem]) -> Result<()> {
    for list in [List::Deliverables, List::DoneCriteria] {
        declare(files, id, &items.iter().filter(|item| item.list == list).collect::<Vec<_>>())?;
    }
    listing::items(files, id, items)
}

pub fn replace(files: &mut PlanFiles, id: PhaseId, item: &ItemId, new: &NewItem) -> Result<()> {
    let shown = listing::shown(new.list.into(), &new.text, files.gates());
    let mut is_declared = false;
    edit(files, id, item, |mentions, _, splices| {
        for mention in &mentions.lines {
            splices.add(mention, [Splice::replace(mention.entry.text_span.clone(), shown.clone())]);
        }
        is_declared = !mentions.declared.is_empty();
        mentions
            .declared
            .iter()
            .map(|declared| (declared.pointer.clone(), Some(definition::written(new))))
            .collect()
    })?;
    if !is_declared && new.rule.is_some() {
        declare(files, id, &[new])?;
    }
    listing::items(files, id, std::slice::from_ref(new))
}

pub fn remove(files: &mut PlanFiles, id: PhaseId, item: &ItemId) -> Result<()> {
    edit(files, id, item, |mentions, _, splices| {
        for mention in &mentions.lines {
            splices.add(mention, [Splice::remove(mention.entry.lines.start..mention.entry.details_end)]);
        }
        mentions.declared.iter().map(|declared| (declared.pointer.clone(), None)).collect()
    })
}

/// Moves an item to an index among its neighbours.
pub fn move_to(files: &mut PlanFiles, id: PhaseId, item: &ItemId, to: usize) -> Result<()> {
    edit(files, id, item, |mentions, around, splices| {
        if let Some(mention) = mentions.lines.first() {
            let entries = if mention.in_plan { around.in_plan } else { around.in_file };
            splices.add(mention, moved_lines(mention, entries, to).into_iter().flatten());
        }
        let Some(&moved) = mentions.declared.first() else { return Vec::new() };
        let slots = around.declared.iter().filter(|other| other.item.list == moved.item.list);
        let mut order: Vec<&Declared> =
            slots.clone().filter(|other| other.pointer != moved.pointer).collect();
        order.insert(to.min(order.len()), moved);
        let changed = slots.zip(order).filter(|(slot, new)| slot.pointer != new.pointer);
        changed.map(|(slot, new)| (slot.pointer.clone(), Some(definition::written(&new.item)))).collect()
    })
}

/// All that a phase's files list.
struct Around<'s> {
    declared: &'s [Declared],
    in_plan: &'s [Listed],
    in_file: &'s [Listed],
}

/// `change` edits an item's lines, and gives what to set or remove in the definition, by pointer.
fn edit(
    files: &mut PlanFiles,
    id: PhaseId,
    item: &ItemId,
    change: impl FnOnce(&Mentions, &Around, &mut Splices) -> Vec<(String, Option<Value>)>,
) -> Result<()> {
    let (at, file) = (files.main.plan.position(id)?, files.phase_file(id)?);
    let (section, mut splices) = (&files.main.sections[at], Splices::default());
    let in_file = file.as_ref().map_or(&[][..], |file| &file.entries);
    let around = Around { declared: &section.declared, in_plan: &section.boxes, in_file };
    let mentions = mentions::by_item(files, id, file.as_ref())?.remove(item).unwrap_or_default();
    let fields = change(&mentions, &around, &mut splices);
    splices.apply(files, id, file)?;
    files.set_fields(fields.into_iter().map(|(pointer, value)| YamlEdit { at, pointer, value }).collect())
}

fn moved_lines(Mention { source, entry, .. }: &Mention, all: &[Listed], to: usize) -> Option<[Splice; 2]> {
    let with_children = |entry: &Listed| -> Range<usize> {
        let after = all.iter().filter(|other| other.lines.start > entry.lines.start);
        let children = after.take_while(|other| other.indent > entry.indent && other.part == entry.part);
        entry.lines.start
            ..children.last().map_or(entry.details_end, |last| last.details_end.max(entry.details_end))
    };
    // A sub-task stays with its parent.
    let is_neighbour = |other: &&Listed| {
        other.part == entry.part
            && other.indent == entry.indent
            && other.lines != entry.lines
            && (entry.indent == 0 || other.under == entry.under)
    };
    let others: Vec<&Listed> = all.iter().filter(is_neighbour).collect();
    let target =
        others.get(to).map(|next| next.lines.start).or_else(|| Some(with_children(others.last()?).end))?;
    let lines = with_children(entry);
    Some([
        Splice::lines(target, format!("{}\n", source.text[lines.clone()].trim_end())),
        Splice::remove(lines),
    ])
}

/// Adds items of one list to a phase's definition.
fn declare(files: &mut PlanFiles, id: PhaseId, items: &[&NewItem]) -> Result<()> {
    let (Some(first), at) = (items.first(), files.main.plan.position(id)?) else { return Ok(()) };
    let listed = files.main.sections[at].declared.iter().filter(|other| other.item.list == first.list);
    let all = listed.clone().map(|declared| &declared.item).chain(items.iter().copied());
    let whole = files.main.field(at, first.list.key(), all.map(definition::written).collect::<Vec<_>>());
    // Appending keeps the comments in a list. A lone value, or none, must become a list.
    let fields = if listed.clone().any(|declared| declared.pointer != whole.pointer) {
        let pointer = format!("{}/-", whole.pointer);
        let append = |item: &&NewItem| YamlEdit {
            at,
            pointer: pointer.clone(),
            value: Some(definition::written(item)),
        };
        items.iter().map(append).collect()
    } else {
        vec![whole]
    };
    files.set_fields(fields)
}
