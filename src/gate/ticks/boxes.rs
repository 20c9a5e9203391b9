//! How the item of each box in some files stands, for whoever has those files open.

use super::claims::Claims;
use super::phantoms;
use crate::engine::Run;
use crate::error::Result;
use crate::gate::active;
use crate::gate::judge::Judge;
use crate::gate::project::Project;
use crate::gate::requirement::Requirement;
use crate::gate::standing::{Defect, ItemState, Standing};
use crate::gate::trial::Outcomes;
use crate::plan::{Checkbox, PhaseId, PlanCatalog, PlanItem};
use crate::repo::RepoPath;

pub struct JudgedBox {
    pub checkbox: Checkbox,
    pub state: ItemState,
    /// The ids of the rules that decide it.
    pub rules: Vec<String>,
    pub proofs: Vec<String>,
    pub waiver: Option<String>,
    /// What the repository says against it. To lack a tick is no fault.
    pub fault: Option<String>,
}

/// Of every plan that can be read. `check` reports the others.
pub fn judged_boxes(run: &Run, is_wanted: impl Fn(&RepoPath) -> bool) -> Result<Vec<JudgedBox>> {
    let (graph, mut boxes) = (run.graph(), Vec::new());
    let (view, judge) = (graph.config.plan_view(run.repo()), Judge { run, commands: &Outcomes::new() });
    let is_shown = |item: &PlanItem| item.boxes.iter().any(|checkbox| is_wanted(&checkbox.file));
    for listed in active::listed(&PlanCatalog::new(&view, &graph.config), None)? {
        let Ok(project) = listed.files.and_then(|files| Project::of(&view, graph, files)) else { continue };
        for phase in &project.plan().phases {
            if project
                .checklist(phase.id)
                .is_ok_and(|list| list.items.iter().chain(&list.optional).any(is_shown))
            {
                boxes.extend(of_phase(&judge, &project, phase.id)?);
            }
        }
    }
    boxes.retain(|judged| is_wanted(&judged.checkbox.file));
    boxes.sort_by_key(|judged| judged.checkbox.line);
    Ok(boxes)
}

/// A tick is judged as `status` and `verify` judge it, unless a receipt answers for it.
fn of_phase(judge: &Judge, project: &Project, id: PhaseId) -> Result<Vec<JudgedBox>> {
    let lacks_receipt = project.ledger().phases.get(&id).is_none_or(|pin| pin.receipt.is_none());
    let claims = Claims::of(project, |phase| phase == id && lacks_receipt)?.gates_of(|_| true);
    let (ticks, mut boxes) = (phantoms::judge(judge, project, claims, None)?, Vec::new());
    for tick in &ticks {
        let fault = tick.phantom.as_ref().map(|phantom| phantom.reason.clone());
        boxes.extend(of_item(&tick.requirement, &tick.standing, fault));
    }
    for gate in [judge.phase(project, id)?, judge.optional_items(project, id)?] {
        let is_unclaimed = |one: &Requirement| ticks.iter().all(|tick| tick.requirement.name != one.name);
        for (requirement, standing) in gate.items().filter(|(one, _)| is_unclaimed(one)) {
            let shortfall =
                standing.shortfall.as_ref().filter(|shortfall| shortfall.defect != Defect::Unticked);
            let fault = shortfall.map(|shortfall| format!("{}\n{}", shortfall.reason, shortfall.help));
            boxes.extend(of_item(requirement, standing, fault));
        }
    }
    Ok(boxes)
}

fn of_item(requirement: &Requirement, standing: &Standing, fault: Option<String>) -> Vec<JudgedBox> {
    let judged = |checkbox: &Checkbox| JudgedBox {
        checkbox: checkbox.clone(),
        state: standing.state,
        rules: standing.rules.iter().map(|bound| bound.rule.clone()).collect(),
        proofs: standing.proofs.iter().map(|pinned| pinned.proof.to_string()).collect(),
        waiver: requirement.waiver().map(str::to_owned),
        fault: fault.clone(),
    };
    requirement.written.iter().flat_map(|item| &item.boxes).map(judged).collect()
}
