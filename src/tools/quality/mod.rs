//! Tools that run and explain rules, and what the commands of that kind share with them.

mod check;
pub mod examples;
mod explain;
mod weakened;

pub use check::{CheckCompliance, Scope, check, chosen_rules};

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![Entry::of::<CheckCompliance>(), Entry::of::<explain::ExplainRule>()]
}
