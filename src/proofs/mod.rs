//! What the built-in proofs need beyond an ordinary rule: naming tests, telling the project's commands from others,
//! starting its service, and measuring coverage. The tables are in `rules/proofs.yml`.

mod challenge_table;
mod commands;
mod coverage;
mod coverage_report;
mod definitions;
mod exchange;
mod launcher;
mod listeners;
mod naming;
mod probe;
mod service;

pub use challenge_table::{CHALLENGE, ChallengeTable};
pub use commands::{CommandStanding, standing_of, words_of};
pub use coverage::{Coverage, measure_coverage};
pub use definitions::definitions;
pub use exchange::ask;
pub use launcher::Launcher;
pub use naming::{Named, definition_id, select_tests};
pub use probe::HttpProbe;
pub use service::{SERVICES, Service, ServiceCommand};

use crate::stack::AnyFact;

pub static FACTS: &[&dyn AnyFact] = &[
    &CHALLENGE,
    &commands::PROJECT_COMMANDS,
    &coverage::COVERAGE_RUNNERS,
    &definitions::STUBS,
    &service::SERVICE_STARTS,
    &SERVICES,
];
