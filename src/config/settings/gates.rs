//! What a phase's gate accepts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a phase's gate accepts.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gates {
    /// Whether a ticked box satisfies an item that no rule can check.
    pub allow_attested: bool,
    /// Deliverables that are files although their names have no dot or slash.
    pub bare_file_names: Vec<String>,
}
