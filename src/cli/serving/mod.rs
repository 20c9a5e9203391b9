//! Commands that serve MCP and register it with assistants.

mod hook;
mod register;
mod serve;

use super::Declared;

pub fn commands() -> Vec<Declared> {
    let mut commands = vec![Declared::of::<serve::Mcp>(), Declared::of::<serve::Serve>()];
    commands.extend(register::commands());
    commands.push(Declared::of::<hook::RunHook>());
    commands
}
