//! A phase's own file: its boxes, and the lists that overseer adds to.

use rustc_hash::FxHashSet;
use serde_json::json;

use super::deliverable;
use super::markdown::{self, Kind};
use super::model::{List, Phase, PhaseId};
use super::project::Project;
use super::read::entries::{self, Entry};
use super::read::words::{Part, Words};
use super::source::{Edit, Source};
use crate::error::Result;
use crate::text;

pub struct Checklist {
    pub source: Source,
    pub entries: Vec<Entry>,
    /// Each heading that names a part, with where its opening text ends.
    headings: Vec<(Part, usize)>,
}

impl Checklist {
    pub fn new(source: Source, words: &Words) -> Self {
        let blocks = markdown::outline(&source.text);
        let headings = blocks.iter().enumerate().filter(|(_, block)| block.level().is_some()).filter_map(
            |(at, heading)| {
                let opening = blocks[at + 1..].iter().take_while(|block| block.kind == Kind::Text).last();
                Some((words.label(heading.text)?.0, opening.unwrap_or(heading).lines.end))
            },
        );
        let (entries, headings) = (entries::entries(&blocks, words), headings.collect());
        Self { source, entries, headings }
    }

    /// The entries that are part of the gate.
    pub fn items(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.list().is_some())
    }
}

impl From<List> for Part {
    fn from(list: List) -> Self {
        match list {
            List::Tasks => Self::Tasks,
            List::Deliverables => Self::Deliverables,
            List::DoneCriteria => Self::DoneCriteria,
        }
    }
}

impl Project<'_> {
    /// Gives each of these items, and each that the phase declares, a box if it has none in either
    /// file. The phase's file is made if need be.
    pub(super) fn list_items(&mut self, id: PhaseId, more: &[(List, String)]) -> Result<()> {
        let phase = self.plan.phase(id)?;
        let checklist = self.checklist(id)?.map_or_else(|| self.new_checklist(phase), Ok)?;
        let key = |text: &str| deliverable::identity(text, &self.config.settings.gates);
        let has_room = |entry: &&Entry| entry.checkbox.is_some() || entry.is_bullet;
        let listed = checklist.items().filter(has_room).chain(&phase.boxes).map(|entry| key(&entry.text));
        let mut listed: FxHashSet<String> = listed.collect();
        let declared = phase.declared.iter().map(|item| (item.list, &item.text));
        let wanted = declared.chain(more.iter().map(|(list, text)| (*list, text)));
        let missing: Vec<_> = wanted.filter(|(_, text)| listed.insert(key(text))).collect();

        let unboxed = checklist.items().filter(|entry| entry.checkbox.is_none() && entry.is_bullet);
        let mut edits: Vec<Edit> = unboxed
            .map(|entry| Edit::replace(entry.text_span.start..entry.text_span.start, "[ ] "))
            .collect();
        let mut sections = Vec::new();
        for list in List::ALL {
            let texts: Vec<&str> =
                missing.iter().filter(|(other, _)| *other == list).map(|(_, text)| text.as_str()).collect();
            self.extend_part(&checklist, list.into(), &texts, &mut edits, &mut sections)?;
        }
        self.finish(checklist, edits, &sections);
        Ok(())
    }

    /// Records the files that were generated for a phase.
    pub(super) fn list_artifacts(&mut self, id: PhaseId, paths: &[&str]) -> Result<()> {
        let Some(checklist) = self.checklist(id)? else { return Ok(()) };
        let key = |text: &str| deliverable::identity(text, &self.config.settings.gates);
        let listed: FxHashSet<String> = artifacts(&checklist).map(key).collect();
        let paths: Vec<&str> = paths.iter().copied().filter(|path| !listed.contains(&key(path))).collect();
        let (mut edits, mut sections) = (Vec::new(), Vec::new());
        self.extend_part(&checklist, Part::Artifacts, &paths, &mut edits, &mut sections)?;
        self.finish(checklist, edits, &sections);
        Ok(())
    }

    fn finish(&mut self, checklist: Checklist, edits: Vec<Edit>, sections: &[String]) {
        let mut source = checklist.source;
        source.edit(edits);
        if !sections.is_empty() {
            source.edit(vec![source.paragraph(source.text.len(), &sections.join("\n"))]);
        }
        self.put_phase_file(source);
    }

    fn new_checklist(&self, phase: &Phase) -> Result<Checklist> {
        let data = json!({
            "id": phase.id,
            "label": phase.label,
            "name": phase.name,
            "description": phase.description,
            "plan_file": self.plan.source.path.file_name(),
            "boxes_in_plan": phase.boxes.len(),
        });
        let rendered = self.render("phase", &data)?.replace('\n', text::line_ending(&self.plan.source.text));
        Ok(Checklist::new(Source::new(self.phase_file(phase.id)?, rendered), &self.words))
    }

    /// Adds lines after the last entry of a part, or under its heading, or else in a new section.
    fn extend_part(
        &self,
        checklist: &Checklist,
        part: Part,
        texts: &[&str],
        edits: &mut Vec<Edit>,
        sections: &mut Vec<String>,
    ) -> Result<()> {
        if texts.is_empty() {
            return Ok(());
        }
        let last = checklist.entries.iter().rfind(|entry| entry.part == Some(part) && entry.is_bullet);
        let heading = checklist.headings.iter().find(|(other, _)| *other == part);
        let shown: Vec<String> = texts.iter().map(|text| self.shown(part, text)).collect();
        let lines = self.render(
            "list",
            &json!({"part": part, "items": shown, "heading": last.is_none() && heading.is_none()}),
        )?;
        match (last, heading) {
            (Some(last), _) => edits.push(Edit::lines(last.details_end, lines)),
            (None, Some((_, at))) => edits.push(checklist.source.paragraph(*at, &lines)),
            (None, None) => sections.push(lines),
        }
        Ok(())
    }

    /// An item as a line of Markdown. A path goes in a code span, or its stars would be emphasis.
    pub(super) fn shown(&self, part: Part, text: &str) -> String {
        let is_path = part == Part::Artifacts
            || (part == Part::Deliverables
                && deliverable::path_in(text, &self.config.settings.gates).as_deref() == Some(text));
        if is_path && !text.contains('`') { format!("`{text}`") } else { markdown::escape_tags(text) }
    }
}

pub fn artifacts(checklist: &Checklist) -> impl Iterator<Item = &str> {
    let listed = checklist.entries.iter().filter(|entry| entry.part == Some(Part::Artifacts));
    listed.map(|entry| entry.text.trim_matches('`'))
}
