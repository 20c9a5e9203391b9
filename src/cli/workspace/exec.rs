//! `overseer exec`

use std::io::{self, Write};

use clap::Args;

use crate::cli::{Command, Format, Shell};
use crate::error::{Error, Result};
use crate::process::Attachment;
use crate::tools::Tool;
use crate::tools::workspace::exec::{Input, RunCommand, run_attached};
use crate::workspace::command::CommandStatus;

#[derive(Args)]
pub struct Exec {
    #[command(flatten)]
    input: Input,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A script for `sh -c`, or a program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    words: Vec<String>,
}

impl Command for Exec {
    const WORDS: &[&str] = &["exec"];
    const ABOUT: &str = "Run a shell command with secrets in its environment, masked in its output";
    const HOLDS_TERMINAL: bool = true;

    fn run(self, shell: &Shell) -> Result<u8> {
        let command = match self.words.as_slice() {
            [script] => script.clone(),
            words => shlex::try_join(words.iter().map(String::as_str))
                .map_err(|error| Error::invalid_input(error.to_string()))?,
        };
        let input = Input { command, ..self.input };
        let is_cut = self.format == Format::Json || input.max_output_bytes.is_some();
        let attachment = if is_cut { Attachment::Input } else { Attachment::InputAndOutput };
        let outcome = run_attached(&shell.context, &input, attachment)?;
        if self.format == Format::Json {
            return shell.print_json(&outcome).map(|()| RunCommand::exit_code(&outcome));
        }
        shell.stream(|out| out.write_all(outcome.stdout.as_bytes()))?;
        let notes = [
            (outcome.truncated, "overseer: the middle of the output was left out\n"),
            (
                outcome.status == CommandStatus::TimedOut,
                "overseer: the command timed out; allow it longer with --timeout\n",
            ),
            (outcome.status == CommandStatus::Signalled, "overseer: a signal ended the command\n"),
        ];
        let notes: String = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect();
        write!(io::stderr(), "{}{notes}", outcome.stderr).ok();
        Ok(RunCommand::exit_code(&outcome))
    }
}
