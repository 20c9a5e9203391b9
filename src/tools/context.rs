//! One call: who serves it, how it is stopped, and the engine set up for it.

use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;

use super::tool::to_json;
use super::{Host, OwnerTool, Tool};
use crate::engine::{self, Commands, Options, ProjectInfo, Run};
use crate::error::Result;
use crate::gate::{Consent, Ledger};
use crate::process::{Cancel, Progress, Shield};
use crate::repo::{Repo, RepoPath};
use crate::testing::{TestOptions, TestReuse};

#[derive(Clone)]
pub struct Context {
    pub host: Arc<Host>,
    pub cancel: Cancel,
    pub progress: Progress,
    /// The part of the repository that the caller named, if not all of it.
    pub folder: Option<RepoPath>,
    /// When the call began, if its client will not wait for ever.
    pub hurried_since: Option<Instant>,
    pub consent: Consent,
    /// Tests run even if a pass is kept.
    pub is_fresh: bool,
}

impl Context {
    pub fn new(host: Arc<Host>) -> Self {
        Self {
            consent: if host.options.from_shell && !Shield::is_started_for_client() {
                Consent::Owner
            } else {
                Consent::Client
            },
            host,
            cancel: Cancel::default(),
            progress: Progress::default(),
            folder: None,
            hurried_since: None,
            is_fresh: false,
        }
    }

    /// The repository around a path, and a context whose runs judge only that folder of it.
    pub fn within(&self, repo_root: Option<&str>) -> Result<(Self, Repo)> {
        let (repo, folder) = self.host.repo_and_folder(repo_root)?;
        Ok((Self { folder, ..self.clone() }, repo))
    }

    /// Calls a tool, guards included.
    pub fn call<T: Tool>(&self, input: T::Input) -> Result<T::Output> {
        self.guard(T::NAME, &input)?;
        T::run(self, input)
    }

    pub fn call_as_owner<T: OwnerTool>(&self, input: T::Input) -> Result<T::Output> {
        if T::is_guarded(self, &input) {
            self.guard(T::NAME, &input)?;
        }
        T::run(self, input)
    }

    /// Refuses a call that a rule with the subject `calls` forbids. No repository has a say in it.
    pub fn guard(&self, tool: &str, input: &impl Serialize) -> Result<()> {
        let layers = self.host.layers(None)?;
        if layers.may_guard_calls() {
            let mut arguments = to_json(input)?;
            if let Value::Object(given) = &mut arguments {
                given.retain(|_, value| !value.is_null());
            }
            for finding in engine::guard(&self.host.compile(layers)?, tool, &arguments)? {
                tracing::warn!(tool, rule = &*finding.rule, "{}", finding.message);
            }
        }
        Ok(())
    }

    /// The engine's options for this call. With `runs_commands`, they run if the repository is trusted.
    pub fn options(&self, repo: &Repo, runs_commands: bool) -> Options {
        let commands = match runs_commands {
            false => Commands::LeftOut,
            true if self.host.trusts(repo) => Commands::Run,
            true => Commands::Untrusted,
        };
        // A broken lock file is reported by whatever reads the plan.
        let about = Ledger::about(repo).unwrap_or_default();
        Options {
            commands,
            is_for_owner: self.consent.is_owner(),
            cancel: self.cancel.clone(),
            progress: self.progress.clone(),
            project: ProjectInfo {
                name: about.name.unwrap_or_default(),
                summary: about.summary.unwrap_or_default(),
                environment: None,
            },
            cache: self.host.options.long_lived.then(|| self.host.results.clone()),
            folder: self.folder.clone(),
            tests: TestOptions {
                reuse: if self.host.options.fresh || self.is_fresh {
                    TestReuse::Fresh
                } else {
                    TestReuse::Kept
                },
                jobs: self.host.test_jobs.clone(),
                hurried_since: self.hurried_since,
                ..TestOptions::default()
            },
            ..Options::default()
        }
    }

    /// A run of the repository's current rules, with `options`' defaults.
    pub fn run(&self, repo: &Repo, runs_commands: bool) -> Result<Run> {
        Ok(Run::new(&self.host.graph(repo)?, repo, self.options(repo, runs_commands)))
    }
}
