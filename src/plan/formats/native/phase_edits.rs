//! Adds, moves, removes and changes the sections of phases.

use std::ops::Range;

use super::adoption;
use super::files::PlanFiles;
use crate::error::{Code, Error, Result};
use crate::plan::address::PhaseId;
use crate::plan::edit::PhaseDraft;
use crate::plan::formats::text_file::{Splice, TextFile};
use crate::plan::model::PhaseState;
use crate::template;

pub fn add(files: &mut PlanFiles, draft: &PhaseDraft, at: usize) -> Result<()> {
    let (offset, level) = place(files, at);
    let text = adoption::section_text(files.finder.config, draft, Some(level))?;
    files.main.insert_section(at, offset, &text, &files.words)?;
    adoption::complete(files, std::slice::from_ref(draft))
}

pub fn move_to(files: &mut PlanFiles, id: PhaseId, to: usize) -> Result<()> {
    let from = files.main.plan.position(id)?;
    if from == to {
        return Ok(());
    }
    let (_, level) = place(files, if to > from { to + 1 } else { to });
    let (source, section) = (&files.main.source, &files.main.sections[from]);
    if section.level != level {
        let message = format!("the heading of phase {id} is not at the level of those where it would go");
        return Err(Error::new(Code::REFUSED, message).with_help("move its section by hand"));
    }
    let text = source.text[section.span.clone()].to_owned();
    files.main.remove_section(from, &files.words)?;
    files.main.insert_section(to, place(files, to).0, &text, &files.words)
}

/// The plan as it was and the phase's file are kept as backups, because they hold the user's text.
pub fn remove(files: &mut PlanFiles, id: PhaseId) -> Result<()> {
    let at = files.main.plan.position(id)?;
    files.back_up(files.main.source.clone());
    files.retire_phase_file(id)?;
    files.main.remove_section(at, &files.words)
}

pub fn rename(files: &mut PlanFiles, id: PhaseId, name: &str) -> Result<()> {
    let old = files.main.plan.phase(id)?.name.clone();
    let replace = |source: &TextFile, line: Range<usize>| {
        let mut spellings = [template::markdown(&old), old.clone()].into_iter();
        let (at, length) =
            spellings.find_map(|old| Some((source.text[line.clone()].rfind(&old)?, old.len())))?;
        Some(Splice::replace(line.start + at..line.start + at + length, template::markdown(name)))
    };
    let heading = replace(&files.main.source, files.main.section(id)?.title.clone());
    files.edit_section(id, heading.into_iter().collect())?;
    let at = files.main.plan.position(id)?;
    if files.main.plan.phases[at].name != name {
        files.set_fields(vec![files.main.field(at, "name", name)])?;
    }
    if let Some(mut source) = files.read(&files.phase_path(id)?)? {
        let title = source.text.lines().next().filter(|line| line.starts_with('#')).map_or(0, str::len);
        source.edit(replace(&source, 0..title));
        files.put(source);
    }
    Ok(())
}

pub fn describe(files: &mut PlanFiles, id: PhaseId, description: &str) -> Result<()> {
    files.set_fields(vec![files.main.field(files.main.plan.position(id)?, "description", description)])
}

pub fn set_dependencies(files: &mut PlanFiles, changes: &[(PhaseId, Vec<PhaseId>)]) -> Result<()> {
    let field = |(id, dependencies): &(PhaseId, Vec<PhaseId>)| {
        Ok(files.main.field(files.main.plan.position(*id)?, "dependencies", serde_json::json!(dependencies)))
    };
    let fields = changes.iter().map(field).collect::<Result<_>>()?;
    files.set_fields(fields)
}

pub fn set_states(files: &mut PlanFiles, states: &[PhaseState]) -> Result<()> {
    let changed =
        states.iter().enumerate().filter(|(at, state)| files.main.sections[*at].written_state != **state);
    let fields = changed.map(|(at, state)| files.main.field(at, "status", state.word())).collect();
    files.set_fields(fields)
}

/// Where a section goes to be at a position in the plan, and the level of the headings there.
fn place(files: &PlanFiles, at: usize) -> (usize, usize) {
    let sections = &files.main.sections;
    let before = sections.get(at).map(|next| (next.span.start, next.level));
    before.or(sections.last().map(|last| (last.span.end, last.level))).unwrap_or_default()
}
