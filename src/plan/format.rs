//! What a format of plans must do.

use super::address::PhaseId;
use super::edit::PlanEdit;
use super::model::{Boxes, Checklist, Plan, Specified};
use crate::error::Result;
use crate::repo::{ChangeSet, RepoPath};

/// Which plans a caller wants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlanSearch {
    Any,
    /// Only one that overseer has had a hand in. The faults of any other are not its business.
    Adopted,
}

/// A plan's files, with the edits made to them so far. Nothing is written: `changes` gives what would be.
pub trait OpenPlan {
    fn plan(&self) -> &Plan;

    /// Read on demand, since a phase may have a file of its own.
    fn checklist(&self, phase: PhaseId) -> Result<Checklist>;

    /// All the boxes of the plan, as they were last ticked.
    fn boxes(&self) -> Result<Boxes>;

    /// The requirements that are written beside the plan.
    fn requirements(&self) -> Result<Vec<Specified>>;

    /// The files that the plan is written in, or would be.
    fn files(&self) -> Result<Vec<RepoPath>>;

    /// Afterwards, `plan` and `checklist` show the edit.
    fn edit(&mut self, edit: PlanEdit) -> Result<()>;

    fn changes(&self) -> Result<ChangeSet>;

    /// The folder in which `changes` keeps the text that it takes away, if it takes any.
    fn backup_folder(&self) -> Option<RepoPath>;
}
