//! Leaves out the findings that a comment suppresses, and says which comments do nothing.

use std::collections::HashSet;
use std::sync::Arc;

use super::comments::{self, Comment};
use super::report::{Finding, Suppressed, Verdict};
use super::shared::Shared;
use crate::rules::spec::Outcome;
use crate::rules::{Check, Rule};

/// It finds every comment, and `finish` keeps those that are at fault.
const IDLE_RULE: &str = "suppressions/in-use";

pub(super) struct Suppressions<'a> {
    shared: &'a Shared,
    suppressed: Vec<Suppressed>,
}

impl<'a> Suppressions<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self { shared, suppressed: Vec::new() }
    }

    pub fn apply(&mut self, rule: &Rule, findings: &mut Vec<Finding>) {
        let is_open =
            |finding: &Finding| !finding.unchecked && !finding.hides_more && *finding.rule != *IDLE_RULE;
        let paths =
            findings.iter().filter(|finding| is_open(finding)).filter_map(|finding| finding.path.clone());
        let comments = comments::of_files(self.shared, paths);
        if comments.is_empty() {
            return;
        }
        let refusal = self.refusal(rule);
        findings.retain_mut(|finding| {
            let of_file =
                finding.path.as_ref().filter(|_| is_open(finding)).and_then(|path| comments.get(path));
            let Some(comment) = of_file.and_then(|all| all.covering(&rule.id, finding.line)) else {
                return true;
            };
            if let (Some(reason), None) = (&comment.reason, refusal) {
                self.suppressed.push(Suppressed {
                    finding: finding.clone(),
                    comment_line: comment.line,
                    reason: reason.clone(),
                });
                return false;
            }
            let fault = format!(
                "the comment on line {} has no effect: {}",
                comment.line,
                refusal.unwrap_or(NO_REASON)
            );
            finding.help =
                Some(finding.help.as_ref().map_or(fault.clone(), |help| format!("{help}; {fault}")).into());
            true
        });
    }

    /// Why no comment can suppress this rule's findings.
    fn refusal(&self, rule: &Rule) -> Option<&'static str> {
        let runs_tests = matches!(&rule.check, Check::Command(command) if command.tests.is_some());
        if rule.id.starts_with("integrity/") || runs_tests {
            return Some("only the owner can accept a failing or weakened test");
        }
        self.shared.graph.lock_over(&rule.id).map(|_| "the rule is locked")
    }

    pub fn finish(self, verdicts: &mut [Verdict]) -> Vec<Suppressed> {
        if let Some(position) = verdicts.iter().position(|verdict| *verdict.id == *IDLE_RULE) {
            let candidates = std::mem::take(&mut verdicts[position].findings);
            let findings = self.idle(candidates, verdicts);
            let verdict = &mut verdicts[position];
            if verdict.outcome == Outcome::Fail && findings.is_empty() {
                verdict.outcome = Outcome::Pass;
            }
            verdict.findings = findings;
        }
        self.suppressed
    }

    fn idle(&self, candidates: Vec<Finding>, verdicts: &[Verdict]) -> Vec<Finding> {
        let comments =
            comments::of_files(self.shared, candidates.iter().filter_map(|found| found.path.clone()));
        let used: HashSet<_> = (self.suppressed.iter())
            .map(|one| (one.finding.path.as_deref(), one.comment_line, &*one.finding.rule))
            .collect();
        let saw_all = |id: &str| {
            let has_run = |verdict: &Verdict| {
                matches!(verdict.outcome, Outcome::Pass | Outcome::Fail | Outcome::Skipped)
            };
            self.shared.options.only_paths.is_none()
                && verdicts.iter().any(|verdict| *verdict.id == *id && has_run(verdict))
        };
        let fault = |path: &Arc<str>, comment: &Comment| {
            let of_rule = |id: &String| match self.shared.graph.rule(id).map(|rule| self.refusal(&rule)) {
                Err(_) => Some(format!("there is no rule named `{id}`")),
                Ok(Some(refusal)) => Some(refusal.to_owned()),
                Ok(None) if comment.reason.is_none() => Some(NO_REASON.to_owned()),
                Ok(None) => (saw_all(id) && !used.contains(&(Some(&**path), comment.line, id.as_str())))
                    .then(|| format!("`{id}` finds nothing here")),
            };
            if comment.rules.is_empty() {
                Some("it names no rule".to_owned())
            } else {
                comment.rules.iter().find_map(of_rule)
            }
        };
        let judged = |finding: Finding| {
            if finding.unchecked {
                return Some(finding);
            }
            let path = finding.path.as_ref()?;
            let fault = fault(path, comments.get(path)?.at(finding.line?)?)?;
            Some(Finding { message: format!("{}: {fault}", finding.message).into(), ..finding })
        };
        candidates.into_iter().filter_map(judged).collect()
    }
}

const NO_REASON: &str = "it gives no reason, as in `overseer-ignore RULE: REASON`";
