//! One stack in one folder, with its commands.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// What a project, or a part of it, is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ProjectKind {
    Service,
    Application,
    Library,
    Unknown,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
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
    pub name: String,
    pub title: String,
    pub kind: ProjectKind,
    pub language: Option<String>,
    pub framework: Option<String>,
    pub manager: Option<String>,
    /// Its workspace's members as its manifest writes them.
    #[serde(default)]
    pub workspaces: Vec<String>,
    /// The folders, from the root, of the manifests that belong to its workspace.
    #[serde(default)]
    pub members: Vec<String>,
    pub port: Option<u16>,
    pub install_help: Option<String>,
    #[serde(default, deserialize_with = "command")]
    pub install: Option<String>,
    #[serde(default, deserialize_with = "command")]
    pub build: Option<String>,
    #[serde(default, deserialize_with = "command")]
    pub prepare: Option<String>,
    #[serde(default, deserialize_with = "command")]
    pub test: Option<String>,
}

/// A table takes a command away by making it empty.
fn command<'de, D: Deserializer<'de>>(written: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(written)?.filter(|command| !command.is_empty()))
}
