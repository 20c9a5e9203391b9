//! `phase_status`.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::leading;
use super::session::Session;
use crate::error::Result;
use crate::gate::{self, ItemState, Missing, Project, Receipt, Requirement, Standing, Tally, brief};
use crate::plan::{List, PhaseId, PhaseState};
use crate::repo::RepoPath;
use crate::tools::page::{Page, Window};
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct PhaseStatus;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub repo_root: Option<String>,
    /// A `path` from status's `plans`
    #[arg(long, value_name = "PATH", help = "The plan's main file [default: the active plan]")]
    pub plan: Option<String>,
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
    status: PhaseState,
    description: String,
    file: RepoPath,
    dependencies: Vec<PhaseId>,
    pinned: bool,
    receipt: Option<Receipt>,
    ready_to_advance: bool,
    progress: Tally,
    /// As they stand now, in a locked phase too. Optional ones come last.
    items: Vec<ShownItem>,
    #[serde(flatten)]
    page: Page,
    /// What blocks the phase whatever its items say.
    obstacles: Vec<Missing>,
    artifacts: Vec<String>,
    /// Newest first.
    amendments: Vec<ShownAmendment>,
}

#[derive(Serialize, JsonSchema)]
struct ShownAmendment {
    #[schemars(with = "String")]
    at: jiff::Timestamp,
    phase: PhaseId,
    change: String,
    reason: String,
}

#[derive(Serialize, JsonSchema)]
struct ShownItem {
    text: String,
    /// The plan's own id for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    list: List,
    state: ItemState,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    proofs: Vec<String>,
    /// A proof of it failed with the phase's work taken away.
    #[serde(skip_serializing_if = "Option::is_none")]
    challenged: Option<bool>,
    /// Why it is unmet, not run or waived.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<String>,
    /// What was counted when the phase was locked.
    #[serde(skip_serializing_if = "Map::is_empty")]
    measures: Map<String, Value>,
}

impl ShownItem {
    fn new((item, standing): (&Requirement, &Standing)) -> Self {
        Self {
            text: brief(&item.name.to_string()),
            id: item.name.id.clone(),
            list: item.list,
            state: standing.state,
            path: item.path.clone(),
            rules: standing.rules.iter().map(|bound| bound.rule.clone()).collect(),
            files: item.files.clone(),
            proofs: standing.proofs.iter().map(|pinned| brief(&pinned.proof.to_string())).collect(),
            challenged: standing.challenged(),
            reason: standing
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
            let project = Project::open(repo, judge.graph(), input.plan.as_deref())?;
            let (plan, ledger) = (project.plan(), project.ledger());
            let usual = plan.current().or(plan.phases.last()).map(|phase| phase.id);
            let phase =
                plan.phase(input.phase_id.map(|id| plan.resolve(id)).or(usual).unwrap_or_default())?;
            let (is_current, pin) = (phase.state == PhaseState::Current, ledger.phases.get(&phase.id));
            let judged = if is_current {
                gate::judge_to_advance(judge, &project, phase.id)?
            } else {
                judge.phase(&project, phase.id)?
            };
            let optional = judge.optional_items(&project, phase.id)?;
            let window = Window::new(input.offset, input.limit, usize::MAX).leaving(3_000);
            let mut items: Vec<ShownItem> = judged
                .items()
                .chain(optional.items())
                .skip(window.offset)
                .take(window.limit)
                .map(ShownItem::new)
                .collect();
            let amendments =
                ledger.amendments.iter().rev().filter(|amendment| amendment.phase == phase.id).map(
                    |amendment| ShownAmendment {
                        at: amendment.at,
                        phase: amendment.phase,
                        change: amendment.change.to_string(),
                        reason: amendment.reason.clone(),
                    },
                );
            Ok(Output {
                phase_id: phase.id,
                label: phase.label.clone(),
                name: phase.name.clone(),
                status: phase.state,
                description: brief(&phase.description),
                file: judged.gate.file.clone(),
                dependencies: judged.gate.dependencies.clone(),
                pinned: pin.is_some(),
                receipt: pin.and_then(|pin| pin.receipt.clone()).map(shortened),
                ready_to_advance: is_current && plan.is_editable() && judged.holds(),
                progress: judged.tally(),
                page: window.fit(&mut items, judged.standings.len() + optional.standings.len()),
                items,
                obstacles: leading(judged.gate.obstacles.clone(), 800),
                artifacts: leading(judged.gate.artifacts.clone(), 600),
                amendments: leading(amendments.collect(), 1_200),
            })
        })
    }
}

/// The ledger has them all.
fn shortened(receipt: Receipt) -> Receipt {
    let first = |all: BTreeSet<String>| leading(Vec::from_iter(all), 1_500).into_iter().collect();
    Receipt {
        tests: first(receipt.tests),
        commands: first(receipt.commands),
        readings: BTreeMap::new(),
        ..receipt
    }
}
