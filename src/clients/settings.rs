//! A client's JSON or TOML settings, read as data and edited as text.

use super::file::{self, ForeignFile};
use super::install::Insertion;
use super::rewrite::rewrite;
use crate::document::{self, Format, Tree};
use crate::error::{Error, Result};
use crate::text::{self, Lines};

pub type Object = serde_json::Map<String, Tree>;

/// Something that overseer puts in a client's settings. Errors say what is in the way.
pub trait SettingsEntry {
    fn add(&self, settings: &mut Object) -> Result<(), String>;
    fn remove(&self, settings: &mut Object);
}

/// The name under which clients list the server.
pub const SERVER: &str = "overseer";

/// A client's settings file.
#[derive(Clone)]
pub struct SettingsFile {
    pub file: ForeignFile,
    pub format: Format,
}

pub struct InSettings<E> {
    pub settings: SettingsFile,
    pub entry: E,
    /// Takes out the other entries of overseer's that may share the file.
    pub remove_others: Box<dyn Fn(&mut Object)>,
}

impl<E: SettingsEntry> InSettings<E> {
    fn edit(&self, text: &str, change: impl FnOnce(&mut Object) -> Result<(), String>) -> Result<String> {
        let old = self.settings.parse(text)?;
        let mut new = old.clone();
        change(&mut new).map_err(|obstacle| self.settings.refusal("", &obstacle))?;
        rewrite(self.settings.format, text, &old.into(), &new.into())
            .map_err(|error| self.settings.refusal("", error.message()))
    }
}

impl<E: SettingsEntry> Insertion for InSettings<E> {
    fn add(&self, text: &str) -> Result<String> {
        self.edit(text, |settings| self.entry.add(settings))
    }

    fn remove(&self, text: &str) -> Result<Option<String>> {
        let rest = self.edit(text, |settings| {
            self.entry.remove(settings);
            Ok(())
        })?;
        let name = self.settings.file.path.file_name().unwrap_or_default().to_string_lossy();
        let is_spent =
            name.starts_with(SERVER) && self.settings.parse(&rest)?.keys().all(|key| key == "version");
        Ok((!is_spent).then_some(rest))
    }

    fn is_free_of_overseer(&self, text: &str) -> Result<bool> {
        let settings = self.settings.parse(text)?;
        let mut without = settings.clone();
        self.entry.remove(&mut without);
        (self.remove_others)(&mut without);
        Ok(without == settings)
    }
}

impl SettingsFile {
    /// A missing file is an empty object.
    pub fn read(&self) -> Result<Tree> {
        self.parse(&text::decode(&file::read(&self.file.path)?.unwrap_or_default())).map(Tree::Object)
    }

    /// A blank file is an empty object.
    fn parse(&self, text: &str) -> Result<Object> {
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
        Error::invalid_input(format!("{}{line}: {}", self.file.path.display(), text::shorten(reason, 300)))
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
    if let Some(Tree::Object(object)) = parent.get_mut(key)
        && !object.is_empty()
    {
        prune(object);
        if object.is_empty() {
            parent.shift_remove(key);
        }
    }
}
