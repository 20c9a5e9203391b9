//! Holds each claim against its files and its proofs.

use rustc_hash::FxHashSet;

use super::history::WorkHistory;
use super::must_haves::{self, Miss};
use super::traces::Traces;
use crate::engine::Unseen;
use crate::error::Result;
use crate::gate::deliverables::{DeliverableFault, Deliverables};
use crate::gate::judge::Judge;
use crate::gate::phase_gate::{Gate, Stage};
use crate::gate::project::Project;
use crate::gate::requirement::Requirement;
use crate::gate::standing::{Defect, ItemState, JudgedGate, Shortfall, Standing};
use crate::gate::whereabouts::Whereabouts;
use crate::plan::{self, FormatName, PhaseId};
use crate::rules::Binding;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PhantomKind {
    Missing,
    Stub,
    Untouched,
    FailedProof,
    /// The plan's words do not hold, but the work seems to be there.
    Differs,
}

pub struct Phantom {
    pub kind: PhantomKind,
    pub reason: String,
}

impl Phantom {
    /// A trace of the work makes it a mere difference from the plan.
    fn unless(self, trace: Option<String>) -> Self {
        match trace {
            Some(trace) => Self { kind: PhantomKind::Differs, reason: format!("{}; {trace}", self.reason) },
            None => self,
        }
    }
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
    let traces = history.map(|history| Traces::new(project, history));
    let (ticks_judge, mut ticks) = (TickJudge { project, deliverables, named, history, traces }, Vec::new());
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

struct TickJudge<'a> {
    project: &'a Project<'a>,
    deliverables: Deliverables<'a>,
    /// The files of every claim, none of which can stand in for another.
    named: FxHashSet<String>,
    history: Option<&'a WorkHistory<'a>>,
    traces: Option<Traces<'a>>,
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
        let mut found = Vec::new();
        let misses = self.missed_must_haves(requirement, standing);
        if !has_receipt {
            let files = requirement.files.iter().zip(&places);
            found.extend(files.filter_map(|(file, place)| self.of_file(requirement, file, place)));
            found.extend(misses.iter().filter_map(|(miss, reason)| {
                let kind = match miss {
                    Miss::Near => return None,
                    Miss::OtherWay => PhantomKind::Differs,
                    Miss::NoTrace => PhantomKind::FailedProof,
                };
                Some(Phantom { kind, reason: reason.clone() })
            }));
            if let Some(shortfall) = &standing.shortfall
                && (misses.is_empty() || !matches!(shortfall.defect, Defect::Failed(_)))
            {
                found.extend(self.of_shortfall(requirement, shortfall)?);
            }
        }
        found.extend(self.untouched(requirement, &places));
        *phantom = found.into_iter().min_by_key(|phantom| phantom.kind == PhantomKind::Differs);
        let is_by_files = plan::only_asks_for_files(&requirement.name.text, &requirement.files, gates)
            && places.iter().all(|place| matches!(place, Whereabouts::At(_)));
        standing.state = match standing.state {
            state if phantom.as_ref().is_some_and(|phantom| phantom.kind == PhantomKind::Differs) => state,
            _ if phantom.is_some() => ItemState::Unmet,
            ItemState::Attested if is_by_files => ItemState::Verified,
            ItemState::Unmet if !has_receipt && misses.is_empty() => ItemState::Attested,
            state => state,
        };
        Ok(())
    }

    /// Each rule of a GSD plan that fails, with the reason. A proof that came with a tick has no such leeway.
    fn missed_must_haves(&self, requirement: &Requirement, standing: &Standing) -> Vec<(Miss, String)> {
        if self.project.plan().format != FormatName::Gsd {
            return Vec::new();
        }
        let judge = |(binding, reason): &(Binding, String)| {
            let is_offered = requirement.pinned_proofs().iter().any(|own| own.offered && own.is_for(binding));
            let miss = match is_offered {
                true => Miss::NoTrace,
                false => must_haves::miss(binding, self.project, self.history),
            };
            (miss, reason.clone())
        };
        standing.failures.iter().map(judge).collect()
    }

    fn of_file(&self, item: &Requirement, written: &str, place: &Whereabouts) -> Option<Phantom> {
        match place {
            Whereabouts::At(paths) => {
                let fault = self.deliverables.fault_among(paths, &item.name.text)?;
                Some(self.of_stub(item, written, Shortfall::of_file(written, fault).reason))
            }
            Whereabouts::Ignored => None,
            Whereabouts::Missing { alike } => self.of_missing(item, written, alike),
        }
    }

    fn of_stub(&self, item: &Requirement, written: &str, reason: String) -> Phantom {
        let trace = self.traces.as_ref().and_then(|traces| traces.of_stub(&item.name.text, written));
        Phantom { kind: PhantomKind::Stub, reason }.unless(trace)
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
        let trace = |(file, place): (&String, &Whereabouts)| match place {
            Whereabouts::At(paths) => self.traces.as_ref()?.of_untouched(&requirement.name.text, file, paths),
            Whereabouts::Ignored | Whereabouts::Missing { .. } => None,
        };
        Some(
            Phantom { kind: PhantomKind::Untouched, reason }
                .unless(requirement.files.iter().zip(places).find_map(trace)),
        )
    }

    fn of_missing(&self, item: &Requirement, written: &str, alike: &[String]) -> Option<Phantom> {
        let alike: Vec<&String> = alike.iter().filter(|path| !self.named.contains(*path)).collect();
        if let Some(history) = self.history
            && (alike.iter().any(|path| history.may_have_touched(path)) || history.once_held(written))
        {
            return None;
        }
        let task = item.name.text.as_str();
        let trace = self.traces.as_ref().and_then(|traces| {
            let only_looks = || {
                !plan::asks_for_an_edit(task, self.project.gates())
                    && !plan::creates(task, self.project.gates())
            };
            let looked_at =
                || alike.first().filter(|_| only_looks()).map(|other| format!("{other} may be meant"));
            traces.of_missing(task, written, &item.files).or_else(looked_at)
        });
        let reason = match alike.first().filter(|_| trace.is_none()) {
            Some(other) => format!("{written} does not exist; {other} may be meant"),
            None => format!("{written} does not exist"),
        };
        Some(Phantom { kind: PhantomKind::Missing, reason }.unless(trace))
    }

    fn of_shortfall(&self, item: &Requirement, shortfall: &Shortfall) -> Result<Option<Phantom>> {
        let kind = match &shortfall.defect {
            Defect::File { deliverable, fault: DeliverableFault::Unseen(Unseen::Absent(_)) } => {
                return Ok(match self.deliverables.finder.find(deliverable)? {
                    Whereabouts::Missing { alike } => self.of_missing(item, deliverable, &alike),
                    Whereabouts::At(_) | Whereabouts::Ignored => None,
                });
            }
            Defect::File {
                fault: DeliverableFault::Unseen(Unseen::Ignored | Unseen::Refused(_)), ..
            } => return Ok(None),
            Defect::File { fault: DeliverableFault::Unseen(Unseen::NoMatch), .. } => PhantomKind::Missing,
            Defect::File { deliverable, .. } => {
                return Ok(Some(self.of_stub(item, deliverable, shortfall.reason.clone())));
            }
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
