//! What every gate demands of a repository with tests: that they pass, and were not weakened since the pin.

use std::collections::{BTreeSet, HashSet};

use super::ledger::{Ledger, Pin};
use super::locked_tests;
use super::requirement::{Missing, TESTS_RULE};
use super::standing::{ItemState, JudgedGate};
use super::trial::Outcomes;
use crate::config::settings::Severity;
use crate::engine::Verdict;
use crate::rules::spec::Outcome;

/// The names by which the two demands are reported, and waived.
pub const TESTS_PASS: &str = "Tests pass";
pub const TESTS_INTACT: &str = "Tests are not weakened";

/// A receipt takes a larger suite to be older than its phase, and names only the files that the phase touched.
const MAX_UNTOUCHED_TESTS: usize = 1_000;

pub fn obstacles(outcomes: &Outcomes, judged: &JudgedGate, pin: Option<&Pin>) -> Vec<Missing> {
    let Some(suite) = &outcomes.suite else { return Vec::new() };
    // An item that says the same speaks for itself, and so does its waiver.
    let is_said = judged.standings.iter().any(|standing| {
        standing.state != ItemState::Verified
            && standing.rules.iter().any(|rule| rule.rule == TESTS_RULE && rule.params.is_empty())
    });
    let is_waived = pin.is_some_and(|pin| pin.failing_tests_waived.is_some());
    let tests = suite.tests.iter().filter(|tests| !is_said && !is_waived && tests.outcome != Outcome::Pass);
    let failing = tests.filter_map(|tests| faults(TESTS_PASS, tests).into_iter().next());
    failing.chain(suite.verdicts.iter().flat_map(|verdict| faults(TESTS_INTACT, verdict))).collect()
}

fn faults(demand: &str, verdict: &Verdict) -> Vec<Missing> {
    let errors = verdict.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let mut faults: Vec<Missing> = errors
        .map(|finding| {
            let place = finding.place().map(|place| format!("{place}: ")).unwrap_or_default();
            Missing::new(
                demand,
                format!("{place}{}", finding.message),
                finding.help.as_deref().unwrap_or("mend it"),
            )
        })
        .collect();
    if faults.is_empty() && (verdict.is_incomplete() || demand == TESTS_PASS) {
        let reason = verdict.reason.as_deref().unwrap_or("they did not run");
        let help = verdict.help.as_deref().filter(|help| *help != reason).unwrap_or("have the tests run");
        faults.push(Missing::new(demand, format!("`{}` was not run: {reason}", verdict.id), help));
    }
    faults
}

/// The tests that passed and that no earlier receipt names.
pub fn tests_to_record(outcomes: &Outcomes, ledger: &Ledger) -> BTreeSet<String> {
    let suite = outcomes.suite.as_ref().and_then(|suite| suite.tests.as_ref());
    let mut tests = suite.map(|suite| locked_tests::passed(&suite.cases)).unwrap_or_default();
    for id in ledger.phases.values().flat_map(|pin| &pin.receipt).flat_map(|receipt| &receipt.tests) {
        tests.remove(id);
    }
    if tests.len() > MAX_UNTOUCHED_TESTS {
        let changed: HashSet<&str> =
            outcomes.changes.iter().flat_map(|changes| &changes.files).map(|file| &*file.path).collect();
        tests.retain(|id| changed.contains(crate::testing::file_of(id)));
    }
    tests
}
