//! overseer makes "done" a checked fact. `docs/architecture.md` is the map of these modules.

pub mod cli;

pub mod clients;

pub mod code;

pub mod config;

pub mod document;

pub mod engine;

pub mod error;

pub mod gate;

#[cfg(feature = "learning")]
pub mod learning;

pub mod mcp;

mod packs;

pub mod paths;

pub mod pattern;

pub mod plan;

pub mod process;

pub mod repo;

pub mod report;

pub mod rules;

pub mod scaffold;

pub mod stack;

pub mod template;

pub mod testing;

pub mod text;

pub mod tools;

#[cfg(feature = "workspace")]
pub mod workspace;
