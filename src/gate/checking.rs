//! Adds to the report of `check` what no longer holds in the locked phases.

use std::cell::LazyCell;

use super::judge::Judge;
use super::ledger::Ledger;
use super::phase_gate::{Gate, Stage};
use super::records::RecordedPlans;
use super::regression::{Regression, locked_gates, regressions, unearned};
use super::requirement::Missing;
use super::standing::{Defect, JudgedGate};
use super::trial::Outcomes;
use crate::config::settings::Severity;
use crate::engine::{Finding, GateItem, Options, Report, Run, Verdict};
use crate::error::Result;
use crate::plan::PlanKey;
use crate::repo::{Repo, RepoPath, git};

/// The id under which files, boxes and records are reported. A rule's findings keep its own.
const LOCKED_RULE: &str = "phases/locked";

/// What `check` needs of one plan once the repository's lock is released.
struct LockedPlan {
    gates: Vec<Gate>,
    plan_file: Option<RepoPath>,
    has_plan: bool,
    ledger: Ledger,
    ledger_path: RepoPath,
}

impl LockedPlan {
    fn read(plans: &RecordedPlans, key: &PlanKey) -> Result<Self> {
        let (records, ledger_path) = (plans.read(key)?, Ledger::path(key)?);
        Ok(Self {
            gates: locked_gates(records.ledger(), &ledger_path, records.project())?,
            plan_file: records.project().map(|project| project.plan().path.clone()),
            has_plan: records.project().is_some() || plans.has_foreign_plan(key),
            ledger: records.ledger().without_pins(),
            ledger_path,
        })
    }
}

pub fn add_regressions(run: &Run, report: &mut Report) -> Result<()> {
    let held = run.repo().lock_for_reading(&run.options().cancel)?;
    let view = run.graph().config.plan_view(held.repo());
    let plans: Vec<Result<LockedPlan>> = match RecordedPlans::of(&view, run.graph()) {
        Ok(plans) => plans.keys().iter().map(|key| LockedPlan::read(&plans, key)).collect(),
        Err(error) => vec![Err(error)],
    };
    drop(held);
    // An item is broken by a file that did not change as surely as by one that did.
    let whole = LazyCell::new(|| {
        (run.options().only_paths.is_some())
            .then(|| Run::new(run.graph(), run.repo(), Options { only_paths: None, ..run.options().clone() }))
    });
    let (mut findings, mut all_judged) = (Vec::new(), Vec::new());
    for plan in plans {
        let LockedPlan { gates, plan_file, has_plan, ledger, ledger_path } = match plan {
            Ok(plan) => plan,
            Err(error) => {
                findings.push(Finding::unchecked(LOCKED_RULE, error.to_string()));
                continue;
            }
        };
        findings.extend(of_ledger(run.repo(), &ledger, &ledger_path, has_plan));
        if !gates.is_empty() {
            let judge = Judge { run: whole.as_ref().unwrap_or(run), commands: &Outcomes::new() };
            let judged = judge.gates(&ledger, gates)?;
            findings.extend(of_gates(&judged, plan_file.as_ref().unwrap_or(&ledger_path), &ledger_path));
            all_judged.extend(judged);
        }
    }
    if !(all_judged.is_empty() && findings.is_empty()) {
        let verdicts = verdicts(findings, &all_judged, report);
        report.add(verdicts);
    }
    Ok(())
}

fn of_gates(judged: &[JudgedGate], plan_file: &RepoPath, ledger_path: &RepoPath) -> Vec<Finding> {
    let unearned = judged.iter().filter_map(|judged| unearned(&judged.gate, ledger_path));
    let unearned = unearned.map(|Missing { reason, help, .. }| Finding {
        path: Some(plan_file.as_str().into()),
        help: Some(help.into()),
        ..Finding::new(LOCKED_RULE, Severity::Error, reason)
    });
    let broken = regressions(judged);
    unearned
        .chain(broken.iter().filter_map(|regression| finding(regression, plan_file, ledger_path)))
        .collect()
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

/// A command that did not run shows in its rule's verdict instead.
fn finding(regression: &Regression, plan_file: &RepoPath, ledger_path: &RepoPath) -> Option<Finding> {
    let defect = &regression.shortfall.defect;
    let (rule, severity) = match defect {
        Defect::CommandLeftOut | Defect::CommandNotRun(_) => return None,
        Defect::NeedsPersonalLayer(_) => (LOCKED_RULE, Severity::Warning),
        Defect::File { .. }
        | Defect::Lapsed(_)
        | Defect::Redefined { .. }
        | Defect::Unticked
        | Defect::Refuted(_)
        | Defect::TestsLost(_) => (LOCKED_RULE, Severity::Error),
        Defect::Failed(binding) | Defect::Unchecked(binding) => (binding.rule.as_str(), Severity::Error),
    };
    let demanded_in = if regression.gate.stage == Stage::Receipted { ledger_path } else { plan_file };
    let (path, line) =
        regression.shortfall.place.clone().unwrap_or_else(|| (demanded_in.as_str().into(), None));
    Some(Finding {
        path: Some(path),
        line,
        help: Some(regression.help().into()),
        gate: Some(Box::new(GateItem {
            phase: regression.gate.phase.number(),
            item: regression.requirement.name.to_string(),
        })),
        unchecked: matches!(defect, Defect::Unchecked(_)),
        ..Finding::new(rule, severity, regression.message())
    })
}
