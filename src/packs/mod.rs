//! What built-in packs work out from more than one file.

mod kubernetes;
mod links;
mod terraform;
mod toolchains;
mod typescript;

pub use links::LinkResolver;

use crate::stack::AnyFact;

pub static FACTS: &[&dyn AnyFact] = &[
    &kubernetes::HAS_KUBERNETES,
    &links::GENERATORS,
    &links::SITES,
    &terraform::MODULES,
    &toolchains::SOURCES,
    &toolchains::TOOLCHAINS,
    &typescript::TSCONFIGS,
];
