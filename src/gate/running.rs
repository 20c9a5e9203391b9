//! Works on the current phase: lists its gate, creates and repairs files, and shows what holds.

use super::deliverable;
use super::files::Fault;
use super::gate::Gate;
use super::judge::{self, Judge};
use super::model::PhaseId;
use super::project::Project;
use super::verdict::{Cause, Judged};
use crate::config::settings::Aggression;
use crate::engine::Run;
use crate::error::{Error, Result};
use crate::repo::{ChangeSet, OVERSEER_DIR, RepoPath};
use crate::rules::Binding;
use crate::scaffold::{self, Scaffold};
use crate::template::{Value, context};

/// A new file can make another rule apply, whose fix makes another file.
const MAX_ROUNDS: usize = 4;

/// The gate as it stands after the changes, and the changes.
pub fn run(
    project: &mut Project,
    judge: &Judge,
    id: PhaseId,
    level: Aggression,
) -> Result<(Judged, ChangeSet)> {
    let gate = Gate::of(project, id)?;
    for path in gate.items.iter().filter(|item| item.waiver().is_none()).filter_map(|item| item.path.as_ref())
    {
        project.repo.resolve(&RepoPath::new(path).map_err(|error| in_phase(error, id))?)?;
    }
    project
        .list_items(id, &gate.items.iter().map(|item| (item.list, item.text.clone())).collect::<Vec<_>>())?;

    let (listed, mut made) = (project.repo.after(&project.changes()?), ChangeSet::default());
    let mut rounds = if level == Aggression::Conservative { 0..0 } else { 0..MAX_ROUNDS };
    let mut judged = loop {
        let run = judge.run.on(&listed.after(&made));
        let judged = Judge { run: &run, ..*judge }.phase(project, id)?;
        match rounds.next().map(|_| repairs(&run, &judged, project, level)).transpose()? {
            Some(more) if !more.is_empty() => made.extend(more),
            _ => break judged,
        }
    };
    let is_new = |(path, change): &(&RepoPath, &crate::repo::Change)| {
        change.before.is_none() && !path.as_str().starts_with(OVERSEER_DIR)
    };
    project
        .list_artifacts(id, &made.iter().filter(is_new).map(|(path, _)| path.as_str()).collect::<Vec<_>>())?;
    // Lines have moved, so the gate is read again before each use of their places.
    judged.gate = Gate::of(project, id)?;
    project.show_verdicts(&judged)?;
    judged.gate = Gate::of(project, id)?;
    judged.relocate_boxes();
    project.pin(&judged)?;
    project.stamp(id)?;
    let mut changes = project.changes()?;
    changes.extend(made);
    Ok((judged, changes))
}

fn in_phase(error: Error, id: PhaseId) -> Error {
    error.with_help(format!("correct this deliverable of phase {id}; nothing was written"))
}

/// Missing deliverables first, since fixes may need them.
fn repairs(run: &Run, judged: &Judged, project: &Project, level: Aggression) -> Result<ChangeSet> {
    let causes = || judged.verdicts.iter().filter_map(|verdict| Some(&verdict.shortfall.as_ref()?.cause));
    let is_file = |path: &RepoPath| deliverable::is_surely_file(path, &project.config.settings.gates);
    let wanted = causes().filter_map(|cause| match cause {
        Cause::File(Fault::Absent(path)) => Some(path),
        Cause::File(Fault::Empty(path)) => Some(path).filter(|_| level == Aggression::Bossmode),
        _ => None,
    });
    let phase = project.plan.phase(judged.gate.phase)?;
    let extra = context! {phase => context! {id => phase.id.0, name => phase.name.as_str(), file => judged.gate.file.as_str()}};
    let generated = generate(run, &wanted.filter(|path| is_file(path)).collect::<Vec<_>>(), &extra)?;
    if !generated.is_empty() {
        return Ok(generated);
    }
    let failing = judged.items().filter(|(_, verdict)| verdict.shortfall.is_some());
    let bindings: Vec<Binding> = failing.flat_map(|(item, _)| judge::bindings(run.graph(), item)).collect();
    let (fixes, mut changes) = (scaffold::fixes(run, &bindings, None)?.changes, ChangeSet::default());
    // The plan's own files are being edited here, so a fix would be made to a stale copy.
    let is_own = |path: &RepoPath| {
        *path == judged.gate.file || *path == judged.gate.plan_file || *path == super::Ledger::path()
    };
    let allowed = fixes
        .iter()
        .filter(|(path, change)| !is_own(path) && (level == Aggression::Bossmode || change.before.is_none()));
    let (records, files): (Vec<_>, Vec<_>) =
        allowed.partition(|(path, _)| path.as_str().starts_with(OVERSEER_DIR));
    for (path, change) in files.iter().chain(records.iter().filter(|_| !files.is_empty())) {
        changes.set(run.repo(), path, change.after.clone())?;
    }
    Ok(changes)
}

/// Files describe one another, as `.env.example` does the Compose file. So each is made again with
/// the others in view, unless there are so many that they can only be stubs.
fn generate(run: &Run, paths: &[&RepoPath], extra: &Value) -> Result<ChangeSet> {
    const MAX_INTERDEPENDENT: usize = 16;
    let mut drafts = ChangeSet::default();
    for path in paths {
        if let Some(contents) = scaffold::generate(run, path, extra.clone())? {
            drafts.set(run.repo(), path, Some(contents))?;
        }
    }
    for path in drafts.paths().iter().filter(|_| (2..=MAX_INTERDEPENDENT).contains(&paths.len())) {
        let mut others = drafts.clone();
        others.set(run.repo(), path, run.repo().contents(path)?)?;
        if let Some(contents) = scaffold::generate(&run.on(&run.repo().after(&others)), path, extra.clone())?
        {
            drafts.set(run.repo(), path, Some(contents))?;
        }
    }
    let mut scaffold = Scaffold::new(run)?;
    for (path, contents) in drafts.iter().filter_map(|(path, change)| Some((path, change.after.clone()?))) {
        scaffold.place(path, contents)?;
    }
    scaffold.finish()
}
