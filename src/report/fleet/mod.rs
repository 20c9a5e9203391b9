//! The results of checking many repositories, in a form that can be split over machines and merged.

mod comparison;
mod listed;
mod shard;
mod table;

use std::collections::BTreeMap;

pub use comparison::Comparison;
pub use listed::write_sarif;
use listed::{ListedFinding, MAX_LISTED};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use shard::{Shard, merge};
pub use table::Table;

use super::Checked;
use super::page::tally;
use crate::config::PolicyVersion;
use crate::config::settings::{Severity, Waiver};
use crate::engine::{self, Finding, Report, Verdict};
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
    /// With `--candidate`: only what that policy would add counts as a finding.
    #[serde(default, rename = "candidate", skip_serializing_if = "std::ops::Not::not")]
    pub is_comparison: bool,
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
    /// Those that it extends.
    #[serde(default)]
    pub policies: Vec<PolicyVersion>,
    /// Those that name it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    waivers: Vec<NamedWaiver>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    rules: BTreeMap<String, Cell>,
    #[serde(default)]
    findings: Vec<ListedFinding>,
    #[serde(default)]
    unlisted_findings: usize,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct NamedWaiver {
    rule: String,
    reason: String,
    #[schemars(with = "String")]
    expires: jiff::civil::Date,
    has_expired: bool,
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
    /// That of the rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    url: Option<String>,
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

impl RowStatus {
    fn of(report: &Report) -> Self {
        match report.exit_code() {
            0 => Self::Pass,
            1 => Self::Fail,
            _ => Self::Error,
        }
    }
}

impl Row {
    pub fn of(name: String, checked: &Checked) -> Self {
        let (report, shown) = (checked.report, checked.shown(MAX_LISTED));
        let tally = tally(report.findings.iter());
        let cells = report.rules.iter().map(|rule| {
            let findings = tally.get(&*rule.id).map(|&(count, worst)| Findings::of(rule, count, worst));
            (rule.id.to_string(), Cell { outcome: rule.outcome, findings })
        });
        let gap = report.rules.iter().find(|rule| rule.is_incomplete());
        let reason = gap.map(|rule| format!("{}: {}", rule.id, rule.reason.as_deref().unwrap_or_default()));
        Self {
            rules: cells.collect(),
            findings: shown.findings.iter().map(|finding| ListedFinding::of(checked, finding)).collect(),
            unlisted_findings: shown.omitted,
            ..Self::new(name, RowStatus::of(report), reason)
        }
    }

    pub fn unchecked(name: String, error: &Error) -> Self {
        Self::new(name, RowStatus::Error, Some(error.to_string()))
    }

    fn new(name: String, status: RowStatus, reason: Option<String>) -> Self {
        let (policies, waivers, comparison, rules, findings, unlisted_findings) = Default::default();
        Self { name, status, reason, policies, waivers, comparison, rules, findings, unlisted_findings }
    }

    /// Of the waivers that apply to it, keeps those that name it.
    pub fn add_waivers<'a>(&mut self, waivers: impl Iterator<Item = &'a Waiver>) {
        let named = waivers.filter(|waiver| waiver.repos.is_some());
        self.waivers.extend(named.map(|waiver| NamedWaiver {
            rule: waiver.rule.clone(),
            reason: waiver.reason.clone(),
            expires: waiver.expires,
            has_expired: waiver.expires < engine::today(),
        }));
    }
}

impl Findings {
    fn of(rule: &Verdict, count: usize, worst: &Finding) -> Self {
        let place = worst.place().map(|place| place + ": ").unwrap_or_default();
        let example = place + &text::shorten(&worst.message, MAX_EXAMPLE_CHARACTERS);
        let description = rule.description.as_deref().map(str::to_owned);
        Self {
            count,
            severity: worst.severity,
            example,
            description,
            url: rule.url.as_deref().map(str::to_owned),
        }
    }
}
