//! The plan's main file, and what it says, kept in step through edits.
//!
//! An edit within one section reads only that section again, so a batch costs what its edits do.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

use super::read::entries::Shift;
use super::read::words::Words;
use super::read::{self, Expect, PhaseSection};
use crate::config;
use crate::document::{self, Format, NodeEdit};
use crate::error::{Code, Error, Result};
use crate::plan::INVALID_PLAN;
use crate::plan::address::PhaseId;
use crate::plan::formats::text_file::{Splice, TextFile};
use crate::plan::model::{MAX_PHASES, Phase, Plan};

const NO_PHASES: Code = Code("no_phases_found");
/// With more sections than this to edit at once, one reading of the whole file is cheaper.
const MAX_SECTIONS_ALONE: usize = 8;

pub struct PlanFile {
    pub source: TextFile,
    pub plan: Plan,
    /// One for each phase.
    pub sections: Vec<PhaseSection>,
    /// Some section has been read alone since the whole file was.
    is_patched: bool,
}

/// Sets or removes the node at a JSON pointer in the definition of the phase at a position.
pub struct YamlEdit {
    pub at: usize,
    pub pointer: String,
    pub value: Option<Value>,
}

impl PlanFile {
    pub fn read(source: TextFile, words: &Words, expect: Expect) -> Result<Option<Self>> {
        let reading = read::plan(&source, words, expect)?;
        Ok(reading.map(|(plan, sections)| Self { source, plan, sections, is_patched: false }))
    }

    /// Reads a file that is known to be a plan.
    pub fn expect(source: TextFile, words: &Words) -> Result<Self> {
        let path = source.path.clone();
        Self::read(source, words, Expect::Plan)?.ok_or_else(|| {
            Error::new(
                NO_PHASES,
                format!("cannot tell what the phases of {path} are, so nothing was changed"),
            )
            .with_help(
                "give each phase a heading such as `## Phase 1: Name`, or call plan_project with \
                     `overwrite_existing` (`overseer plan --overwrite-existing`), which keeps a backup",
            )
        })
    }

    pub fn section(&self, id: PhaseId) -> Result<&PhaseSection> {
        Ok(&self.sections[self.plan.position(id)?])
    }

    pub fn field(&self, at: usize, key: &str, value: impl Into<Value>) -> YamlEdit {
        let pointer = config::pointer("", self.sections[at].spelling(key).unwrap_or(key));
        YamlEdit { at, pointer, value: Some(value.into()) }
    }

    /// Edits anywhere in the file.
    pub fn edit(&mut self, splices: Vec<Splice>, words: &Words) -> Result<()> {
        if splices.is_empty() {
            return Ok(());
        }
        self.source.edit(splices);
        self.read_again(words)
    }

    /// Edits what is said of the phase at a position.
    pub fn edit_section(&mut self, at: usize, splices: Vec<Splice>, words: &Words) -> Result<()> {
        let PhaseSection { span, stands_alone, .. } = &self.sections[at];
        if splices.is_empty()
            || !stands_alone
            || self.has_scattered_phase()
            || !splices.iter().all(|splice| splice.is_within(span))
        {
            return self.edit(splices, words);
        }
        let (span, shift) = self.splice(span.clone(), splices);
        match self.read_alone(span.clone(), words) {
            Some((phase, section)) if phase.id == self.plan.phases[at].id && section.span == span => {
                (self.plan.phases[at], self.sections[at]) = (phase, section);
                self.settle(at + 1, shift);
                Ok(())
            }
            _ => self.read_again(words),
        }
    }

    /// Inserts the text of a section at an offset, which puts its phase at a position.
    pub fn insert_section(&mut self, at: usize, offset: usize, text: &str, words: &Words) -> Result<()> {
        let (span, shift) = self.splice(offset..offset, vec![self.source.paragraph(offset, text)]);
        match self.read_alone(span, words) {
            Some((phase, section)) if self.sections.len() < MAX_PHASES && !self.has_scattered_phase() => {
                if let Some(previous) =
                    self.sections[..at].last_mut().filter(|previous| previous.span.end == offset)
                {
                    previous.span.end = section.span.start;
                }
                self.plan.phases.insert(at, phase);
                self.sections.insert(at, section);
                self.settle(at + 1, shift);
                Ok(())
            }
            _ => self.read_again(words),
        }
    }

    pub fn remove_section(&mut self, at: usize, words: &Words) -> Result<()> {
        let PhaseSection { span, level, .. } = self.sections[at].clone();
        let removal = vec![Splice::remove(span.clone())];
        // Only among equal headings do the neighbours keep their extent.
        if !self.sections.iter().all(|section| section.stands_alone && section.level == level) {
            return self.edit(removal, words);
        }
        let (_, shift) = self.splice(span, removal);
        self.plan.phases.remove(at);
        self.sections.remove(at);
        self.settle(at, shift);
        Ok(())
    }

    pub fn set_fields(&mut self, fields: Vec<YamlEdit>, words: &Words) -> Result<()> {
        let mut by_position = BTreeMap::<usize, Vec<YamlEdit>>::new();
        for field in fields {
            by_position.entry(field.at).or_default().push(field);
        }
        if by_position.len() > MAX_SECTIONS_ALONE {
            let splices =
                by_position.iter().filter_map(|(at, fields)| self.with_fields(*at, fields).transpose());
            return self.edit(splices.collect::<Result<_>>()?, words);
        }
        for (at, fields) in by_position {
            self.edit_section(at, self.with_fields(at, &fields)?.into_iter().collect(), words)?;
        }
        Ok(())
    }

    /// Makes sure that the whole file says what its sections did one by one.
    pub fn verify(&self, words: &Words) -> Result<()> {
        if !self.is_patched {
            return Ok(());
        }
        let whole =
            read::plan(&self.source, words, Expect::Plan)?.map(|(plan, _)| plan.phases).unwrap_or_default();
        let is_kept = |at: usize, phase: &Phase| {
            whole.get(at).is_some_and(|read| {
                (read.id, read.state, read.is_adopted) == (phase.id, phase.state, phase.is_adopted)
            })
        };
        match self.plan.phases.iter().enumerate().find(|(at, phase)| !is_kept(*at, phase)) {
            Some((_, lost)) => Err(self.would_not_read_back(lost.id)),
            None => Ok(()),
        }
    }

    pub fn would_not_read_back(&self, id: PhaseId) -> Error {
        let message =
            format!("phase {id} would not read back from {}, so nothing was changed", self.source.path);
        Error::new(INVALID_PLAN, message).with_help("close any code fence or HTML comment that is left open")
    }

    fn with_fields(&self, at: usize, fields: &[YamlEdit]) -> Result<Option<Splice>> {
        let Some(place) = &self.sections[at].definition else { return Ok(None) };
        let edits = fields.iter().map(|field| NodeEdit {
            document: 0,
            pointer: &field.pointer,
            value: field.value.as_ref(),
        });
        let new = document::edit_all(
            Format::Yaml,
            &self.source.text[place.yaml.clone()],
            &edits.collect::<Vec<_>>(),
        );
        let failed =
            |error: Error| self.source.error(place.yaml.clone(), error.message(), "make this edit by hand");
        Ok(Some(Splice::verbatim(place.yaml.clone(), new.map_err(failed)?)))
    }

    /// Whether some phase has boxes outside its span, which would not move with it.
    fn has_scattered_phase(&self) -> bool {
        self.sections
            .iter()
            .any(|section| section.boxes.last().is_some_and(|last| !section.span.contains(&last.lines.start)))
    }

    fn read_again(&mut self, words: &Words) -> Result<()> {
        *self = Self::expect(self.source.clone(), words)?;
        Ok(())
    }

    /// Edits within a span. Gives what it has become, and how far all that follows it has moved.
    fn splice(&mut self, span: Range<usize>, splices: Vec<Splice>) -> (Range<usize>, Shift) {
        let (after, old_lines) =
            (self.source.text.len() - span.end, line_breaks(&self.source.text[span.clone()]));
        self.source.edit(splices);
        let end = self.source.text.len() - after;
        let lines = line_breaks(&self.source.text[span.start..end]) - old_lines;
        (span.start..end, Shift { bytes: end.cast_signed() - span.end.cast_signed(), lines })
    }

    /// The one phase that a span holds, if it needs nothing around it.
    fn read_alone(&self, span: Range<usize>, words: &Words) -> Option<(Phase, PhaseSection)> {
        let alone = TextFile::new(self.source.path.clone(), self.source.text[span.clone()].to_owned());
        let (mut plan, mut sections) = read::plan(&alone, words, Expect::Normalised).ok()??;
        let (phase, mut section) = plan.phases.pop().zip(sections.pop())?;
        let lines = if section.boxes.is_empty() { 0 } else { line_breaks(&self.source.text[..span.start]) };
        section.shift(Shift { bytes: span.start.cast_signed(), lines });
        (sections.is_empty() && section.stands_alone).then_some((phase, section))
    }

    fn settle(&mut self, first_moved: usize, shift: Shift) {
        self.sections[first_moved..].iter_mut().for_each(|section| section.shift(shift));
        read::settle_states(&mut self.plan.phases, &self.sections);
        self.is_patched = true;
    }
}

fn line_breaks(text: &str) -> isize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count().cast_signed()
}
