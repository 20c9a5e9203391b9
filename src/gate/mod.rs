//! Plans and their gates: reading what people wrote, editing it in place, and judging what is done.

// The files, and what they say.
mod checklist;
mod ledger;
mod project;
mod summary;

// What holds.
mod files;
mod gate;
mod judge;
mod regression;
mod verdict;
mod weakened;

// Changes.
mod boxes;
mod infer;
mod locking;
mod normalise;
mod note;
mod planning;
mod running;
mod sync;
mod update;

pub use files::Fault;
pub use gate::{Gate, Item, Missing};
pub use infer::propose;
pub use judge::{Judge, Outcomes, run_commands};
pub use ledger::{About, Amendment, Ledger, Met, Receipt};
pub use planning::{Origin, Overwrite, Proposal, plan};
pub use project::Project;
pub use regression::add_regressions;
pub use running::run;
pub use summary::{Boxes, Locked, PhaseBrief, PlanSummary, locked_during, summary};
pub use sync::sync;
pub use update::{Operation, update};
pub use verdict::{Judged, Progress, State, Verdict, brief};
pub use weakened::weakened;

use crate::error::Code;
use crate::plan::formats::native::{locate, markdown, read};
use crate::plan::formats::source;
use crate::plan::{INVALID_PLAN, MARKER, NOT_NORMALISED, deliverable, model};

pub const REASON_REQUIRED: Code = Code("reason_required");
