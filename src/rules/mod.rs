//! Compiles the layers' rules and facts into one immutable graph. Every mistake in them is found here.
//!
//! What users wrote compiles at once. Built-in rules, which tests cover, compile when they first run.

mod builder;
mod checks;
mod compile;
mod definition;
mod edges;
mod locks;
mod proves;
mod reach;
mod rule;
pub mod spec;
mod typed_facts;
pub mod vocabulary;

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

pub use definition::{Definition, Origin};
pub use edges::{Input, Node};
use indexmap::IndexMap;
pub use proves::Binding;
pub use reach::{PlacedWaiver, Reach};
pub use rule::*;
use spec::Fields;

use crate::config::settings::Severity;
use crate::config::{Config, LayerKind, Layers, Mistake, Source};
use crate::document::Tree;
use crate::error::{Code, Error, Problem, Result};
use crate::pattern::Globs;
use crate::template::Expression;
use crate::text;

#[derive(Debug)]
pub struct RuleGraph {
    pub config: Arc<Config>,
    /// Equal for graphs that were compiled from equal layers.
    pub digest: String,
    pub reach: Reach,
    rules: IndexMap<String, Slot<Rule>>,
    facts: IndexMap<String, Slot<Fact>>,
    /// The `when` of each rule file, by the file's name.
    file_conditions: IndexMap<String, OnceLock<Option<Expression>>>,
    provers: OnceLock<proves::Provers>,
    /// Many rules exclude the same long lists. The flag is whether a directory covers what it holds.
    globs: Mutex<HashMap<(Vec<String>, bool), Globs>>,
}

#[derive(Debug)]
struct Slot<T> {
    definition: Definition,
    compiled: OnceLock<Compiled<T>>,
}

type Compiled<T> = Result<Arc<T>, Vec<Problem>>;

fn slots<T>(definitions: IndexMap<String, Definition>) -> IndexMap<String, Slot<T>> {
    definitions
        .into_iter()
        .map(|(name, definition)| (name, Slot { definition, compiled: OnceLock::new() }))
        .collect()
}

fn invalid(problems: Vec<Problem>) -> Error {
    Error::from_problems(Code::INVALID_CONFIG, problems)
}

impl RuleGraph {
    pub fn compile(layers: Layers) -> Result<Self> {
        let (digest, mut problems) = (layers.digest(), Vec::new());
        let config = Arc::new(Config::merge(layers, &mut problems)?);
        let definitions = definition::Definitions::gather(&config, &mut problems);
        let first_lock = definitions.rules.values().filter_map(|rule| Some(rule.lock()?.source.rank)).min();
        let graph = Self {
            reach: Reach::read(&config, first_lock, &mut problems),
            file_conditions: config.rule_files().map(|file| (file.name.clone(), OnceLock::new())).collect(),
            rules: slots(definitions.rules),
            facts: slots(definitions.facts),
            provers: OnceLock::new(),
            globs: Mutex::default(),
            config,
            digest,
        };
        problems.extend(graph.mistakes(false));
        if problems.is_empty() { Ok(graph) } else { Err(invalid(problems)) }
    }

    /// Compiles and cross-checks the built-in rules and facts too.
    pub fn verify_all(&self) -> Result<()> {
        let problems = self.mistakes(true);
        if problems.is_empty() { Ok(()) } else { Err(invalid(problems)) }
    }

    fn mistakes(&self, all: bool) -> Vec<Problem> {
        let rules = self
            .rules
            .iter()
            .filter(|(id, slot)| all || !slot.definition.is_built_in() || self.reach.changes(id));
        let facts = self.facts.iter().filter(|(_, slot)| all || !slot.definition.is_built_in());
        let nodes: Vec<Node> =
            rules.map(|(id, _)| Node::Rule(id)).chain(facts.map(|(name, _)| Node::Fact(name))).collect();
        let mut problems = Vec::new();
        for node in &nodes {
            let failure = match node {
                Node::Rule(id) => self.compiled_rule(id).and_then(|compiled| compiled.as_ref().err()),
                Node::Fact(name) => {
                    self.compiled_fact(name).and_then(|(_, compiled)| compiled.as_ref().err())
                }
            };
            problems.extend(failure.into_iter().flatten().cloned());
        }
        for file in self.config.rule_files().filter(|file| all || file.kind != LayerKind::BuiltIn) {
            let Some(when) = self.condition_of(file) else { continue };
            let mut builder = builder::Builder::new(self, Fields::new());
            builder.variables.extend(vocabulary::SURROUNDINGS);
            builder.expression("/when", &spec::Code(when.source().to_owned()));
            problems.extend(builder.mistakes.into_iter().map(|mistake| file.report(mistake)));
        }
        let packs = self.packs();
        for (index, pack) in
            self.config.settings.packs.iter().enumerate().filter(|(_, pack)| !packs.contains(pack.as_str()))
        {
            let problem =
                self.config.problem(&format!("/packs/{index}"), format!("there is no pack named `{pack}`"));
            problems.push(problem.with_help(text::suggest(pack, packs.iter().copied())));
        }
        problems.extend(self.reach.unknown_rules(self));
        problems.extend(self.circles(&nodes));
        if problems.is_empty() {
            problems.extend(self.broken_locks());
        }
        problems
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
        self.rules.iter().map(|(id, slot)| (id.as_str(), &slot.definition))
    }

    pub fn fact_definitions(&self) -> impl ExactSizeIterator<Item = (&str, &Definition)> {
        self.facts.iter().map(|(name, slot)| (name.as_str(), &slot.definition))
    }

    pub fn definition(&self, id: &str) -> Result<&Definition> {
        self.rules.get(id).map(|slot| &slot.definition).ok_or_else(|| self.no_such_rule(id))
    }

    fn unknown_rule(&self, id: &str) -> Option<Error> {
        self.definition(id).err()
    }

    fn no_such_rule(&self, id: &str) -> Error {
        let ids = || self.rules.keys().map(String::as_str);
        let similar = text::closest(id, ids()).or_else(|| ids().find(|known| text::base_name(known) == id));
        let help = similar.map_or("`overseer rules list` shows them".to_owned(), |known| {
            format!("did you mean `{known}`?")
        });
        Error::new(Code::NOT_FOUND, format!("there is no rule named `{}`", text::shorten(id, 100)))
            .with_help(help)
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
        let is_wanted = |rule: &Definition| {
            rule.pack().is_none_or(|pack| self.config.settings.packs.iter().any(|listed| listed == pack))
                || rule.changes().any(|change| change.tree().get("severity").is_some())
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
                [rule.texts("any"), rule.texts("not")]
                    .concat()
                    .into_iter()
                    .filter(move |part| is_sibling(part, rule))
            })
            .collect();
        let runs = |id: &&str| {
            !parts.contains(id)
                && !self.is_gate_only(id)
                && self.field(id, "calls").is_none()
                && self.is_on(id)
        };
        wanted.iter().map(|(id, _)| *id).filter(runs).collect()
    }

    /// The rules that stand before tool calls.
    pub fn guards(&self) -> impl Iterator<Item = &str> {
        self.definitions()
            .filter(|(_, rule)| !rule.is_built_in())
            .map(|(id, _)| id)
            .filter(|id| self.field(id, "calls").is_some() && self.severity(id) != Severity::Off)
    }

    /// The places in `overrides` that change a rule for some paths.
    pub fn overrides_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Origin> {
        self.reach.overrides_of(self, id).map(|change| &change.origin)
    }

    /// Whether a rule has a severity anywhere.
    pub fn is_on(&self, id: &str) -> bool {
        self.severity(id) != Severity::Off || self.reach.turns_on(id)
    }

    pub fn is_gate_only(&self, id: &str) -> bool {
        self.definition(id).is_ok_and(|rule| rule.field("gate_only") == Some(&Tree::Bool(true)))
    }

    /// One field of a rule as written, without compiling the rule.
    pub fn field(&self, id: &str, key: &str) -> Option<&Tree> {
        self.lineage(id).find_map(|rule| rule.setter(key))?.tree().get(key).filter(|value| !value.is_null())
    }

    pub fn severity(&self, id: &str) -> Severity {
        self.field(id, "severity")
            .and_then(|written| serde::Deserialize::deserialize(written).ok())
            .unwrap_or_default()
    }

    pub fn description(&self, id: &str) -> Option<&str> {
        self.field(id, "description")?.as_str()
    }

    /// A rule's definition, then those that it `use`s.
    fn lineage(&self, id: &str) -> impl Iterator<Item = &Definition> {
        let find = |id: &str| self.rules.get(id).map(|slot| &slot.definition);
        std::iter::successors(find(id), move |rule| find(rule.field("use")?.as_str()?)).take(edges::MAX_DEPTH)
    }

    /// All of a rule's fields, merged over the layers.
    pub fn fields(&self, id: &str) -> Fields {
        let lineage: Vec<_> = self.lineage(id).collect();
        lineage.into_iter().rfold(None, |base, rule| Some(rule.rule_fields(base))).unwrap_or_default()
    }

    /// The `when` of the file that defines a rule.
    pub fn file_condition(&self, id: &str) -> Option<&Expression> {
        self.condition_of(self.rules.get(id)?.definition.home())
    }

    fn condition_of(&self, file: &Source) -> Option<&Expression> {
        let read = || {
            let when = file.tree.get("when").filter(|when| !file.holds_settings && !when.is_null())?;
            Some(Expression::new(when.as_str().map_or_else(|| when.to_string(), str::to_owned)))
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
        let (index, compiled) = self.compiled_fact(name).ok_or_else(|| self.no_such_fact(name))?;
        Ok((index, compiled.as_ref().map_err(|problems| invalid(problems.clone()))?))
    }

    /// A fact's position among `fact_definitions`, without compiling it.
    pub fn fact_position(&self, name: &str) -> Result<usize> {
        self.facts.get_index_of(name).ok_or_else(|| self.no_such_fact(name))
    }

    fn no_such_fact(&self, name: &str) -> Error {
        Error::new(Code::NOT_FOUND, format!("there is no fact named `{name}`"))
            .with_help(text::suggest(name, self.facts.keys().map(String::as_str)))
    }

    fn compiled_rule(&self, id: &str) -> Option<&Compiled<Rule>> {
        let slot = self.rules.get(id)?;
        Some(slot.compiled.get_or_init(|| self.compile_rule(id, &slot.definition, &Fields::new())))
    }

    fn compiled_fact(&self, name: &str) -> Option<(usize, &Compiled<Fact>)> {
        let (index, _, Slot { definition, compiled }) = self.facts.get_full(name)?;
        let compile = || {
            let mistakes = self.typed_fact_mistakes(name, definition);
            let fact = if mistakes.is_empty() {
                compile::fact(self, name, definition.fact_fields())
            } else {
                Err(mistakes)
            };
            fact.map(Arc::new).map_err(|mistakes| report(definition, mistakes))
        };
        Some((index, compiled.get_or_init(compile)))
    }

    fn compile_rule(&self, id: &str, definition: &Definition, params: &Fields) -> Compiled<Rule> {
        if let Some(mistake) = self.misplaced(id, definition) {
            return Err(report(definition, vec![mistake]));
        }
        let mut fields = self.fields(id);
        proves::set_params(&mut fields, params).map_err(|mistake| report(definition, vec![mistake]))?;
        let folder = self
            .lineage(id)
            .find_map(|rule| rule.setter("schema"))
            .and_then(|origin| origin.source.folder.clone());
        let variants = self.reach.variants(self, id, &fields, folder.as_ref());
        let mut rule =
            compile::rule(self, fields, folder).map_err(|mistakes| report(definition, mistakes))?;
        rule.variants = variants?;
        Ok(Arc::new(rule))
    }

    fn misplaced(&self, id: &str, definition: &Definition) -> Option<Mistake> {
        let fields = || {
            definition.origins.iter().filter_map(|origin| origin.tree().as_object()).flat_map(Fields::keys)
        };
        let defines = ["use", "files", "dirs", "commits", "calls"].iter().chain(&definition::CHECK_KEYS);
        if !defines.into_iter().any(|key| fields().any(|field| field == key)) {
            let others = self.rules.keys().map(String::as_str).filter(|other| *other != id);
            let help = text::closest(id, others)
                .map_or("give it a subject and a check".to_owned(), |other| {
                    format!("did you mean `{other}`?")
                });
            return Some(
                Mistake::new("/id", format!("there is no rule named `{id}` to change")).with_help(help),
            );
        }
        if self.field(id, "calls").is_some()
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

/// Globs from a setting, with any mistake placed where it was written.
fn setting_globs(at: &Origin, written: &[String], problems: &mut Vec<Problem>) -> Globs {
    Globs::covering(written)
        .map_err(|cause| problems.push(at.report(Mistake::new("", cause))))
        .unwrap_or_default()
}
