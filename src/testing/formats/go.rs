//! The events of `go test -json`.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;

use crate::testing::case::{CaseStatus, ReportedCase};
use crate::text;

const MAX_KEPT_OUTPUT: usize = 4_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct GoEvent {
    action: String,
    package: String,
    /// In place of `package` for the compiler's output, as in `a/b [a/b.test]`.
    import_path: String,
    /// Empty for the package as a whole.
    test: String,
    output: String,
}

#[derive(Default)]
struct GoTest {
    status: Option<CaseStatus>,
    output: String,
}

pub fn parse(report: &str) -> Vec<ReportedCase> {
    let tests = gather(report);
    let is_failure = |name: &str, test: &GoTest| match test.status {
        Some(status) => status == CaseStatus::Failed,
        // A benchmark starts, and has no event for its end.
        None => !name.is_empty() && !name.starts_with("Benchmark"),
    };
    let (mut parents, mut parents_of_failures) = (HashSet::new(), HashSet::new());
    for ((package, name), test) in tests.iter().filter(|((_, name), _)| !name.is_empty()) {
        let outer = || text::ancestors(name).skip(1).chain([""]).map(|parent| (package, parent));
        parents.extend(outer());
        if is_failure(name, test) {
            parents_of_failures.extend(outer());
        }
    }
    let case = |((package, name), test): (&(String, String), &GoTest)| {
        // A test with subtests stands only for a failure of its own.
        let key = (package, name.as_str());
        let status = match is_failure(name, test) {
            true if parents_of_failures.contains(&key) => return None,
            true => CaseStatus::Failed,
            false if name.is_empty() || parents.contains(&key) => return None,
            false => test.status?,
        };
        Some(ReportedCase {
            package: Some(package.clone()),
            name: name.split_terminator('/').map(str::to_owned).collect(),
            message: Some(test.output.clone()),
            status,
            ..ReportedCase::default()
        })
    };
    tests.iter().filter_map(case).collect()
}

fn gather(report: &str) -> BTreeMap<(String, String), GoTest> {
    let mut tests = BTreeMap::<_, GoTest>::new();
    // Older versions of Go write the compiler's errors between the events.
    for event in report.lines().filter_map(|line| serde_json::from_str::<GoEvent>(line).ok()) {
        let package =
            event.import_path.split(' ').next().filter(|path| !path.is_empty()).unwrap_or(&event.package);
        let test = tests.entry((package.to_owned(), event.test)).or_default();
        let status = match event.action.as_str() {
            "pass" => Some(CaseStatus::Passed),
            "fail" => Some(CaseStatus::Failed),
            "skip" => Some(CaseStatus::Skipped),
            _ => None,
        };
        test.status = test.status.max(status);
        let line = event.output.trim_start();
        if test.output.len() < MAX_KEPT_OUTPUT && !line.starts_with("=== ") && !line.starts_with("--- ") {
            test.output.push_str(line);
        }
    }
    tests
}
