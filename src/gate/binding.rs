//! What verifies an item: the rules and proofs that the plan gives it, and the one that its sentence binds to.

use crate::plan::List;
use crate::plan::{NamedRule, NewItem, Proof, deliverable, named_files, only_asks_for_files};
use crate::rules::{Binding, RuleGraph};
use crate::text::one_line;

const PROBE_RULE: &str = "proofs/http";

impl From<NamedRule> for Binding {
    fn from(NamedRule { rule, params }: NamedRule) -> Self {
        Self { rule, params }
    }
}

pub fn proof_of(binding: &Binding) -> Option<Proof> {
    Proof::of_rule(&binding.rule, &binding.params)
}

/// `names_path` is whether the item is a path, and so no sentence. `is_pinned` says which rules the pin has.
pub fn bindings(
    graph: &RuleGraph,
    (text, names_path): (&str, bool),
    rules: &[NamedRule],
    proofs: &[Proof],
    is_pinned: impl Fn(&Binding) -> bool,
) -> Vec<Binding> {
    let bind = |named: &NamedRule| {
        let captured = graph.bindings(text).into_iter().find(|binding| binding.rule == named.rule);
        let mut binding = captured.unwrap_or_else(|| Binding::of(&named.rule));
        binding.params.extend(named.params.clone());
        binding
    };
    // A sentence cannot give a request its body, so whoever plans a proof with it knows better.
    let is_replaced = |own: &Binding| {
        own.rule == PROBE_RULE
            && !is_pinned(own)
            && proofs.iter().any(|proof| matches!(proof, Proof::Test(_) | Proof::Http(_) | Proof::Run(_)))
    };
    let sentence = if rules.is_empty() && !names_path { graph.binding(text) } else { None };
    let sentence = sentence.filter(|own| !is_replaced(own));
    let said = sentence.as_ref().and_then(proof_of);
    let given = proofs.iter().filter(|proof| Some(*proof) != said.as_ref()).map(|proof| proof.rule().into());
    sentence.iter().cloned().chain(rules.iter().map(bind)).chain(given).collect()
}

/// Whether another of an item's proofs makes the same request and expects the same, but gives it what it needs.
pub fn is_refined(binding: &Binding, all: &[Binding]) -> bool {
    let probe_of = |binding: &Binding| match (binding.rule == PROBE_RULE).then(|| proof_of(binding))?? {
        Proof::Http(probe) => Some(probe),
        Proof::Test(_) | Proof::Run(_) | Proof::Defines(_) | Proof::Coverage(_) => None,
    };
    let Some(probe) = probe_of(binding).filter(|probe| probe.is_bare()) else { return false };
    let mut others = all.iter().filter_map(probe_of).filter(|other| !other.is_bare());
    others.any(|other| {
        other.request() == probe.request() && (probe.contains.is_none() || probe.contains == other.contains)
    })
}

fn path_of(graph: &RuleGraph, item: &NewItem) -> Option<String> {
    if item.list == List::Deliverables {
        deliverable::path_in(&item.text, &graph.config.settings.gates)
    } else {
        None
    }
}

fn of_new_item(graph: &RuleGraph, item: &NewItem) -> Vec<Binding> {
    bindings(graph, (&item.text, path_of(graph, item).is_some()), item.rule.as_slice(), &item.proofs, |_| {
        false
    })
}

/// The proofs that an item brings, as fields or in its sentence, whichever rule it names.
pub fn proofs_brought(graph: &RuleGraph, text: Option<&str>, given: &[Proof]) -> Vec<Proof> {
    let said = text.into_iter().flat_map(|text| graph.bindings(&one_line(text)));
    said.filter_map(|binding| proof_of(&binding)).chain(given.iter().cloned()).collect()
}

/// What will decide an item, in words that can follow it.
pub fn described(graph: &RuleGraph, item: &NewItem) -> String {
    let gates = &graph.config.settings.gates;
    let name = |binding: &Binding| {
        proof_of(binding).map_or_else(|| format!("the rule `{}`", binding.rule), |proof| format!("`{proof}`"))
    };
    let mut deciders: Vec<String> = of_new_item(graph, item).iter().map(name).collect();
    if path_of(graph, item).is_some()
        || deciders.is_empty() && only_asks_for_files(&item.text, &named_files(&item.text, gates), gates)
    {
        deciders.insert(0, "its files".to_owned());
    }
    match deciders.is_empty() {
        true => "bound to nothing, so a tick only attests it unless it gives a proof".to_owned(),
        false => format!("verified by {}", deciders.join(" and ")),
    }
}
