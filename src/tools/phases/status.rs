//! `status`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::phases::{Brief, PhaseId, Project};
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct Status;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The repository
    repo_root: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    project_name: String,
    current_phase: Option<PhaseId>,
    phases: Vec<Brief>,
    notes: Vec<String>,
}

impl Tool for Status {
    const NAME: &str = "status";
    const COMMAND: &[&str] = &["status"];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str = "List the phases of the plan.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let (repo, config) = (context.host.repo(input.repo_root.as_deref())?, context.host.config()?);
        let project = Project::open(&repo, &config)?;
        Ok(Output {
            project_name: project.name(),
            current_phase: project.plan.current().map(|phase| phase.id),
            phases: project.plan.phases.iter().map(Brief::from).collect(),
            notes: project.plan.notes,
        })
    }
}
