//! Which repository a call is about.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::Host;
use crate::error::{Code, Error, Result};
use crate::paths::{self, file_uri, without_slash_before_drive};
use crate::repo::{OVERSEER_DIR, Repo, RepoPath, git};

impl Host {
    /// Opens a `repo_root` argument. Without one, the client's root or the repository around the current folder.
    pub fn repo(&self, repo_root: Option<&str>) -> Result<Repo> {
        let path = match repo_root.filter(|written| !written.is_empty()) {
            Some(written) => self.place_of(written)?,
            None => self.default_root()?,
        };
        if self.options.confined {
            self.confine(&path)?;
        }
        Repo::open(&path)
    }

    /// For a tool that applies rules: a folder inside a repository comes under that repository's policy.
    /// Where the repository has none, the folder is judged by itself.
    pub fn repo_and_folder(&self, repo_root: Option<&str>) -> Result<(Repo, Option<RepoPath>)> {
        let named = self.repo(repo_root)?;
        let may_open =
            |root: &&Path| !is_home_or_above(root) && (!self.options.confined || self.confine(root).is_ok());
        let has_policy = |root: &&Path| *root != named.root() && root.join(OVERSEER_DIR).is_dir();
        let Some(root) = root_around(named.root()).filter(has_policy).filter(may_open) else {
            return Ok((named, None));
        };
        let below = named.root().strip_prefix(root).unwrap_or(named.root()).to_string_lossy();
        let (repo, folder) =
            (Repo::open(root)?, RepoPath::new(&below.replace(std::path::MAIN_SEPARATOR, "/"))?);
        // An ignored folder is no part of the repository that it happens to lie in.
        Ok(if repo.is_ignored(&folder)? { (named, None) } else { (repo, Some(folder)) })
    }

    fn place_of(&self, written: &str) -> Result<PathBuf> {
        if let Some(path) = file_uri(written) {
            return Ok(path);
        }
        let as_written = self.place_of_path(written)?;
        // Some clients take the path out of a root's URI and leave its escapes in.
        match percent_decode_str(written).decode_utf8() {
            Ok(Cow::Owned(decoded)) if !as_written.exists() => {
                let unescaped = self.place_of_path(without_slash_before_drive(&decoded))?;
                Ok(if unescaped.exists() { unescaped } else { as_written })
            }
            _ => Ok(as_written),
        }
    }

    fn place_of_path(&self, written: &str) -> Result<PathBuf> {
        let path = paths::expand_home(written)?;
        let is_bare = matches!(path.components().next(), Some(Component::Normal(_)));
        if !is_bare || self.options.from_shell && path.exists() {
            return Ok(path);
        }
        Ok(paths::expand_home(&self.config()?.settings.project_defaults.repo_root_base)?.join(path))
    }

    fn default_root(&self) -> Result<PathBuf> {
        let here =
            std::env::current_dir().map_err(|error| Error::io("open", "the current folder", &error))?;
        if self.options.from_shell {
            return Ok(root_around(&here).unwrap_or(&here).to_owned());
        }
        let usable = |root: &&Path| !is_home_or_above(root);
        let uris = self.client_roots.as_ref().map_or_else(Vec::new, |ask| ask());
        let mut open: Vec<PathBuf> =
            uris.iter().filter_map(|uri| dunce::canonicalize(file_uri(uri)?).ok()).collect();
        open.retain(|folder| folder.is_dir() && !is_home_or_above(folder));
        let plan = self.config()?.settings.project_defaults.phases_file.clone();
        let around_here = root_around(&here).or(here.join(plan.as_str()).is_file().then_some(here.as_path()));
        // A client may start its servers anywhere, so the current folder counts only within one that it has open.
        if (open.is_empty() || open.iter().any(|folder| here.starts_with(folder)))
            && let Some(root) = around_here.filter(usable)
        {
            return Ok(root.to_owned());
        }
        let roots: indexmap::IndexSet<&Path> =
            open.iter().map(|folder| root_around(folder).filter(usable).unwrap_or(folder)).collect();
        let fault = match roots.iter().collect::<Vec<_>>()[..] {
            [only] => return Ok(only.to_path_buf()),
            [] => format!("the server started in {}, which is no project's repository", here.display()),
            ref several => {
                let listed: Vec<_> = several.iter().map(|root| root.to_string_lossy()).collect();
                format!("the client has several folders open: {}", listed.join(", "))
            }
        };
        Err(Error::new(Code::REFUSED, fault).with_help("pass the project's folder as `repo_root`"))
    }

    /// Gives one answer for a path that is outside and one that does not exist, so neither can be probed.
    fn confine(&self, path: &Path) -> Result<()> {
        let config = self.config()?;
        let roots =
            config.settings.allowed_roots.iter().chain([&config.settings.project_defaults.repo_root_base]);
        let roots: Vec<_> =
            roots.filter_map(|root| dunce::canonicalize(paths::expand_home(root).ok()?).ok()).collect();
        let allowed = |path: &Path| {
            dunce::canonicalize(path).ok().filter(|real| roots.iter().any(|root| real.starts_with(root)))
        };
        if let Some(real) = allowed(path) {
            return git::confine_history(&real, |place| allowed(place).is_some());
        }
        Err(Error::new(
            Code::REFUSED,
            format!("{} is not a folder under the roots that this server may open", path.display()),
        )
        .with_help("pass a `repo_root` under `repo_root_base`, or add its folder to `allowed_roots`"))
    }
}

/// The nearest folder with a layer of its own, within the work tree if there is one.
pub(super) fn root_around(folder: &Path) -> Option<&Path> {
    let has_layer = |dir: &Path| dir.join(OVERSEER_DIR).is_dir();
    match git::top_level(folder) {
        Some(top_level) => folder.ancestors().find(|dir| *dir == top_level || has_layer(dir)),
        None => has_layer(folder).then_some(folder),
    }
}

/// The project that a file or folder lies in, with or without git. The home is none.
pub(super) fn project_around(path: &Path) -> Option<&Path> {
    path.ancestors().find_map(root_around).filter(|root| !is_home_or_above(root))
}

/// A home that is kept in git, for its dotfiles, is still no project.
pub(super) fn is_home_or_above(folder: &Path) -> bool {
    let home = paths::home().ok().and_then(|home| dunce::canonicalize(home).ok());
    folder.parent().is_none() || home.is_some_and(|home| home.starts_with(folder))
}
