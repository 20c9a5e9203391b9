//! A path that, as written, cannot leave its repository.

use std::borrow::Borrow;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Code, Error, Result};

/// Relative to the root, with `/` between its parts, none of which is `..` or `.git`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, description = "A path inside the repository, relative to its root.")]
pub struct RepoPath(String);

impl RepoPath {
    pub fn new(written: &str) -> Result<Self> {
        let parts: Vec<&str> = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let has_drive = matches!(written.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        let fault = if written.starts_with(['/', '\\']) || has_drive || parts.first() == Some(&"~") {
            "is not relative to the repository"
        } else if parts.contains(&"..") {
            "leads outside the repository"
        } else if parts.iter().any(|part| part.trim_end_matches(['.', ' ']).eq_ignore_ascii_case(".git")) {
            "lies inside git's own folder"
        } else if parts.is_empty() || written.contains('\0') {
            "names no file"
        } else {
            return Ok(Self(parts.join("/")));
        };
        Err(Error::new(Code::REFUSED, format!("the path `{written}` {fault}"))
            .with_help("write a path inside the repository, relative to its root"))
    }

    /// A file in overseer's own folder, such as `phases.lock`.
    pub fn own(name: &'static str) -> Self {
        Self(format!("{}/{name}", super::OVERSEER_DIR))
    }

    /// The folder of the notes that were raised for the owner.
    pub fn flags() -> Self {
        Self::own("flags")
    }

    pub fn is_flag(path: &str) -> bool {
        path.strip_prefix(super::OVERSEER_DIR).is_some_and(|inner| inner.starts_with("/flags/"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.rsplit_once('/').map(|(parent, _)| Self(parent.to_owned()))
    }

    pub fn file_name(&self) -> &str {
        crate::text::base_name(&self.0)
    }

    /// The link that leads here from another file.
    pub fn seen_from(&self, file: &Self) -> String {
        let below = file.parent().and_then(|folder| self.0.strip_prefix(&format!("{folder}/")));
        below.map_or_else(|| "../".repeat(file.0.matches('/').count()) + &self.0, str::to_owned)
    }

    /// Another path in the same folder.
    pub fn sibling(&self, name: &str) -> Result<Self> {
        match self.parent() {
            Some(parent) => Self::new(&format!("{parent}/{name}")),
            None => Self::new(name),
        }
    }
}

impl TryFrom<String> for RepoPath {
    type Error = Error;

    fn try_from(written: String) -> Result<Self> {
        Self::new(&written)
    }
}

impl Borrow<str> for RepoPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// `written`, seen from `dir`, as a path from the root. `None` if it leads outside.
pub fn joined(dir: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\', '~']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in dir.split('/').chain(written.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
