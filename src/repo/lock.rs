//! Locks that serialise changes to a repository across threads and processes.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use super::journal::Journal;
use super::{ChangeSet, Repo};
use crate::error::{Code, Error, Result};
use crate::process::{Cancel, report_wait};

const RETRY: Duration = Duration::from_millis(3);

/// The sole right to change a repository. Take it before reading what a change depends on.
pub struct WriteLock {
    repo: Repo,
    _held: File,
}

/// Keeps writers out while several files are read, so that they agree with each other.
pub struct ReadLock {
    repo: Repo,
    _held: File,
}

impl Repo {
    /// Waits for other readers and writers, and finishes any change that was interrupted.
    pub fn lock_for_writing(&self, cancel: &Cancel) -> Result<WriteLock> {
        let held = acquire(self.root(), File::try_lock, cancel)?;
        Journal::open(self)?.recover()?;
        Ok(WriteLock { repo: self.clone(), _held: held })
    }

    /// Waits for writers. Writes nothing, so an interrupted change is seen as finished but left.
    pub fn lock_for_reading(&self, cancel: &Cancel) -> Result<ReadLock> {
        let held = acquire(self.root(), File::try_lock_shared, cancel)?;
        Ok(ReadLock { repo: self.after(&Journal::open(self)?.unfinished()?), _held: held })
    }
}

impl ReadLock {
    /// The view to read from.
    pub fn repo(&self) -> &Repo {
        &self.repo
    }
}

impl WriteLock {
    /// Makes every change or none, even if the process is killed part of the way.
    pub fn apply(&self, changes: &ChangeSet) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        // Editors take no lock.
        for (path, change) in changes.iter() {
            if self.repo.contents_on_disk(path)? != change.before {
                return Err(Error::new(
                    Code::CONFLICT,
                    format!("{path} changed while overseer was working on it"),
                )
                .with_help("nothing was written; try again"));
            }
        }
        Journal::open(&self.repo)?.apply(changes)
    }
}

fn acquire(root: &Path, attempt: fn(&File) -> Result<(), TryLockError>, cancel: &Cancel) -> Result<File> {
    let file = lockable(root).map_err(|error| Error::io("lock", root, &error))?;
    loop {
        match attempt(&file) {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => cancel.check()?,
            Err(TryLockError::Error(error)) => return Err(Error::io("lock", root, &error)),
        }
        report_wait("waiting for another overseer to finish with this repository");
        std::thread::sleep(RETRY);
    }
}

/// The root itself: that leaves no file behind, and holds between users and containers.
#[cfg(unix)]
fn lockable(root: &Path) -> io::Result<File> {
    File::open(root)
}

#[cfg(not(unix))]
fn lockable(root: &Path) -> io::Result<File> {
    let name = crate::text::sha256(root.as_os_str().as_encoded_bytes());
    let path = std::env::temp_dir().join(format!("overseer-{name}.lock"));
    File::options().create(true).write(true).truncate(false).open(path)
}
