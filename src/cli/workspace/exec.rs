//! `overseer exec`

use std::io::{self, Write};

use clap::Args;

use crate::cli::{Command, Format, Shell};
use crate::error::{Error, Result};
use crate::tools::Tool;
use crate::tools::workspace::exec::{Input, MAX_OUTPUT_BYTES, RunCommand};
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

    fn run(self, shell: &Shell) -> Result<u8> {
        let command = match self.words.as_slice() {
            [script] => script.clone(),
            words => shlex::try_join(words.iter().map(String::as_str))
                .map_err(|error| Error::invalid_input(error.to_string()))?,
        };
        let mut input = Input { command, ..self.input };
        if self.format == Format::Json {
            return shell.call::<RunCommand>(input, Format::Json);
        }
        // The small default is for a model's context, not for a terminal or a pipe.
        input.max_output_bytes.get_or_insert(MAX_OUTPUT_BYTES);
        let outcome = shell.context.call::<RunCommand>(input)?;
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
