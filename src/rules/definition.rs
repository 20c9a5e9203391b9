//! What the layers say about each rule and fact, merged field by field, with where each field came from.

use std::sync::Arc;

use indexmap::IndexMap;

use super::spec::Fields;
use crate::config::{self, Config, LayerKind, Mistake, Source};
use crate::document::Tree;
use crate::error::Problem;
use crate::text;

pub const CHECK_KEYS: [&str; 13] = [
    "exists", "name", "contains", "forbids", "text", "assert", "unique", "schema", "template", "command",
    "all", "any", "not",
];
pub const COMMAND_OPTIONS: [&str; 7] = ["timeout", "cwd", "env", "reports", "measure", "expect", "install"];
pub const REGION_OPTIONS: [&str; 2] = ["first_lines", "last_lines"];
pub const NODE_KEYS: [&str; 3] = ["each", "each_match", "each_item"];
/// Changing these cannot change whether a rule passes.
pub const WORDING_KEYS: [&str; 7] = ["id", "description", "message", "help", "install", "examples", "fix"];
/// What `use` leaves behind.
const OWN_KEYS: [&str; 5] = ["id", "locked", "gate_only", "proves", "examples"];

/// One place where something is written.
#[derive(Debug, Clone)]
pub struct Origin {
    pub source: Arc<Source>,
    pub pointer: String,
}

impl Origin {
    pub fn tree(&self) -> &Tree {
        self.source.tree.pointer(&self.pointer).unwrap_or(&Tree::Null)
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

    /// The items of the list that is written here.
    pub(super) fn items(&self, problems: &mut Vec<Problem>) -> Vec<Self> {
        match self.tree() {
            Tree::Array(items) => return (0..items.len()).map(|index| self.child(index)).collect(),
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

    /// What layers other than the built-in one say.
    pub fn changes(&self) -> impl Iterator<Item = &Origin> {
        self.origins.iter().filter(|origin| origin.source.kind != LayerKind::BuiltIn)
    }

    /// The file that first defines it.
    pub fn home(&self) -> &Arc<Source> {
        &self.origins[0].source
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
        fields.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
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
    let (new_check, new_nodes) = (CHECK_KEYS.iter().any(is_new), NODE_KEYS.iter().any(is_new));
    let had_check = CHECK_KEYS.iter().any(|key| fields.contains_key(*key));
    fields.retain(|key, _| {
        let of_check = [&CHECK_KEYS[..], &COMMAND_OPTIONS, &REGION_OPTIONS, &["fix"]]
            .iter()
            .any(|keys| keys.contains(&key.as_str()));
        !(new_check && had_check && of_check || new_nodes && NODE_KEYS.contains(&key.as_str()))
    });
    for (key, value) in later {
        match (fields.get_mut(key), value) {
            (_, Tree::Null) => drop(fields.shift_remove(key)),
            (Some(Tree::Object(params)), Tree::Object(changed)) if key == "params" => {
                params.extend(changed.clone())
            }
            (Some(earlier), _) if matches!(key.as_str(), "text" | "env" | "measure") => {
                config::merge(earlier, value)
            }
            _ => drop(fields.insert(key.clone(), value.clone())),
        }
    }
}

#[derive(Default)]
pub(super) struct Definitions {
    pub rules: IndexMap<String, Definition>,
    pub facts: IndexMap<String, Definition>,
}

impl Definitions {
    pub fn gather(config: &Config, problems: &mut Vec<Problem>) -> Self {
        let mut all = Self::default();
        for source in config.rule_files() {
            let file = Origin { source: source.clone(), pointer: String::new() };
            if let Some([ids, names]) = source.built_in_names() {
                let at = |pointer: String| Origin { source: source.clone(), pointer };
                ids.enumerate().for_each(|(index, id)| {
                    add(&mut all.rules, id.to_owned(), at(format!("/rules/{index}")), problems)
                });
                names.for_each(|name| {
                    add(&mut all.facts, name.to_owned(), at(format!("/facts/{name}")), problems)
                });
                continue;
            }
            if !source.holds_settings {
                problems.extend(
                    source
                        .entries()
                        .filter_map(|(key, _)| unknown_file_key(key))
                        .map(|mistake| file.report(mistake)),
                );
            }
            for rule in file.child("rules").items(problems) {
                match rule.tree().get("id").and_then(Tree::as_str).filter(|id| is_valid_id(id)) {
                    Some(id) => add(&mut all.rules, id.to_owned(), rule, problems),
                    None => {
                        problems.push(rule.report(Mistake::new("/id", "a rule needs an `id`").with_help(
                            "give it one such as `docs/readme`, with no spaces, commas or wildcards",
                        )))
                    }
                }
            }
            let facts = file.child("facts");
            match facts.tree() {
                Tree::Object(named) => named
                    .keys()
                    .for_each(|name| add(&mut all.facts, name.clone(), facts.child(name), problems)),
                Tree::Null => {}
                _ => {
                    problems.push(facts.report(Mistake::new("", "`facts` must be a map from names to facts")))
                }
            }
        }
        all
    }
}

fn unknown_file_key(key: &str) -> Option<Mistake> {
    const KEYS: [&str; 4] = ["description", "when", "facts", "rules"];
    let help = || {
        text::closest(key, KEYS)
            .map_or("list rules under `rules:`; settings belong in sentinel.yml".to_owned(), |_| {
                text::suggest(key, KEYS)
            })
    };
    (!KEYS.contains(&key)).then(|| {
        Mistake::new(config::pointer("", key), format!("unknown key `{key}` in a rule file"))
            .with_help(help())
            .on_key()
    })
}

fn is_valid_id(id: &str) -> bool {
    !id.is_empty() && !id.contains(|c: char| c.is_whitespace() || c.is_control() || "*?[]{},\\".contains(c))
}

fn add(
    definitions: &mut IndexMap<String, Definition>,
    name: String,
    origin: Origin,
    problems: &mut Vec<Problem>,
) {
    let origins = &mut definitions.entry(name.clone()).or_insert(Definition { origins: Vec::new() }).origins;
    // A sentinel.yml may adjust a rule from the files beside it.
    let rival = origins.last().filter(|last| {
        last.source.rank == origin.source.rank && last.source.holds_settings == origin.source.holds_settings
    });
    match rival {
        Some(rival) => problems.push(
            origin.report(
                Mistake::new(
                    "",
                    format!("`{name}` is also defined at {}:{}", rival.source.name, rival.line()),
                )
                .with_help("rename one of them"),
            ),
        ),
        None => origins.push(origin),
    }
}
