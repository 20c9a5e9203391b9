//! What the ledger holds of one phase.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::gate::fingerprint::FingerprintId;
use crate::plan::{ItemName, List, PhaseId, Proof};
use crate::repo::Checkpoint;
use crate::rules::{Binding, Owner};

/// A phase's gate as it must be met, whatever the plan says later.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<Receipt>,
    pub allow_attested: bool,
    pub dependencies: Vec<PhaseId>,
    pub items: Vec<PinnedItem>,
    /// The tree when work on the phase began, until it is locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Checkpoint>,
    /// The tree when the owner last accepted what had been done to the tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tests_since: Option<Checkpoint>,
    /// The reason for which the tests need not pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failing_tests_waived: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    #[schemars(with = "String")]
    pub locked_at: Timestamp,
    /// The commit that holds what was judged.
    pub commit: Option<String>,
    /// The commit that was checked out, if it lacks some of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_commit: Option<String>,
    /// A digest of the files that were judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<String>,
    /// The commands that were run.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub commands: BTreeSet<String>,
    /// The ids of its proofs' tests, and of those that passed and that no earlier receipt has.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub tests: BTreeSet<String>,
    /// For those of them that reading found.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(skip)]
    pub readings: BTreeMap<String, TestReading>,
}

/// What a test's source said when its phase was locked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestReading {
    /// Of what it checks and does, by which it is known under another name.
    pub digest: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_be_skipped: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub checks_nothing: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedItem {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub under: Vec<String>,
    pub list: List,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<PinnedRule>,
    /// Each also has its rule among `rules`. For a plan in another tool's format, they are kept nowhere else.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proofs: Vec<PinnedProof>,
    /// The files that its sentence names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The reason for which the item need not be met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waived: Option<String>,
    /// How the item was met when the phase was locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub met: Option<Met>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// What its rules counted, such as tests run.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub measures: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedRule {
    pub rule: String,
    #[serde(default, rename = "with", skip_serializing_if = "Map::is_empty")]
    pub params: Map<String, Value>,
    /// The repository's layer when the rule was pinned. A version 1 pin whose digest no longer fits has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<FingerprintId>,
    /// What it took from the user's own layer.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub personal: BTreeSet<Owner>,
    /// Version 1's digest of the layer, kept until it fits again or the rule is amended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedProof {
    pub proof: Proof,
    /// It came after the gate was pinned, so another that survives the challenge may take its place.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub offered: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    /// The ids of the tests that it named when the phase was locked.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub tests: BTreeSet<String>,
}

/// What came of taking the phase's work away from a proof that holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub result: ChallengeResult,
    /// It is not made again, since the work that the proof shows came before the present pin.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_settled: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChallengeResult {
    /// It failed without the work, as it should.
    Survived,
    /// The work was there before the pin.
    NothingToTakeAway,
    /// Why no scratch copy could tell.
    Undecided(String),
    /// Why it proves nothing.
    Refuted(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Met {
    Verified,
    Attested,
    Waived,
}

impl Pin {
    /// Whether it still demands something that no receipt answers for.
    pub fn is_unfinished(&self) -> bool {
        self.receipt.is_none() && self.items.iter().any(|item| item.waived.is_none())
    }

    pub fn names(&self) -> Vec<ItemName> {
        self.items.iter().map(PinnedItem::name).collect()
    }
}

impl PinnedItem {
    pub fn name(&self) -> ItemName {
        ItemName { text: self.text.clone(), id: self.id.clone(), under: self.under.clone() }
    }

    pub fn challenged(&self) -> Option<bool> {
        PinnedProof::any_challenged(&self.proofs)
    }

    pub fn is_verifiable(&self) -> bool {
        self.path.is_some()
            || !self.rules.is_empty()
            || self.met == Some(Met::Verified) && !self.files.is_empty()
    }

    /// Whether a rule stands only for a proof that was offered after the pin.
    pub fn is_offered(&self, rule: &PinnedRule) -> bool {
        self.proofs.iter().any(|proof| proof.offered && proof.is_for(&rule.binding()))
    }
}

impl PinnedProof {
    pub fn new(proof: Proof, offered: bool) -> Self {
        Self { proof, offered, challenge: None, tests: BTreeSet::new() }
    }

    pub fn is_for(&self, binding: &Binding) -> bool {
        Proof::of_rule(&binding.rule, &binding.params).as_ref() == Some(&self.proof)
    }

    pub fn result(&self) -> Option<&ChallengeResult> {
        self.challenge.as_ref().map(|challenge| &challenge.result)
    }

    /// Whether one of an item's proofs was seen to fail without the phase's work. `None` if it has no proof.
    pub fn any_challenged(proofs: &[Self]) -> Option<bool> {
        (!proofs.is_empty())
            .then(|| proofs.iter().any(|proof| proof.result() == Some(&ChallengeResult::Survived)))
    }
}

impl PinnedRule {
    pub fn binding(&self) -> Binding {
        Binding { rule: self.rule.clone(), params: self.params.clone() }
    }

    pub fn is_for(&self, binding: &Binding) -> bool {
        self.rule == binding.rule && self.params == binding.params
    }
}
