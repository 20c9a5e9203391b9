//! Where a project stands, from its plan alone: no rule runs and no file is walked.

use std::ops::Range;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::active;
use super::ledger::Ledger;
use crate::config::Config;
use crate::error::Result;
use crate::plan::{Boxes, FileProblem, Phase, PhaseId, PhaseState};
use crate::repo::{Repo, RepoPath};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PlanSummary {
    pub project_name: String,
    pub phases_file: RepoPath,
    /// Absent once every phase is locked.
    pub current: Option<PhaseBrief>,
    /// The boxes of the current phase, as they were last ticked.
    pub boxes: Boxes,
    pub locked: usize,
    pub phases: Vec<PhaseBrief>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PhaseBrief {
    pub id: PhaseId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub name: String,
    pub status: PhaseState,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct LockedPhase {
    pub id: PhaseId,
    pub name: String,
    #[schemars(with = "String")]
    pub locked_at: Timestamp,
    pub commit: Option<String>,
}

impl From<&Phase> for PhaseBrief {
    fn from(phase: &Phase) -> Self {
        Self { id: phase.id, label: phase.label.clone(), name: phase.name.clone(), status: phase.state }
    }
}

/// `None` if the repository has no plan; an error if it has one that cannot be read.
pub fn summary(repo: &Repo, config: &Config) -> Result<Option<PlanSummary>> {
    let repo = &config.plan_view(repo);
    let Some(files) = active::find(repo, config, None)? else { return Ok(None) };
    let (plan, mut boxes) = (files.plan(), Boxes::default());
    if let Some(phase) = plan.current() {
        let checklist = files.checklist(phase.id)?;
        if let Some(FileProblem::Unreadable(error)) = checklist.problem {
            return Err(error);
        }
        boxes = checklist.items.iter().flat_map(|item| &item.boxes).map(|checkbox| checkbox.ticked).collect();
    }
    Ok(Some(PlanSummary {
        project_name: Ledger::read(repo, &plan.key)?.project.name.unwrap_or_else(|| repo.name()),
        phases_file: plan.path.clone(),
        current: plan.current().map(PhaseBrief::from),
        boxes,
        locked: plan.phases.iter().filter(|phase| phase.is_locked()).count(),
        phases: plan.phases.iter().map(PhaseBrief::from).collect(),
    }))
}

/// The phases whose receipts were written in a span of time, earliest first.
pub fn locked_during(repo: &Repo, span: Range<Timestamp>) -> Result<Vec<LockedPhase>> {
    let ledgers =
        Ledger::keys(repo)?.iter().map(|key| Ledger::read(repo, key)).collect::<Result<Vec<_>>>()?;
    let receipts = ledgers.into_iter().flat_map(|ledger| ledger.phases).filter_map(|(id, pin)| {
        let receipt = pin.receipt.filter(|receipt| span.contains(&receipt.locked_at))?;
        Some(LockedPhase { id, name: pin.name, locked_at: receipt.locked_at, commit: receipt.commit })
    });
    let mut locked: Vec<LockedPhase> = receipts.collect();
    locked.sort_by_key(|phase| phase.locked_at);
    Ok(locked)
}
