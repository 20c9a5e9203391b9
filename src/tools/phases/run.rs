//! `run_phase`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Written, leading};
use crate::config::settings::Aggression;
use crate::error::Result;
use crate::gate::{self, ItemState, Judge, JudgedGate, Missing, Project, Tally};
use crate::plan::{PhaseId, PhaseState, Plan};
use crate::repo::Repo;
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct RunPhase;

#[derive(Clone, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    /// A `path` from status's `plans`
    #[arg(long, value_name = "PATH", help = "The plan's main file [default: the active plan]")]
    plan: Option<String>,
    #[arg(long = "phase", value_name = "N", help = "The phase that you expect to be current")]
    phase_id: Option<PhaseId>,
    /// Verify; also create files; also repair them
    #[arg(long = "aggression", alias = "aggression-level", value_name = "LEVEL")]
    aggression_level: Option<Aggression>,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    phase_id: PhaseId,
    status: PhaseState,
    aggression_level: Aggression,
    completed_tasks: Vec<String>,
    pending_tasks: Vec<String>,
    ready_to_advance: bool,
    progress: Tally,
    missing: Vec<Missing>,
    missing_total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
    #[serde(flatten)]
    written: Written,
}

impl Tool for RunPhase {
    const NAME: &str = "run_phase";
    const COMMAND: &[&str] = &["run"];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Converges;
    const RUNS_TESTS: bool = true;
    const DESCRIPTION: &str =
        "Scaffold the current phase, check its gate and update its checklist. Never locks it.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let mut session = Session::open(context, input.repo_root.as_deref())?;
        let level =
            input.aggression_level.unwrap_or(session.config().settings.project_defaults.aggression_level);
        // A guard on the level must also see one that comes from the configuration.
        if input.aggression_level.is_none() {
            let mut arguments = serde_json::json!(Input { aggression_level: Some(level), ..input.clone() });
            if let Some(arguments) = arguments.as_object_mut() {
                arguments.retain(|_, value| !value.is_null());
            }
            context.guard(Self::NAME, &arguments)?;
        }
        let pass = |session: &Session, plan: Option<&str>, expected: &dyn Fn(&Plan) -> Option<PhaseId>| {
            session.write(input.dry_run, |repo, judge| {
                let mut project = Project::open_editable(repo, judge.graph(), plan)?;
                let id = project.plan().expect_current(expected(project.plan()))?.id;
                let (judged, changes) = gate::run(&mut project, judge, id, level)?;
                Ok(((judged, changes.clone(), project.warning(), project.plan().path.clone()), changes))
            })
        };
        let named = |plan: &Plan| input.phase_id.map(|id| plan.resolve(id));
        let (mut judged, mut changes, warning, path) = pass(&session, input.plan.as_deref(), &named)?;
        // Commands see only what is on disk, so they run once the files are there.
        let (id, plan) = (judged.gate.phase, Some(path.as_str()));
        let gates = |repo: &Repo, judge: &Judge| {
            gate::gates_to_advance(&Project::open(repo, judge.graph(), plan)?, id, false)
        };
        if !input.dry_run && session.run_commands(&session.read(gates)?)? {
            let (later, more, ..) = pass(&session, plan, &|_| Some(id))?;
            judged = later;
            changes.extend(more);
        }
        Ok(output(&judged, level, warning, Written::new(&changes, input.dry_run)))
    }
}

fn output(
    judged: &JudgedGate,
    aggression_level: Aggression,
    warning: Option<String>,
    written: Written,
) -> Output {
    let texts = |met: bool| {
        let is_met = |state| !matches!(state, ItemState::Unmet | ItemState::NotRun);
        let items = judged.items().filter(|(_, standing)| is_met(standing.state) == met);
        leading(items.map(|(item, _)| gate::brief(&item.name.to_string())).collect(), 1_800)
    };
    let missing = judged.missing();
    Output {
        phase_id: judged.gate.phase,
        status: PhaseState::Current,
        aggression_level,
        completed_tasks: texts(true),
        pending_tasks: texts(false),
        ready_to_advance: judged.holds(),
        progress: judged.tally(),
        missing_total: missing.len(),
        missing: leading(missing, 4_500),
        warning,
        written,
    }
}
