//! Lets checks, `file` and `read()` share one reading of a file.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::reader::FileReader;
use crate::process::lock;
use crate::repo::{Entry, Repo};

/// How much of what functions have read is kept for the checks that come after them.
const KEPT_BYTES: usize = 2 << 20;

/// One file's bytes once somebody has read them: all of them, or the first if it is binary.
#[derive(Debug, Default)]
pub(super) struct OpenFile(OnceLock<io::Result<Vec<u8>>>);

impl OpenFile {
    pub fn bytes(&self, repo: &Repo, entry: &Entry) -> Result<&[u8], &io::Error> {
        self.0.get_or_init(|| FileReader::default().into_bytes(repo, entry)).as_deref()
    }

    pub fn offer(&self, bytes: &[u8]) {
        self.0.get_or_init(|| Ok(bytes.to_vec()));
    }
}

/// A file stays open for as long as anybody holds it.
#[derive(Debug, Default)]
pub(super) struct OpenFiles(Mutex<Table>);

#[derive(Debug, Default)]
struct Table {
    held: FxHashMap<Box<str>, Weak<OpenFile>>,
    kept: FxHashMap<Box<str>, Arc<OpenFile>>,
    kept_bytes: usize,
}

impl OpenFiles {
    pub fn hold(&self, path: &str) -> Arc<OpenFile> {
        let mut table = lock(&self.0);
        table.held.get(path).and_then(Weak::upgrade).unwrap_or_else(|| {
            let file = Arc::default();
            table.held.insert(path.into(), Arc::downgrade(&file));
            file
        })
    }

    /// Holds a file for the rest of the run, if there is room.
    pub fn keep(&self, path: &str, size: usize) {
        let (file, mut table) = (self.hold(path), lock(&self.0));
        if table.kept_bytes + size <= KEPT_BYTES && table.kept.insert(path.into(), file).is_none() {
            table.kept_bytes += size;
        }
    }

    pub fn kept(&self) -> FxHashSet<Box<str>> {
        lock(&self.0).kept.keys().cloned().collect()
    }
}
