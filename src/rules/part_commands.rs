//! Which of a part's commands a rule can see. Most rules rest on the parts, but few on how one is tested or built.

use super::edges::Node;
use super::graph::RuleGraph;
use super::keys;
use crate::config::LayerKind;
use crate::document::Tree;

/// Fields that decide nothing else about a part.
const COMMANDS: [&str; 7] = ["install", "install_dev", "build", "prepare", "test", "lint", "format"];
const OVERRIDES: &str = "stack_overrides";
const TABLES: [&str; 3] = [OVERRIDES, "stack_table", "linter_table"];

/// The command that a field of a fact overrides, as `/data/node/test` does.
pub(super) fn overridden<'a>(fact: &str, field: &'a str) -> Option<&'a str> {
    match field.split('/').collect::<Vec<_>>()[..] {
        ["", "data", _, name] if fact == OVERRIDES => Some(name),
        _ => None,
    }
}

/// The commands that cannot change a rule's verdict.
pub(super) fn unseen_by(graph: &RuleGraph, id: &str) -> Vec<&'static str> {
    let nodes = graph.closure(Node::Rule(id));
    let changes =
        || TABLES.iter().filter_map(|name| graph.facts.get(*name)).flat_map(|table| table.changes());
    let is_seen = |command: &str| {
        changes().any(|change| fills_another(change.tree(), command))
            || nodes.iter().any(|&node| sees(graph, node, command))
    };
    COMMANDS.into_iter().filter(|command| !is_seen(command)).collect()
}

/// Whether a field other than the command itself has it as a blank.
fn fills_another(tree: &Tree, command: &str) -> bool {
    match tree {
        Tree::Object(entries) => {
            entries.iter().any(|(key, value)| key != command && fills_another(value, command))
        }
        other => other.to_string().contains(&format!("{{{command}}}")),
    }
}

/// A computed fact declares the commands that it reads, and a built-in expression names them.
/// What a layer wrote may do anything with a part.
fn sees(graph: &RuleGraph, node: Node, command: &str) -> bool {
    let definition = match node {
        Node::Rule(id) => graph.rules.get(id),
        Node::Fact(name) => graph.facts.get(name),
    };
    let is_inert = |key: &str| {
        ["data", "computed", "private"].contains(&key)
            || keys::is(key, keys::WORDING)
            || keys::is(key, keys::STANDING)
    };
    let names_it = |field: &Tree| {
        [format!(".{command}"), format!("'{command}'")].iter().any(|name| field.to_string().contains(name))
    };
    let is_written = definition.into_iter().flat_map(|definition| &definition.origins).any(|origin| {
        let mut fields = origin.tree().as_object().into_iter().flatten().filter(|(key, _)| !is_inert(key));
        fields.any(|(_, field)| origin.source.kind != LayerKind::BuiltIn || names_it(field))
    });
    is_written || graph.uses_of(node).members_of("part").any(|name| name == command)
}
