//! How a client must start overseer for it to see what this process sees.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::{env, io};

use crate::config::Config;
use crate::document::Tree;
use crate::error::{Error, Result};
use crate::paths::{self, LOCATION_VARIABLES};

const CONFIG_VARIABLE: &str = "OVERSEER_CONFIG";
const BINARY: &str = "overseer";

#[derive(Debug, Clone)]
pub struct Launch {
    pub program: String,
    /// Locations only. A secret's value is never written to a client's file.
    pub env: BTreeMap<&'static str, String>,
}

impl Launch {
    /// Names nothing of this machine, for a file that a team shares.
    pub fn portable() -> Self {
        Self { program: BINARY.to_owned(), env: BTreeMap::new() }
    }

    /// Whether a portable entry would start this binary with this configuration.
    pub fn can_be_portable(config: Option<&Path>) -> bool {
        config.is_none()
            && env::var_os(CONFIG_VARIABLE).is_none_or(|file| file.is_empty())
            && on_path().is_some()
    }

    /// This binary and these locations, by absolute paths: clients have their own `PATH` and folder.
    pub fn pinned(config: Option<&Path>) -> Result<Self> {
        let mut env = BTreeMap::new();
        for name in LOCATION_VARIABLES {
            let set = env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
            let location = match name {
                CONFIG_VARIABLE => config.map(Path::to_owned).or(set).map(paths::expand_home).transpose()?,
                _ => set.filter(|folder| folder.is_absolute()),
            };
            if let Some(location) = location {
                env.insert(name, written(&location)?);
            }
        }
        Ok(Self { program: written(&program()?)?, env })
    }
}

/// The names of the variables that the server must inherit: overseer's own, those listed, and those that hold secrets.
pub fn needed_variables(config: &Config) -> Vec<String> {
    fn referenced(node: &Tree) -> Vec<String> {
        match node {
            Tree::Object(entries) => entries.values().flat_map(referenced).collect(),
            Tree::Array(items) => items.iter().flat_map(referenced).collect(),
            _ => node
                .as_str()
                .and_then(|text| text.strip_prefix("env:"))
                .map(str::to_owned)
                .into_iter()
                .collect(),
        }
    }
    [
        LOCATION_VARIABLES.map(str::to_owned).into(),
        config.settings.assistants.forward_env.clone(),
        referenced(config.tree()),
    ]
    .concat()
}

/// Prefers this binary's link on `PATH`, since package managers move its target at each upgrade.
fn program() -> Result<PathBuf> {
    on_path().map_or_else(|| this_binary().map_err(|error| Error::io("find", BINARY, &error)), Ok)
}

fn this_binary() -> io::Result<PathBuf> {
    env::current_exe().and_then(dunce::canonicalize)
}

/// What `overseer` names in a shell, if that is this binary.
fn on_path() -> Option<PathBuf> {
    let found = which::which_global(BINARY).ok()?;
    let is_lasting = found.is_absolute() && !found.parent().is_some_and(is_briefly_on_path);
    (is_lasting && dunce::canonicalize(&found).ok()? == this_binary().ok()?).then_some(found)
}

/// `npx`, `uvx` and an activated environment put such a folder on `PATH` for one command or shell, and not for a client.
fn is_briefly_on_path(folder: &Path) -> bool {
    folder.ends_with("node_modules/.bin") || folder.with_file_name("pyvenv.cfg").is_file()
}

/// Clients read JSON or TOML text, in which most of them expand `${...}` and offer no escape.
fn written(location: &Path) -> Result<String> {
    let absolute = path::absolute(location).map_err(|error| Error::io("find", location, &error))?;
    match absolute.to_str() {
        Some(text) if !text.contains("${") => Ok(text.to_owned()),
        _ => Err(Error::invalid_input(format!("a client would misread the path {}", absolute.display()))
            .with_help("use a path that is UTF-8 and does not contain `${`")),
    }
}
