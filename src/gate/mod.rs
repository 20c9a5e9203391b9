//! Gates: what a plan's phases demand, whether that holds, and the record of it. Knows no file format.
//!
//! Each file uses only those above it here.

// The record.
mod change;
mod fingerprint;
mod ledger;
mod placeholder;

mod active;

mod flags;
mod project;
mod records;
mod whereabouts;

// What holds.
mod binding;
mod challenge;
mod locked_tests;

mod phase_gate;
mod requirement;

mod deliverables;

mod standing;
mod trial;

mod evidence;

mod judge;

mod regression;
mod suite;

mod checking;
mod outdated;
mod readiness;
mod ticks;
mod weakening;

// What the owner decides.
mod concession;

mod consent;

// Operations.
mod pinning;
mod proposal;

mod advancing;
mod infer;
mod running;
mod summary;

mod planning;
mod update;

pub use active::{ListedPlan, listed as listed_plans};
pub use advancing::{TreeState, advance};
pub use checking::add_regressions;
pub use concession::Concession;
pub use consent::{Consent, NEEDS_APPROVAL, Wanted};
pub use flags::{Flag, flags_added, flags_raised_since, raise_flag};
pub use infer::propose;
pub use judge::Judge;
pub use ledger::{Channel, Ledger, Receipt};
pub use outdated::{GoneFile, gone_files};
pub use phase_gate::Gate;
pub use planning::{Overwrite, PlanOrigin, plan};
pub use project::Project;
pub use proposal::Proposal;
pub use readiness::{broken_phases, gates_to_advance, judge_to_advance, unearned_phases};
pub use requirement::{Missing, Requirement, brief};
pub use running::run;
pub use standing::{ItemState, JudgedGate, Standing, Tally};
pub use summary::{PhaseBrief, PlanSummary, locked_during, summary};
pub use ticks::{JudgedBox, judged_boxes};
pub use ticks::{TickSurvey, TickedItem, TracedRequirement, survey, ticks_since};
pub use trial::{Outcomes, foreign_commands, foreign_commands_of, run_commands, runs_commands};
pub use update::{Op, Operation, gates_to_prove, proofs_given, update};
pub use weakening::{BaseState, WEAKENED_RULE, Weakening, weakenings, weakenings_since};
