//! What a run works out about the repository as a whole, and may lend to later runs.

use std::sync::{Arc, OnceLock};

use super::left_out::Omitted;
use crate::error::Result;
use crate::repo::Listing;
use crate::rules::RuleGraph;
use crate::stack::AnyValue;
use crate::template::Value;

/// Clones share all that either works out. They suit only runs of one graph.
#[derive(Clone)]
pub struct Surroundings {
    /// In the order of the graph's `fact_definitions`.
    pub(super) facts: Arc<[KnownFact]>,
    pub(super) listing: Arc<OnceLock<Arc<Listing>>>,
    /// The positions, among the graph's waivers, of those that are for this repository.
    pub(super) waivers: Arc<OnceLock<Vec<usize>>>,
}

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

impl Surroundings {
    pub fn unknown(graph: &RuleGraph) -> Self {
        let facts = graph.fact_definitions().map(|_| KnownFact::default()).collect();
        Self { facts, listing: Arc::default(), waivers: Arc::default() }
    }
}
