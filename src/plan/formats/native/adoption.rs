//! Writes new phases, and gives each phase of a plan a heading and a fenced definition by inserting
//! lines and removing none.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::files::PlanFiles;
use super::listing;
use super::locate::{self, PlanFinder};
use super::plan_file::{PlanFile, YamlEdit};
use super::read::{Form, PhaseSection, definition};
use crate::config::Config;
use crate::document::markdown::blocks::{self, BlockKind};
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::edit::PhaseDraft;
use crate::plan::formats::text_file::{Splice, TextFile};
use crate::plan::item::List;
use crate::plan::model::{About, Phase, PhaseState};
use crate::repo::RepoPath;
use crate::text::one_line;

pub fn new_plan(
    finder: &PlanFinder,
    path: RepoPath,
    about: &About,
    drafts: &[PhaseDraft],
) -> Result<TextFile> {
    let name = about.name.clone().unwrap_or_else(|| finder.repo.name());
    let data = json!({"name": name, "summary": about.summary});
    let mut parts = vec![finder.config.templates.render_data("plan/plan.md", &data)?];
    for draft in drafts {
        parts.push(section_text(finder.config, draft, Some(2))?);
    }
    Ok(TextFile::new(path, parts.join("\n")))
}

/// A definition, under a heading of this level if it needs one. Tasks go to the phase's file instead.
pub fn section_text(config: &Config, draft: &PhaseDraft, level: Option<usize>) -> Result<String> {
    let list = |list: List| -> Vec<Value> {
        draft.items.iter().filter(|item| item.list == list).map(definition::written).collect()
    };
    let data = json!({
        "id": draft.id,
        "label": draft.label.as_deref().filter(|label| draft.id.label() != Some(label)),
        "name": draft.name,
        "status": draft.state.word(),
        "description": draft.description,
        "deliverables": list(List::Deliverables),
        "done_criteria": list(List::DoneCriteria),
        "dependencies": draft.dependencies,
        "level": level,
    });
    config.templates.render_data("plan/section.md", &data)
}

/// A plan under another name is copied. Each phase that is not locked also gets a file.
pub fn adopt(files: &mut PlanFiles) -> Result<()> {
    let (own, path) = (&files.finder.config.settings.project_defaults.phases_file, &files.main.plan.path);
    if locate::plainest(path.file_name()) != locate::plainest(own.file_name()) {
        // Beside the original, its relative links and phase files still hold.
        let path = if own.parent().is_some() { own.clone() } else { path.sibling(own.as_str())? };
        (files.main.source, files.main.plan.path) = (files.main.source.moved(path.clone()), path);
    }
    refuse_unclosed_fence(&files.main)?;
    let linked = phases(&files.main).filter(|(phase, _)| !phase.is_editable);
    let linked: Vec<(PhaseId, RepoPath)> =
        linked.filter_map(|(phase, section)| Some((phase.id, section.file.clone()?))).collect();
    let mut drafts = Vec::new();
    // A new heading can show that one beside it was a phase too.
    for _ in 0..2 {
        let undefined = phases(&files.main).filter(|(phase, _)| !phase.is_editable);
        drafts.extend(undefined.map(|(phase, section)| draft_of(phase, section)));
        files.set_fields(missing_fields(&files.main))?;
        files.edit_main(insertions(&files.main, files.finder.config)?)?;
    }
    let name_file = |(id, path): &(PhaseId, RepoPath)| {
        Ok(files.main.field(
            files.main.plan.position(*id)?,
            "phase_file",
            path.seen_from(&files.main.plan.path),
        ))
    };
    files.set_fields(linked.iter().map(name_file).collect::<Result<_>>()?)?;
    complete(files, &drafts)?;
    let open = files.main.plan.phases.iter().filter(|phase| !phase.is_locked());
    for id in open.map(|phase| phase.id).collect::<Vec<PhaseId>>() {
        if files.read(&files.phase_path(id)?)?.is_none() {
            listing::items(files, id, &[])?;
        }
    }
    Ok(())
}

/// Puts before the first phase whatever the plan does not say already.
pub fn describe(files: &mut PlanFiles, about: &About) -> Result<()> {
    let (source, written) = (&files.main.source, one_line(&files.main.source.text).to_lowercase());
    if about.name.iter().chain(&about.summary).all(|text| written.contains(&one_line(text).to_lowercase())) {
        return Ok(());
    }
    let first = files.main.sections.iter().map(|section| section.span.start).min().unwrap_or_default();
    let splice = source.mark("about", Some(&files.render("about", about)?), first)?;
    files.edit_main(splice.into_iter().collect())
}

/// Makes sure that phases which were just written read back as they were meant, and writes their files.
pub fn complete(files: &mut PlanFiles, drafts: &[PhaseDraft]) -> Result<()> {
    let mut fields = Vec::new();
    for draft in drafts {
        let main = &files.main;
        let at = main.plan.position(draft.id).ok().filter(|at| main.plan.phases[*at].is_adopted);
        let at = at.ok_or_else(|| main.would_not_read_back(draft.id))?;
        // A heading cannot hold every name: "Cleanup (done)" would lose its last word.
        if main.plan.phases[at].name != draft.name {
            fields.push(main.field(at, "name", draft.name.as_str()));
        }
    }
    files.set_fields(fields)?;
    for draft in drafts.iter().filter(|draft| draft.state != PhaseState::Locked) {
        listing::items(files, draft.id, &draft.items)?;
    }
    Ok(())
}

fn phases(main: &PlanFile) -> impl DoubleEndedIterator<Item = (&Phase, &PhaseSection)> {
    main.plan.phases.iter().zip(&main.sections)
}

fn draft_of(phase: &Phase, section: &PhaseSection) -> PhaseDraft {
    let Phase { id, label, name, state, description, dependencies, .. } = phase.clone();
    let tasks = section.seeds.iter().cloned();
    let items = tasks.chain(section.declared.iter().map(|declared| declared.item.clone())).collect();
    PhaseDraft { id, label, name, state, description, items, dependencies }
}

/// A new block's fence would close it, and turn the phases between the two into code.
fn refuse_unclosed_fence(main: &PlanFile) -> Result<()> {
    let Some((_, last)) = phases(main).rfind(|(phase, _)| !phase.is_adopted) else { return Ok(()) };
    let reach = if last.form == Form::Row { main.source.text.len() } else { last.span.end };
    let unclosed = blocks::outline(&main.source.text)
        .into_iter()
        .find(|block| matches!(block.kind, BlockKind::UnclosedFence { .. }) && block.lines.start < reach);
    unclosed.map_or(Ok(()), |fence| {
        Err(main.source.error(
            fence.lines,
            "this code fence is never closed, so nothing was changed",
            "close it",
        ))
    })
}

fn insertions(main: &PlanFile, config: &Config) -> Result<Vec<Splice>> {
    let placed = |section: &&PhaseSection| section.form != Form::Row;
    let row_level = main.sections.iter().find(placed).map_or(2, |section| section.level);
    let mut row_place =
        main.sections.iter().rfind(placed).map_or(main.source.text.len(), |last| last.span.end);
    let (mut splices, mut paragraphs) = (Vec::new(), BTreeMap::<usize, Vec<String>>::new());
    // Backwards, because a row's section goes before that of the next phase which has one.
    for (phase, section) in phases(main).rev() {
        let (at, level) = match section.form {
            Form::Heading => (section.title.end, None),
            Form::Line => (section.title.start, Some(section.level)),
            Form::Row => (row_place, Some(row_level)),
        };
        row_place = if section.form == Form::Row { row_place } else { section.title.start };
        match &section.definition {
            None => paragraphs.entry(at).or_default().push(section_text(
                config,
                &draft_of(phase, section),
                level,
            )?),
            Some(_) if phase.is_adopted => {}
            Some(place) => {
                splices.extend([
                    Splice::lines(place.yaml.start, "```yaml\n"),
                    Splice::lines(place.yaml.end, "```\n"),
                ]);
            }
        }
    }
    let joined = |texts: Vec<String>| texts.into_iter().rev().collect::<Vec<_>>().join("\n");
    splices.extend(paragraphs.into_iter().map(|(at, texts)| main.source.paragraph(at, &joined(texts))));
    Ok(splices)
}

/// What definitions must gain to state their own id and status.
fn missing_fields(main: &PlanFile) -> Vec<YamlEdit> {
    let mut fields = Vec::new();
    for (at, (phase, section)) in phases(main).enumerate().filter(|(_, (phase, _))| phase.is_editable) {
        if section.spelling("id").is_none() {
            fields.push(main.field(at, "id", json!(phase.id)));
        }
        if section.spelling("status").is_none() || section.written_state != phase.state {
            fields.push(main.field(at, "status", phase.state.word()));
        }
    }
    fields
}
