//! One reason why work is not done, as a hook passes it on.

use serde::{Deserialize, Serialize};

use crate::config::settings::Severity;
use crate::engine::{Cause, Finding, Report};
use crate::error::Error;
use crate::replay::TESTS_RULE;
use crate::text;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Fault {
    pub kind: FaultKind,
    pub rule: String,
    pub path: Option<String>,
    pub line: Option<u32>,
    pub message: String,
    pub help: Option<String>,
    /// Leaves out the line, which any edit above it changes.
    pub identity: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum FaultKind {
    Error,
    FailingTest,
    /// The test failed before the conversation's work too.
    FailedBefore,
    /// Something could not be checked, which may be no doing of the assistant's.
    Unchecked,
    StillRunning,
}

impl Fault {
    pub fn of_finding(finding: &Finding) -> Self {
        let kind = match finding.unchecked {
            true => FaultKind::Unchecked,
            false if *finding.rule == *TESTS_RULE => FaultKind::FailingTest,
            false => FaultKind::Error,
        };
        let message = (finding.anchor == 0).then(|| finding.message.lines().next());
        let parts = serde_json::json!([finding.rule, finding.path, finding.anchor, finding.gate, message]);
        Self {
            kind,
            rule: finding.rule.to_string(),
            path: finding.path.as_deref().map(str::to_owned),
            line: finding.line,
            message: finding.message.to_string(),
            help: finding.help.as_deref().map(str::to_owned),
            identity: text::sha256(parts.to_string().as_bytes())[..16].to_owned(),
        }
    }

    /// A mistake in a file that keeps anything from being checked, such as a broken configuration.
    pub fn of_error(error: &Error) -> Self {
        Self::of_finding(&Finding::new(error.code().0, Severity::Error, error.to_string()))
    }

    pub fn still_running() -> Self {
        let finding =
            Finding::unchecked(TESTS_RULE, "the tests are still running, so the work is not verified yet");
        Self { kind: FaultKind::StillRunning, ..Self::of_finding(&finding) }
    }

    /// The errors, and whatever else keeps the report from passing, but for a lack of trust.
    pub fn all_in(report: &Report) -> Vec<Self> {
        let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let mut faults: Vec<Self> = errors.map(Self::of_finding).collect();
        for rule in
            report.rules.iter().filter(|rule| rule.is_incomplete() && rule.cause != Some(Cause::Untrusted))
        {
            if faults.iter().all(|fault| fault.rule != *rule.id) {
                faults.push(Self::of_finding(&Finding::unchecked(
                    rule.id.clone(),
                    rule.reason.clone().unwrap_or_default(),
                )));
            }
        }
        faults
    }
}
