//! What only the owner may allow, and how much of it a change to a ledger amounts to.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::change::GateChange;
use super::ledger::{Amendment, Ledger};
use super::weakening;
use crate::plan::PhaseId;
use crate::repo::RepoPath;
use crate::rules::RuleGraph;
use crate::text;

/// Two are equal only if an owner who agreed to one has agreed to the other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Concession {
    Gate {
        ledger: RepoPath,
        phase: PhaseId,
        phase_name: String,
        change: GateChange,
        /// A digest of what the pins say of its subject, before and after.
        stake: String,
    },
    /// A plan with pinned or locked phases gives way to another.
    PlanReplaced {
        plan: RepoPath,
        stake: String,
    },
    Command {
        command: String,
    },
}

impl fmt::Display for Concession {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gate { phase, phase_name, change, .. } => {
                write!(f, "phase {phase} ({phase_name}): {change}")
            }
            Self::PlanReplaced { plan, .. } => write!(f, "{plan}: replaced, although work on it has begun"),
            // Escaped, so that no character can hide a part of it.
            Self::Command { command } => write!(f, "may run, now and later, the command {command:?}"),
        }
    }
}

impl Concession {
    pub fn plan_replaced(plan: &RepoPath, ledger: &Ledger) -> Self {
        let names: Vec<_> =
            ledger.phases.iter().map(|(id, pin)| (id, &pin.name, pin.receipt.is_some())).collect();
        Self::PlanReplaced { plan: plan.clone(), stake: digest(&(names, &ledger.adopted)) }
    }

    /// What the later ledger records, and whatever else it asks less than the earlier.
    pub fn between(path: &RepoPath, old: &Ledger, new: &Ledger, graph: &RuleGraph) -> Vec<Self> {
        let recorded: Vec<&Amendment> = new.amendments_since(old).filter(|one| !one.unpinned).collect();
        let mut changes: Vec<_> = recorded.iter().map(|one| (one.phase, one.change.clone())).collect();
        let gates = &graph.config.settings.gates;
        for (id, pin) in &old.phases {
            let is_explained = |loss: &GateChange| match loss {
                GateChange::DependencyDropped { on } if old.has_locked(*on) => true,
                GateChange::DependencyDropped { on }
                    if recorded.iter().any(|one| one.phase == *on && one.change.removes_phase()) =>
                {
                    true
                }
                _ => recorded.iter().any(|one| one.phase == *id && one.change.explains(loss, gates)),
            };
            let losses = match new.successor(*id, pin) {
                Some(later) if later == pin => continue,
                Some(later) => weakening::between((pin, old), (later, new), graph),
                None => vec![GateChange::PhaseRemoved { name: pin.name.clone() }],
            };
            changes.extend(losses.into_iter().filter(|loss| !is_explained(loss)).map(|loss| (*id, loss)));
        }
        changes.into_iter().map(|(phase, change)| Self::of_gate(path, [old, new], phase, change)).collect()
    }

    /// Work goes on while a request waits, so a change to one item stakes that item alone.
    fn of_gate(path: &RepoPath, ledgers: [&Ledger; 2], phase: PhaseId, change: GateChange) -> Self {
        let pins = ledgers.map(|ledger| ledger.phases.get(&phase));
        let stakes = pins.map(|pin| {
            let items = pin.into_iter().flat_map(|pin| &pin.items);
            let items = items.filter(|item| change.item().is_none_or(|name| name.text == item.text));
            let items: Vec<_> = items.map(|item| (&item.text, &item.path, &item.rules)).collect();
            (pin.is_some_and(|pin| pin.receipt.is_some()), items)
        });
        let phase_name = pins.into_iter().flatten().next().map(|pin| pin.name.clone()).unwrap_or_default();
        Self::Gate { ledger: path.clone(), phase, phase_name, stake: digest(&stakes), change }
    }
}

fn digest(value: &impl Serialize) -> String {
    text::sha256(json!(value).to_string().as_bytes())
}
