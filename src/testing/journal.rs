//! What plug-ins and shims write: one file of JSON lines for each process of a runner.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::case::ReportedCase;

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum JournalEvent {
    /// The first line. `runner` is a key of `test_runners`.
    Launch {
        runner: String,
        cwd: PathBuf,
    },
    /// A test or file begins. It has failed unless a `finish` or `case` with the same file and name follows.
    Start(ReportedCase),
    Finish(ReportedCase),
    Case(ReportedCase),
    Exit {
        code: i32,
    },
}

pub(super) struct Journal {
    pub runner: String,
    pub cwd: PathBuf,
    pub cases: Vec<ReportedCase>,
    pub exit_code: i32,
}

impl Journal {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut journal =
            Self { runner: String::new(), cwd: PathBuf::new(), cases: Vec::new(), exit_code: 0 };
        let mut running = IndexSet::new();
        for line in text.lines() {
            match serde_json::from_str(line).map_err(|error| error.to_string())? {
                JournalEvent::Launch { runner, cwd } => (journal.runner, journal.cwd) = (runner, cwd),
                JournalEvent::Start(case) => drop(running.insert((case.file, case.name))),
                JournalEvent::Finish(case) => drop(running.swap_remove(&(case.file, case.name))),
                JournalEvent::Case(case) => {
                    running.swap_remove(&(case.file.clone(), case.name.clone()));
                    journal.cases.push(case);
                }
                JournalEvent::Exit { code } => journal.exit_code = code,
            }
        }
        // That the whole run did not finish goes without saying if a test did not.
        if running.len() > 1 {
            running.swap_remove(&(None, Vec::new()));
        }
        let stopped = ReportedCase::general_failure("the runner stopped before it finished");
        journal.cases.extend(running.into_iter().map(|(file, name)| ReportedCase {
            file,
            name,
            ..stopped.clone()
        }));
        Ok(journal)
    }
}

pub(super) struct JournalWriter {
    file: File,
    /// Where a report that the runner writes itself belongs.
    pub report: PathBuf,
}

impl JournalWriter {
    /// Replaces any journal of the same name.
    pub fn launch(run: &Path, name: &str, runner: &str) -> io::Result<Self> {
        let path = run.join("journals").join(format!("{name}.jsonl"));
        let file = OpenOptions::new().create(true).write(true).truncate(true).open(&path)?;
        let mut writer = Self { file, report: path.with_extension("report") };
        writer.record(&JournalEvent::Launch { runner: runner.to_owned(), cwd: std::env::current_dir()? })?;
        Ok(writer)
    }

    /// A name that no other process of the run has.
    pub fn own_name() -> String {
        format!("{}-{}", jiff::Timestamp::now().as_millisecond(), std::process::id())
    }

    pub fn record(&mut self, event: &JournalEvent) -> io::Result<()> {
        self.file.write_all(format!("{}\n", serde_json::to_string(event)?).as_bytes())
    }
}
