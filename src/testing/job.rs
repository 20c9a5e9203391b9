//! A run on a thread of its own, which goes on when the call that started it has answered.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::kept::{self, KeptPass};
use super::run::{self, TestRun};
use super::site::{TestCommand, TestSite};
use crate::code::Language;
use crate::error::{Code, Error, Result};
use crate::process::{Cancel, lock};
use crate::repo::{Repo, Snapshot};
use crate::text;

const CANCEL_POLL: Duration = Duration::from_millis(25);
/// A result that no call has come back for is dropped.
const UNCLAIMED_FOR: Duration = Duration::from_mins(30);

/// The runs that are going on, or whose results have not been handed over.
#[derive(Debug, Default)]
pub struct TestJobs(Mutex<HashMap<JobKey, Arc<TestJob>>>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct JobKey {
    root: PathBuf,
    command: TestCommand,
    /// The digest of the tree, if the run is in a scratch copy.
    copy: Option<String>,
}

/// What to run, and on what.
#[derive(Clone)]
pub(super) struct JobOrder {
    pub site: TestSite,
    pub command: TestCommand,
    pub tree: Arc<Snapshot>,
    pub setup: String,
    pub is_fresh: bool,
    /// If this repeats a run that was overtaken, what changed during that one.
    pub changed_before: Option<Vec<String>>,
}

#[derive(Debug)]
pub(super) struct TestJob {
    pub tree: Arc<Snapshot>,
    pub setup: String,
    pub is_repeat: bool,
    is_in_scratch: bool,
    pub started: Instant,
    cancel: Cancel,
    waiters: AtomicUsize,
    outcome: Mutex<Option<(Instant, Result<JobOutcome>)>>,
    ended: Condvar,
}

#[derive(Debug, Clone)]
pub(super) struct JobOutcome {
    pub run: Arc<TestRun>,
    pub tree_after: Arc<Snapshot>,
    /// What changed during a repeated run, and is not its own output.
    pub edits: Vec<String>,
}

impl TestJobs {
    /// The command's job, and whether it was started just now.
    pub(super) fn join(&self, order: &JobOrder) -> (Arc<TestJob>, bool) {
        let mut jobs = lock(&self.0);
        jobs.retain(|_, job| !job.is_abandoned());
        let mut is_new = false;
        let job = jobs.entry(order.key()).or_insert_with(|| {
            is_new = true;
            TestJob::start(order.clone())
        });
        (job.clone(), is_new)
    }

    /// For a run whose result has been found in the cache.
    pub(super) fn release_ended(&self, order: &JobOrder) {
        let own = order.key();
        lock(&self.0).retain(|key, job| !(*key == own && job.has_ended()));
    }

    pub(super) fn release(&self, done: &Arc<TestJob>) {
        lock(&self.0).retain(|_, job| !Arc::ptr_eq(job, done));
    }
}

impl TestJob {
    fn start(order: JobOrder) -> Arc<Self> {
        let job = Arc::new(Self {
            tree: order.tree.clone(),
            setup: order.setup.clone(),
            is_repeat: order.changed_before.is_some(),
            is_in_scratch: order.site.scratch.is_some(),
            started: Instant::now(),
            cancel: Cancel::default(),
            waiters: AtomicUsize::new(0),
            outcome: Mutex::default(),
            ended: Condvar::new(),
        });
        let own = job.clone();
        thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| order.carry_out(&own.cancel)));
            let outcome = outcome.unwrap_or_else(|_| {
                Err(Error::new(Code::INTERNAL, "overseer has a bug in reading this test run"))
            });
            // Any scratch copy is to go before the caller does.
            drop(order);
            *lock(&own.outcome) = Some((Instant::now(), outcome));
            own.ended.notify_all();
        });
        job
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.outcome).is_some()
    }

    pub fn keep_scratch_result(&self) {
        if let (true, Some((_, Ok(outcome)))) = (self.is_in_scratch, &*lock(&self.outcome)) {
            KeptPass::of(&self.setup, &self.tree).keep(&outcome.run);
        }
    }

    fn is_abandoned(&self) -> bool {
        self.cancel.is_cancelled()
            || lock(&self.outcome).as_ref().is_some_and(|(ended, _)| ended.elapsed() > UNCLAIMED_FOR)
    }

    /// `None` at the deadline. If the last call that waits is cancelled, the run ends before this returns.
    pub fn wait(&self, deadline: Option<Instant>, cancel: &Cancel) -> Option<Result<JobOutcome>> {
        self.waiters.fetch_add(1, Ordering::SeqCst);
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let outcome = self.wait_unless(|| cancel.is_cancelled() || is_late());
        let is_last = self.waiters.fetch_sub(1, Ordering::SeqCst) == 1;
        let Err(cancelled) = cancel.check() else { return outcome };
        if is_last {
            self.cancel.cancel();
            self.wait_unless(|| false);
        }
        Some(Err(cancelled))
    }

    fn wait_unless(&self, gives_up: impl Fn() -> bool) -> Option<Result<JobOutcome>> {
        let mut outcome = lock(&self.outcome);
        while outcome.is_none() && !gives_up() {
            outcome = self.ended.wait_timeout(outcome, CANCEL_POLL).ok()?.0;
        }
        outcome.as_ref().map(|(_, outcome)| outcome.clone())
    }
}

impl JobOrder {
    fn key(&self) -> JobKey {
        let copy = self.site.scratch.is_some().then(|| self.tree.digest());
        JobKey { root: self.site.root.clone(), command: self.command.clone(), copy }
    }

    fn carry_out(&self, cancel: &Cancel) -> Result<JobOutcome> {
        let kept = KeptPass::of(&self.setup, &self.tree);
        let _turn = kept::take_turn(&self.site, &self.command, cancel)?;
        if !self.is_fresh
            && let Some(run) = kept.read()
        {
            return Ok(JobOutcome { run: Arc::new(run), tree_after: self.tree.clone(), edits: Vec::new() });
        }
        kept.forget();
        let run = run::run(&self.site, &self.command, cancel)?;
        let repo = Repo::open(&self.site.root)?;
        let tree_after =
            if self.site.scratch.is_some() { Snapshot::clone(&self.tree) } else { kept::tree_of(&repo)? };
        let changed = tree_after.differences(&self.tree);
        cancel.check()?;
        if changed.is_empty() && run.is_worth_keeping() {
            kept.keep(&run);
        }
        let edits = self
            .changed_before
            .as_ref()
            .map_or(Ok(Vec::new()), |before| edits_among(&repo, changed, before))?;
        Ok(JobOutcome { run: Arc::new(run), tree_after: Arc::new(tree_after), edits })
    }
}

/// Those of the paths that changed during a second run of a command which are not its own output.
///
/// A report or a log that git does not ignore changes in every run. It is known by that, by its
/// being untracked, and by its not being source code.
pub fn edits_among(repo: &Repo, mut changed: Vec<String>, changed_before: &[String]) -> Result<Vec<String>> {
    let kind = |path: &str| (text::dir_name(path).to_owned(), text::extension(path).to_owned());
    let recurring: HashSet<_> = changed_before.iter().map(|path| kind(path)).collect();
    let listing = repo.list(&|_| true)?;
    changed.retain(|path| {
        !recurring.contains(&kind(path))
            || listing.find(path).is_some_and(|entry| entry.tracked)
            || Language::of_path(path).is_some()
    });
    Ok(changed)
}
