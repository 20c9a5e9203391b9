//! A phase's gate: the union of the plan's items, the workflows that are due and its pin.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::ledger::{Pin, PinnedItem, PinnedRule};
use super::project::Project;
use crate::error::{Code, Error, Result};
use crate::plan::wording::{bare, folded};
use crate::plan::{self, FileProblem, ItemName, List, Phase, PhaseId, PlanItem, Wording};
use crate::repo::RepoPath;
use crate::rules::{Binding, RuleGraph};
use crate::text;

/// Texts in a reply are cut to this many characters.
const LONGEST_TEXT: usize = 300;
/// A reason may hold the output of a command.
const LONGEST_REASON: usize = 2_000;

pub struct Gate {
    pub phase: PhaseId,
    pub name: String,
    pub stage: Stage,
    /// Where new items go, or else the ledger.
    pub file: RepoPath,
    pub requirements: Vec<Requirement>,
    pub dependencies: Vec<PhaseId>,
    pub allow_attested: bool,
    /// What blocks the phase whatever its items say.
    pub obstacles: Vec<Missing>,
    pub artifacts: Vec<String>,
}

/// Whether a phase is locked, and on what grounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Open,
    Receipted,
    /// It was done before the plan was adopted.
    Adopted,
    LockedByHand,
    /// Its checklist shows a receipt that the ledger lacks.
    ReceiptLost,
}

/// One thing that a gate demands.
#[derive(Debug, Clone)]
pub struct Requirement {
    pub name: ItemName,
    pub list: List,
    /// The file, folder or glob that it names.
    pub path: Option<String>,
    pub written: Option<PlanItem>,
    pub pinned: Option<PinnedItem>,
    /// Where the pin has it.
    pub(super) pin_position: Option<usize>,
    /// The configuration demands it.
    pub(super) is_due_workflow: bool,
}

/// Something that keeps a phase from being locked.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Missing {
    pub item: String,
    pub reason: String,
    pub help: String,
}

impl Missing {
    pub(super) fn new(item: impl ToString, reason: impl Into<String>, help: impl Into<String>) -> Self {
        let reason = text::shorten(&reason.into(), LONGEST_REASON).into_owned();
        Self { item: brief(&item.to_string()), reason, help: brief(&help.into()) }
    }
}

pub fn brief(text: &str) -> String {
    text::shorten(text, LONGEST_TEXT).into_owned()
}

impl Requirement {
    fn new(name: ItemName, list: List) -> Self {
        Self {
            name,
            list,
            path: None,
            written: None,
            pinned: None,
            pin_position: None,
            is_due_workflow: false,
        }
    }

    fn of_item(item: PlanItem) -> Self {
        let unwritten = Self::new(item.name.clone(), item.list);
        Self { path: item.path.clone(), written: Some(item), ..unwritten }
    }

    fn of_pinned((at, pinned): (usize, &PinnedItem)) -> Self {
        let mut requirement = Self::new(pinned.name(), pinned.list);
        requirement.take_pin(at, pinned);
        requirement
    }

    fn take_pin(&mut self, at: usize, pinned: &PinnedItem) {
        self.path = pinned.path.clone().or(self.path.take());
        (self.pinned, self.pin_position) = (Some(pinned.clone()), Some(at));
    }

    /// Whether anything but the pin still has it.
    pub(super) fn is_written(&self) -> bool {
        self.is_due_workflow || self.written.is_some()
    }

    pub fn waiver(&self) -> Option<&str> {
        self.pinned.as_ref()?.waived.as_deref()
    }

    pub fn evidence(&self) -> Option<&str> {
        self.written.as_ref()?.evidence.as_deref()
    }

    pub(super) fn pinned_rules(&self) -> &[PinnedRule] {
        self.pinned.as_ref().map_or(&[], |pinned| &pinned.rules)
    }

    /// The rules that must pass: those pinned, and those that the plan binds it to now.
    pub(super) fn bindings(&self, graph: &RuleGraph) -> Vec<Binding> {
        let pinned = self.pinned_rules().iter().map(PinnedRule::binding);
        pinned.chain(self.written_bindings(graph)).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The rules that the plan names, or else the one that proves its text.
    pub(super) fn written_bindings(&self, graph: &RuleGraph) -> Vec<Binding> {
        let Some(item) = &self.written else { return Vec::new() };
        if item.rules.is_empty() && self.path.is_none() {
            return graph.binding(&self.name.text).into_iter().collect();
        }
        let bind = |named: &plan::NamedRule| {
            let captured =
                graph.bindings(&self.name.text).into_iter().find(|binding| binding.rule == named.rule);
            let mut binding = captured.unwrap_or_else(|| Binding::of(&named.rule));
            binding.params.extend(named.params.clone());
            binding
        };
        item.rules.iter().map(bind).collect()
    }

    /// A pin keeps the words that it was made with.
    pub(super) fn to_pinned(&self, rules: Vec<PinnedRule>) -> PinnedItem {
        PinnedItem {
            text: self.pinned.as_ref().map_or(&self.name.text, |pinned| &pinned.text).clone(),
            id: self.name.id.clone(),
            under: self.name.under.clone(),
            list: self.list,
            path: self.path.clone(),
            rules,
            proofs: self.pinned.as_ref().map(|pinned| pinned.proofs.clone()).unwrap_or_default(),
            files: self.written.as_ref().map(|item| item.files.clone()).unwrap_or_default(),
            waived: self.waiver().map(str::to_owned),
            met: None,
            evidence: None,
            measures: serde_json::Map::new(),
        }
    }
}

impl Gate {
    pub fn of(project: &Project, id: PhaseId) -> Result<Self> {
        let (phase, pin) = (project.plan().phase(id)?, project.ledger().phases.get(&id));
        let checklist = project.checklist(id)?;
        let mut requirements: Vec<Requirement> =
            checklist.items.into_iter().map(Requirement::of_item).collect();
        add_due_workflows(&mut requirements, project, id);
        let mut dependencies: IndexSet<PhaseId> = phase.dependencies.iter().copied().collect();
        if let Some(pin) = pin {
            add_pin(&mut requirements, project, pin);
            dependencies.extend(&pin.dependencies);
        }
        requirements.sort_by_key(|requirement| requirement.list);
        let problem = checklist.problem.map(|problem| of_file(&checklist.file, &problem));
        let mut gate = Self {
            phase: id,
            name: phase.name.clone(),
            stage: stage(project, phase, checklist.shows_receipt),
            file: checklist.file,
            requirements,
            dependencies: dependencies.into_iter().collect(),
            allow_attested: project.gates().allow_attested && pin.is_none_or(|pin| pin.allow_attested),
            obstacles: problem.into_iter().collect(),
            artifacts: checklist.artifacts,
        };
        gate.find_obstacles(project);
        Ok(gate)
    }

    /// The items that were verified when a phase was locked, whatever the plan says now.
    pub(super) fn of_receipt(id: PhaseId, pin: &Pin, ledger_path: &RepoPath) -> Self {
        let verified = pin.items.iter().enumerate().filter(|(_, item)| item.is_verifiable());
        Self {
            phase: id,
            name: pin.name.clone(),
            stage: Stage::Receipted,
            file: ledger_path.clone(),
            requirements: verified.map(Requirement::of_pinned).collect(),
            dependencies: Vec::new(),
            allow_attested: pin.allow_attested,
            obstacles: Vec::new(),
            artifacts: Vec::new(),
        }
    }

    /// Those that are not waived.
    pub(super) fn due(&self) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(|requirement| requirement.waiver().is_none())
    }

    fn find_obstacles(&mut self, project: &Project) {
        let (plan, id) = (project.plan(), self.phase);
        if self.requirements.is_empty() {
            let help = "give it a task, deliverable or done criterion with update_phases (`overseer update add_item`)";
            self.obstacles.push(Missing::new(format!("phase {id}"), "its gate has nothing to check", help));
        }
        for dependency in &self.dependencies {
            let (fault, help) = match plan.get(*dependency) {
                Some(other) if other.is_locked() => continue,
                Some(_) => ("it is not locked", "make it current and lock it first"),
                None => ("the plan has no such phase", "correct `dependencies` with update_phases"),
            };
            let reason = format!("phase {id} depends on it, and {fault}");
            self.obstacles.push(Missing::new(format!("phase {dependency}"), reason, help));
        }
        if self.stage != Stage::Open {
            return;
        }
        for (other, pin) in &project.ledger().phases {
            if pin.is_unfinished() && plan.get(*other).is_none() {
                self.obstacles.push(Missing::new(
                    format!("phase {other}: {}", pin.name),
                    "its gate is pinned, but it was deleted from the plan",
                    "restore it, or call update_phases with `remove_phase` and a reason",
                ));
            }
        }
    }

    /// The item that a caller means: by its whole name, by its id, or by a part that only it has.
    pub(super) fn find(&self, wanted: &str) -> Result<&Requirement> {
        let (exact, loose) = (bare(wanted), folded(wanted));
        let named: Vec<(&Requirement, String)> = self
            .requirements
            .iter()
            .map(|requirement| (requirement, bare(&requirement.name.to_string())))
            .collect();
        let whole = (named.iter().find(|(_, name)| *name == exact))
            .or_else(|| named.iter().find(|(_, name)| name.to_lowercase() == loose))
            .or_else(|| {
                named.iter().find(|(other, _)| other.name.id.as_ref().is_some_and(|id| folded(id) == loose))
            });
        // A parent's words stand for its sub-task only together with the sub-task's own.
        let contains = |(other, name): &&(&Requirement, String)| {
            folded(if loose.contains('>') { name } else { &other.name.text }).contains(&loose)
        };
        let alike: Vec<_> = named.iter().filter(contains).collect();
        match (whole, alike.as_slice()) {
            (Some((requirement, _)), _) => Ok(requirement),
            (None, [(requirement, _)]) if !loose.is_empty() => Ok(requirement),
            (None, [(_, first), (_, second), ..]) => {
                let message = format!("`{wanted}` fits {} items of phase {}", alike.len(), self.phase);
                Err(Error::invalid_input(message)
                    .with_help(format!("give more of its text, as in `{first}` or `{second}`")))
            }
            (None, _) => {
                let suggestion = text::suggest(wanted, named.iter().map(|(_, name)| name.as_str()));
                Err(Error::new(Code::NOT_FOUND, format!("phase {} has no item `{wanted}`", self.phase))
                    .with_help(text::shorten(&suggestion, 600)))
            }
        }
    }
}

fn stage(project: &Project, phase: &Phase, shows_receipt: bool) -> Stage {
    let ledger = project.ledger();
    let may_be_adopted = !ledger.lists_adopted() || ledger.adopted.contains(&phase.id) || !phase.is_adopted;
    match ledger.phases.get(&phase.id) {
        _ if !phase.is_locked() => Stage::Open,
        Some(pin) if pin.receipt.is_some() => Stage::Receipted,
        _ if shows_receipt => Stage::ReceiptLost,
        Some(pin) if pin.is_unfinished() => Stage::LockedByHand,
        _ if may_be_adopted => Stage::Adopted,
        _ => Stage::LockedByHand,
    }
}

fn add_due_workflows(requirements: &mut Vec<Requirement>, project: &Project, id: PhaseId) {
    let workflows = project.graph.config.settings.ci_cd.workflows.iter();
    for workflow in workflows
        .filter(|workflow| workflow.required_in_phase.is_some_and(|due| due <= project.plan().ordinal(id)))
    {
        let (file, gates) = (workflow.file.as_str(), project.gates());
        let wording = Wording::of(file, gates);
        let known = requirements.iter().position(|other| Wording::of(&other.name.text, gates) == wording);
        let at = known.unwrap_or_else(|| {
            requirements.push(Requirement::new(ItemName::of(file), List::Deliverables));
            requirements.len() - 1
        });
        (requirements[at].is_due_workflow, requirements[at].path) = (true, Some(file.to_owned()));
    }
}

fn add_pin(requirements: &mut Vec<Requirement>, project: &Project, pin: &Pin) {
    let written: Vec<&ItemName> = requirements.iter().map(|requirement| &requirement.name).collect();
    let pairs = plan::pair(&pin.names(), &written, project.gates());
    for ((at, pinned), pair) in pin.items.iter().enumerate().zip(pairs) {
        match pair {
            Some(written) => requirements[written].take_pin(at, pinned),
            None => requirements.push(Requirement::of_pinned((at, pinned))),
        }
    }
}

fn of_file(file: &RepoPath, problem: &FileProblem) -> Missing {
    match problem {
        FileProblem::Missing => Missing::new(
            file,
            "the phase's file is missing or empty",
            "call run_phase (`overseer run`) to write it",
        ),
        FileProblem::Unreadable(error) => {
            Missing::new(file, error.message(), error.help().unwrap_or("make the file readable"))
        }
    }
}
