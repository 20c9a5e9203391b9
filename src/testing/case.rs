//! One test and what became of it.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// In order of gravity: where two runs of a test disagree, the greater stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CaseStatus {
    /// Also a test that is expected to fail.
    #[default]
    Skipped,
    Passed,
    /// Also an error, and a suite that cannot load.
    Failed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TestCase {
    /// `file`, then each of `name`, joined by `::`. It is the same in every run and checkout.
    pub id: String,
    /// From the root.
    pub file: Option<String>,
    pub line: Option<u32>,
    /// The groups around the test, outermost first, then its own name. Empty for a whole file or runner.
    pub name: Vec<String>,
    pub status: CaseStatus,
    /// It failed, and passed when it was run again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
    /// Why it failed, in the runner's words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestCounts {
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
}

impl TestCounts {
    pub fn of(cases: &[TestCase], unnamed: Self) -> Self {
        let count = |status| cases.iter().filter(|case| case.status == status).count() as u64;
        unnamed.plus(Self {
            passed: count(CaseStatus::Passed),
            failed: count(CaseStatus::Failed),
            skipped: count(CaseStatus::Skipped),
        })
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            passed: self.passed.saturating_add(other.passed),
            failed: self.failed.saturating_add(other.failed),
            skipped: self.skipped.saturating_add(other.skipped),
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// A case as its runner tells it, before it is matched to the source.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ReportedCase {
    /// Absolute, or from the runner's folder.
    pub file: Option<PathBuf>,
    pub line: Option<u32>,
    pub name: Vec<String>,
    pub status: CaseStatus,
    pub message: Option<String>,
    /// The class, module or heading that it was reported under.
    #[serde(skip)]
    pub class: Option<String>,
    /// The import path of its Go package.
    #[serde(skip)]
    pub package: Option<String>,
    #[serde(skip)]
    pub flaky: bool,
}

impl ReportedCase {
    /// A failure that belongs to no one test.
    pub fn general_failure(message: impl Into<String>) -> Self {
        Self { status: CaseStatus::Failed, message: Some(message.into()), ..Self::default() }
    }
}

/// Keeps one case for each id: the gravest.
pub(super) fn merged(cases: impl IntoIterator<Item = TestCase>) -> Vec<TestCase> {
    let mut cases: Vec<TestCase> = cases.into_iter().collect();
    cases.sort_by(|a, b| a.id.cmp(&b.id).then((b.status, b.flaky).cmp(&(a.status, a.flaky))));
    cases.dedup_by(|later, first| later.id == first.id);
    cases
}

/// The file that a test's id starts with.
pub fn file_of(id: &str) -> &str {
    id.split("::").next().unwrap_or(id)
}
