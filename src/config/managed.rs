//! The repositories that the user manages: those listed in `repos`, and those found in `repo_dirs`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Settings;
use super::settings::ListedRepo;
use crate::error::{Error, Result};
use crate::paths;

/// Enough for a `host/owner/name` layout.
const SEARCH_DEPTH: usize = 3;

#[derive(Debug, Clone)]
pub struct ManagedRepo {
    pub name: String,
    pub path: PathBuf,
    /// The folder is the root of a git checkout.
    pub cloned: bool,
    pub readonly: bool,
    pub url: Option<String>,
}

#[derive(Debug, Default)]
pub struct Managed {
    pub repos: Vec<ManagedRepo>,
    /// Folders of `repo_dirs` that could not be searched.
    pub warnings: Vec<String>,
}

/// Each repository once: the listed ones in their order, then the found ones by path. Runs no git.
pub fn managed_repos(settings: &Settings) -> Result<Managed> {
    let mut managed = Managed::default();
    for listed in &settings.repos {
        let repo = ManagedRepo::at(listed_path(settings, listed)?, None);
        managed.repos.push(match listed {
            ListedRepo::Path(_) => repo,
            ListedRepo::Details(details) => ManagedRepo {
                name: details.name.clone(),
                readonly: details.readonly,
                url: details.url.clone(),
                ..repo
            },
        });
    }
    for dir in settings.repo_dirs.iter() {
        let dir = under_base(settings, dir)?;
        managed.search(&dir, &dir, SEARCH_DEPTH);
    }
    let mut seen = HashSet::new();
    managed
        .repos
        .retain(|repo| seen.insert(dunce::canonicalize(&repo.path).unwrap_or_else(|_| repo.path.clone())));
    Ok(managed)
}

pub(super) fn listed_path(settings: &Settings, listed: &ListedRepo) -> Result<PathBuf> {
    match listed {
        ListedRepo::Path(path) => under_base(settings, path),
        ListedRepo::Details(details) => {
            let in_folder = || details.folder.clone().unwrap_or_default().join(&details.name);
            under_base(settings, &details.path.clone().unwrap_or_else(in_folder))
        }
    }
}

fn under_base(settings: &Settings, path: &Path) -> Result<PathBuf> {
    let base = paths::expand_home(&settings.project_defaults.repo_root_base)?;
    Ok(base.join(paths::expand_home(path)?).components().collect())
}

impl ManagedRepo {
    /// Named by its path below `found_in`, or else by its folder.
    fn at(path: PathBuf, found_in: Option<&Path>) -> Self {
        let below = found_in.and_then(|dir| path.strip_prefix(dir).ok()).filter(|below| *below != "");
        let name = below
            .map_or(path.file_name().unwrap_or_default(), Path::as_os_str)
            .to_string_lossy()
            .into_owned();
        Self { name, cloned: is_checkout(&path), path, readonly: false, url: None }
    }
}

impl Managed {
    fn search(&mut self, top: &Path, dir: &Path, depth: usize) {
        if is_checkout(dir) {
            self.repos.push(ManagedRepo::at(dir.to_owned(), Some(top)));
            if dir != top {
                return;
            }
        }
        if depth == 0 {
            return;
        }
        let children = fs::read_dir(dir).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
        let children = children
            .map_err(|error| self.warnings.push(Error::io("search", dir, &error).to_string()))
            .unwrap_or_default();
        let visible = children.iter().filter(|child| !child.file_name().as_encoded_bytes().starts_with(b"."));
        let mut folders: Vec<PathBuf> =
            visible.map(fs::DirEntry::path).filter(|path| path.is_dir()).collect();
        folders.sort();
        folders.iter().for_each(|folder| self.search(top, folder, depth - 1));
    }
}

fn is_checkout(dir: &Path) -> bool {
    crate::repo::git::top_level(dir) == Some(dir)
}
