//! One typed function for each operation, and the registry that offers them to both adapters.

mod arguments;
mod context;
mod guidance;
mod host;
mod page;
pub mod registry;
mod roots;
mod tool;
#[cfg(any(feature = "learning", feature = "workspace"))]
mod words;
mod written;

pub mod approval;
pub mod clients;
#[cfg(feature = "lsp")]
pub mod editor;
pub mod fleet;
#[cfg(feature = "learning")]
pub mod learning;
pub mod phases;
pub mod quality;
pub mod rules;
mod setup;
mod stack;
#[cfg(feature = "workspace")]
pub mod workspace;

pub use context::Context;
pub use host::{ClientRoots, Host, HostOptions};
pub use tool::{
    CommandLine, Effect, OwnerTool, Prompt, PromptArgument, Reply, Resource, ServedTool, Tool, Toolset,
};

pub use crate::process::Progress;
