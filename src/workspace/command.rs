//! A shell command with secrets in its environment and out of its output.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::secrets::{self, Secrets};
use crate::config::settings::Settings;
use crate::error::{Code, Error, Result};
use crate::process::{self, Attachment, Bounds, Captured, Ending};

/// `gh` prefers `GH_TOKEN` to `GITHUB_TOKEN`, and reads only the last two for Enterprise Server.
const GITHUB_TOKEN_VARIABLES: [&str; 4] =
    ["GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

pub struct Request<'a> {
    pub script: &'a str,
    pub dir: Option<PathBuf>,
    pub github: Option<&'a str>,
    pub gitlab: Option<&'a str>,
    pub environment: Option<&'a str>,
    /// Its `output` is shared between the two streams.
    pub bounds: Bounds,
    pub attachment: Option<Attachment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CommandStatus {
    Exited,
    Signalled,
    TimedOut,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct CommandOutcome {
    pub status: CommandStatus,
    /// Null unless the command exited by itself.
    pub exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// The middle of a stream was left out.
    pub truncated: bool,
    /// The names of the variables that the command was given.
    pub injected: Vec<String>,
    pub duration_ms: u64,
}

pub fn run(settings: &Settings, request: &Request) -> Result<CommandOutcome> {
    let secrets = Secrets::new(settings, &request.bounds.cancel);
    let variables = variables(settings, &secrets, request)?;
    let mut shell = Command::new("sh");
    shell.args(["-c", "--", request.script]);
    shell.envs(variables.iter().map(|(name, value)| (name, value)));
    if let Some(dir) = &request.dir {
        shell.current_dir(dir);
    }

    let started = Instant::now();
    let finished = match request.attachment {
        Some(attachment) => process::run_attached(&mut shell, attachment, &request.bounds, &secrets.shield()),
        None => process::run(&mut shell, b"", &request.bounds, &secrets.shield()),
    };
    let finished = finished.map_err(|error| Error::new(Code::IO, format!("cannot start `sh`: {error}")))?;
    request.bounds.cancel.check()?;
    let (status, exit_code) = match finished.ending {
        Ending::Exited(code) => (CommandStatus::Exited, Some(code)),
        Ending::TimedOut => (CommandStatus::TimedOut, None),
        Ending::Signalled | Ending::Cancelled => (CommandStatus::Signalled, None),
    };
    // Each stream has half of the room, and whatever the other leaves.
    let room = request.bounds.output;
    let share = |other: &Captured| room - other.kept_bytes().min(room / 2);
    let (stdout_room, stderr_room) = (share(&finished.stderr), share(&finished.stdout));
    let (stdout, stderr) = (finished.stdout.narrowed(stdout_room), finished.stderr.narrowed(stderr_room));
    Ok(CommandOutcome {
        status,
        exit_code,
        stdout: stdout.text(),
        stderr: stderr.text(),
        truncated: stdout.omitted + stderr.omitted > 0,
        injected: variables.into_iter().map(|(name, _)| name).collect(),
        duration_ms: started.elapsed().as_millis() as u64,
    })
}

/// An instance's own variables come last, so they win over an environment's.
fn variables(settings: &Settings, secrets: &Secrets, request: &Request) -> Result<Vec<(String, String)>> {
    // A misspelt name should not cost an unlock prompt for another.
    let github = request.github.map(|name| secrets::find(&settings.integrations.github, name)).transpose()?;
    let gitlab = request.gitlab.map(|name| secrets::find(&settings.integrations.gitlab, name)).transpose()?;
    let environment = request.environment.map(|name| secrets.environment(name)).transpose()?;
    let mut variables: Vec<_> = environment.into_iter().flatten().collect();
    if let Some(instance) = github {
        let token = secrets.reveal(&instance.token, instance.op_account.as_deref())?;
        variables.extend(GITHUB_TOKEN_VARIABLES.map(|name| (name.to_owned(), token.clone())));
        variables.push(("GH_HOST".into(), instance.web_host().to_owned()));
    }
    if let Some(instance) = gitlab {
        variables
            .push(("GITLAB_TOKEN".into(), secrets.reveal(&instance.token, instance.op_account.as_deref())?));
        variables.push(("GITLAB_HOST".into(), instance.base_url.host().to_owned()));
    }
    Ok(variables)
}
