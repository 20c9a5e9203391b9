//! `overseer setup`, which at a terminal shows what it will write and asks first.

use std::io::{self, IsTerminal};

use super::{Command, Format, Shell};
use crate::error::Result;
use crate::tools::OwnerTool;
use crate::tools::clients::Setup;

#[derive(clap::Args)]
pub struct SetupCommand {
    #[command(flatten)]
    input: Setup,
    /// Do not ask before writing
    #[arg(long, short)]
    yes: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for SetupCommand {
    const WORDS: &[&str] = &["setup"];
    const ABOUT: &str = Setup::DESCRIPTION;

    fn run(self, shell: &Shell) -> Result<u8> {
        let can_ask = io::stdin().is_terminal() && io::stdout().is_terminal() && self.format == Format::Human;
        if can_ask && !self.yes && !self.input.dry_run {
            let mut trial = self.input.clone();
            trial.dry_run = true;
            let preview = shell.context.call_as_owner::<Setup>(trial)?;
            if preview.changes_anything() {
                shell.show("setup_question", &preview, Format::Human)?;
                if !shell
                    .read_line()?
                    .is_some_and(|answer| ["", "y", "yes"].contains(&answer.to_lowercase().as_str()))
                {
                    return shell.print("Nothing was written.\n").map(|()| 1);
                }
            }
        }
        shell.show(Setup::NAME, &shell.context.call_as_owner::<Setup>(self.input)?, self.format).map(|()| 0)
    }
}
