//! The items that a plan says are done.

use crate::error::Result;
use crate::gate::phase_gate::{Gate, Stage};
use crate::gate::project::Project;
use crate::plan::{ItemName, PhaseId};

/// For each phase, a gate that holds only those.
pub struct Claims(Vec<Gate>);

impl Claims {
    /// An item is claimed by its boxes, by its tool's report, or, if it has no box, by its phase's state.
    pub fn of(project: &Project, is_wanted: impl Fn(PhaseId) -> bool) -> Result<Self> {
        let mut gates = Vec::new();
        for phase in project.plan().phases.iter().filter(|phase| is_wanted(phase.id)) {
            let mut checklist = project.checklist(phase.id)?;
            checklist.items.append(&mut checklist.optional);
            let reported = std::mem::take(&mut checklist.reported_done);
            let mut gate = Gate::of_checklist(project, phase.id, checklist)?.into_claims();
            let has_receipt = gate.stage == Stage::Receipted;
            gate.requirements.retain(|requirement| match &requirement.written {
                _ if has_receipt && requirement.pinned.is_some() => true,
                Some(item) if item.boxes.is_empty() => phase.is_locked(),
                Some(item) => {
                    item.boxes.iter().all(|checkbox| checkbox.ticked) || reported.contains(&item.id)
                }
                None => false,
            });
            gates.push(gate);
        }
        Ok(Self(gates))
    }

    pub fn names(&self) -> impl Iterator<Item = &ItemName> {
        self.0.iter().flat_map(|gate| &gate.requirements).map(|requirement| &requirement.name)
    }

    /// The gates, with the claims that `keep` accepts. It is asked once for each, in the order of `names`.
    pub fn gates_of(self, mut keep: impl FnMut(&Gate) -> bool) -> Vec<Gate> {
        let mut gates = self.0;
        for gate in &mut gates {
            let all = std::mem::take(&mut gate.requirements);
            gate.requirements = all.into_iter().filter(|_| keep(gate)).collect();
        }
        gates.retain(|gate| !gate.requirements.is_empty());
        gates
    }
}
