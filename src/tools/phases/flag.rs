//! `flag_for_owner`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::gate;
use crate::repo::RepoPath;
use crate::tools::{Context, Effect, Tool, Toolset, written};

pub struct FlagForOwner;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// What is in the way, and what the owner must decide
    reason: String,
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    status: &'static str,
    file: RepoPath,
    message: &'static str,
}

impl Tool for FlagForOwner {
    const NAME: &str = "flag_for_owner";
    const COMMAND: &[&str] = &["flag"];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Adds;
    const DESCRIPTION: &str = "Tell the owner that the work is blocked, or that tests contradict the brief. \
        The honest way to stop unfinished; passes nothing.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let repo = context.host.repo(input.repo_root.as_deref())?;
        let (flag, _) = written::write(&repo, false, &context.cancel, |repo| {
            gate::raise_flag(repo, &input.reason, context.consent.channel())
        })?;
        Ok(Output {
            status: "flagged",
            file: flag.file,
            message: "Nothing has passed. You may stop now: tell the owner what is unfinished, and why.",
        })
    }
}
