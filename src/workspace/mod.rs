//! The user's working context outside any one repository.

pub mod calendar;
pub mod command;
pub mod day;
pub mod doctor;
pub mod http;
pub mod journal;
pub mod notes;
mod one_password;
pub mod plugins;
pub mod pulls;
pub mod secrets;
pub mod work_tree;

use std::thread;

/// A thread for each item, for work that waits rather than computes. Results keep the items' order.
pub fn concurrently<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    thread::scope(|scope| {
        let work = &work;
        let running: Vec<_> = items.into_iter().map(|item| scope.spawn(move || work(item))).collect();
        let joined = running.into_iter().map(|thread| thread.join());
        joined.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}
