//! The edges between rules and facts, and their cycles.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::catalog::MAX_DEPTH;
use super::definition::Origin;
use super::graph::RuleGraph;
use super::header::Relation;
use super::rule::{Check, FactSource};
use crate::config::Mistake;
use crate::error::Problem;
use crate::template::Uses;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Node<'a> {
    Rule(&'a str),
    Fact(&'a str),
}

impl std::fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Rule(id) => f.write_str(id),
            Self::Fact(name) => write!(f, "facts.{name}"),
        }
    }
}

impl RuleGraph {
    /// What a node depends on: needs, parts, the rule it uses, and facts.
    pub fn edges(&self, node: Node) -> Vec<Node<'_>> {
        let mut edges = IndexSet::new();
        if let Node::Rule(id) = node {
            let header = self.header(id);
            let ids = Relation::ALL.into_iter().flat_map(|relation| header.related(relation));
            edges.extend(ids.filter(|id| self.rules.contains_key(*id)).map(Node::Rule));
        }
        let uses = self.uses_of(node);
        edges.extend(
            uses.members_of("facts").filter_map(|name| Some(Node::Fact(self.facts.get_key_value(name)?.0))),
        );
        edges.into_iter().collect()
    }

    pub(super) fn uses_of(&self, node: Node) -> Uses {
        let mut uses = Uses::default();
        match node {
            Node::Rule(id) => {
                uses.absorb(self.file_condition(id).map(|when| when.uses()).unwrap_or_default());
                for form in self.compiled_rule(id).into_iter().flatten().flat_map(|rule| rule.forms()) {
                    uses.absorb(form.uses.clone());
                    uses.absorb(form.setup_uses.clone());
                    if let Check::Template(check) = &form.check {
                        for part in self.config.templates.with_parts(&check.name).into_values() {
                            uses.absorb(part);
                        }
                    }
                }
            }
            Node::Fact(name) => {
                for fact in self.compiled_fact(name).into_iter().flatten() {
                    uses.absorb(fact.uses.clone());
                    if let FactSource::Collected { rule, .. } = &fact.source {
                        uses.absorb(rule.uses.clone());
                    }
                }
            }
        }
        uses
    }

    pub(super) fn cycles<'a>(&'a self, starts: &[Node<'a>]) -> Vec<Problem> {
        let mut search =
            CycleSearch { graph: self, path: Vec::new(), heights: HashMap::new(), problems: Vec::new() };
        for &node in starts {
            search.visit(node);
        }
        search.problems
    }

    /// A node and everything that it depends on.
    pub fn closure<'a>(&'a self, node: Node<'a>) -> IndexSet<Node<'a>> {
        let (mut nodes, mut next) = (IndexSet::from([node]), 0);
        while let Some(&node) = nodes.get_index(next) {
            nodes.extend(self.edges(node));
            next += 1;
        }
        nodes
    }

    /// Where this rule is locked, or one that takes its outcome from it.
    pub fn lock_over(&self, id: &str) -> Option<&Origin> {
        let rests_on = |locked: &str| {
            let (mut parts, mut next) = (IndexSet::from([locked]), 0);
            while let Some(&whole) = parts.get_index(next) {
                let header = self.header(whole);
                parts.extend([Relation::All, Relation::Any].into_iter().flat_map(|way| header.related(way)));
                next += 1;
            }
            parts.contains(id)
        };
        self.definitions().find_map(|(locked, rule)| rule.lock().filter(|_| rests_on(locked)))
    }

    /// Whether judging a rule may start programs, by its own check or that of a rule it depends on.
    pub fn has_effects(&self, id: &str) -> bool {
        let has_effects = |node: &Node| matches!(node, Node::Rule(id) if self.header(id).has_effects());
        self.closure(Node::Rule(id)).iter().any(has_effects)
    }

    fn origins_of(&self, node: Node) -> &[Origin] {
        let definition = match node {
            Node::Rule(id) => self.rules.get(id),
            Node::Fact(name) => self.facts.get(name),
        };
        definition.map_or(&[], |definition| &definition.origins)
    }
}

struct CycleSearch<'a> {
    graph: &'a RuleGraph,
    path: Vec<Node<'a>>,
    /// For each node that is done, the longest chain that starts there.
    heights: HashMap<Node<'a>, usize>,
    problems: Vec<Problem>,
}

impl<'a> CycleSearch<'a> {
    fn visit(&mut self, node: Node<'a>) -> usize {
        let known = self.heights.get(&node).copied();
        let mistake = if let Some(start) = self.path.iter().position(|&open| open == node) {
            let circle: Vec<String> = self.path[start..].iter().chain([&node]).map(Node::to_string).collect();
            Mistake::new("", format!("these depend on each other in a circle: {}", circle.join(" -> ")))
                .with_help("remove one of the references")
        } else if self.path.len() + known.unwrap_or(1) > MAX_DEPTH {
            Mistake::new("", format!("`{node}` is in a chain of more than {MAX_DEPTH} rules and facts"))
                .with_help("depend on them side by side")
        } else if let Some(height) = known {
            return height;
        } else {
            self.path.push(node);
            let height =
                1 + self.graph.edges(node).into_iter().map(|next| self.visit(next)).max().unwrap_or(0);
            self.path.pop();
            self.heights.insert(node, height);
            return height;
        };
        self.problems.extend(self.graph.origins_of(node).last().map(|origin| origin.report(mistake)));
        0
    }
}
