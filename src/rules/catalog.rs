//! Every rule and fact as the layers wrote it. Nothing here compiles one.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;

use super::definition::{Definition, Origin};
use super::gather::Gathered;
use super::header::Header;
use super::private::SharedNames;
use super::spec::Fields;
use crate::config::settings::Severity;
use crate::config::{Config, LayerKind, Source};
use crate::document::Tree;
use crate::error::{Code, Error, Problem, Result};
use crate::pattern::Globs;
use crate::template::Uses;
use crate::text;

/// The longest chain of rules or facts that depend on one another.
pub(super) const MAX_DEPTH: usize = 64;

#[derive(Debug)]
pub struct Catalog {
    pub config: Arc<Config>,
    pub(super) rules: IndexMap<String, Definition>,
    pub(super) facts: IndexMap<String, Definition>,
    shared_names: SharedNames,
    /// Many rules exclude the same long lists. The flag is whether a directory covers what it holds.
    pub(super) globs: Mutex<HashMap<(Vec<String>, bool), Globs>>,
    /// Many rules write the same `{{ }}` of a setting. By its text: what it gives and refers to.
    pub(super) filled: Mutex<HashMap<String, (Tree, Uses)>>,
    /// For what compiled rules hold.
    pub(super) budget: Arc<crate::template::Budget>,
}

impl Catalog {
    pub(super) fn new(config: Arc<Config>, problems: &mut Vec<Problem>) -> Self {
        let Gathered { rules, facts, shared_names } = Gathered::from(&config, problems);
        let (globs, filled, budget) = Default::default();
        Self { config, rules, facts, shared_names, globs, filled, budget }
    }

    /// The names of the built-in rule files.
    pub fn packs(&self) -> BTreeSet<&str> {
        self.config
            .rule_files()
            .filter(|file| file.kind == LayerKind::BuiltIn)
            .map(|file| text::stem(&file.name))
            .collect()
    }

    /// Every rule, in the order first defined.
    pub fn definitions(&self) -> impl Iterator<Item = (&str, &Definition)> {
        self.rules.iter().map(|(id, rule)| (id.as_str(), rule))
    }

    pub fn fact_definitions(&self) -> impl ExactSizeIterator<Item = (&str, &Definition)> {
        self.facts.iter().map(|(name, fact)| (name.as_str(), fact))
    }

    pub fn definition(&self, id: &str) -> Result<&Definition> {
        self.rules.get(id).ok_or_else(|| self.no_such_rule(id))
    }

    pub(super) fn unknown_rule(&self, id: &str) -> Option<Error> {
        self.definition(id).err()
    }

    pub(super) fn no_such_rule(&self, id: &str) -> Error {
        let ids = || self.rules.keys().map(String::as_str);
        let similar = text::closest(id, ids()).or_else(|| ids().find(|known| text::base_name(known) == id));
        let help = similar.map_or("`overseer rules list` shows them".to_owned(), |known| {
            format!("did you mean `{known}`?")
        });
        Error::new(Code::NOT_FOUND, format!("there is no rule named `{}`", text::shorten(id, 100)))
            .with_help(help)
    }

    /// A fact's position among `fact_definitions`.
    pub fn fact_position(&self, name: &str) -> Result<usize> {
        self.facts.get_index_of(name).ok_or_else(|| {
            Error::new(Code::NOT_FOUND, format!("there is no fact named `{name}`"))
                .with_help(text::suggest(name, self.public_facts()))
        })
    }

    pub fn public_facts(&self) -> impl Iterator<Item = &str> {
        self.fact_definitions().filter(|(_, fact)| !fact.is_private()).map(|(name, _)| name)
    }

    /// The name under which a built-in fact is found. A private one gives up its own to a user's fact.
    pub fn built_in_fact<'a>(&'a self, name: &'a str) -> &'a str {
        self.shared_names.built_in_key(&self.facts, name)
    }

    /// An expression or template as its author meant it. `files` starts with the one that it is written in.
    pub(super) fn qualify<'a>(&self, source: &'a str, files: &[&Arc<Source>]) -> Cow<'a, str> {
        self.shared_names.qualify(&self.facts, source, files)
    }

    pub fn header(&self, id: &str) -> Header<'_> {
        Header(self.lineage(id).collect())
    }

    pub fn severity(&self, id: &str) -> Severity {
        self.header(id).severity()
    }

    pub fn description(&self, id: &str) -> Option<&str> {
        self.header(id).description()
    }

    pub fn is_gate_only(&self, id: &str) -> bool {
        self.header(id).is_gate_only()
    }

    /// The template that a rule holds files to, then those that it may include, import or extend.
    pub fn templates_of(&self, id: &str) -> Vec<&str> {
        let Some(name) = self.header(id).template() else { return Vec::new() };
        let name = name.trim_end_matches(".j2");
        let parts = self.config.templates.with_parts(name).into_keys().filter(|part| *part != name);
        std::iter::once(name).chain(parts).collect()
    }

    /// A rule's definition, then those that it `use`s.
    pub(super) fn lineage(&self, id: &str) -> impl Iterator<Item = &Definition> {
        std::iter::successors(self.rules.get(id), |rule| self.rules.get(rule.field("use")?.as_str()?))
            .take(MAX_DEPTH)
    }

    /// Every place that has a say in a rule, the latest first.
    pub(super) fn say_in(&self, id: &str) -> Vec<&Origin> {
        self.lineage(id).flat_map(|rule| rule.origins.iter().rev()).collect()
    }

    /// All of a rule's fields, merged over the layers.
    pub fn fields(&self, id: &str) -> Fields {
        let lineage: Vec<_> = self.lineage(id).collect();
        lineage.into_iter().rfold(None, |base, rule| Some(rule.rule_fields(base))).unwrap_or_default()
    }
}
