//! The `assistants` section: how coding assistants run overseer.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Assistants {
    /// Variables that Codex is told to pass on, besides those that secret references and the project's code name.
    pub forward_env: Vec<String>,
    /// How many times in one turn the hook at a stop may send the assistant back to work.
    pub stop_hook_rounds: u8,
}
