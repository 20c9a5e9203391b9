//! What became of each test in one run.

use std::sync::Arc;

use crate::engine::{Cause, Run, Verdict};
use crate::error::Result;
use crate::rules::Binding;
use crate::rules::spec::Outcome;
use crate::testing::{CaseStatus, TestCase};
use crate::text;

pub const TESTS_RULE: &str = "tests/pass";

#[derive(Clone)]
pub(super) struct Outcomes {
    /// By id.
    cases: Arc<[TestCase]>,
    /// The failures that belong to no one test.
    breakages: Vec<TestCase>,
    /// The first thing that kept the run from passing.
    pub complaint: Option<Arc<str>>,
    /// It failed, as opposed to passing or not being able to start.
    pub has_failed: bool,
    pub has_no_tests: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Fate<'a> {
    Passed,
    Skipped,
    Failed(&'a TestCase),
    /// Its file, package or runner failed before it could run.
    NotLoaded,
    Absent,
}

impl Outcomes {
    pub fn of(verdict: &Verdict) -> Self {
        let is_breakage = |case: &&TestCase| case.name.is_empty() && case.status == CaseStatus::Failed;
        Self {
            cases: verdict.cases.clone(),
            breakages: verdict.cases.iter().filter(is_breakage).cloned().collect(),
            complaint: verdict.findings.first().map(|finding| finding.message.clone()),
            has_failed: verdict.outcome == Outcome::Fail,
            has_no_tests: verdict.cause == Some(Cause::NoTests),
        }
    }

    pub fn from_running(run: &Run) -> Result<Self> {
        Ok(Self::of(&run.judge_as_configured(&[Binding::of(TESTS_RULE)])?[0]))
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub fn with_status(&self, status: CaseStatus) -> impl Iterator<Item = &TestCase> {
        self.cases.iter().filter(move |case| case.status == status)
    }

    /// What became here of a case of another run.
    pub fn fate(&self, other: &TestCase) -> Fate<'_> {
        let own =
            self.cases.binary_search_by(|case| case.id.cmp(&other.id)).ok().map(|index| &self.cases[index]);
        match own {
            Some(case) if case.status == CaseStatus::Failed => Fate::Failed(case),
            Some(case) if case.status == CaseStatus::Passed => Fate::Passed,
            Some(_) => Fate::Skipped,
            None if self.has_breakage_around(other.file.as_deref()) => Fate::NotLoaded,
            None => Fate::Absent,
        }
    }

    pub fn has_breakage_around(&self, file: Option<&str>) -> bool {
        self.breakages.iter().any(|broken| match (broken.file.as_deref(), file) {
            (Some(broken), Some(file)) => text::ancestors(file).any(|path| path == broken),
            _ => true,
        })
    }

    /// The cases of a test as the source defines it, or of a file: one for each row or subtest.
    pub fn cases_of<'a>(&'a self, test: &'a str) -> impl Iterator<Item = &'a TestCase> {
        let from = self.cases.partition_point(|case| case.id.as_str() < test);
        let alike = self.cases[from..].iter().take_while(move |case| case.id.starts_with(test));
        alike.filter(move |case| is_case_of(&case.id, test))
    }
}

pub(super) fn is_case_of(case: &str, test: &str) -> bool {
    let is_suffix =
        |rest: &str| rest.is_empty() || ["[", "::", " #"].iter().any(|start| rest.starts_with(start));
    case.strip_prefix(test).is_some_and(is_suffix)
}
