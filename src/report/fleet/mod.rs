//! The results of checking many repositories, in a form that can be split over machines and merged.

mod shard;
mod table;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use shard::{Shard, merge};
pub use table::Table;

use super::page::tally;
use crate::config::settings::Severity;
use crate::engine::{Finding, Report};
use crate::error::Error;
use crate::rules::spec::Outcome;
use crate::text;

pub const VERSION: u64 = 1;
const MAX_EXAMPLE_CHARACTERS: usize = 200;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Fleet {
    version: u64,
    ok: bool,
    /// Absent when the whole fleet is here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    shard: Option<Shard>,
    scope: FleetScope,
    summary: Totals,
    repositories: Vec<Row>,
}

/// What was asked for. Shards can be merged only if they agree on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FleetScope {
    /// How many repositories all shards hold together.
    pub size: usize,
    /// A digest of their names.
    pub repositories: String,
    /// A digest of the rules and options.
    pub policy: String,
}

/// Repositories by their status.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Totals {
    pass: usize,
    fail: usize,
    error: usize,
}

/// In the order of the exit codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum RowStatus {
    Pass,
    Fail,
    Error,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Row {
    name: String,
    status: RowStatus,
    /// Why the repository could not be checked, or not in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    rules: BTreeMap<String, Cell>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Cell {
    outcome: Outcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    findings: Option<Findings>,
}

/// A rule's findings in one repository, by their number and the first of the worst.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Findings {
    count: usize,
    severity: Severity,
    example: String,
}

impl Fleet {
    pub fn new(scope: FleetScope, shard: Option<Shard>, repositories: Vec<Row>) -> Self {
        let count = |status| repositories.iter().filter(|row| row.status == status).count();
        let summary = Totals {
            pass: count(RowStatus::Pass),
            fail: count(RowStatus::Fail),
            error: count(RowStatus::Error),
        };
        Self { version: VERSION, ok: summary.pass == repositories.len(), shard, scope, summary, repositories }
    }

    /// The worst of the codes that `overseer check` would give.
    pub fn exit_code(&self) -> u8 {
        self.repositories.iter().map(|row| row.status as u8).max().unwrap_or(0)
    }
}

impl Row {
    pub fn of(name: String, report: &Report) -> Self {
        let tally = tally(report.findings.iter());
        let cells = report.rules.iter().map(|rule| {
            let findings = tally.get(&*rule.id).map(|&(count, worst)| Findings::of(count, worst));
            (rule.id.to_string(), Cell { outcome: rule.outcome, findings })
        });
        let gap = report.rules.iter().find(|rule| rule.is_incomplete());
        Self {
            name,
            status: match report.exit_code() {
                0 => RowStatus::Pass,
                1 => RowStatus::Fail,
                _ => RowStatus::Error,
            },
            reason: gap.map(|rule| format!("{}: {}", rule.id, rule.reason.as_deref().unwrap_or_default())),
            rules: cells.collect(),
        }
    }

    pub fn unchecked(name: String, error: &Error) -> Self {
        Self { name, status: RowStatus::Error, reason: Some(error.to_string()), rules: BTreeMap::new() }
    }
}

impl Findings {
    fn of(count: usize, worst: &Finding) -> Self {
        let place = worst.place().map(|place| place + ": ").unwrap_or_default();
        let example = place + &text::shorten(&worst.message, MAX_EXAMPLE_CHARACTERS);
        Self { count, severity: worst.severity, example }
    }
}
