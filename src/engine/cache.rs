//! What a server remembers of files between runs. A remembered answer always equals a fresh one.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::process::lock;

/// Past either limit, the results used longest ago are dropped.
const MAX_FILES: usize = 2_000_000;
const MAX_PASSES: usize = 2_000;

/// The repository, and the configuration and rules of one pass over it.
pub(super) type Key = (PathBuf, String);

#[derive(Debug, Default)]
pub struct Cache {
    /// Most recently used last.
    passes: Mutex<Vec<Remembered>>,
}

#[derive(Debug)]
struct Remembered {
    key: Key,
    files: usize,
    records: Box<dyn Any + Send>,
}

impl Cache {
    pub(super) fn take<T: Any>(&self, key: &Key) -> Option<T> {
        let mut passes = lock(&self.passes);
        let at = passes.iter().position(|pass| pass.key == *key)?;
        passes.remove(at).records.downcast().ok().map(|records| *records)
    }

    pub(super) fn put(&self, key: Key, files: usize, records: impl Any + Send) {
        let mut passes = lock(&self.passes);
        passes.retain(|pass| pass.key != key);
        passes.push(Remembered { key, files, records: Box::new(records) });
        while passes.len() > MAX_PASSES
            || passes.len() > 1 && passes.iter().map(|pass| pass.files).sum::<usize>() > MAX_FILES
        {
            passes.remove(0);
        }
    }
}
