//! `baseline`. Accepting a finding is the owner's decision, so no client is offered it.

use std::collections::HashSet;

use serde::Serialize;

use crate::config::settings::Severity;
use crate::engine::{Baseline, Exempt, Finding, Verdict};
use crate::error::{Code, Error, Result};
use crate::replay;
use crate::repo::{ChangeSet, Repo, RepoPath};
use crate::tools::{Context, OwnerTool, written};

pub struct WriteBaseline;

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
    /// Only drop what has been fixed; accept nothing new
    #[arg(long)]
    prune: bool,
    /// Run no test, and keep the failing tests that are accepted already
    #[arg(long)]
    no_commands: bool,
    /// Show the diff and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
pub struct Output {
    dry_run: bool,
    file: RepoPath,
    accepted: usize,
    /// Findings of locked rules, files that do not parse, and with `--prune` new ones.
    not_accepted: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

impl OwnerTool for WriteBaseline {
    const NAME: &str = "baseline";
    const COMMAND: &[&str] = &["baseline"];
    const DESCRIPTION: &str = "Accept today's findings and failing tests, so that only new ones fail";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, Input { repo_root, prune, no_commands, dry_run }: Input) -> Result<Output> {
        context.consent.require_owner(Self::NAME)?;
        let (repo, folder) = context.host.repo_and_folder(repo_root.as_deref())?;
        if let Some(folder) = folder {
            let message = format!("{folder} is a part of {}, which has one baseline", repo.root().display());
            return Err(Error::invalid_input(message).with_help("name that repository's root instead"));
        }
        let runs_tests = !no_commands && context.host.trusts(&repo);
        let failing = if runs_tests { failing_tests(context, &repo)? } else { None };
        let ((accepted, not_accepted), changes) =
            written::write(&repo, dry_run, &context.cancel, |repo| accept(context, repo, prune, failing))?;
        let diff = dry_run.then(|| changes.diff());
        Ok(Output { dry_run, file: Baseline::path(), accepted, not_accepted, diff })
    }
}

/// `None` unless the tests ran.
fn failing_tests(context: &Context, repo: &Repo) -> Result<Option<Vec<Finding>>> {
    let verdict = replay::run_tests(&context.run(repo, true)?, Exempt::Waived)?;
    let failures = |verdict: Verdict| {
        verdict.findings.into_iter().filter(|finding| finding.severity == Severity::Error).collect()
    };
    Ok(verdict.filter(|verdict| !verdict.is_incomplete()).map(failures))
}

/// Gives how many findings are accepted, and how many are not.
fn accept(
    context: &Context,
    repo: &Repo,
    prune: bool,
    failing: Option<Vec<Finding>>,
) -> Result<((usize, usize), ChangeSet)> {
    // A command's one finding stands for any number of failures, so accepting it would hide new ones.
    let run = context.run(repo, false)?;
    let report = run.check(&run.graph().checked(), Exempt::Waived)?;
    if let Some(finding) = report.findings.iter().find(|finding| finding.unchecked) {
        let place = finding.place().map(|place| format!("{place}: ")).unwrap_or_default();
        let message = format!("`{}` could not be checked: {place}{}", finding.rule, finding.message);
        return Err(
            Error::new(Code::CONFLICT, message).with_help("mend that first; the baseline was not written")
        );
    }
    let all: Vec<&Finding> = report.findings.iter().chain(failing.iter().flatten()).collect();
    let ids: HashSet<&str> = all.iter().map(|finding| &*finding.rule).collect();
    let is_open = |id: &&str| run.graph().rule(id).is_ok() && run.graph().lock_over(id).is_none();
    let open: HashSet<&str> = ids.into_iter().filter(is_open).collect();
    let mut accepted: Vec<_> = (all.iter().copied())
        .filter(|finding| !finding.hides_more && open.contains(&*finding.rule))
        .collect();
    if prune {
        let is_built_in = |id: &str| run.graph().rule(id).is_ok_and(|rule| rule.is_built_in);
        Baseline::read(repo)?.retain_accepted(&mut accepted, is_built_in);
    }
    let mut changes = ChangeSet::default();
    let mut baseline = Baseline::of(accepted.iter().copied());
    let earlier =
        if failing.is_none() { Baseline::read(repo).unwrap_or_default() } else { Baseline::default() };
    let kept = baseline.take_over(replay::TESTS_RULE, earlier);
    changes.write(repo, &Baseline::path(), baseline.to_json())?;
    Ok(((accepted.len() + kept, all.len() - accepted.len()), changes))
}
