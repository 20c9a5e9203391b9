//! The rule graph as nodes and edges, ready to be drawn.

use indexmap::IndexSet;
use serde::Serialize;

use crate::config::settings::Severity;
use crate::rules::{Node, Relation, RuleGraph};

#[derive(Serialize)]
pub struct Drawing<'a> {
    nodes: Vec<Vertex<'a>>,
    edges: Vec<Edge>,
}

#[derive(Serialize)]
struct Vertex<'a> {
    name: String,
    /// A fact has none.
    severity: Option<Severity>,
    description: Option<&'a str>,
}

/// From a node to one that it depends on, by their positions.
#[derive(Serialize)]
struct Edge {
    from: usize,
    to: usize,
    relation: &'static str,
}

impl<'a> Drawing<'a> {
    /// These rules and all that they depend on.
    pub fn of(graph: &'a RuleGraph, ids: &[&'a str], with_facts: bool) -> Self {
        let mut nodes: IndexSet<Node<'a>> = ids.iter().map(|id| Node::Rule(id)).collect();
        let (mut edges, mut from) = (Vec::new(), 0);
        while let Some(&node) = nodes.get_index(from) {
            for target in
                graph.edges(node).into_iter().filter(|target| with_facts || matches!(target, Node::Rule(_)))
            {
                edges.push(Edge {
                    from,
                    to: nodes.insert_full(target).0,
                    relation: relation(graph, node, target),
                });
            }
            from += 1;
        }
        let vertex = |node: &Node<'a>| match *node {
            Node::Rule(id) => Vertex {
                name: id.to_owned(),
                severity: Some(graph.severity(id)),
                description: graph.description(id),
            },
            Node::Fact(_) => Vertex { name: node.to_string(), severity: None, description: None },
        };
        Self { nodes: nodes.iter().map(vertex).collect(), edges }
    }
}

fn relation(graph: &RuleGraph, from: Node<'_>, to: Node<'_>) -> &'static str {
    let (Node::Rule(from), Node::Rule(to)) = (from, to) else { return "reads" };
    graph.header(from).relation_to(to).unwrap_or(Relation::Needs).key()
}
