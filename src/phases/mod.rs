//! Plans and their gates: reading what people wrote, editing it in place, and judging what is done.

// The files, and what they say.
mod checklist;
mod deliverable;
mod locate;
mod lock;
mod markdown;
mod model;
mod project;
mod read;
mod source;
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
pub use lock::{About, Amendment, Lock, Met, Receipt};
pub use model::{Declared, List, Phase, PhaseId, Plan, Status};
pub use planning::{Origin, Overwrite, Proposal, plan};
pub use project::Project;
pub use regression::add_regressions;
pub use running::run;
pub use summary::{Boxes, Brief, Locked, Summary, locked_during, summary};
pub use sync::sync;
pub use update::{Operation, update};
pub use verdict::{Judged, Progress, State, Verdict, brief};
pub use weakened::weakened;

use crate::error::Code;

/// What a template writes wherever a person must still decide or build something.
pub const MARKER: &str = "TODO(overseer)";

pub const PLAN_NOT_FOUND: Code = Code("plan_not_found");
pub const NO_PHASES: Code = Code("no_phases_found");
pub const INVALID_PLAN: Code = Code("invalid_plan");
pub const NOT_NORMALISED: Code = Code("plan_not_normalised");
pub const WRONG_PHASE: Code = Code("wrong_phase");
pub const REASON_REQUIRED: Code = Code("reason_required");
