//! The built-in facts that lower modules compute or give a type, and what a layer may do to them.

use schemars::{Schema, SchemaGenerator};
use serde_json::json;

use super::spec::FactSpec;
use super::{Definition, Fact, FactSource, RuleGraph};
use crate::config::Mistake;
use crate::document::Tree;
use crate::stack::{self, AnyFact};
use crate::template::Uses;
use crate::text;

/// One list from each module that has such facts.
static MODULES: &[&[&dyn AnyFact]] = &[
    // In no order that matters.
    stack::FACTS,
];

fn all() -> impl Iterator<Item = &'static dyn AnyFact> {
    MODULES.iter().flat_map(|facts| facts.iter().copied())
}

fn named(name: &str) -> Option<&'static dyn AnyFact> {
    all().find(|fact| fact.name() == name)
}

/// What `computed: true` stands for.
pub(super) fn computed(name: &str) -> Result<Fact, Mistake> {
    let Some((fact, rests_on)) = named(name).and_then(|fact| Some((fact, fact.rests_on()?))) else {
        return Err(Mistake::new("/computed", format!("overseer computes no fact named `{name}`"))
            .with_help("give it `data`, a `value`, or a subject to collect from"));
    };
    let mut uses = Uses::default();
    for input in rests_on {
        let (variable, member) = input.split_once('.').map_or((*input, None), |(a, b)| (a, Some(b)));
        uses.variables.insert(variable.to_owned());
        match member {
            Some(member) => uses.members.insert((variable.to_owned(), member.to_owned())),
            None => uses.bare.insert(variable.to_owned()),
        };
    }
    Ok(Fact { when: None, source: FactSource::Computed(fact), uses })
}

impl RuleGraph {
    /// A fact's merged `data`, if it is no more than that.
    pub fn fact_data(&self, name: &str) -> Option<Tree> {
        let mut fields = self.facts.get(name)?.definition.fact_fields();
        if fields.get("when").is_some() { None } else { fields.get_mut("data").map(Tree::take) }
    }

    /// What is wrong with a layer's changes to a typed fact.
    pub(super) fn typed_fact_mistakes(&self, name: &str, definition: &Definition) -> Vec<Mistake> {
        let Some(fact) = named(name).filter(|_| !definition.is_built_in()) else { return Vec::new() };
        if fact.rests_on().is_some() {
            return replacement(name, definition).into_iter().collect();
        }
        let mistakes = self.fact_data(name).map(|data| fact.mistakes(&data, &|other| self.fact_data(other)));
        mistakes.into_iter().flatten().map(|mistake| mistake.under("/data")).collect()
    }
}

/// Only a copy that `overseer eject` made, and named, is meant to stand in for a computed fact.
fn replacement(name: &str, definition: &Definition) -> Option<Mistake> {
    let last = definition.origins.last()?;
    let file = text::stem(&last.source.name);
    let is_ejected = definition.pack() == Some(file) || file.strip_prefix("facts-") == Some(name);
    (!is_ejected && last.tree().get("computed").is_none()).then(|| {
        Mistake::new("", format!("`facts.{name}` is built in, and overseer works it out from the repository"))
            .with_help("give yours another name; to change what is detected, set `facts.stack_overrides`")
            .on_key()
    })
}

/// The schema of `facts:`, in which each typed table's `data` has its own shape.
pub(super) fn schema(generator: &mut SchemaGenerator) -> Schema {
    let any_fact = generator.subschema_for::<FactSpec>();
    let tables: serde_json::Map<String, Tree> = all()
        .filter_map(|fact| {
            let table = json!({"allOf": [any_fact], "properties": {"data": fact.schema(generator)?}});
            Some((fact.name().to_owned(), table))
        })
        .collect();
    schemars::json_schema!({"type": ["object", "null"], "properties": tables, "additionalProperties": any_fact})
}
