//! A phase's gate: the union of the plan's items, the workflows that are due and its pin.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::ledger::{Pin, Receipt};
use super::locked_tests::LockedTests;
use super::placeholder::{has_real_task, is_placeholder};
use super::project::Project;
use super::requirement::{Missing, RESTORE, Requirement};
use crate::error::{Code, Error, Result};
use crate::plan::wording::{bare, folded};
use crate::plan::{self, Checklist, FileProblem, ItemName, List, Phase, PhaseId, Wording};
use crate::repo::{Checkpoint, RepoPath};
use crate::text;

/// What a receipt's tests are reported as, apart from those of its proofs.
const ITS_TESTS: &str = "Its tests run and pass";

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
    pub(super) since: Option<Checkpoint>,
    pub(super) tests_since: Option<Checkpoint>,
    pub(super) scrutiny: Option<Scrutiny>,
    /// The released version took a file of stubs for a deliverable, and what it locked stays locked.
    pub(super) allows_stubs: bool,
}

/// What a call that may lock a phase, or tick with a proof, does beyond running the items' rules.
pub(super) struct Scrutiny {
    /// Changes to these are not the phase's work.
    pub plan_files: HashSet<String>,
    pub demands_tests: bool,
    /// A proof that has survived is challenged again, since its tests may have changed.
    pub renews_challenges: bool,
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

impl Gate {
    pub fn of(project: &Project, id: PhaseId) -> Result<Self> {
        project.plan().phase(id)?;
        Self::of_checklist(project, id, project.checklist(id)?)
    }

    pub(super) fn of_checklist(project: &Project, id: PhaseId, checklist: Checklist) -> Result<Self> {
        let (phase, pin) = (project.plan().phase(id)?, project.ledger().phases.get(&id));
        let mut requirements: Vec<Requirement> =
            checklist.items.into_iter().map(Requirement::of_item).collect();
        add_due_workflows(&mut requirements, project, id);
        let mut dependencies: IndexSet<PhaseId> = phase.dependencies.iter().copied().collect();
        if let Some(pin) = pin {
            add_pin(&mut requirements, project, pin);
            dependencies.extend(&pin.dependencies);
        }
        requirements.sort_by_key(|requirement| requirement.list);
        let receipt = pin.and_then(|pin| pin.receipt.as_ref()).filter(|_| phase.is_locked());
        for requirement in &mut requirements {
            (requirement.phase_is_pinned, requirement.phase_is_locked) = (pin.is_some(), phase.is_locked());
            requirement.locked_tests = tests_of_proofs(requirement, receipt);
        }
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
            since: pin.and_then(|pin| pin.since.clone()),
            tests_since: pin.and_then(|pin| pin.tests_since.clone()),
            scrutiny: None,
            allows_stubs: phase.is_locked() && receipt.is_none_or(|receipt| receipt.tree.is_none()),
        };
        gate.find_obstacles(project);
        Ok(gate)
    }

    /// The items that were verified when a phase was locked, whatever the plan says now.
    pub(super) fn of_receipt(id: PhaseId, pin: &Pin, ledger_path: &RepoPath) -> Self {
        let verified = pin.items.iter().enumerate().filter(|(_, item)| item.is_verifiable());
        let mut requirements: Vec<Requirement> = verified.map(Requirement::of_pinned).collect();
        let receipt = pin.receipt.as_ref();
        let mut others = tests_of(receipt, receipt.iter().flat_map(|receipt| &receipt.tests));
        for requirement in &mut requirements {
            requirement.locked_tests = tests_of_proofs(requirement, receipt);
            others.retain(|id, _| !requirement.locked_tests.contains_key(id));
        }
        if !others.is_empty() {
            requirements.push(Requirement {
                locked_tests: others,
                ..Requirement::new(ItemName::of(ITS_TESTS), List::DoneCriteria)
            });
        }
        Self {
            phase: id,
            name: pin.name.clone(),
            stage: Stage::Receipted,
            file: ledger_path.clone(),
            requirements,
            dependencies: Vec::new(),
            allow_attested: pin.allow_attested,
            obstacles: Vec::new(),
            artifacts: Vec::new(),
            since: None,
            tests_since: None,
            scrutiny: None,
            allows_stubs: receipt.is_none_or(|receipt| receipt.tree.is_none()),
        }
    }

    /// Has its proofs challenged when its commands run.
    pub(super) fn scrutinised(
        self,
        project: &Project,
        demands_tests: bool,
        renews_challenges: bool,
    ) -> Result<Self> {
        let plan_files = project.own_files()?.iter().map(|path| path.as_str().to_owned()).collect();
        Ok(Self { scrutiny: Some(Scrutiny { plan_files, demands_tests, renews_challenges }), ..self })
    }

    /// With the phase's optional items too.
    pub(super) fn with_optional(project: &Project, id: PhaseId) -> Result<Self> {
        let mut checklist = project.checklist(id)?;
        checklist.items.append(&mut checklist.optional);
        Self::of_checklist(project, id, checklist)
    }

    /// Has each item judged by its rules and proofs alone, whatever its box and its phase's state say. A receipt
    /// still limits its phase to what was pinned.
    pub(super) fn into_claims(mut self) -> Self {
        if self.stage != Stage::Receipted {
            (self.stage, self.allows_stubs) = (Stage::Adopted, false);
            self.requirements.iter_mut().for_each(|requirement| requirement.phase_is_locked = false);
        }
        Self { allow_attested: true, ..self }
    }

    /// Those that are not waived.
    pub(super) fn due(&self) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(|requirement| requirement.waiver().is_none())
    }

    fn find_obstacles(&mut self, project: &Project) {
        let (plan, id) = (project.plan(), self.phase);
        if self.requirements.is_empty() && !plan.format.is_foreign() {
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
                    RESTORE,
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

fn tests_of<'t>(receipt: Option<&Receipt>, ids: impl Iterator<Item = &'t String>) -> LockedTests {
    let Some(receipt) = receipt else { return LockedTests::new() };
    ids.map(|id| (id.clone(), receipt.readings.get(id).cloned())).collect()
}

fn tests_of_proofs(requirement: &Requirement, receipt: Option<&Receipt>) -> LockedTests {
    tests_of(receipt, requirement.pinned_proofs().iter().flat_map(|proof| &proof.tests))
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
    let tasks = requirements.iter().map(|requirement| (requirement.list, requirement.name.text.as_str()));
    let is_planned = has_real_task(tasks, project.graph);
    for ((at, pinned), pair) in pin.items.iter().enumerate().zip(pairs) {
        match pair {
            Some(written) => requirements[written].take_pin(at, pinned),
            None if is_planned && pin.receipt.is_none() && is_placeholder(&pinned.text, project.graph) => {}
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
