//! Reports what the layers say and the graph does not follow.

use super::findings;
use super::report::{Finding, Verdict};
use crate::config::settings::Severity;
use crate::rules::{RuleGraph, SetAside, SetAsideCause};

pub const LOCKS_RULE: &str = "overseer/locks";
pub const OUTRANKED_RULE: &str = "overseer/outranked";

const RULES: [(SetAsideCause, &str, Severity, &str); 2] = [
    (SetAsideCause::Locked, LOCKS_RULE, Severity::Error, "No layer tries to weaken a locked rule"),
    (SetAsideCause::Outranked, OUTRANKED_RULE, Severity::Note, "What is inherited agrees with `--config`"),
];

/// No waiver, override or baseline reaches these.
pub(super) fn verdicts(graph: &RuleGraph) -> impl Iterator<Item = Verdict> {
    RULES.into_iter().filter_map(|(cause, id, severity, description)| {
        let finding = |entry: &SetAside| Finding {
            path: entry.place.as_ref().map(|(path, _)| path.as_str().into()),
            line: entry.place.as_ref().map(|(_, line)| *line),
            help: Some(entry.help.into()),
            anchor: findings::anchor(entry.message.as_bytes()),
            ..Finding::new(id, severity, entry.message.as_str())
        };
        let findings: Vec<Finding> =
            graph.set_aside.iter().filter(|entry| entry.cause == cause).map(finding).collect();
        (!findings.is_empty()).then(|| Verdict {
            severity,
            description: Some(description.into()),
            ..Verdict::of(id, findings)
        })
    })
}
