//! Reports from a long call.

use std::sync::Arc;

type Listener = dyn Fn(u64, Option<u64>, &str) + Send + Sync;

/// Tells the caller how far a long call has come.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Listener>>);

impl Progress {
    /// The listener takes the steps done, the total if known, and what is happening.
    pub fn new(listener: impl Fn(u64, Option<u64>, &str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub fn report(&self, done: u64, total: Option<u64>, message: &str) {
        if let Some(listener) = &self.0 {
            listener(done, total, message);
        }
    }
}
