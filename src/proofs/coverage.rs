//! How much of the project's own code its tests run, as their runner reports it.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, SystemTime};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::commands::words_of;
use super::coverage_report::CoverageReport;
use super::launcher::{Launch, Launcher};
use crate::config::settings::Many;
use crate::error::{Error, Result};
use crate::integrity::TestLayout;
use crate::process::TemporaryFolder;
use crate::stack::{self, RepoView, TablePattern, TypedFact};
use crate::{repo, text};

const TIMEOUT: Duration = Duration::from_mins(30);
/// A file's clock is coarser than the system's.
const CLOCK_SLACK: Duration = Duration::from_millis(20);

pub(super) static COVERAGE_RUNNERS: TypedFact<IndexMap<String, CoverageRunner>> =
    TypedFact::table("coverage_runners");

/// Texts may hold `{reports}`, an empty folder. Every file that is written there is read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CoverageRunner {
    /// Looked for in the test command, or in the script of package.json that it stands for.
    find: TablePattern,
    /// Commands, in which `{before}`, `{found}` and `{after}` are the pieces of that one, and `{group}` is the first group.
    run: Many<String>,
    #[serde(default)]
    env: IndexMap<String, String>,
    /// Globs of reports elsewhere, from the command's folder.
    #[serde(default)]
    reports: Many<String>,
    /// What to do if it gives no report.
    help: String,
}

#[derive(Debug, Clone)]
pub enum Coverage {
    Measured { percent: f64, least_covered: String },
    Unknown { cause: String, help: String },
}

/// `commands` are the test commands, each with its folder.
pub fn measure_coverage(
    view: &dyn RepoView,
    launcher: &Launcher,
    commands: &[(String, String)],
) -> Result<Coverage> {
    let (runners, layout) = (view.get(&COVERAGE_RUNNERS)?, TestLayout::of(view)?);
    let mut sources = stack::sources_below(view, "")?;
    sources.retain(|path| !layout.is_test_file(path));
    let (mut totals, index) = (HashMap::<&str, (u64, u64)>::new(), SourceIndex::of(&sources));
    for (dir, command) in commands {
        let line = script_behind(view, dir, command).unwrap_or_else(|| command.clone());
        let (mut report, mut failure) = (CoverageReport::default(), None);
        for runner in runners.values().filter(|runner| runner.find.is_in(&line)) {
            let account = runner.run(launcher, dir, &line, &mut report)?;
            if !report.0.is_empty() {
                break;
            }
            failure.get_or_insert((account, runner.help.clone()));
        }
        if report.0.is_empty() {
            let (account, help) = failure.unwrap_or_default();
            return Ok(Coverage::Unknown {
                cause: format!("the tests gave no report of their coverage{account}"),
                help,
            });
        }
        for (file, units) in &report.0 {
            let file = Path::new(file)
                .strip_prefix(&launcher.workplace.root)
                .map_or(file.into(), Path::to_string_lossy);
            let Some(source) = index.find(dir, &file, view)? else { continue };
            let total = totals.entry(source).or_default();
            for (statements, has_run) in units.values() {
                *total = (total.0 + statements * u64::from(*has_run), total.1 + statements);
            }
        }
    }
    let (covered, all) = totals.values().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    let least =
        totals.iter().filter(|_| all > 0).max_by_key(|(path, (covered, all))| (all - covered, **path));
    Ok(match least {
        Some((path, _)) => Coverage::Measured {
            percent: 100.0 * covered as f64 / all as f64,
            least_covered: (*path).to_owned(),
        },
        None => Coverage::Unknown {
            cause: "the report of coverage names none of the project's own code".to_owned(),
            help: "have the tests run it".to_owned(),
        },
    })
}

/// What `npm test` and its like stand for.
fn script_behind(view: &dyn RepoView, dir: &str, command: &str) -> Option<String> {
    command.ends_with(" run test").then_some(())?;
    let manifest = view.load(format!("{dir}/package.json").trim_start_matches("./"), None).ok()??;
    manifest.pointer("/scripts/test")?.as_str().map(str::to_owned)
}

impl CoverageRunner {
    /// Gives an account of a command that failed.
    fn run(&self, launcher: &Launcher, dir: &str, line: &str, report: &mut CoverageReport) -> Result<String> {
        let folder = TemporaryFolder::create("overseer-coverage-")
            .map_err(|error| Error::io("create", "a folder for the report of coverage", &error))?;
        let (reports, started) = (folder.path().to_string_lossy(), SystemTime::now());
        let (found, group) = self.find.spans(line).next().unwrap_or_default();
        let env: Vec<_> = self
            .env
            .iter()
            .map(|(name, value)| (name.clone(), value.replace("{reports}", &reports)))
            .collect();
        let mut account = String::new();
        for command in self.run.iter() {
            let command = (command.replace("{reports}", &shlex::try_quote(&reports).unwrap_or_default()))
                .replace("{before}", &line[..found.start])
                .replace("{found}", &line[found.clone()])
                .replace("{group}", &line[group.clone()])
                .replace("{after}", &line[found.end..]);
            let env = [&env[..], &[("CI".to_owned(), "true".to_owned())]].concat();
            let bin = Some("node_modules/.bin".to_owned());
            let ended = launcher.run(
                &Launch { arguments: words_of(&command), dir: dir.to_owned(), env, bin, timeout: TIMEOUT },
                drop,
            );
            launcher.cancel.check()?;
            if !ended.has_succeeded && account.is_empty() {
                account = format!(": `{}` {}", text::shorten(&command, 120), ended.account);
            }
        }
        let below = |folder: &Path, glob: &str| {
            format!("{}/{glob}", glob::Pattern::escape(&folder.to_string_lossy()))
        };
        let elsewhere = self.reports.iter().map(|glob| below(&launcher.workplace.root.join(dir), glob));
        for path in elsewhere
            .chain([below(folder.path(), "[!.]*")])
            .filter_map(|glob| glob::glob(&glob).ok())
            .flatten()
            .flatten()
        {
            // One that an earlier run left proves nothing.
            let is_fresh =
                path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at + CLOCK_SLACK >= started);
            let bytes =
                repo::open_regular(&path).and_then(|file| repo::read_bounded(file, repo::MAX_FILE_BYTES));
            if let (true, Ok(bytes)) = (is_fresh, bytes) {
                report.read(&text::decode(&bytes));
            }
        }
        Ok(account)
    }
}

/// Reports name a file from its source root or by its import path, which share only their ends with its path.
struct SourceIndex<'s>(HashMap<&'s str, Vec<&'s str>>);

impl<'s> SourceIndex<'s> {
    fn of(sources: &'s [String]) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        sources.iter().for_each(|path| by_name.entry(text::base_name(path)).or_default().push(path.as_str()));
        Self(by_name)
    }

    fn find(&self, dir: &str, reported: &str, view: &dyn RepoView) -> Result<Option<&'s str>> {
        let alike = self.0.get(text::base_name(reported)).map_or(&[][..], Vec::as_slice);
        for path in [format!("{dir}/{reported}").trim_start_matches("./"), reported] {
            if view.exists(path)? {
                return Ok(alike.iter().find(|own| **own == path).copied());
            }
        }
        if reported.starts_with(['/', '.']) || reported.contains("node_modules/") {
            return Ok(None);
        }
        let shared =
            |own: &&&str| own.rsplit('/').zip(reported.rsplit('/')).take_while(|(a, b)| a == b).count();
        Ok(alike.iter().max_by_key(|own| (shared(own), std::cmp::Reverse(own.len()))).copied())
    }
}
