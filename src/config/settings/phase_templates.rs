//! The phases from which new plans are made.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub type PhaseTemplates = IndexMap<String, PhaseTemplate>;

/// A phase that a new plan may get.
///
/// Every text is a template, and every `when` an expression, over the configuration, `facts` and
/// `project`. Texts also see `phase.id`, `phase.file` and `phase.plan_file`, and tasks see
/// `phase.files`, the files among the deliverables.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PhaseTemplate {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Phases are planned in this order. Those without one come last, as written.
    pub order: Option<i64>,
    /// The phase is planned only if this holds. `"false"` removes a built-in phase.
    pub when: Option<String>,
    /// Why the phase fits this repository. Each line of the rendering is one piece of evidence.
    #[serde(default)]
    pub evidence: String,
    #[serde(default)]
    pub tasks: Vec<TemplateItem>,
    #[serde(default)]
    pub default_deliverables: Vec<TemplateItem>,
    #[serde(default)]
    pub done_criteria: Vec<TemplateItem>,
}

/// Each line that the text renders to is one item, so a loop gives several and a blank gives none.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub enum TemplateItem {
    Text(String),
    Detailed(Box<DetailedTemplateItem>),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DetailedTemplateItem {
    pub text: String,
    /// An expression that gives a list. The item is planned once for each of its values, which it sees as `value`.
    pub each: Option<String>,
    /// The item is planned only if this holds.
    pub when: Option<String>,
    /// The rule that verifies the item. Without it, a rule's `proves` pattern may still match.
    pub rule: Option<String>,
    /// Its proofs, such as `test: "test_{{ value }}"`, by kind. One that renders blank is left out.
    #[serde(default)]
    pub proofs: IndexMap<String, String>,
}
