//! `run_command`

use std::time::Duration;

use clap::Args;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Code, Error, Result};
use crate::process::{Attachment, Bounds};
use crate::tools::{Context, Effect, Tool, Toolset};
use crate::workspace::command::{self, CommandOutcome, CommandStatus, Request};

const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// Linux refuses an argument of 128 KiB.
const MAX_COMMAND_BYTES: usize = 100 << 10;
/// What `timeout(1)` exits with.
const TIMED_OUT: u8 = 124;

pub struct RunCommand;

#[derive(Serialize, Deserialize, JsonSchema, Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// Run by sh -c
    #[arg(skip)]
    pub command: String,
    /// Instance for GITHUB_TOKEN
    #[arg(long, value_name = "NAME")]
    pub github: Option<String>,
    /// Instance for GITLAB_TOKEN and GITLAB_HOST
    #[arg(long, value_name = "NAME")]
    pub gitlab: Option<String>,
    /// Environment of secrets
    #[arg(long, value_name = "NAME")]
    pub env: Option<String>,
    #[arg(long, value_name = "PATH", help = "The folder to run in")]
    pub cwd: Option<String>,
    #[arg(long = "timeout", value_name = "SECONDS", help = "How long it may run")]
    pub timeout_seconds: Option<u32>,
    #[arg(
        long = "max-output",
        value_name = "BYTES",
        help = "Show only this much of its output, once it has ended"
    )]
    pub max_output_bytes: Option<usize>,
}

impl Tool for RunCommand {
    const NAME: &str = "run_command";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Workspace;
    const EFFECT: Effect = Effect::Executes;
    const DESCRIPTION: &str =
        "Run a shell command with configured secrets in its environment, masked in its output.";

    type Input = Input;
    type Output = CommandOutcome;

    fn run(context: &Context, input: Input) -> Result<CommandOutcome> {
        run(context, &input, None)
    }

    fn exit_code(outcome: &CommandOutcome) -> u8 {
        match outcome.status {
            CommandStatus::TimedOut => TIMED_OUT,
            _ => outcome.exit_code.and_then(|code| code.try_into().ok()).unwrap_or(1),
        }
    }
}

/// `run_command` for a person, whose streams the command may use.
pub fn run_attached(context: &Context, input: &Input, attachment: Attachment) -> Result<CommandOutcome> {
    context.guard(RunCommand::NAME, input)?;
    run(context, input, Some(attachment))
}

fn run(context: &Context, input: &Input, attachment: Option<Attachment>) -> Result<CommandOutcome> {
    let config = context.host.config()?;
    let defaults = &config.settings.run_command;
    let timeout =
        input.timeout_seconds.map_or(defaults.timeout.0, |seconds| Duration::from_secs(seconds.into()));
    let output = input.max_output_bytes.unwrap_or(defaults.max_output_bytes);
    if input.command.trim().is_empty() || input.command.contains('\0') {
        return Err(Error::invalid_input("`command` must be text that is not empty and holds no NUL"));
    }
    if timeout.is_zero() {
        return Err(Error::invalid_input("`timeout_seconds` must be at least 1"));
    }
    if input.command.len() > MAX_COMMAND_BYTES || output > MAX_OUTPUT_BYTES {
        let (command, output) = (MAX_COMMAND_BYTES >> 10, MAX_OUTPUT_BYTES >> 20);
        let message = format!("a command may be {command} KiB long and return {output} MiB at most");
        return Err(Error::new(Code::LIMIT_EXCEEDED, message).with_help("use a file for the rest"));
    }
    let dir = given(&input.cwd).map(|dir| context.host.repo(Some(dir))).transpose()?;
    let request = Request {
        script: &input.command,
        dir: dir.map(|dir| dir.root().to_owned()),
        github: given(&input.github),
        gitlab: given(&input.gitlab),
        environment: given(&input.env),
        bounds: Bounds { timeout, output, cancel: context.cancel.clone() },
        attachment,
    };
    command::run(&config.settings, &request)
}

/// An unset variable in a script makes an empty argument.
fn given(argument: &Option<String>) -> Option<&str> {
    argument.as_deref().filter(|value| !value.is_empty())
}
