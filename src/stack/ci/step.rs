//! One script of a workflow, whatever the provider.

use serde::Serialize;

use super::script::Shell;
use crate::document::Tree;

pub struct Step {
    pub script: String,
    pub shell: Shell,
    /// From the repository's root.
    pub dir: String,
    pub hindrance: Option<Hindrance>,
}

/// Why a step that calls the tests does not show that they pass.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hindrance {
    /// The workflow holds a marker.
    Unfinished,
    /// No push or merge request starts it.
    NotTriggered,
    Disabled,
    MayFail,
    /// The script loses the tests' status.
    Masked,
}

/// A text, the texts in a list, or the keys of a map.
pub fn names(tree: &Tree) -> Vec<&str> {
    match tree {
        Tree::Array(items) => items.iter().filter_map(Tree::as_str).collect(),
        Tree::Object(entries) => entries.keys().map(String::as_str).collect(),
        other => other.as_str().into_iter().collect(),
    }
}

/// The steps of a provider that a layer added: every `run`, `script` or `command`.
pub fn anywhere(tree: &Tree, steps: &mut Vec<Step>) {
    let step = |script: &str| Step {
        script: script.to_owned(),
        shell: Shell { errexit: true, pipefail: false },
        dir: String::new(),
        hindrance: None,
    };
    for (key, value) in tree.as_object().into_iter().flatten() {
        if ["run", "script", "command", "commands"].contains(&key.as_str()) && !value.is_object() {
            steps.extend(names(value).into_iter().map(step));
        }
        anywhere(value, steps);
    }
    tree.as_array().into_iter().flatten().for_each(|item| anywhere(item, steps));
}
