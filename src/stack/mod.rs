//! Applies the tables of `rules/` to a repository: typed tables in; parts, services and variables out.

mod blanks;
mod ci;
mod code_text;
mod compose;
mod delivery;
mod detection;
mod fact;
mod kind;
mod lazy_list;
mod linters;
mod listener;
mod maturity;
mod naming;
mod part;
mod prose;
mod services;
mod side_paths;
mod summary;
mod table_pattern;
pub mod variables;

pub use ci::{CI_PROVIDERS, CiProvider, TracedCall, calls_of, calls_of_workflows, tokens as shell_tokens};
pub use detection::{MEMBERS, PARTS, sources_below};
pub use fact::{AnyFact, AnyValue, OtherTables, ProjectInfo, RepoView, TypedFact};
pub use linters::LINT_COMMANDS;
pub use part::{Part, ProjectKind};
pub use side_paths::SidePaths;
pub use table_pattern::{TableGlobs, TablePattern, below, invalid};

/// What a generated file holds wherever the repository did not give the answer.
pub const MARKER: &str = "TODO(overseer)";

/// The typed facts of this module.
pub static FACTS: &[&[&dyn AnyFact]] = &[
    ci::FACTS,
    compose::FACTS,
    delivery::FACTS,
    detection::FACTS,
    kind::FACTS,
    linters::FACTS,
    listener::FACTS,
    maturity::FACTS,
    naming::FACTS,
    prose::FACTS,
    services::FACTS,
    summary::FACTS,
    variables::FACTS,
    &[&side_paths::SIDE_PATHS],
];
