//! `overseer check`.

use std::sync::Arc;

use crate::cli::reporting::{Outputs, watch};
use crate::cli::{Command, Shell};
use crate::engine::Report;
use crate::error::Result;
use crate::gate;
use crate::repo::Repo;
use crate::report::{self, Checked, Setting};
use crate::tools::quality::{self, CheckCompliance, Scope};
use crate::tools::{Context, Host, HostOptions, Tool};

/// How to check a repository. `overseer fleet` takes these too.
#[derive(Debug, clap::Args)]
pub struct CheckOptions {
    #[command(flatten)]
    pub scope: Scope,
    /// Judge what would be committed: the files in git's index, as they are there
    #[arg(long)]
    staged: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Leave out the rules that run commands
    #[arg(long)]
    no_commands: bool,
}

impl CheckOptions {
    /// `repo_root` is what rules on `calls` see as the argument.
    pub fn report(&self, context: &Context, repo: &Repo, repo_root: Option<&str>) -> Result<Report> {
        let Scope { only, changed, base } = &self.scope;
        let arguments = serde_json::json!({
            "repo_root": repo_root, "only": only, "changed": changed, "base": base, "staged": self.staged,
            "strict": self.strict,
        });
        context.guard(CheckCompliance::NAME, &arguments)?;
        let repo = &if self.staged { repo.staged()? } else { repo.clone() };
        let mut report = quality::check(context, repo, &self.scope, !self.no_commands)?;
        if self.strict {
            report.be_strict();
        }
        Ok(report)
    }
}

#[derive(clap::Args)]
pub struct Check {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    #[command(flatten)]
    options: CheckOptions,
    #[command(flatten)]
    outputs: Outputs<report::Format>,
    /// Check again whenever a file or a setting changes
    #[arg(long, conflicts_with = "reports")]
    watch: bool,
}

impl Command for Check {
    const WORDS: &[&str] = &["check"];
    const ABOUT: &str =
        "Check the rules and locked phases; exits 0 if clean, 1 on errors, 2 if it could not check";

    fn run(self, shell: &Shell) -> Result<u8> {
        let repo = shell.host().repo(self.path.as_deref())?;
        if !self.watch {
            return self.once(shell, &shell.context, &repo);
        }
        let host = Host::new(HostOptions { long_lived: true, ..shell.host().options.clone() });
        let context = Context::new(Arc::new(host));
        watch(shell, &repo, self.outputs.format == report::Format::Human, || {
            self.once(shell, &context, &repo)
        })
    }
}

impl Check {
    fn once(&self, shell: &Shell, context: &Context, repo: &Repo) -> Result<u8> {
        let report = self.options.report(context, repo, self.path.as_deref())?;
        let checked = Checked::new(&report, repo, self.options.strict);
        let setting = || {
            let config = context.host.graph(repo)?.config.clone();
            // A plan that cannot be read is among the findings.
            let plan = serde_json::json!(gate::summary(repo, &config).ok());
            Ok(Setting { config: context.host.config()?, plan })
        };
        self.outputs
            .write(shell, &[repo.root()], |format, colour| format.prepare(&checked, colour, setting))?;
        Ok(report.exit_code())
    }
}
