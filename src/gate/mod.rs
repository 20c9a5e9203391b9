//! Gates: what a plan's phases demand, whether that holds, and the record of it. Knows no file format.
//!
//! Each file uses only those above it here.

// The record.
mod change;
mod fingerprint;
mod ledger;
mod project;

// What holds.
mod requirement;

mod deliverables;

mod standing;

mod judge;

mod regression;

mod weakening;

// Operations.
mod pinning;
mod proposal;

mod advancing;
mod infer;
mod running;
mod summary;

mod planning;
mod update;

pub use advancing::{Tree, advance};
pub use infer::propose;
pub use judge::{Judge, Outcomes, run_commands, runs_commands};
pub use ledger::{Ledger, Receipt};
pub use planning::{Overwrite, PlanOrigin, plan};
pub use project::Project;
pub use proposal::Proposal;
pub use regression::{add_regressions, gates_to_advance, judge_to_advance};
pub use requirement::{Gate, Missing, Requirement};
pub use running::run;
pub use standing::{ItemState, JudgedGate, Standing, Tally, brief};
pub use summary::{PhaseBrief, PlanSummary, locked_during, summary};
pub use update::{Operation, update};
pub use weakening::{Base, weakenings};
