//! `overseer check`.

use std::sync::Arc;

use super::watch::watch;
use crate::cli::outputs::Outputs;
use crate::cli::{Command, Shell};
use crate::error::Result;
use crate::gate;
use crate::repo::Repo;
use crate::report::{self, Checked, Setting};
use crate::tools::quality::CheckOptions;
use crate::tools::{Context, Host, HostOptions};

#[derive(clap::Args)]
#[command(after_help = "Exits 0 if clean, 1 on errors, and 2 if something could not be checked.")]
pub struct CheckCommand {
    /// The repository, or a folder of one; otherwise the one around the current folder
    path: Option<String>,
    #[command(flatten)]
    options: CheckOptions,
    #[command(flatten)]
    outputs: Outputs<report::Format>,
    /// Check again whenever a file or a setting changes
    #[arg(long, conflicts_with_all = ["reports", "staged"])]
    watch: bool,
}

impl Command for CheckCommand {
    const WORDS: &[&str] = &["check"];
    const ABOUT: &str = "Check the repository against its rules and locked phases";

    fn run(self, shell: &Shell) -> Result<u8> {
        let (context, repo) = shell.context.within(self.path.as_deref())?;
        if !self.watch {
            return self.once(shell, &context, &repo);
        }
        let host = Host::new(HostOptions { long_lived: true, ..shell.host().options.clone() });
        let (context, _) = Context::new(Arc::new(host)).within(self.path.as_deref())?;
        watch(shell, &repo, self.outputs.format == report::Format::Human, || {
            self.once(shell, &context, &repo)
        })
    }
}

impl CheckCommand {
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
