//! What every call needs from the process that serves it: configuration, repositories and caches.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Toolset;
use crate::config::{self, Config, Layers};
use crate::engine::Cache;
use crate::error::{Code, Error, Result};
use crate::paths;
use crate::process;
use crate::repo::{OVERSEER_DIR, Repo, git, trust};
use crate::rules::RuleGraph;

/// Repositories with equal layers share one graph.
const KEPT_GRAPHS: usize = 64;

#[derive(Debug, Clone, Default)]
pub struct HostOptions {
    /// From `--config`.
    pub config_file: Option<PathBuf>,
    /// From `--trust`: every repository may run commands.
    pub trust_all: bool,
    /// A person typed the paths, so a name is looked for in the current folder first.
    pub from_shell: bool,
    /// Repositories must lie under `repo_root_base` or `allowed_roots`.
    pub confined: bool,
    /// The process serves many calls, so results are worth keeping.
    pub long_lived: bool,
    /// `None` offers them all.
    pub toolsets: Option<Vec<Toolset>>,
    /// The command line, for `list_commands` to describe.
    pub command_tree: Option<fn() -> clap::Command>,
}

#[derive(Debug, Default)]
pub struct Host {
    pub options: HostOptions,
    user_config: Mutex<Option<(String, Arc<Config>)>>,
    /// Most recently compiled last.
    graphs: Mutex<Vec<Arc<RuleGraph>>>,
    pub(super) results: Arc<Cache>,
}

impl Host {
    /// Reads nothing.
    pub fn new(options: HostOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn offers(&self, toolset: Toolset) -> bool {
        self.options.toolsets.as_ref().is_none_or(|offered| offered.contains(&toolset))
    }

    /// The built-in and user layers as they are now, with no repository's over them.
    pub fn config(&self) -> Result<Arc<Config>> {
        let layers = self.layers(None)?;
        let digest = layers.digest();
        let mut kept = process::lock(&self.user_config);
        if let Some((_, config)) = kept.as_ref().filter(|(known, _)| *known == digest) {
            return Ok(config.clone());
        }
        Ok(kept.insert((digest, Arc::new(Config::load(layers)?))).1.clone())
    }

    /// The layers as they are now: the user's, and the repository's if one is given.
    pub fn layers(&self, repo: Option<&Repo>) -> Result<Layers> {
        let trusted = repo.is_some_and(|repo| self.trusts(repo));
        Layers::read(config::Options { user_file: self.options.config_file.as_deref(), repo, trusted })
    }

    /// The rules and, as its `config`, the settings that apply to a repository now.
    pub fn graph(&self, repo: &Repo) -> Result<Arc<RuleGraph>> {
        self.compile(self.layers(Some(repo))?)
    }

    pub fn compile(&self, layers: Layers) -> Result<Arc<RuleGraph>> {
        let digest = layers.digest();
        if let Some(graph) = process::lock(&self.graphs).iter().find(|graph| graph.digest == digest) {
            return Ok(graph.clone());
        }
        let graph = Arc::new(RuleGraph::compile(layers)?);
        let mut kept = process::lock(&self.graphs);
        if kept.len() >= KEPT_GRAPHS {
            kept.remove(0);
        }
        kept.push(graph.clone());
        Ok(graph)
    }

    /// Whether rules may run commands in a repository.
    pub fn trusts(&self, repo: &Repo) -> bool {
        self.options.trust_all || trust::is_trusted(repo)
    }

    /// Opens a `repo_root` argument. Without one, the repository around the current folder.
    pub fn repo(&self, repo_root: Option<&str>) -> Result<Repo> {
        let path = match repo_root.filter(|written| !written.is_empty()) {
            Some(written) => self.place_of(written)?,
            None => surrounding_root()?,
        };
        if self.options.confined {
            self.confine(&path)?;
        }
        Repo::open(&path)
    }

    fn place_of(&self, written: &str) -> Result<PathBuf> {
        let path = paths::expand_home(written)?;
        let is_bare = matches!(path.components().next(), Some(std::path::Component::Normal(_)));
        if !is_bare || self.options.from_shell && path.exists() {
            return Ok(path);
        }
        Ok(paths::expand_home(&self.config()?.settings.project_defaults.repo_root_base)?.join(path))
    }

    /// Gives one answer for a path that is outside and one that does not exist, so neither can be probed.
    fn confine(&self, path: &Path) -> Result<()> {
        let config = self.config()?;
        let roots =
            config.settings.allowed_roots.iter().chain([&config.settings.project_defaults.repo_root_base]);
        let roots: Vec<_> =
            roots.filter_map(|root| paths::expand_home(root).ok()?.canonicalize().ok()).collect();
        let allowed = |path: &Path| {
            path.canonicalize().ok().filter(|real| roots.iter().any(|root| real.starts_with(root)))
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
fn surrounding_root() -> Result<PathBuf> {
    let here = std::env::current_dir().map_err(|error| Error::io("open", "the current folder", &error))?;
    let Some(top_level) = git::top_level(&here) else { return Ok(here) };
    let root = here.ancestors().find(|dir| *dir == top_level || dir.join(OVERSEER_DIR).is_dir());
    Ok(root.unwrap_or(top_level).to_owned())
}
