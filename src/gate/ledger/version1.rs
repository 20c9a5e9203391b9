//! Reads what version 1 of the ledger kept as sentences and as one digest for each rule.
//!
//! That digest covers the repository's values among those that the rule rested on in that release.
//! `version1.json` records what each built-in rule and fact rested on then, so that today's definitions
//! have no say in whether a digest still fits.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::pin::PinnedRule;
use crate::config::LayerKind;
use crate::gate::change::GateChange;
use crate::gate::fingerprint::{self, FingerprintId};
use crate::plan::ItemName;
use crate::rules::{Input, Owner, RuleGraph};
use crate::text;

/// The fields that the digest left out.
const UNCOUNTED: [&str; 11] = [
    "id",
    "description",
    "message",
    "help",
    "install",
    "examples",
    "fix",
    "severity",
    "locked",
    "gate_only",
    "proves",
];
/// A layer can set these too without changing what a built-in rule or fact rests on.
const INERT: [&str; 3] = ["data", "timeout", "params"];
/// Every choice among this many owners is tried.
const MAX_DOUBTFUL: usize = 12;

/// An amendment's change, whether it is kept as a sentence or as a value.
pub fn change<'de, D: Deserializer<'de>>(deserializer: D) -> Result<GateChange, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(text) => Ok(from_sentence(&text).unwrap_or(GateChange::Described { text })),
        value => GateChange::deserialize(value).map_err(serde::de::Error::custom),
    }
}

fn from_sentence(sentence: &str) -> Option<GateChange> {
    if let Some(name) = sentence.strip_prefix("removed the phase `") {
        return Some(GateChange::PhaseRemoved { name: name.strip_suffix('`')?.to_owned() });
    }
    Some(match sentence.split('`').collect::<Vec<_>>()[..] {
        ["reopened the phase"] => GateChange::Reopened,
        ["allowed attested items"] => GateChange::AttestingAllowed,
        [whole] => GateChange::DependencyDropped {
            on: whole.strip_prefix("dropped the dependency on phase ")?.parse().ok()?,
        },
        ["removed ", item, ""] => GateChange::ItemRemoved { item: ItemName::of(item) },
        ["waived ", item, ""] => GateChange::ItemWaived { item: ItemName::of(item) },
        ["unbound ", item, " from ", rule, ""] => {
            GateChange::RuleUnbound { item: ItemName::of(item), rule: rule.to_owned() }
        }
        ["changed the rule ", rule, " of ", item, ""] => {
            GateChange::RuleChanged { item: ItemName::of(item), rule: rule.to_owned() }
        }
        ["changed ", item, " to ", text, rest] => {
            let rule = rest.strip_prefix(", bound to ").map(str::to_owned);
            GateChange::ItemEdited { item: ItemName::of(item), text: text.to_owned(), rule }
        }
        _ => return None,
    })
}

/// A rule whose digest fits the layer as it is now is pinned to that. Any other has been redefined.
pub fn upgrade<'r>(rules: impl Iterator<Item = &'r mut PinnedRule>, graph: &RuleGraph, now: &FingerprintId) {
    let edges = serde_json::from_str(include_str!("version1.json")).unwrap_or_default();
    let (release, mut known) = (Release { graph, edges }, HashMap::new());
    for rule in rules.filter(|rule| rule.layer.is_none()) {
        let personal = known.entry((rule.rule.clone(), rule.digest.clone())).or_insert_with(|| {
            release.fits(&rule.rule, rule.digest.as_deref()).then(|| release.personal_inputs(&rule.rule))
        });
        if let Some(personal) = personal {
            (rule.layer, rule.personal, rule.digest) = (Some(now.clone()), personal.clone(), None);
        }
    }
}

/// Today's layers, seen through the built-in definitions of the release that wrote version 1.
struct Release<'g> {
    graph: &'g RuleGraph,
    edges: BTreeMap<Owner, Vec<Owner>>,
}

impl Release<'_> {
    fn fits(&self, rule: &str, digest: Option<&str>) -> bool {
        if self.graph.config.rule_files().all(|file| file.kind != LayerKind::Repository) {
            return digest.is_none();
        }
        let (certain, possible) = (self.closure(rule, false), self.closure(rule, true));
        let exclude = self.lines(&Owner::Setting("/exclude".to_owned())).pop();
        let fixed: BTreeSet<String> =
            certain.iter().flat_map(|owner| self.lines(owner)).chain(exclude).collect();
        let doubtful =
            possible.difference(&certain).map(|owner| self.lines(owner)).filter(|lines| !lines.is_empty());
        let doubtful: Vec<Vec<String>> = doubtful.collect();
        // Past the limit, the remaining owners stand or fall with the last.
        let bit = |at: usize| 1_u32 << at.min(MAX_DOUBTFUL);
        (0..bit(doubtful.len()) * 2).any(|choice| {
            let chosen = doubtful.iter().enumerate().filter(|(at, _)| choice & bit(*at) != 0);
            let lines: BTreeSet<&String> = fixed.iter().chain(chosen.flat_map(|(_, lines)| lines)).collect();
            let text: String = lines.into_iter().map(String::as_str).collect();
            digest.map_or(text.is_empty(), |digest| text::sha256(text.as_bytes())[..16] == *digest)
        })
    }

    /// What the rule surely rested on or, `with_doubtful`, all that it may have.
    fn closure(&self, rule: &str, with_doubtful: bool) -> BTreeSet<Owner> {
        let (mut found, mut open) = (BTreeSet::new(), vec![Owner::Rule(rule.to_owned())]);
        while let Some(owner) = open.pop() {
            if found.insert(owner.clone()) {
                let (certain, doubtful) = self.edges(&owner);
                open.extend(certain);
                if with_doubtful {
                    open.extend(doubtful);
                }
            }
        }
        found
    }

    /// The certain edges, and the doubtful ones. Doubt arises where a layer's text is merged with built-in text.
    fn edges(&self, owner: &Owner) -> (Vec<Owner>, Vec<Owner>) {
        let (then, written) = (self.edges.get(owner).cloned().unwrap_or_default(), self.graph.written(owner));
        let definition = self.graph.definition_of(owner);
        let is_own = !self.edges.contains_key(owner)
            && definition.is_some_and(|definition| definition.pack().is_none());
        let sets = |field: &str| written.iter().any(|input| input.key() == field);
        let now = self.graph.rested_on_by(owner);
        let (mut certain, doubtful) = if is_own && (sets("use") || sets("template")) {
            now.into_iter().partition(|other| matches!(other, Owner::Rule(_)))
        } else if is_own {
            (now, Vec::new())
        } else if written.iter().all(|input| UNCOUNTED.contains(&input.key()) || INERT.contains(&input.key()))
        {
            // A layer's own wording may name a fact.
            (
                then,
                if definition.is_some_and(|definition| !definition.is_built_in()) { now } else { Vec::new() },
            )
        } else {
            (Vec::new(), [then, now].concat())
        };
        if let Owner::Rule(id) = owner {
            certain.extend([Owner::FileCondition(id.clone()), Owner::Overrides(id.clone())]);
        }
        (certain, doubtful)
    }

    /// The lines that version 1 hashed for what the repository says of one owner.
    fn lines(&self, owner: &Owner) -> Vec<String> {
        let line = |input: &Input| {
            let label = match owner {
                Owner::Rule(id) => format!("{id}: {}", input.key()),
                Owner::Fact(name) => format!("facts.{name}: {}", input.key()),
                Owner::FileCondition(id) => format!("{id}: its file's when"),
                Owner::Overrides(id) => format!("{id}: overrides"),
                Owner::Setting(pointer) => pointer[1..].replace('/', "."),
            };
            format!("{label}={}\n", input.origin.tree())
        };
        let counts = |input: &&Input| {
            input.origin.source.kind == LayerKind::Repository && !UNCOUNTED.contains(&input.key())
        };
        self.graph.written(owner).iter().filter(counts).map(line).collect()
    }

    /// Version 1 did not record these. A setting that decides whether the rule applies, and that the
    /// repository does not give, can only have come from the user.
    fn personal_inputs(&self, rule: &str) -> BTreeSet<Owner> {
        let is_missing = |setting: &Owner| self.lines(setting).is_empty();
        let mut personal = fingerprint::personal_inputs(self.graph, rule);
        personal.extend(self.graph.settings_in_condition(rule).into_iter().filter(is_missing));
        personal
    }
}
