//! Operations on whole phases, which keep their dependencies valid.

use super::batch::Batch;
use super::operation::{Operation, need};
use crate::error::{Code, Error, Result};
use crate::gate::change::GateChange;
use crate::gate::pinning;
use crate::gate::project::Project;
use crate::gate::proposal::check_order;
use crate::plan::{Phase, PhaseDraft, PhaseId, PhaseState, PlanEdit};
use crate::text::one_line;

/// Phases, each with the dependencies that it is to have.
type Links = Vec<(PhaseId, Vec<PhaseId>)>;

pub fn add(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let (phases, pins) = (&batch.project.plan().phases, &batch.project.ledger().phases);
    let at = operation.position.map_or(usize::MAX, |position| position.saturating_sub(1)).min(phases.len());
    let previous = phases[..at].last().map(|previous| previous.id);
    let draft = PhaseDraft {
        id: phases
            .iter()
            .map(|phase| &phase.id)
            .chain(pins.keys().next_back())
            .max()
            .copied()
            .unwrap_or_default()
            .next(),
        label: None,
        name: name(operation.name.as_deref())?,
        state: PhaseState::Pending,
        description: one_line(operation.description.as_deref().unwrap_or_default()),
        items: Vec::new(),
        dependencies: operation.dependencies.clone().unwrap_or_else(|| previous.into_iter().collect()),
    };
    let follower = follows(phases, at).then(|| (phases[at].id, vec![draft.id]));
    batch.project.edit(PlanEdit::AddPhase { draft: &draft, at })?;
    batch.added_phase = Some(draft.id);
    batch.say(draft.id, format!("added as `{}`", draft.name));
    set_dependencies(batch, follower.into_iter().collect(), None)?;
    settle(batch.project)
}

pub fn edit(batch: &mut Batch, phase: PhaseId, operation: &Operation) -> Result<()> {
    if operation.name.is_some() {
        let name = name(operation.name.as_deref())?;
        batch.project.edit(PlanEdit::RenamePhase { phase, name: &name })?;
        batch.say(phase, format!("renamed to `{name}`"));
    }
    if let Some(description) = &operation.description {
        batch.project.edit(PlanEdit::SetDescription { phase, description: &one_line(description) })?;
        batch.say(phase, "changed its description");
    }
    if let Some(dependencies) = &operation.dependencies {
        batch.refuse_locked(phase)?;
        set_dependencies(batch, vec![(phase, dependencies.clone())], None)?;
        settle(batch.project)?;
    }
    Ok(())
}

pub fn move_to(batch: &mut Batch, phase: PhaseId, position: usize) -> Result<()> {
    batch.refuse_locked(phase)?;
    let phases = &batch.project.plan().phases;
    let to = position.saturating_sub(1).min(phases.len() - 1);
    let followers: Vec<PhaseId> =
        (0..phases.len()).filter(|at| follows(phases, *at)).map(|at| phases[at].id).collect();
    batch.project.edit(PlanEdit::MovePhase { phase, to })?;
    batch.say(phase, format!("moved to place {}", to + 1));
    let plan = batch.project.plan();
    let mut places = followers.into_iter().map(|id| plan.position(id)).collect::<Result<Vec<_>>>()?;
    places.sort_unstable();
    let link = |at: usize| {
        (plan.phases[at].id, plan.phases[..at].last().map(|previous| previous.id).into_iter().collect())
    };
    set_dependencies(batch, places.into_iter().map(link).collect(), None)?;
    settle(batch.project)
}

/// A pin that has outlived its phase can be removed too.
pub fn remove(batch: &mut Batch, id: PhaseId) -> Result<()> {
    let ledger = batch.project.ledger_mut();
    ledger.adopted.remove(&id);
    let (pin, plan) = (ledger.phases.remove(&id), batch.project.plan());
    let (name, inherited, is_recorded) = match (plan.phase(id), pin) {
        (Ok(_), _) if plan.phases.len() == 1 => {
            return Err(
                Error::new(Code::REFUSED, "a plan needs at least one phase").with_help("add another first")
            );
        }
        (Ok(phase), pin) => {
            (phase.name.clone(), phase.dependencies.clone(), pin.is_some() || phase.is_locked())
        }
        (Err(_), Some(pin)) => (pin.name, pin.dependencies, true),
        (Err(error), None) => return Err(error),
    };
    let is_planned = plan.get(id).is_some();
    if is_recorded {
        batch.record(id, GateChange::PhaseRemoved { name })?;
    }
    if is_planned {
        batch.project.edit(PlanEdit::RemovePhase(id))?;
    }
    batch.say(id, "removed");
    set_dependencies(batch, heirs(batch.project, id, &inherited), Some(id))?;
    if is_planned { settle(batch.project) } else { Ok(()) }
}

fn name(given: Option<&str>) -> Result<String> {
    need("name", given.map(one_line).filter(|name| !name.is_empty()))
}

/// Whether the phase at a position is open and simply follows whichever is before it.
fn follows(phases: &[Phase], at: usize) -> bool {
    let is_linked = |at: usize| phases.get(at).is_some_and(|phase| phase.dependencies == [phases[at - 1].id]);
    let is_chained = if at == 0 { phases[0].dependencies.is_empty() && is_linked(1) } else { is_linked(at) };
    is_chained && !phases[at].is_locked()
}

/// Those that depended on a phase, each with that phase's own dependencies in its place.
fn heirs(project: &Project, id: PhaseId, inherited: &[PhaseId]) -> Links {
    let is_pinned = |phase: &Phase| {
        project.ledger().phases.get(&phase.id).is_some_and(|pin| pin.dependencies.contains(&id))
    };
    let dependents =
        project.plan().phases.iter().filter(|phase| phase.dependencies.contains(&id) || is_pinned(phase));
    let inherit = |phase: &Phase| {
        let kept = phase.dependencies.iter().filter(|other| **other != id && !inherited.contains(other));
        (phase.id, kept.chain(inherited).copied().collect())
    };
    dependents.map(inherit).collect()
}

/// Checks the order, and settles which phase is current.
fn settle(project: &mut Project) -> Result<()> {
    let plan = project.plan();
    let phases = plan.phases.iter().map(|phase| (phase.id, phase.is_locked(), phase.dependencies.as_slice()));
    check_order(&phases.collect::<Vec<_>>())?;
    pinning::set_states(project, None, plan.current().map(|phase| phase.id))
}

/// Dropping a pinned dependency that is not locked is on the record, unless that phase was `removed`.
fn set_dependencies(batch: &mut Batch, links: Links, removed: Option<PhaseId>) -> Result<()> {
    let mut changed = Links::new();
    for (id, dependencies) in links {
        let pin = batch.project.ledger_mut().phases.get_mut(&id);
        let pinned =
            pin.map(|pin| std::mem::replace(&mut pin.dependencies, dependencies.clone())).unwrap_or_default();
        for on in pinned.into_iter().filter(|old| !dependencies.contains(old) && Some(*old) != removed) {
            if !batch.project.plan().get(on).is_some_and(Phase::is_locked) {
                batch.record(id, GateChange::DependencyDropped { on })?;
            }
        }
        if batch.project.plan().phase(id)?.dependencies != dependencies {
            batch.say(
                id,
                format!(
                    "now depends on [{}]",
                    dependencies.iter().map(PhaseId::to_string).collect::<Vec<_>>().join(", ")
                ),
            );
            changed.push((id, dependencies));
        }
    }
    batch.project.edit(PlanEdit::SetDependencies(&changed))
}
