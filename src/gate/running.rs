//! Works on the current phase: lists its gate, creates and repairs files, and shows what holds.

use indexmap::IndexSet;

use super::deliverables::DeliverableFault;
use super::evidence;
use super::judge::Judge;
use super::phase_gate::Gate;
use super::pinning;
use super::project::Project;
use super::readiness::judge_to_advance;
use super::requirement::Requirement;
use super::standing::{Defect, JudgedGate};
use crate::config::settings::{Aggression, Generator, Settings};
use crate::engine::{Recipe, Run, Unseen};
use crate::error::{Error, Result};
use crate::pattern::Globs;
use crate::plan::{NewItem, PhaseId, PlanEdit, deliverable, only_asks_for_files};
use crate::repo::{ChangeSet, OVERSEER_DIR, RepoPath};
use crate::rules::Binding;
use crate::scaffold::{self, STUB_TEMPLATE, Scaffold};
use crate::template::{self, Value, context};

/// A new file can make another rule apply, whose fix makes another file.
const MAX_ROUNDS: usize = 4;

/// The gate as it stands after the changes, and the changes.
pub fn run(
    project: &mut Project,
    judge: &Judge,
    id: PhaseId,
    level: Aggression,
) -> Result<(JudgedGate, ChangeSet)> {
    let gate = Gate::of(project, id)?;
    let in_phase = |error: Error| {
        error.with_help(format!("correct this deliverable of phase {id}; nothing was written"))
    };
    for path in gate.due().filter_map(|requirement| requirement.path.as_ref()) {
        project.repo.resolve(&RepoPath::new(path).map_err(in_phase)?)?;
    }
    let all: Vec<NewItem> =
        gate.requirements.iter().map(|one| NewItem::new(one.list, &one.name.text)).collect();
    project.edit(PlanEdit::ListItems { phase: id, more: &all })?;

    let (listed, mut made) = (project.repo.after(&project.changes()?), ChangeSet::default());
    let mut rounds = if level == Aggression::Conservative { 0..0 } else { 0..MAX_ROUNDS };
    let mut judged = loop {
        let run = judge.run.on(&listed.after(&made));
        let judged = judge_to_advance(&Judge { run: &run, ..*judge }, project, id)?;
        match rounds.next().map(|_| repairs(&run, &judged, project, level)).transpose()? {
            Some(more) if !more.is_empty() => made.extend(more),
            _ => break judged,
        }
    };
    let created = made.iter().filter(|(path, change)| change.before.is_none() && !is_record(path));
    project.edit(PlanEdit::ListArtifacts {
        phase: id,
        paths: &created.map(|(path, _)| path.as_str()).collect::<Vec<_>>(),
    })?;
    pinning::show_standings(project, &judged)?;
    relocate_boxes(&mut judged, Gate::of(project, id)?);
    pinning::pin_with_tree(project, &judged)?;
    pinning::show_receipt(project, id)?;
    let mut changes = project.changes()?;
    changes.extend(made);
    Ok((judged, changes))
}

fn is_record(path: &RepoPath) -> bool {
    path.as_str().starts_with(OVERSEER_DIR)
}

/// Says again where the open boxes are, after edits that moved lines and changed no item.
fn relocate_boxes(judged: &mut JudgedGate, now: Gate) {
    judged.gate.requirements = now.requirements;
    for (requirement, standing) in judged.gate.requirements.iter().zip(&mut judged.standings) {
        if standing.shortfall.as_ref().is_some_and(|shortfall| shortfall.defect == Defect::Unticked) {
            standing.shortfall = evidence::of_boxes(&judged.gate, requirement);
        }
    }
}

/// Missing deliverables first, since fixes may need them.
fn repairs(run: &Run, judged: &JudgedGate, project: &Project, level: Aggression) -> Result<ChangeSet> {
    let (gate, may_edit) = (&judged.gate, level == Aggression::Bossmode);
    // A stub would not help with a task's file, but a Compose file or a README that fits the project does.
    let is_generated = |one: &Requirement| {
        let has_template = |file: &String| has_own_template(file, &run.graph().config.settings);
        only_asks_for_files(&one.name.text, &one.files, project.gates()) && one.files.iter().all(has_template)
    };
    let deliverables = judged.items().filter(|(one, _)| one.path.is_some() || is_generated(one));
    let wanted = deliverables.filter_map(|(_, standing)| match &standing.shortfall.as_ref()?.defect {
        Defect::File { fault: DeliverableFault::Unseen(Unseen::Absent(path)), .. } => Some(path),
        Defect::File { fault: DeliverableFault::Empty(path), .. } if may_edit => Some(path),
        _ => None,
    });
    let wanted: IndexSet<&RepoPath> =
        wanted.filter(|path| deliverable::is_surely_file(path, project.gates())).collect();
    let wanted = Vec::from_iter(wanted);
    let phase = context! {id => template::from_serde(&gate.phase), name => gate.name.as_str(), file => gate.file.as_str()};
    let generated = generate(run, &wanted, &context! {phase})?;
    if !generated.is_empty() {
        return Ok(generated);
    }
    let failing = judged.items().filter(|(_, standing)| standing.shortfall.is_some());
    let bindings: Vec<Binding> =
        failing.flat_map(|(requirement, _)| requirement.bindings(run.graph())).collect();
    let (fixes, mut changes) = (scaffold::fixes(run, &bindings, None)?.changes, ChangeSet::default());
    // The plan's own files are being edited here, so a fix would be made to a stale copy.
    let own = [&gate.file, &project.plan().path, &project.ledger_path];
    let allowed =
        fixes.iter().filter(|(path, change)| !own.contains(path) && (may_edit || change.before.is_none()));
    let allowed: Vec<_> = allowed.collect();
    if allowed.iter().any(|(path, _)| !is_record(path)) {
        for (path, change) in allowed {
            changes.set(run.repo(), path, change.after.clone())?;
        }
    }
    Ok(changes)
}

fn has_own_template(file: &str, settings: &Settings) -> bool {
    let mut generators = settings.generators.iter().rev();
    let chosen = generators.find(|(glob, _)| Globs::new([glob]).is_ok_and(|glob| glob.matches(file)));
    chosen.is_some_and(|(_, generator)| match generator {
        Generator::Template(template) => template != STUB_TEMPLATE,
        Generator::Detailed(detailed) => detailed.template != STUB_TEMPLATE,
    })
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
    let interdependent =
        if (2..=MAX_INTERDEPENDENT).contains(&paths.len()) { drafts.paths() } else { Vec::new() };
    for path in &interdependent {
        let mut others = drafts.clone();
        others.set(run.repo(), path, run.repo().contents(path)?)?;
        if let Some(contents) = scaffold::generate(&run.on(&run.repo().after(&others)), path, extra.clone())?
        {
            drafts.set(run.repo(), path, Some(contents))?;
        }
    }
    let mut scaffold = Scaffold::new(run)?;
    for (path, contents) in drafts.iter().filter_map(|(path, change)| Some((path, change.after.clone()?))) {
        scaffold.place(path, &contents, &Recipe::default())?;
    }
    scaffold.finish()
}
