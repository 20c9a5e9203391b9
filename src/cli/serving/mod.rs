//! Commands that serve MCP and register it with assistants.

mod serve;

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![Declared::of::<serve::Mcp>(), Declared::of::<serve::Serve>()]
}
