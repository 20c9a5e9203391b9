//! The errors of the rules that a change has brought.

use std::collections::HashMap;
use std::sync::Arc;

use crate::config::settings::Severity;
use crate::engine::{Commands, Exempt, Finding, LOCKS_RULE, Options, Report, Run, Verdict};
use crate::error::Result;
use crate::rules::spec::Outcome;
use crate::rules::{RuleGraph, Subject};

/// The report's `suppressed` are the new ones too. `earlier` is the base's rules. Under a rule that they lack, every error is new.
pub(super) fn new_errors(run: &Run, earlier: &Arc<RuleGraph>) -> Result<Report> {
    new_errors_among(run, earlier, |_| true)
}

pub(super) fn new_errors_among(
    run: &Run,
    earlier: &Arc<RuleGraph>,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Report> {
    let graph = run.graph();
    let commented = run.rules_named_in_comments();
    let can_be_reported = |id: &&str| {
        graph.severity(id) == Severity::Error
            || graph.overrides_of(id).next().is_some()
            || commented.iter().any(|named| named == id)
    };
    let ids: Vec<&str> = graph
        .checked()
        .into_iter()
        .filter(can_be_reported)
        .filter(|id| !id.starts_with("integrity/") && is_wanted(id))
        .collect();
    let report = run.check(&ids, Exempt::WaivedAndBaselined)?;
    let Report { mut findings, rules, exempted, mut suppressed, .. } = report;
    findings.retain(|finding| finding.severity == Severity::Error);
    let now: Vec<&Finding> = findings.iter().chain(suppressed.iter().map(|one| &one.finding)).collect();
    let (mut known, mut known_suppressed) = at_base(run, earlier, &now)?;
    findings.retain(|finding| is_new(&mut known, finding));
    // By the finding, not the comment, which may have been planted in an earlier change.
    suppressed.retain(|one| is_new(&mut known_suppressed, &one.finding));
    crate::scaffold::confirm_fixable(run, &mut findings);

    let mut by_rule = HashMap::<Arc<str>, Vec<Finding>>::new();
    findings.into_iter().for_each(|finding| by_rule.entry(finding.rule.clone()).or_default().push(finding));
    let with_own = |verdict: Verdict| {
        let findings = by_rule.remove(&verdict.id).unwrap_or_default();
        let outcome = if verdict.outcome == Outcome::Fail && findings.is_empty() {
            Outcome::Pass
        } else {
            verdict.outcome
        };
        Verdict { outcome, findings, ..verdict }
    };
    let mut report = Report::new(rules.into_iter().map(with_own).collect());
    (report.exempted, report.suppressed) = (exempted, suppressed);
    Ok(report)
}

/// Without the folder, so that moving a file makes none of its errors new.
type Identity = (Arc<str>, String, u64);

fn identity(finding: &Finding) -> Identity {
    let name = crate::text::base_name(finding.path.as_deref().unwrap_or_default());
    (finding.rule.clone(), name.to_owned(), finding.anchor)
}

type Tally = HashMap<Identity, usize>;

fn is_new(known: &mut Tally, finding: &Finding) -> bool {
    known.get_mut(&identity(finding)).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
}

/// The base's errors, and the findings that its comments suppressed.
fn at_base(run: &Run, earlier: &Arc<RuleGraph>, now: &[&Finding]) -> Result<(Tally, Tally)> {
    let checked = earlier.checked();
    let ids = checked.into_iter().filter(|id| now.iter().any(|finding| *finding.rule == **id));
    // A command sees the disk, and history has no earlier state, so whatever those rules find stands.
    let ids: Vec<&str> = ids
        .filter(|id| earlier.rule(id).is_ok_and(|rule| !matches!(rule.query.subject, Subject::Commits(_))))
        .collect();
    let (mut known, mut suppressed) = (Tally::new(), Tally::new());
    let is_comparable = !ids.is_empty() || now.iter().any(|finding| *finding.rule == *LOCKS_RULE);
    if let Some(base) = if is_comparable { run.base()? } else { None } {
        let only_paths = run.options().only_paths.clone();
        let options = Options { commands: Commands::LeftOut, only_paths, ..base.options().clone() };
        let found = Run::new(earlier, base.repo(), options).check(&ids, Exempt::WaivedAndBaselined)?;
        found.suppressed.iter().for_each(|one| *suppressed.entry(identity(&one.finding)).or_default() += 1);
        for finding in
            found.findings.iter().filter(|finding| finding.severity == Severity::Error && !finding.unchecked)
        {
            *known.entry(identity(finding)).or_default() += 1;
        }
    }
    Ok((known, suppressed))
}
