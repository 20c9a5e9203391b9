//! A limit on the values that are kept after the expressions that made them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use minijinja::Value;

use super::size::size_within;

/// What may be kept whatever the repository holds.
const BASE_BYTES: usize = 32 << 20;
/// So many times the repository's own size may be kept too, up to a point.
const GROWTH: usize = 4;
const MAX_BYTES: usize = 512 << 20;

#[derive(Debug, Default)]
pub struct Budget {
    spent: AtomicUsize,
    raised: OnceLock<usize>,
}

impl Budget {
    /// `input_bytes` is asked only by a run that needs more than the base. The error is the limit in MiB.
    pub fn spend_on(&self, value: &Value, input_bytes: impl Fn() -> usize) -> Result<(), usize> {
        let size = size_within(value, BASE_BYTES).or_else(|_| size_within(value, self.limit(&input_bytes)));
        self.spend(size.unwrap_or(MAX_BYTES + 1), input_bytes)
    }

    pub fn spend(&self, bytes: usize, input_bytes: impl Fn() -> usize) -> Result<(), usize> {
        let spent = self.spent.fetch_add(bytes, Ordering::Relaxed) + bytes;
        if spent <= BASE_BYTES || spent <= self.limit(&input_bytes) {
            Ok(())
        } else {
            Err(self.limit(&input_bytes) >> 20)
        }
    }

    fn limit(&self, input_bytes: &impl Fn() -> usize) -> usize {
        // Worked out outside the lock, since that may use the pool's threads, which may be waiting here.
        let limit =
            self.raised.get().copied().unwrap_or_else(|| MAX_BYTES.min(BASE_BYTES + GROWTH * input_bytes()));
        *self.raised.get_or_init(|| limit)
    }
}

/// A share of a budget, which is given back when its holder is dropped.
#[derive(Debug, Default)]
pub struct Share {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Share {
    pub fn of(budget: &Arc<Budget>) -> Self {
        Self { budget: budget.clone(), bytes: 0 }
    }

    pub fn grow(&mut self, bytes: usize, input_bytes: usize) -> Result<(), usize> {
        self.bytes += bytes;
        self.budget.spend(bytes, || input_bytes)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.budget.spent.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
