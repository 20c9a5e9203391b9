//! What keeps one command's run from being a pass, in words.

use super::case::TestCase;
use super::locate::telling_lines;
use super::run::{RunEnding, RunReading, TestRun};
use super::site::{TestCommand, TestSite};
use crate::process;
use crate::stack::{Part, RepoView};

const ASK_FOR_REPORT: &str = "have the runner write JUnit XML or TAP into the folder $OVERSEER_TEST_REPORTS, \
    or JUnit XML to junit.xml, or add the runner to `facts.test_runners`";

/// Gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    Failed,
    /// Nothing is known of some tests.
    NotRun,
    /// It does not keep the run from passing.
    Flaky,
}

#[derive(Debug, Clone)]
pub struct TestFault {
    pub kind: FaultKind,
    /// The id of the one test that it is about.
    pub case: Option<String>,
    pub path: Option<String>,
    pub line: Option<u32>,
    pub message: String,
    pub help: String,
    /// The position of the run that it comes from.
    pub run: Option<usize>,
}

impl TestFault {
    pub fn new(kind: FaultKind, message: String, help: impl Into<String>) -> Self {
        Self { kind, case: None, path: None, line: None, message, help: help.into(), run: None }
    }
}

/// One run, with what is needed to explain it.
pub(super) struct RunReview<'a> {
    pub view: &'a dyn RepoView,
    pub site: &'a TestSite,
    pub command: &'a TestCommand,
    pub run: &'a TestRun,
    pub part: Option<&'a Part>,
}

impl RunReview<'_> {
    pub fn faults(&self) -> Vec<TestFault> {
        let Self { command, run, .. } = self;
        let counts = run.counts();
        let not_run = |message, help: String| vec![TestFault::new(FaultKind::NotRun, message, help)];
        if run.ending == RunEnding::ProgramMissing {
            let help = self.part.and_then(|part| part.install_help.clone().or(part.install.clone()));
            let message = format!("the program `{}` was not found", command.arguments[0]);
            return not_run(message, help.unwrap_or_else(|| "install it, or put it on PATH".to_owned()));
        }
        if let Some(help) = self.missing_dependencies() {
            return not_run(format!("{command} lacks something that it needs{}", self.last_lines()), help);
        }
        let mut faults = self.of_cases();
        let failed = |message| TestFault::new(FaultKind::Failed, message, "make the tests pass");
        let is_explained = run.failures().next().is_some();
        match (run.ending, &run.reading) {
            (RunEnding::TimedOut, _) => {
                faults.insert(
                    0,
                    failed(format!("{command} timed out after {:?}{}", command.timeout, self.last_lines())),
                );
            }
            _ if is_explained => {}
            (RunEnding::Signalled, _) => {
                faults.push(failed(format!("{command} was ended by a signal{}", self.last_lines())))
            }
            (RunEnding::Exited(code), _) if code != 0 => {
                faults.push(failed(format!("{command} exited {code}{}", self.last_lines())))
            }
            (_, RunReading::NoReport) => {
                let message = format!("{command} exited 0, but no test runner reported{}", self.last_lines());
                return not_run(message, ASK_FOR_REPORT.to_owned());
            }
            (_, RunReading::BadReport(cause)) => {
                return not_run(
                    format!("a report of {command} cannot be read: {cause}"),
                    ASK_FOR_REPORT.to_owned(),
                );
            }
            (_, RunReading::Read) if counts.passed == 0 || counts.failed > 0 => {
                let message = format!(
                    "{command} exited 0, but {} tests passed, {} failed and {} were skipped",
                    counts.passed, counts.failed, counts.skipped
                );
                let help = if counts.failed > 0 {
                    "make the tests pass"
                } else {
                    "at least one test must run and pass"
                };
                faults.push(TestFault::new(FaultKind::Failed, message, help));
            }
            (_, RunReading::Read) => {}
        }
        faults
    }

    /// Whether the command found no test to run, as opposed to failing.
    pub fn found_nothing(&self) -> bool {
        let run = self.run;
        run.counts().is_empty()
            && match (run.ending, &run.reading) {
                (RunEnding::Signalled | RunEnding::TimedOut, _) | (_, RunReading::BadReport(_)) => false,
                (RunEnding::Exited(0) | RunEnding::ProgramMissing, _) => true,
                (RunEnding::Exited(_), RunReading::Read) => run.found_no_test(),
                (RunEnding::Exited(_), RunReading::NoReport) => self.missing_dependencies().is_some(),
            }
    }

    fn of_cases(&self) -> Vec<TestFault> {
        // The output explains a failure that has no message, and is shown once.
        let mut output = Some(self.last_lines());
        let mut faults = Vec::new();
        for case in self.run.failures() {
            let cause = case.message.as_ref().map(|message| format!(": {message}")).or_else(|| output.take());
            let message = format!("{} failed{}", self.title(case), cause.unwrap_or_default());
            faults.push(about(case, TestFault::new(FaultKind::Failed, message, "make the tests pass")));
        }
        for case in self.run.cases.iter().filter(|case| case.flaky) {
            let cause = case.message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
            let message =
                format!("{} is flaky: it passed on a second run, after it failed{cause}", self.title(case));
            faults.push(about(
                case,
                TestFault::new(FaultKind::Flaky, message, "make it give the same result each time"),
            ));
        }
        faults
    }

    fn title(&self, case: &TestCase) -> String {
        match (case.name.join("::"), &case.file) {
            (name, _) if !name.is_empty() => format!("the test `{name}`"),
            (_, Some(_)) => "this file of tests".to_owned(),
            (_, None) => format!("the runner that {} starts", self.command),
        }
    }

    /// The remedy, if no test got to run for want of something that installing would bring.
    fn missing_dependencies(&self) -> Option<String> {
        let (part, run) = (self.part?, self.run);
        if run.cases.iter().any(|case| !case.name.is_empty()) || !run.unnamed.is_empty() {
            return None;
        }
        let output = run.output();
        let (found, _) = self.site.missing_dependencies.get(&part.stack)?.spans(&output).next()?;
        // Once the runner has started, what is missing may as well be the code under test.
        if run.failures().any(|case| case.file.is_some()) {
            let line = output[found.start..].lines().next()?;
            let module = line.split(['\'', '"']).nth(1)?.split(['.', '/']).next()?.to_lowercase();
            let manifest = self.view.read(part.manifest.as_deref()?).ok()??.to_lowercase().replace('-', "_");
            let module = module.replace('-', "_");
            let mut words = manifest.split(|c: char| !c.is_alphanumeric() && !"_@".contains(c));
            if !words.any(|word| word == module) {
                return None;
            }
        }
        let place = if part.prefix.is_empty() { String::new() } else { format!(" in {}", part.dir) };
        let install = part.install.as_ref()?;
        let tools = part.install_dev.as_ref().map(|more| format!(" and `{more}`")).unwrap_or_default();
        Some(format!("install the dependencies with `{install}`{tools}{place}"))
    }

    fn last_lines(&self) -> String {
        let end_of =
            |stream: &String| process::last_lines(&telling_lines(stream).collect::<Vec<_>>().join("\n"));
        [&self.run.stdout, &self.run.stderr].map(end_of).concat()
    }
}

fn about(case: &TestCase, fault: TestFault) -> TestFault {
    TestFault {
        case: (!case.name.is_empty()).then(|| case.id.clone()),
        path: case.file.clone(),
        line: case.line,
        ..fault
    }
}
