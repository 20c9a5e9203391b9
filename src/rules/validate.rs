//! Makes a graph of the layers, or says everything that is wrong with them.

use super::builder::Builder;
use super::catalog::Catalog;
use super::definition::{Definition, Origin};
use super::edges::Node;
use super::graph::{RuleGraph, invalid};
use super::precedence::Yielded;
use super::set_aside::SetAside;
use super::spec::{Code, Fields};
use super::{compile, conventions, vocabulary};
use crate::config::{Config, LayerKind, Layers, Passage, Precedence, Source};
use crate::document::Tree;
use crate::error::{Problem, Result};
use crate::text;

impl RuleGraph {
    pub fn compile(layers: Layers) -> Result<Self> {
        let digest = layers.digest();
        let (mut graph, mut problems) = Self::assemble(layers, digest)?;
        let yielded = Yielded::of(&graph);
        if !yielded.passages.is_empty() {
            (graph, problems) = graph.without(&yielded.passages, yielded.notice())?;
        }
        // Each round leaves out a part of the layers, so they come to an end.
        loop {
            problems.extend(graph.mistakes(false));
            if !problems.is_empty() {
                return Err(invalid(problems));
            }
            let (passages, notices): (Vec<_>, Vec<_>) =
                graph.breaches().into_iter().map(|breach| (breach.passage, breach.notice)).unzip();
            if passages.is_empty() {
                return Ok(graph);
            }
            (graph, problems) = graph.without(&passages, notices)?;
        }
    }

    fn assemble(layers: Layers, digest: String) -> Result<(Self, Vec<Problem>)> {
        let mut problems = Vec::new();
        let catalog = Catalog::new(Config::merge(layers, &mut problems)?.into(), &mut problems);
        Ok((Self::new(catalog, digest, &mut problems), problems))
    }

    fn without(
        mut self,
        passages: &[Passage],
        notices: impl IntoIterator<Item = SetAside>,
    ) -> Result<(Self, Vec<Problem>)> {
        let (mut graph, problems) =
            Self::assemble(self.config.layers().without(passages), self.digest.clone())?;
        graph.set_aside = self.set_aside.drain(..).chain(notices).collect();
        graph.as_written = Some(self.as_written.take().unwrap_or_else(|| Box::new(self)));
        Ok((graph, problems))
    }

    /// Compiles and cross-checks the built-in rules and facts too.
    pub fn verify_all(&self) -> Result<()> {
        let mut problems = self.mistakes(true);
        problems.extend(self.private_facts_in_templates());
        problems.extend(self.built_in_proves());
        if problems.is_empty() { Ok(()) } else { Err(invalid(problems)) }
    }

    fn mistakes(&self, all: bool) -> Vec<Problem> {
        let is_live = |written: &Definition| written.live_changes().next().is_some();
        let is_users =
            |file: &Source| file.kind != LayerKind::BuiltIn && file.precedence != Precedence::Superseded;
        let rules = self.definitions().filter(|(id, rule)| all || is_live(rule) || self.reach.changes(id));
        let facts = self.fact_definitions().filter(|(_, fact)| all || is_live(fact));
        let nodes: Vec<Node> =
            rules.map(|(id, _)| Node::Rule(id)).chain(facts.map(|(name, _)| Node::Fact(name))).collect();
        let mut problems = Vec::new();
        for node in &nodes {
            let failure = match node {
                Node::Rule(id) => self.compiled_rule(id).and_then(|compiled| compiled.as_ref().err()),
                Node::Fact(name) => self.compiled_fact(name).and_then(|compiled| compiled.as_ref().err()),
            };
            problems.extend(failure.into_iter().flatten().cloned());
        }
        for file in self.config.rule_files().filter(|file| all || is_users(file)) {
            let Some(when) = self.condition_of(file) else { continue };
            let origin = Origin { source: file.clone(), pointer: String::new() };
            let mut builder = Builder::new(self, Fields::new(), vec![&origin]);
            builder.variables.extend(vocabulary::surroundings());
            builder.expression("/when", &Code(when.source().to_owned()));
            problems.extend(builder.mistakes.into_iter().map(|mistake| file.report(mistake)));
        }
        problems.extend(self.unknown_packs());
        problems.extend(conventions::slips(self));
        problems.extend(self.reach.unknown_rules(self));
        problems.extend(self.cycles(&nodes));
        problems
    }

    fn unknown_packs(&self) -> Vec<Problem> {
        let packs = self.packs();
        let listed = self.config.settings.packs.iter().enumerate();
        let problem = |(index, pack): (usize, &String)| {
            let problem =
                self.config.problem(&format!("/packs/{index}"), format!("there is no pack named `{pack}`"));
            problem.with_help(text::suggest(pack, packs.iter().copied()))
        };
        listed.filter(|(_, pack)| !packs.contains(pack.as_str())).map(problem).collect()
    }

    fn built_in_proves(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (id, rule) in self.definitions().filter(|(_, rule)| rule.is_built_in()) {
            let params = self.fields(id).get("params").and_then(Tree::as_object).cloned();
            let mut builder = Builder::new(self, params.unwrap_or_default(), Vec::new());
            compile::check_proves(&mut builder, rule.texts("proves"));
            problems.extend(builder.mistakes.into_iter().map(|mistake| rule.report(mistake)));
        }
        problems
    }

    /// A built-in template would show a user's fact of the same name in its place.
    fn private_facts_in_templates(&self) -> Vec<Problem> {
        let (templates, mut problems) = (&self.config.templates, Vec::new());
        for name in templates.names().into_iter().filter(|name| templates.source_of(name).is_none()) {
            let uses = templates.inspect(name).unwrap_or_default();
            for fact in uses.members_of("facts").filter_map(|fact| self.facts.get(fact)) {
                if fact.is_private() {
                    let message = format!("the template `{name}` uses this fact, so it cannot be private");
                    problems.push(fact.report(crate::config::Mistake::new("/private", message)));
                }
            }
        }
        problems
    }
}
