//! Follows each requirement to its tasks, and those to their proofs.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::phantoms::JudgedTick;
use crate::error::Result;
use crate::gate::ledger::{Met, PinnedRule};
use crate::gate::project::Project;
use crate::gate::standing::ItemState;
use crate::plan::{ItemId, PhaseId, Proof, Specified};
use crate::repo::RepoPath;
use crate::text::shorten;

const LONGEST_TEXT: usize = 160;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TracedRequirement {
    pub plan: RepoPath,
    pub id: String,
    pub text: String,
    pub file: RepoPath,
    pub line: usize,
    pub state: RequirementState,
    /// The ids of its tasks, or their words.
    pub tasks: Vec<String>,
    pub proofs: Vec<String>,
}

/// The best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RequirementState {
    /// One of its tasks is done, and has a proof that holds.
    Proven,
    /// Such a proof needs a command, which this call did not run.
    NotRun,
    Unproven,
    /// No task says that it serves it.
    Untraced,
}

impl TracedRequirement {
    /// Whether or not this call has run it.
    pub fn has_proof(&self) -> bool {
        self.state <= RequirementState::NotRun
    }
}

/// A proof as a plan writes it, or else the rule's id.
pub fn shown_proof(rule: &PinnedRule) -> String {
    Proof::of_rule(&rule.rule, &rule.params).map_or_else(|| rule.rule.clone(), |proof| proof.to_string())
}

/// `judged` has the claims that were judged. For those of a locked phase, its receipt speaks.
pub fn trace(project: &Project, judged: &[JudgedTick]) -> Result<Vec<TracedRequirement>> {
    let (specified, gates) = (project.requirements()?, project.gates());
    if specified.is_empty() {
        return Ok(Vec::new());
    }
    let mut proven = FxHashMap::<(PhaseId, ItemId), (RequirementState, &[PinnedRule])>::default();
    for (phase, pin) in &project.ledger().phases {
        for item in pin
            .items
            .iter()
            .filter(|item| item.met == Some(Met::Verified) && item.waived.is_none() && pin.receipt.is_some())
        {
            proven.insert((*phase, item.name().item_id(gates)), (RequirementState::Proven, &item.rules));
        }
    }
    for JudgedTick { phase, requirement, standing, .. } in judged {
        let state = match standing.state {
            ItemState::Verified => RequirementState::Proven,
            ItemState::NotRun => RequirementState::NotRun,
            ItemState::Attested | ItemState::Waived | ItemState::Unmet | ItemState::Optional => {
                RequirementState::Unproven
            }
        };
        proven.insert((*phase, requirement.name.item_id(gates)), (state, &standing.rules));
    }
    let traced = |Specified { id, text, file, line, tasks }| {
        let found = tasks.iter().filter_map(|(phase, name)| proven.get(&(*phase, name.item_id(gates))));
        // A file that is there shows that something was written, not that it meets the requirement.
        let found = found.filter(|(_, rules)| !rules.is_empty());
        let otherwise =
            if tasks.is_empty() { RequirementState::Untraced } else { RequirementState::Unproven };
        let proofs: indexmap::IndexSet<String> =
            found.clone().flat_map(|(_, rules)| *rules).map(shown_proof).collect();
        TracedRequirement {
            plan: project.plan().path.clone(),
            id,
            text: shorten(&text, LONGEST_TEXT).into_owned(),
            file,
            line,
            state: found.map(|(state, _)| *state).min().unwrap_or(otherwise),
            tasks: tasks
                .iter()
                .map(|(_, name)| {
                    name.id.clone().unwrap_or_else(|| shorten(&name.text, LONGEST_TEXT).into_owned())
                })
                .collect(),
            proofs: proofs.into_iter().collect(),
        }
    };
    Ok(specified.into_iter().map(traced).collect())
}
