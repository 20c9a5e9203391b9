//! How each item of a gate stands, and what the whole gate amounts to.

use std::collections::HashSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::deliverables::DeliverableFault;
use super::ledger::{Met, PinnedProof, PinnedRule};
use super::locked_tests::TestLoss;
use super::phase_gate::Gate;
use super::requirement::{Missing, Requirement};
use crate::engine::{Unseen, Verdict};
use crate::plan::{List, Note};
use crate::rules::{Binding, InputName};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ItemState {
    Verified,
    Attested,
    Waived,
    Unmet,
    /// It needs a command, which was not permitted.
    NotRun,
    /// It is not ticked, and need not be.
    Optional,
}

impl ItemState {
    pub(super) fn met(self) -> Option<Met> {
        match self {
            Self::Verified => Some(Met::Verified),
            Self::Attested => Some(Met::Attested),
            Self::Waived => Some(Met::Waived),
            Self::Unmet | Self::NotRun | Self::Optional => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Standing {
    pub state: ItemState,
    /// The rules that it is bound to and that apply.
    pub rules: Vec<PinnedRule>,
    /// Those of them that are proofs, with what came of challenging each.
    pub proofs: Vec<PinnedProof>,
    /// What each of the rules gave.
    pub verdicts: Vec<Verdict>,
    /// Those of them that failed, each with its reason.
    pub failures: Vec<(Binding, String)>,
    pub shortfall: Option<Shortfall>,
}

impl Standing {
    pub fn challenged(&self) -> Option<bool> {
        PinnedProof::any_challenged(&self.proofs)
    }

    /// What its rules counted.
    pub(super) fn measures(&self) -> Map<String, Value> {
        let measures = self.verdicts.iter().flat_map(|verdict| &verdict.measures);
        measures.map(|(name, number)| (name.clone(), number.clone().into())).collect()
    }
}

/// Why an item is not met. Only `defect` is ever compared; the rest is for people.
#[derive(Debug, Clone)]
pub struct Shortfall {
    pub defect: Defect,
    pub reason: String,
    pub help: String,
    /// The file to look at, and the line there.
    pub place: Option<(Arc<str>, Option<u32>)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Defect {
    File {
        deliverable: String,
        fault: DeliverableFault,
    },
    /// A rule failed or proved nothing.
    Failed(Binding),
    /// A rule is unknown or could not be evaluated.
    Unchecked(Binding),
    /// A pinned rule's `when` is no longer true.
    Lapsed(Binding),
    /// The same, for want of something in the user's own layer.
    NeedsPersonalLayer(Binding),
    /// The repository has changed a pinned rule. Version 1 pins cannot say by which value.
    Redefined {
        rule: String,
        by: Option<InputName>,
    },
    /// A proof holds without the phase's work too.
    Refuted(Binding),
    /// What has become of tests that a receipt names, by id.
    TestsLost(Vec<(TestLoss, String)>),
    /// This call runs no commands.
    CommandLeftOut,
    /// A command is not permitted, or gave nothing to go by.
    CommandNotRun(Binding),
    Unticked,
}

impl Defect {
    pub(super) fn is_of_command(&self) -> bool {
        matches!(self, Self::CommandLeftOut | Self::CommandNotRun(_))
    }

    /// What to write under the item's box, if that is to be opened.
    pub(super) fn note(&self) -> Option<Note> {
        Some(match self {
            Self::CommandLeftOut | Self::CommandNotRun(_) | Self::Unticked | Self::TestsLost(_) => {
                return None;
            }
            Self::Failed(Binding { rule, .. })
            | Self::Unchecked(Binding { rule, .. })
            | Self::Refuted(Binding { rule, .. })
            | Self::Redefined { rule, .. } => Note::RuleFails(rule.clone()),
            Self::Lapsed(_) | Self::NeedsPersonalLayer(_) => Note::RuleLapsed,
            Self::File { fault, .. } => match fault {
                DeliverableFault::Unseen(Unseen::Refused(_)) => Note::Unreadable,
                DeliverableFault::Unseen(Unseen::Absent(path)) => Note::Absent(path.clone()),
                DeliverableFault::Unseen(Unseen::NoMatch) => Note::NoMatch,
                DeliverableFault::Unseen(Unseen::Ignored) => Note::Ignored,
                DeliverableFault::Empty(path) | DeliverableFault::Hollow(path) => Note::Empty(path.clone()),
                DeliverableFault::Stubs(path) => Note::Stubs(path.clone()),
                DeliverableFault::Placeholder { path, .. } => Note::Placeholder(path.clone()),
            },
        })
    }
}

impl Shortfall {
    pub(super) fn new(defect: Defect, reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self { defect, reason: reason.into(), help: help.into(), place: None }
    }

    pub(super) fn of_file(deliverable: &str, fault: DeliverableFault) -> Self {
        let (reason, help, place) = match &fault {
            DeliverableFault::Unseen(Unseen::Refused(reason)) => {
                (reason.clone(), "name a readable path inside the repository".to_owned(), None)
            }
            DeliverableFault::Unseen(Unseen::Absent(path)) => (
                format!("{path} does not exist"),
                "write it, or have run_phase (`overseer run`) start it".to_owned(),
                Some((path, None)),
            ),
            DeliverableFault::Unseen(Unseen::NoMatch) => {
                ("no file matches it".to_owned(), "write one".to_owned(), None)
            }
            DeliverableFault::Unseen(Unseen::Ignored) => (
                "git ignores it, so a fresh clone would lack it".to_owned(),
                "track it, or bind the item to a rule that builds it".to_owned(),
                None,
            ),
            DeliverableFault::Empty(path) => {
                (format!("{path} is empty"), "write it".to_owned(), Some((path, None)))
            }
            DeliverableFault::Hollow(path) => {
                (format!("{path} is empty but for comments"), "write it".to_owned(), Some((path, None)))
            }
            DeliverableFault::Stubs(path) => {
                (format!("{path} holds only stubs"), "write it".to_owned(), Some((path, None)))
            }
            DeliverableFault::Placeholder { path, line, asks } => (
                format!("{path}:{line} still holds a placeholder"),
                format!("do this, then delete the marker: {asks}"),
                Some((path, Some(*line))),
            ),
        };
        let place = place.map(|(path, line)| (path.as_str().into(), line));
        Self { defect: Defect::File { deliverable: deliverable.to_owned(), fault }, reason, help, place }
    }
}

pub struct JudgedGate {
    pub gate: Gate,
    /// One for each of the gate's requirements.
    pub standings: Vec<Standing>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Tally {
    pub met: usize,
    pub total: usize,
    pub verified: usize,
    pub attested: usize,
    pub waived: usize,
    pub not_run: usize,
}

impl JudgedGate {
    pub fn items(&self) -> impl Iterator<Item = (&Requirement, &Standing)> {
        self.gate.requirements.iter().zip(&self.standings)
    }

    pub fn holds(&self) -> bool {
        self.gate.obstacles.is_empty() && self.standings.iter().all(|standing| standing.shortfall.is_none())
    }

    /// The obstacles, then each item that is not met.
    pub fn missing(&self) -> Vec<Missing> {
        self.listed(|_| true)
    }

    /// The same, without the items that only wait for a call that runs commands.
    pub fn blockers(&self) -> Vec<Missing> {
        self.listed(|defect| *defect != Defect::CommandLeftOut)
    }

    fn listed(&self, is_wanted: impl Fn(&Defect) -> bool) -> Vec<Missing> {
        let unmet = || {
            self.items()
                .filter_map(|(requirement, standing)| Some((requirement, standing.shortfall.as_ref()?)))
        };
        let of_deliverables: HashSet<&str> = unmet()
            .filter(|(requirement, _)| requirement.list == List::Deliverables)
            .map(|(_, shortfall)| shortfall.reason.as_str())
            .collect();
        // A task that only asks for a deliverable falls short with it, which is said once.
        let items = unmet().filter_map(|(requirement, shortfall)| {
            let is_repeat =
                requirement.list == List::Tasks && of_deliverables.contains(shortfall.reason.as_str());
            (is_wanted(&shortfall.defect) && !is_repeat)
                .then(|| Missing::new(&requirement.name, &shortfall.reason, &shortfall.help))
        });
        self.gate.obstacles.iter().cloned().chain(items).collect()
    }

    pub fn tally(&self) -> Tally {
        let count =
            |state: ItemState| self.standings.iter().filter(|standing| standing.state == state).count();
        let [verified, attested, waived, not_run] =
            [ItemState::Verified, ItemState::Attested, ItemState::Waived, ItemState::NotRun].map(count);
        Tally {
            met: verified + attested + waived,
            total: self.standings.len(),
            verified,
            attested,
            waived,
            not_run,
        }
    }
}
