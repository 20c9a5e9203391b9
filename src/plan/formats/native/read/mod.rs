//! Reads a plan, whether overseer wrote it or a person did, in whatever layout.

pub(crate) mod definition;
pub(crate) mod entries;
mod layout;
mod lists;
mod progress;
mod tables;
mod title;
pub(crate) mod words;

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::markdown;
use crate::error::{Code, Error, Result};
use crate::plan::formats::source::Source;
use crate::plan::model::{Declared, List, Phase, PhaseId, Plan, Section, Status};
use definition::Definition;
use entries::Entry;
pub(crate) use layout::Form;
use layout::{Found, Layout};
use title::Word;
use words::{Mark, Part, Words};

const MAX_PHASES: usize = 5_000;

/// How sure it is that a file is a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Plan,
    /// Only phases that are called so count.
    Perhaps,
    /// Only a plan with fenced definitions counts.
    Normalised,
}

/// `None` if the file's phases cannot be told.
pub fn plan(source: &Source, words: &Words, expect: Expect) -> Result<Option<Plan>> {
    let blocks = markdown::outline(&source.text);
    let layout = Layout::new(&source.text, &blocks, words);
    let unworded = || (expect == Expect::Plan).then(|| layout.unworded()).flatten();
    let is_strong = |found: &Found| matches!(found.title.word, Word::Known(rank) if words.is_strong(rank));
    let worded = || layout.worded().filter(|found| expect == Expect::Plan || found.iter().all(is_strong));
    let Some(found) = layout.defined().or_else(worded).or_else(unworded) else { return Ok(None) };
    if found.len() > MAX_PHASES {
        let message = format!("{} has more than the limit of {MAX_PHASES} phases", source.path);
        return Err(Error::new(Code::LIMIT_EXCEEDED, message).with_help("merge some, or move them elsewhere"));
    }
    let places: Vec<_> = found.iter().map(|found| definition::find(&layout, found)).collect();
    if expect == Expect::Normalised
        && places.iter().flatten().all(|place| place.fence == definition::Fence::Absent)
    {
        return Ok(None);
    }
    let read =
        |place: &Option<_>| place.as_ref().map(|place| definition::read(source, place, words)).transpose();
    let definitions = places.iter().map(read).collect::<Result<Vec<_>>>()?;
    let ids = ids(source, &layout, &found, &definitions)?;
    let is_stated = |definition: &Option<Definition>| {
        definition.as_ref().is_some_and(|definition| definition.status.is_some())
    };
    let marks: Vec<Vec<Mark>> = (found.iter().zip(&definitions))
        .map(
            |(found, definition)| {
                if is_stated(definition) { Vec::new() } else { progress::stated(&layout, found) }
            },
        )
        .collect();
    let any_marked_done = marks.iter().flatten().any(|&mark| mark == Mark::Done);

    let mut reader = Reader { layout: &layout, any_marked_done, notes: Vec::new() };
    let mut phases = Vec::new();
    for (at, (definition, place)) in definitions.into_iter().zip(places).enumerate() {
        let section = reader.section(&found[at], place);
        phases.push(reader.phase(ids[at], &found[at], section, definition, &marks[at]));
    }
    let current = (phases.iter().position(|phase| phase.written_status == Status::Current))
        .or_else(|| phases.iter().position(|phase| phase.written_status != Status::Locked));
    if let Some(current) = current {
        phases[current].status = Status::Current;
    }
    Ok(Some(Plan { source: source.clone(), phases, notes: reader.notes }))
}

/// A defined id stands. The others are the numbers as written or, unless those are distinct, positions.
fn ids(
    source: &Source,
    layout: &Layout,
    found: &[Found],
    definitions: &[Option<Definition>],
) -> Result<Vec<PhaseId>> {
    let defined: Vec<_> = definitions.iter().map(|definition| definition.as_ref()?.id).collect();
    let mut taken = FxHashSet::default();
    for (found, id) in found.iter().zip(&defined).filter_map(|(found, id)| Some((found, (*id)?))) {
        if !taken.insert(id) {
            let span = layout.blocks[found.at].lines.clone();
            return Err(source.error(
                span,
                format!("two phases have the id {id}"),
                "give each an id of its own",
            ));
        }
    }
    let none_defined = taken.is_empty();
    let written = |found: &Found| found.title.label.as_ref()?.parse::<PhaseId>().ok();
    let ids: Vec<_> = (found.iter().zip(defined))
        .map(|(found, id)| id.or_else(|| written(found).filter(|id| taken.insert(*id))))
        .collect();
    if none_defined && ids.contains(&None) {
        return Ok((1..).map(PhaseId).take(found.len()).collect());
    }
    let mut last = taken.into_iter().max().unwrap_or_default();
    let mut unused = || {
        last = last.next();
        last
    };
    Ok(ids.into_iter().map(|id| id.unwrap_or_else(&mut unused)).collect())
}

/// A tick that serves as a bullet would make an open item look done. A box's text must stay as it is,
/// or the copy would be a second item.
fn wording(entry: &Entry) -> &str {
    let bare = entry.text.trim_start_matches(title::is_decoration);
    if entry.checkbox.is_some() || bare.is_empty() { &entry.text } else { bare }
}

struct Reader<'a> {
    layout: &'a Layout<'a>,
    any_marked_done: bool,
    notes: Vec<String>,
}

impl Reader<'_> {
    fn phase(
        &mut self,
        id: PhaseId,
        found: &Found,
        section: Section,
        definition: Option<Definition>,
        marks: &[Mark],
    ) -> Phase {
        let mut entries = self.entries(found);
        if let Some(place) = &section.definition {
            entries.retain(|entry| !place.yaml.contains(&entry.lines.start));
        }
        let is_defined = definition.is_some();
        let definition = definition.unwrap_or_else(|| self.lift(id, found, &entries));
        let seeds = if is_defined { Vec::new() } else { self.seeds(found, &entries) };
        entries.retain(|entry| entry.checkbox.is_some());
        let written_status = definition.status.unwrap_or_else(|| self.status(id, found, marks, &entries));
        let title = &found.title;
        let label = title.label.clone().filter(|label| label.parse().ok() != Some(id));
        Phase {
            id,
            label: definition.label.or(label),
            name: definition
                .name
                .unwrap_or_else(|| if title.name.is_empty() { &title.whole } else { &title.name }.clone()),
            status: if written_status == Status::Locked { Status::Locked } else { Status::Pending },
            written_status,
            description: definition.description,
            declared: definition.items,
            dependencies: definition.dependencies,
            boxes: entries,
            seeds,
            keys: definition.keys,
            section,
        }
    }

    fn entries(&self, found: &Found) -> Vec<Entry> {
        let places =
            std::iter::once(found).chain(found.repeats.iter().filter(|repeat| repeat.form == found.form));
        places
            .flat_map(|place| entries::entries(&self.layout.blocks[place.body.clone()], self.layout.words))
            .collect()
    }

    /// The definition that a phase's prose amounts to.
    fn lift(&mut self, id: PhaseId, found: &Found, entries: &[Entry]) -> Definition {
        if found.repeats.iter().any(|repeat| repeat.form == Form::Heading && repeat.title.separated) {
            self.notes.push(format!("phase {id} has more than one heading; they are read as one phase"));
        }
        let mut seen = FxHashSet::default();
        let listed = entries.iter().filter(|entry| !entry.text.is_empty() && seen.insert(&entry.text));
        let items = listed.filter_map(|entry| {
            Some(Declared::new(entry.list().filter(|list| *list != List::Tasks)?, wording(entry)))
        });
        let description = entries::description(&self.layout.blocks[found.body.clone()], self.layout.words);
        Definition { description, items: items.collect(), ..Definition::default() }
    }

    /// What a phase without boxes lists as its work.
    fn seeds(&self, found: &Found, entries: &[Entry]) -> Vec<String> {
        if entries.iter().any(|entry| entry.checkbox.is_some()) {
            return Vec::new();
        }
        let parts: Vec<&Found> = progress::subsections(self.layout, found).collect();
        let own_end = parts.first().map_or(usize::MAX, |part| self.layout.blocks[part.at].lines.start);
        let texts = |keep: &dyn Fn(&Entry) -> bool| {
            entries.iter().filter(|entry| keep(entry)).map(|entry| wording(entry).to_owned()).collect()
        };
        let numbered =
            parts.iter().filter(|part| progress::is_numbered(part)).map(|part| part.title.whole.clone());
        let has_items = entries.iter().any(|entry| entry.list().is_some());
        let choices: [Vec<String>; 4] = [
            texts(&|entry| entry.part == Some(Part::Tasks)),
            numbered.collect(),
            texts(&|entry| entry.part.is_none() && entry.lines.start < own_end),
            texts(&|entry| entry.part.is_none() && !has_items),
        ];
        choices.into_iter().find(|tasks| !tasks.is_empty()).unwrap_or_default()
    }

    /// Where marks disagree, the least done one stands.
    fn status(&mut self, id: PhaseId, found: &Found, marks: &[Mark], boxes: &[Entry]) -> Status {
        let stated = marks.iter().copied().min();
        let open = boxes
            .iter()
            .filter_map(|entry| entry.checkbox.as_ref())
            .filter(|checkbox| !checkbox.ticked)
            .count();
        self.notes.extend(match stated {
            Some(Mark::Done) if open > 0 => {
                Some(format!("phase {id} is marked done, but {open} of its boxes are open"))
            }
            Some(Mark::Done) | None => None,
            Some(Mark::Dropped) => {
                Some(format!("phase {id} is marked as abandoned; it is pending until it is removed"))
            }
            Some(_) => marks
                .contains(&Mark::Done)
                .then(|| format!("phase {id} is marked both done and not done; it is read as not done")),
        });
        let mark = stated.or_else(|| progress::implied(self.layout, found, boxes, self.any_marked_done));
        mark.map_or(Status::Pending, Status::from)
    }

    fn section(&self, found: &Found, definition: Option<definition::Place>) -> Section {
        let Layout { blocks, text, .. } = *self.layout;
        let title = &blocks[found.at];
        let bytes = |blocks_end: usize| -> Range<usize> {
            title.lines.start..blocks.get(blocks_end).map_or(text.len(), |next| next.lines.start)
        };
        let above = found.parent.and_then(|parent| blocks[parent].level());
        Section {
            form: found.form,
            level: title.level().unwrap_or_else(|| above.map_or(2, |level| (level + 1).min(6))),
            title: title.lines.clone(),
            span: bytes(found.body.end),
            definition,
        }
    }
}
