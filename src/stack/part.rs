//! One stack in one folder, with its commands.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::document::Tree;

/// What a project, or a part of it, is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ProjectKind {
    Service,
    Application,
    Library,
    Unknown,
}

/// The fields that Rust reads. Rules and templates see all of them, as `detection::fields` describes them.
#[derive(Debug, Clone, Deserialize)]
#[allow(dead_code, reason = "some fields are only validated here, and read by templates")]
pub struct Part {
    /// `prefix` and `stack`, as in `node` or `services/api/go`.
    pub id: String,
    /// Its key in `stack_table`.
    pub stack: String,
    /// Its folder; `.` for the root.
    pub dir: String,
    /// Its folder with a final `/`; empty for the root.
    pub prefix: String,
    /// From the root. A part that is known only from the project's summary has none.
    pub manifest: Option<String>,
    /// The words of the summary that such a part is known by.
    #[serde(default)]
    pub hints: Vec<String>,
    /// For a member of a workspace, the `id` of the part at its root.
    pub workspace: Option<String>,
    /// The folders, from the root, of the members of its own workspace.
    #[serde(default)]
    pub members: Vec<String>,
    pub name: String,
    pub title: String,
    pub kind: ProjectKind,
    pub language: Option<String>,
    pub framework: Option<String>,
    pub manager: Option<String>,
    pub port: Option<u16>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub port_variable: Option<String>,
    #[serde(default)]
    pub loopback: bool,
    pub install_help: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub install: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub install_dev: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub build: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub prepare: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub test: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub lint: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub format: Option<String>,
    #[serde(default, deserialize_with = "unless_empty")]
    pub start: Option<String>,
    pub image: Option<String>,
    pub runtime_image: Option<String>,
    pub ecosystem: Option<String>,
    /// It is an app that people install.
    #[serde(default)]
    pub is_client: bool,
    /// Globs of its code, where that is not in a programming language.
    #[serde(default)]
    pub code: Vec<String>,
    /// Whether `stack_overrides` sets the port.
    #[serde(default)]
    pub is_port_given: bool,
    /// Whether the command that serves, or the image, is told the port.
    #[serde(default)]
    pub is_told_port: bool,
    /// What its manifests say, in lower case; or the summary's words.
    #[serde(skip)]
    pub clues: Vec<String>,
    /// Every field, with its blanks filled.
    #[serde(skip)]
    pub fields: serde_json::Map<String, Tree>,
}

impl Part {
    /// A command of this part as it is typed at the root.
    pub fn at_root(&self, command: &str) -> String {
        if self.prefix.is_empty() {
            return command.to_owned();
        }
        format!("(cd {} && {command})", shlex::try_quote(&self.dir).unwrap_or_default())
    }
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.serialize(serializer)
    }
}

/// A table takes a field away by making it empty.
fn unless_empty<'de, D: Deserializer<'de>>(written: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(written)?.filter(|text| !text.is_empty()))
}
