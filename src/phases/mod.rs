//! Plans and their gates: reading what people wrote, editing it in place, and judging what is done.

mod checklist;
mod deliverable;
mod locate;
mod lock;
mod markdown;
mod model;
mod normalise;
mod project;
mod read;
mod source;
mod summary;

pub use lock::{About, Amendment, Lock, Met, Receipt};
pub use model::{Declared, List, Phase, PhaseId, Plan, Status};
pub use project::Project;
pub use summary::{Boxes, Brief, Locked, Summary, locked_during, summary};

use crate::error::Code;

pub const PLAN_NOT_FOUND: Code = Code("plan_not_found");
pub const NO_PHASES: Code = Code("no_phases_found");
pub const INVALID_PLAN: Code = Code("invalid_plan");
pub const NOT_NORMALISED: Code = Code("plan_not_normalised");
