//! What can be said of a rule without compiling it.

use serde::Deserialize;

use super::definition::Definition;
use super::keys;
use crate::config::settings::Severity;
use crate::document::Tree;

/// A rule's definition, then those that it `use`s. Empty for an unknown id.
pub struct Header<'a>(pub(super) Vec<&'a Definition>);

/// How one rule names another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Use,
    Needs,
    All,
    Any,
    Not,
}

impl Relation {
    pub const ALL: [Self; 5] = [Self::Use, Self::Needs, Self::All, Self::Any, Self::Not];

    pub fn key(self) -> &'static str {
        match self {
            Self::Use => "use",
            Self::Needs => "needs",
            Self::All => "all",
            Self::Any => "any",
            Self::Not => "not",
        }
    }
}

impl<'a> Header<'a> {
    fn field(&self, key: &str) -> Option<&'a Tree> {
        let lineage = if keys::is(key, keys::OWN) { &self.0[..self.0.len().min(1)] } else { &self.0 };
        lineage.iter().find_map(|rule| rule.setter(key))?.tree().get(key).filter(|value| !value.is_null())
    }

    pub fn severity(&self) -> Severity {
        self.field("severity").and_then(|written| Severity::deserialize(written).ok()).unwrap_or_default()
    }

    pub fn description(&self) -> Option<&'a str> {
        self.field("description")?.as_str()
    }

    pub fn is_gate_only(&self) -> bool {
        self.field("gate_only") == Some(&Tree::Bool(true))
    }

    pub fn is_exhaustive(&self) -> bool {
        self.field("exhaustive") == Some(&Tree::Bool(true))
    }

    /// Whether it has a `when` of its own.
    pub fn is_conditional(&self) -> bool {
        self.field("when").is_some()
    }

    pub fn guards_calls(&self) -> bool {
        self.field("calls").is_some()
    }

    /// Whether its own check starts programs.
    pub fn has_effects(&self) -> bool {
        keys::with(keys::EFFECTS).any(|key| self.field(key).is_some())
    }

    pub fn schema_file(&self) -> Option<&'a str> {
        self.field("schema")?.as_str()
    }

    pub fn template(&self) -> Option<&'a str> {
        self.field("template")?.as_str()
    }

    pub fn has_param(&self, name: &str) -> bool {
        let mut origins = self.0.iter().flat_map(|rule| &rule.origins);
        origins.any(|origin| origin.tree().get("params").is_some_and(|params| params.get(name).is_some()))
    }

    /// The ids of the rules that it names in this way.
    pub fn related(&self, relation: Relation) -> impl Iterator<Item = &'a str> + use<'a> {
        let ids = self
            .field(relation.key())
            .map(|ids| ids.as_array().map_or(std::slice::from_ref(ids), Vec::as_slice));
        ids.into_iter().flatten().filter_map(Tree::as_str)
    }

    pub fn relation_to(&self, id: &str) -> Option<Relation> {
        Relation::ALL.into_iter().rfind(|&relation| self.related(relation).any(|other| other == id))
    }
}
