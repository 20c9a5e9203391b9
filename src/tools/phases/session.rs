//! One call on a plan: its repository and rules, and the turns that it takes to read and write.

use std::sync::Arc;

use crate::config::Config;
use crate::engine::{Commands, Options, Run};
use crate::error::Result;
use crate::gate::{self, Concession, Consent, Gate, Judge, Outcomes};
use crate::plan::About;
use crate::repo::{ChangeSet, Repo};
use crate::rules::RuleGraph;
use crate::tools::{Context, written};

pub struct Session {
    repo: Repo,
    graph: Arc<RuleGraph>,
    options: Options,
    commands: Outcomes,
    pub consent: Consent,
}

impl Session {
    pub fn open(context: &Context, repo_root: Option<&str>) -> Result<Self> {
        let repo = context.host.repo(repo_root)?;
        Ok(Self {
            graph: context.host.graph(&repo)?,
            options: context.options(&repo, true),
            repo,
            commands: Outcomes::new(),
            consent: context.consent.clone(),
        })
    }

    /// What the caller says of the project replaces what was said before.
    pub fn described(mut self, about: About) -> Self {
        let project = &mut self.options.project;
        project.name = about.name.unwrap_or(std::mem::take(&mut project.name));
        project.summary = about.summary.unwrap_or(std::mem::take(&mut project.summary));
        self
    }

    pub fn graph(&self) -> &RuleGraph {
        &self.graph
    }

    pub fn config(&self) -> &Config {
        &self.graph.config
    }

    /// Runs the gates' commands for later reads and writes to use, and says whether there were any.
    /// Others may use the repository meanwhile: commands can take minutes, and may call overseer themselves.
    pub fn run_commands(&mut self, gates: &[Gate]) -> Result<bool> {
        self.commands = gate::run_commands(&Run::new(&self.graph, &self.repo, self.options.clone()), gates)?;
        Ok(!self.commands.is_empty())
    }

    /// Stops the call unless the owner has allowed these commands, or is making it. Allowing them lasts.
    pub fn admit(&self, commands: impl FnOnce(&Judge) -> Result<Vec<String>>) -> Result<()> {
        self.consent.admit_commands(&self.repo, &self.look(&self.repo, |_, judge| commands(judge))?)
    }

    pub fn read<T>(&self, read: impl FnOnce(&Repo, &Judge) -> Result<T>) -> Result<T> {
        self.look(self.repo.lock_for_reading(&self.options.cancel)?.repo(), read)
    }

    /// Applies the changes that `prepare` gives, unless this is a dry run.
    pub fn write<T>(
        &self,
        dry_run: bool,
        prepare: impl FnOnce(&Repo, &Judge) -> Result<(T, ChangeSet)>,
    ) -> Result<T> {
        self.write_conceding(dry_run, |repo, judge| {
            prepare(repo, judge).map(|(output, changes)| (output, changes, Vec::new()))
        })
    }

    /// The same, for changes that need the owner for more than their ledgers show.
    pub fn write_conceding<T>(
        &self,
        dry_run: bool,
        prepare: impl FnOnce(&Repo, &Judge) -> Result<(T, ChangeSet, Vec<Concession>)>,
    ) -> Result<T> {
        let reviewed = |repo: &Repo| {
            let (output, mut changes, needed) = self.look(repo, prepare)?;
            if !dry_run {
                self.consent.review((repo, &self.graph), &mut changes, needed)?;
            }
            Ok((output, changes))
        };
        Ok(written::write(&self.repo, dry_run, &self.options.cancel, reviewed)?.0)
    }

    /// Runs no command, but still tells one that is waiting from one that would be refused.
    fn look<T>(&self, repo: &Repo, look: impl FnOnce(&Repo, &Judge) -> Result<T>) -> Result<T> {
        let commands = match self.options.commands {
            Commands::Run | Commands::LeftOut => Commands::LeftOut,
            Commands::Untrusted => Commands::Untrusted,
        };
        let run = Run::new(&self.graph, repo, Options { commands, ..self.options.clone() });
        look(&self.graph.config.plan_view(repo), &Judge { run: &run, commands: &self.commands })
    }
}
