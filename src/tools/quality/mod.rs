//! Tools that hold a repository to its rules.

mod baseline;
mod check;
mod explain;
mod fix;
mod options;

pub use check::{CheckCompliance, Scope, check, chosen_rules};
pub use options::CheckOptions;

use super::{CommandLine, Entry};

pub fn tools() -> Vec<Entry> {
    vec![Entry::of::<CheckCompliance>(), Entry::of::<explain::ExplainRule>(), Entry::of::<fix::Fix>()]
}

pub fn owner_tools() -> Vec<CommandLine> {
    vec![CommandLine::of::<baseline::WriteBaseline>()]
}
