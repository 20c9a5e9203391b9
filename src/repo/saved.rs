//! Uncommitted files as a checkpoint saved them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Contents;
use crate::error::Result;
use crate::{paths, text};

/// By path. `None` stands for a committed file that had been deleted.
pub(super) type SavedFiles = BTreeMap<String, Option<SavedFile>>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct SavedFile {
    pub sha256: String,
    pub executable: bool,
}

impl SavedFile {
    pub fn folder() -> Result<PathBuf> {
        Ok(paths::data_dir()?.join("checkpoints"))
    }

    /// A digest may come from a repository's records, so it is no path until it is known to be hexadecimal.
    pub fn read(digest: &str) -> Option<Vec<u8>> {
        if !digest.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let bytes = std::fs::read(Self::folder().ok()?.join(digest)).ok()?;
        (text::sha256(&bytes) == digest).then_some(bytes)
    }

    /// `None` if it was too large to save.
    pub fn contents(&self) -> Option<Contents> {
        Some(Contents { bytes: Self::read(&self.sha256)?, executable: self.executable })
    }
}
