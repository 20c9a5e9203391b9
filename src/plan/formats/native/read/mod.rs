//! Reads a plan, whether overseer wrote it or a person did, in whatever layout.

mod candidate;
mod choice;
pub mod definition;
pub mod entries;
mod layout;
pub mod lifting;
mod links;
mod lists;
mod progress;
mod tables;
pub mod title;
mod topics;
pub mod words;

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::document::markdown::blocks;
use crate::error::Result;
use crate::plan::address::{FormatName, PhaseId, PlanKey};
use crate::plan::formats::text_file::TextFile;
use crate::plan::item::{List, NewItem};
use crate::plan::model::{MAX_PHASES, Phase, PhaseState, Plan};
use crate::repo::RepoPath;
use crate::text::shorten;
use candidate::Candidate;
pub use candidate::Form;
use definition::{Declared, Fence, PhaseDefinition, YamlPlace};
use entries::{Listed, Shift};
use layout::Layout;
use lifting::Lifter;
use tables::Table;
use title::Word;
use words::{Mark, Words};

/// How sure it is that a file is a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Plan,
    /// Only phases that are called so count.
    Perhaps,
    /// Only a plan with fenced definitions counts.
    Normalised,
}

/// Where a phase is written, and what it says there that the model leaves out.
#[derive(Debug, Clone)]
pub struct PhaseSection {
    pub form: Form,
    /// The level that its heading has, or would have.
    pub level: usize,
    pub title: Range<usize>,
    pub span: Range<usize>,
    pub definition: Option<YamlPlace>,
    /// The keys of its definition, as they are spelt.
    pub keys: Vec<String>,
    pub written_state: PhaseState,
    pub declared: Vec<Declared>,
    pub boxes: Vec<Listed>,
    /// The work that its prose lists without boxes, if it has no definition.
    pub seeds: Vec<NewItem>,
    /// The file that its prose links to, if it has no definition.
    pub link: Option<RepoPath>,
    /// Its own file, where that is not the usual one.
    pub file: Option<RepoPath>,
    /// Nothing but boxes says whether it is done.
    pub goes_by_boxes: bool,
    /// Nothing outside its span says anything of it, so it can be read again alone.
    pub stands_alone: bool,
}

impl PhaseSection {
    /// The definition's own spelling of a key.
    pub fn spelling(&self, key: &str) -> Option<&str> {
        self.keys.iter().map(String::as_str).find(|spelt| definition::canonical(spelt) == key)
    }

    pub fn shift(&mut self, shift: Shift) {
        shift.apply(&mut self.title);
        shift.apply(&mut self.span);
        if let Some(place) = &mut self.definition {
            shift.apply(&mut place.yaml);
        }
        self.boxes.iter_mut().for_each(|entry| entry.shift(shift));
    }
}

/// The plan with one section for each phase, or `None` if the file's phases cannot be told.
pub fn plan(source: &TextFile, words: &Words, expect: Expect) -> Result<Option<(Plan, Vec<PhaseSection>)>> {
    let blocks = blocks::outline(&source.text);
    let layout = Layout::new(&source.text, &blocks, words);
    let Some(found) = choose(&layout, expect) else { return Ok(None) };
    if found.len() > MAX_PHASES {
        return Err(Plan::too_many_phases(&source.path));
    }
    let places: Vec<_> = found.iter().map(|found| definition::find(&source.text, &blocks, found)).collect();
    if expect == Expect::Normalised && places.iter().flatten().all(|place| place.fence == Fence::Absent) {
        return Ok(None);
    }
    let read =
        |place: &Option<_>| place.as_ref().map(|place| definition::read(source, place, words)).transpose();
    let definitions = places.iter().map(read).collect::<Result<Vec<_>>>()?;
    let ids = ids(source, &layout, &found, &definitions)?;
    let marks_of = |(found, definition): (&Candidate, &Option<PhaseDefinition>)| match definition {
        Some(PhaseDefinition { status: Some(_), .. }) => Vec::new(),
        _ => progress::stated(&layout, found),
    };
    let marks: Vec<Vec<Mark>> = found.iter().zip(&definitions).map(marks_of).collect();
    let any_marked_done = marks.iter().flatten().any(|&mark| mark == Mark::Done);

    let mut reader = PhaseReader {
        layout: &layout,
        path: &source.path,
        any_marked_done,
        notes: Vec::new(),
        left_out: IndexMap::new(),
    };
    let written = definitions.into_iter().zip(places).map(|(definition, place)| definition.zip(place));
    let (mut phases, sections): (Vec<_>, Vec<_>) = written
        .enumerate()
        .map(|(at, written)| reader.phase(ids[at], &found[at], written, &marks[at]))
        .unzip();
    settle_states(&mut phases, &sections);
    let (key, format, path) = (PlanKey::NATIVE, FormatName::Overseer, source.path.clone());
    Ok(Some((Plan { key, format, path, phases, notes: reader.into_notes() }, sections)))
}

fn choose(layout: &Layout, expect: Expect) -> Option<Vec<Candidate>> {
    let is_strong =
        |found: &Candidate| matches!(found.title.word, Word::Known(rank) if layout.words.is_strong(rank));
    choice::defined(layout).or_else(|| match expect {
        Expect::Plan => choice::worded(layout).or_else(|| choice::unworded(layout)),
        Expect::Perhaps | Expect::Normalised => {
            choice::worded(layout).filter(|found| found.iter().all(is_strong))
        }
    })
}

/// The current phase is the first that is written so, or else the first that is not locked.
pub fn settle_states(phases: &mut [Phase], sections: &[PhaseSection]) {
    let current = (sections.iter().position(|section| section.written_state == PhaseState::Current))
        .or_else(|| sections.iter().position(|section| section.written_state != PhaseState::Locked));
    for (at, (phase, section)) in phases.iter_mut().zip(sections).enumerate() {
        phase.state = match section.written_state {
            PhaseState::Locked => PhaseState::Locked,
            _ if Some(at) == current => PhaseState::Current,
            PhaseState::Current | PhaseState::Pending => PhaseState::Pending,
        };
    }
}

/// A defined id stands. The others are the numbers as written or, if one is missing or repeated, positions.
fn ids(
    source: &TextFile,
    layout: &Layout,
    found: &[Candidate],
    definitions: &[Option<PhaseDefinition>],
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
    let label = |found: &Candidate| found.title.label.as_ref()?.parse::<PhaseId>().ok();
    // Beside numbers, a position would pass for another phase's number. Among letters it cannot.
    let has_numbers =
        found.iter().filter_map(label).any(|id| id.to_string().starts_with(|c: char| c.is_ascii_digit()));
    let written = |found: &Candidate| label(found).filter(|id| has_numbers && id.is_numeral());
    let ids: Vec<_> = (found.iter().zip(defined))
        .map(|(found, id)| id.or_else(|| written(found).filter(|id| taken.insert(*id))))
        .collect();
    if none_defined && ids.contains(&None) {
        return Ok((1..).map(PhaseId::from).take(found.len()).collect());
    }
    let mut last = taken.into_iter().max().unwrap_or_default();
    let mut unused = || {
        last = last.next();
        last
    };
    Ok(ids.into_iter().map(|id| id.unwrap_or_else(&mut unused)).collect())
}

struct PhaseReader<'a> {
    layout: &'a Layout<'a>,
    path: &'a RepoPath,
    any_marked_done: bool,
    notes: Vec<String>,
    /// What was not taken, and from which phases.
    left_out: IndexMap<String, Vec<PhaseId>>,
}

impl PhaseReader<'_> {
    fn phase(
        &mut self,
        id: PhaseId,
        found: &Candidate,
        written: Option<(PhaseDefinition, YamlPlace)>,
        marks: &[Mark],
    ) -> (Phase, PhaseSection) {
        let (mut entries, (definition, place)) = (self.entries(found), written.unzip());
        if let Some(place) = &place {
            entries.retain(|entry| !place.yaml.contains(&entry.lines.start));
        }
        let link = if definition.is_some() { None } else { self.link(found) };
        let (definition, seeds) =
            definition.map_or_else(|| self.lift(id, found, &entries), |definition| (definition, Vec::new()));
        entries.retain(|entry| entry.checkbox.is_some());
        let state = definition.status.unwrap_or_else(|| self.status(id, found, marks, &entries));
        let is_adopted = place.as_ref().is_some_and(|place| place.fence == Fence::Closed);
        let is_stated = definition.id.is_some() && definition.status.is_some();
        let title = &found.title;
        let name = if title.name.is_empty() { &title.whole } else { &title.name };
        let phase = Phase {
            id,
            label: definition
                .label
                .or_else(|| title.label.clone().filter(|label| label.parse().ok() != Some(id)))
                .or_else(|| id.label().map(str::to_owned)),
            name: definition.name.unwrap_or_else(|| name.clone()),
            state,
            description: definition.description,
            dependencies: definition.dependencies,
            is_editable: place.is_some(),
            is_adopted,
        };
        let Layout { blocks, text, .. } = *self.layout;
        let (heading, above) = (&blocks[found.at], found.parent.and_then(|parent| blocks[parent].level()));
        let section = PhaseSection {
            form: found.form,
            level: heading.level().unwrap_or_else(|| above.map_or(2, |level| (level + 1).min(6))),
            title: heading.lines.clone(),
            span: heading.lines.start..blocks.get(found.body.end).map_or(text.len(), |next| next.lines.start),
            definition: place,
            keys: definition.keys,
            written_state: state,
            declared: definition.items,
            boxes: entries,
            seeds,
            link,
            file: definition.file,
            goes_by_boxes: marks.is_empty() && !self.any_marked_done,
            stands_alone: is_adopted && is_stated && found.repeats.is_empty(),
        };
        (phase, section)
    }

    fn entries(&self, found: &Candidate) -> Vec<Listed> {
        let places =
            std::iter::once(found).chain(found.repeats.iter().filter(|repeat| repeat.form == found.form));
        places
            .flat_map(|place| entries::entries(&self.layout.blocks[place.body.clone()], self.layout.words))
            .collect()
    }

    /// The rows and lines that stand for the phase: its own, and those of summaries.
    fn own_lines(found: &Candidate) -> impl Iterator<Item = &Candidate> {
        std::iter::once(found).chain(&found.repeats)
    }

    fn link(&self, found: &Candidate) -> Option<RepoPath> {
        let Layout { blocks, words, .. } = *self.layout;
        let own: Vec<_> = Self::own_lines(found).map(|place| &blocks[place.at]).collect();
        links::phase_file(self.path, found.title.label.as_deref(), &own, &blocks[found.body.clone()], words)
    }

    /// The definition that a phase's prose amounts to, and its tasks.
    fn lift(
        &mut self,
        id: PhaseId,
        found: &Candidate,
        entries: &[Listed],
    ) -> (PhaseDefinition, Vec<NewItem>) {
        let Layout { blocks, words, .. } = *self.layout;
        if found.repeats.iter().any(|repeat| repeat.form == Form::Heading && repeat.title.separated) {
            self.notes.push(format!("phase {id} has more than one heading; they are read as one phase"));
        }
        let mut lifter = Lifter::new(words);
        for place in Self::own_lines(found) {
            let table = if place.form == Form::Row { Table::around(blocks, place.at) } else { None };
            match table {
                Some(table) => lifter.read_row(&table, &blocks[place.at]),
                None if place.form == found.form => lifter.read(&blocks[place.body.clone()], entries),
                None => {}
            }
        }
        let lifted = lifter.finish();
        lifted.left_out.into_iter().for_each(|what| self.left_out.entry(what).or_default().push(id));
        let (tasks, others): (Vec<_>, Vec<_>) =
            lifted.items.into_iter().partition(|item| item.list == List::Tasks);
        let items = others.into_iter().map(|item| Declared { item, pointer: String::new() }).collect();
        let description = entries::description(&blocks[found.body.clone()], words);
        (PhaseDefinition { description, items, ..PhaseDefinition::default() }, tasks)
    }

    /// What several phases leave out alike is said once.
    fn into_notes(self) -> Vec<String> {
        let mut by_phases = IndexMap::<Vec<PhaseId>, Vec<String>>::new();
        self.left_out.into_iter().for_each(|(what, phases)| by_phases.entry(phases).or_default().push(what));
        let left_out = by_phases.into_iter().map(|(phases, what)| {
            let phases: Vec<String> = phases.iter().map(PhaseId::to_string).collect();
            format!(
                "not required in phase {}: {}",
                shorten(&phases.join(", "), 80),
                shorten(&what.join(", "), 400)
            )
        });
        self.notes.into_iter().chain(left_out).collect()
    }

    /// Where marks disagree, the least done one stands.
    fn status(&mut self, id: PhaseId, found: &Candidate, marks: &[Mark], boxes: &[Listed]) -> PhaseState {
        let stated = marks.iter().copied().min();
        let boxes: &Vec<Listed> =
            &boxes.iter().filter(|entry| !entry.is_put_off(self.layout.words)).cloned().collect();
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
        mark.map_or(PhaseState::Pending, PhaseState::from)
    }
}
