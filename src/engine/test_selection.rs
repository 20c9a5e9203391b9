//! A verdict on some of a run's tests, for `tests.named`, and on those that were skipped, for `tests.none_skipped`.

use crate::proofs::{self, Named};
use crate::testing::{CaseStatus, FaultKind, SuiteRun, TestCase, TestCounts, TestFault};
use crate::text;

/// Leaves of a run only the tests that have this name, and their faults. Other tests may fail.
pub(super) fn narrow(suite: &mut SuiteRun, wanted: &str) {
    let mut faults = std::mem::take(&mut suite.faults);
    let chosen: Vec<TestCase> = match proofs::select_tests(wanted, &suite.cases) {
        Named::Cases(cases) => cases.into_iter().cloned().collect(),
        Named::Several(ids) => {
            let listed = text::shorten(&ids.join("`, `"), 400).into_owned();
            let message = format!("`{wanted}` names {} tests: `{listed}`", ids.len());
            suite.faults.push(TestFault::new(
                FaultKind::Failed,
                message,
                "name one by its id, or several by a glob",
            ));
            Vec::new()
        }
        Named::Nothing => {
            // A run that broke down says more than the absence of one test does.
            faults.sort_by_key(|fault| fault.kind);
            let breakdown = faults.drain(..).find(|fault| fault.case.is_none() && fault.run.is_some());
            suite.faults.push(match breakdown {
                Some(fault) => {
                    TestFault { message: format!("no test named `{wanted}` ran: {}", fault.message), ..fault }
                }
                None => no_such_test(wanted, &suite.cases),
            });
            Vec::new()
        }
    };
    let is_own = |fault: &TestFault| {
        let is_of = |case: &TestCase| match &fault.case {
            Some(id) => *id == case.id,
            None => case.name.is_empty() && fault.path == case.file,
        };
        chosen.iter().any(is_of)
    };
    suite.faults.extend(faults.into_iter().filter(is_own));
    let has_failure = suite.faults.iter().any(|fault| fault.kind == FaultKind::Failed);
    let failed = chosen.iter().filter(|case| case.status == CaseStatus::Failed && !has_failure);
    suite.faults.extend(failed.map(|case| about(case, "failed", "make it pass")));
    (suite.counts, suite.cases) = (TestCounts::of(&chosen, TestCounts::default()), chosen);
    refuse_skips(suite);
}

pub(super) fn refuse_skips(suite: &mut SuiteRun) {
    let skipped = suite.cases.iter().filter(|case| case.status == CaseStatus::Skipped);
    let faults: Vec<TestFault> = skipped
        .map(|case| about(case, "was skipped, or is expected to fail", "make it run and pass"))
        .collect();
    if faults.is_empty() && suite.counts.skipped > 0 {
        let message = format!("{} tests were skipped", suite.counts.skipped);
        suite.faults.push(TestFault::new(FaultKind::Failed, message, "make them run and pass"));
    }
    suite.faults.extend(faults);
}

fn about(case: &TestCase, what: &str, help: &str) -> TestFault {
    let name = if case.name.is_empty() { case.id.clone() } else { case.name.join("::") };
    let fault = TestFault::new(FaultKind::Failed, format!("the test `{name}` {what}"), help);
    TestFault { case: Some(case.id.clone()), path: case.file.clone(), line: case.line, ..fault }
}

fn no_such_test(wanted: &str, cases: &[TestCase]) -> TestFault {
    let ids = cases.iter().map(|case| case.id.as_str());
    let names = cases.iter().filter_map(|case| case.name.last().map(String::as_str));
    let help = match text::closest(wanted, ids.chain(names)) {
        Some(near) => format!("did you mean `{near}`? If not, write it where the test command runs it"),
        None => "write it where the test command runs it".to_owned(),
    };
    TestFault::new(
        FaultKind::Failed,
        format!("no test named `{wanted}` is among the {} that ran", cases.len()),
        help,
    )
}
