//! `advance_phase`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Written, leading};
use crate::error::Result;
use crate::gate::{Gate, Judge, Ledger, Missing, Progress, Project, State};
use crate::plan::{Phase, PhaseId, Plan};
use crate::repo::{ChangeSet, Repo};
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct AdvancePhase;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    /// Makes a repeated call safe
    #[arg(long = "phase", value_name = "N", help = "The phase that you expect to be current")]
    expected_current_phase: Option<PhaseId>,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Step {
    Advanced,
    Completed,
    Incomplete,
    AlreadyLocked,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    previous_phase: PhaseId,
    /// The phase that is current now; none once all are locked.
    new_phase: Option<PhaseId>,
    status: Step,
    message: String,
    missing: Vec<Missing>,
    missing_total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<Progress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
    #[serde(flatten)]
    written: Written,
}

impl Tool for AdvancePhase {
    const NAME: &str = "advance_phase";
    const COMMAND: &[&str] = &["advance"];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Adds;
    const DESCRIPTION: &str =
        "Lock the current phase if its gate holds, or else list what is missing. Does no work.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let mut session = Session::open(context, input.repo_root.as_deref())?;
        // The phase is chosen once, so that a call which loses a race does not go on to lock the next.
        let (id, gate) = session.read(|repo, judge| {
            let project = Project::open_defined(repo, judge.config())?;
            let phase = target(&project.plan, input.expected_current_phase)?;
            Ok((phase.id, (!phase.is_locked()).then(|| Gate::of(&project, phase.id)).transpose()?))
        })?;
        gate.map(|gate| session.run_commands(&gate)).transpose()?;
        session.write(input.dry_run, |repo, judge| advance(repo, judge, id, input.dry_run))
    }

    fn exit_code(output: &Output) -> u8 {
        u8::from(output.status == Step::Incomplete)
    }
}

/// The current phase, or a locked one if the call is a repeat.
fn target(plan: &Plan, expected: Option<PhaseId>) -> Result<&Phase> {
    let named = expected.and_then(|id| plan.get(id));
    let last = plan.phases.last().filter(|_| expected.is_none() && plan.current().is_none());
    named.or(last).filter(|phase| phase.is_locked()).map_or_else(|| plan.expect_current(expected), Ok)
}

fn advance(repo: &Repo, judge: &Judge, id: PhaseId, dry_run: bool) -> Result<(Output, ChangeSet)> {
    let mut project = Project::open_defined(repo, judge.config())?;
    let judged =
        (!target(&project.plan, Some(id))?.is_locked()).then(|| judge.phase(&project, id)).transpose()?;
    let missing =
        judged.as_ref().map(|judged| judged.missing(&[State::Unmet, State::NotRun])).unwrap_or_default();
    match &judged {
        Some(judged) if judged.holds() => project.lock_phase(judged)?,
        Some(judged) => project.pin(judged)?,
        None => {}
    }
    let new_phase = project.plan.current().map(|phase| phase.id);
    let next =
        new_phase.map_or("Every phase is locked.".to_owned(), |next| format!("Phase {next} is now current."));
    let (status, message) = match (&judged, missing.len()) {
        (None, _) => (Step::AlreadyLocked, format!("Phase {id} was already locked. {next}")),
        (_, 0) => {
            (new_phase.map_or(Step::Completed, |_| Step::Advanced), format!("Phase {id} locked. {next}"))
        }
        (_, 1) => (Step::Incomplete, format!("Phase {id} is not done: 1 thing is missing.")),
        (_, count) => (Step::Incomplete, format!("Phase {id} is not done: {count} things are missing.")),
    };
    let changes = project.changes()?;
    let output = Output {
        previous_phase: id,
        new_phase,
        status,
        message,
        missing_total: missing.len(),
        missing: leading(missing, 8_000),
        progress: judged.map(|judged| judged.progress()),
        warning: Ledger::warning_if_ignored(repo),
        written: Written::new(&changes, dry_run),
    };
    Ok((output, changes))
}
