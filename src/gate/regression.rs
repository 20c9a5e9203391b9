//! What no longer holds in the locked phases, with each cause given once.

use indexmap::IndexMap;

use super::ledger::Ledger;
use super::phase_gate::{Gate, Stage};
use super::project::Project;
use super::requirement::{Missing, RESTORE, Requirement};
use super::standing::{Defect, JudgedGate, Shortfall};
use crate::error::Result;
use crate::plan::PhaseId;
use crate::repo::RepoPath;
use crate::rules::InputName;
use crate::text;

/// A receipt stands whatever the plan says now. A phase without one has only what its files say.
pub fn locked_gates(ledger: &Ledger, ledger_path: &RepoPath, project: Option<&Project>) -> Result<Vec<Gate>> {
    let receipts = ledger.phases.iter().filter(|(_, pin)| pin.receipt.is_some());
    let mut gates: Vec<Gate> = receipts.map(|(id, pin)| Gate::of_receipt(*id, pin, ledger_path)).collect();
    let Some(project) = project else { return Ok(gates) };
    for phase in project.plan().phases.iter().filter(|phase| phase.is_locked()) {
        if ledger.phases.get(&phase.id).map_or(phase.is_adopted, |pin| pin.receipt.is_none()) {
            gates.push(Gate::of(project, phase.id)?);
        }
    }
    // Those with receipts come first, so that a cause which they share is theirs.
    gates.sort_by_key(|gate| (gate.stage != Stage::Receipted, gate.phase));
    Ok(gates)
}

/// A phase that is locked although nothing shows that its gate held.
pub fn unearned(gate: &Gate, ledger_path: &RepoPath) -> Option<Missing> {
    let (id, name) = (gate.phase, &gate.name);
    let (reason, help) = match gate.stage {
        Stage::Open | Stage::Receipted | Stage::Adopted => return None,
        Stage::LockedByHand => (
            format!("phase {id} ({name}) was marked as locked by hand, so its gate has not been passed"),
            "set its status back to `current`, and advance it",
        ),
        Stage::ReceiptLost => (
            format!("phase {id} ({name}) is locked, but {ledger_path} no longer has its receipt"),
            "restore that file; if it is lost, ask the owner to have the phase judged again",
        ),
    };
    Some(Missing::new(title(gate), reason, help))
}

pub fn title(gate: &Gate) -> String {
    format!("phase {}: {}", gate.phase, gate.name)
}

/// One cause, with the first item that it breaks.
pub struct Regression<'j> {
    pub gate: &'j Gate,
    pub requirement: &'j Requirement,
    pub shortfall: &'j Shortfall,
    /// The other phases in which it breaks one.
    also_in: Vec<PhaseId>,
}

/// What makes two shortfalls one.
#[derive(PartialEq, Eq, Hash)]
enum Culprit<'j> {
    Defect(&'j Defect),
    /// One value can redefine many rules.
    Value(&'j InputName),
    Box(PhaseId, usize),
}

pub fn regressions(locked: &[JudgedGate]) -> Vec<Regression<'_>> {
    let mut found = IndexMap::<Culprit, Regression>::new();
    for judged in locked {
        let gate = &judged.gate;
        for (at, (requirement, standing)) in judged.items().enumerate() {
            let Some(shortfall) = &standing.shortfall else { continue };
            let origin = match &shortfall.defect {
                // A box counts only where a pinned gate was skipped by hand.
                Defect::Unticked if requirement.pinned.is_none() => continue,
                Defect::Unticked => Culprit::Box(gate.phase, at),
                Defect::Redefined { by: Some(name), .. } => Culprit::Value(name),
                defect => Culprit::Defect(defect),
            };
            let first = found.entry(origin).or_insert(Regression {
                gate,
                requirement,
                shortfall,
                also_in: Vec::new(),
            });
            if first.gate.phase != gate.phase && first.also_in.last() != Some(&gate.phase) {
                first.also_in.push(gate.phase);
            }
        }
    }
    found.into_values().collect()
}

impl Regression<'_> {
    pub fn message(&self) -> String {
        let (Gate { phase, name, .. }, item) = (self.gate, self.requirement.name.quoted());
        let others: Vec<String> = self.also_in.iter().map(PhaseId::to_string).collect();
        let also = match others.as_slice() {
            [] => String::new(),
            [other] => format!(" (also in phase {other})"),
            _ => format!(" (also in phases {})", text::shorten(&others.join(", "), 200)),
        };
        let fault = match &self.shortfall.defect {
            Defect::Redefined { rule, by } => {
                let value = by.as_ref().map(|name| format!(", by `{name}`")).unwrap_or_default();
                format!("the repository has since changed the rule `{rule}` of {item}{also}{value}")
            }
            Defect::CommandLeftOut | Defect::CommandNotRun(_) | Defect::NeedsPersonalLayer(_) => {
                format!("{item} cannot be checked here{also}: {}", self.shortfall.reason)
            }
            Defect::File { .. }
            | Defect::Failed(_)
            | Defect::Unchecked(_)
            | Defect::Lapsed(_)
            | Defect::Refuted(_)
            | Defect::TestsLost(_)
            | Defect::Unticked => {
                format!("{item} no longer holds{also}: {}", self.shortfall.reason)
            }
        };
        format!("phase {phase} ({name}) is locked, but {fault}")
    }

    pub fn help(&self) -> String {
        const OR_FLAG: &str = "if that cannot be done, tell the owner with flag_for_owner (`overseer flag`)";
        match &self.shortfall.defect {
            Defect::Redefined { .. } | Defect::Lapsed(_) => restore_or_amend(self.gate.phase),
            Defect::NeedsPersonalLayer(_) => {
                "it rests on your own sentinel.yml: pass that with `--config`, or move the setting into the repository's".to_owned()
            }
            Defect::CommandLeftOut | Defect::CommandNotRun(_) => self.shortfall.help.clone(),
            Defect::Failed(_) | Defect::Unchecked(_) | Defect::Refuted(_) | Defect::TestsLost(_) => {
                format!("{}; {OR_FLAG}", self.shortfall.help)
            }
            Defect::File { .. } | Defect::Unticked => RESTORE.to_owned(),
        }
    }
}

pub fn restore_or_amend(id: PhaseId) -> String {
    format!("restore the rule, or ask the owner to accept the change to phase {id}")
}
