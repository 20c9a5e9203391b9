//! How a client must start overseer for it to see what this process sees.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, Path, PathBuf};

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

/// The names of the variables that the server must inherit: those listed, and those that hold secrets.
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
    [config.settings.assistants.forward_env.clone(), referenced(config.tree())].concat()
}

/// Prefers this binary's link on `PATH`, since package managers move its target at each upgrade.
fn program() -> Result<PathBuf> {
    let real = env::current_exe().and_then(|path| path.canonicalize());
    let real = real.map_err(|error| Error::io("find", BINARY, &error))?;
    let name = format!("{BINARY}{}", env::consts::EXE_SUFFIX);
    let search = env::var_os("PATH").unwrap_or_default();
    let linked = env::split_paths(&search)
        .map(|folder| folder.join(&name))
        .find(|candidate| candidate.is_absolute() && candidate.canonicalize().is_ok_and(|path| path == real));
    Ok(linked.unwrap_or(real))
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
