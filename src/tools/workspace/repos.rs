//! `run_repos_status`.

use std::sync::atomic::{AtomicU64, Ordering};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::ManagedRepo;
use crate::engine::Summary;
use crate::error::{Code, Error, Result};
use crate::gate::{self, PhaseBrief};
use crate::repo::Repo;
use crate::text;
use crate::tools::page::{Page, Window};
use crate::tools::quality::{Scope, check};
use crate::tools::{Context, Effect, Tool, Toolset};
use crate::workspace::work_tree::WorkTree;

const USUAL_LIMIT: usize = 40;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// Only repositories with this in their name.
    name: Option<String>,
    /// Leave out phases and findings, which is much quicker.
    #[arg(long)]
    #[serde(default)]
    git_only: bool,
    /// How many to return.
    #[arg(long)]
    limit: Option<usize>,
    /// How many to skip.
    #[arg(long)]
    offset: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    #[serde(flatten)]
    page: Page,
    repos: Vec<RepoStatus>,
    /// Folders that could not be searched for repositories.
    warnings: Vec<String>,
}

#[derive(Default, Serialize, JsonSchema)]
struct RepoStatus {
    name: String,
    path: String,
    readonly: bool,
    cloned: bool,
    /// Where to clone a missing one from.
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    #[serde(flatten)]
    work_tree: WorkTree,
    /// The current phase, if it has a plan with one.
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<PhaseBrief>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phases: Option<PhaseCounts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<Summary>,
    /// Why some of the above is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct PhaseCounts {
    locked: usize,
    total: usize,
}

pub struct ReposStatus;

impl Tool for ReposStatus {
    const NAME: &str = "run_repos_status";
    const COMMAND: &[&str] = &["repos", "status"];
    const TOOLSET: Toolset = Toolset::Workspace;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Show each managed repository's branch, changes, current phase and findings. Fetches nothing.";
    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let settings = &context.host.config()?.settings;
        if settings.repos.is_empty() && settings.repo_dirs.is_empty() {
            return Err(Error::not_configured("no repository is configured", "repo_dirs: [~/dev]"));
        }
        let managed = crate::config::managed_repos(settings)?;
        let chosen = named(&managed.repos, input.name.as_deref())?;
        // A terminal has room for them all.
        let limit = input.limit.or(context.host.options.from_shell.then_some(chosen.len()));
        let window = Window::new(input.offset, limit, USUAL_LIMIT);
        let shown: Vec<_> = chosen.iter().copied().skip(window.offset).take(window.limit).collect();
        let done = AtomicU64::new(0);
        let status = |managed: &&ManagedRepo| {
            context.cancel.check()?;
            let status = RepoStatus::of(context, managed, input.git_only);
            context.progress.report(
                done.fetch_add(1, Ordering::Relaxed) + 1,
                Some(shown.len() as u64),
                &managed.name,
            );
            Ok(status)
        };
        // A second git for each processor fills the time in which one starts or ends.
        let jobs = std::thread::available_parallelism().ok().map(|count| count.saturating_add(count.get()));
        let mut repos =
            crate::process::on_own_threads(&shown, jobs, status)?.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(Output {
            page: window.fit(&mut repos, chosen.len()),
            repos,
            warnings: super::abridged(managed.warnings),
        })
    }
}

fn named<'a>(repos: &'a [ManagedRepo], name: Option<&str>) -> Result<Vec<&'a ManagedRepo>> {
    let wanted = name.unwrap_or_default().to_lowercase();
    let chosen: Vec<_> = repos.iter().filter(|repo| repo.name.to_lowercase().contains(&wanted)).collect();
    match name.filter(|_| chosen.is_empty()) {
        Some(name) => {
            Err(Error::new(Code::NOT_FOUND, format!("no managed repository has `{name}` in its name"))
                .with_help(text::suggest(name, repos.iter().map(|repo| repo.name.as_str()))))
        }
        None => Ok(chosen),
    }
}

impl RepoStatus {
    fn of(context: &Context, managed: &ManagedRepo, git_only: bool) -> Self {
        let ManagedRepo { name, path, cloned, readonly, url } = managed.clone();
        let mut status = Self { name, path: path.display().to_string(), readonly, cloned, ..Self::default() };
        if cloned {
            status.error =
                status.inspect(context, managed, git_only || readonly).err().map(|error| error.to_string());
        } else {
            status.url = url.as_deref().map(text::without_credentials);
        }
        status
    }

    fn inspect(&mut self, context: &Context, managed: &ManagedRepo, git_only: bool) -> Result<()> {
        let repo = Repo::open(&managed.path)?;
        self.work_tree = WorkTree::of(&repo, &context.cancel)?;
        if git_only {
            return Ok(());
        }
        let plan = gate::summary(&repo, &context.host.graph(&repo)?.config);
        if let Ok(Some(plan)) = &plan {
            self.phase.clone_from(&plan.current);
            self.phases = Some(PhaseCounts { locked: plan.locked, total: plan.phases.len() });
        }
        let report = check(context, &repo, &Scope::default(), false)?;
        self.findings = Some(report.summary);
        plan?;
        match report.rules.iter().find(|rule| rule.is_incomplete()) {
            Some(rule) => {
                Err(Error::new(Code::INVALID_CONFIG, format!("the rule `{}` could not be checked", rule.id))
                    .with_help("`overseer check` says why"))
            }
            None => Ok(()),
        }
    }
}
