//! Small versioned JSON files in which overseer remembers things between runs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tempfile::NamedTempFile;

use super::file::{self, ForeignFile};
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
        let file = ForeignFile::private(&self.0)?;
        file.folder()?;
        file.replace(Some(stored(data).as_bytes()))
    }

    /// Does not wait for the disk: a crash of the machine may lose it.
    pub fn save_quickly(&self, data: &impl Serialize) -> Result<()> {
        let write = || -> io::Result<()> {
            let mut draft = NamedTempFile::new_in(self.0.parent().unwrap_or(&self.0))?;
            draft.write_all(stored(data).as_bytes())?;
            Ok(draft.persist(&self.0).map(drop)?)
        };
        write().map_err(|error| Error::io("write", &self.0, &error))
    }

    pub fn remove(&self) -> Result<()> {
        ForeignFile::private(&self.0)?.replace(None)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

fn stored(data: &impl Serialize) -> String {
    json!({"version": VERSION, "data": data}).to_string()
}
