//! The built-in facts that lower modules compute or give a type, and what a layer may do to them.

use super::catalog::Catalog;
use super::definition::Definition;
use super::file_reads::FileReads;
use super::rule::{Fact, FactSource};
use crate::config::Mistake;
use crate::document::Tree;
use crate::stack::{self, AnyFact};
use crate::template::Uses;
use crate::text;

/// One list from each module that has such facts.
static MODULES: &[&[&dyn AnyFact]] = &[
    crate::integrity::FACTS,
    crate::packs::FACTS,
    crate::proofs::FACTS,
    crate::symbols::FACTS,
    crate::testing::FACTS,
];

pub(super) fn all() -> impl Iterator<Item = &'static dyn AnyFact> {
    stack::FACTS.iter().chain(MODULES).flat_map(|facts| facts.iter().copied())
}

fn named(name: &str) -> Option<&'static dyn AnyFact> {
    all().find(|fact| fact.name() == name)
}

/// What `computed: true` stands for.
pub(super) fn computed(catalog: &Catalog, name: &str) -> Result<Fact, Mistake> {
    let Some((fact, rests_on)) = named(name).and_then(|fact| Some((fact, fact.rests_on()?))) else {
        return Err(Mistake::new("/computed", format!("overseer computes no fact named `{name}`"))
            .with_help("give it `data`, a `value`, or a subject to collect from"));
    };
    let mut uses = Uses::default();
    for input in rests_on {
        let (variable, member) = input.split_once('.').map_or((*input, None), |(a, b)| (a, Some(b)));
        uses.variables.insert(variable.to_owned());
        match member {
            Some(fact) if variable == "facts" => {
                uses.members.insert((variable.to_owned(), catalog.built_in_fact(fact).to_owned()))
            }
            Some(member) => uses.members.insert((variable.to_owned(), member.to_owned())),
            None => uses.bare.insert(variable.to_owned()),
        };
    }
    Ok(Fact {
        is_built_in: true,
        when: None,
        source: FactSource::Computed(fact),
        uses,
        reads: FileReads::default(),
    })
}

impl Catalog {
    /// A built-in fact's merged `data`, if it is no more than that.
    pub fn fact_data(&self, name: &str) -> Option<Tree> {
        let mut fields = self.facts.get(self.built_in_fact(name))?.fact_fields();
        if fields.get("when").is_some() { None } else { fields.get_mut("data").map(Tree::take) }
    }
}

/// What is wrong with a layer's changes to a typed fact.
pub(super) fn mistakes(catalog: &Catalog, definition: &Definition) -> Vec<Mistake> {
    if definition.pack().is_none() || definition.is_built_in() {
        return Vec::new();
    }
    let name = definition.fact_name();
    let Some(fact) = named(&name) else { return Vec::new() };
    if fact.rests_on().is_some() {
        return replacement(&name, definition).into_iter().collect();
    }
    let mistakes =
        catalog.fact_data(&name).map(|data| fact.mistakes(&data, &|other| catalog.fact_data(other)));
    mistakes.into_iter().flatten().map(|mistake| mistake.under("/data")).collect()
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
