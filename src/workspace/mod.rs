//! The user's working context outside any one repository.

pub mod calendar;
pub mod command;
pub mod day;
pub mod doctor;
pub mod http;
pub mod journal;
pub mod mask;
pub mod notes;
mod one_password;
pub mod plugins;
pub mod pulls;
pub mod repos;
pub mod secrets;

use std::path::{Path, PathBuf};
use std::thread;

use crate::error::{Code, Error, Result};
use crate::{paths, repo};

/// An error that says exactly what to add. `example` is YAML on one line.
pub fn not_configured(what: &str, example: &str) -> Error {
    Error::new(Code::NOT_CONFIGURED, what).with_help(format!("add to your own sentinel.yml: {example}"))
}

/// A path from the user's settings. A relative one would lead into whichever repository is open.
pub fn user_path(written: &Path) -> Result<PathBuf> {
    let path = paths::expand_home(written)?;
    match path.is_absolute() {
        true => Ok(path),
        false => Err(Error::new(Code::INVALID_CONFIG, format!("{} is a relative path", path.display()))
            .with_help("start it with `/` or `~/`")),
    }
}

fn read_user_file(written: &Path, limit: u64) -> Result<Vec<u8>> {
    let path = user_path(written)?;
    let bytes = repo::open_regular(&path).and_then(|file| repo::read_bounded(file, limit));
    bytes.map_err(|error| Error::io("read", &path, &error))
}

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
