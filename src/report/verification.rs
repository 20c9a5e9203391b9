//! The answer of `verify`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::engine::Report;
use crate::gate::{Flag, Weakening};
use crate::replay::TestSummary;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Verification {
    #[serde(flatten)]
    pub report: Report,
    /// The commit that the change starts from.
    pub base: Option<String>,
    /// How many files differ from the base.
    pub changed_files: usize,
    pub tests: TestSummary,
    pub weakenings: Vec<Weakening>,
    /// Those that the change raised.
    pub flags: Vec<Flag>,
    /// The owner has agreed to what the change weakens.
    #[serde(rename = "approved")]
    pub is_approved: bool,
}
