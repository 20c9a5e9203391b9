//! `advance_phase`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Written, leading};
use crate::error::Result;
use crate::gate::{self, JudgedGate, Missing, Project, Tally, TreeState};
use crate::plan::{Phase, PhaseId, Plan};
use crate::repo::{ChangeSet, RepoPath};
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct AdvancePhase;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    /// A `path` from status's `plans`
    #[arg(long, value_name = "PATH", help = "The plan's main file [default: the active plan]")]
    plan: Option<String>,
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
    progress: Option<Tally>,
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
    const RUNS_TESTS: bool = true;
    const DESCRIPTION: &str =
        "Lock the current phase if its gate holds, or else list what is missing. Does no work.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let (mut chosen, mut changed) = (None, Vec::new());
        loop {
            match attempt(context, &input, &mut chosen, &changed)? {
                Attempt::Settled(output) => return Ok(*output),
                Attempt::Overtaken(paths) => changed = paths,
            }
        }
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

enum Attempt {
    Settled(Box<Output>),
    /// These files changed while the commands ran, so they must run again.
    Overtaken(Vec<String>),
}

/// `changed_before` is what overtook the first attempt. A second one always settles.
fn attempt(
    context: &Context,
    input: &Input,
    chosen: &mut Option<(RepoPath, PhaseId)>,
    changed_before: &[String],
) -> Result<Attempt> {
    let mut session = Session::open(context, input.repo_root.as_deref())?;
    let (path, id, gates, before) = session.read(|repo, judge| {
        let (path, id) = chosen.as_ref().map(|(path, id)| (path.as_str(), *id)).unzip();
        let mut project = Project::open_editable(repo, judge.graph(), path.or(input.plan.as_deref()))?;
        let named = input.expected_current_phase.map(|id| project.plan().resolve(id));
        project.open_unjudged(named)?;
        let phase = target(project.plan(), id.or(named))?;
        let gates =
            if phase.is_locked() { Vec::new() } else { gate::gates_to_advance(&project, phase.id, true)? };
        let before =
            gate::runs_commands(judge.graph(), &gates).then(|| TreeState::of(&project)).transpose()?;
        Ok((project.plan().path.clone(), phase.id, gates, before))
    })?;
    // The phase is chosen once, so that a call which loses a race does not go on to lock the next.
    *chosen = Some((path.clone(), id));
    if !session.consent.is_owner() {
        session.admit(|judge| gate::foreign_commands_of(judge.run, &gates))?;
    }
    session.run_commands(&gates)?;
    session.write(input.dry_run, |repo, judge| {
        let mut project = Project::open_editable(repo, judge.graph(), Some(path.as_str()))?;
        project.open_unjudged(input.expected_current_phase.and(Some(id)))?;
        let mut judged = None;
        if !target(project.plan(), Some(id))?.is_locked() {
            let tree = TreeState::of(&project)?;
            let mut changed = before.map(|before| tree.changes_since(&before)).unwrap_or_default();
            if !changed.is_empty() {
                if changed_before.is_empty() {
                    return Ok((Attempt::Overtaken(changed), ChangeSet::default()));
                }
                changed = TreeState::edits_among(changed, changed_before, &gates, judge.run)?;
            }
            judged = Some(gate::advance(&mut project, judge, id, &tree, &changed)?);
        }
        let changes = project.changes()?;
        let output = output(&project, id, judged.as_ref(), Written::new(&changes, input.dry_run))?;
        Ok((Attempt::Settled(output.into()), changes))
    })
}

fn output(project: &Project, id: PhaseId, judged: Option<&JudgedGate>, written: Written) -> Result<Output> {
    let missing = judged.map_or_else(|| gate::unearned_phases(project), |judged| Ok(judged.missing()))?;
    let new_phase = project.plan().current().map(|phase| phase.id);
    let next = match project.plan().current() {
        Some(next) => format!("Phase {} is now current.", next.shown()),
        None => "Every phase is locked.".to_owned(),
    };
    let shown = project.plan().phase(id)?.shown();
    let (status, message) = match (&judged, missing.len()) {
        (None, 0) => (Step::AlreadyLocked, format!("Phase {shown} was already locked. {next}")),
        (_, 0) => {
            (new_phase.map_or(Step::Completed, |_| Step::Advanced), format!("Phase {shown} locked. {next}"))
        }
        (_, 1) => (Step::Incomplete, format!("Phase {shown} is not done: 1 thing is missing.")),
        (_, count) => (Step::Incomplete, format!("Phase {shown} is not done: {count} things are missing.")),
    };
    Ok(Output {
        previous_phase: id,
        new_phase,
        status,
        message,
        missing_total: missing.len(),
        missing: leading(missing, 8_000),
        progress: judged.map(JudgedGate::tally),
        warning: project.warning(),
        written,
    })
}
