//! Readers of the reports that runners write.

mod dart;
mod go;
mod junit;
pub(super) mod lines;
pub(super) mod tap;
mod trx;

use super::case::ReportedCase;
use super::tables::{ReportFormat, Runner};

pub(super) fn parse(runner: &Runner, report: &str) -> Result<Vec<ReportedCase>, String> {
    let cases = match (runner.format, &runner.lines) {
        (Some(ReportFormat::Junit), _) => junit::parse(report)?,
        (Some(ReportFormat::Tap), _) => {
            tap::parse(report).into_iter().map(|case| ReportedCase { class: None, ..case }).collect()
        }
        (Some(ReportFormat::Trx), _) => trx::parse(report)?,
        (Some(ReportFormat::Dart), _) => dart::parse(report),
        (Some(ReportFormat::Go), _) => go::parse(report),
        (Some(ReportFormat::Lines), Some(patterns)) => lines::parse(patterns, report),
        (Some(ReportFormat::Lines), None) | (None, _) => return Err("its format is not known".to_owned()),
    };
    Ok(with_groups(runner, cases))
}

/// Splits names that hold their groups.
pub(super) fn with_groups(runner: &Runner, mut cases: Vec<ReportedCase>) -> Vec<ReportedCase> {
    if let Some(separator) = runner.separator.as_deref().filter(|separator| !separator.is_empty()) {
        for case in &mut cases {
            case.name = case.name.iter().flat_map(|name| name.split(separator)).map(str::to_owned).collect();
        }
    }
    cases
}
