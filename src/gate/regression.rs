//! Reruns the verified items of locked phases, for `check`.

use super::gate::{Gate, Item};
use super::judge::{Judge, Outcomes};
use super::ledger::Ledger;
use super::model::{PhaseId, quoted};
use super::project::Project;
use super::read::words::Words;
use super::read::{self, Expect};
use super::verdict::{Cause, Judged, Shortfall, Verdict};
use super::{Fault, locate};
use crate::config::Config;
use crate::config::settings::Severity;
use crate::engine::{self, Finding, GateItem, Options, Report, Run};
use crate::error::Result;
use crate::repo::Repo;

/// The id under which files and boxes are reported. A rule's findings keep its own.
const LOCKED_RULE: &str = "phases/locked";

/// Adds to a report what no longer holds in a locked phase.
pub fn add_regressions(run: &Run, report: &mut Report) -> Result<()> {
    let has_lock = run.repo().root().join(Ledger::path().as_str()).is_file();
    let ignored = has_lock.then(|| Ledger::warning_if_ignored(run.repo())).flatten().map(|message| Finding {
        path: Some(Ledger::path().as_str().into()),
        ..Finding::new(LOCKED_RULE, Severity::Warning, message)
    });
    let (gates, names): (Vec<Gate>, Vec<String>) =
        match locked_gates(run.repo().lock_for_reading(&run.options().cancel)?.repo(), &run.graph().config) {
            Ok(gates) if gates.is_empty() && ignored.is_none() => return Ok(()),
            Ok(gates) => gates.into_iter().unzip(),
            Err(error) => {
                report.add(vec![engine::Verdict::of(
                    LOCKED_RULE,
                    vec![Finding::unchecked(LOCKED_RULE, error.to_string())],
                )]);
                return Ok(());
            }
        };
    // An item is broken by a file that did not change as surely as by one that did.
    let unfiltered =
        run.options().only_paths.is_some().then(|| {
            Run::new(run.graph(), run.repo(), Options { only_paths: None, ..run.options().clone() })
        });
    let judged =
        Judge { run: unfiltered.as_ref().unwrap_or(run), commands: &Outcomes::new() }.gates(gates)?;

    let findings = judged.iter().zip(&names).flat_map(|(judged, name)| {
        judged.items().filter_map(move |(item, verdict)| {
            finding(judged, name, item, verdict).or_else(|| redefinition(run, &judged.gate, name, item))
        })
    });
    let (own, of_rules): (Vec<Finding>, Vec<Finding>) =
        findings.chain(ignored).partition(|finding| *finding.rule == *LOCKED_RULE);
    let mut verdict = engine::Verdict {
        description: Some("Locked phases stay true".into()),
        ..engine::Verdict::of(LOCKED_RULE, own)
    };
    verdict.findings.extend(of_rules);
    let mut verdicts = vec![verdict];
    let mut checks: Vec<&engine::Verdict> =
        judged.iter().flat_map(|judged| &judged.verdicts).flat_map(|verdict| &verdict.checks).collect();
    checks.sort_by_key(|check| (!check.is_incomplete(), check.findings.is_empty()));
    for check in checks {
        if report.rules.iter().chain(&verdicts).all(|other| other.id != check.id) {
            verdicts.push(engine::Verdict { findings: Vec::new(), ..check.clone() });
        }
    }
    report.add(verdicts);
    Ok(())
}

/// A receipt stands whatever the plan says now. A phase locked by hand has only what the files say.
fn locked_gates(repo: &Repo, config: &Config) -> Result<Vec<(Gate, String)>> {
    let repo = &config.plan_view(repo);
    let lock = Ledger::read(repo)?;
    let receipts = lock.phases.iter().filter(|(_, pin)| pin.receipt.is_some());
    let mut gates: Vec<_> =
        receipts.map(|(id, pin)| (Gate::of_receipt(*id, pin), pin.name.clone())).collect();
    let Some(project) = managed(repo, config, lock)? else { return Ok(gates) };
    for phase in project.plan.phases.iter().filter(|phase| phase.is_locked()) {
        let pin = project.lock.phases.get(&phase.id);
        if pin.map_or(phase.is_normalised(), |pin| pin.receipt.is_none()) {
            gates.push((Gate::of(&project, phase.id)?, phase.name.clone()));
        }
    }
    Ok(gates)
}

/// The plan, unless it is one that overseer has had no hand in, whose faults are not its business.
pub(super) fn managed<'a>(repo: &'a Repo, config: &'a Config, lock: Ledger) -> Result<Option<Project<'a>>> {
    let words = || Words::new(&config.settings.plan);
    let plan = if lock.phases.is_empty() {
        let source = locate::own_plan(repo, config).ok().flatten();
        let fenced = source.filter(|source| source.text.contains("```") || source.text.contains("~~~"));
        fenced.map(|source| read::plan(&source, &words(), Expect::Normalised)).transpose()?.flatten()
    } else {
        locate::plan(repo, config, &words())?
    };
    Ok(plan.map(|plan| Project::new(repo, config, plan, lock)))
}

/// Only a warning, since an honest change to `exclude` or `conventions` changes a rule too.
fn redefinition(run: &Run, gate: &Gate, name: &str, item: &Item) -> Option<Finding> {
    let rule = &item.pinned.as_ref()?.redefined(run.graph()).next()?.rule;
    let message = format!(
        "phase {} ({name}) is locked, but the repository has since changed the rule `{rule}` of {}",
        gate.phase,
        quoted(&item.text)
    );
    Some(Finding {
        path: Some(Ledger::path().as_str().into()),
        help: Some(restore_or_amend(gate.phase).into()),
        gate: Some(Box::new(GateItem { phase: gate.phase.0, item: item.text.clone() })),
        ..Finding::new(LOCKED_RULE, Severity::Warning, message)
    })
}

pub(super) fn restore_or_amend(id: PhaseId) -> String {
    format!("restore the rule, or accept it with `overseer update amend --phase {id} --reason WHY`")
}

fn finding(judged: &Judged, name: &str, item: &Item, verdict: &Verdict) -> Option<Finding> {
    let (gate, Shortfall { cause, reason, help }) = (&judged.gate, verdict.shortfall.as_ref()?);
    let first = verdict.checks.iter().flat_map(|check| &check.findings).next();
    let (rule, severity) = match cause {
        Cause::Command => return None,
        // A box counts only where a pinned gate was skipped by hand.
        Cause::Box if item.pinned.is_none() => return None,
        Cause::Box | Cause::File(_) => (LOCKED_RULE, Severity::Error),
        Cause::Lapsed => (LOCKED_RULE, Severity::Warning),
        Cause::Rule(rule) | Cause::Error(rule) => (rule.as_str(), Severity::Error),
    };
    let (path, line) = match (cause, first) {
        (Cause::File(Fault::Placeholder { path, line, .. }), _) => (path.as_str().into(), Some(*line)),
        (Cause::File(Fault::Absent(path) | Fault::Empty(path) | Fault::Hollow(path)), _) => {
            (path.as_str().into(), None)
        }
        (_, Some(Finding { path: Some(path), line, .. })) => (path.clone(), *line),
        _ => (gate.plan_file.as_str().into(), None),
    };
    let message = format!(
        "phase {} ({name}) is locked, but {} no longer holds: {reason}",
        gate.phase,
        quoted(&item.text)
    );
    let help = if matches!(cause, Cause::Rule(_) | Cause::Error(_)) { help } else { "restore it" };
    Some(Finding {
        path: Some(path),
        line,
        help: Some(format!("{help}, or reopen the phase or waive the item with `overseer update`").into()),
        gate: Some(Box::new(GateItem { phase: gate.phase.0, item: item.text.clone() })),
        unchecked: matches!(cause, Cause::Error(_)),
        ..Finding::new(rule, severity, message)
    })
}
