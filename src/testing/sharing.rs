//! One run of a command serves every rule and item that needs it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::run::{self, TestRun};
use super::site::{TestCommand, TestSite};
use crate::error::Result;
use crate::process::{Cancel, Progress, lock};

type SharedRun = Arc<OnceLock<Result<Arc<TestRun>>>>;

/// The runs on one state of one repository.
#[derive(Default)]
pub struct TestRuns(Mutex<HashMap<TestCommand, SharedRun>>);

/// The call that wants tests run.
pub struct TestCaller<'a> {
    pub runs: &'a TestRuns,
    pub cancel: &'a Cancel,
    pub progress: &'a Progress,
}

impl TestCaller<'_> {
    pub(super) fn run(&self, site: &TestSite, command: &TestCommand) -> Result<Arc<TestRun>> {
        let shared = lock(&self.runs.0).entry(command.clone()).or_default().clone();
        let start = || {
            self.progress.report(lock(&self.runs.0).len() as u64, None, &format!("running {command}"));
            run::run(site, command, self.cancel).map(Arc::new)
        };
        shared.get_or_init(start).clone()
    }
}
