//! A fleet as the templates see it: repositories by the rules that some repository does not pass.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Cell, Findings, Fleet, NamedWaiver, Row, RowStatus, Shard, Totals};
use crate::config::settings::Severity;
use crate::rules::spec::Outcome;

#[derive(Serialize)]
pub struct Table<'a> {
    version: &'static str,
    exit_code: u8,
    shard: Option<Shard>,
    summary: &'a Totals,
    /// The most severe first, then the most widespread.
    columns: Vec<Column<'a>>,
    /// The rules with no finding anywhere.
    quiet_rules: Vec<&'a str>,
    rows: Vec<Line<'a>>,
    /// Empty unless some repository extends a policy.
    versions: Vec<Version<'a>>,
    /// The soonest to expire first.
    waivers: Vec<WaiverLine<'a>>,
    is_comparison: bool,
    /// The repositories that pass today, and would fail under the candidate.
    broken: Vec<&'a str>,
    relaxed: Vec<Relaxed<'a>>,
}

#[derive(Serialize)]
struct Version<'a> {
    /// Null for the repositories that extend none.
    policy: Option<&'a str>,
    version: &'a str,
    repositories: Vec<&'a str>,
}

#[derive(Serialize)]
struct WaiverLine<'a> {
    repository: &'a str,
    #[serde(flatten)]
    waiver: &'a NamedWaiver,
}

/// A rule's findings that the candidate would drop or lower.
#[derive(Serialize)]
struct Relaxed<'a> {
    rule: &'a str,
    count: usize,
    repositories: Vec<&'a str>,
}

#[derive(Serialize)]
struct Found<'a> {
    rule: &'a str,
    #[serde(flatten)]
    findings: &'a Findings,
}

#[derive(Serialize)]
struct Column<'a> {
    id: &'a str,
    /// How many repositories have findings of it, or could not run it.
    repositories: usize,
    /// That of its worst finding.
    severity: Option<Severity>,
    url: Option<&'a str>,
}

#[derive(Serialize)]
struct Line<'a> {
    name: &'a str,
    status: RowStatus,
    reason: Option<&'a str>,
    /// In a comparison, its status under the policy in force.
    today: Option<RowStatus>,
    /// The rules that it has findings of, the most severe first.
    found: Vec<Found<'a>>,
    /// One for each column; null where the repository does not have the rule.
    cells: Vec<Option<&'a Cell>>,
}

impl<'a> Table<'a> {
    pub fn of(fleet: &'a Fleet) -> Self {
        let mut rules = BTreeMap::new();
        for (id, cell) in fleet.repositories.iter().flat_map(|row| &row.rules) {
            let column = rules.entry(id).or_insert(Column { id, repositories: 0, severity: None, url: None });
            column.repositories += usize::from(
                cell.findings.is_some() || matches!(cell.outcome, Outcome::Error | Outcome::NotRun),
            );
            column.url = column.url.or(cell.findings.as_ref().and_then(|findings| findings.url.as_deref()));
            column.severity = column.severity.max(cell.findings.as_ref().map(|findings| findings.severity));
        }
        let (mut columns, quiet): (Vec<_>, Vec<_>) =
            rules.into_values().partition(|column| column.repositories > 0);
        columns.sort_by_key(|column| Reverse((column.severity, column.repositories)));
        let rows = fleet.repositories.iter().map(|row| Line {
            name: &row.name,
            status: row.status,
            reason: row.reason.as_deref(),
            today: today(row),
            found: found(row),
            cells: columns.iter().map(|column| row.rules.get(column.id)).collect(),
        });
        let is_broken = |row: &&Row| (today(row), row.status) == (Some(RowStatus::Pass), RowStatus::Fail);
        Self {
            version: env!("CARGO_PKG_VERSION"),
            exit_code: fleet.exit_code(),
            shard: fleet.shard,
            summary: &fleet.summary,
            quiet_rules: quiet.iter().map(|column| column.id).collect(),
            rows: rows.collect(),
            columns,
            versions: versions(&fleet.repositories),
            waivers: waivers(&fleet.repositories),
            is_comparison: fleet.scope.is_comparison,
            broken: fleet.repositories.iter().filter(is_broken).map(|row| row.name.as_str()).collect(),
            relaxed: relaxed(&fleet.repositories),
        }
    }
}

fn today(row: &Row) -> Option<RowStatus> {
    row.comparison.as_ref().map(|comparison| comparison.today)
}

fn found(row: &Row) -> Vec<Found<'_>> {
    let found =
        row.rules.iter().filter_map(|(rule, cell)| Some(Found { rule, findings: cell.findings.as_ref()? }));
    let mut found: Vec<Found> = found.collect();
    found.sort_by_key(|found| Reverse(found.findings.severity));
    found
}

fn versions(rows: &[Row]) -> Vec<Version<'_>> {
    let mut users = BTreeMap::<_, Vec<&str>>::new();
    for row in rows {
        row.policies.iter().for_each(|policy| users.entry(policy).or_default().push(&row.name));
    }
    let mut versions: Vec<Version> = (users.into_iter())
        .map(|(used, repositories)| Version {
            policy: Some(&used.policy),
            version: &used.version,
            repositories,
        })
        .collect();
    // Of one that could not be checked, nothing is known.
    let others = rows.iter().filter(|row| row.policies.is_empty() && row.status != RowStatus::Error);
    let repositories: Vec<&str> = others.map(|row| row.name.as_str()).collect();
    if !versions.is_empty() && !repositories.is_empty() {
        versions.push(Version { policy: None, version: "", repositories });
    }
    versions
}

fn waivers(rows: &[Row]) -> Vec<WaiverLine<'_>> {
    let lines = rows
        .iter()
        .flat_map(|row| row.waivers.iter().map(|waiver| WaiverLine { repository: &row.name, waiver }));
    let mut lines: Vec<WaiverLine> = lines.collect();
    lines.sort_by_key(|line| line.waiver.expires);
    lines
}

fn relaxed(rows: &[Row]) -> Vec<Relaxed<'_>> {
    let mut rules = BTreeMap::new();
    for row in rows {
        for (rule, count) in row.comparison.iter().flat_map(|comparison| &comparison.relaxed) {
            let entry = rules.entry(rule).or_insert(Relaxed { rule, count: 0, repositories: Vec::new() });
            entry.count += count;
            entry.repositories.push(&row.name);
        }
    }
    rules.into_values().collect()
}
