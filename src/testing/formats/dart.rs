//! The events of the JSON reporter of `dart test` and `flutter test`.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use crate::testing::case::{CaseStatus, ReportedCase};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum DartEvent {
    Suite {
        suite: Suite,
    },
    TestStart {
        test: Test,
    },
    Error {
        #[serde(rename = "testID")]
        test: u64,
        error: String,
    },
    TestDone {
        #[serde(rename = "testID")]
        test: u64,
        result: String,
        /// It stands for loading a file, or for `setUpAll`.
        hidden: bool,
        skipped: bool,
    },
}

#[derive(Deserialize)]
struct Suite {
    id: u64,
    path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    id: u64,
    name: String,
    #[serde(rename = "suiteID")]
    suite: u64,
    line: Option<u32>,
    /// Given where `line` is in a helper, such as `testWidgets`.
    root_line: Option<u32>,
}

pub fn parse(report: &str) -> Vec<ReportedCase> {
    let (mut paths, mut cases) = (HashMap::new(), BTreeMap::<u64, ReportedCase>::new());
    for event in report.lines().filter_map(|line| serde_json::from_str(line).ok()) {
        match event {
            DartEvent::Suite { suite } => drop(paths.insert(suite.id, suite.path)),
            DartEvent::TestStart { test } => {
                let file = paths.get(&test.suite).cloned().flatten().map(Into::into);
                // It has failed unless it is seen to end.
                let (line, status) = (test.root_line.or(test.line), CaseStatus::Failed);
                cases.insert(
                    test.id,
                    ReportedCase { file, line, name: vec![test.name], status, ..ReportedCase::default() },
                );
            }
            // One may follow its test's end.
            DartEvent::Error { test, error } => {
                let case = cases.entry(test).or_default();
                case.status = CaseStatus::Failed;
                case.message.get_or_insert(error);
            }
            DartEvent::TestDone { result, .. } if result != "success" => {}
            DartEvent::TestDone { test, hidden: true, .. } => drop(cases.remove(&test)),
            DartEvent::TestDone { test, skipped, .. } => {
                cases.entry(test).or_default().status =
                    if skipped { CaseStatus::Skipped } else { CaseStatus::Passed };
            }
        }
    }
    cases.into_values().collect()
}
