//! A `command` with the option `tests`, whose verdict comes from the test cases that it ran.

use super::findings::{self, Item, Place};
use super::measures::{self, Measured, Printed};
use super::report::{Cause, Finding, Verdict};
use super::shared::Shared;
use super::{facts, outcomes, test_selection};
use crate::config::settings::Severity;
use crate::rules::spec::Outcome;
use crate::rules::{CommandCheck, Rule};
use crate::testing::{
    self, FaultKind, SuiteRun, TestCaller, TestCommand, TestCounts, TestDemand, TestFault, TestRuns,
};

pub(super) struct TestRule<'a> {
    pub shared: &'a Shared,
    pub rule: &'a Rule,
    pub check: &'a CommandCheck,
    /// The subject of each command. There is at least one.
    pub jobs: &'a [Item],
}

impl TestRule<'_> {
    pub fn run(&self, commands: Vec<TestCommand>, demand: TestDemand) -> Verdict {
        let (shared, id) = (self.shared, &self.rule.id);
        let (runs, options) = (shared.memo::<TestRuns>(), &shared.options);
        let (repo, cancel, progress) = (&shared.files.repo, &options.cancel, &options.progress);
        let caller = TestCaller { repo, runs: &runs, options: &options.tests, cancel, progress };
        testing::run_suite(&facts::view(shared, None), commands, demand, &caller)
            .map_err(|error| error.to_string())
            .and_then(|mut suite| {
                match &self.check.named_tests {
                    Some(wanted) => test_selection::narrow(&mut suite, wanted),
                    None if self.check.refuses_skips => test_selection::refuse_skips(&mut suite),
                    None => {}
                }
                self.judge(suite)
            })
            .unwrap_or_else(|cause| Verdict::of(id.clone(), vec![Finding::unchecked(id.clone(), cause)]))
    }

    fn judge(
        &self,
        SuiteRun { runs, cases, counts, mut faults, has_no_tests }: SuiteRun,
    ) -> Result<Verdict, String> {
        let mut measured = Vec::new();
        for (index, (command, run)) in runs.iter().enumerate() {
            let printed = Printed {
                stdout: &run.stdout,
                stderr: &run.stderr,
                exit_code: run.exit_code(),
                reports: Vec::new(),
            };
            // A member of a workspace has no subject of its own.
            let subject = self.jobs.get(index).unwrap_or(&self.jobs[0]).scope.clone();
            let own = Measured::of(self.check, subject, printed, &named(run.counts()))?;
            let has_passed =
                faults.iter().all(|fault| fault.run != Some(index) || fault.kind == FaultKind::Flaky);
            if has_passed && let Some(unmet) = own.unmet_expectation(self.check)? {
                let fault = TestFault::new(
                    FaultKind::Failed,
                    format!("{command} {unmet}"),
                    "meet the rule's `expect`",
                );
                faults.push(TestFault { run: Some(index), ..fault });
            }
            measured.push(own);
        }
        let mut measures = measures::totals(measured.iter().flat_map(|own| &own.numbers));
        // A test that two commands ran is one test.
        measures.extend(named(counts).map(|(name, count)| (name.to_owned(), count.into())));
        let flaky = cases.iter().filter(|case| case.flaky).count();
        if flaky > 0 {
            measures.insert("flaky".to_owned(), flaky.into());
        }

        faults.sort_by_key(|fault| fault.kind);
        let id = self.rule.id.clone();
        let verdict = match faults.first() {
            Some(TestFault { kind: FaultKind::Failed, .. }) => Verdict::new(id, Outcome::Fail),
            Some(TestFault { kind: FaultKind::NotRun, message, help, .. }) => Verdict {
                help: Some(help.clone()),
                ..Verdict::new(id, Outcome::NotRun).because(Some(Cause::TestsUnknown), message)
            },
            Some(TestFault { kind: FaultKind::Flaky, .. }) | None => Verdict::new(id, Outcome::Pass),
        };
        let findings =
            faults.iter().map(|fault| self.finding(fault, &measured[fault.run.unwrap_or(0)])).collect();
        let has_nothing_to_run = has_no_tests && verdict.outcome != Outcome::Pass;
        let cause = if has_nothing_to_run { Some(Cause::NoTests) } else { verdict.cause };
        Ok(Verdict { cause, findings, measures, cases: cases.into(), ..verdict })
    }

    fn finding(&self, fault: &TestFault, measured: &Measured) -> Finding {
        let anchor = fault.case.as_ref().map_or(0, |id| findings::anchor(id.as_bytes()));
        let place = Place { path: fault.path.as_deref().map(Into::into), anchor, ..Place::default() };
        let (id, message, help) =
            (self.rule.id.clone(), fault.message.as_str(), Some(fault.help.as_str().into()));
        let finding = match fault.kind {
            FaultKind::Failed => {
                let worded = outcomes::fail(self.shared, self.rule, place, message.to_owned(), || {
                    measured.scope.clone()
                });
                // A baseline can accept a known failure by its id, but not one that stands for unknown tests.
                let worded = Finding { hides_more: fault.case.is_none(), ..worded };
                if self.rule.help.is_some() { worded } else { Finding { help, ..worded } }
            }
            FaultKind::NotRun => place.locate(Finding { help, ..Finding::unchecked(id, message) }),
            FaultKind::Flaky => {
                place.locate(Finding { help, ..Finding::new(id, Severity::Warning, message) })
            }
        };
        Finding { line: fault.line, ..finding }
    }
}

fn named(TestCounts { passed, failed, skipped }: TestCounts) -> [(&'static str, u64); 3] {
    [("passed", passed), ("failed", failed), ("skipped", skipped)]
}
