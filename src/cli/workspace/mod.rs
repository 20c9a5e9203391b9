//! Commands for services and the journal that are not plain twins of a tool.

mod context;
mod doctor;
mod exec;
mod render;

use serde::Serialize;

use super::{Declared, Shell};
use crate::error::Result;
use crate::tools::{Reply, registry};

pub fn commands() -> Vec<Declared> {
    vec![
        Declared::of::<exec::Exec>(),
        Declared::of::<render::Render>(),
        Declared::of::<context::Context>(),
        Declared::of::<doctor::Doctor>(),
    ]
}

/// Calls a tool, guards included, for a command that shows the result in its own way.
fn reply(shell: &Shell, tool: &str, input: &impl Serialize) -> Result<Reply> {
    registry::call(&shell.context, tool, serde_json::json!(input).as_object().cloned().unwrap_or_default())
}
