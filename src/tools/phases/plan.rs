//! `plan_project`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Written, from_file, leading};
use crate::error::Result;
use crate::gate::{self, Overwrite, PhaseBrief, PlanOrigin, Proposal};
use crate::plan::About;
use crate::repo::RepoPath;
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct PlanProject;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    #[arg(long, value_name = "PATH", help = "The plan to adopt [default: the active plan]")]
    plan: Option<String>,
    #[arg(long = "name", value_name = "NAME", help = "The project's name [default: the folder's]")]
    project_name: Option<String>,
    /// Its stack, routes, commands and features
    #[arg(long = "summary", value_name = "TEXT")]
    project_summary: Option<String>,
    /// Your own, shaped as infer_phases gives them
    #[arg(long, value_name = "FILE", value_parser = proposals, help = "A YAML or JSON list of your own phases")]
    phases: Option<Proposals>,
    /// Replace the plan, keeping a backup
    #[arg(long)]
    #[serde(default)]
    overwrite_existing: bool,
    /// Releases the old pins, if the owner approves
    #[arg(long, requires = "overwrite_existing", help = "Why the old plan's pins and receipts are released")]
    reason: Option<String>,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
struct Proposals(Vec<Proposal>);

/// A list, or the output of `infer`.
fn proposals(path: &str) -> Result<Proposals, String> {
    let mut tree: serde_json::Value = from_file(path)?;
    serde_json::from_value(tree.get_mut("phases").map(serde_json::Value::take).unwrap_or(tree))
        .map_err(|error| error.to_string())
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    status: &'static str,
    phases_file: RepoPath,
    initial_phases: Vec<PhaseBrief>,
    /// How many phases there are; `status` pages through them all.
    total: usize,
    origin: PlanOrigin,
    /// Why each phase was chosen, or what was unclear in an adopted plan.
    notes: Vec<String>,
    /// What each of the given items is bound to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<String>,
    /// What to do now.
    next: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    backup: Option<RepoPath>,
    #[serde(flatten)]
    written: Written,
}

impl Tool for PlanProject {
    const NAME: &str = "plan_project";
    const COMMAND: &[&str] = &["plan"];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Converges;
    const DESCRIPTION: &str = "Write a plan: give `phases` about this project, each item with a proof, or a summary to infer one from. An existing plan is adopted.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let about = About { name: input.project_name, summary: input.project_summary };
        let session = Session::open(context, input.repo_root.as_deref())?.described(about);
        let given = input.phases.as_ref().map_or(&[][..], |given| &given.0);
        if !(input.dry_run && session.consent.is_owner()) {
            let proofs = given.iter().flat_map(|phase| phase.proofs(session.graph()));
            session.admit(|judge| gate::foreign_commands(judge.run, proofs))?;
        }
        let items =
            given.iter().flat_map(|phase| phase.bindings(session.graph())).map(|said| gate::brief(&said));
        let items = leading(items.collect(), 5_000);
        session.write_conceding(input.dry_run, |repo, judge| {
            let overwrite = input.overwrite_existing.then_some(Overwrite { reason: input.reason.as_deref() });
            let mut planned =
                gate::plan(repo, judge, input.plan.as_deref(), input.phases.map(|given| given.0), overwrite)?;
            let (changes, plan) = (planned.project.changes()?, planned.project.plan());
            let output = Output {
                status: "ok",
                phases_file: plan.path.clone(),
                initial_phases: leading(plan.phases.iter().map(PhaseBrief::from).collect(), 5_000),
                total: plan.phases.len(),
                origin: planned.origin,
                items,
                next: next_step(planned.origin),
                notes: leading(planned.notes, 2_500),
                backup: if changes.is_empty() { None } else { planned.project.backup_folder() },
                written: Written::new(&changes, input.dry_run),
            };
            Ok((output, changes, planned.concession.into_iter().collect()))
        })
    }
}

fn next_step(origin: PlanOrigin) -> &'static str {
    match origin {
        PlanOrigin::Inferred => {
            "This is a draft. Make it about this project with update_phases: one item for each behaviour asked for, \
             with a proof (`test`, `http`, `run`, `defines`). Then call run_phase, which pins the gate."
        }
        PlanOrigin::Given | PlanOrigin::Adopted => {
            "Call run_phase before you write code: it pins the gate. Tick each item with the test that shows it."
        }
    }
}
