//! Pools of threads, and mutexes that outlive a panic.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::error::{Code, Error, Result};

/// Documents and expressions nest, and a worker that waits takes on other work on top of its own.
pub const WORKER_STACK_BYTES: usize = 16 << 20;

/// Sets up the shared pool of threads. Whatever may be the first to use it calls this.
pub fn prepare_workers() {
    static PREPARED: std::sync::Once = std::sync::Once::new();
    PREPARED
        .call_once(|| drop(rayon::ThreadPoolBuilder::new().stack_size(WORKER_STACK_BYTES).build_global()));
}

/// Threads for work that mostly waits, and so must not hold up the shared pool.
pub fn own_workers(count: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(WORKER_STACK_BYTES).build();
    pool.map_err(|error| Error::new(Code::INTERNAL, format!("cannot start threads: {error}")))
}

/// Gives the result of `work`, then that of `wait`, which has a thread to itself and must not use the shared pool.
pub fn while_waiting<W: Send, R>(wait: impl FnOnce() -> W + Send, work: impl FnOnce() -> R) -> (R, W) {
    std::thread::scope(|scope| {
        let waiting = scope.spawn(wait);
        (work(), waiting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Locks a mutex whose contents stay usable after another thread's panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
    own_workers(jobs.map_or(0, NonZero::get))?.broadcast(|_| {
        while let Some((item, slot)) = slots.get(next.fetch_add(1, Ordering::Relaxed)) {
            slot.get_or_init(|| work(item));
        }
    });
    Ok(slots.into_iter().filter_map(|(_, slot)| slot.into_inner()).collect())
}
