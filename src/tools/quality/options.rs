//! `check_compliance` as the command line has it, with commands and a whole report.

use serde::Serialize;

use super::{CheckCompliance, Scope, check};
use crate::engine::Report;
use crate::error::Result;
use crate::repo::Repo;
use crate::tools::{Context, Tool};

#[derive(Serialize)]
struct Arguments<'a> {
    repo_root: Option<&'a str>,
    #[serde(flatten)]
    options: &'a CheckOptions,
}

/// How to check a repository. `overseer fleet` takes these too.
#[derive(Debug, Serialize, clap::Args)]
pub struct CheckOptions {
    #[command(flatten)]
    #[serde(flatten)]
    pub scope: Scope,
    /// Judge what would be committed: the files in git's index, as they are there
    #[arg(long)]
    staged: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Leave out the rules that run commands
    #[arg(long)]
    no_commands: bool,
}

impl CheckOptions {
    /// `repo_root` is what rules on `calls` see as the argument.
    pub fn report(&self, context: &Context, repo: &Repo, repo_root: Option<&str>) -> Result<Report> {
        context.guard(CheckCompliance::NAME, &Arguments { repo_root, options: self })?;
        let repo = &if self.staged { repo.staged()? } else { repo.clone() };
        let mut report = check(context, repo, &self.scope, !self.no_commands)?;
        if self.strict {
            report.be_strict();
        }
        Ok(report)
    }
}
