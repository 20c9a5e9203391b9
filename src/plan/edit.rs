//! The changes that can be asked of a plan, in words that every format understands.

use std::collections::BTreeMap;

use super::address::PhaseId;
use super::item::{ItemId, NewItem};
use super::model::{About, PhaseState};
use super::proof::Proof;
use crate::repo::RepoPath;

pub enum PlanEdit<'e> {
    /// Makes every phase editable, and loses no text.
    Adopt,
    /// Has the plan say what the project is, unless it does.
    Describe(&'e About),
    /// Renews the status blocks in other documents. Only with `add` does one that has none get one.
    ShowStatus {
        project_name: &'e str,
        /// For each phase that has a receipt.
        counts: &'e BTreeMap<PhaseId, ItemCounts>,
        add: bool,
    },

    AddPhase {
        draft: &'e PhaseDraft,
        at: usize,
    },
    MovePhase {
        phase: PhaseId,
        to: usize,
    },
    RemovePhase(PhaseId),
    RenamePhase {
        phase: PhaseId,
        name: &'e str,
    },
    SetDescription {
        phase: PhaseId,
        description: &'e str,
    },
    SetDependencies(&'e [(PhaseId, Vec<PhaseId>)]),
    /// One for each phase, in order.
    SetStates(&'e [PhaseState]),

    AddItems {
        phase: PhaseId,
        items: &'e [NewItem],
    },
    ReplaceItem {
        phase: PhaseId,
        item: &'e ItemId,
        new: &'e NewItem,
    },
    MoveItem {
        phase: PhaseId,
        item: &'e ItemId,
        to: usize,
    },
    RemoveItem {
        phase: PhaseId,
        item: &'e ItemId,
    },

    /// Gives a box to each of the phase's items, and to each of these, that has none.
    ListItems {
        phase: PhaseId,
        more: &'e [NewItem],
    },
    ListArtifacts {
        phase: PhaseId,
        paths: &'e [&'e str],
    },
    MarkBoxes {
        phase: PhaseId,
        marks: &'e [BoxMark<'e>],
    },
    /// Writes proofs under an item's box, and takes others away. A format without room for them does nothing.
    ShowProofs {
        phase: PhaseId,
        item: &'e ItemId,
        add: &'e [Proof],
        remove: &'e [Proof],
    },
    ShowReceipt {
        phase: PhaseId,
        receipt: Option<ShownReceipt>,
    },
}

impl PlanEdit<'_> {
    /// Whether a status block may be stale afterwards.
    pub fn changes_status(&self) -> bool {
        match self {
            Self::Adopt
            | Self::Describe(_)
            | Self::AddPhase { .. }
            | Self::MovePhase { .. }
            | Self::RemovePhase(_)
            | Self::RenamePhase { .. }
            | Self::SetDescription { .. }
            | Self::SetDependencies(_)
            | Self::SetStates(_)
            | Self::ShowReceipt { .. } => true,
            Self::ShowStatus { .. }
            | Self::AddItems { .. }
            | Self::ReplaceItem { .. }
            | Self::MoveItem { .. }
            | Self::RemoveItem { .. }
            | Self::ListItems { .. }
            | Self::ListArtifacts { .. }
            | Self::MarkBoxes { .. }
            | Self::ShowProofs { .. } => false,
        }
    }
}

/// How the items of a locked phase were met.
#[derive(Debug, Clone, Copy, Default, serde::Serialize)]
pub struct ItemCounts {
    pub verified: usize,
    pub attested: usize,
    pub waived: usize,
}

/// A phase that is about to be written.
#[derive(Debug, Clone)]
pub struct PhaseDraft {
    pub id: PhaseId,
    pub label: Option<String>,
    pub name: String,
    pub state: PhaseState,
    pub description: String,
    pub items: Vec<NewItem>,
    pub dependencies: Vec<PhaseId>,
}

/// What every box of one item is to show.
pub struct BoxMark<'e> {
    pub item: &'e ItemId,
    pub ticked: bool,
    pub evidence: Line<&'e str>,
    pub note: Line<Note>,
}

/// What becomes of a line under a box.
pub enum Line<T> {
    Keep,
    Set(T),
    Remove,
}

/// Why a box is open. Output and line numbers differ from run to run, so a note has neither.
#[derive(Debug, Clone)]
pub enum Note {
    RuleFails(String),
    RuleLapsed,
    Unreadable,
    Absent(RepoPath),
    NoMatch,
    Ignored,
    Empty(RepoPath),
    Stubs(RepoPath),
    Placeholder(RepoPath),
    Waived,
}

/// What the template of a locked phase's closing lines sees.
pub struct ShownReceipt(pub serde_json::Value);
