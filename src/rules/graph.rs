//! The rules and facts of a catalog, each compiled when it is first asked for.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::catalog::Catalog;
use super::definition::{Definition, Origin};
use super::header::Relation;
use super::proves::{self, Binding, Provers};
use super::reach::{self, PathSettings};
use super::rule::{Fact, Rule};
use super::set_aside::SetAside;
use super::spec::Fields;
use super::{compile, typed_facts};
use crate::config::settings::Severity;
use crate::config::{LayerKind, Mistake, Source};
use crate::error::{Code, Error, Problem, Result};
use crate::template::Expression;
use crate::text;

#[derive(Debug)]
pub struct RuleGraph {
    catalog: Catalog,
    /// Equal for graphs that were compiled from equal layers.
    pub digest: String,
    pub reach: PathSettings,
    pub set_aside: Vec<SetAside>,
    /// The layers with nothing left out, if anything was. It may have mistakes.
    pub(super) as_written: Option<Box<Self>>,
    /// In the order of the catalog.
    compiled_rules: Vec<OnceLock<Compiled<Rule>>>,
    compiled_facts: Vec<OnceLock<Compiled<Fact>>>,
    /// The `when` of each rule file, by the file's name.
    file_conditions: IndexMap<String, OnceLock<Option<Expression>>>,
    provers: OnceLock<Provers>,
    checked: OnceLock<Vec<String>>,
}

type Compiled<T> = Result<Arc<T>, Vec<Problem>>;

/// A graph answers whatever its catalog does.
impl std::ops::Deref for RuleGraph {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        &self.catalog
    }
}

pub(super) fn invalid(problems: Vec<Problem>) -> Error {
    Error::from_problems(Code::INVALID_CONFIG, problems)
}

impl RuleGraph {
    pub(super) fn new(catalog: Catalog, digest: String, problems: &mut Vec<Problem>) -> Self {
        let first_lock = catalog.rules.values().filter_map(|rule| Some(rule.lock()?.source.rank)).min();
        let files = catalog.config.rule_files();
        Self {
            reach: PathSettings::read(&catalog.config, first_lock, problems),
            file_conditions: files.map(|file| (file.name.clone(), OnceLock::new())).collect(),
            compiled_rules: catalog.rules.iter().map(|_| OnceLock::new()).collect(),
            compiled_facts: catalog.facts.iter().map(|_| OnceLock::new()).collect(),
            provers: OnceLock::new(),
            checked: OnceLock::new(),
            set_aside: Vec::new(),
            as_written: None,
            catalog,
            digest,
        }
    }

    /// What the layers say, even where a lock or `--config` wins over it. It is for comparing, not for running.
    pub fn as_written(&self) -> &Self {
        self.as_written.as_deref().unwrap_or(self)
    }

    /// The ids that a rule id, a glob of ids or a pack's name stands for. Never none.
    pub fn named(&self, name: &str) -> Result<Vec<&str>> {
        if let Some((id, _)) = self.rules.get_key_value(name) {
            return Ok(vec![id]);
        }
        let globs = reach::id_globs(name).map_err(Error::invalid_input)?;
        let is_named = |(id, rule): &(&str, &Definition)| {
            rule.pack() == Some(name) && !self.is_gate_only(id) || globs.matches(id)
        };
        let ids: Vec<&str> = self.definitions().filter(is_named).map(|(id, _)| id).collect();
        if ids.is_empty() { Err(self.no_such_rule(name)) } else { Ok(ids) }
    }

    /// The rules that `check` runs.
    pub fn checked(&self) -> Vec<&str> {
        self.checked.get_or_init(|| self.find_checked()).iter().map(String::as_str).collect()
    }

    /// Starts compiling on the shared pool those rules that no file's `when` could spare it.
    pub fn compile_ahead<'a>(self: &Arc<Self>, ids: impl IntoIterator<Item = &'a str>) {
        let is_needed = |id: &&str| self.file_condition(id).is_none();
        let ahead: Vec<String> = ids.into_iter().filter(is_needed).map(str::to_owned).collect();
        let graph = self.clone();
        // From the end, since the caller will ask for them from the start.
        rayon::spawn(move || ahead.iter().rev().for_each(|id| drop(graph.rule(id))));
    }

    fn find_checked(&self) -> Vec<String> {
        let is_wanted = |rule: &Definition| {
            let is_listed = |pack: &str| self.config.settings.packs.iter().any(|listed| listed == pack);
            rule.pack().is_none_or(is_listed) && !rule.is_retired()
                || rule.live_changes().any(|change| change.tree().get("severity").is_some())
                || rule.is_retired() && rule.live_changes().any(Origin::defines_rule)
                || rule.lock().is_some()
        };
        let wanted: Vec<_> = self.definitions().filter(|(_, rule)| is_wanted(rule)).collect();
        // A rule that only serves `any` or `not` in its own layer or pack is not a demand in itself.
        let is_sibling = |part: &&str, whole: &Definition| {
            self.definition(part)
                .is_ok_and(|part| (part.home().rank, part.pack()) == (whole.home().rank, whole.pack()))
        };
        let parts: BTreeSet<&str> = (wanted.iter())
            .flat_map(|(_, rule)| {
                [Relation::Any, Relation::Not]
                    .into_iter()
                    .flat_map(|relation| rule.texts(relation.key()))
                    .filter(move |part| is_sibling(part, rule))
            })
            .collect();
        let runs = |id: &&str| {
            let header = self.header(id);
            !parts.contains(id) && !header.is_gate_only() && !header.guards_calls() && self.is_on(id)
        };
        wanted.iter().map(|(id, _)| *id).filter(runs).map(str::to_owned).collect()
    }

    /// The rules that stand before tool calls.
    pub fn guards(&self) -> impl Iterator<Item = &str> {
        self.definitions()
            .filter(|(_, rule)| !rule.is_built_in())
            .map(|(id, _)| id)
            .filter(|id| self.header(id).guards_calls() && self.severity(id) != Severity::Off)
    }

    /// The places in `overrides` that change a rule for some paths.
    pub fn overrides_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Origin> {
        self.reach.overrides_of(self, id).map(|change| &change.origin)
    }

    /// Whether a rule has a severity anywhere.
    pub fn is_on(&self, id: &str) -> bool {
        self.severity(id) != Severity::Off || self.reach.turns_on(id)
    }

    /// The first rule that proves this text. A later layer's patterns come first, so they can take one over.
    pub fn binding(&self, text: &str) -> Option<Binding> {
        self.bindings(text).into_iter().next()
    }

    /// Every rule that proves this text, best first.
    pub fn bindings(&self, text: &str) -> Vec<Binding> {
        self.provers.get_or_init(|| Provers::new(self)).bindings(text)
    }

    /// The `when` of the file that defines a rule.
    pub fn file_condition(&self, id: &str) -> Option<&Expression> {
        self.condition_of(self.rules.get(id)?.home())
    }

    pub(super) fn condition_of(&self, file: &Arc<Source>) -> Option<&Expression> {
        let read = || {
            let when = file.tree.get("when").filter(|when| !file.holds_settings && !when.is_null())?;
            let source = when.as_str().map_or_else(|| when.to_string(), str::to_owned);
            Some(Expression::new(self.qualify(&source, &[file])))
        };
        self.file_conditions.get(&file.name)?.get_or_init(read).as_ref()
    }

    pub fn rule(&self, id: &str) -> Result<Arc<Rule>> {
        self.compiled_rule(id).ok_or_else(|| self.no_such_rule(id))?.clone().map_err(invalid)
    }

    /// A rule with some of its parameters set.
    pub fn instance(&self, binding: &Binding) -> Result<Arc<Rule>> {
        if binding.params.is_empty() {
            return self.rule(&binding.rule);
        }
        self.compile_rule(&binding.rule, self.definition(&binding.rule)?, &binding.params).map_err(invalid)
    }

    /// A fact, and its position among `fact_definitions`.
    pub fn fact(&self, name: &str) -> Result<(usize, &Fact)> {
        let index = self.fact_position(name)?;
        Ok((index, self.compiled_fact_at(index).as_ref().map_err(|problems| invalid(problems.clone()))?))
    }

    pub(super) fn compiled_rule(&self, id: &str) -> Option<&Compiled<Rule>> {
        let (index, _, definition) = self.rules.get_full(id)?;
        Some(self.compiled_rules[index].get_or_init(|| self.compile_rule(id, definition, &Fields::new())))
    }

    pub(super) fn compiled_fact(&self, name: &str) -> Option<&Compiled<Fact>> {
        Some(self.compiled_fact_at(self.facts.get_index_of(name)?))
    }

    fn compiled_fact_at(&self, index: usize) -> &Compiled<Fact> {
        let definition = &self.facts[index];
        self.compiled_facts[index].get_or_init(|| {
            let mistakes = typed_facts::mistakes(self, definition);
            let fact = if mistakes.is_empty() { compile::fact(self, definition) } else { Err(mistakes) };
            fact.map(Arc::new).map_err(|mistakes| report(definition, mistakes))
        })
    }

    fn compile_rule(&self, id: &str, definition: &Definition, params: &Fields) -> Compiled<Rule> {
        if let Some(mistake) = self.misplaced(id, definition) {
            return Err(report(definition, vec![mistake]));
        }
        let mut fields = self.fields(id);
        proves::set_params(&mut fields, params).map_err(|mistake| report(definition, vec![mistake]))?;
        let variants = self.reach.variants(self, id, &fields);
        let mut rule =
            compile::rule(self, fields, self.say_in(id)).map_err(|mistakes| report(definition, mistakes))?;
        (rule.variants, rule.variant_paths) = variants?;
        Ok(Arc::new(rule))
    }

    fn misplaced(&self, id: &str, definition: &Definition) -> Option<Mistake> {
        if !definition.origins.iter().any(Origin::defines_rule) {
            let others = self.rules.keys().map(String::as_str).filter(|other| *other != id);
            let help = text::closest(id, others)
                .map_or("give it a subject and a check".to_owned(), |other| {
                    format!("did you mean `{other}`?")
                });
            return Some(
                Mistake::new("/id", format!("there is no rule named `{id}` to change")).with_help(help),
            );
        }
        if self.header(id).guards_calls()
            && definition.origins.iter().any(|origin| origin.source.kind == LayerKind::Repository)
        {
            return Some(
                Mistake::new("/id", "a repository cannot set or change a rule on `calls`")
                    .with_help("move it to your own sentinel.yml"),
            );
        }
        Some(Mistake::of("/use", &self.unknown_rule(definition.field("use")?.as_str()?)?))
    }
}

fn report(definition: &Definition, mistakes: Vec<Mistake>) -> Vec<Problem> {
    mistakes.into_iter().map(|mistake| definition.report(mistake)).collect()
}
