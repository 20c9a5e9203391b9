//! One thing that a gate demands, and how it is said to be missing.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::binding::{self, proof_of};
use super::ledger::{PinnedItem, PinnedProof, PinnedRule};
use super::locked_tests::LockedTests;
use crate::plan::{ItemName, List, PlanItem, Proof};
use crate::rules::{Binding, RuleGraph};
use crate::text;

/// Texts in a reply are cut to this many characters.
const LONGEST_TEXT: usize = 300;
/// A reason may hold the output of a command.
const LONGEST_REASON: usize = 2_000;

pub const RESTORE: &str =
    "restore it; if it cannot stay, tell the owner with flag_for_owner (`overseer flag`)";
pub const TESTS_RULE: &str = "tests/pass";

#[derive(Debug, Clone)]
pub struct Requirement {
    pub name: ItemName,
    pub list: List,
    /// The file, folder or glob that it names.
    pub path: Option<String>,
    /// The files that its sentence names.
    pub files: Vec<String>,
    pub written: Option<PlanItem>,
    pub pinned: Option<PinnedItem>,
    /// Where the pin has it.
    pub(super) pin_position: Option<usize>,
    /// The configuration demands it.
    pub(super) is_due_workflow: bool,
    /// In a locked phase, these stand in for its proofs' names of tests, which later work may outdate.
    pub(super) locked_tests: LockedTests,
    pub(super) phase_is_pinned: bool,
    pub(super) phase_is_locked: bool,
}

/// Something that keeps a phase from being locked.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Missing {
    pub item: String,
    pub reason: String,
    pub help: String,
}

impl Missing {
    pub(super) fn new(item: impl ToString, reason: impl Into<String>, help: impl Into<String>) -> Self {
        let reason = text::shorten(&reason.into(), LONGEST_REASON).into_owned();
        Self { item: brief(&item.to_string()), reason, help: brief(&help.into()) }
    }
}

pub fn brief(text: &str) -> String {
    text::shorten(text, LONGEST_TEXT).into_owned()
}

impl Requirement {
    pub(super) fn new(name: ItemName, list: List) -> Self {
        Self {
            name,
            list,
            path: None,
            files: Vec::new(),
            written: None,
            pinned: None,
            pin_position: None,
            is_due_workflow: false,
            locked_tests: LockedTests::new(),
            phase_is_pinned: false,
            phase_is_locked: false,
        }
    }

    pub(super) fn of_item(item: PlanItem) -> Self {
        let unwritten = Self::new(item.name.clone(), item.list);
        Self { path: item.path.clone(), files: item.files.clone(), written: Some(item), ..unwritten }
    }

    pub(super) fn of_pinned((at, pinned): (usize, &PinnedItem)) -> Self {
        let mut requirement = Self { files: pinned.files.clone(), ..Self::new(pinned.name(), pinned.list) };
        requirement.take_pin(at, pinned);
        requirement
    }

    pub(super) fn take_pin(&mut self, at: usize, pinned: &PinnedItem) {
        self.path = pinned.path.clone().or(self.path.take());
        (self.pinned, self.pin_position) = (Some(pinned.clone()), Some(at));
    }

    /// Whether anything but the pin still has it.
    pub(super) fn is_written(&self) -> bool {
        self.is_due_workflow || self.written.is_some()
    }

    pub fn waiver(&self) -> Option<&str> {
        self.pinned.as_ref()?.waived.as_deref()
    }

    pub fn evidence(&self) -> Option<&str> {
        let written = self.written.as_ref().and_then(|item| item.evidence.as_deref());
        written.or_else(|| self.pinned.as_ref()?.evidence.as_deref())
    }

    pub(super) fn pinned_rules(&self) -> &[PinnedRule] {
        self.pinned.as_ref().map_or(&[], |pinned| &pinned.rules)
    }

    pub(super) fn pinned_proofs(&self) -> &[PinnedProof] {
        self.pinned.as_ref().map_or(&[], |pinned| &pinned.proofs)
    }

    fn is_pinned(&self, binding: &Binding) -> bool {
        self.pinned_rules().iter().any(|pinned| pinned.is_for(binding))
    }

    /// The rules that must pass: those pinned, and those that the plan binds it to now.
    pub(super) fn bindings(&self, graph: &RuleGraph) -> Vec<Binding> {
        let pinned = self.pinned_rules().iter().map(PinnedRule::binding);
        let all = Vec::from_iter(pinned.chain(self.written_bindings(graph)).collect::<IndexSet<_>>());
        let is_by_ids = |binding: &Binding| {
            !self.locked_tests.is_empty()
                && self.pinned_proofs().iter().any(|own| !own.tests.is_empty() && own.is_for(binding))
        };
        all.iter()
            .filter(|binding| !binding::is_refined(binding, &all) && !is_by_ids(binding))
            .cloned()
            .collect()
    }

    /// The rules and proofs that the plan gives it, and the one that proves its text.
    pub(super) fn written_bindings(&self, graph: &RuleGraph) -> Vec<Binding> {
        let Some(item) = &self.written else { return Vec::new() };
        let sentence = (self.name.text.as_str(), self.path.is_some());
        let mut bindings =
            binding::bindings(graph, sentence, &item.rules, &item.proofs, |own| self.is_pinned(own));
        // A phase that was locked without a proof is not held to one afterwards.
        bindings
            .retain(|own| !self.phase_is_locked || !own.rule.starts_with("proofs/") || self.is_pinned(own));
        bindings
    }

    /// Those of its rules that are proofs, each as the pin has it or would.
    pub(super) fn proofs(&self, graph: &RuleGraph) -> Vec<(Binding, PinnedProof)> {
        let record = |binding: Binding| {
            let proof = proof_of(&binding)?;
            let known = self.pinned_proofs().iter().find(|pinned| pinned.proof == proof).cloned();
            // A sentence that is its own proof is true if that holds, whenever it was written.
            let is_late = || {
                self.phase_is_pinned
                    && !self.is_pinned(&binding)
                    && !self.needs_tick()
                    && !self.says(graph, &proof)
            };
            let pinned = known.unwrap_or_else(|| PinnedProof::new(proof.clone(), is_late()));
            Some((binding, pinned))
        };
        self.bindings(graph).into_iter().filter_map(record).collect()
    }

    /// Whether its sentence is this proof, or a request that the proof only completes.
    pub(super) fn says(&self, graph: &RuleGraph, proof: &Proof) -> bool {
        graph.binding(&self.name.text).is_some_and(|own| {
            proof_of(&own).as_ref() == Some(proof) || binding::is_refined(&own, &[proof.rule().into()])
        })
    }

    pub(super) fn needs_tick(&self) -> bool {
        self.written.as_ref().is_some_and(|item| item.needs_tick)
    }

    /// A command that was only read out of another tool's plan is dropped where it may not run.
    pub(super) fn can_do_without(&self, binding: &Binding) -> bool {
        self.needs_tick() && !self.is_pinned(binding)
    }

    /// A pin keeps the words that it was made with.
    pub(super) fn to_pinned(&self, rules: Vec<PinnedRule>) -> PinnedItem {
        PinnedItem {
            text: self.pinned.as_ref().map_or(&self.name.text, |pinned| &pinned.text).clone(),
            id: self.name.id.clone(),
            under: self.name.under.clone(),
            list: self.list,
            path: self.path.clone(),
            rules,
            proofs: self.pinned_proofs().to_vec(),
            files: self.files.clone(),
            waived: self.waiver().map(str::to_owned),
            met: None,
            evidence: self.pinned.as_ref().and_then(|pinned| pinned.evidence.clone()),
            measures: serde_json::Map::new(),
        }
    }
}
