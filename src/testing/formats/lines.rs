//! Plain text, read with a table's patterns: a line for each test, or only counts.

use crate::stack::TablePattern;
use crate::testing::case::{CaseStatus, ReportedCase, TestCounts};
use crate::testing::tables::{CountPatterns, CountTable, LinePatterns};

pub fn parse(patterns: &LinePatterns, text: &str) -> Vec<ReportedCase> {
    let required = [(CaseStatus::Passed, &patterns.passed), (CaseStatus::Failed, &patterns.failed)];
    let skipped = patterns.skipped.iter().map(|pattern| (CaseStatus::Skipped, pattern));
    let mut cases = Vec::new();
    for (status, pattern) in required.into_iter().chain(skipped) {
        cases.extend(pattern.named(text, ["file", "line", "name"]).map(|[file, line, name]| ReportedCase {
            file: file.map(Into::into),
            line: line.and_then(|line| line.parse().ok()),
            name: vec![name.unwrap_or_default().to_owned()],
            status,
            ..ReportedCase::default()
        }));
    }
    cases
}

/// `None` if no pattern matches.
pub fn counts(table: &CountTable, text: &str) -> Option<TestCounts> {
    let sum = |pattern: &Option<TablePattern>| {
        pattern.as_ref()?.captured(text).filter_map(|number| number.parse().ok()).reduce(u64::saturating_add)
    };
    let of_runner = |CountPatterns { passed, failed, skipped, total, not_passed }: &CountPatterns| {
        let numbers = [passed, failed, skipped, total, not_passed].map(sum);
        let [passed, failed, skipped, total, not_passed] = numbers.map(Option::unwrap_or_default);
        let passed = passed.saturating_add(total.saturating_sub(not_passed).saturating_sub(failed));
        let counts = TestCounts { passed, failed, skipped: skipped.saturating_add(not_passed) };
        numbers.iter().any(Option::is_some).then_some(counts)
    };
    table.values().filter_map(of_runner).reduce(TestCounts::plus)
}
