//! Ticks that the repository contradicts. They need no pin, and nothing is written.

mod claims;
mod history;
mod phantoms;
mod since;
mod tracing;

pub use since::{TickedItem, ticks_since};
pub use tracing::TracedRequirement;

use super::judge::Judge;
use super::project::Project;
use super::requirement::{Stage, brief};
use crate::error::Result;
use claims::Claims;

/// What `status` says of a plan's ticks and requirements. No command runs.
pub struct TickSurvey {
    /// Files get renamed, so these fail nothing.
    pub notes: Vec<String>,
    pub requirements: Vec<TracedRequirement>,
}

pub fn survey(project: &Project, judge: &Judge) -> Result<TickSurvey> {
    let claims = Claims::of(project)?;
    // A receipt answers for its own phase.
    let judged =
        phantoms::judge(judge, project, claims.gates_of(|gate, _| gate.stage != Stage::Receipted), None)?;
    let notes = judged.iter().filter_map(|tick| {
        let subject = tick.requirement.name.id.clone().unwrap_or_else(|| tick.requirement.name.quoted());
        Some(brief(&format!("{subject} is ticked, but {}", tick.phantom.as_ref()?.reason)))
    });
    Ok(TickSurvey { notes: notes.collect(), requirements: tracing::trace(project, &judged)? })
}
