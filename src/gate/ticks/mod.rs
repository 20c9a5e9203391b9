//! Ticks that the repository contradicts. They need no pin, and nothing is written.

mod boxes;
mod claims;
mod definitions;
mod history;
mod kinship;
mod must_haves;
mod phantoms;
mod since;
mod stand_ins;
mod traces;
mod tracing;

pub use boxes::{JudgedBox, judged_boxes};
pub use since::{TickedItem, ticks_since};
pub use tracing::TracedRequirement;

use super::judge::Judge;
use super::project::Project;
use super::requirement::brief;
use crate::error::Result;
use claims::Claims;

/// What `status` says of a plan's ticks and requirements. No command runs.
pub struct TickSurvey {
    /// Files get renamed, so these fail nothing.
    pub notes: Vec<String>,
    pub requirements: Vec<TracedRequirement>,
}

pub fn survey(project: &Project, judge: &Judge) -> Result<TickSurvey> {
    // A receipt answers for its own phase.
    let lacks_receipt = |phase| project.ledger().phases.get(&phase).is_none_or(|pin| pin.receipt.is_none());
    let judged =
        phantoms::judge(judge, project, Claims::of(project, lacks_receipt)?.gates_of(|_| true), None)?;
    let notes = judged.iter().filter_map(|tick| {
        let subject = tick.requirement.name.id.clone().unwrap_or_else(|| tick.requirement.name.quoted());
        Some(brief(&format!("{subject} is ticked, but {}", tick.phantom.as_ref()?.reason)))
    });
    Ok(TickSurvey { notes: notes.collect(), requirements: tracing::trace(project, &judged)? })
}
