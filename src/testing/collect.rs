//! Gathers the cases of one run of a command: from journals, else from reports, else from its output.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::case::{self, CaseStatus, ReportedCase, TestCase, TestCounts};
use super::formats::{self, lines, tap};
use super::harness::Harness;
use super::journal::Journal;
use super::locate::CaseLocator;
use super::site::{TestCommand, TestSite, paths_below};
use super::sources::is_within;
use super::tables::{ReportFormat, Runner};
use crate::{repo, text};

/// The runner whose `reports` a rule's own are added to.
const ANY_JUNIT: &str = "junit";

/// What could be read of a run.
#[derive(Default)]
pub(super) struct Collected {
    pub cases: Vec<TestCase>,
    pub unnamed: TestCounts,
    /// Whether any runner was heard from, if only to say that it found no test.
    pub was_read: bool,
}

/// A report's file, with the folder that its glob started from, and when it was written.
type ReportFiles = BTreeMap<PathBuf, (PathBuf, Option<SystemTime>)>;

pub(super) struct Collector<'a> {
    site: &'a TestSite,
    command: &'a TestCommand,
    harness: &'a Harness,
    locator: CaseLocator<'a>,
    /// The command's folder, and each below it that leads to tests.
    folders: BTreeSet<PathBuf>,
    /// A report that an earlier run left proves nothing.
    stale: ReportFiles,
}

impl<'a> Collector<'a> {
    /// Must be made before the command starts.
    pub fn new(site: &'a TestSite, command: &'a TestCommand, harness: &'a Harness) -> Self {
        let below = site.sources.files.keys().flat_map(|path| text::ancestors(text::dir_name(path)));
        let below: BTreeSet<&str> = below.filter(|dir| is_within(dir, &command.dir)).collect();
        let folders = below.into_iter().chain([command.dir.as_str()]).map(|dir| site.folder(dir)).collect();
        let locator = CaseLocator::new(site);
        let mut collector = Self { site, command, harness, locator, folders, stale: ReportFiles::new() };
        let stale =
            site.runners.iter().flat_map(|(name, runner)| collector.report_files(name, runner)).collect();
        collector.stale = stale;
        collector
    }

    pub fn collect(&self, output: &str) -> Result<Collected, String> {
        let mut journals = self.journals()?;
        for is_last_resort in [false, true] {
            let heard = runners_with(&journals, |_| true);
            if is_last_resort && !heard.is_empty() {
                break;
            }
            let rows = self.site.runners.iter().filter(|(name, _)| !heard.contains(*name));
            for (name, runner) in rows.filter(|(_, runner)| runner.last_resort == is_last_resort) {
                journals.extend(self.reports(name, runner)?);
            }
        }
        let mut was_read = !journals.is_empty();
        let mut cases = self.located(journals, output);
        if !was_read {
            cases = self.printed(output);
            was_read = !cases.is_empty();
        }
        // Beside cases, a user's counts may be of the same tests. They can then only tell of a failure.
        let unnamed = match lines::counts(&self.site.counts, output) {
            counts if cases.is_empty() => counts,
            _ if cases.iter().any(|case| case.status == CaseStatus::Failed) => None,
            counts => counts.map(|counts| TestCounts { failed: counts.failed, ..TestCounts::default() }),
        };
        Ok(Collected {
            cases: case::merged(cases),
            was_read: was_read || unnamed.is_some(),
            unnamed: unnamed.unwrap_or_default(),
        })
    }

    fn journals(&self) -> Result<Vec<Journal>, String> {
        let listing =
            fs::read_dir(self.harness.folder.join("journals")).map_err(|error| error.to_string())?;
        let paths = listing.flatten().map(|entry| entry.path());
        let mut journals = Vec::new();
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl")) {
            let mut journal =
                Journal::parse(&read(&path)?).map_err(|cause| format!("a plug-in's journal: {cause}"))?;
            let report = path.with_extension("report");
            if let Some(runner) = self.site.runners.get(&journal.runner).filter(|_| report.is_file()) {
                let unfinished =
                    |cause| vec![ReportedCase::general_failure(format!("its report is broken off: {cause}"))];
                journal.cases.extend(formats::parse(runner, &read(&report)?).unwrap_or_else(unfinished));
            }
            journals.push(journal);
        }
        Ok(journals)
    }

    fn located(&self, journals: Vec<Journal>, output: &str) -> Vec<TestCase> {
        let explained = runners_with(&journals, |case| case.status == CaseStatus::Failed);
        let details: HashMap<_, _> = explained
            .iter()
            .filter_map(|name| self.site.runners.get(name))
            .flat_map(|runner| details(runner, output))
            .collect();
        let mut cases = Vec::new();
        for Journal { runner, cwd, cases: mut reported, exit_code } in journals {
            // Here a runner's own exit code is known, whatever the command around it does with that.
            if exit_code != 0 && !explained.contains(&runner) {
                reported.push(ReportedCase { status: CaseStatus::Failed, ..ReportedCase::default() });
            }
            for case in
                reported.iter_mut().filter(|case| case.status == CaseStatus::Failed && case.message.is_none())
            {
                case.message = details.get(&case.name).cloned();
            }
            cases.extend(self.locator.cases(&runner, &cwd, reported));
        }
        cases
    }

    fn report_files(&self, name: &str, runner: &Runner) -> ReportFiles {
        let own = if name == ANY_JUNIT { self.command.reports.as_slice() } else { &[] };
        let start = self.site.folder(&self.command.dir);
        let mut files = ReportFiles::new();
        for written in runner.reports.iter().chain(own) {
            let pattern = self.harness.fill(written);
            // Such a glob looks below each folder already.
            let is_anchored = Path::new(&pattern).is_absolute() || pattern.starts_with("**");
            for folder in self.folders.iter().filter(|folder| !is_anchored || **folder == start) {
                let paths = paths_below(folder, &pattern);
                let is_ours = |path: &PathBuf| {
                    path.starts_with(&self.site.root) || path.starts_with(&self.harness.folder)
                };
                for path in paths.filter_map(|path| dunce::canonicalize(path).ok()).filter(is_ours) {
                    let written = path.metadata().and_then(|metadata| metadata.modified()).ok();
                    files.insert(path, (folder.clone(), written));
                }
            }
        }
        files
    }

    /// Each report that the command wrote, as the journal of a runner that exited 0.
    fn reports(&self, name: &str, runner: &Runner) -> Result<Vec<Journal>, String> {
        let is_fresh = |(path, (_, written)): &(PathBuf, (PathBuf, _))| {
            self.stale.get(path).is_none_or(|(_, then)| then != written)
        };
        let cases = |(path, (folder, _)): (PathBuf, (PathBuf, _))| {
            let shown =
                path.strip_prefix(&self.site.root).unwrap_or(Path::new(path.file_name().unwrap_or_default()));
            let reported = formats::parse(runner, &read(&path)?)
                .map_err(|cause| format!("{}: {cause}", shown.display()))?;
            Ok(Journal { runner: name.to_owned(), cwd: folder, cases: reported, exit_code: 0 })
        };
        self.report_files(name, runner).into_iter().filter(is_fresh).map(cases).collect()
    }

    fn printed(&self, output: &str) -> Vec<TestCase> {
        let cwd = self.site.folder(&self.command.dir);
        let mut cases = Vec::new();
        for (name, runner) in self.site.runners.iter() {
            let reported = match (&runner.lines, runner.format) {
                (Some(patterns), _) => {
                    self.locator.defined(formats::with_groups(runner, lines::parse(patterns, output)))
                }
                (None, Some(ReportFormat::Tap)) if runner.launch.is_empty() => {
                    self.locator.mentioned(tap::parse(output))
                }
                (None, _) => Vec::new(),
            };
            cases.extend(self.locator.cases(name, &cwd, reported));
        }
        cases
    }
}

fn runners_with(journals: &[Journal], is_wanted: fn(&ReportedCase) -> bool) -> HashSet<String> {
    let having = journals.iter().filter(|journal| journal.cases.iter().any(is_wanted));
    having.map(|journal| journal.runner.clone()).collect()
}

/// Why tests failed, by their names, for a runner that only prints that.
fn details(runner: &Runner, output: &str) -> Vec<(Vec<String>, String)> {
    let found = runner.details.iter().flat_map(|pattern| pattern.named(output, ["name", "message"]));
    let cases = found.map(|[name, message]| ReportedCase {
        name: name.map(str::to_owned).into_iter().collect(),
        message: message.map(str::to_owned),
        ..ReportedCase::default()
    });
    let cases = formats::with_groups(runner, cases.collect());
    cases.into_iter().filter_map(|case| Some((case.name, case.message?))).collect()
}

fn read(path: &Path) -> Result<String, String> {
    let bytes = repo::open_regular(path).and_then(|file| repo::read_bounded(file, repo::MAX_FILE_BYTES));
    Ok(text::decode(&bytes.map_err(|error| format!("{}: {error}", path.display()))?).into_owned())
}
