//! GSD's roadmap, which gives each phase up to three times: in a list of boxes, a section and a table.

use std::ops::Range;

use indexmap::IndexMap;

use crate::document::markdown::boxes;
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::formats::foreign::citations;
use crate::plan::formats::foreign::task::{Task, TaskGroup};
use crate::plan::formats::foreign::task_list::TaskList;
use crate::plan::formats::native::{Mark, PhasePart, Title, Word, Words, fold};
use crate::plan::formats::text_file::TextFile;

pub struct RoadmapPhase {
    pub id: PhaseId,
    pub group: TaskGroup,
    /// Its box in the list of phases.
    pub listed: Option<Task>,
}

/// The phases in the order of their numbers, and whether each box outside them is ticked.
pub fn phases(source: &TextFile, words: &Words) -> Result<(Vec<RoadmapPhase>, Vec<bool>)> {
    let list = TaskList::read(source, words)?;
    let mut roadmap = Roadmap { list: &list, words, phases: IndexMap::new(), sections: Vec::new() };
    roadmap.read_sections();
    if roadmap.sections.is_empty() {
        roadmap.read_lines();
    }
    let strays = roadmap.read_boxes();
    roadmap.read_tables();
    let mut phases: Vec<RoadmapPhase> = roadmap.phases.into_values().collect();
    let numbers = |phase: &RoadmapPhase| -> Vec<u32> {
        phase
            .id
            .to_string()
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|part| part.parse().ok())
            .collect()
    };
    if phases.iter().all(|phase| phase.id.to_string().starts_with(|c: char| c.is_ascii_digit())) {
        phases.sort_by_cached_key(numbers);
    }
    Ok((phases, strays))
}

/// A list and an archive shorten a phase's name, or add to it.
pub fn are_alike(one: &str, other: &str) -> bool {
    let (one, other) = (fold(one), fold(other));
    one.starts_with(&other) || other.starts_with(&one)
}

struct Roadmap<'a> {
    list: &'a TaskList<'a>,
    words: &'a Words<'a>,
    /// By their numbers, without leading zeros.
    phases: IndexMap<String, RoadmapPhase>,
    /// The blocks of each section, with the position of its phase.
    sections: Vec<(Range<usize>, usize)>,
}

impl<'a> Roadmap<'a> {
    /// The number of a title such as "Phase 2.1: Trim". "Phases 1-4" sums up several.
    fn id(&self, title: &Title) -> Option<PhaseId> {
        let is_phase = matches!(title.word, Word::Known(rank) if self.words.is_phase_itself(rank));
        let label = title.label.as_ref().filter(|label| is_phase && !label.contains(['-', '–']))?;
        label.parse().ok().filter(|id: &PhaseId| id.is_numeral())
    }

    /// The position of the phase with this id, which is added if it is new.
    fn enter(&mut self, id: PhaseId, name: &str) -> usize {
        let entry = self.phases.entry(id.plain());
        let at = entry.index();
        let group =
            || TaskGroup { label: Some(id.to_string()), name: name.to_owned(), ..TaskGroup::default() };
        entry.or_insert_with(|| RoadmapPhase { id, group: group(), listed: None });
        at
    }

    fn read_sections(&mut self) {
        let (list, words) = (self.list, self.words);
        for heading in &list.headings {
            let Some(id) = self.id(&heading.title) else { continue };
            // "Phase 2 risks" only speaks of a phase.
            let is_named_again = self.phases.contains_key(&id.plain());
            if !heading.title.separated && (is_named_again || list.tasks_under(heading).is_empty()) {
                continue;
            }
            let name = if heading.title.name.is_empty() { &heading.title.whole } else { &heading.title.name };
            let at = self.enter(id, name);
            self.sections.push((heading.at..heading.end, at));
            let part = |wanted: PhasePart| {
                list.labelled(heading, |line| {
                    words.label(line).filter(|(part, _)| *part == wanted).map(|(_, rest)| rest)
                })
            };
            let status = part(PhasePart::Status).map(|status| words.status(&status));
            let group = &mut self.phases[at].group;
            group.is_marked_done |= heading.title.mark == Some(Mark::Done) || status == Some(Mark::Done);
            if !is_named_again {
                group.description = part(PhasePart::Description).unwrap_or_default();
                group.serves = list
                    .labelled(heading, |line| citations::after_label(line, words.settings))
                    .unwrap_or_default();
            }
        }
    }

    /// A roadmap without sections may start each phase with a bullet or a line that has no box.
    fn read_lines(&mut self) {
        let blocks = &self.list.blocks;
        for (at, block) in
            blocks.iter().enumerate().filter(|(_, block)| block.is_prose() && boxes::of(block).is_empty())
        {
            let title = self.title_of_line(block.text.lines().next().unwrap_or_default());
            let Some(id) = self.id(&title).filter(|_| title.separated && block.indent == 0) else { continue };
            let phase = self.enter(id, &title.name);
            self.phases[phase].group.is_marked_done |= title.mark == Some(Mark::Done);
            let headings = &self.list.headings;
            let next = headings.get(headings.partition_point(|heading| heading.at < at));
            self.sections.push((at..next.map_or(blocks.len(), |heading| heading.at), phase));
        }
    }

    fn read_boxes(&mut self) -> Vec<bool> {
        let (mut strays, mut owner) = (Vec::new(), None);
        for listed in &self.list.tasks {
            let (task, title) = (&listed.task, self.title_of_line(self.list.blocks[listed.at].text));
            let above =
                &self.sections[..self.sections.partition_point(|(blocks, _)| blocks.start < listed.at)];
            let section = above.last().filter(|(blocks, _)| listed.at < blocks.end).map(|(_, at)| *at);
            owner = owner.filter(|(indent, _)| listed.indent > *indent);
            let at = self.id(&title).filter(|_| title.separated).map(|id| self.enter(id, &title.name));
            match (at.filter(|at| self.phases[*at].listed.is_none()), owner.map(|(_, at)| at).or(section)) {
                (Some(at), _) => {
                    let phase = &mut self.phases[at];
                    phase.group.is_marked_done |= task.is_ticked;
                    phase.listed = Some(Task { id: Some(phase.id.to_string()), ..task.clone() });
                    owner = Some((listed.indent, at));
                }
                (None, Some(at)) => self.phases[at].group.tasks.push(task.clone()),
                (None, None) => strays.push(task.is_ticked),
            }
        }
        strays
    }

    /// In "**Phase 1: Name** - text" and "Phase 1: Name (3/3 plans) - completed", the name ends early.
    fn title_of_line(&self, line: &str) -> Title {
        let line = boxes::leading(line, 0).map_or(line, |found| found.text);
        let bold = line.strip_prefix("**").and_then(|rest| rest.split_once("**")).map(|(bold, _)| bold);
        let counted =
            line.match_indices(" (").find(|(at, _)| line[at + 2..].starts_with(|c: char| c.is_ascii_digit()));
        let bold = bold.map(|bold| Title::parse(bold, self.words)).filter(|title| !title.name.is_empty());
        bold.unwrap_or_else(|| Title::parse(&line[..counted.map_or(line.len(), |(at, _)| at)], self.words))
    }

    /// The rows of each table whose first column is the phase. One with a status may know phases of its own.
    fn read_tables(&mut self) {
        let mut header: Option<Vec<&str>> = None;
        for block in &self.list.blocks {
            if !block.text.starts_with('|') {
                header = None;
                continue;
            }
            let cells: Vec<&str> = boxes::cells(block.text).into_iter().map(|(_, cell)| cell).collect();
            match &header {
                Some(header) => self.read_row(header, &cells).unwrap_or_default(),
                None => header = Some(cells),
            }
        }
    }

    fn read_row(&mut self, header: &[&str], cells: &[&str]) -> Option<()> {
        let words = self.words;
        let is_phase =
            |cell: &&str| words.phase_word(&fold(cell)).is_some_and(|(rank, _)| words.is_phase_itself(rank));
        let column = header
            .iter()
            .take(2)
            .position(is_phase)
            .filter(|at| *at == 0 || !header[0].contains(char::is_alphabetic))?;
        let status =
            header.iter().position(|cell| matches!(words.label(cell), Some((PhasePart::Status, _))))?;
        let title = [cells.get(column)?, cells.first()?]
            .map(|cell| Title::parse(cell, words))
            .into_iter()
            .find(|title| title.label.is_some())?;
        let id = self.id(&Title { word: Word::Known(0), ..title.clone() })?;
        let is_only_source =
            self.sections.is_empty() && self.phases.values().all(|phase| phase.listed.is_none());
        let name = if title.name.is_empty() { cells.get(1)? } else { title.name.as_str() };
        let at =
            self.phases.get_index_of(&id.plain()).or_else(|| is_only_source.then(|| self.enter(id, name)))?;
        self.phases[at].group.is_marked_done |= words.status(cells.get(status)?) == Mark::Done;
        Some(())
    }
}
