//! The state of one run, which all of its threads share.

use std::any::{Any, TypeId};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};

use super::files::Files;
use super::left_out::Omitted;
use super::options::Options;
use crate::config::LayerKind;
use crate::error::Result;
use crate::process::lock;
use crate::repo::Repo;
use crate::rules::RuleGraph;
use crate::stack::AnyValue;
use crate::template::Value;

pub(super) struct Shared {
    pub graph: Arc<RuleGraph>,
    pub options: Options,
    pub files: Arc<Files>,
    /// The names that every expression sees.
    pub globals: Value,
    /// In the order of the graph's `fact_definitions`.
    pub facts: Vec<KnownFact>,
    pub findings_so_far: AtomicUsize,
    /// The same run on the repository as it was before `options.changes`.
    base: OnceLock<Arc<Shared>>,
    start: Start,
    memos: Mutex<Vec<(TypeId, Arc<dyn Any + Send + Sync>)>>,
}

type Start = fn(&Arc<RuleGraph>, &Repo, Options) -> Arc<Shared>;

/// One fact as expressions see it, and as Rust does. Each is worked out only if it is asked for.
#[derive(Default)]
pub(super) struct KnownFact {
    pub value: OnceLock<Result<Value, String>>,
    pub typed: OnceLock<Result<AnyValue>>,
    /// The files that it was gathered without.
    pub omitted: OnceLock<Vec<Omitted>>,
    /// With `--changed`: whether the run had read a changed file by the time Rust had worked it out.
    pub may_have_read_change: OnceLock<bool>,
    /// With `--changed`: whether its value could have been another before the change.
    pub is_touched: OnceLock<bool>,
}

impl Shared {
    pub fn new(graph: &Arc<RuleGraph>, repo: &Repo, options: Options, globals: Value, start: Start) -> Self {
        Self {
            files: Arc::new(Files::new(repo, graph, options.only_paths.clone())),
            facts: graph.fact_definitions().map(|_| KnownFact::default()).collect(),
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
