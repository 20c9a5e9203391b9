//! Tasks of an inferred plan that only ask for the real ones. Replacing one weakens nothing.

use crate::plan::{List, Wording};
use crate::rules::RuleGraph;

pub fn is_placeholder(text: &str, graph: &RuleGraph) -> bool {
    let settings = &graph.config.settings;
    let wording = Wording::of(text, &settings.gates);
    settings.placeholder_tasks.iter().any(|known| Wording::of(known, &settings.gates) == wording)
}

/// Whether a phase with these items has a task of its own, which placeholders then give way to.
pub fn has_real_task<'a>(mut items: impl Iterator<Item = (List, &'a str)>, graph: &RuleGraph) -> bool {
    items.any(|(list, text)| list == List::Tasks && !is_placeholder(text, graph))
}
