//! Adds something of overseer's to another program's file, or takes it out, and changes nothing else.

use std::path::PathBuf;

use serde::Serialize;

use super::file::{self, ForeignFile};
use super::record::Record;
use super::undo::Undo;
use crate::error::{Code, Error, Result};
use crate::paths;
use crate::process::Cancel;
use crate::text::Encoded;

/// Something that overseer puts in a file's text.
pub(super) trait Insertion {
    fn add(&self, text: &str) -> Result<String>;
    /// `None` if the file has no reason left to exist.
    fn remove(&self, text: &str) -> Result<Option<String>>;
    /// Whether the text holds nothing of overseer's: neither this, nor anything else that shares the file.
    fn is_free_of_overseer(&self, text: &str) -> Result<bool>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Install,
    Uninstall,
}

/// An insertion, and the file that it is for.
pub struct Installation {
    pub(super) file: ForeignFile,
    pub(super) insertion: Box<dyn Insertion>,
}

#[derive(Debug, Serialize)]
pub struct FileOutcome {
    pub file: PathBuf,
    pub changed: bool,
    pub dry_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

/// Texts are `None` where there is no file.
struct Edit {
    bytes_read: Option<Vec<u8>>,
    encoded: Encoded,
    before: Option<String>,
    after: Option<String>,
    undo: Option<Undo>,
    /// How many folders overseer made for the file.
    made_folders: usize,
}

impl Installation {
    pub fn apply(&self, action: Action, dry_run: bool) -> Result<FileOutcome> {
        let path = &self.file.path;
        let record = Record::about(path.as_os_str().as_encoded_bytes(), &paths::data_dir()?.join("clients"));
        let missing_folders = self.file.missing_folders();
        let mut edit = self.prepare(action, &record, missing_folders)?;
        if !dry_run && edit.before != edit.after {
            let _lock = self.file.folder()?.lock_for_writing(&Cancel::default())?;
            edit = self.prepare(action, &record, missing_folders)?;
            self.save(&edit, &record)?;
        }
        let (file, changed) = (path.clone(), edit.before != edit.after);
        Ok(FileOutcome { file, changed, dry_run, diff: dry_run.then(|| self.diff(&edit)) })
    }

    fn prepare(&self, action: Action, record: &Record, missing_folders: usize) -> Result<Edit> {
        let bytes_read = file::read(&self.file.path)?;
        let (text, encoded) =
            Encoded::decode_exactly(bytes_read.as_deref().unwrap_or_default()).ok_or_else(|| {
                Error::invalid_input(format!("{} is not UTF-8 text", self.file.path.display()))
                    .with_help("save it as UTF-8")
            })?;
        let before = bytes_read.is_some().then(|| text.to_string());
        // The file without overseer in it, where that is known to the byte.
        let (original, made_folders) = match self.insertion.is_free_of_overseer(&text)? {
            true => (Some(before.clone()), missing_folders),
            false => {
                record.load::<Undo>()?.map_or((None, 0), |undo| (undo.original(&text), undo.made_folders))
            }
        };
        let changed = match action {
            Action::Install => Some(self.insertion.add(&text)?),
            Action::Uninstall => self.insertion.remove(&text)?,
        };
        let is_free = self.insertion.is_free_of_overseer(changed.as_deref().unwrap_or_default())?;
        let (after, undo) = match (original, changed) {
            (Some(original), _) if is_free && action == Action::Uninstall => (original, None),
            (Some(original), Some(changed)) => {
                let undo = Undo::between(original.as_deref(), &changed, made_folders);
                (Some(changed), Some(undo))
            }
            (_, changed) => (changed, None),
        };
        Ok(Edit { bytes_read, encoded, before, after, undo, made_folders })
    }

    /// The record is written first and removed last: one that outlives its edit matches no text.
    fn save(&self, edit: &Edit, record: &Record) -> Result<()> {
        if edit.before == edit.after {
            return Ok(());
        }
        if let Some(undo) = &edit.undo {
            record.save(undo)?;
        }
        // A running client saves its own file and takes no lock.
        if file::read(&self.file.path)? != edit.bytes_read {
            let message = format!("{} changed while overseer read it", self.file.path.display());
            return Err(Error::new(Code::CONFLICT, message).with_help("nothing was written; try again"));
        }
        self.file.replace(edit.after.as_ref().map(|text| edit.encoded.encode(text)).as_deref())?;
        if edit.after.is_none() {
            self.file.remove_folders(edit.made_folders);
        }
        if edit.undo.is_none() {
            record.remove()?;
        }
        Ok(())
    }

    /// Without context, since neighbouring lines hold other servers' secrets.
    fn diff(&self, edit: &Edit) -> String {
        let [before, after] = [&edit.before, &edit.after].map(|text| text.as_deref().unwrap_or_default());
        let name = self.file.path.to_string_lossy();
        similar::TextDiff::from_lines(before, after)
            .unified_diff()
            .context_radius(0)
            .header(&name, &name)
            .to_string()
    }
}
