//! The block in other documents that repeats where the plan stands.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::files::PlanFiles;
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::edit::ItemCounts;
use crate::plan::model::{Phase, Plan};

const MARK: &str = "status";

/// Without `add`, a document whose block cannot be found is left alone, so that it holds up no other work.
pub fn show(
    files: &mut PlanFiles,
    project_name: &str,
    counts: &BTreeMap<PhaseId, ItemCounts>,
    add: bool,
) -> Result<()> {
    for path in &files.finder.config.settings.plan.status_files {
        // An empty README is still to be written, and a block would make it look done.
        let mut source = match files.read(path) {
            _ if *path == files.main.plan.path => continue,
            Ok(Some(source)) if add || matches!(source.marked(MARK), Ok(Some(_))) => source,
            Err(error) if add => return Err(error),
            Ok(_) | Err(_) => continue,
        };
        let plan = &files.main.plan;
        let phases: Vec<Value> =
            plan.phases.iter().map(|phase| view(plan, phase, counts.get(&phase.id))).collect();
        let data =
            json!({"project_name": project_name, "plan_link": plan.path.seen_from(path), "phases": phases});
        source.edit(source.mark(MARK, Some(&files.render("status", &data)?), source.text.len())?);
        files.put(source);
    }
    Ok(())
}

fn view(plan: &Plan, phase: &Phase, counts: Option<&ItemCounts>) -> Value {
    let dependencies: Vec<_> = phase.dependencies.iter().filter(|id| plan.get(**id).is_some()).collect();
    json!({
        "id": phase.id,
        "label": phase.label,
        "name": phase.name,
        "description": phase.description,
        "status": phase.state,
        "counts": counts,
        "node": node(phase.id),
        "nodes_before": dependencies.iter().map(|id| node(**id)).collect::<Vec<_>>(),
        "dependencies": dependencies,
        "mermaid": mermaid(&format!("{}: {}", phase.shown(), phase.name)),
    })
}

/// A phase's name in a Mermaid diagram.
fn node(id: PhaseId) -> String {
    format!("p{id}").replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// Inside a quoted Mermaid label, `#35;` is the character with that number.
fn mermaid(text: &str) -> String {
    let is_safe = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || " ,/-+()':!?".contains(c);
    text.chars().map(|c| if is_safe(c) { c.to_string() } else { format!("#{};", u32::from(c)) }).collect()
}
