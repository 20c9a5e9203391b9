//! Commands of the workspace that print in their own way.

mod exec;
mod markdown;
mod plugins;

pub use exec::Exec;
pub use markdown::{Context, RenderJournal};
pub use plugins::run_plugin;
