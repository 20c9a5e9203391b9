//! Decides which headings, lines or table rows of a file are its phases.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::definition;
use super::title::{Title, Word};
use super::words::{Words, fold};
use super::{lists, tables};
use crate::plan::formats::native::markdown::{self, Block};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Heading,
    /// A bullet or a line of text, with what follows it.
    Line,
    /// An entry of a table or summary, with no text of its own.
    Row,
}

/// A phase, by the positions of its blocks.
#[derive(Debug, Clone)]
pub struct Found {
    pub title: Title,
    pub form: Form,
    pub at: usize,
    pub body: Range<usize>,
    /// The heading that it stands under.
    pub parent: Option<usize>,
    /// Other places that bear its number.
    pub repeats: Vec<Found>,
}

impl Found {
    /// The label in a form in which `01` equals `1`.
    pub fn key(&self) -> Option<String> {
        Some(self.title.label.as_ref()?.trim_start_matches('0').to_lowercase())
    }

    pub fn is_named_like(&self, other: &Self) -> bool {
        let (one, other) = (fold(&self.title.name), fold(&other.title.name));
        one.starts_with(&other) || other.starts_with(&one)
    }
}

pub struct Layout<'a> {
    pub text: &'a str,
    pub blocks: &'a [Block<'a>],
    pub words: &'a Words<'a>,
    /// Every heading, as though it were a phase.
    headings: Vec<Found>,
}

impl<'a> Layout<'a> {
    pub fn new(text: &'a str, blocks: &'a [Block<'a>], words: &'a Words<'a>) -> Self {
        let (mut headings, mut open) = (Vec::<Found>::new(), Vec::<(usize, usize)>::new());
        for (at, block) in blocks.iter().enumerate() {
            let Some(level) = block.level() else { continue };
            while let Some((_, closed)) = open.pop_if(|(above, _)| *above >= level) {
                headings[closed].body.end = at;
            }
            let parent = open.last().map(|&(_, parent)| headings[parent].at);
            open.push((level, headings.len()));
            let (title, body) = (Title::parse(block.text, words), at + 1..blocks.len());
            headings.push(Found { title, form: Form::Heading, at, body, parent, repeats: Vec::new() });
        }
        Self { text, blocks, words, headings }
    }

    pub fn headings_in(&self, blocks: Range<usize>) -> &[Found] {
        let from = |at: usize| self.headings.partition_point(|heading| heading.at < at);
        &self.headings[from(blocks.start)..from(blocks.end)]
    }

    /// The nearest heading at or above a block.
    pub fn heading_over(&self, at: usize) -> Option<&Found> {
        self.headings_in(0..at + 1).last()
    }

    /// The phases of a plan in which some have a YAML definition, with any added by hand since.
    pub fn defined(&self) -> Option<Vec<Found>> {
        let defined: Vec<&Found> = self.headings.iter().filter(|found| self.is_defined(found)).collect();
        // A number alone says little, so such a heading must stand beside the others.
        let shape = |found: &Found| {
            (found.title.word.clone(), self.level(found), found.parent.filter(|_| !found.title.is_known()))
        };
        let shapes: FxHashSet<_> = defined.iter().map(|found| shape(found)).collect();
        let words: FxHashSet<_> =
            defined.iter().filter(|found| found.title.is_known()).map(|found| &found.title.word).collect();
        let (mut inside, mut phases) = (0, Vec::new());
        for found in &self.headings {
            let wraps = self.headings_in(found.body.clone()).iter().any(|inner| self.is_defined(inner));
            let alike = words.contains(&found.title.word)
                || (found.title.label.is_some() && shapes.contains(&shape(found)));
            if self.is_defined(found) || (alike && !wraps && found.at >= inside) {
                inside = found.body.end;
                phases.push(found.clone());
            }
        }
        let mut phases = self.merge(phases);
        phases.retain(|found| {
            self.is_defined(found) || shapes.contains(&shape(found)) && found.title.separated
        });
        (!defined.is_empty()).then_some(phases)
    }

    /// The phases of a plan that numbers them with one of `phase_words`.
    pub fn worded(&self) -> Option<Vec<Found>> {
        let summaries = [tables::phases(self), lists::worded(self)];
        let several = |phases: &&Vec<Found>| phases.len() > 1;
        let mut groups = self.by_word(Title::is_known);
        let summary = summaries.iter().filter(several).min_by_key(|rows| &rows[0].title.word);
        let headed = match groups.iter().position(|group| group.len() > 1) {
            Some(at) => groups.swap_remove(at),
            None => groups
                .into_iter()
                .find(|one| summary.is_some_and(|rows| covers(rows, one)))
                .unwrap_or_default(),
        };
        if headed.is_empty() {
            return summary.cloned();
        }
        Some(summaries.iter().fold(headed, |headed, rows| with_summary(headed, rows)))
    }

    /// The phases of a file that is known to be a plan, however they are introduced.
    pub fn unworded(&self) -> Option<Vec<Found>> {
        let several = |phases: &Vec<Found>| phases.len() > 1;
        let unknown = || {
            let groups = self.by_word(|title| matches!(title.word, Word::Unknown(_)) && title.separated);
            groups.into_iter().filter(several).min_by_key(|group| (self.level(&group[0]), group[0].at))
        };
        let only = || self.by_word(|title| title.is_known() && title.separated).into_iter().next();
        (self.numbered().or_else(unknown))
            .or_else(|| Some(lists::numbered(self)).filter(several))
            .or_else(|| self.marked())
            .or_else(only)
    }

    /// The phases that each word gives, likeliest word first.
    fn by_word(&self, accept: impl Fn(&Title) -> bool) -> Vec<Vec<Found>> {
        let mut groups = BTreeMap::<&Word, Vec<&Found>>::new();
        for found in self.headings.iter().filter(|found| accept(&found.title)) {
            groups.entry(&found.title.word).or_default().push(found);
        }
        let groups = groups.into_values().map(|group| self.merge(outermost(&group)));
        groups.filter(|group| !group.is_empty() && !self.are_steps(group)).collect()
    }

    /// Whether these are spread over other numbered sections, as "Step 1" is over "M1" and "M2".
    fn are_steps(&self, group: &[Found]) -> bool {
        let parents = group.iter().filter_map(|found| self.heading_over(found.parent?));
        let numbered =
            parents.filter(|parent| matches!(parent.title.word, Word::Unknown(_) | Word::Known(_)));
        group[0].title.word != Word::Known(0)
            && numbered.map(|parent| parent.at).collect::<FxHashSet<_>>().len() > 1
    }

    /// Headings such as "1. Setup". Any document has those, so there must be a sign that they are phases.
    fn numbered(&self) -> Option<Vec<Found>> {
        let tracked = |found: &&&Found| found.title.mark.is_some() || self.has_boxes(found);
        let groups = self.siblings(|found| found.title.word == Word::Absent && found.title.separated);
        let mut groups = groups.iter().filter(|(_, group)| group.len() > 1);
        let announced = groups.clone().rfind(|(parent, _)| self.announces_phases(**parent));
        let (_, group) = announced
            .or_else(|| groups.find(|(_, group)| group.iter().filter(tracked).count() * 2 > group.len()))?;
        Some(self.merge(outermost(group)))
    }

    /// Headings such as "DONE: Import". An unmarked one among them might be a phase too, so there is none.
    fn marked(&self) -> Option<Vec<Found>> {
        let is_marked = |found: &Found| {
            found.title.mark.is_some() && self.words.group(self.blocks[found.at].text).is_none()
        };
        self.siblings(|_| true).into_values().find_map(|group| {
            let rest: Vec<Found> = group.into_iter().skip_while(|found| !is_marked(found)).cloned().collect();
            (rest.len() > 1 && rest.iter().all(is_marked)).then_some(rest)
        })
    }

    fn siblings(&self, accept: impl Fn(&Found) -> bool) -> IndexMap<Option<usize>, Vec<&Found>> {
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for found in self.headings.iter().filter(|found| accept(found)) {
            groups.entry(found.parent).or_default().push(found);
        }
        groups
    }

    /// Whether a heading says that phases follow, as "Build phases" does and "Phase 2" does not.
    pub fn announces_phases(&self, heading: Option<usize>) -> bool {
        let heading = heading.and_then(|at| self.heading_over(at));
        heading.is_some_and(|heading| {
            !heading.title.is_known() && self.words.mentions_phases(&heading.title.whole)
        })
    }

    /// Joins places that bear one number into one phase, unless they are plainly different phases.
    pub fn merge(&self, mut candidates: Vec<Found>) -> Vec<Found> {
        let mut levels = BTreeMap::<usize, usize>::new();
        for found in candidates.iter().filter(|found| found.title.separated) {
            *levels.entry(self.level(found)).or_default() += 1;
        }
        let usual = levels.iter().rev().max_by_key(|(_, count)| **count).map(|(level, _)| *level);
        let is_usual = |found: &Found| usual.is_none_or(|usual| self.level(found) == usual);
        candidates.sort_by_cached_key(|found| {
            (!self.is_defined(found), !is_usual(found), !found.title.separated, found.at)
        });

        let (mut phases, mut by_key) = (Vec::<Found>::new(), BTreeMap::<String, usize>::new());
        for found in candidates {
            let stands_alone = is_usual(&found) && found.title.separated && found.form == Form::Heading;
            match found.key().and_then(|key| by_key.get(&key)).map(|&at| &mut phases[at]) {
                Some(first)
                    if !self.is_defined(&found)
                        && (!stands_alone || self.is_defined(first) || first.is_named_like(&found)) =>
                {
                    first.repeats.push(found)
                }
                None if !self.is_defined(&found) && !is_usual(&found) && !found.title.separated => {}
                _ => {
                    if let Some(key) = found.key() {
                        by_key.entry(key).or_insert(phases.len());
                    }
                    phases.push(found);
                }
            }
        }
        phases.sort_by_key(|found| found.at);
        // A phase ends where the next begins, even at a deeper level.
        for next in 1..phases.len() {
            phases[next - 1].body.end = phases[next - 1].body.end.min(phases[next].at);
        }
        phases
    }

    fn level(&self, found: &Found) -> usize {
        self.blocks[found.at].level().unwrap_or_default()
    }

    fn is_defined(&self, found: &Found) -> bool {
        definition::find(self, found).is_some()
    }

    fn has_boxes(&self, found: &Found) -> bool {
        let ticks = &self.words.settings.ticks;
        self.blocks[found.body.clone()].iter().any(|block| !markdown::checkboxes(block, ticks).is_empty())
    }
}

/// Those that are not inside another. One that wraps several others, such as a title, gives way to them.
fn outermost(group: &[&Found]) -> Vec<Found> {
    let keys: FxHashSet<String> = group.iter().filter_map(|found| found.key()).collect();
    let spans_others = |found: &Found| {
        found
            .key()
            .is_some_and(|key| key.split_once(['-', '–']).is_some_and(|(first, _)| keys.contains(first)))
    };
    let (mut inside, mut outer) = (0, Vec::new());
    for found in group.iter().filter(|found| !spans_others(found)) {
        if found.at >= inside {
            inside = found.body.end;
            outer.push((*found).clone());
        }
    }
    match outer.as_slice() {
        [only] if only.at == group[0].at && group.len() > 2 => outermost(&group[1..]),
        _ => outer,
    }
}

/// Whether a summary lists these phases, in their order.
fn covers(rows: &[Found], phases: &[Found]) -> bool {
    let mut rest = rows.iter();
    phases.iter().all(|phase| rest.any(|row| row.key() == phase.key() && row.title.word == phase.title.word))
}

/// Adds what a table or list says of the phases, and the phases that only it knows.
fn with_summary(mut phases: Vec<Found>, rows: &[Found]) -> Vec<Found> {
    let as_row =
        |row: &Found| Found { form: Form::Row, body: row.at..row.at, repeats: Vec::new(), ..row.clone() };
    if rows.len() > phases.len() && covers(rows, &phases) {
        let mut headed = phases.into_iter().peekable();
        let pick =
            |row: &Found| headed.next_if(|phase| phase.key() == row.key()).unwrap_or_else(|| as_row(row));
        phases = rows.iter().map(pick).collect();
    }
    let by_key: BTreeMap<_, &Found> =
        rows.iter().filter_map(|row| Some(((&row.title.word, row.key()?), row))).collect();
    for phase in &mut phases {
        let row = phase.key().and_then(|key| by_key.get(&(&phase.title.word, key)).map(|row| as_row(row)));
        phase.repeats.extend(row);
    }
    phases
}
