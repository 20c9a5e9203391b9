//! One call on a plan: its repository and rules, and the locks around each read and write.

use std::sync::Arc;

use crate::config::Config;
use crate::engine::{Commands, Options, Run};
use crate::error::Result;
use crate::gate::{self, About, Gate, Judge, Outcomes};
use crate::repo::{ChangeSet, Repo};
use crate::rules::RuleGraph;
use crate::tools::Context;

pub struct Session {
    repo: Repo,
    graph: Arc<RuleGraph>,
    options: Options,
    commands: Outcomes,
}

impl Session {
    pub fn open(context: &Context, repo_root: Option<&str>) -> Result<Self> {
        let repo = context.host.repo(repo_root)?;
        Ok(Self {
            graph: context.host.graph(&repo)?,
            options: context.options(&repo, true),
            repo,
            commands: Outcomes::new(),
        })
    }

    /// What the caller says of the project replaces what was said before.
    pub fn described(mut self, about: About) -> Self {
        let project = &mut self.options.project;
        project.name = about.name.unwrap_or(std::mem::take(&mut project.name));
        project.summary = about.summary.unwrap_or(std::mem::take(&mut project.summary));
        self
    }

    pub fn repo(&self) -> &Repo {
        &self.repo
    }

    pub fn config(&self) -> &Config {
        &self.graph.config
    }

    /// Runs a gate's commands, if it has any, for later reads and writes to use. No lock is held
    /// meanwhile: they may take minutes, and may call overseer themselves.
    pub fn run_commands(&mut self, gate: &Gate) -> Result<bool> {
        self.commands = gate::run_commands(&Run::new(&self.graph, &self.repo, self.options.clone()), gate)?;
        Ok(!self.commands.is_empty())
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
        if dry_run {
            return Ok(self.read(prepare)?.0);
        }
        let lock = self.repo.lock_for_writing(&self.options.cancel)?;
        let (output, changes) = self.look(&self.repo, prepare)?;
        self.options.cancel.check()?;
        lock.apply(&changes).map(|()| output)
    }

    fn look<T>(&self, repo: &Repo, look: impl FnOnce(&Repo, &Judge) -> Result<T>) -> Result<T> {
        let run =
            Run::new(&self.graph, repo, Options { commands: Commands::LeftOut, ..self.options.clone() });
        look(&self.graph.config.plan_view(repo), &Judge { run: &run, commands: &self.commands })
    }
}
