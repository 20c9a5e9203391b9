//! overseer makes "done" a checked fact. `docs/architecture.md` is the map of these modules.

#![cfg_attr(
    not(all(feature = "serve", feature = "workspace", feature = "learning", feature = "lsp")),
    allow(dead_code, unused_imports, reason = "a full build finds what no feature uses")
)]

mod cli;
mod clients;
mod clock;
mod code;
mod config;
mod document;
mod engine;
mod error;
mod gate;
mod import;
mod integrity;
#[cfg(feature = "learning")]
mod learning;
#[cfg(feature = "lsp")]
mod lsp;
mod mcp;
mod packs;
mod paths;
mod pattern;
mod plan;
mod process;
mod proofs;
mod replay;
mod repo;
mod report;
mod rules;
mod scaffold;
mod stack;
mod symbols;
mod template;
mod testing;
mod text;
mod tools;
#[cfg(feature = "workspace")]
mod workspace;

pub use cli::main;

/// What property tests reach without the binary. It is no interface for other programs.
#[doc(hidden)]
#[cfg(all(feature = "serve", feature = "workspace", feature = "learning"))]
pub mod internals {
    pub use crate::cli::command_tree;
    pub use crate::config::settings::ICal;
    pub use crate::config::{Config, Layers, Options};
    pub use crate::error::Result;
    pub use crate::mcp::{Calls, MAX_MESSAGE_BYTES};
    pub use crate::pattern::{Extent, Globs, Pattern, Scanner};
    pub use crate::process::Cancel;
    pub use crate::repo::{ChangeSet, Repo, RepoPath};
    pub use crate::rules::RuleGraph;
    pub use crate::template::{Expression, Snippet, Value, context};
    pub use crate::tools::{Host, HostOptions, ServedTool, registry};
    pub use crate::workspace::calendar::ical;
    pub use crate::workspace::day::Day;
    pub use crate::workspace::http::Connector;

    pub mod document {
        pub use crate::document::{
            Document, Format, Locator, NodeEdit, Selector, Tree, edit, edit_all, parse,
        };
    }

    pub mod plan {
        pub use crate::plan::{OpenPlan, PhaseId, PlanCatalog, PlanEdit, PlanSearch};
    }

    pub mod text {
        pub use crate::text::{Encoded, Lines, decode, dir_name, stem};
    }
}
