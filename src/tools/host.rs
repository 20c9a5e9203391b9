//! What every call needs from the process that serves it: configuration, repositories and caches.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::Toolset;
use crate::config::{self, Config, Layers};
use crate::engine::Cache;
use crate::error::Result;
use crate::process;
use crate::repo::{Repo, trust};
use crate::rules::RuleGraph;
use crate::testing::TestJobs;

/// Repositories with equal layers share one graph.
const KEPT_GRAPHS: usize = 64;

#[derive(Debug, Clone, Default)]
pub struct HostOptions {
    /// From `--config`.
    pub config_file: Option<PathBuf>,
    /// From `--trust`: every repository may run commands.
    pub trust_all: bool,
    /// From `--fresh`: tests run even if a pass is kept.
    pub fresh: bool,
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

/// Asks the client for the URIs of the folders that it has open.
pub type ClientRoots = Arc<dyn Fn() -> Vec<String> + Send + Sync>;

#[derive(Default)]
pub struct Host {
    pub options: HostOptions,
    pub(super) client_roots: Option<ClientRoots>,
    user_config: Arc<Mutex<Option<KeptConfig>>>,
    /// Most recently compiled last.
    graphs: Arc<Mutex<Vec<Arc<RuleGraph>>>>,
    pub(super) results: Arc<Cache>,
    pub(super) test_jobs: Arc<TestJobs>,
}

/// With the digest of its layers.
type KeptConfig = (String, Arc<Config>);

impl Host {
    /// Reads nothing.
    pub fn new(options: HostOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// The same host, with all that it keeps, for a client that has roots.
    pub fn for_client(&self, roots: ClientRoots) -> Self {
        Self {
            options: self.options.clone(),
            client_roots: Some(roots),
            user_config: self.user_config.clone(),
            graphs: self.graphs.clone(),
            results: self.results.clone(),
            test_jobs: self.test_jobs.clone(),
        }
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
        let user_file = self.options.config_file.as_deref();
        Layers::read(config::Options { user_file, repo, trusted, ..config::Options::default() })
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

    /// For a process that is about to end, which frees their memory far sooner than dropping them would.
    pub fn abandon_graphs(&self) {
        std::mem::forget(std::mem::take(&mut *process::lock(&self.graphs)));
    }

    /// Whether rules may run commands in a repository.
    pub fn trusts(&self, repo: &Repo) -> bool {
        self.options.trust_all || trust::is_trusted(repo)
    }
}
