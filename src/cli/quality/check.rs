//! `overseer check`.

use crate::cli::{Command, Format, Shell};
use crate::error::Result;
use crate::report;
use crate::tools::Tool;
use crate::tools::quality::{self, CheckCompliance, Scope};

#[derive(clap::Args)]
pub struct Check {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    #[command(flatten)]
    scope: Scope,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Leave out the rules that run commands
    #[arg(long)]
    no_commands: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for Check {
    const WORDS: &[&str] = &["check"];
    const ABOUT: &str =
        "Check the rules and locked phases; exits 0 if clean, 1 on errors, 2 if it could not check";

    fn run(self, shell: &Shell) -> Result<u8> {
        let Scope { only, changed, base } = &self.scope;
        let arguments = serde_json::json!({"repo_root": self.path, "only": only, "changed": changed, "base": base, "strict": self.strict});
        shell.context.guard(CheckCompliance::NAME, &arguments)?;
        let mut report = quality::check(
            &shell.context,
            &shell.host().repo(self.path.as_deref())?,
            &self.scope,
            !self.no_commands,
        )?;
        if self.strict {
            report.be_strict();
        }
        match self.format {
            Format::Human => shell.stream(|out| report::human(&report, shell.has_colour(), out))?,
            Format::Json => shell.show("check", &report, Format::Json)?,
        }
        Ok(report.exit_code())
    }
}
