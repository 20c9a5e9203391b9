//! Plans: what they say, and the formats in which they are found, read and edited.

pub(crate) mod deliverable;
pub(crate) mod formats;
pub(crate) mod model;

pub use model::{Declared, List, Phase, PhaseId, Plan, Status};

use crate::error::Code;

/// What a template writes wherever a person must still decide or build something.
pub const MARKER: &str = crate::stack::MARKER;

pub const PLAN_NOT_FOUND: Code = Code("plan_not_found");
pub const NO_PHASES: Code = Code("no_phases_found");
pub const INVALID_PLAN: Code = Code("invalid_plan");
pub const NOT_NORMALISED: Code = Code("plan_not_normalised");
pub const WRONG_PHASE: Code = Code("wrong_phase");
