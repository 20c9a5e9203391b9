//! Adds to the report of `check` what no longer holds in the locked phases.

use super::judge::{Judge, Outcomes};
use super::ledger::Ledger;
use super::records::PlanRecords;
use super::regression::{Regression, locked_gates, regressions, unearned};
use super::requirement::{Missing, Stage};
use super::standing::{Defect, JudgedGate};
use crate::config::settings::Severity;
use crate::engine::{Finding, GateItem, Options, Report, Run, Verdict};
use crate::error::Result;
use crate::plan::PlanKey;
use crate::repo::{Repo, RepoPath, git};

/// The id under which files, boxes and records are reported. A rule's findings keep its own.
const LOCKED_RULE: &str = "phases/locked";

pub fn add_regressions(run: &Run, report: &mut Report) -> Result<()> {
    let (path, held) = (Ledger::path(&PlanKey::NATIVE)?, run.repo().lock_for_reading(&run.options().cancel)?);
    let view = run.graph().config.plan_view(held.repo());
    let read = PlanRecords::read(&view, run.graph()).and_then(|records| {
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
        .extend(regressions(&judged).iter().filter_map(|regression| finding(regression, plan_file, &path)));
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

/// A command that did not run shows in its rule's verdict instead.
fn finding(regression: &Regression, plan_file: &RepoPath, ledger_path: &RepoPath) -> Option<Finding> {
    let defect = &regression.shortfall.defect;
    let (rule, severity) = match defect {
        Defect::CommandLeftOut | Defect::CommandNotRun(_) => return None,
        Defect::NeedsPersonalLayer(_) => (LOCKED_RULE, Severity::Warning),
        Defect::File { .. } | Defect::Lapsed(_) | Defect::Redefined { .. } | Defect::Unticked => {
            (LOCKED_RULE, Severity::Error)
        }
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
            phase: regression.gate.phase.0,
            item: regression.requirement.name.to_string(),
        })),
        unchecked: matches!(defect, Defect::Unchecked(_)),
        ..Finding::new(rule, severity, regression.message())
    })
}
