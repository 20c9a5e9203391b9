//! The values, written outside the built-in layer, on which a rule's verdict rests.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::definition::{Definition, Origin};
use super::edges::Node;
use super::graph::RuleGraph;
use super::{keys, part_commands};
use crate::config::settings::SHARED_KEYS;
use crate::config::{self, LayerKind};
use crate::error::{Error, Result};
use crate::pattern::Globs;
use crate::template::Uses;

/// How many levels of a fact's `data` are told apart, as in `node.test`.
const DATA_DEPTH: usize = 2;

/// Something that layers write. It is stored as `kind:name`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Owner {
    Rule(String),
    /// The `when` of the file that defines a rule.
    FileCondition(String),
    /// The entries under `overrides` that change a rule.
    Overrides(String),
    Fact(String),
    /// By its JSON pointer.
    Setting(String),
}

/// Names one value alike in every layer.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct InputName {
    pub owner: Owner,
    /// A JSON pointer into a rule or fact, such as `/files`. Empty for other owners.
    pub field: String,
}

/// One written value that can change a verdict.
#[derive(Debug, Clone)]
pub struct Input {
    pub name: InputName,
    pub origin: Origin,
}

impl From<Owner> for String {
    fn from(owner: Owner) -> Self {
        match owner {
            Owner::Rule(id) => format!("rule:{id}"),
            Owner::FileCondition(id) => format!("when:{id}"),
            Owner::Overrides(id) => format!("overrides:{id}"),
            Owner::Fact(name) => format!("fact:{name}"),
            Owner::Setting(pointer) => format!("setting:{pointer}"),
        }
    }
}

impl TryFrom<String> for Owner {
    type Error = String;

    fn try_from(stored: String) -> Result<Self, String> {
        let (kind, name) = stored.split_once(':').unwrap_or_default();
        let owner = match kind {
            "rule" => Self::Rule,
            "when" => Self::FileCondition,
            "overrides" => Self::Overrides,
            "fact" => Self::Fact,
            "setting" => Self::Setting,
            _ => return Err(format!("`{stored}` names no rule, fact or setting")),
        };
        Ok(owner(name.to_owned()))
    }
}

impl From<Node<'_>> for Owner {
    fn from(node: Node) -> Self {
        match node {
            Node::Rule(id) => Self::Rule(id.to_owned()),
            Node::Fact(name) => Self::Fact(name.to_owned()),
        }
    }
}

impl Owner {
    fn node(&self) -> Option<Node<'_>> {
        match self {
            Self::Rule(id) => Some(Node::Rule(id)),
            Self::Fact(name) => Some(Node::Fact(name)),
            Self::FileCondition(_) | Self::Overrides(_) | Self::Setting(_) => None,
        }
    }
}

/// As `docs/readme: files`, `facts.stack_overrides: data.node.test` or `conventions.prefix`.
impl fmt::Display for InputName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dotted = |pointer: &str| {
            pointer.trim_start_matches('/').replace('/', ".").replace("~1", "/").replace("~0", "~")
        };
        match &self.owner {
            Owner::Rule(id) => write!(f, "{id}: {}", dotted(&self.field)),
            Owner::FileCondition(id) => write!(f, "{id}: its file's when"),
            Owner::Overrides(id) => write!(f, "{id}: overrides"),
            Owner::Fact(name) => write!(f, "facts.{name}: {}", dotted(&self.field)),
            Owner::Setting(pointer) => f.write_str(&dotted(pointer)),
        }
    }
}

impl Input {
    /// The key of the rule's or fact's field that it is, or is in.
    pub fn key(&self) -> &str {
        self.name.field.split('/').nth(1).unwrap_or_default()
    }

    fn split(self, depth: usize, parts: &mut Vec<Self>) {
        match self.origin.tree().as_object().filter(|members| depth > 0 && !members.is_empty()) {
            Some(members) => {
                for key in members.keys() {
                    let name =
                        InputName { field: config::pointer(&self.name.field, key), ..self.name.clone() };
                    Self { name, origin: self.origin.child(key) }.split(depth - 1, parts);
                }
            }
            None => parts.push(self),
        }
    }
}

impl RuleGraph {
    /// Everything written outside the built-in layer that can change whether a rule passes.
    pub fn inputs(&self, id: &str) -> Vec<Input> {
        self.owners_under(id).iter().flat_map(|owner| self.written(owner)).collect()
    }

    /// Tells whether a value, written or not, can change whether a rule passes.
    pub fn rests_on(&self, id: &str) -> impl Fn(&InputName) -> bool + use<> {
        let (owners, unseen) = (self.owners_under(id), part_commands::unseen_by(self, id));
        move |name| {
            let command = if let Owner::Fact(fact) = &name.owner {
                part_commands::overridden(fact, &name.field)
            } else {
                None
            };
            owners.contains(&name.owner) && !command.is_some_and(|command| unseen.contains(&command))
        }
    }

    fn owners_under(&self, id: &str) -> BTreeSet<Owner> {
        let mut owners = BTreeSet::from([Owner::Rule(id.to_owned())]);
        for node in self.closure(Node::Rule(id)) {
            owners.extend(self.rested_on_by(&node.into()));
            if let Node::Rule(id) = node {
                owners.extend([Owner::FileCondition(id.to_owned()), Owner::Overrides(id.to_owned())]);
            }
        }
        owners
    }

    /// The rules, facts and settings that a rule or fact names itself.
    pub fn rested_on_by(&self, owner: &Owner) -> Vec<Owner> {
        let Some(node) = owner.node() else { return Vec::new() };
        self.edges(node).into_iter().map(Owner::from).chain(settings_in(&self.uses_of(node))).collect()
    }

    /// The settings that decide whether a rule applies, not counting those that facts read.
    pub fn settings_in_condition(&self, id: &str) -> Vec<Owner> {
        let rule = self.rule(id).ok();
        let conditions = rule.iter().filter_map(|rule| rule.when.as_ref()).chain(self.file_condition(id));
        conditions.flat_map(|when| settings_in(&when.uses())).collect()
    }

    /// Every owner of which a layer may have written something.
    pub fn owners(&self) -> BTreeSet<Owner> {
        let mut owners: BTreeSet<Owner> =
            self.fact_definitions().map(|(name, _)| Node::Fact(name).into()).collect();
        for (id, _) in self.definitions() {
            owners.extend(
                [Owner::Rule, Owner::FileCondition, Owner::Overrides].map(|owner| owner(id.to_owned())),
            );
        }
        for file in self.config.settings_files().iter().filter(|file| file.kind != LayerKind::BuiltIn) {
            // Gates compare `exclude` glob by glob.
            for section in SHARED_KEYS.iter().filter(|section| **section != "exclude") {
                let whole = config::pointer("", section);
                let members = file.tree.get(section).and_then(|tree| tree.as_object()).into_iter().flatten();
                owners.extend(members.map(|(key, _)| Owner::Setting(config::pointer(&whole, key))));
                owners.insert(Owner::Setting(whole));
            }
        }
        owners
    }

    /// What the layers say of one owner, field by field, leaving out mere wording.
    pub fn written(&self, owner: &Owner) -> Vec<Input> {
        let input =
            |field: String, origin: Origin| Input { name: InputName { owner: owner.clone(), field }, origin };
        let whole = |origin: Origin| input(String::new(), origin);
        let mut inputs = Vec::new();
        match owner {
            Owner::Rule(_) | Owner::Fact(_) => {
                for origin in self.definition_of(owner).into_iter().flat_map(Definition::changes) {
                    let fields = origin.tree().as_object().into_iter().flat_map(|fields| fields.keys());
                    let fields = fields.filter(|key| !keys::is(key, keys::WORDING));
                    inputs.extend(fields.map(|key| input(config::pointer("", key), origin.child(key))));
                }
            }
            Owner::FileCondition(id) => {
                if let Some(home) = self.rules.get(id).map(Definition::home)
                    && home.kind != LayerKind::BuiltIn
                    && self.file_condition(id).is_some()
                {
                    inputs.push(whole(Origin { source: home.clone(), pointer: "/when".to_owned() }));
                }
            }
            Owner::Overrides(id) => {
                for change in self.reach.overrides_of(self, id) {
                    inputs.extend([change.origin.clone(), change.whole.child("paths")].map(whole));
                }
            }
            Owner::Setting(pointer) => {
                let files =
                    self.config.settings_files().iter().filter(|file| file.tree.pointer(pointer).is_some());
                inputs.extend(
                    files.map(|file| whole(Origin { source: file.clone(), pointer: pointer.clone() })),
                );
            }
        }
        inputs.retain(|input| input.origin.source.kind != LayerKind::BuiltIn);
        inputs
    }

    /// What the repository's layer says must hold, rather than when or how gravely, with tables taken apart.
    pub fn demands(&self, owner: &Owner) -> Vec<Input> {
        let mut demands = Vec::new();
        for input in self.written(owner) {
            if input.origin.source.kind == LayerKind::Repository && !keys::is(input.key(), keys::STANDING) {
                let depth = if input.key() == "data" { DATA_DEPTH } else { 0 };
                input.split(depth, &mut demands);
            }
        }
        demands
    }

    /// The last place at which the repository writes a value.
    pub fn origin_of(&self, name: &InputName) -> Option<Origin> {
        self.demands(&name.owner).into_iter().rfind(|input| input.name == *name).map(|input| input.origin)
    }

    pub fn definition_of(&self, owner: &Owner) -> Option<&Definition> {
        match owner.node()? {
            Node::Rule(id) => self.rules.get(id),
            Node::Fact(name) => self.facts.get(name),
        }
    }

    /// The same rules, as if `exclude` did not list these globs.
    pub fn without_exclusions(&self, globs: &[String]) -> Result<Self> {
        let (catalog, digest) =
            (Catalog::new(self.config.clone(), &mut Vec::new()), format!("{}{globs:?}", self.digest));
        let mut graph = Self::new(catalog, digest, &mut Vec::new());
        let kept: Vec<String> =
            self.config.settings.exclude.iter().filter(|glob| !globs.contains(glob)).cloned().collect();
        graph.reach.hidden = Globs::covering(&kept).map_err(Error::invalid_input)?;
        graph.reach.hidden_unless_locked = Globs::default();
        Ok(graph)
    }
}

fn settings_in(uses: &Uses) -> Vec<Owner> {
    let mut settings = Vec::new();
    for section in SHARED_KEYS.iter().filter(|section| uses.variables.contains(**section)) {
        let whole = config::pointer("", section);
        settings.extend(uses.members_of(section).map(|key| Owner::Setting(config::pointer(&whole, key))));
        if uses.bare.contains(*section) {
            settings.push(Owner::Setting(whole));
        }
    }
    settings
}
