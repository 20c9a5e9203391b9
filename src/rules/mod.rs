//! Compiles the layers' rules and facts into one immutable graph. Every mistake in them is found here.
//!
//! What users wrote compiles at once. Built-in rules, which tests cover, compile when they first run.

mod builder;
mod catalog;
mod checks;
mod code_query;
mod compile;
mod conventions;
mod definition;
mod edges;
mod file_reads;
mod file_spec;
mod gather;
mod graph;
mod header;
mod inputs;
mod keys;
mod locks;
mod output;
mod part_commands;
mod precedence;
mod private;
mod proves;
mod query;
mod reach;
mod rule;
mod set_aside;
pub mod spec;
mod typed_facts;
mod validate;
pub mod vocabulary;

pub use compile::is_web_address;
pub use definition::{Definition, Origin};
pub use edges::Node;
pub use file_reads::FileReads;
pub use file_spec::{RuleFile, SentinelFile};
pub use graph::RuleGraph;
pub use header::Relation;
pub use inputs::{Input, InputName, Owner};
pub use proves::Binding;
pub use reach::PlacedWaiver;
pub use rule::*;
pub use set_aside::{Cause as SetAsideCause, SetAside};
