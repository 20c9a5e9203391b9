//! What the user keeps on this machine: repositories, notes and plugins.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Timeout;

/// A repository's path, or its details.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ListedRepo {
    Path(PathBuf),
    Details(RepoDetails),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RepoDetails {
    pub name: String,
    /// Where it is, if not at `folder/name`. A relative path lies under `repo_root_base`.
    pub path: Option<PathBuf>,
    pub folder: Option<PathBuf>,
    /// Where to clone it from, shown while it is missing.
    pub url: Option<String>,
    /// It is kept for reference, so its plan and findings are not looked at.
    #[serde(default)]
    pub readonly: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    /// An Obsidian vault, or any folder of Markdown files.
    pub vault: Option<PathBuf>,
    /// The folder in the vault where Obsidian keeps its own settings.
    pub config_folder: String,
    /// The file name extensions of notes.
    pub extensions: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Plugins {
    /// Folders of `overseer-NAME` programs. A relative path lies in overseer's configuration folder.
    pub dirs: Vec<PathBuf>,
    /// Whether to look on `PATH` too, after `dirs`.
    pub search_path: bool,
    /// How long a plugin's tool may run, unless its manifest says.
    pub timeout: Timeout,
    /// The bytes of a tool's output that are returned: half from its start and half from its end.
    pub output_limit: usize,
}
