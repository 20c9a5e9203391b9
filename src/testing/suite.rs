//! All the test commands of a rule, and whether together they show that the tests pass.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::case::{self, TestCase, TestCounts};
use super::coverage::{TestedParts, UnrunTests};
use super::faults::{FaultKind, RunReview, TestFault};
use super::run::{RunReading, TestRun};
use super::sharing::TestCaller;
use super::site::{TestCommand, TestSite};
use crate::error::Result;
use crate::repo::RepoPath;
use crate::stack::{self, RepoView};

/// What a command's tests must show.
#[derive(Debug, Clone, Copy)]
pub struct TestDemand {
    pub at_least: u64,
    pub every_part: bool,
}

pub struct SuiteRun {
    /// The commands that were given, in order, then those of workspaces' members that they left out.
    pub runs: Vec<(TestCommand, Arc<TestRun>)>,
    /// By id.
    pub cases: Vec<TestCase>,
    pub counts: TestCounts,
    pub faults: Vec<TestFault>,
    /// No command found a test, and the source has none either.
    pub has_no_tests: bool,
}

/// Runs test commands in the caller's repository, whose files `view` shows.
pub fn run_suite(
    view: &dyn RepoView,
    mut commands: Vec<TestCommand>,
    demand: TestDemand,
    caller: &TestCaller,
) -> Result<SuiteRun> {
    let scratch = caller.options.scratch.as_ref();
    let site = TestSite::read(
        view,
        caller.repo.root(),
        scratch,
        scratch.is_none() || caller.options.retries_in_scratch,
    )?;
    let untidy = site.runners.values().flat_map(|runner| &runner.env_unless_ignored);
    for (path, variables) in untidy {
        if !caller.repo.is_ignored(&RepoPath::new(path)?)? {
            commands.iter_mut().for_each(|command| command.env.extend(variables.clone()));
        }
    }
    caller.note_tree()?;
    let (roots, members) = (view.get(&stack::PARTS)?, view.get(&stack::MEMBERS)?);
    let parts = TestedParts::new(view, roots.iter().chain(members.iter()), &site.sources)?;
    let run_all = |commands: Vec<TestCommand>| -> Result<Vec<_>> {
        // Each is started, even if an earlier one is still running when the call must answer.
        let run = |command| caller.run(&site, &command).map(|run| (command, run));
        commands.into_par_iter().map(run).collect::<Vec<_>>().into_iter().collect()
    };
    let not_run = |runs: &[(TestCommand, Arc<TestRun>)]| match demand.every_part {
        true => parts.not_run(runs.iter().map(|(command, run)| (command, &**run))),
        false => Vec::new(),
    };
    let mut runs = run_all(commands)?;
    let left_out = not_run(&runs).into_iter().filter_map(|tests| own_command(&tests, &runs.first()?.0));
    let left_out: IndexSet<_> =
        left_out.filter(|command| runs.iter().all(|(done, _)| done != command)).collect();
    runs.extend(run_all(Vec::from_iter(left_out))?);

    let cases = case::merged(runs.iter().flat_map(|(_, run)| run.cases.iter().cloned()));
    let unnamed = runs.iter().fold(TestCounts::default(), |sum, (_, run)| sum.plus(run.unnamed));
    let counts = TestCounts::of(&cases, unnamed);
    let (mut faults, mut has_no_tests) = (Vec::new(), site.sources.required().next().is_none());
    for (index, (command, run)) in runs.iter().enumerate() {
        let review = RunReview { view, site: &site, command, run, part: parts.part_of(command) };
        // A part without tests, such as a folder of assets, does not spoil the others' pass.
        let is_testless = review.found_nothing()
            && review.part.is_some_and(|part| match run.reading {
                RunReading::Read => !parts.has_tests(part),
                RunReading::NoReport | RunReading::BadReport(_) => parts.surely_has_no_tests(part),
            });
        has_no_tests &= is_testless;
        if !(demand.every_part && counts.passed > 0 && is_testless) {
            faults.extend(review.faults().into_iter().map(|fault| TestFault { run: Some(index), ..fault }));
        }
    }
    let mut told = HashSet::new();
    faults.retain(|fault| {
        told.insert((fault.path.clone(), fault.case.clone().unwrap_or_else(|| fault.message.clone())))
    });
    faults.extend(not_run(&runs).into_iter().map(unreached));
    if counts.passed < demand.at_least && faults.iter().all(|fault| fault.kind == FaultKind::Flaky) {
        let TestCounts { passed, skipped, .. } = counts;
        let message = format!(
            "{passed} tests passed and {skipped} were skipped, where at least {} must pass",
            demand.at_least
        );
        faults.push(TestFault::new(FaultKind::Failed, message, "write more tests"));
    }
    Ok(SuiteRun { runs, cases, counts, faults, has_no_tests })
}

/// A member's own command, run as the rule runs the others.
fn own_command(UnrunTests { part, .. }: &UnrunTests, like: &TestCommand) -> Option<TestCommand> {
    part.workspace.as_ref()?;
    let arguments = shlex::split(part.test.as_deref()?).filter(|words| !words.is_empty())?;
    Some(TestCommand { arguments, dir: part.dir.clone(), ..like.clone() })
}

fn unreached(UnrunTests { part, folder, file }: UnrunTests) -> TestFault {
    let (place, prefix) =
        if folder.is_empty() { ("the root", String::new()) } else { (folder, format!("{folder}/")) };
    let stack = &part.stack;
    let help = format!(
        "have a test command run them, or set `test` for `{prefix}{stack}` under `facts.stack_overrides.data`; \
         if they need not run, list them under `facts.test_sources.data.{stack}.optional`"
    );
    let message = format!("the {} tests of {place} were not run", part.title);
    TestFault { path: Some(file.to_owned()), ..TestFault::new(FaultKind::NotRun, message, help) }
}
