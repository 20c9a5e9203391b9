//! `update_phases`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Written, from_file, leading};
use crate::error::Result;
use crate::gate::{self, Operation, Project};
use crate::plan::PhaseId;
use crate::repo::RepoPath;
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct UpdatePhases;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub repo_root: Option<String>,
    /// A `path` from status's `plans`
    #[arg(long, value_name = "PATH", help = "The plan's main file [default: the active plan]")]
    plan: Option<String>,
    #[arg(
        long,
        value_name = "FILE",
        value_parser = from_file::<Operations>,
 help = "A YAML or JSON list of operations, in place of OP"
    )]
    #[schemars(required)]
    pub operations: Option<Operations>,
    /// Needed to weaken a pinned gate; recorded
    #[arg(long)]
    reason: Option<String>,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Operations(pub Vec<Operation>);

#[derive(Serialize, JsonSchema)]
pub struct Output {
    status: &'static str,
    /// What the operations did.
    changes: Vec<String>,
    current_phase: Option<PhaseId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backup: Option<RepoPath>,
    #[serde(flatten)]
    written: Written,
}

impl Tool for UpdatePhases {
    const NAME: &str = "update_phases";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Destroys;
    const RUNS_TESTS: bool = true;
    const DESCRIPTION: &str = "Edit the plan, or tick an item with the proof that shows it. All operations apply, or none. Weakening a pinned gate only asks the owner.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let mut session = Session::open(context, input.repo_root.as_deref())?;
        let operations = input.operations.map(|given| given.0).unwrap_or_default();
        if !(input.dry_run && session.consent.is_owner()) {
            session.admit(|judge| {
                gate::foreign_commands(judge.run, gate::proofs_given(judge.graph(), &operations)?)
            })?;
        }
        let gates = session.read(|repo, judge| {
            let project = || Project::open_editable(repo, judge.graph(), input.plan.as_deref());
            gate::gates_to_prove(project, judge, &operations, input.reason.as_deref())
        })?;
        session.run_commands(&gates)?;
        session.write(input.dry_run, |repo, judge| {
            let mut project = Project::open_editable(repo, judge.graph(), input.plan.as_deref())?;
            let done = gate::update(&mut project, judge, &operations, input.reason.as_deref())?;
            let changes = project.changes()?;
            let output = Output {
                status: "ok",
                changes: leading(done.iter().map(|change| gate::brief(change)).collect(), 6_000),
                current_phase: project.plan().current().map(|phase| phase.id),
                backup: project.backup_folder(),
                written: Written::new(&changes, input.dry_run),
            };
            Ok((output, changes))
        })
    }
}
