//! `status`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::leading;
use super::session::Session;
use crate::error::{Error, Result};
use crate::gate::{
    self, Judge, JudgedGate, ListedPlan, Missing, PhaseBrief, Project, Tally, TickSurvey, TracedRequirement,
    brief,
};
use crate::plan::{Boxes, FormatName, Phase, PhaseId, PlanCatalog};
use crate::repo::{Repo, RepoPath};
use crate::tools::page::{Page, Window};
use crate::tools::{Context, Effect, Tool, Toolset};

const BYTES_FOR_A_LIST: usize = 1_700;
const BYTES_FOR_THE_REST: usize = 4_700;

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
    /// None once every phase is locked, and where there is no plan.
    current_phase: Option<PhaseId>,
    phases: Vec<PhaseBrief>,
    #[serde(flatten)]
    page: Page,
    phases_file: Option<RepoPath>,
    /// Of the current phase's gate.
    progress: Tally,
    blockers: Vec<Missing>,
    blockers_total: usize,
    next_action: String,
    /// What was unclear in the plan and how it was read, and the ticks that the repository contradicts.
    notes: Vec<String>,
    /// The plan that is shown, then the others, likeliest first.
    plans: Vec<PlanBrief>,
    plans_total: usize,
    /// Those of the plan's specification, the least proven first.
    requirements: Vec<TracedRequirement>,
    requirements_total: usize,
}

#[derive(Serialize, JsonSchema)]
struct PlanBrief {
    path: RepoPath,
    format: FormatName,
    /// Task Master's tag, since its plans share a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    archived: bool,
    /// Of its boxes.
    progress: Boxes,
    /// Why it cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
}

impl From<&ListedPlan<'_>> for PlanBrief {
    fn from(plan: &ListedPlan) -> Self {
        let boxes = plan.files.as_ref().map_err(Error::clone).and_then(|files| files.boxes());
        Self {
            path: plan.path.clone(),
            format: plan.format,
            name: (plan.format == FormatName::TaskMaster && !plan.name.is_empty()).then(|| plan.name.clone()),
            archived: plan.is_archived,
            problem: boxes.as_ref().err().map(|error| brief(error.message())),
            progress: boxes.unwrap_or_default(),
        }
    }
}

impl Tool for Status {
    const NAME: &str = "status";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str = "List the phases, what blocks the current one, and the one next action. Start here. \
        A gate is what a phase must meet. Starting a phase pins it, and then only the owner can weaken it. \
        Tests run only in a repository that the owner trusts.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        Session::open(context, input.repo_root.as_deref())?.read(|repo, judge| {
            let listed =
                gate::listed_plans(&PlanCatalog::new(repo, &judge.graph().config), input.plan.as_deref())?;
            let (plans, plans_total) = (listed.iter().map(PlanBrief::from).collect(), listed.len());
            let is_foreign = listed.iter().any(|plan| plan.format.is_foreign());
            let window = Window::new(input.offset, input.limit, usize::MAX)
                .leaving(BYTES_FOR_THE_REST + if is_foreign { 2 * BYTES_FOR_A_LIST } else { 0 });
            let mut output = match listed.into_iter().next() {
                Some(first) => of_plan(&Project::of(repo, judge.graph(), first.files?)?, judge, window)?,
                None => without_plan(repo, window),
            };
            (output.plans, output.plans_total) = (plans, plans_total);
            // Only a reply to an assistant must be short.
            Ok(if context.consent.is_owner() { output } else { output.shortened() })
        })
    }
}

impl Output {
    fn shortened(self) -> Self {
        Self {
            notes: leading(self.notes, 800),
            plans: leading(self.plans, BYTES_FOR_A_LIST),
            requirements: leading(self.requirements, BYTES_FOR_A_LIST),
            ..self
        }
    }
}

fn without_plan(repo: &Repo, window: Window) -> Output {
    Output {
        project_name: repo.name(),
        current_phase: None,
        phases: Vec::new(),
        page: window.fit(&mut Vec::<PhaseBrief>::new(), 0),
        phases_file: None,
        progress: Tally::default(),
        blockers: Vec::new(),
        blockers_total: 0,
        next_action: "There is no plan. Call plan_project (`overseer plan`) to make one; verify_work (`overseer verify`) needs none.".to_owned(),
        notes: Vec::new(),
        requirements: Vec::new(),
        requirements_total: 0,
        plans: Vec::new(),
        plans_total: 0,
    }
}

fn of_plan(project: &Project, judge: &Judge, window: Window) -> Result<Output> {
    let plan = project.plan();
    let judged = plan.current().map(|phase| gate::judge_to_advance(judge, project, phase.id)).transpose()?;
    let mut blockers = match &judged {
        Some(judged) => judged.blockers(),
        None => gate::broken_phases(judge, project)?,
    };
    if !plan.format.is_gated() {
        blockers
            .iter_mut()
            .for_each(|blocker| blocker.help = format!("do it, then mark it as done with {}", plan.format));
    }
    let TickSurvey { notes, mut requirements } = gate::survey(project, judge)?;
    requirements.sort_by_key(|requirement| std::cmp::Reverse(requirement.state));
    let mut phases: Vec<PhaseBrief> = plan.phases.iter().skip(window.offset).map(PhaseBrief::from).collect();
    Ok(Output {
        project_name: project.name(),
        current_phase: plan.current().map(|phase| phase.id),
        page: window.fit(&mut phases, plan.phases.len()),
        phases,
        phases_file: Some(plan.path.clone()),
        progress: judged.as_ref().map(JudgedGate::tally).unwrap_or_default(),
        next_action: next_action(project, judged.as_ref(), blockers.first()),
        blockers_total: blockers.len(),
        blockers: leading(blockers, 3_000),
        notes: plan.notes.iter().cloned().chain(notes).collect(),
        requirements_total: requirements.len(),
        requirements,
        plans: Vec::new(),
        plans_total: 0,
    })
}

fn next_action(project: &Project, judged: Option<&JudgedGate>, blocker: Option<&Missing>) -> String {
    let mend = |Missing { item, reason, help }: &Missing| {
        let (reason, help) = (brief(reason.lines().next().unwrap_or_default()), help.trim_end_matches('.'));
        if reason.starts_with(item) {
            format!("{reason}; {help}.")
        } else {
            format!("{item}: {reason}; {help}.")
        }
    };
    let Some(judged) = judged else {
        return blocker.map_or("Nothing: every phase is locked.".to_owned(), mend);
    };
    let id = project.plan().current().map(Phase::shown).unwrap_or_default();
    match blocker {
        _ if !project.plan().format.is_gated() => {
            blocker.map_or(format!("Mark phase {id} as done with {}.", project.plan().format), mend)
        }
        _ if !project.plan().is_editable() => {
            "Call plan_project (`overseer plan`) to adopt this plan. It keeps all your text.".to_owned()
        }
        None => format!("Call advance_phase (`overseer advance`) to check and lock phase {id}."),
        Some(_)
            if !project.ledger().phases.contains_key(&judged.gate.phase) && !judged.standings.is_empty() =>
        {
            format!("Call run_phase (`overseer run`) to start phase {id}.")
        }
        Some(blocker) => mend(blocker),
    }
}
