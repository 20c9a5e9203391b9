//! What built-in packs work out from more than one file.

mod links;
mod typescript;

pub use links::LinkResolver;

use crate::stack::AnyFact;

pub static FACTS: &[&dyn AnyFact] = &[&links::GENERATORS, &links::SITES, &typescript::TSCONFIGS];
