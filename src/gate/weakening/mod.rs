//! All that a change took away from rules and gates, so that a reviewer sees a check that was made to pass.

mod gates;
mod rules;

use std::sync::Arc;

use gates::GateLoss;
pub(super) use gates::between;
use rules::RuleLoss;

use crate::config::settings::Severity;
use crate::engine::{Finding, Run, Verdict};
use crate::error::Result;
use crate::repo::{Changes, OVERSEER_DIR, Repo};
use crate::rules::RuleGraph;
use crate::text;

const RULE: &str = "overseer/weakened";

/// The repository as it was before a change.
pub struct BaseState<'a> {
    pub changes: &'a Changes,
    pub repo: &'a Repo,
    /// Its rules may not load.
    pub graph: Result<Arc<RuleGraph>>,
}

impl BaseState<'_> {
    /// Whether `repo` must have this changed file as it was: a layer or a plan can be made of it.
    pub fn is_needed(path: &str) -> bool {
        path.starts_with(OVERSEER_DIR)
            || ["yml", "yaml", "j2", "md"].contains(&text::extension(path).to_lowercase().as_str())
    }
}

enum Weakening {
    Rule(RuleLoss),
    Gate(GateLoss),
}

impl Weakening {
    fn finding(&self) -> Finding {
        match self {
            Self::Rule(loss) => loss.finding(RULE),
            Self::Gate(loss) => loss.finding(RULE),
        }
    }
}

fn since(base: &BaseState, run: &Run) -> Result<Vec<Weakening>> {
    let (earlier, graph) = ((base.repo, base.graph.as_deref().unwrap_or(run.graph())), &**run.graph());
    let of_rules =
        rules::losses(base.graph.as_deref(), base.repo, base.changes, run)?.into_iter().map(Weakening::Rule);
    Ok(of_rules.chain(gates::losses(earlier, (run.repo(), graph)).into_iter().map(Weakening::Gate)).collect())
}

/// The verdict of `overseer/weakened`.
pub fn weakenings(base: &BaseState, run: &Run) -> Result<Verdict> {
    Ok(Verdict {
        severity: Severity::Warning,
        description: Some("The change weakens no rule, gate or waiver".into()),
        ..Verdict::of(RULE, since(base, run)?.iter().map(Weakening::finding).collect())
    })
}
