//! `file` in an expression. Each member costs a system call only if it is used.

use std::sync::{Arc, OnceLock};

use minijinja::value::Object;

use super::contents;
use super::files::Files;
use super::reader::{self, FileReader};
use crate::repo::{self, Entry, Kind, Listing};
use crate::template::{self, Value};
use crate::text;

#[derive(Debug)]
pub(super) struct FileObject {
    files: Arc<Files>,
    listing: Arc<Listing>,
    /// `None` for the root.
    index: Option<usize>,
    text: OnceLock<Result<Value, String>>,
    lines: OnceLock<Result<Value, String>>,
}

impl FileObject {
    pub fn value(files: &Arc<Files>, listing: &Arc<Listing>, index: Option<usize>) -> Value {
        Value::from_object(Self {
            files: files.clone(),
            listing: listing.clone(),
            index,
            text: OnceLock::new(),
            lines: OnceLock::new(),
        })
    }

    fn entry(&self) -> Option<&Entry> {
        Some(&self.listing.entries[self.index?])
    }

    fn kind(&self) -> Kind {
        self.entry().map_or(Kind::Dir, |entry| entry.kind)
    }

    fn path(&self) -> &str {
        self.entry().map_or(".", |entry| &entry.path)
    }

    fn absolute(&self) -> std::path::PathBuf {
        self.files.repo.root().join(self.entry().map_or(".".as_ref(), Entry::os_path))
    }

    fn failure(&self, error: &std::io::Error) -> String {
        format!("cannot read {}: {error}", self.path())
    }

    fn stand_in(&self) -> Result<Option<std::borrow::Cow<'_, repo::Contents>>, String> {
        if self.kind() != Kind::File {
            return Ok(None);
        }
        self.files.repo.stand_in(self.path()).map_err(|error| self.failure(&error))
    }

    /// The size, and whether it is executable. Only a regular file has either.
    fn metadata(&self) -> Result<(u64, bool), String> {
        match self.stand_in()? {
            Some(contents) => Ok((contents.bytes.len() as u64, contents.executable)),
            None if self.kind() != Kind::File => Ok((0, false)),
            None => self
                .absolute()
                .symlink_metadata()
                .map(|metadata| (metadata.len(), repo::is_executable(&metadata)))
                .map_err(|error| self.failure(&error)),
        }
    }

    /// Null for anything but a text file.
    fn text(&self) -> Result<Value, String> {
        let read = || match self.entry().filter(|entry| entry.kind == Kind::File) {
            Some(entry) => {
                let text = self.files.with_bytes(entry, |bytes| contents::text_of(&entry.path, bytes));
                Ok(text.map_err(|error| error.to_string())?.map(|text| text.replace("\r\n", "\n")).into())
            }
            None => Ok(Value::from(())),
        };
        self.text.get_or_init(read).clone()
    }

    fn sha256(&self) -> Result<Value, String> {
        let Some(entry) = self.entry().filter(|entry| entry.kind == Kind::File) else {
            return Ok(Value::from(()));
        };
        let digest =
            self.files.with_bytes(entry, |bytes| reader::is_whole(entry, bytes).then(|| text::sha256(bytes)));
        if let Some(digest) = digest.map_err(|error| error.to_string())? {
            return Ok(digest.into());
        }
        let mut reader = FileReader::default();
        let bytes = reader.read_whole(&self.files.repo, entry).map_err(|error| self.failure(&error))?;
        Ok(text::sha256(bytes).into())
    }

    fn children(&self, dirs: bool) -> Result<Value, String> {
        let listing = self.files.everything().map_err(|error| error.to_string())?;
        let children = listing
            .children(self.entry().map_or("", |entry| &entry.path))
            .map(|index| &listing.entries[index]);
        Ok(children
            .filter(|child| child.is_dir() == dirs)
            .map(|child| Value::from(child.name()))
            .collect::<Vec<_>>()
            .into())
    }
}

impl Object for FileObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        let (path, kind) = (self.path(), self.kind());
        Some(match key {
            "path" => path.into(),
            "name" => text::base_name(path).into(),
            "stem" => text::stem(path).into(),
            "extension" => text::extension(path).into(),
            "dir" => Some(text::dir_name(path)).filter(|dir| !dir.is_empty()).unwrap_or(".").into(),
            "depth" => self.entry().map_or(0, |_| path.split('/').count()).into(),
            "kind" => kind.name().into(),
            "tracked" => self.entry().is_none_or(|entry| entry.tracked).into(),
            "symlink" => (kind == Kind::Symlink).into(),
            "target" => self.entry().and_then(|entry| self.files.repo.link_target(entry)).into(),
            "size" => or_failure(self.metadata().map(|(size, _)| size.into())),
            "executable" => or_failure(self.metadata().map(|(_, executable)| executable.into())),
            "binary" => or_failure(self.text().map(|text| (kind == Kind::File && text.is_none()).into())),
            "text" => or_failure(self.text()),
            "lines" => {
                let split = |text: Value| {
                    text.as_str().unwrap_or_default().lines().map(Value::from).collect::<Vec<_>>().into()
                };
                or_failure(self.lines.get_or_init(|| self.text().map(split)).clone())
            }
            "sha256" => or_failure(self.sha256()),
            "files" | "dirs" => or_failure(self.children(key == "dirs")),
            _ => return None,
        })
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn render(self: &Arc<Self>, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.path())
    }
}

/// An attribute cannot return an error, but a value that holds one stops the expression that touches it.
pub(super) fn or_failure(value: Result<Value, String>) -> Value {
    value.unwrap_or_else(|cause| template::failure(cause).into())
}
