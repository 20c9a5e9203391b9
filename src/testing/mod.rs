//! Runs tests and reads each runner's own report: typed tables in, test cases out.
//!
//! `suite` runs a rule's commands. `sharing` finds a `kept` pass or joins a `job`, which makes the `run`.
//! For a run, `harness` sets up plug-ins and shims, those write
//! a `journal` or a report, `collect` reads them, and `locate` ties each case to the source.

mod case;
mod collect;
mod coverage;
mod faults;
mod formats;
mod harness;
mod job;
mod journal;
mod kept;
mod libtest;
mod locate;
mod nesting;
mod run;
mod scratch;
mod sharing;
mod shim;
mod site;
mod sources;
mod suite;
mod tables;

pub use case::{CaseStatus, TestCase, TestCounts, file_of};
pub use faults::{FaultKind, TestFault};
pub use job::{TestJobs, edits_among};
pub use scratch::{Scratch, Workplace};
pub use sharing::{STILL_RUNNING, TestCaller, TestOptions, TestReuse, TestRuns, TestSeries};
pub use shim::act_as_shim;
pub use site::TestCommand;
pub use sources::{files_that_define_tests, foreign_paths, test_file_globs};
pub use suite::{SuiteRun, TestDemand, run_suite};

use crate::stack::AnyFact;

/// The typed facts of test runs.
pub static FACTS: &[&dyn AnyFact] = &[
    &tables::RUNNERS,
    &tables::COUNTS,
    &tables::REUSE,
    &tables::LANGUAGES,
    &tables::MISSING_DEPENDENCIES,
    &scratch::SCRATCH,
    &sources::TEST_FILES,
    &sources::LOOSE_COMMANDS,
];
