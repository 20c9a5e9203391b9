//! GitLab's code quality report.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::checked::{Checked, Fingerprints, explanation};
use crate::config::settings::Severity;

#[derive(Serialize)]
struct Issue<'a> {
    description: Cow<'a, str>,
    check_name: &'a str,
    /// GitLab drops all but the first of the issues that share one.
    fingerprint: String,
    severity: &'static str,
    location: Location<'a>,
}

#[derive(Serialize)]
struct Location<'a> {
    path: Cow<'a, str>,
    lines: Lines,
}

#[derive(Serialize)]
struct Lines {
    begin: u32,
}

pub fn write(checked: &Checked<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut fingerprints = Fingerprints::default();
    let issues = checked.findings().map(|finding| {
        let path = checked.required_path(finding);
        Issue {
            description: explanation(finding, "; "),
            check_name: &finding.rule,
            fingerprint: fingerprints.next(finding, &path),
            severity: match finding.severity {
                _ if finding.unchecked => "blocker",
                Severity::Error => "major",
                Severity::Warning => "minor",
                Severity::Note | Severity::Off => "info",
            },
            location: Location { path, lines: Lines { begin: finding.line.unwrap_or(1) } },
        }
    });
    serde_json::Serializer::new(&mut *out).collect_seq(issues)?;
    writeln!(out)
}
