//! A repository's findings as a fleet's JSON keeps them, from which SARIF can be written after a merge.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Fleet, Row, RowStatus};
use crate::config::settings::Severity;
use crate::engine::{Finding, Report, Verdict};
use crate::report::{Checked, sarif};

/// For each repository. A thousand of them still make a file that can be merged.
pub(super) const MAX_LISTED: usize = 100;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub(super) struct ListedFinding {
    rule: String,
    severity: Severity,
    /// From the top of the checkout.
    path: String,
    /// A line, then a column.
    start: (Option<u32>, Option<u32>),
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<(u32, u32)>,
    message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    /// In hexadecimal, since many readers of JSON round large numbers.
    anchor: String,
}

impl ListedFinding {
    pub fn of(checked: &Checked, finding: &Finding) -> Self {
        Self {
            rule: finding.rule.to_string(),
            severity: finding.severity,
            path: checked.required_path(finding).into_owned(),
            start: (finding.line, finding.column),
            end: finding.end_line.zip(finding.end_column),
            message: finding.message.to_string(),
            help: finding.help.as_deref().map(str::to_owned),
            url: finding.url.as_deref().map(str::to_owned),
            anchor: format!("{:x}", finding.anchor),
        }
    }

    fn finding(&self) -> Finding {
        Finding {
            path: Some(self.path.as_str().into()),
            line: self.start.0,
            column: self.start.1,
            end_line: self.end.map(|(line, _)| line),
            end_column: self.end.map(|(_, column)| column),
            help: self.help.as_deref().map(Into::into),
            url: self.url.as_deref().map(Into::into),
            anchor: u64::from_str_radix(&self.anchor, 16).unwrap_or_default(),
            ..Finding::new(self.rule.as_str(), self.severity, self.message.as_str())
        }
    }
}

/// One run for each repository.
pub fn write_sarif(fleet: &Fleet, out: &mut dyn Write) -> io::Result<()> {
    sarif::write_log(fleet.repositories.iter().map(run).collect(), out)
}

fn run(row: &Row) -> Value {
    let rules = row.rules.iter().filter_map(|(id, cell)| {
        let found = cell.findings.as_ref()?;
        Some(Verdict {
            severity: found.severity,
            description: found.description.as_deref().map(Into::into),
            url: found.url.as_deref().map(Into::into),
            ..Verdict::new(id.as_str(), crate::rules::spec::Outcome::Fail)
        })
    });
    let mut report = Report::new(rules.collect());
    report.findings = row.findings.iter().map(ListedFinding::finding).collect();
    let mut notices = Vec::from_iter(row.reason.iter().map(|reason| sarif::notification("error", reason)));
    if row.unlisted_findings > 0 {
        let notice =
            format!("{} more findings are left out; `overseer check` has them all.", row.unlisted_findings);
        notices.push(sarif::notification("warning", &notice));
    }
    let mut run = sarif::run(&Checked::named(&report, row.name.clone()), notices);
    // A run with no result would otherwise read as a clean repository.
    run["invocations"][0]["executionSuccessful"] =
        (row.status != RowStatus::Error || !row.rules.is_empty()).into();
    run["automationDetails"] = json!({"id": format!("overseer/{}/", row.name.trim_matches('/'))});
    run["properties"] = json!({"repository": row.name, "status": row.status, "policies": row.policies});
    run
}
