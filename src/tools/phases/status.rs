//! `status`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::leading;
use super::session::Session;
use crate::error::Result;
use crate::gate::{self, JudgedGate, Missing, PhaseBrief, Project, Tally, brief};
use crate::plan::PhaseId;
use crate::repo::RepoPath;
use crate::tools::page::{Page, Window};
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct Status;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    pub repo_root: Option<String>,
    /// A `path` from status's `plans`
    #[arg(long, value_name = "PATH", help = "The plan's main file [default: the active plan]")]
    pub plan: Option<String>,
    #[arg(long, help = "How many phases, or items, to skip")]
    pub offset: Option<usize>,
    #[arg(long, help = "How many to list")]
    pub limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    project_name: String,
    /// None once every phase is locked.
    current_phase: Option<PhaseId>,
    phases: Vec<PhaseBrief>,
    #[serde(flatten)]
    page: Page,
    phases_file: RepoPath,
    /// Of the current phase's gate.
    progress: Tally,
    blockers: Vec<Missing>,
    blockers_total: usize,
    next_action: String,
    /// What was unclear in the plan, and how it was read.
    notes: Vec<String>,
}

impl Tool for Status {
    const NAME: &str = "status";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "List the phases, what blocks the current one, and the one next action. Start here.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        Session::open(context, input.repo_root.as_deref())?.read(|repo, judge| {
            let project = Project::open(repo, judge.graph(), input.plan.as_deref())?;
            let plan = project.plan();
            let judged =
                plan.current().map(|phase| gate::judge_to_advance(judge, &project, phase.id)).transpose()?;
            let blockers = match &judged {
                Some(judged) => judged.blockers(),
                None => gate::broken_phases(judge, &project)?,
            };
            let window = Window::new(input.offset, input.limit, usize::MAX).leaving(4_500);
            let mut phases: Vec<PhaseBrief> =
                plan.phases.iter().skip(window.offset).map(PhaseBrief::from).collect();
            Ok(Output {
                project_name: project.name(),
                current_phase: plan.current().map(|phase| phase.id),
                page: window.fit(&mut phases, plan.phases.len()),
                phases,
                phases_file: plan.path.clone(),
                progress: judged.as_ref().map(JudgedGate::tally).unwrap_or_default(),
                next_action: next_action(&project, judged.as_ref(), blockers.first()),
                blockers_total: blockers.len(),
                blockers: leading(blockers, 3_000),
                notes: leading(plan.notes.clone(), 800),
            })
        })
    }
}

fn next_action(project: &Project, judged: Option<&JudgedGate>, blocker: Option<&Missing>) -> String {
    let mend = |Missing { item, reason, help }: &Missing| {
        format!("{item}: {}; {help}.", brief(reason.lines().next().unwrap_or_default()))
    };
    let Some(judged) = judged else {
        return blocker.map_or("Nothing: every phase is locked.".to_owned(), mend);
    };
    let id = judged.gate.phase;
    match blocker {
        _ if !project.plan().is_editable() => {
            "Call plan_project (`overseer plan`) to adopt this plan. It keeps all your text.".to_owned()
        }
        None => format!("Call advance_phase (`overseer advance`) to check and lock phase {id}."),
        Some(_) if !project.ledger().phases.contains_key(&id) && !judged.standings.is_empty() => {
            format!("Call run_phase (`overseer run`) to start phase {id}.")
        }
        Some(blocker) => mend(blocker),
    }
}
