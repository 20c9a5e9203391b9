//! All that a change took away from rules and gates, so that a reviewer sees a check that was made to pass.

mod gates;
mod rules;
mod settings;

use std::sync::Arc;

pub(super) use gates::between;
use gates::{GateLoss, Grounds};
use rules::{RuleLoss, RuleWeakening};
use schemars::JsonSchema;
use serde::Serialize;

use super::change::GateChange;
use super::ledger::Channel;
use crate::config::settings::Severity;
use crate::engine::{Finding, Run, Suppressed, Verdict};
use crate::error::Result;
use crate::plan::PhaseId;
use crate::repo::{Changes, OVERSEER_DIR, Repo, RepoPath};
use crate::rules::RuleGraph;
use crate::text;

const CHECK_RULE: &str = "overseer/weakened";
/// No layer defines it, so none can switch it off, waive it or put it in a baseline.
pub const WEAKENED_RULE: &str = "integrity/weakened";
const DESCRIPTION: &str = "The change weakens no rule, gate or waiver";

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

    fn with_rules<'s>(&'s self, run: &'s Run) -> (&'s Repo, &'s RuleGraph) {
        (self.repo, self.graph.as_deref().unwrap_or(run.graph()))
    }
}

/// One way in which the repository asks less than at the base.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Weakening {
    /// Gives `kind`, and the fields of that kind.
    #[serde(flatten)]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    loss: Loss,
    pub message: String,
    /// The reason on the record.
    pub reason: Option<String>,
    pub via: Option<Channel>,
    pub path: Option<Arc<str>>,
    pub line: Option<u32>,
    /// False for ordinary planning, such as rewording an item before work on its phase began.
    pub needs_approval: bool,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum Loss {
    Gate {
        plan: RepoPath,
        phase: PhaseId,
        #[serde(flatten)]
        change: GateChange,
    },
    Rule(RuleWeakening),
}

impl From<GateLoss> for Weakening {
    fn from(GateLoss { plan, phase, change, grounds, path }: GateLoss) -> Self {
        let (reason, via, needs_approval) = match grounds {
            Grounds::Recorded(amendment) => (Some(amendment.reason), amendment.via, !amendment.unpinned),
            Grounds::NotPinned => (None, None, false),
            Grounds::Missing | Grounds::NotAmended => (None, None, true),
        };
        let message = format!("phase {phase}: {change}");
        let (loss, path) = (Loss::Gate { plan, phase, change }, Some(path.as_str().into()));
        Self { loss, message, reason, via, path, line: None, needs_approval }
    }
}

/// Hiding what would not have failed the check needs no one's consent.
impl From<&Suppressed> for Weakening {
    fn from(Suppressed { finding, comment_line, reason }: &Suppressed) -> Self {
        let change =
            RuleWeakening::FindingSuppressed { rule: finding.rule.to_string(), reason: reason.clone() };
        let loss = RuleLoss { change, path: finding.path.clone(), line: Some(*comment_line) };
        Self::of_rule(loss, finding.severity == Severity::Error)
    }
}

impl Weakening {
    fn of_rule(RuleLoss { change, path, line }: RuleLoss, needs_approval: bool) -> Self {
        let (message, reason) = (change.to_string(), change.reason().map(str::to_owned));
        Self { loss: Loss::Rule(change), message, reason, via: None, path, line, needs_approval }
    }

    fn finding(&self) -> Finding {
        const HELP: &str = "undo it; if the owner wants it, say so: call flag_for_owner (`overseer flag`). \
            They accept it with `overseer verify --approved`";
        let grounds = match (&self.reason, &self.loss) {
            (Some(reason), _) => format!(", because: {reason}"),
            (None, Loss::Gate { .. }) if self.needs_approval => ", with no reason on the record".to_owned(),
            (None, _) => String::new(),
        };
        let severity = if self.needs_approval { Severity::Error } else { Severity::Warning };
        Finding {
            path: self.path.clone(),
            line: self.line,
            help: self.needs_approval.then(|| HELP.into()),
            ..Finding::new(WEAKENED_RULE, severity, format!("{}{grounds}", self.message))
        }
    }

    pub fn verdict(weakenings: &[Self]) -> Verdict {
        let verdict = Verdict::of(WEAKENED_RULE, weakenings.iter().map(Self::finding).collect());
        Verdict { description: Some(DESCRIPTION.into()), ..verdict }
    }
}

/// The verdict of `overseer/weakened`, for `check --base`. A reason on the record makes a loss a warning.
pub fn weakenings(base: &BaseState, run: &Run) -> Result<Verdict> {
    let of_rules = rules::losses(base.graph.as_deref(), base.repo, base.changes, run, RuleGraph::checked)?;
    let of_gates = gates::losses(base.with_rules(run), (run.repo(), run.graph())).since_base;
    let findings = of_rules.iter().map(|loss| loss.finding(CHECK_RULE));
    let findings = findings.chain(of_gates.iter().map(|loss| loss.finding(CHECK_RULE))).collect();
    Ok(Verdict {
        severity: Severity::Warning,
        description: Some(DESCRIPTION.into()),
        ..Verdict::of(CHECK_RULE, findings)
    })
}

/// For `verify`, which also watches its own rules, and gates that the base did not have yet.
/// `earlier` is the base's rules. Those that need approval come first.
pub fn weakenings_since(run: &Run, earlier: &Result<Arc<RuleGraph>>) -> Result<Vec<Weakening>> {
    let Some(changes) = &run.options().changes else { return Ok(Vec::new()) };
    let mut found: Vec<Weakening> = Vec::new();
    let of_models = rules::of_models(run.graph(), changes);
    let may_have_any =
        changes.files.iter().any(|file| BaseState::is_needed(&file.path)) || !of_models.is_empty();
    let Some(before) = (if may_have_any { run.base()? } else { None }) else { return Ok(found) };
    let base = BaseState { changes, repo: before.repo(), graph: earlier.clone() };
    let (then, now) = (base.with_rules(run), (run.repo(), &**run.graph()));

    let of_gates = gates::losses(then, now);
    let mut of_rules = rules::losses(base.graph.as_deref(), base.repo, changes, run, watched)?;
    if of_gates.had_pins {
        of_rules.extend(settings::losses(then.1, now.1));
    }
    let had_tests = || Ok(before.fact(before.graph().built_in_fact("test_files"))?.is_true());
    for loss in of_rules {
        let needs_approval = loss.needs_approval(now.1, had_tests)?;
        found.push(Weakening::of_rule(loss, needs_approval));
    }
    found.extend(of_gates.since_base.into_iter().chain(of_gates.since_pinned).map(Weakening::from));
    found.sort_by_key(|weakening| !weakening.needs_approval);
    Ok(found)
}

/// The rules that `check` runs, and those that only `verify` does.
fn watched(graph: &RuleGraph) -> Vec<&str> {
    let own =
        ["integrity/*", "tests/pass"].into_iter().flat_map(|name| graph.named(name).unwrap_or_default());
    let all: indexmap::IndexSet<&str> =
        graph.checked().into_iter().chain(own.filter(|id| graph.is_on(id))).collect();
    all.into_iter().collect()
}
