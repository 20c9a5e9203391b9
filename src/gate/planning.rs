//! Makes a plan, or adopts the one that a repository has.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::active;
use super::change::GateChange;
use super::concession::Concession;
use super::infer;
use super::judge::Judge;
use super::ledger::Ledger;
use super::phase_gate::Gate;
use super::project::Project;
use super::proposal::{self, Proposal};
use crate::error::{Code, Error, Result};
use crate::plan::{
    self, About, Created, OpenPlan, Phase, PhaseId, Plan, PlanCatalog, PlanEdit, PlanKey, PlanSearch,
};
use crate::repo::{Repo, RepoPath};
use crate::text::one_line;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanOrigin {
    /// The phase templates that fit the repository.
    Inferred,
    /// The caller's phases.
    Given,
    /// The plan that was there.
    Adopted,
}

pub struct Planned<'a> {
    pub project: Project<'a>,
    pub origin: PlanOrigin,
    /// Why each inferred phase was chosen, or what was unclear in an adopted plan.
    pub notes: Vec<String>,
    /// What it takes of the owner that no amendment shows.
    pub concession: Option<Concession>,
}

/// Replaces the plan that is there.
#[derive(Clone, Copy)]
pub struct Overwrite<'a> {
    /// Releases the old plan's pins and receipts, which otherwise stay in force.
    pub reason: Option<&'a str>,
}

pub fn plan<'a>(
    repo: &'a Repo,
    judge: &Judge<'a>,
    wanted: Option<&str>,
    given: Option<Vec<Proposal>>,
    overwrite: Option<Overwrite>,
) -> Result<Planned<'a>> {
    let config = &judge.graph().config;
    let asks_for_own = given.is_some() || overwrite.is_some();
    // Where another tool's plan is the active one, a call that describes no new plan means that one.
    let is_described = asks_for_own || judge.about().summary.is_some();
    let other = match wanted {
        Some(wanted) if wanted != config.settings.project_defaults.phases_file.as_str() => {
            active::find(repo, config, Some(wanted))?
        }
        None if overwrite.is_none() && !is_described => active::find(repo, config, None)?,
        Some(_) | None => None,
    };
    if let Some(files) = other
        .filter(|files| files.plan().format.is_gated() || wanted.is_some())
        .filter(|files| files.plan().format.is_foreign())
    {
        return gate_in_place(repo, judge, files, asks_for_own);
    }
    let existing =
        if overwrite.is_some() { None } else { PlanCatalog::new(repo, config).native(PlanSearch::Any)? };
    match existing {
        Some(files) => adopt(repo, judge, files, given.as_deref()),
        None => create(repo, judge, given, overwrite),
    }
}

/// Begins the ledger of another tool's plan, and leaves its files as they are.
fn gate_in_place<'a>(
    repo: &'a Repo,
    judge: &Judge<'a>,
    files: Box<dyn OpenPlan + 'a>,
    is_replaced: bool,
) -> Result<Planned<'a>> {
    let Plan { path, format, mut notes, .. } = files.plan().clone();
    if is_replaced {
        return Err(Error::new(
            Code::REFUSED,
            format!("{path} belongs to {format}, so it is never replaced"),
        )
        .with_help("leave out `plan` to write a plan of overseer's own beside it"));
    }
    let mut project = Project::of(repo, judge.graph(), files)?;
    project.begin_ledger()?;
    notes.push(format!("{path} is gated where it is; its pins and receipts go in {}", project.ledger_path));
    Ok(Planned { project, origin: PlanOrigin::Adopted, notes, concession: None })
}

fn adopt<'a>(
    repo: &'a Repo,
    judge: &Judge<'a>,
    files: Box<dyn OpenPlan + 'a>,
    given: Option<&[Proposal]>,
) -> Result<Planned<'a>> {
    let before = files.plan().clone();
    let names = before.phases.iter().map(|phase| phase.name.clone());
    if given.is_some_and(|given| !given.iter().map(|phase| one_line(&phase.name)).eq(names)) {
        return Err(Error::new(Code::CONFLICT, format!("{} already has a plan", before.path))
            .with_help("change it with update_phases, or pass `overwrite_existing`, which keeps a backup"));
    }
    let (mut project, mut notes) = (Project::of(repo, judge.graph(), files)?, before.notes);
    project.edit(PlanEdit::Adopt)?;
    let path = &project.plan().path;
    if *path != before.path {
        notes.push(format!("{path} is a copy of {}, which is unchanged and no longer read", before.path));
    }
    if project.ledger().lists_adopted() {
        let done = before.phases.iter().filter(|phase| phase.is_locked() && !phase.is_adopted);
        project.ledger_mut().adopted.extend(done.map(|phase| phase.id));
    }
    let has_locked = before.phases.iter().any(|phase| phase.is_locked() && phase.is_adopted);
    notes.extend(describe(&mut project, judge.about(), has_locked)?);
    let mut empty = Vec::new();
    for phase in project.plan().phases.iter().filter(|phase| !phase.is_locked()) {
        if Gate::of(&project, phase.id)?.requirements.is_empty() {
            empty.push(phase.id.to_string());
        }
    }
    if !empty.is_empty() {
        notes.push(format!(
            "nothing to check yet in phase {}; add items with update_phases",
            empty.join(", ")
        ));
    }
    Ok(Planned { project, origin: PlanOrigin::Adopted, notes, concession: None })
}

/// Rules read the project's name and summary, so they are taken only while no gate rests on others.
/// Gives a note for each that was ignored.
fn describe(project: &mut Project, told: About, has_locked: bool) -> Result<Vec<String>> {
    let known = project.ledger().project.clone();
    let (is_begun, mut notes) = (has_locked || !project.ledger().phases.is_empty(), Vec::new());
    let mut choose = |what: &str, known: &Option<String>, told: Option<String>| {
        if told == *known || (known.is_none() && !is_begun) {
            return told;
        }
        notes.push(format!(
            "the {what} was ignored, since the plan and its gates were made without it; to plan anew, pass `overwrite_existing`"
        ));
        known.clone()
    };
    let about = About {
        name: choose("name", &known.name, told.name),
        summary: choose("summary", &known.summary, told.summary),
    };
    if about != known {
        project.edit(PlanEdit::Describe(&about))?;
        project.ledger_mut().project = about;
    }
    Ok(notes)
}

fn create<'a>(
    repo: &'a Repo,
    judge: &Judge<'a>,
    given: Option<Vec<Proposal>>,
    overwrite: Option<Overwrite>,
) -> Result<Planned<'a>> {
    let (graph, about) = (judge.graph(), judge.about());
    let origin = if given.is_some() { PlanOrigin::Given } else { PlanOrigin::Inferred };
    let reason =
        overwrite.and_then(|overwrite| overwrite.reason).map(str::trim).filter(|reason| !reason.is_empty());
    let (ledger, ledger_path) =
        (Ledger::open(repo, &PlanKey::NATIVE, graph)?, Ledger::path(&PlanKey::NATIVE)?);
    let mut evidence = Vec::new();
    let drafts = |path: &RepoPath| {
        let proposals = given.map_or_else(|| infer::propose(judge.run, path), Ok)?;
        let drafts = proposal::drafts(graph, &proposals)?;
        let explained = drafts.iter().zip(&proposals).filter(|(_, proposal)| !proposal.evidence.is_empty());
        evidence.extend(
            explained
                .map(|(draft, proposal)| format!("phase {}: {}", draft.id, proposal.evidence.join("; "))),
        );
        Ok(drafts)
    };
    let released = (reason.is_some() && !ledger.phases.is_empty()).then_some(&ledger_path);
    let Created { plan, replaced } = plan::create(repo, &graph.config, &about, drafts, released)?;
    let mut project = Project::with_ledger(repo, graph, plan, ledger)?;
    let is_begun = !project.ledger().phases.is_empty() || replaced.iter().any(Phase::is_locked);
    let concession = (overwrite.is_some() && is_begun)
        .then(|| Concession::plan_replaced(&project.plan().path, project.ledger()));
    let mut notes = match (overwrite, reason) {
        (_, Some(reason)) => release_pins(project.ledger_mut(), &replaced, reason),
        (Some(_), None) => keep_pins(&mut project),
        (None, None) => Vec::new(),
    };
    notes.extend(evidence);
    project.edit(PlanEdit::ShowStatus {
        project_name: &about.name.clone().unwrap_or_else(|| repo.name()),
        counts: &project.ledger().counts(),
        add: false,
    })?;
    let ledger = project.ledger_mut();
    ledger.project = about;
    ledger.list_adopted(BTreeSet::new());
    Ok(Planned { project, origin, notes, concession })
}

/// Puts the removal of every old phase on the record, pinned or not.
fn release_pins(ledger: &mut Ledger, replaced: &[Phase], reason: &str) -> Vec<String> {
    let mut names: BTreeMap<PhaseId, String> =
        replaced.iter().map(|phase| (phase.id, phase.name.clone())).collect();
    let locked = replaced.iter().filter(|phase| phase.is_locked()).map(|phase| phase.id);
    let (begun, mut notes): (BTreeSet<PhaseId>, _) =
        (ledger.phases.keys().copied().chain(locked).collect(), Vec::new());
    for (id, pin) in std::mem::take(&mut ledger.phases) {
        notes.push(format!("the gate of the old phase {id} (`{}`) is released, on the record", pin.name));
        names.insert(id, pin.name);
    }
    for (id, name) in names {
        ledger.amend(id, GateChange::PhaseRemoved { name }, reason).unpinned = !begun.contains(&id);
    }
    notes
}

/// A pin binds the new phase that has its id. A receipt moves to a free id, since work on the new
/// phase would otherwise reopen it.
fn keep_pins(project: &mut Project) -> Vec<String> {
    let planned: BTreeSet<PhaseId> = project.plan().phases.iter().map(|phase| phase.id).collect();
    let (pins, mut notes) = (&mut project.ledger_mut().phases, Vec::new());
    let mut last = planned.iter().chain(pins.keys()).copied().max().unwrap_or_default();
    for (mut id, pin) in std::mem::take(pins) {
        if pin.receipt.is_some() && planned.contains(&id) {
            last = last.next();
            id = last;
        }
        let kept = if pin.receipt.is_some() { "stays locked and checked" } else { "stays pinned" };
        let release = if planned.contains(&id) { "amend" } else { "remove_phase" };
        notes.push(format!(
            "the old `{}` {kept} as phase {id}; the owner's `overseer update {release} --phase {id} --reason WHY` releases it",
            pin.name
        ));
        pins.insert(id, pin);
    }
    notes
}
