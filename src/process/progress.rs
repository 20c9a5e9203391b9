//! Reports from a long call.

use std::sync::{Arc, OnceLock};

type Listener = dyn Fn(u64, Option<u64>, &str) + Send + Sync;

/// Set only where the process makes one call, so that every wait is that call's.
static HEARS_OF_WAITS: OnceLock<Progress> = OnceLock::new();

/// Says what this process is waiting for, from code too deep to have a call's `Progress`.
pub fn report_wait(message: &str) {
    if let Some(progress) = HEARS_OF_WAITS.get() {
        progress.report(0, None, message);
    }
}

/// Tells the caller how far a long call has come.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Listener>>);

impl Progress {
    /// The listener takes the steps done, the total if known, and what is happening.
    pub fn new(listener: impl Fn(u64, Option<u64>, &str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub fn hear_of_waits(&self) {
        HEARS_OF_WAITS.get_or_init(|| self.clone());
    }

    pub fn report(&self, done: u64, total: Option<u64>, message: &str) {
        if let Some(listener) = &self.0 {
            listener(done, total, message);
        }
    }
}
