//! Adds overseer's entry to a client's file, or takes it out, and changes nothing else.

use std::path::PathBuf;

use serde::Serialize;

use super::file;
use super::record::Record;
use super::rewrite::rewrite;
use super::undo::Undo;
use crate::document::{self, Format, Tree};
use crate::error::{Code, Error, Result};
use crate::paths;
use crate::process::Cancel;
use crate::text::{self, Encoded, Lines};

pub type Object = serde_json::Map<String, Tree>;

/// Something that overseer puts in a client's settings. Errors say what is in the way.
pub trait SettingsEntry {
    fn add(&self, settings: &mut Object) -> Result<(), String>;
    fn remove(&self, settings: &mut Object);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Install,
    Uninstall,
}

pub struct SettingsFile {
    /// With links followed.
    pub path: PathBuf,
    pub format: Format,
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
}

impl SettingsFile {
    pub fn apply(&self, action: Action, entry: &dyn SettingsEntry, dry_run: bool) -> Result<FileOutcome> {
        let record =
            Record::about(self.path.as_os_str().as_encoded_bytes(), &paths::data_dir()?.join("clients"));
        let mut edit = self.prepare(action, entry, &record)?;
        if !dry_run && edit.before != edit.after {
            let _lock = file::folder_of(&self.path)?.lock_for_writing(&Cancel::default())?;
            edit = self.prepare(action, entry, &record)?;
            self.save(&edit, &record)?;
        }
        let (file, changed) = (self.path.clone(), edit.before != edit.after);
        Ok(FileOutcome { file, changed, dry_run, diff: dry_run.then(|| self.diff(&edit)) })
    }

    fn prepare(&self, action: Action, entry: &dyn SettingsEntry, record: &Record) -> Result<Edit> {
        let bytes_read = file::read(&self.path)?;
        let (text, encoded) =
            Encoded::decode_exactly(bytes_read.as_deref().unwrap_or_default()).ok_or_else(|| {
                Error::invalid_input(format!("{} is not UTF-8 text", self.path.display()))
                    .with_help("save it as UTF-8")
            })?;
        let before = bytes_read.is_some().then(|| text.to_string());
        let old = self.read(&text)?;
        let mut without = old.clone();
        entry.remove(&mut without);
        // The file without overseer in it, where that is known to the byte.
        let original = match without == old {
            true => Some(before.clone()),
            false => record.load::<Undo>()?.and_then(|undo| undo.original(&text)),
        };
        let rewrite = |new: Object| {
            rewrite(self.format, &text, &old.clone().into(), &new.into())
                .map_err(|error| self.refusal("", error.message()))
        };
        let (after, undo) = match (action, original) {
            (Action::Uninstall, Some(original)) => (original, None),
            (Action::Uninstall, None) => (Some(rewrite(without)?), None),
            (Action::Install, original) => {
                let mut with = old.clone();
                entry.add(&mut with).map_err(|obstacle| self.refusal("", &obstacle))?;
                let after = rewrite(with)?;
                let undo = original.map(|original| Undo::between(original.as_deref(), &after));
                (Some(after), undo)
            }
        };
        Ok(Edit { bytes_read, encoded, before, after, undo })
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
        if file::read(&self.path)? != edit.bytes_read {
            return Err(Error::new(
                Code::CONFLICT,
                format!("{} changed while overseer read it", self.path.display()),
            )
            .with_help("nothing was written; try again"));
        }
        file::replace(&self.path, edit.after.as_ref().map(|text| edit.encoded.encode(text)).as_deref())?;
        if edit.undo.is_none() {
            record.remove()?;
        }
        Ok(())
    }

    /// Without context, since neighbouring lines hold other servers' secrets.
    fn diff(&self, edit: &Edit) -> String {
        let [before, after] = [&edit.before, &edit.after].map(|text| text.as_deref().unwrap_or_default());
        let name = self.path.to_string_lossy();
        similar::TextDiff::from_lines(before, after)
            .unified_diff()
            .context_radius(0)
            .header(&name, &name)
            .to_string()
    }

    /// A blank file is an empty object.
    fn read(&self, text: &str) -> Result<Object> {
        match document::parse(self.format, text).map(|mut documents| documents.pop()) {
            Ok(Some(Tree::Object(settings))) => Ok(settings),
            Ok(Some(Tree::Null) | None) => Ok(Object::new()),
            Ok(_) => Err(self.refusal("", "the file does not hold an object")),
            Err(error) => {
                let line = Lines::new(text.as_bytes()).position(error.offset).line;
                Err(self.refusal(&format!(":{line}"), &error.message))
            }
        }
    }

    /// Shows no excerpt, which could hold a secret too.
    fn refusal(&self, line: &str, reason: &str) -> Error {
        Error::invalid_input(format!("{}{line}: {}", self.path.display(), text::shorten(reason, 300)))
            .with_help("mend that, then try again; the file is unchanged")
    }
}

/// The object under `key`, made if it is missing.
pub fn object_at<'a>(parent: &'a mut Object, key: &str) -> Result<&'a mut Object, String> {
    let value = parent.entry(key).or_insert_with(|| Object::new().into());
    value.as_object_mut().ok_or_else(|| format!("`{key}` is not an object"))
}

/// Runs `prune` on the object under `key`, and drops the key if that emptied it.
pub fn prune_at(parent: &mut Object, key: &str, prune: impl FnOnce(&mut Object)) {
    if let Some(object) =
        parent.get_mut(key).and_then(|value| value.as_object_mut()).filter(|o| !o.is_empty())
    {
        prune(object);
        if object.is_empty() {
            parent.shift_remove(key);
        }
    }
}
