//! Whether a phase may be locked: its own gate must hold, and so must those that are locked already.

use super::judge::Judge;
use super::phase_gate::{Gate, Stage};
use super::project::Project;
use super::regression::{Regression, locked_gates, regressions, title, unearned};
use super::requirement::Missing;
use super::standing::{Defect, JudgedGate};
use super::suite;
use crate::error::Result;
use crate::plan::PhaseId;

/// The gate of a phase, then those of the plan's locked phases. `is_locking` has every proof challenged anew.
pub fn gates_to_advance(project: &Project, id: PhaseId, is_locking: bool) -> Result<Vec<Gate>> {
    let others = locked_in_plan(project)?.into_iter().filter(|gate| gate.phase != id);
    Ok(std::iter::once(Gate::of(project, id)?.scrutinised(project, true, is_locking)?)
        .chain(others)
        .collect())
}

/// Judges a phase, with whatever is broken in a locked one among its obstacles.
pub fn judge_to_advance(judge: &Judge, project: &Project, id: PhaseId) -> Result<JudgedGate> {
    let mut locked = judge.gates(project.ledger(), gates_to_advance(project, id, false)?)?;
    let mut judged = locked.remove(0);
    let own: Vec<&Defect> =
        judged.standings.iter().filter_map(|standing| Some(&standing.shortfall.as_ref()?.defect)).collect();
    // No command ever vouched for an adopted phase, and one of the phase's own is listed already.
    let must_run = |regression: &Regression| {
        regression.gate.stage != Stage::Adopted && !own.contains(&&regression.shortfall.defect)
    };
    let obstacles = obstacles(&locked, project, must_run);
    judged.gate.obstacles.extend(obstacles);
    let of_tests = suite::obstacles(judge.commands, &judged, project.ledger().phases.get(&id));
    judged.gate.obstacles.extend(of_tests);
    Ok(judged)
}

/// What is known to be broken in the plan's locked phases.
pub fn broken_phases(judge: &Judge, project: &Project) -> Result<Vec<Missing>> {
    Ok(obstacles(&judge.gates(project.ledger(), locked_in_plan(project)?)?, project, |_| false))
}

/// The phases that the plan calls locked, although nothing shows that their gates held.
pub fn unearned_phases(project: &Project) -> Result<Vec<Missing>> {
    Ok(locked_in_plan(project)?.iter().filter_map(|gate| unearned(gate, &project.ledger_path)).collect())
}

/// A receipt that an overwritten plan left behind holds up no phase of the new one.
fn locked_in_plan(project: &Project) -> Result<Vec<Gate>> {
    let mut gates = locked_gates(project.ledger(), &project.ledger_path, Some(project))?;
    gates.retain(|gate| project.plan().get(gate.phase).is_some());
    Ok(gates)
}

/// `must_run` says whether a command that could not be run is an obstacle.
fn obstacles(
    locked: &[JudgedGate],
    project: &Project,
    must_run: impl Fn(&Regression) -> bool,
) -> Vec<Missing> {
    let blocks = |regression: &Regression| match regression.shortfall.defect {
        Defect::CommandLeftOut | Defect::NeedsPersonalLayer(_) => false,
        Defect::CommandNotRun(_) => must_run(regression),
        Defect::File { .. }
        | Defect::Failed(_)
        | Defect::Unchecked(_)
        | Defect::Lapsed(_)
        | Defect::Redefined { .. }
        | Defect::Refuted(_)
        | Defect::TestsLost(_)
        | Defect::Unticked => true,
    };
    let broken = regressions(locked).into_iter().filter(blocks);
    (locked.iter().filter_map(|locked| unearned(&locked.gate, &project.ledger_path)))
        .chain(
            broken.map(|regression| {
                Missing::new(title(regression.gate), regression.message(), regression.help())
            }),
        )
        .collect()
}
