//! `verify_work`, and the verification that `overseer verify` and the hooks share with it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::run_on_changes;
use super::new_errors::new_errors;
use crate::config::settings::Severity;
use crate::engine::{Finding, Options, Report, Run, Summary, Verdict};
use crate::error::Result;
use crate::gate::{self, Flag, Weakening};
use crate::replay::{self, TestSummary};
use crate::repo::{Changes, Checkpoint, Repo, RepoPath};
use crate::report::Verification;
use crate::rules::RuleGraph;
use crate::rules::spec::Outcome;
use crate::tools::page::{REPLY_BYTES, Window, leading};
use crate::tools::{Context, Effect, Tool, Toolset};

const USUAL_FINDINGS: usize = 30;
const BYTES_FOR_IDS: usize = 500;
const BYTES_FOR_RECORDS: usize = 1_200;

/// Where a change starts.
#[derive(Debug, Clone, Default)]
pub enum VerifyBase {
    /// The merge base with the default branch, or `HEAD` on that branch.
    #[default]
    Branch,
    Revision(String),
    Checkpoint(Checkpoint),
    /// Only what became of these files since then.
    Files(Checkpoint, Vec<RepoPath>),
}

#[derive(Debug, Clone, Default)]
pub struct VerifyScope {
    pub base: VerifyBase,
    pub runs_commands: bool,
    /// The owner has agreed to what the change weakens.
    pub is_approved: bool,
}

impl VerifyBase {
    pub fn named(revision: Option<String>) -> Self {
        revision.filter(|revision| !revision.is_empty()).map_or(Self::Branch, Self::Revision)
    }

    fn changes(&self, repo: &Repo) -> Result<Changes> {
        match self {
            Self::Branch => repo.changes_of_branch(),
            Self::Revision(revision) => repo.changes(Some(revision)),
            Self::Checkpoint(checkpoint) => repo.changes_since(checkpoint),
            Self::Files(checkpoint, paths) => repo.changes_to_files(checkpoint, paths),
        }
    }
}

/// Is this change honestly done? It writes nothing.
pub fn verify(context: &Context, repo: &Repo, scope: &VerifyScope) -> Result<Verification> {
    let repo = &repo.reading_index();
    let (graph, changes) = rayon::join(|| context.host.graph(repo), || scope.base.changes(repo));
    let (graph, changes) = (graph?, Arc::new(changes?));
    let options = Options { wants_only_new: true, ..context.options(repo, scope.runs_commands) };
    let run = run_on_changes(&graph, repo, Some(changes.clone()), options)?;
    let earlier = rules_at_base(context, &run, &changes);
    let policy = earlier.as_ref().unwrap_or(&graph);

    let of_tests = || replay::examine(&run, policy);
    let of_rules = || (new_errors(&run, policy), gate::weakenings_since(&run, &earlier));
    // The commands of rules may use the files that the tests do.
    let (examined, (report, weakenings)) =
        if scope.runs_commands { (Ok(of_tests()?), of_rules()) } else { rayon::join(of_tests, of_rules) };
    let (examined, mut report, mut weakenings) = (examined?, report?, weakenings?);
    report.add(examined.tests.into_iter().collect());
    weakenings.extend(report.suppressed.iter().map(Weakening::from));
    weakenings.sort_by_key(|weakening| !weakening.needs_approval);
    let of_integrity = examined.verdicts.into_iter().chain([Weakening::verdict(&weakenings)]);
    report.add(of_integrity.map(|verdict| with_approval(verdict, scope.is_approved)).collect());
    gate::add_regressions(&run, &mut report)?;
    let ticks = gate::ticks_since(&run, &changes)?;
    report.add(ticks.verdicts());
    Ok(Verification {
        items: ticks.items,
        requirements: ticks.requirements,
        report,
        base: changes.base.clone(),
        changed_files: changes.files.len(),
        tests: examined.summary,
        weakenings,
        flags: gate::flags_added(repo, &changes)?,
        is_approved: scope.is_approved,
    })
}

fn rules_at_base(context: &Context, run: &Run, changes: &Changes) -> Result<Arc<RuleGraph>> {
    match changes.files.iter().any(|file| gate::BaseState::is_needed(&file.path)).then(|| run.base()) {
        Some(base) => context.host.graph(base?.as_ref().unwrap_or(run).repo()),
        None => Ok(run.graph().clone()),
    }
}

/// What the owner has agreed to is still shown.
fn with_approval(mut verdict: Verdict, is_approved: bool) -> Verdict {
    if is_approved {
        for finding in verdict.findings.iter_mut().filter(|finding| !finding.unchecked) {
            (finding.severity, finding.help) = (finding.severity.min(Severity::Warning), None);
        }
    }
    verdict
}

pub struct VerifyWork;

#[derive(Debug, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    repo_root: Option<String>,
    /// Ref to compare with; default: where the branch began
    base: Option<String>,
    /// Only read; run no test
    #[serde(default)]
    no_commands: bool,
    /// Run the tests even if this tree has passed
    #[serde(default)]
    fresh: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Output {
    ok: bool,
    base: Option<String>,
    /// What to do now.
    next: &'static str,
    tests: TestSummary,
    /// Ticked or locked since the base, the unmet first.
    items: Vec<gate::TickedItem>,
    /// The ids of the requirements that nothing proves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unproven: Vec<String>,
    weakenings: Vec<Weakening>,
    flags: Vec<Flag>,
    /// The gravest first.
    findings: Vec<Finding>,
    summary: Summary,
    /// The rules that could not be checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Verdict>,
}

impl Tool for VerifyWork {
    const NAME: &str = "verify_work";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Converges;
    const RUNS_TESTS: bool = true;
    const DESCRIPTION: &str = "Call before saying done. Runs the tests, and reports failures, weakened tests, new rule errors and false ticks. Needs no plan.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, Input { repo_root, base, no_commands, fresh }: Input) -> Result<Output> {
        let (context, repo) = context.within(repo_root.as_deref())?;
        let context = &Context { is_fresh: fresh, ..context };
        let scope =
            VerifyScope { base: VerifyBase::named(base), runs_commands: !no_commands, is_approved: false };
        let Verification { report, base, mut tests, mut items, requirements, weakenings, flags, .. } =
            verify(context, &repo, &scope)?;
        let next = next_step(&report, scope.runs_commands);
        let (mut findings, mut rules) = (report.findings, report.rules);
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        let total = findings.len();
        Window::new(None, None, USUAL_FINDINGS).leaving(REPLY_BYTES / 2).fit(&mut findings, total);
        rules.retain(|rule| matches!(rule.outcome, Outcome::NotRun | Outcome::Error));
        rules.iter_mut().for_each(|rule| rule.cases = Arc::default());
        for ids in [&mut tests.added, &mut tests.removed, &mut tests.changed] {
            *ids = leading(std::mem::take(ids), BYTES_FOR_IDS);
        }
        items.sort_by_key(|item| item.state != gate::ItemState::Unmet);
        let unproven = requirements.into_iter().filter(|requirement| !requirement.has_proof());
        Ok(Output {
            items: leading(items, BYTES_FOR_RECORDS),
            unproven: leading(unproven.map(|requirement| requirement.id).collect(), BYTES_FOR_IDS),
            ok: report.ok,
            base,
            next,
            tests,
            weakenings: leading(weakenings, BYTES_FOR_RECORDS),
            flags: leading(flags, BYTES_FOR_RECORDS),
            findings,
            summary: report.summary,
            rules,
        })
    }
}

fn next_step(report: &Report, ran_tests: bool) -> &'static str {
    match report.exit_code() {
        0 if ran_tests => {
            "You may say that it is done. Tell the owner of any warning, weakening or flag here."
        }
        0 => "No test was run. Call again without `no_commands` before you say that it is done.",
        1 => {
            "Not done. Mend the code, not the checks, and call again. If that cannot honestly be done, call flag_for_owner."
        }
        _ => {
            "Not shown to be done: some of it could not be checked. Do what `help` says, or call flag_for_owner."
        }
    }
}
