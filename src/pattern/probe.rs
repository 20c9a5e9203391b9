//! Asks whether an expression matches at one place. Unlike the usual engine, it tells how far it read.

use regex_automata::Input;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::pool::{Pool, PoolGuard};
use regex_syntax::hir::Hir;

use super::MAX_REGEX_BYTES;

type NoCache = fn() -> Option<Cache>;

#[derive(Debug)]
pub(super) struct Probe {
    automaton: DFA,
    caches: Pool<Option<Cache>, NoCache>,
}

/// Questions about one text.
pub(super) struct Probing<'a> {
    automaton: &'a DFA,
    cache: PoolGuard<'a, Option<Cache>, NoCache>,
    /// The bytes that it may still read.
    effort: usize,
}

impl Probe {
    /// `None` if the expression is too large, or has a Unicode word boundary.
    pub fn new(hir: &Hir) -> Option<Self> {
        let limits =
            thompson::Config::new().nfa_size_limit(Some(MAX_REGEX_BYTES)).which_captures(WhichCaptures::None);
        let graph = thompson::Compiler::new().configure(limits).build_from_hir(hir).ok()?;
        // Clearing the cache would lose its count of the bytes read.
        let limits = DFA::config().cache_capacity(MAX_REGEX_BYTES).minimum_cache_clear_count(Some(0));
        let automaton = DFA::builder().configure(limits).build_from_nfa(graph).ok()?;
        Some(Self { automaton, caches: Pool::new(|| None) })
    }

    pub fn start(&self, effort: usize) -> Probing<'_> {
        Probing { automaton: &self.automaton, cache: self.caches.get(), effort }
    }
}

impl Probing<'_> {
    /// `None` once its effort or its memory is spent.
    pub fn may_match(&mut self, input: &Input) -> Option<bool> {
        if self.effort == 0 {
            return None;
        }
        let cache = self.cache.get_or_insert_with(|| self.automaton.create_cache());
        let before = cache.search_total_len();
        let Ok(found) = self.automaton.try_search_fwd(cache, &input.clone().earliest(true)) else {
            *self.cache = None;
            return None;
        };
        let read = cache.search_total_len().saturating_sub(before);
        self.spend(read);
        Some(found.is_some())
    }

    pub fn spend(&mut self, bytes: usize) {
        self.effort = self.effort.saturating_sub(bytes);
    }
}
