//! Small versioned JSON files in which this module remembers things between runs.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::file;
use crate::error::{Code, Error, Result};
use crate::text;

const VERSION: u32 = 1;

pub struct Record(PathBuf);

impl Record {
    /// The record about `subject`, which may be any bytes, in `folder`.
    pub fn about(subject: &[u8], folder: &Path) -> Self {
        Self(folder.join(text::sha256(subject)).with_extension("json"))
    }

    /// A damaged record counts as none: every user of records can do without one.
    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        #[derive(Deserialize)]
        struct Stored {
            version: u32,
            data: serde_json::Value,
        }
        match file::read(&self.0)?.and_then(|bytes| serde_json::from_slice::<Stored>(&bytes).ok()) {
            Some(stored) if stored.version > VERSION => {
                Err(Error::new(Code::CONFLICT, format!("a newer overseer wrote {}", self.0.display()))
                    .with_help("upgrade overseer, or delete that file"))
            }
            stored => Ok(stored.and_then(|stored| serde_json::from_value(stored.data).ok())),
        }
    }

    pub fn save(&self, data: &impl Serialize) -> Result<()> {
        file::folder_of(&self.0)?;
        file::replace(&self.0, Some(json!({"version": VERSION, "data": data}).to_string().as_bytes()))
    }

    pub fn remove(&self) -> Result<()> {
        file::replace(&self.0, None)
    }
}
