//! The state of one run, which all of its threads share.

use std::any::{Any, TypeId};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};

use super::files::Files;
use super::options::Options;
use super::surroundings::{KnownFact, Surroundings};
use crate::config::LayerKind;
use crate::error::Result;
use crate::process::lock;
use crate::repo::Repo;
use crate::rules::RuleGraph;
use crate::template::Value;

pub(super) struct Shared {
    pub graph: Arc<RuleGraph>,
    pub options: Options,
    pub files: Arc<Files>,
    /// The names that every expression sees.
    pub globals: Value,
    /// These two are its part of its `Surroundings`.
    pub facts: Arc<[KnownFact]>,
    pub waivers: Arc<OnceLock<Vec<usize>>>,
    pub findings_so_far: AtomicUsize,
    /// The same run on the repository as it was before `options.changes`.
    base: OnceLock<Arc<Shared>>,
    start: Start,
    memos: Mutex<Vec<(TypeId, Arc<dyn Any + Send + Sync>)>>,
}

type Start = fn(&Arc<RuleGraph>, &Repo, Options) -> Arc<Shared>;

impl Shared {
    pub fn new(graph: &Arc<RuleGraph>, repo: &Repo, options: Options, globals: Value, start: Start) -> Self {
        let Surroundings { facts, listing, waivers } =
            options.surroundings.clone().unwrap_or_else(|| Surroundings::unknown(graph));
        Self {
            files: Arc::new(Files::new(repo, graph, options.only_paths.clone(), listing)),
            facts,
            waivers,
            findings_so_far: AtomicUsize::new(0),
            base: OnceLock::new(),
            start,
            memos: Mutex::default(),
            graph: graph.clone(),
            options,
            globals,
        }
    }

    /// `None` unless the run is about a change.
    pub fn base(&self) -> Result<Option<&Arc<Self>>> {
        let Some(changes) = &self.options.changes else { return Ok(None) };
        if self.base.get().is_none() {
            // Made outside the lock, as facts are.
            let options = Options { changes: None, only_paths: None, cache: None, ..self.options.clone() };
            let base = (self.start)(&self.graph, &self.files.repo.before(changes, |_| true)?, options);
            self.base.get_or_init(|| base);
        }
        Ok(self.base.get())
    }

    pub fn repository_excludes(&self) -> bool {
        self.graph.config.origin("/exclude").is_some_and(|file| file.kind == LayerKind::Repository)
    }

    /// The run's one value of a type, in which a module keeps what it has worked out.
    pub fn memo<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut memos = lock(&self.memos);
        let known = memos.iter().find(|(own, _)| *own == TypeId::of::<T>());
        known.and_then(|(_, memo)| memo.clone().downcast().ok()).unwrap_or_else(|| {
            let memo = Arc::<T>::default();
            memos.push((TypeId::of::<T>(), memo.clone()));
            memo
        })
    }
}
