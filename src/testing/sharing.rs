//! One run of a command serves every rule, item and call that needs it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::job::{JobOrder, JobOutcome, TestJob, TestJobs};
use super::kept::{self, KeptPass};
use super::run::{self, TestRun};
use super::scratch::Scratch;
use super::site::{TestCommand, TestSite};
use crate::error::{Code, Error, Result};
use crate::process::{Cancel, Progress, lock};
use crate::repo::{Repo, Snapshot};

/// No error: the tests go on, and the same call again picks their result up.
pub const STILL_RUNNING: Code = Code("running");

#[derive(Debug, Clone, Default)]
pub struct TestOptions {
    pub reuse: TestReuse,
    pub jobs: Arc<TestJobs>,
    /// When the call began, if its client will not wait for ever.
    pub hurried_since: Option<Instant>,
    /// The copy in which commands run, if not in the repository itself.
    pub scratch: Option<Arc<Scratch>>,
    /// A failure is expected in a copy, so there a command is run once more only if this says so.
    pub retries_in_scratch: bool,
    /// Holds results back from being handed over, while a call makes one run after another.
    pub series: Option<Arc<TestSeries>>,
}

/// The runs of a call that has more to start. If it must answer first, the next call finds them all again.
#[derive(Debug, Default)]
pub struct TestSeries(Mutex<Vec<Arc<TestJob>>>);

impl TestSeries {
    /// Hands the results over. With `keeps_failures`, those in scratch copies were as expected, and are kept too.
    pub fn conclude(&self, options: &TestOptions, keeps_failures: bool) {
        for job in lock(&self.0).drain(..) {
            if keeps_failures {
                job.keep_scratch_result();
            }
            options.jobs.release(&job);
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TestReuse {
    /// For a tree that will not be seen again.
    #[default]
    Never,
    /// Keeps a pass, but runs even if one is kept.
    Fresh,
    Kept,
}

type SharedRun = Arc<OnceLock<Result<Arc<TestRun>>>>;

/// One call's runs on one state of a repository.
#[derive(Default)]
pub struct TestRuns {
    runs: Mutex<HashMap<TestCommand, SharedRun>>,
    tree: OnceLock<Arc<Snapshot>>,
    claimed: Mutex<Vec<Arc<TestJob>>>,
}

impl TestRuns {
    /// Whether the call will answer that it is not over, whatever else it finds.
    pub fn is_still_running(&self) -> bool {
        let goes_on =
            |run: &SharedRun| matches!(run.get(), Some(Err(error)) if error.code() == STILL_RUNNING);
        lock(&self.runs).values().any(goes_on)
    }

    /// Fails with `STILL_RUNNING` if any run goes on. Only otherwise do the others count as handed over.
    pub fn conclude(&self, options: &TestOptions) -> Result<()> {
        let runs = lock(&self.runs);
        let mut errors = runs.values().filter_map(|run| run.get()?.as_ref().err());
        if let Some(running) = errors.find(|error| error.code() == STILL_RUNNING) {
            return Err(running.clone());
        }
        let mut claimed = lock(&self.claimed);
        match &options.series {
            Some(series) => lock(&series.0).append(&mut claimed),
            None => claimed.drain(..).for_each(|job| options.jobs.release(&job)),
        }
        Ok(())
    }
}

/// The call that wants tests run.
pub struct TestCaller<'a> {
    pub repo: &'a Repo,
    pub runs: &'a TestRuns,
    pub options: &'a TestOptions,
    pub cancel: &'a Cancel,
    pub progress: &'a Progress,
}

impl TestCaller<'_> {
    /// Comes before any `run`, which could change the tree.
    pub(super) fn note_tree(&self) -> Result<()> {
        if self.options.reuse != TestReuse::Never && self.runs.tree.get().is_none() {
            let tree = kept::tree_of(self.repo)?;
            self.runs.tree.get_or_init(|| Arc::new(tree));
        }
        Ok(())
    }

    pub(super) fn run(&self, site: &TestSite, command: &TestCommand) -> Result<Arc<TestRun>> {
        let shared = lock(&self.runs.runs).entry(command.clone()).or_default().clone();
        shared.get_or_init(|| self.obtain(site, command)).clone()
    }

    fn obtain(&self, site: &TestSite, command: &TestCommand) -> Result<Arc<TestRun>> {
        let Some(tree) = self.runs.tree.get().cloned() else {
            return run::run(site, command, self.cancel).map(Arc::new);
        };
        let (setup, is_fresh) = (kept::setup_of(site, command), self.options.reuse == TestReuse::Fresh);
        let (site, command) = (site.clone(), command.clone());
        let mut order = JobOrder { site, command, tree, setup, is_fresh, changed_before: None };
        if !is_fresh && let Some(run) = KeptPass::of(&order.setup, &order.tree).read() {
            self.options.jobs.release_ended(&order);
            return Ok(Arc::new(run));
        }
        let place = if order.site.scratch.is_some() { " in a scratch copy" } else { "" };
        let doing = format!("running {}{place}", order.command);
        self.progress.report(lock(&self.runs.runs).len() as u64, None, &doing);
        loop {
            let (job, is_new) = self.options.jobs.join(&order);
            let had_ended = job.has_ended();
            let deadline = self.options.hurried_since.map(|since| since + order.site.reuse.answer_within.0);
            let Some(outcome) = job.wait(deadline, self.cancel) else {
                return Err(still_running(&order, &job));
            };
            let pickup = match outcome {
                Ok(outcome) if is_new && !job.is_repeat => Pickup::Result(Ok(outcome.run)),
                Ok(outcome) => Pickup::of(&order, &job, outcome, had_ended),
                Err(error) => Pickup::Result(Err(error)),
            };
            match pickup {
                Pickup::Result(result) => {
                    lock(&self.runs.claimed).push(job);
                    return result;
                }
                Pickup::Later => return Err(still_running(&order, &job)),
                Pickup::RunAgain(changed) => {
                    self.options.jobs.release(&job);
                    order.changed_before = changed;
                }
            }
        }
    }
}

/// What a call makes of a run that another call started.
enum Pickup {
    Result(Result<Arc<TestRun>>),
    /// The tree has changed since this call looked at it. The next call can tell whether the run did that.
    Later,
    /// With what changed during the run, if it was overtaken and not merely left behind.
    RunAgain(Option<Vec<String>>),
}

impl Pickup {
    fn of(order: &JobOrder, job: &TestJob, outcome: JobOutcome, had_ended: bool) -> Self {
        let changed = outcome.tree_after.differences(&job.tree);
        if outcome.tree_after != order.tree {
            return if had_ended || changed.is_empty() { Self::RunAgain(None) } else { Self::Later };
        }
        if (!changed.is_empty() || job.setup != order.setup) && !job.is_repeat {
            return Self::RunAgain(Some(changed));
        }
        if let Some(path) = outcome.edits.first() {
            let message =
                format!("{path} changed while {} ran, and again when it was run once more", order.command);
            let help =
                "call again when the editing is over; if the tests write this file, have git ignore it";
            return Self::Result(Err(Error::new(Code::CONFLICT, message).with_help(help)));
        }
        Self::Result(Ok(outcome.run))
    }
}

fn still_running(order: &JobOrder, job: &TestJob) -> Error {
    let message =
        format!("{} has been running for {} s, and goes on", order.command, job.started.elapsed().as_secs());
    Error::new(STILL_RUNNING, message)
        .with_help("make the same call again to pick the result up; edit nothing meanwhile")
}
