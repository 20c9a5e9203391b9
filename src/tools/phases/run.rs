//! `run_phase`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Written, leading};
use crate::config::settings::Aggression;
use crate::error::Result;
use crate::gate::{self, Judged, Ledger, Missing, Progress, Project, State};
use crate::plan::{PhaseId, Status};
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct RunPhase;

#[derive(Clone, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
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
    status: Status,
    aggression_level: Aggression,
    completed_tasks: Vec<String>,
    pending_tasks: Vec<String>,
    ready_to_advance: bool,
    progress: Progress,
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
            arguments
                .as_object_mut()
                .into_iter()
                .for_each(|arguments| arguments.retain(|_, value| !value.is_null()));
            context.guard(Self::NAME, &arguments)?;
        }
        let pass = |session: &Session, expected: Option<PhaseId>| {
            session.write(input.dry_run, |repo, judge| {
                let mut project = Project::open_defined(repo, judge.config())?;
                let id = project.plan.expect_current(expected)?.id;
                let (judged, changes) = gate::run(&mut project, judge, id, level)?;
                Ok(((judged, changes.clone()), changes))
            })
        };
        let (mut judged, mut changes) = pass(&session, input.phase_id)?;
        // Commands see only what is on disk, so they run once the files are there.
        if !input.dry_run && session.run_commands(&judged.gate)? {
            let (later, more) = pass(&session, Some(judged.gate.phase))?;
            judged = later;
            changes.extend(more);
        }
        let warning = Ledger::warning_if_ignored(session.repo());
        Ok(output(&judged, level, warning, Written::new(&changes, input.dry_run)))
    }
}

fn output(
    judged: &Judged,
    aggression_level: Aggression,
    warning: Option<String>,
    written: Written,
) -> Output {
    let texts = |met: bool| {
        let items = judged.items().filter(|(_, verdict)| verdict.state.met().is_some() == met);
        leading(items.map(|(item, _)| gate::brief(&item.text)).collect(), 1_800)
    };
    let missing = judged.missing(&[State::Unmet, State::NotRun]);
    Output {
        phase_id: judged.gate.phase,
        status: Status::Current,
        aggression_level,
        completed_tasks: texts(true),
        pending_tasks: texts(false),
        ready_to_advance: judged.holds(),
        progress: judged.progress(),
        missing_total: missing.len(),
        missing: leading(missing, 4_500),
        warning,
        written,
    }
}
