//! What a candidate policy changes for one repository.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RowStatus;
use crate::config::settings::Severity;
use crate::engine::{Finding, OUTRANKED_RULE, Report};

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Comparison {
    /// Under the policy in force.
    pub(super) today: RowStatus,
    /// By rule, how many of today's findings the candidate would drop or lower.
    pub(super) relaxed: BTreeMap<String, usize>,
}

/// Without the message, which a policy may reword.
fn identity(finding: &Finding) -> (&str, Option<&str>, Option<u32>, Option<u32>) {
    (&finding.rule, finding.path.as_deref(), finding.line, finding.column)
}

impl Comparison {
    /// `None` if the repository cannot be checked today.
    pub fn with(today: Option<&Report>) -> Self {
        Self { today: today.map_or(RowStatus::Error, RowStatus::of), relaxed: BTreeMap::new() }
    }

    /// Leaves in the candidate's report the findings that are new, or graver than today.
    pub fn keep_new(&mut self, today: Option<&Report>, mut candidate: Report) -> Report {
        let counts = |finding: &&Finding| !finding.unchecked && *finding.rule != *OUTRANKED_RULE;
        let mut known = HashMap::<_, Vec<Severity>>::new();
        for finding in today.iter().flat_map(|report| &report.findings).filter(counts) {
            known.entry(identity(finding)).or_default().push(finding.severity);
        }
        let mut is_new = Vec::new();
        for finding in &candidate.findings {
            let was = known.get_mut(&identity(finding)).filter(|_| counts(&finding)).and_then(Vec::pop);
            if was > Some(finding.severity) {
                *self.relaxed.entry(finding.rule.to_string()).or_default() += 1;
            }
            is_new.push(was < Some(finding.severity) && *finding.rule != *OUTRANKED_RULE);
        }
        let is_unchecked =
            |id: &str| candidate.rules.iter().any(|rule| *rule.id == *id && rule.is_incomplete());
        for ((rule, ..), left) in
            known.into_iter().filter(|((rule, ..), left)| !left.is_empty() && !is_unchecked(rule))
        {
            *self.relaxed.entry(rule.to_owned()).or_default() += left.len();
        }
        let mut is_new = is_new.into_iter();
        candidate.findings.retain(|_| is_new.next() == Some(true));
        candidate.rules.retain(|rule| *rule.id != *OUTRANKED_RULE);
        // This counts them again.
        candidate.add(Vec::new());
        candidate
    }
}
