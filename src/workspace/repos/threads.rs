//! Works through many repositories, a few at a time.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Result;
use crate::process;

/// Results keep the items' order. `jobs` defaults to the number of processors.
///
/// Each thread takes items in turn. With a parallel iterator, a thread that waits for one
/// repository's files would start the next repository on the same stack.
pub fn on_own_threads<T: Sync, R: Send + Sync>(
    items: &[T],
    jobs: Option<NonZero<usize>>,
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>> {
    let slots: Vec<_> = items.iter().map(|item| (item, OnceLock::new())).collect();
    let next = AtomicUsize::new(0);
    process::own_workers(jobs.map_or(0, NonZero::get))?.broadcast(|_| {
        while let Some((item, slot)) = slots.get(next.fetch_add(1, Ordering::Relaxed)) {
            slot.get_or_init(|| work(item));
        }
    });
    Ok(slots.into_iter().filter_map(|(_, slot)| slot.into_inner()).collect())
}
