//! Pins a gate, shows its verdicts in the checklist, and locks a phase whose gate holds.

use super::boxes::{BoxChange, Change};
use super::ledger::{self, Pin, Pinned, Receipt};
use super::model::Status;
use super::note;
use super::project::Project;
use super::verdict::{Judged, State};
use crate::error::Result;
use crate::repo::git;

impl Project<'_> {
    /// A gate already includes its pin, so a pin only grows.
    pub fn pin(&mut self, judged: &Judged) -> Result<()> {
        let gate = &judged.gate;
        let pin = Pin {
            name: self.plan.phase(gate.phase)?.name.clone(),
            receipt: None,
            allow_attested: gate.allow_attested,
            dependencies: gate.dependencies.clone(),
            items: judged.items().map(|(item, verdict)| item.to_pinned(verdict.rules.clone())).collect(),
        };
        if self.lock.phases.insert(gate.phase, pin).is_some_and(|old| old.receipt.is_some()) {
            self.lock.amend(gate.phase, "reopened the phase".to_owned(), "its status was changed by hand");
        }
        Ok(())
    }

    /// Ticks the boxes of verified items that hold, and opens those of the others with a note.
    pub(super) fn show_verdicts(&mut self, judged: &Judged) -> Result<()> {
        let changes = judged.items().filter_map(|(item, verdict)| {
            let note = match &verdict.shortfall {
                None if verdict.state == State::Verified => None,
                None => return None,
                Some(shortfall) => Some(note::of(&shortfall.cause)?),
            };
            Some(BoxChange {
                item,
                ticked: note.is_none(),
                evidence: Change::Keep,
                note: note.map_or(Change::Remove, Change::Set),
            })
        });
        self.mark(&judged.gate, &changes.collect::<Vec<_>>())
    }

    /// Writes the receipt and moves on. The gate must hold.
    pub fn lock_phase(&mut self, judged: &Judged) -> Result<()> {
        let id = judged.gate.phase;
        self.pin(judged)?;
        if let Some(pin) = self.lock.phases.get_mut(&id) {
            pin.receipt = Some(Receipt { locked_at: ledger::now(), commit: git::head(self.repo.root()) });
            for (pinned, (item, verdict)) in pin.items.iter_mut().zip(judged.items()) {
                let (evidence, measures) = (item.evidence().map(str::to_owned), verdict.measures());
                *pinned = Pinned { met: verdict.state.met(), evidence, measures, ..pinned.clone() };
            }
        }
        self.show_verdicts(judged)?;
        self.stamp(id)?;
        self.set_statuses(&[(id, Status::Locked)], Some(id))
    }
}
