//! Makes a plan, or adopts the one that a repository has.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::gate::Gate;
use super::judge::Judge;
use super::ledger::{About, Ledger, Pin};
use super::model::{Declared, List, PhaseId, Plan, Status, plain_hyphens};
use super::normalise::Draft;
use super::project::Project;
use super::read::words::Words;
use super::read::{self, Expect};
use super::source::Source;
use super::update::{check_item, check_order};
use super::{infer, locate};
use crate::error::{Code, Error, Result};
use crate::repo::{Repo, RepoPath};
use crate::text::one_line;

// What `infer_phases` gives, `plan_project` takes.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub id: Option<PhaseId>,
    pub name: String,
    pub description: Option<String>,
    #[serde(default)]
    pub tasks: Vec<String>,
    #[serde(default)]
    pub deliverables: Vec<ProposedItem>,
    #[serde(default)]
    pub done_criteria: Vec<ProposedItem>,
    pub dependencies: Option<Vec<PhaseId>>,
    #[serde(default)]
    pub evidence: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub enum ProposedItem {
    Text(String),
    Bound { text: String, rule: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The phase templates that fit the repository.
    Inferred,
    /// The caller's phases.
    Given,
    /// The plan that was there.
    Adopted,
}

pub struct Planned<'a> {
    pub project: Project<'a>,
    pub origin: Origin,
    /// Why each inferred phase was chosen, or what was unclear in an adopted plan.
    pub notes: Vec<String>,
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
    given: Option<Vec<Proposal>>,
    overwrite: Option<Overwrite>,
) -> Result<Planned<'a>> {
    let config = judge.config();
    let existing = if overwrite.is_some() {
        None
    } else {
        locate::plan(repo, config, &Words::new(&config.settings.plan))?
    };
    let mut planned = match existing {
        Some(plan) => adopt(repo, judge, plan, given.as_deref())?,
        None => create(repo, judge, given, overwrite)?,
    };
    let (known, told) = (&mut planned.project.lock.project, judge.about());
    *known = About { name: told.name.or(known.name.take()), summary: told.summary.or(known.summary.take()) };
    Ok(planned)
}

fn adopt<'a>(
    repo: &'a Repo,
    judge: &Judge<'a>,
    mut plan: Plan,
    given: Option<&[Proposal]>,
) -> Result<Planned<'a>> {
    let names = plan.phases.iter().map(|phase| phase.name.clone());
    if given.is_some_and(|given| !given.iter().map(|phase| one_line(&phase.name)).eq(names)) {
        return Err(Error::new(Code::CONFLICT, format!("{} already has a plan", plan.source.path))
            .with_help("change it with update_phases, or pass `overwrite_existing`, which keeps a backup"));
    }
    let own = &judge.config().settings.project_defaults.phases_file;
    if !plain_hyphens(plan.source.path.file_name()).eq_ignore_ascii_case(own.file_name()) {
        // Beside the original, its relative links and phase files still hold.
        let path =
            if own.parent().is_some() { own.clone() } else { plan.source.path.sibling(own.as_str())? };
        plan.notes
            .push(format!("{path} is a copy of {}, which is unchanged and no longer read", plan.source.path));
        plan.source = plan.source.moved(path);
    }
    let mut notes = std::mem::take(&mut plan.notes);
    let mut project = Project::with_plan(repo, judge.config(), plan)?;
    project.normalise()?;
    let mut empty = Vec::new();
    for phase in project
        .plan
        .phases
        .iter()
        .filter(|phase| !phase.is_locked() && phase.declared.is_empty() && phase.boxes.is_empty())
    {
        empty.extend(Gate::of(&project, phase.id)?.items.is_empty().then(|| phase.id.to_string()));
    }
    notes.extend((!empty.is_empty()).then(|| {
        format!("nothing to check yet in phase {}; add items with update_phases", empty.join(", "))
    }));
    Ok(Planned { project, origin: Origin::Adopted, notes })
}

fn create<'a>(
    repo: &'a Repo,
    judge: &Judge<'a>,
    given: Option<Vec<Proposal>>,
    overwrite: Option<Overwrite>,
) -> Result<Planned<'a>> {
    let config = judge.config();
    let (words, old) = (Words::new(&config.settings.plan), locate::own_plan(repo, config)?);
    let path = old.as_ref().map_or(&config.settings.project_defaults.phases_file, |old| &old.path).clone();
    let origin = if given.is_some() { Origin::Given } else { Origin::Inferred };
    let proposals = given.map_or_else(|| infer::propose(judge.run, &path), Ok)?;
    let drafts = drafts(judge, &proposals)?;
    let source = write(repo, judge, path, &drafts)?;
    let plan = read::plan(&source, &words, Expect::Plan)?.ok_or_else(|| locate::no_phases(&source.path))?;
    let mut project = Project::with_plan(repo, config, plan)?;
    if let Some(old) = old.filter(|_| overwrite.is_some()) {
        let old_plan = read::plan(&old, &words, Expect::Plan).ok().flatten();
        let ids = old_plan
            .iter()
            .chain([&project.plan])
            .flat_map(|plan| &plan.phases)
            .map(|phase| phase.id)
            .collect();
        project.replace(old, &ids)?;
    }
    let mut notes =
        match overwrite.map(|overwrite| overwrite.reason.filter(|reason| !reason.trim().is_empty())) {
            Some(Some(reason)) => project.release_pins(reason.trim())?,
            Some(None) => project.keep_pins(),
            None => Vec::new(),
        };
    project.complete(&drafts)?;
    let evidence = |(draft, proposal): (&Draft, &Proposal)| {
        (!proposal.evidence.is_empty())
            .then(|| format!("phase {}: {}", draft.id, proposal.evidence.join("; ")))
    };
    notes.extend(drafts.iter().zip(&proposals).filter_map(evidence));
    Ok(Planned { project, origin, notes })
}

fn write(repo: &Repo, judge: &Judge, path: RepoPath, drafts: &[Draft]) -> Result<Source> {
    let (config, About { name, summary }) = (judge.config(), judge.about());
    let data = json!({"name": name.unwrap_or_else(|| repo.name()), "summary": summary});
    let mut parts = vec![config.templates.render_data("plan/plan.md", &data)?];
    for draft in drafts {
        parts.push(draft.render(config, Some(2))?);
    }
    Ok(Source::new(path, parts.join("\n")))
}

/// Unless a phase says otherwise, its id is the next and it depends on the one before it.
fn drafts(judge: &Judge, proposals: &[Proposal]) -> Result<Vec<Draft>> {
    let (mut drafts, mut ids) = (Vec::<Draft>::new(), BTreeSet::new());
    for proposal in proposals {
        let previous = drafts.last().map(|previous| previous.id);
        let (id, name) =
            (proposal.id.unwrap_or(previous.unwrap_or_default().next()), one_line(&proposal.name));
        if name.is_empty() || !ids.insert(id) {
            return Err(Error::invalid_input(format!("phase {id} needs a name and an id of its own")));
        }
        let tasks = proposal.tasks.iter().map(|task| Declared::new(List::Tasks, task));
        let lists =
            [(List::Deliverables, &proposal.deliverables), (List::DoneCriteria, &proposal.done_criteria)];
        let items =
            lists.into_iter().flat_map(|(list, items)| items.iter().map(move |item| item.declared(list)));
        let items: Vec<Declared> = tasks.chain(items).collect();
        items.iter().try_for_each(|item| check_item(judge, item))?;
        drafts.push(Draft {
            id,
            label: None,
            name,
            status: if previous.is_none() { Status::Current } else { Status::Pending },
            description: one_line(proposal.description.as_deref().unwrap_or_default()),
            items,
            dependencies: proposal.dependencies.clone().unwrap_or_else(|| previous.into_iter().collect()),
        });
    }
    if drafts.is_empty() {
        return Err(Error::invalid_input("a plan needs at least one phase")
            .with_help("give `phases`, or check `phase_templates`"));
    }
    check_order(
        &drafts.iter().map(|draft| (draft.id, false, draft.dependencies.as_slice())).collect::<Vec<_>>(),
    )?;
    Ok(drafts)
}

impl ProposedItem {
    fn declared(&self, list: List) -> Declared {
        match self {
            Self::Text(text) => Declared::new(list, text),
            Self::Bound { text, rule } => Declared { rule: Some(rule.clone()), ..Declared::new(list, text) },
        }
    }
}

impl Project<'_> {
    /// Sets aside an earlier plan with its phase files.
    fn replace(&mut self, old: Source, ids: &BTreeSet<PhaseId>) -> Result<()> {
        self.back_up(old);
        for id in ids {
            self.retire_phase_file(self.phase_file(*id)?)?;
        }
        Ok(())
    }

    fn release_pins(&mut self, reason: &str) -> Result<Vec<String>> {
        let pins = std::mem::take(&mut self.lock.phases);
        if let Some(lock) = Source::read(self.repo, &Ledger::path())?.filter(|_| !pins.is_empty()) {
            self.back_up(lock);
        }
        let release = |(id, pin): (PhaseId, Pin)| {
            self.lock.amend(id, format!("removed the phase `{}`", pin.name), reason);
            format!("the gate of the old phase {id} (`{}`) is released, on the record", pin.name)
        };
        Ok(pins.into_iter().map(release).collect())
    }

    /// A pin binds the new phase that has its id. A receipt moves to a free id, since work on the new
    /// phase would otherwise reopen it.
    fn keep_pins(&mut self) -> Vec<String> {
        let planned: BTreeSet<PhaseId> = self.plan.phases.iter().map(|phase| phase.id).collect();
        let mut last = planned.iter().chain(self.lock.phases.keys()).copied().max().unwrap_or_default();
        let mut notes = Vec::new();
        for (mut id, pin) in std::mem::take(&mut self.lock.phases) {
            if pin.receipt.is_some() && planned.contains(&id) {
                last = last.next();
                id = last;
            }
            let kept = if pin.receipt.is_some() { "stays locked and checked" } else { "stays pinned" };
            let release = if planned.contains(&id) { "amend" } else { "remove_phase" };
            notes.push(format!(
                "the old `{}` {kept} as phase {id}; `overseer update {release} --phase {id} --reason WHY` releases it",
                pin.name
            ));
            self.lock.phases.insert(id, pin);
        }
        notes
    }
}
