//! `overseer verify`.

use serde::Serialize;

use crate::cli::outputs::Outputs;
use crate::cli::{Command, Shell};
use crate::error::Result;
use crate::report::{self, Checked, Setting};
use crate::tools::Tool;
use crate::tools::quality::{VerifyBase, VerifyScope, VerifyWork, verify};

/// It is also what rules on `calls` see as the arguments.
#[derive(Serialize, clap::Args)]
pub struct VerifyCommand {
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
    /// Compare with where this branch left REF; otherwise the default branch, or HEAD on that branch
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    /// Only read the change; run no test
    #[arg(long)]
    no_commands: bool,
    /// The owner has agreed to what this change weakens, so that is only a warning
    #[arg(long)]
    approved: bool,
    #[command(flatten)]
    #[serde(skip)]
    outputs: Outputs<report::Format>,
}

impl Command for VerifyCommand {
    const WORDS: &[&str] = &["verify"];
    const ABOUT: &str = "Run the tests and see that the change weakened none; exits 0 if done, 1 if not, 2 if it could not tell";

    fn run(self, shell: &Shell) -> Result<u8> {
        let (context, repo) = shell.context.within(self.repo_root.as_deref())?;
        context.guard(VerifyWork::NAME, &self)?;
        let scope = VerifyScope {
            base: VerifyBase::named(self.base.clone()),
            runs_commands: !self.no_commands,
            is_approved: self.approved,
        };
        let verification = verify(&context, &repo, &scope)?;
        let checked = Checked::of_change(&verification, &repo);
        let setting = || Ok(Setting { config: context.host.config()?, plan: serde_json::Value::Null });
        self.outputs
            .write(shell, &[repo.root()], |format, colour| format.prepare(&checked, colour, setting))?;
        Ok(verification.report.exit_code())
    }
}
