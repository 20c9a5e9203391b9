//! Applies the tables of `rules/` to a repository: typed tables in; parts, services and variables out.

mod fact;
mod part;

pub use fact::{AnyFact, AnyValue, OtherTables, ProjectInfo, RepoView, TypedFact};
pub use part::{Part, ProjectKind};

pub static PARTS: TypedFact<Vec<Part>> = TypedFact::table("parts");
pub static KIND: TypedFact<ProjectKind> = TypedFact::table("kind");

/// The typed facts of stack detection.
pub static FACTS: &[&dyn AnyFact] = &[&KIND];
