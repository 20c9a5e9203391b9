//! The edges between rules and facts, their cycles, and everything that a rule's verdict rests on.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;

use super::catalog::MAX_DEPTH;
use super::definition::Origin;
use super::graph::RuleGraph;
use super::header::Relation;
use super::keys;
use super::proves::Binding;
use super::rule::{Check, FactSource};
use crate::config::settings::SHARED_KEYS;
use crate::config::{self, LayerKind, Mistake};
use crate::error::Problem;
use crate::template::Uses;
use crate::text;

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

/// One written value that can change a verdict.
#[derive(Debug, Clone)]
pub struct Input {
    /// Names the value alike in every layer, as `docs/readme: files` or `conventions.prefix`.
    pub label: String,
    /// A rule's or fact's own field, as opposed to a setting that it reads.
    pub is_definition: bool,
    pub origin: Origin,
}

impl Input {
    /// Whether the repository's layer wrote it, and it says what must hold rather than when or how gravely.
    pub fn is_repository_demand(&self) -> bool {
        self.origin.source.kind == LayerKind::Repository
            && !keys::is(text::base_name(&self.origin.pointer), keys::STANDING)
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

    fn uses_of(&self, node: Node) -> Uses {
        let mut uses = Uses::default();
        match node {
            Node::Rule(id) => {
                uses.absorb(self.file_condition(id).map(|when| when.uses()).unwrap_or_default());
                for form in self.compiled_rule(id).into_iter().flatten().flat_map(|rule| rule.forms()) {
                    uses.absorb(form.uses.clone());
                    uses.absorb(form.setup_uses.clone());
                    if let Check::Template(name) = &form.check {
                        uses.absorb(self.config.templates.inspect(name).unwrap_or_default());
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

    /// Whether judging a rule may start programs, by its own check or that of a rule it depends on.
    pub fn has_effects(&self, id: &str) -> bool {
        let has_effects = |node: &Node| matches!(node, Node::Rule(id) if self.header(id).has_effects());
        self.closure(Node::Rule(id)).iter().any(has_effects)
    }

    /// Everything written outside the built-in layer that can change whether a rule passes.
    pub fn inputs(&self, id: &str) -> Vec<Input> {
        let (mut inputs, mut settings) = (Vec::new(), BTreeSet::new());
        let mut add = |label: String, is_definition: bool, origin: Origin| {
            if origin.source.kind != LayerKind::BuiltIn {
                inputs.push(Input { label, is_definition, origin });
            }
        };
        for node in self.closure(Node::Rule(id)) {
            for origin in self.origins_of(node) {
                let keys = origin.tree().as_object().into_iter().flat_map(|fields| fields.keys());
                keys.filter(|key| !keys::is(key, keys::WORDING))
                    .for_each(|key| add(format!("{node}: {key}"), true, origin.child(key)));
            }
            if let Node::Rule(id) = node {
                if let Some(home) =
                    self.origins_of(node).first().filter(|_| self.file_condition(id).is_some())
                {
                    add(
                        format!("{id}: its file's when"),
                        true,
                        Origin { source: home.source.clone(), pointer: "/when".to_owned() },
                    );
                }
                for change in self.reach.overrides_of(self, id) {
                    add(format!("{id}: overrides"), true, change.origin.clone());
                    add(format!("{id}: overrides"), true, change.whole.child("paths"));
                }
            }
            let uses = self.uses_of(node);
            for section in SHARED_KEYS.iter().filter(|section| uses.variables.contains(**section)) {
                settings
                    .extend(uses.members_of(section).map(|key| config::pointer(&format!("/{section}"), key)));
                settings.extend(uses.bare.contains(*section).then(|| format!("/{section}")));
            }
        }
        for pointer in settings {
            for source in
                self.config.settings_files().iter().filter(|file| file.tree.pointer(&pointer).is_some())
            {
                add(
                    pointer[1..].replace('/', "."),
                    false,
                    Origin { source: source.clone(), pointer: pointer.clone() },
                );
            }
        }
        inputs
    }

    fn origins_of(&self, node: Node) -> &[Origin] {
        let definition = match node {
            Node::Rule(id) => self.rules.get(id),
            Node::Fact(name) => self.facts.get(name),
        };
        definition.map_or(&[], |definition| &definition.origins)
    }

    /// A digest of all that the repository's own layer says about a rule's verdict, or `None` if it says
    /// nothing. It is the same on every machine and in every release, so a gate can pin it.
    pub fn repository_digest(&self, binding: &Binding) -> Option<String> {
        self.config.rule_files().find(|file| file.kind == LayerKind::Repository)?;
        let mut inputs = self.inputs(&binding.rule);
        let exclude = self
            .config
            .origin("/exclude")
            .map(|source| Origin { source: source.clone(), pointer: "/exclude".to_owned() });
        inputs.extend(exclude.map(|origin| Input {
            label: "exclude".to_owned(),
            is_definition: false,
            origin,
        }));
        let written: BTreeSet<String> = inputs
            .iter()
            .filter(|input| input.is_repository_demand())
            .map(|input| format!("{}={}\n", input.label, input.origin.tree()))
            .collect();
        (!written.is_empty())
            .then(|| text::sha256(written.into_iter().collect::<String>().as_bytes())[..16].to_owned())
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
