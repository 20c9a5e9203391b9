//! Holds each claim against its files and its proofs.

use rustc_hash::FxHashSet;

use super::history::WorkHistory;
use super::near_miss::is_near_miss;
use crate::engine::Unseen;
use crate::error::Result;
use crate::gate::deliverables::{DeliverableFault, Deliverables};
use crate::gate::judge::Judge;
use crate::gate::project::Project;
use crate::gate::requirement::{Gate, Requirement, Stage};
use crate::gate::standing::{Defect, ItemState, JudgedGate, Shortfall, Standing};
use crate::gate::whereabouts::Whereabouts;
use crate::plan::{self, FormatName, PhaseId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PhantomKind {
    Missing,
    Stub,
    Untouched,
    FailedProof,
}

pub struct Phantom {
    pub kind: PhantomKind,
    pub reason: String,
}

pub struct JudgedTick {
    pub phase: PhaseId,
    pub requirement: Requirement,
    pub standing: Standing,
    pub phantom: Option<Phantom>,
}

/// `history` is given for new ticks. Old ones are held only against what is there now.
pub fn judge(
    judge: &Judge,
    project: &Project,
    gates: Vec<Gate>,
    history: Option<&WorkHistory>,
) -> Result<Vec<JudgedTick>> {
    let requirements = gates.iter().flat_map(|gate| &gate.requirements);
    let named: FxHashSet<String> =
        requirements.flat_map(|one| one.files.iter().chain(&one.path)).cloned().collect();
    let deliverables = Deliverables::new(judge.run, named.iter().map(String::as_str))?;
    let (ticks_judge, mut ticks) = (TickJudge { project, deliverables, named, history }, Vec::new());
    for JudgedGate { gate, standings } in judge.gates(project.ledger(), gates)? {
        for (requirement, standing) in gate.requirements.into_iter().zip(standings) {
            // A receipt says nothing of a box that was typed into its phase afterwards.
            let has_receipt = gate.stage == Stage::Receipted && requirement.pinned.is_some();
            let mut tick = JudgedTick { phase: gate.phase, requirement, standing, phantom: None };
            ticks_judge.settle(&mut tick, has_receipt)?;
            ticks.push(tick);
        }
    }
    Ok(ticks)
}

/// The first proof that fails, apart from GSD's patterns.
fn of_other_proofs(standing: &Standing) -> Option<Phantom> {
    let others = standing.verdicts.iter().filter(|verdict| !verdict.id.starts_with("plans/"));
    let reason = others.flat_map(|verdict| &verdict.findings).next()?.message.to_string();
    Some(Phantom { kind: PhantomKind::FailedProof, reason })
}

struct TickJudge<'a> {
    project: &'a Project<'a>,
    deliverables: Deliverables<'a>,
    /// The files of every claim, none of which can stand in for another.
    named: FxHashSet<String>,
    history: Option<&'a WorkHistory<'a>>,
}

impl TickJudge<'_> {
    /// What breaks once a phase has its receipt is a regression, and is reported as one.
    fn settle(&self, tick: &mut JudgedTick, has_receipt: bool) -> Result<()> {
        let (JudgedTick { requirement, standing, phantom, .. }, gates) = (tick, self.project.gates());
        if standing.state == ItemState::Waived || plan::is_withdrawn(&requirement.name.text, gates) {
            standing.state =
                if standing.state == ItemState::Waived { ItemState::Waived } else { ItemState::Attested };
            return Ok(());
        }
        let places = requirement
            .files
            .iter()
            .map(|file| self.deliverables.finder.find(file))
            .collect::<Result<Vec<_>>>()?;
        let is_near_miss = standing.shortfall.as_ref().is_some_and(|shortfall| {
            matches!(&shortfall.defect, Defect::Failed(binding) if is_near_miss(binding, self.project.repo, self.history))
        });
        if !has_receipt {
            let of_files =
                requirement.files.iter().zip(&places).find_map(|(file, place)| self.of_file(file, place));
            let of_rules = match &standing.shortfall {
                Some(_) if is_near_miss => of_other_proofs(standing),
                Some(shortfall) => self.of_shortfall(shortfall)?,
                None => None,
            };
            *phantom = of_files.or(of_rules);
        }
        *phantom = phantom.take().or_else(|| self.untouched(requirement, &places));
        let is_by_files = plan::only_asks_for_files(&requirement.name.text, &requirement.files, gates)
            && places.iter().all(|place| matches!(place, Whereabouts::At(_)));
        standing.state = match standing.state {
            _ if phantom.is_some() => ItemState::Unmet,
            ItemState::Attested if is_by_files => ItemState::Verified,
            ItemState::Unmet if !has_receipt && !is_near_miss => ItemState::Attested,
            state => state,
        };
        Ok(())
    }

    fn of_file(&self, written: &str, place: &Whereabouts) -> Option<Phantom> {
        match place {
            Whereabouts::At(paths) => {
                let reason = Shortfall::of_file(written, self.deliverables.fault_among(paths)?).reason;
                Some(Phantom { kind: PhantomKind::Stub, reason })
            }
            Whereabouts::Ignored => None,
            Whereabouts::Missing { alike } => self.of_missing(written, alike),
        }
    }

    fn untouched(&self, requirement: &Requirement, places: &[Whereabouts]) -> Option<Phantom> {
        let (history, project) = (self.history?, self.project);
        let is_untouched = |place: &Whereabouts| match place {
            Whereabouts::At(paths) => !paths.iter().any(|path| history.may_have_touched(path)),
            Whereabouts::Ignored | Whereabouts::Missing { .. } => false,
        };
        let is_edit = project.plan().format == FormatName::Gsd
            || plan::asks_for_an_edit(&requirement.name.text, project.gates());
        let reason = match requirement.files.as_slice() {
            [] => return None,
            _ if !is_edit || !places.iter().all(is_untouched) => return None,
            [only] => format!("{only} is untouched since the plan was written"),
            files => format!("{} are untouched since the plan was written", files.join(", ")),
        };
        Some(Phantom { kind: PhantomKind::Untouched, reason })
    }

    fn of_missing(&self, written: &str, alike: &[String]) -> Option<Phantom> {
        let alike: Vec<&String> = alike.iter().filter(|path| !self.named.contains(*path)).collect();
        let reason = match (self.history, alike.first()) {
            (Some(history), _)
                if alike.iter().any(|path| history.may_have_touched(path)) || history.once_held(written) =>
            {
                return None;
            }
            (_, Some(other)) => format!("{written} does not exist; {other} may be meant"),
            (_, None) => format!("{written} does not exist"),
        };
        Some(Phantom { kind: PhantomKind::Missing, reason })
    }

    fn of_shortfall(&self, shortfall: &Shortfall) -> Result<Option<Phantom>> {
        let kind = match &shortfall.defect {
            Defect::File { deliverable, fault: DeliverableFault::Unseen(Unseen::Absent(_)) } => {
                return Ok(match self.deliverables.finder.find(deliverable)? {
                    Whereabouts::Missing { alike } => self.of_missing(deliverable, &alike),
                    Whereabouts::At(_) | Whereabouts::Ignored => None,
                });
            }
            Defect::File {
                fault: DeliverableFault::Unseen(Unseen::Ignored | Unseen::Refused(_)), ..
            } => return Ok(None),
            Defect::File { fault: DeliverableFault::Unseen(Unseen::NoMatch), .. } => PhantomKind::Missing,
            Defect::File { .. } => PhantomKind::Stub,
            Defect::Failed(_) | Defect::Unchecked(_) | Defect::Refuted(_) => PhantomKind::FailedProof,
            Defect::Lapsed(_)
            | Defect::TestsLost(_)
            | Defect::NeedsPersonalLayer(_)
            | Defect::Redefined { .. }
            | Defect::CommandLeftOut
            | Defect::CommandNotRun(_)
            | Defect::Unticked => return Ok(None),
        };
        Ok(Some(Phantom { kind, reason: shortfall.reason.clone() }))
    }
}
