//! What the layers say about each rule and fact, merged field by field, with where each field came from.

use std::sync::Arc;

use super::keys::{self, Role};
use super::spec::Fields;
use crate::config::{self, LayerKind, Mistake, Passage, Precedence, Source};
use crate::document::Tree;
use crate::error::Problem;
use crate::text;

/// One place where something is written.
#[derive(Debug, Clone)]
pub struct Origin {
    pub source: Arc<Source>,
    pub pointer: String,
}

impl Origin {
    pub fn tree(&self) -> &Tree {
        // `Tree::pointer` copies each step twice to unescape it, and this is asked for constantly.
        let found = if self.pointer.contains('~') {
            self.source.tree.pointer(&self.pointer)
        } else {
            self.pointer.split('/').skip(1).try_fold(&*self.source.tree, |tree, step| match tree {
                Tree::Array(items) => items.get(step.parse::<usize>().ok()?),
                _ => tree.get(step),
            })
        };
        found.unwrap_or(&Tree::Null)
    }

    pub fn child(&self, key: impl ToString) -> Self {
        Self { source: self.source.clone(), pointer: config::pointer(&self.pointer, key) }
    }

    pub fn report(&self, mistake: Mistake) -> Problem {
        self.source.report(mistake.under(&self.pointer))
    }

    pub fn line(&self) -> u32 {
        self.source.line(&self.pointer)
    }

    pub(super) fn passage(&self) -> Passage {
        Passage::Value { source: self.source.clone(), pointer: self.pointer.clone() }
    }

    /// Whether it gives a rule something to do, and does not just change one.
    pub(super) fn defines_rule(&self) -> bool {
        let mut written = self.tree().as_object().into_iter().flat_map(Fields::keys);
        written.any(|key| key == "use" || matches!(keys::role(key), Some(Role::Subject | Role::Check)))
    }

    /// The items of the list that is written here.
    pub(super) fn items(&self, problems: &mut Vec<Problem>) -> Vec<Self> {
        match self.tree() {
            Tree::Array(items) => {
                let items = (0..items.len()).map(|index| self.child(index));
                return items.filter(|item| !self.source.is_struck(&item.pointer)).collect();
            }
            Tree::Null => {}
            _ => problems.push(
                self.report(
                    Mistake::new("", format!("`{}` must be a list", text::base_name(&self.pointer)))
                        .with_help("start each item with `- `"),
                ),
            ),
        }
        Vec::new()
    }
}

/// Every place that defines or changes one rule or fact, earliest first.
#[derive(Debug, Clone)]
pub struct Definition {
    pub origins: Vec<Origin>,
}

impl Definition {
    pub fn is_built_in(&self) -> bool {
        self.origins.iter().all(|origin| origin.source.kind == LayerKind::BuiltIn)
    }

    pub(super) fn is_defined_by_user(&self) -> bool {
        self.origins.iter().any(|origin| origin.source.kind == LayerKind::User && origin.defines_rule())
    }

    /// Only a superseded version of the user's policy defines it. It stays, since the repository may name it.
    pub fn is_retired(&self) -> bool {
        self.home().precedence == Precedence::Superseded
    }

    /// What layers say that are neither built in nor superseded.
    pub(super) fn live_changes(&self) -> impl Iterator<Item = &Origin> {
        self.changes().filter(|origin| origin.source.precedence != Precedence::Superseded)
    }

    /// What layers other than the built-in one say.
    pub fn changes(&self) -> impl Iterator<Item = &Origin> {
        self.origins.iter().filter(|origin| origin.source.kind != LayerKind::BuiltIn)
    }

    /// The file that first defines it.
    pub fn home(&self) -> &Arc<Source> {
        &self.origins[0].source
    }

    /// A fact's name as it is written.
    pub(super) fn fact_name(&self) -> String {
        text::base_name(&self.origins[0].pointer).replace("~1", "/").replace("~0", "~")
    }

    /// The built-in pack that it belongs to.
    pub fn pack(&self) -> Option<&str> {
        (self.home().kind == LayerKind::BuiltIn).then(|| text::stem(&self.home().name))
    }

    /// The last place that sets a field.
    pub fn setter(&self, key: &str) -> Option<&Origin> {
        self.origins.iter().rev().find(|origin| origin.tree().get(key).is_some())
    }

    pub fn field(&self, key: &str) -> Option<&Tree> {
        self.setter(key)?.tree().get(key).filter(|value| !value.is_null())
    }

    /// The first place that locks it.
    pub fn lock(&self) -> Option<&Origin> {
        self.changes().find(|origin| origin.tree().get("locked") == Some(&Tree::Bool(true)))
    }

    /// A field that is a text or a list of them.
    pub fn texts(&self, key: &str) -> Vec<&str> {
        match self.field(key) {
            Some(Tree::Array(items)) => items.iter().filter_map(Tree::as_str).collect(),
            other => other.and_then(Tree::as_str).into_iter().collect(),
        }
    }

    /// A mistake at a pointer into the merged fields, placed where that field was last written.
    pub fn report(&self, mistake: Mistake) -> Problem {
        let origin = text::ancestors(&mistake.pointer).find_map(|pointer| {
            self.origins.iter().rev().find(|origin| origin.tree().pointer(pointer).is_some())
        });
        origin.unwrap_or(&self.origins[0]).report(mistake)
    }

    /// The merged fields of a rule, over those of the rule it uses.
    pub fn rule_fields(&self, base: Option<Fields>) -> Fields {
        let mut fields = base.unwrap_or_default();
        fields.retain(|key, _| !keys::is(key, keys::OWN));
        self.origins
            .iter()
            .filter_map(|origin| origin.tree().as_object())
            .for_each(|later| change_rule(&mut fields, later));
        fields
    }

    /// A later fact replaces an earlier one, except that `data` merges.
    pub fn fact_fields(&self) -> Tree {
        self.origins.iter().map(Origin::tree).fold(Tree::Null, |mut merged, later| {
            if merged.get("data").is_none() || later.get("data").is_none() {
                return later.clone();
            }
            config::merge(&mut merged, later);
            merged
        })
    }
}

/// A null unsets a field, and a different check or kind of node takes the place of the old one.
pub fn change_rule(fields: &mut Fields, later: &Fields) {
    let is_new =
        |key: &&str| later.get(*key).is_some_and(|value| !value.is_null()) && !fields.contains_key(*key);
    let replaces =
        |role| keys::of(role).any(|key| is_new(&key)) && keys::of(role).any(|key| fields.contains_key(key));
    let (new_check, new_nodes) = (replaces(Role::Check), replaces(Role::Nodes));
    let keeps_command = fields.contains_key("output_of");
    fields.retain(|key, _| match keys::role(key) {
        Some(Role::CommandOption) if keeps_command => true,
        Some(Role::Check | Role::CommandOption | Role::RegionOption | Role::TemplateOption) => !new_check,
        Some(Role::Nodes) => !new_nodes,
        Some(Role::Subject | Role::Setting) | None => !(new_check && key == "fix"),
    });
    for (key, value) in later {
        match (fields.get_mut(key), value) {
            (_, Tree::Null) => drop(fields.shift_remove(key)),
            (Some(Tree::Object(params)), Tree::Object(changed)) if key == "params" => {
                params.extend(changed.clone())
            }
            (Some(earlier), _) if keys::is(key, keys::MERGES) => config::merge(earlier, value),
            _ => drop(fields.insert(key.clone(), value.clone())),
        }
    }
}
