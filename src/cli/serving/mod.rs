//! Commands that serve MCP and register it with assistants.

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![]
}
