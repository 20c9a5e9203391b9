//! The state of one list of operations.

use std::collections::BTreeSet;
use std::fmt::Display;

use rustc_hash::FxHashSet;

use crate::error::{Code, Error, Result};
use crate::gate::change::GateChange;
use crate::gate::judge::Judge;
use crate::gate::phase_gate::Gate;
use crate::gate::pinning;
use crate::gate::project::Project;
use crate::plan::{ItemName, NewItem, PhaseId, PlanEdit, Wording};

const REASON_REQUIRED: Code = Code("reason_required");

pub struct Batch<'b, 'a> {
    pub project: &'b mut Project<'a>,
    pub judge: &'b Judge<'b>,
    /// The phase that was last added, which later operations mean unless they name another.
    pub added_phase: Option<PhaseId>,
    /// The items that were ticked with a proof, each with the place of what was said of it.
    pub proved: Vec<(PhaseId, ItemName, usize)>,
    additions: Option<Additions>,
    reason: Option<&'b str>,
    /// Phases whose pins must take in what was added.
    touched: BTreeSet<PhaseId>,
    pub done: Vec<String>,
}

/// Items that were added to one phase in a row, which are written together.
struct Additions {
    phase: PhaseId,
    known: FxHashSet<Wording>,
    items: Vec<NewItem>,
}

impl<'b, 'a> Batch<'b, 'a> {
    pub fn new(project: &'b mut Project<'a>, judge: &'b Judge<'b>, reason: Option<&'b str>) -> Self {
        let reason = reason.map(str::trim).filter(|reason| !reason.is_empty());
        Self {
            project,
            judge,
            added_phase: None,
            proved: Vec::new(),
            additions: None,
            reason,
            touched: BTreeSet::new(),
            done: Vec::new(),
        }
    }

    /// Puts a change on the record, or refuses it for want of a reason. Every weakening passes through here.
    pub fn record(&mut self, id: PhaseId, change: GateChange) -> Result<&'b str> {
        let reason = self.reason.ok_or_else(|| {
            Error::new(REASON_REQUIRED, format!("this change to phase {id} goes on the record: {change}"))
                .with_help("give a `reason` (`--reason`)")
        })?;
        self.project.ledger_mut().amend(id, change, reason);
        Ok(reason)
    }

    pub fn say(&mut self, id: PhaseId, what: impl Display) {
        self.touched.insert(id);
        self.done.push(format!("phase {id}: {what}"));
    }

    pub fn refuse_locked(&self, id: PhaseId) -> Result<()> {
        if self.project.plan().phase(id)?.is_locked() {
            return Err(Error::new(Code::REFUSED, format!("phase {id} is locked"))
                .with_help("put new work in another phase; only the owner can `reopen` this one"));
        }
        Ok(())
    }

    /// Whether the item is new to the phase.
    pub fn add_item(&mut self, phase: PhaseId, item: NewItem) -> Result<bool> {
        let gates = self.project.gates();
        let mut additions = match self.additions.take_if(|additions| additions.phase == phase) {
            Some(additions) => additions,
            None => {
                self.write_additions()?;
                let written =
                    Gate::of(self.project, phase)?.requirements.into_iter().filter(|one| one.is_written());
                Additions {
                    phase,
                    known: written.map(|one| Wording::of(&one.name.text, gates)).collect(),
                    items: Vec::new(),
                }
            }
        };
        let is_new = additions.known.insert(Wording::of(&item.text, gates));
        if is_new {
            additions.items.push(item);
        }
        self.additions = Some(additions);
        Ok(is_new)
    }

    pub fn write_additions(&mut self) -> Result<()> {
        match self.additions.take().filter(|additions| !additions.items.is_empty()) {
            Some(Additions { phase, items, .. }) => {
                self.project.edit(PlanEdit::AddItems { phase, items: &items })
            }
            None => Ok(()),
        }
    }

    pub fn finish(mut self) -> Result<Vec<String>> {
        self.write_additions()?;
        let project = &*self.project;
        let is_pinned_and_open = |id: &&PhaseId| {
            project.ledger().phases.contains_key(id)
                && project.plan().get(**id).is_some_and(|phase| !phase.is_locked())
        };
        let gates = self.touched.iter().filter(is_pinned_and_open).map(|id| Gate::of(project, *id));
        for judged in self.judge.gates(project.ledger(), gates.collect::<Result<_>>()?)? {
            pinning::pin(self.project, &judged);
        }
        Ok(self.done)
    }
}
