//! Runs the base's tests against the new code, and judges the pack `integrity` with what that shows.

mod evidence;
mod outcomes;
mod trees;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use evidence::{Evidence, Replayed};
pub use outcomes::TESTS_RULE;
pub use trees::Trees;

use crate::config::settings::Severity;
use crate::engine::{Cause, Commands, Exempt, Finding, Options, Run, Verdict};
use crate::error::Result;
use crate::integrity::{self, SIGNS, Sign, TestChanges};
use crate::rules::spec::Outcome;
use crate::rules::{Binding, RuleGraph};
use crate::testing::{TestOptions, TestSeries};

/// The rule that stands for the second run.
const BASE_TESTS_RULE: &str = "integrity/base-tests";

pub struct Examined {
    /// That of `tests/pass`, with the baseline applied. `None` if the repository has no tests.
    pub tests: Option<Verdict>,
    /// Those of the pack `integrity`.
    pub verdicts: Vec<Verdict>,
    pub summary: TestSummary,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct TestSummary {
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    /// Ids, since the base.
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub changed: Vec<String>,
}

/// `run` must be about a change. `policy` is the base's rules, so that a change has no say in how it is judged.
pub fn examine(run: &Run, policy: &Arc<RuleGraph>) -> Result<Examined> {
    let series = Arc::new(TestSeries::default());
    let tests = TestOptions { series: Some(series.clone()), ..run.options().tests.clone() };
    let options = Options { tests, only_paths: None, folder: None, ..run.options().clone() };
    let today = Run::new(run.graph(), run.repo(), options.clone());
    let by_policy = if policy.digest == run.graph().digest {
        run.clone()
    } else {
        Run::new(policy, run.repo(), run.options().clone())
    };

    let mut changes = integrity::read(&*by_policy.view())?;
    let tests = run_tests(&today, Exempt::WaivedAndBaselined)?;
    let runner = Run::new(policy, run.repo(), options.clone());
    let replayed = match &tests {
        Some(tests) if options.commands == Commands::Run => {
            let trees = Trees::of(&by_policy)?;
            Evidence { trees: &trees, runner: &runner, today: &today, changes: &mut changes }.gather(tests)?
        }
        _ => Replayed::NotAskedFor,
    };
    let TestChanges { mut signs, added, removed, changed } = changes;
    if !matches!(replayed, Replayed::Done) {
        signs = signs.into_iter().map(Sign::by_reading_alone).collect();
    }
    let mut verdicts = judge(&runner, signs)?;
    if let Some(verdict) = verdicts.iter_mut().find(|verdict| *verdict.id == *BASE_TESTS_RULE) {
        describe(verdict, replayed);
    }
    let holds = |verdict: &Verdict| {
        !verdict.is_incomplete() && verdict.findings.iter().all(|finding| finding.severity < Severity::Error)
    };
    series.conclude(&options.tests, verdicts.iter().chain(&tests).all(holds));

    let count =
        |name: &str| tests.as_ref().and_then(|tests| tests.measures.get(name)?.as_u64()).unwrap_or_default();
    let summary = TestSummary {
        passed: count("passed"),
        failed: count("failed"),
        skipped: count("skipped"),
        added,
        removed,
        changed,
    };
    Ok(Examined { tests, verdicts, summary })
}

/// The verdict of `tests/pass`, or `None` if the repository has no tests.
pub fn run_tests(run: &Run, exempt: Exempt) -> Result<Option<Verdict>> {
    if run.options().commands == Commands::LeftOut {
        let reason = "the tests were not run, so this says nothing of whether they pass";
        return Ok(Some(
            Verdict::new(TESTS_RULE, Outcome::NotRun).because(Some(Cause::CommandsLeftOut), reason),
        ));
    }
    let has_test_files = run.has("test_files")?;
    if !run.has("test_commands")? {
        let help = "set `test` under `facts.stack_overrides.data.STACK` to the command that runs them";
        let finding = Finding::unchecked(
            TESTS_RULE,
            "the repository has tests, and no command that runs them was found",
        );
        return Ok(has_test_files
            .then(|| Verdict::of(TESTS_RULE, vec![Finding { help: Some(help.into()), ..finding }])));
    }
    let verdict = run.judge_leniently(&[Binding::of(TESTS_RULE)], exempt)?.pop();
    // Every Go module and Python package has a test command, whether or not it has tests.
    Ok(verdict.filter(|verdict| verdict.cause != Some(Cause::NoTests)))
}

fn judge(run: &Run, signs: Vec<Sign>) -> Result<Vec<Verdict>> {
    run.provide(&SIGNS, signs)?;
    let ids = run.graph().named("integrity/*")?.into_iter().filter(|id| run.graph().is_on(id));
    // A baseline is for what was there before, which no sign was.
    run.judge_leniently(&ids.map(Binding::of).collect::<Vec<_>>(), Exempt::Waived)
}

/// A rule that had nothing to go by has not passed.
fn describe(verdict: &mut Verdict, replayed: Replayed) {
    let (outcome, cause, reason) = match replayed {
        Replayed::Done => return,
        Replayed::NotAskedFor => (Outcome::Skipped, Cause::CommandsLeftOut, "no test was run".to_owned()),
        Replayed::NotNeeded => (
            Outcome::Skipped,
            Cause::NothingToExamine,
            "no test of the base, and no setting of theirs, changed".to_owned(),
        ),
        Replayed::Impossible(cause) => (
            Outcome::NotRun,
            Cause::TestsUnknown,
            format!(
                "the tests do not run in a scratch copy; see `facts.scratch_copy` for what a copy takes along. {cause}"
            ),
        ),
    };
    *verdict = Verdict { outcome, ..verdict.clone() }.because(Some(cause), reason);
}
