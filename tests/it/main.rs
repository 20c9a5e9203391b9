//! The one test binary. Every case, row of a table and page of the manual is a test of its own.

#[macro_use]
extern crate macro_rules_attribute;

#[macro_use]
pub mod support;

mod assistants;

mod checking;

mod confinement;

mod docs;

mod documents;

mod editing;

mod expressions;

mod harness;

mod integrity;

mod learning;

mod plans;

mod packs;

mod proofs;

mod released;

mod reports;

mod schemas;

mod services;

mod serving;

mod stacks;

mod testing;

mod verifying;

mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = libtest_mimic::Arguments::from_args();
    let mut trials = support::registry::trials();
    trials.extend(docs::trials());
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    let is_run = |trial| !arguments.is_filtered_out(trial) && !arguments.is_ignored(trial);
    if !arguments.list && !trials.iter().any(is_run) {
        eprintln!("error: that selects no test; `--list` shows them all, and `--ignored` runs the ignored");
        return ExitCode::FAILURE;
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}
