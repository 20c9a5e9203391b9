//! One test command, run and read. If a test fails it is run once more.

use std::collections::HashMap;
use std::io::ErrorKind;

use serde::{Deserialize, Serialize};

use super::case::{self, CaseStatus, TestCase, TestCounts};
use super::collect::{Collected, Collector};
use super::harness::Harness;
use super::libtest::LOG_OPTION_WARNING;
use super::site::{TestCommand, TestSite};
use crate::error::{Error, Result};
use crate::process::{self, Bounds, Cancel, Ending};

/// pytest's exit code for a project without tests.
const PYTEST_FOUND_NOTHING: i32 = 5;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestRun {
    /// By id.
    pub cases: Vec<TestCase>,
    /// What `facts.test_counts` found, where there are no cases.
    pub unnamed: TestCounts,
    pub ending: RunEnding,
    pub reading: RunReading,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunEnding {
    Exited(i32),
    Signalled,
    TimedOut,
    ProgramMissing,
}

/// Whether the run's results are known.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunReading {
    Read,
    NoReport,
    BadReport(String),
}

impl TestRun {
    pub fn counts(&self) -> TestCounts {
        TestCounts::of(&self.cases, self.unnamed)
    }

    pub fn exit_code(&self) -> Option<i32> {
        if let RunEnding::Exited(code) = self.ending { Some(code) } else { None }
    }

    pub(super) fn output(&self) -> String {
        format!("{}\n{}", self.stdout.trim_end(), self.stderr)
    }

    /// The runner reported, and had no test to run.
    pub(super) fn found_no_test(&self) -> bool {
        let is_orderly = matches!(self.exit_code(), Some(0 | PYTEST_FOUND_NOTHING));
        self.reading == RunReading::Read && self.counts().is_empty() && is_orderly
    }

    /// A failure is not, since a database may have been down.
    pub(super) fn is_worth_keeping(&self) -> bool {
        let counts = self.counts();
        self.exit_code() == Some(0) && counts.passed > 0 && counts.failed == 0 || self.found_no_test()
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = &TestCase> {
        self.cases.iter().filter(|case| case.status == CaseStatus::Failed)
    }
}

pub(super) fn run(site: &TestSite, command: &TestCommand, cancel: &Cancel) -> Result<TestRun> {
    let Some(scratch) = &site.scratch else { return with_second_attempt(site, command, cancel) };
    let workplace = scratch.workplace(cancel)?;
    let site = TestSite { root: workplace.root.clone(), ..site.clone() };
    let env = [&command.env[..], &workplace.env].concat();
    let run = with_second_attempt(&site, &TestCommand { env, ..command.clone() }, cancel)?;
    workplace.confirm().map(|()| run)
}

/// The whole command is repeated, since a test that fails only after another would pass alone.
fn with_second_attempt(site: &TestSite, command: &TestCommand, cancel: &Cancel) -> Result<TestRun> {
    let first = attempt(site, command, cancel)?;
    if !site.retries
        || first.ending == RunEnding::TimedOut
        || first.failures().all(|case| case.name.is_empty())
    {
        return Ok(first);
    }
    let mut second = attempt(site, command, cancel)?;
    if second.reading != RunReading::Read {
        return Ok(first);
    }
    let mut failures: HashMap<&str, &TestCase> =
        first.failures().filter(|case| !case.name.is_empty()).map(|case| (case.id.as_str(), case)).collect();
    for case in second.cases.iter_mut().filter(|case| case.status == CaseStatus::Passed) {
        if let Some(failure) = failures.remove(case.id.as_str()) {
            case.flaky = true;
            case.message.clone_from(&failure.message);
        }
    }
    // A test that the second run skipped or never reached has still failed.
    second.cases = case::merged(second.cases.into_iter().chain(failures.into_values().cloned()));
    Ok(second)
}

fn attempt(site: &TestSite, command: &TestCommand, cancel: &Cancel) -> Result<TestRun> {
    let cannot_prepare = |error| Error::io("prepare", "a temporary folder for the tests' reports", &error);
    let harness = Harness::create().map_err(cannot_prepare)?;
    let variables = harness.prepare(&site.asked_runners(), &command.env).map_err(cannot_prepare)?;
    let collector = Collector::new(site, command, &harness);

    let (cwd, program) = (site.folder(&command.dir), &command.arguments[0]);
    let mut child = process::command(program, &cwd);
    child.args(&command.arguments[1..]).current_dir(cwd).envs(variables);
    let bounds =
        Bounds { timeout: command.timeout, output: process::MAX_COMMAND_OUTPUT, cancel: cancel.clone() };
    let mut run = TestRun {
        cases: Vec::new(),
        unnamed: TestCounts::default(),
        ending: RunEnding::ProgramMissing,
        reading: RunReading::NoReport,
        stdout: String::new(),
        stderr: String::new(),
    };
    let finished =
        match process::run(&mut child, &[], &bounds, &site.shield.clone().passing(&command.secrets)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(run),
            finished => finished.map_err(|error| Error::io("run", program, &error))?,
        };
    cancel.check()?;
    run.ending = match finished.ending {
        Ending::Exited(code) => RunEnding::Exited(code),
        Ending::Signalled | Ending::Cancelled => RunEnding::Signalled,
        Ending::TimedOut => RunEnding::TimedOut,
    };
    (run.stdout, run.stderr) =
        (finished.stdout.plain_text(), finished.stderr.plain_text().replace(LOG_OPTION_WARNING, ""));
    Ok(match collector.collect(&run.output()) {
        Ok(Collected { was_read: false, .. }) => run,
        Ok(Collected { cases, unnamed, .. }) => TestRun { cases, unnamed, reading: RunReading::Read, ..run },
        Err(cause) => TestRun { reading: RunReading::BadReport(site.shield.mask.text(&cause)), ..run },
    })
}
