//! `sync_docs`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Written, leading};
use crate::error::Result;
use crate::gate::{self, GoneFile, Project};
use crate::tools::clients::refresh_agents_section;
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct SyncDocs;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
#[command(alias = "sync_docs")]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    /// A `path` from status's `plans`
    #[arg(long, value_name = "PATH", help = "The plan's main file [default: the active plan]")]
    plan: Option<String>,
    /// Only report
    #[arg(long, help = "Write nothing, and exit 1 if anything is out of step")]
    #[serde(default)]
    check: bool,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    /// Whether everything was in step before the call.
    in_sync: bool,
    checked: bool,
    /// Files that the documents name, and that are gone. Only a person can mend these.
    gone: Vec<GoneFile>,
    #[serde(flatten)]
    written: Written,
}

impl Tool for SyncDocs {
    const NAME: &str = "sync_docs";
    const COMMAND: &[&str] = &["sync-docs"];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Converges;
    const DESCRIPTION: &str =
        "Keep the README, phase files and AGENTS.md in step, and list files that they name and are gone.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        Session::open(context, input.repo_root.as_deref())?.write(
            input.check || input.dry_run,
            |repo, judge| {
                let mut project = Project::open(repo, judge.graph(), input.plan.as_deref())?;
                project.sync()?;
                let mut changes = project.changes()?;
                refresh_agents_section(repo, judge.graph(), &mut changes)?;
                let written = Written::new(&changes, input.dry_run);
                let gone = leading(gate::gone_files(&project)?, 3_000);
                let in_sync = changes.is_empty() && gone.is_empty();
                Ok((Output { in_sync, checked: input.check, gone, written }, changes))
            },
        )
    }

    fn exit_code(output: &Output) -> u8 {
        u8::from(output.checked && !output.in_sync)
    }
}
