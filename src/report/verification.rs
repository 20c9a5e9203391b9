//! The answer of `verify`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::engine::Report;
use crate::gate::{Flag, TickedItem, TracedRequirement, Weakening};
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
    /// Those that were ticked or locked since the base.
    pub items: Vec<TickedItem>,
    /// Of the plans that have those items.
    pub requirements: Vec<TracedRequirement>,
    pub weakenings: Vec<Weakening>,
    /// Those that the change raised.
    pub flags: Vec<Flag>,
    /// The owner has agreed to what the change weakens.
    #[serde(rename = "approved")]
    pub is_approved: bool,
}
