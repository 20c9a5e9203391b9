//! A fleet as the templates see it: repositories by the rules that some repository does not pass.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Cell, Fleet, RowStatus, Shard, Totals};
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
}

#[derive(Serialize)]
struct Column<'a> {
    id: &'a str,
    /// How many repositories have findings of it, or could not run it.
    repositories: usize,
    /// That of its worst finding.
    severity: Option<Severity>,
}

#[derive(Serialize)]
struct Line<'a> {
    name: &'a str,
    status: RowStatus,
    reason: Option<&'a str>,
    /// One for each column; null where the repository does not have the rule.
    cells: Vec<Option<&'a Cell>>,
}

impl<'a> Table<'a> {
    pub fn of(fleet: &'a Fleet) -> Self {
        let mut rules = BTreeMap::new();
        for (id, cell) in fleet.repositories.iter().flat_map(|row| &row.rules) {
            let column = rules.entry(id).or_insert(Column { id, repositories: 0, severity: None });
            column.repositories += usize::from(
                cell.findings.is_some() || matches!(cell.outcome, Outcome::Error | Outcome::NotRun),
            );
            column.severity = column.severity.max(cell.findings.as_ref().map(|findings| findings.severity));
        }
        let (mut columns, quiet): (Vec<_>, Vec<_>) =
            rules.into_values().partition(|column| column.repositories > 0);
        columns.sort_by_key(|column| Reverse((column.severity, column.repositories)));
        let rows = fleet.repositories.iter().map(|row| Line {
            name: &row.name,
            status: row.status,
            reason: row.reason.as_deref(),
            cells: columns.iter().map(|column| row.rules.get(column.id)).collect(),
        });
        Self {
            version: env!("CARGO_PKG_VERSION"),
            exit_code: fleet.exit_code(),
            shard: fleet.shard,
            summary: &fleet.summary,
            quiet_rules: quiet.iter().map(|column| column.id).collect(),
            rows: rows.collect(),
            columns,
        }
    }
}
