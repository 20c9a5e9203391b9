//! A verification in a process of its own, which goes on when the hook has had to answer.
//!
//! The hook writes an order, and the worker holds a lock on it for as long as it lives. Removing the order stops it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::{Deserialize, Serialize};

use super::verdict::{WorkStart, WorkVerdict, changed_since, judge};
use crate::clients::Record;
use crate::code::Language;
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeStatus, ChangedFile, Checkpoint, Repo};
use crate::tools::Context;
use crate::{paths, process, text};

const OUTCOME_POLL: Duration = Duration::from_millis(10);
const LONGEST_START: Duration = Duration::from_secs(10);
const ORDER_POLL: Duration = Duration::from_millis(250);
/// Tests that take longer may outlast the hook, which should then have what reading finds.
const READ_AFTER: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    id: String,
    tree: Checkpoint,
    /// How many the conversation had made.
    tool_calls: u64,
    /// Only in the hook that started it.
    #[serde(skip)]
    worker: Option<Child>,
}

#[derive(Serialize, Deserialize)]
struct Order {
    root: PathBuf,
    start: WorkStart,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum JobOutcome {
    /// With what reading has found.
    Running(WorkVerdict),
    Done(WorkVerdict),
    Failed(String),
}

impl Job {
    pub fn start(context: &Context, repo: &Repo, start: &WorkStart, tool_calls: u64) -> Result<Self> {
        let id = text::random_hex::<16>().map_err(|error| Error::io("name", "a verification", &error))?;
        let tree = repo.checkpoint()?;
        record(&id, "order")?.save_quickly(&Order { root: repo.root().to_owned(), start: start.clone() })?;
        let options = &context.host.options;
        let worker = env::current_exe().and_then(|program| {
            let mut command = Command::new(program);
            command
                .args(["claude", "hook", "run", "--job", &id])
                .args(options.trust_all.then_some("--trust"));
            command.args(options.config_file.iter().flat_map(|file| ["--config".as_ref(), file.as_os_str()]));
            process::detach(&mut command)
        });
        Ok(Self {
            id,
            tree,
            tool_calls,
            worker: Some(worker.map_err(|error| Error::io("start", "overseer", &error))?),
        })
    }

    /// Whether its outcome holds for the tree as it is now, to which the tests may have added their output.
    pub fn is_current(&self, repo: &Repo, tool_calls: u64) -> Result<bool> {
        let is_output = |file: &ChangedFile| {
            tool_calls == self.tool_calls
                && file.status == ChangeStatus::Added
                && Language::of_path(&file.path).is_none()
        };
        Ok(changed_since(repo, &self.tree)?.iter().all(is_output))
    }

    pub fn wait(&mut self, deadline: Instant) -> Result<JobOutcome> {
        let (order, outcome) = (record(&self.id, "order")?, record(&self.id, "outcome")?);
        loop {
            let is_alive = match &mut self.worker {
                Some(worker) => matches!(worker.try_wait(), Ok(None)),
                None => File::open(order.path())
                    .is_ok_and(|order| is_being_started(&order) || order.try_lock().is_err()),
            };
            match outcome.load()?.unwrap_or_else(|| JobOutcome::Running(WorkVerdict::default())) {
                JobOutcome::Running(_) if !is_alive => {
                    return Ok(JobOutcome::Failed(
                        "the process that verified the work ended without a result".into(),
                    ));
                }
                JobOutcome::Running(_) if Instant::now() < deadline => thread::sleep(OUTCOME_POLL),
                outcome => return Ok(outcome),
            }
        }
    }

    /// Stops the worker and its tests, if they still run.
    pub fn discard(self) {
        for file in ["order", "outcome"].iter().filter_map(|part| record(&self.id, part).ok()) {
            fs::remove_file(file.path()).ok();
        }
    }
}

/// Its worker may not have taken the lock yet.
fn is_being_started(order: &File) -> bool {
    let age = order.metadata().and_then(|order| order.modified()).map(|written| written.elapsed());
    matches!(age, Ok(Ok(age)) if age < LONGEST_START)
}

fn record(id: &str, part: &str) -> Result<Record> {
    Ok(Record::about(format!("{part}\0{id}").as_bytes(), &paths::cache_dir()?.join("sessions")))
}

/// The worker's whole life.
pub fn carry_out_job(context: &Context, id: &str) -> Result<()> {
    let (order, outcome) = (record(id, "order")?, record(id, "outcome")?);
    let Order { root, start } =
        order.load()?.ok_or_else(|| Error::new(Code::NOT_FOUND, "there is no such job"))?;
    let held = File::open(order.path()).and_then(|file| file.lock_shared().map(|()| file));
    let _held = held.map_err(|error| Error::io("lock", order.path(), &error))?;
    let (working, ended) = mpsc::channel::<()>();
    let verdict = Repo::open(&root).and_then(|repo| {
        thread::scope(|scope| {
            let read = || {
                judge(context, &repo, &start, false)
                    .and_then(|read| outcome.save_quickly(&JobOutcome::Running(read)))
            };
            let order = order.path();
            scope.spawn(move || attend(context, order, &ended, read));
            let _working = working;
            judge(context, &repo, &start, true)
        })
    });
    context.cancel.check()?;
    outcome
        .save_quickly(&verdict.map_or_else(|error| JobOutcome::Failed(error.to_string()), JobOutcome::Done))
}

/// Until the work has ended: gives an early word if it is slow, and stops it if its order is withdrawn.
fn attend(context: &Context, order: &Path, ended: &mpsc::Receiver<()>, read: impl FnOnce() -> Result<()>) {
    if ended.recv_timeout(READ_AFTER) == Err(RecvTimeoutError::Timeout) {
        // The full verdict meets the same error, and reports it.
        read().ok();
    }
    while ended.recv_timeout(ORDER_POLL) == Err(RecvTimeoutError::Timeout) {
        if !order.exists() {
            context.cancel.cancel();
        }
    }
}
