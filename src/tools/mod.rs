//! One typed function for each operation, and the registry that offers them to both adapters.

mod context;
mod guidance;
mod host;
mod page;
pub mod registry;
mod tool;
mod words;

pub mod phases;

pub mod quality;

pub mod stack;

pub mod workspace;

pub mod learning;

pub mod local;

pub use context::Context;
pub use host::{Host, HostOptions};

pub use crate::process::Progress;
pub use tool::{Effect, Entry, Prompt, PromptArgument, Reply, Resource, Tool, Toolset};
