//! Gives each phase of a plan a heading and a fenced definition, by inserting lines and removing none.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::INVALID_PLAN;
use super::markdown::{self, Kind};
use super::model::{Declared, List, Phase, PhaseId, Status};
use super::project::{Field, Project};
use super::read::Form;
use super::read::definition::canonical;
use super::source::Edit;
use crate::config::Config;
use crate::error::{Error, Result};

/// A phase that is about to be written.
#[derive(Debug, Clone)]
pub struct Draft {
    pub id: PhaseId,
    pub label: Option<String>,
    pub name: String,
    pub status: Status,
    pub description: String,
    /// Tasks go to the phase's file, and the rest to its definition too.
    pub items: Vec<Declared>,
    pub dependencies: Vec<PhaseId>,
}

#[derive(Serialize)]
struct DraftView<'a> {
    id: PhaseId,
    label: &'a Option<String>,
    name: &'a str,
    status: &'static str,
    description: &'a str,
    deliverables: Vec<Value>,
    done_criteria: Vec<Value>,
    dependencies: &'a [PhaseId],
    /// The level of its heading, if it needs one.
    level: Option<usize>,
}

impl Draft {
    fn of(phase: &Phase) -> Self {
        let Phase { id, label, name, status, description, declared, dependencies, seeds, .. } = phase.clone();
        let tasks = seeds.iter().map(|task| Declared::new(List::Tasks, task));
        Self { id, label, name, status, description, items: tasks.chain(declared).collect(), dependencies }
    }

    pub(super) fn render(&self, config: &Config, level: Option<usize>) -> Result<String> {
        let list =
            |list: List| self.items.iter().filter(|item| item.list == list).map(Declared::to_value).collect();
        let view = DraftView {
            id: self.id,
            label: &self.label,
            name: &self.name,
            status: self.status.written(),
            description: &self.description,
            deliverables: list(List::Deliverables),
            done_criteria: list(List::DoneCriteria),
            dependencies: &self.dependencies,
            level,
        };
        config.templates.render_data("plan/section.md", &view)
    }
}

impl Project<'_> {
    /// Also gives a file to each phase that is not locked.
    pub fn normalise(&mut self) -> Result<()> {
        self.refuse_unclosed_fence()?;
        let mut drafts = Vec::new();
        // A new heading can show that one beside it was a phase too.
        for _ in 0..2 {
            let undefined = self.plan.phases.iter().filter(|phase| phase.section.definition.is_none());
            drafts.extend(undefined.map(Draft::of));
            self.set_fields(self.plan.phases.iter().flat_map(missing_fields).collect())?;
            self.edit_plan(self.insertions()?)?;
        }
        self.complete(&drafts)?;
        let open: Vec<PhaseId> =
            self.plan.phases.iter().filter(|phase| !phase.is_locked()).map(|phase| phase.id).collect();
        for id in open {
            if self.checklist(id)?.is_none() {
                self.list_items(id, &[])?;
            }
        }
        Ok(())
    }

    /// Makes sure that phases which were just written read back as they were meant, and writes their files.
    pub(super) fn complete(&mut self, drafts: &[Draft]) -> Result<()> {
        let mut fields = Vec::new();
        for draft in drafts {
            let phase = self.plan.get(draft.id).filter(|phase| phase.is_normalised()).ok_or_else(|| {
                let message = format!(
                    "phase {} would not read back from {}, so nothing was changed",
                    draft.id, self.plan.source.path
                );
                Error::new(INVALID_PLAN, message)
                    .with_help("close any code fence or HTML comment that is left open")
            })?;
            // A heading cannot hold every name: "Cleanup (done)" would lose its last word.
            fields.extend((phase.name != draft.name).then(|| Field::set(phase, "name", draft.name.as_str())));
        }
        self.set_fields(fields)?;
        for draft in drafts.iter().filter(|draft| draft.status != Status::Locked) {
            let items: Vec<_> = draft.items.iter().map(|item| (item.list, item.text.clone())).collect();
            self.list_items(draft.id, &items)?;
        }
        Ok(())
    }

    /// A new block's fence would close it, and turn the phases between the two into code.
    fn refuse_unclosed_fence(&self) -> Result<()> {
        let source = &self.plan.source;
        let last = self.plan.phases.iter().rfind(|phase| !phase.is_normalised());
        let reach = last.map_or(0, |last| {
            if last.section.form == Form::Row { source.text.len() } else { last.section.span.end }
        });
        let blocks = if last.is_some() { markdown::outline(&source.text) } else { Vec::new() };
        match blocks
            .into_iter()
            .find(|block| matches!(block.kind, Kind::UnclosedFence { .. }) && block.lines.start < reach)
        {
            Some(fence) => Err(source.error(
                fence.lines,
                "this code fence is never closed, so nothing was changed",
                "close it",
            )),
            None => Ok(()),
        }
    }

    fn insertions(&self) -> Result<Vec<Edit>> {
        let (phases, source) = (&self.plan.phases, &self.plan.source);
        let placed = |phase: &&Phase| phase.section.form != Form::Row;
        let row_level = phases.iter().find(placed).map_or(2, |phase| phase.section.level);
        let mut row_place =
            phases.iter().rfind(placed).map_or(source.text.len(), |phase| phase.section.span.end);
        let (mut edits, mut paragraphs) = (Vec::new(), BTreeMap::<usize, Vec<String>>::new());
        // Backwards, because a row's section goes before that of the next phase which has one.
        for phase in phases.iter().rev() {
            let section = &phase.section;
            let (at, level) = match section.form {
                Form::Heading => (section.title.end, None),
                Form::Line => (section.title.start, Some(section.level)),
                Form::Row => (row_place, Some(row_level)),
            };
            row_place = if section.form == Form::Row { row_place } else { section.title.start };
            match &section.definition {
                None => paragraphs.entry(at).or_default().push(Draft::of(phase).render(self.config, level)?),
                Some(_) if phase.is_normalised() => {}
                Some(place) => edits.extend([
                    Edit::lines(place.yaml.start, "```yaml\n"),
                    Edit::lines(place.yaml.end, "```\n"),
                ]),
            }
        }
        let joined = |texts: Vec<String>| texts.into_iter().rev().collect::<Vec<_>>().join("\n");
        edits.extend(paragraphs.into_iter().map(|(at, texts)| source.paragraph(at, &joined(texts))));
        Ok(edits)
    }
}

/// What a definition must gain to state its own id and status.
fn missing_fields(phase: &Phase) -> Vec<Field> {
    let lacks = |key: &str| phase.keys.iter().all(|spelt| canonical(spelt) != key);
    let is_misstated = lacks("status") || phase.written_status != phase.status;
    let fields = [
        lacks("id").then(|| Field::set(phase, "id", phase.id.0)),
        is_misstated.then(|| Field::set(phase, "status", phase.status.written())),
    ];
    fields.into_iter().flatten().filter(|_| phase.section.definition.is_some()).collect()
}
