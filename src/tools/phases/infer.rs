//! `infer_phases`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use crate::error::Result;
use crate::gate::{self, Proposal};
use crate::plan::About;
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct InferPhases;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    #[arg(long = "name", value_name = "NAME", help = "The project's name [default: the folder's]")]
    project_name: Option<String>,
    /// Its stack, routes, commands and features
    #[arg(long = "summary", value_name = "TEXT")]
    project_summary: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    phases: Vec<Proposal>,
}

impl Tool for InferPhases {
    const NAME: &str = "infer_phases";
    const COMMAND: &[&str] = &["infer"];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str = "Propose phases that fit the repository, with the evidence. Writes nothing.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let about = About { name: input.project_name, summary: input.project_summary };
        Session::open(context, input.repo_root.as_deref())?.described(about).read(|_, judge| {
            let plan_file = &judge.graph().config.settings.project_defaults.phases_file;
            Ok(Output { phases: gate::propose(judge.run, plan_file)? })
        })
    }
}
