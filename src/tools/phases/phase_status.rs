//! `phase_status`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::leading;
use super::session::Session;
use crate::error::Result;
use crate::gate::{Amendment, Item, Missing, Progress, Project, Receipt, State, Verdict, brief};
use crate::plan::{List, PhaseId, Status};
use crate::repo::RepoPath;
use crate::tools::page::{Page, Window};
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct PhaseStatus;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub repo_root: Option<String>,
    /// Default: current
    pub phase_id: Option<PhaseId>,
    pub offset: Option<usize>,
    pub limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    phase_id: PhaseId,
    label: Option<String>,
    name: String,
    status: Status,
    description: String,
    file: RepoPath,
    dependencies: Vec<PhaseId>,
    pinned: bool,
    receipt: Option<Receipt>,
    ready_to_advance: bool,
    progress: Progress,
    /// As they stand now, in a locked phase too.
    items: Vec<Standing>,
    #[serde(flatten)]
    page: Page,
    /// What blocks the phase whatever its items say.
    obstacles: Vec<Missing>,
    artifacts: Vec<String>,
    /// Newest first.
    amendments: Vec<Amendment>,
}

#[derive(Serialize, JsonSchema)]
struct Standing {
    text: String,
    list: List,
    state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
    /// Why it is unmet, not run or waived.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<String>,
    /// What was counted when the phase was locked.
    #[serde(skip_serializing_if = "Map::is_empty")]
    measures: Map<String, Value>,
}

impl Standing {
    fn new((item, verdict): (&Item, &Verdict)) -> Self {
        Self {
            text: brief(&item.text),
            list: item.list,
            state: verdict.state,
            path: item.path.clone(),
            rules: verdict.rules.iter().map(|bound| bound.rule.clone()).collect(),
            reason: verdict
                .shortfall
                .as_ref()
                .map(|shortfall| shortfall.reason.as_str())
                .or(item.waiver())
                .map(brief),
            evidence: item.evidence().map(brief),
            measures: item.pinned.as_ref().map(|pinned| pinned.measures.clone()).unwrap_or_default(),
        }
    }
}

impl Tool for PhaseStatus {
    const NAME: &str = "phase_status";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Phases;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str = "List a phase's items and how each stands, with its receipt and amendments.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        Session::open(context, input.repo_root.as_deref())?.read(|repo, judge| {
            let project = Project::open(repo, judge.config())?;
            let (plan, lock) = (&project.plan, &project.lock);
            let usual = plan.current().or(plan.phases.last()).map(|phase| phase.id);
            let phase = plan.phase(input.phase_id.or(usual).unwrap_or_default())?;
            let (judged, pin) = (judge.phase(&project, phase.id)?, lock.phases.get(&phase.id));
            let window = Window::new(input.offset, input.limit, usize::MAX).leaving(3_000);
            let mut items: Vec<Standing> =
                judged.items().skip(window.offset).take(window.limit).map(Standing::new).collect();
            let amendments = lock.amendments.iter().rev().filter(|amendment| amendment.phase == phase.id);
            Ok(Output {
                phase_id: phase.id,
                label: phase.label.clone(),
                name: phase.name.clone(),
                status: phase.status,
                description: brief(&phase.description),
                file: judged.gate.file.clone(),
                dependencies: judged.gate.dependencies.clone(),
                pinned: pin.is_some(),
                receipt: pin.and_then(|pin| pin.receipt.clone()),
                ready_to_advance: phase.status == Status::Current && plan.is_defined() && judged.holds(),
                progress: judged.progress(),
                page: window.fit(&mut items, judged.verdicts.len()),
                items,
                obstacles: leading(judged.gate.obstacles.clone(), 800),
                artifacts: leading(judged.gate.artifacts(), 600),
                amendments: leading(amendments.cloned().collect(), 1_200),
            })
        })
    }
}
