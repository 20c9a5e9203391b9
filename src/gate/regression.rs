//! What no longer holds in the locked phases, for `check` and before another phase is locked.

use indexmap::IndexMap;

use super::judge::{Judge, Outcomes};
use super::ledger::Ledger;
use super::project::Project;
use super::requirement::{Gate, Missing, Requirement, Stage};
use super::standing::{Defect, JudgedGate, Shortfall};
use crate::config::settings::Severity;
use crate::engine::{Finding, GateItem, Options, Report, Run, Verdict};
use crate::error::Result;
use crate::plan::{self, PhaseId, PlanKey, Search};
use crate::repo::{Repo, RepoPath, git};
use crate::rules::{InputName, RuleGraph};
use crate::text;

/// The id under which files, boxes and records are reported. A rule's findings keep its own.
const LOCKED_RULE: &str = "phases/locked";

/// The ledger, and the plan unless it is one that overseer has had no hand in.
pub(super) enum Records<'a> {
    Planned(Box<Project<'a>>),
    Unplanned(Ledger),
}

impl<'a> Records<'a> {
    pub fn read(repo: &'a Repo, graph: &'a RuleGraph) -> Result<Self> {
        let ledger = Ledger::open(repo, &PlanKey::NATIVE, graph)?;
        let search = if ledger.phases.is_empty() { Search::Adopted } else { Search::Any };
        Ok(match plan::find(repo, &graph.config, search)? {
            Some(files) => Self::Planned(Box::new(Project::with_ledger(repo, graph, files, ledger)?)),
            None => Self::Unplanned(ledger),
        })
    }

    pub fn ledger(&self) -> &Ledger {
        match self {
            Self::Planned(project) => project.ledger(),
            Self::Unplanned(ledger) => ledger,
        }
    }

    pub fn project(&self) -> Option<&Project<'a>> {
        match self {
            Self::Planned(project) => Some(project),
            Self::Unplanned(_) => None,
        }
    }
}

/// A receipt stands whatever the plan says now. A phase without one has only what its files say.
fn locked_gates(ledger: &Ledger, ledger_path: &RepoPath, project: Option<&Project>) -> Result<Vec<Gate>> {
    let receipts = ledger.phases.iter().filter(|(_, pin)| pin.receipt.is_some());
    let mut gates: Vec<Gate> = receipts.map(|(id, pin)| Gate::of_receipt(*id, pin, ledger_path)).collect();
    let Some(project) = project else { return Ok(gates) };
    for phase in project.plan().phases.iter().filter(|phase| phase.is_locked()) {
        if ledger.phases.get(&phase.id).map_or(phase.is_adopted, |pin| pin.receipt.is_none()) {
            gates.push(Gate::of(project, phase.id)?);
        }
    }
    gates.sort_by_key(|gate| gate.phase);
    Ok(gates)
}

/// The gate of a phase, then those of the plan's locked phases, which must still hold.
pub fn gates_to_advance(project: &Project, id: PhaseId) -> Result<Vec<Gate>> {
    let mut gates = locked_gates(project.ledger(), &project.ledger_path, Some(project))?;
    gates.retain(|gate| gate.phase != id && project.plan().get(gate.phase).is_some());
    gates.insert(0, Gate::of(project, id)?);
    Ok(gates)
}

/// Judges a phase, with whatever is broken in a locked one among its obstacles.
pub fn judge_to_advance(judge: &Judge, project: &Project, id: PhaseId) -> Result<JudgedGate> {
    let mut locked = judge.gates(project.ledger(), gates_to_advance(project, id)?)?;
    let mut judged = locked.remove(0);
    let own: Vec<&Defect> =
        judged.standings.iter().filter_map(|standing| Some(&standing.shortfall.as_ref()?.defect)).collect();
    let mut obstacles: Vec<Missing> =
        locked.iter().filter_map(|locked| unearned(&locked.gate, &project.ledger_path)).collect();
    for regression in regressions(&locked) {
        let blocks = match &regression.shortfall.defect {
            Defect::CommandLeftOut | Defect::NeedsPersonalLayer(_) => false,
            // No command ever vouched for an adopted phase.
            defect @ Defect::CommandNotRun(_) => {
                regression.gate.stage != Stage::Adopted && !own.contains(&defect)
            }
            Defect::File { .. }
            | Defect::Failed(_)
            | Defect::Unchecked(_)
            | Defect::Lapsed(_)
            | Defect::Redefined { .. }
            | Defect::Unticked => true,
        };
        if blocks {
            obstacles.push(Missing::new(title(regression.gate), regression.message(), regression.help()));
        }
    }
    judged.gate.obstacles.extend(obstacles);
    Ok(judged)
}

/// Adds to a report what no longer holds in a locked phase.
pub fn add_regressions(run: &Run, report: &mut Report) -> Result<()> {
    let (path, held) = (Ledger::path(&PlanKey::NATIVE)?, run.repo().lock_for_reading(&run.options().cancel)?);
    let view = run.graph().config.plan_view(held.repo());
    let read = Records::read(&view, run.graph()).and_then(|records| {
        let gates = locked_gates(records.ledger(), &path, records.project())?;
        let plan_file = records.project().map(|project| project.plan().path.clone());
        Ok((gates, plan_file, records.ledger().without_pins()))
    });
    drop(held);
    let (gates, plan_file, ledger) = match read {
        Ok(read) => read,
        Err(error) => {
            report.add(vec![Verdict::of(
                LOCKED_RULE,
                vec![Finding::unchecked(LOCKED_RULE, error.to_string())],
            )]);
            return Ok(());
        }
    };
    let mut findings: Vec<Finding> =
        of_ledger(run.repo(), &ledger, &path, plan_file.is_some()).into_iter().collect();
    if gates.is_empty() && findings.is_empty() {
        return Ok(());
    }
    // An item is broken by a file that did not change as surely as by one that did.
    let whole = (run.options().only_paths.is_some())
        .then(|| Run::new(run.graph(), run.repo(), Options { only_paths: None, ..run.options().clone() }));
    let judged =
        Judge { run: whole.as_ref().unwrap_or(run), commands: &Outcomes::new() }.gates(&ledger, gates)?;
    let plan_file = plan_file.as_ref().unwrap_or(&path);
    for gate in judged.iter().map(|judged| &judged.gate) {
        findings.extend(unearned(gate, &path).map(|Missing { reason, help, .. }| Finding {
            path: Some(plan_file.as_str().into()),
            help: Some(help.into()),
            ..Finding::new(LOCKED_RULE, Severity::Error, reason)
        }));
    }
    findings
        .extend(regressions(&judged).iter().filter_map(|regression| regression.finding(plan_file, &path)));
    let verdicts = verdicts(findings, &judged, report);
    report.add(verdicts);
    Ok(())
}

/// One verdict holds every finding. Each rule that the report lacks gets its own, to say how it fared.
fn verdicts(findings: Vec<Finding>, judged: &[JudgedGate], report: &Report) -> Vec<Verdict> {
    let (own, of_rules): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(|finding| *finding.rule == *LOCKED_RULE);
    let mut verdict =
        Verdict { description: Some("Locked phases stay true".into()), ..Verdict::of(LOCKED_RULE, own) };
    verdict.findings.extend(of_rules);
    let mut verdicts = vec![verdict];
    let mut given: Vec<&Verdict> =
        judged.iter().flat_map(|judged| &judged.standings).flat_map(|standing| &standing.verdicts).collect();
    given.sort_by_key(|verdict| (!verdict.is_incomplete(), verdict.findings.is_empty()));
    for verdict in given {
        if report.rules.iter().chain(&verdicts).all(|other| other.id != verdict.id) {
            verdicts.push(Verdict { findings: Vec::new(), ..verdict.clone() });
        }
    }
    verdicts
}

/// A ledger that other clones will not get, or that has been deleted.
fn of_ledger(repo: &Repo, ledger: &Ledger, path: &RepoPath, has_plan: bool) -> Option<Finding> {
    let finding = if ledger.exists() {
        Finding::new(LOCKED_RULE, Severity::Warning, Ledger::warning_if_ignored(repo, path)?)
    } else if has_plan && git::top_level(repo.root()).is_some() {
        git::output(repo.root(), &["cat-file", "-e", &format!("HEAD:./{path}")]).ok()?;
        Finding {
            help: Some(format!("restore it with `git checkout HEAD -- {path}`").into()),
            ..Finding::new(
                LOCKED_RULE,
                Severity::Error,
                "this file has been deleted, and every pin and receipt with it",
            )
        }
    } else {
        return None;
    };
    Some(Finding { path: Some(path.as_str().into()), ..finding })
}

/// A phase that is locked although nothing shows that its gate held.
fn unearned(gate: &Gate, ledger_path: &RepoPath) -> Option<Missing> {
    let (id, name) = (gate.phase, &gate.name);
    let reopen = format!("`overseer update reopen --phase {id} --reason WHY`, and advance it");
    let (reason, help) = match gate.stage {
        Stage::Open | Stage::Receipted | Stage::Adopted => return None,
        Stage::LockedByHand => (
            format!("phase {id} ({name}) was marked as locked by hand, so its gate has not been passed"),
            format!("set its status back to `current`, or run {reopen}"),
        ),
        Stage::ReceiptLost => (
            format!("phase {id} ({name}) is locked, but {ledger_path} no longer has its receipt"),
            format!("restore that file, or run {reopen}"),
        ),
    };
    Some(Missing::new(title(gate), reason, help))
}

fn title(gate: &Gate) -> String {
    format!("phase {}: {}", gate.phase, gate.name)
}

/// One cause, with the first item that it breaks.
struct Regression<'j> {
    gate: &'j Gate,
    requirement: &'j Requirement,
    shortfall: &'j Shortfall,
    /// The other phases in which it breaks one.
    also_in: Vec<PhaseId>,
}

/// What makes two shortfalls one.
#[derive(PartialEq, Eq, Hash)]
enum Origin<'j> {
    Defect(&'j Defect),
    /// One value can redefine many rules.
    Value(&'j InputName),
    Box(PhaseId, usize),
}

fn regressions(locked: &[JudgedGate]) -> Vec<Regression<'_>> {
    let mut found = IndexMap::<Origin, Regression>::new();
    for judged in locked {
        let gate = &judged.gate;
        for (at, (requirement, standing)) in judged.items().enumerate() {
            let Some(shortfall) = &standing.shortfall else { continue };
            let origin = match &shortfall.defect {
                // A box counts only where a pinned gate was skipped by hand.
                Defect::Unticked if requirement.pinned.is_none() => continue,
                Defect::Unticked => Origin::Box(gate.phase, at),
                Defect::Redefined { by: Some(name), .. } => Origin::Value(name),
                defect => Origin::Defect(defect),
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
    fn message(&self) -> String {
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
            | Defect::Unticked => {
                format!("{item} no longer holds{also}: {}", self.shortfall.reason)
            }
        };
        format!("phase {phase} ({name}) is locked, but {fault}")
    }

    fn help(&self) -> String {
        const OR_WAIVE: &str = "or reopen the phase or waive the item with `overseer update`";
        match &self.shortfall.defect {
            Defect::Redefined { .. } | Defect::Lapsed(_) => restore_or_amend(self.gate.phase),
            Defect::NeedsPersonalLayer(_) => {
                "it rests on your own sentinel.yml: pass that with `--config`, or move the setting into the repository's".to_owned()
            }
            Defect::CommandLeftOut | Defect::CommandNotRun(_) => self.shortfall.help.clone(),
            Defect::Failed(_) | Defect::Unchecked(_) => format!("{}, {OR_WAIVE}", self.shortfall.help),
            Defect::File { .. } | Defect::Unticked => format!("restore it, {OR_WAIVE}"),
        }
    }

    /// A command that did not run shows in its rule's verdict instead.
    fn finding(&self, plan_file: &RepoPath, ledger_path: &RepoPath) -> Option<Finding> {
        let defect = &self.shortfall.defect;
        let (rule, severity) = match defect {
            Defect::CommandLeftOut | Defect::CommandNotRun(_) => return None,
            Defect::NeedsPersonalLayer(_) => (LOCKED_RULE, Severity::Warning),
            Defect::File { .. } | Defect::Lapsed(_) | Defect::Redefined { .. } | Defect::Unticked => {
                (LOCKED_RULE, Severity::Error)
            }
            Defect::Failed(binding) | Defect::Unchecked(binding) => (binding.rule.as_str(), Severity::Error),
        };
        let demanded_in = if self.gate.stage == Stage::Receipted { ledger_path } else { plan_file };
        let (path, line) =
            self.shortfall.place.clone().unwrap_or_else(|| (demanded_in.as_str().into(), None));
        Some(Finding {
            path: Some(path),
            line,
            help: Some(self.help().into()),
            gate: Some(Box::new(GateItem {
                phase: self.gate.phase.0,
                item: self.requirement.name.to_string(),
            })),
            unchecked: matches!(defect, Defect::Unchecked(_)),
            ..Finding::new(rule, severity, self.message())
        })
    }
}

pub(super) fn restore_or_amend(id: PhaseId) -> String {
    format!("restore the rule, or accept it with `overseer update amend --phase {id} --reason WHY`")
}
