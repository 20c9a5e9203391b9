//! What a verdict lacks because the facts under it were gathered without some files.

use super::left_out::{Omission, Omitted};
use super::shared::Shared;
use crate::repo::Kind;
use crate::rules::{FactSource, Node, Rule, Selection, Subject};

fn facts_under<'a>(shared: &'a Shared, rule: &'a Rule) -> impl Iterator<Item = &'a str> {
    let nodes = shared.graph.closure(Node::Rule(&rule.id)).into_iter();
    nodes.filter_map(|node| if let Node::Fact(name) = node { Some(name) } else { None })
}

pub(super) fn passed_over_by_facts(shared: &Shared, rule: &Rule) -> Vec<Omitted> {
    if shared.facts.iter().all(|fact| fact.omitted.get().is_none_or(Vec::is_empty)) {
        return Vec::new();
    }
    let omitted = |name: &str| shared.facts[shared.graph.fact_position(name).ok()?].omitted.get();
    facts_under(shared, rule).filter_map(omitted).flatten().cloned().collect()
}

/// The files that the repository's `exclude` keeps from users' facts. A gate's rule examines such files itself, but
/// a fact is gathered once for the whole run. `gate` sees to built-in facts, which do not say what they would read.
pub(super) fn hidden_from_facts(shared: &Shared, rule: &Rule) -> Vec<Omitted> {
    let hidden = &shared.graph.reach.hidden;
    if hidden.is_empty() || !shared.repository_excludes() {
        return Vec::new();
    }
    let selection = |name: &str| {
        let FactSource::Collected { rule, .. } = &shared.graph.fact(name).ok()?.1.source else { return None };
        let Subject::Paths(selection) = &rule.query.subject else { return None };
        (!rule.is_built_in).then_some(&**selection)
    };
    let selections: Vec<&Selection> = facts_under(shared, rule).filter_map(selection).collect();
    if selections.is_empty() {
        return Vec::new();
    }
    let wanted = |dir: &str| selections.iter().any(|selection| selection.reaches(dir));
    let omitted = |path: &str| Omitted {
        path: path.into(),
        why: Omission::Excluded,
        cause: "the repository's `exclude` hides it from a fact that the rule uses".into(),
    };
    let Ok(listing) = shared.files.listing_with_hidden(&wanted) else { return vec![omitted(".")] };
    let files = listing.entries.iter().filter(|entry| entry.kind == Kind::File && entry.is_within(hidden));
    let is_selected = |path: &&str| {
        selections.iter().any(|selection| selection.files.matches(path) && !selection.exclude.matches(path))
    };
    files.map(|entry| &*entry.path).filter(is_selected).map(omitted).collect()
}
