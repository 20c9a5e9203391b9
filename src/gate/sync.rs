//! Keeps the documents that repeat the plan in step with it.

use serde_json::{Value, json};

use super::model::{Phase, PhaseId};
use super::project::Project;
use super::source::Source;
use crate::error::Result;
use crate::repo::{ChangeSet, RepoPath};

/// Adds to each open phase's file what its definition lists, and renews the status blocks.
pub fn sync(project: &mut Project) -> Result<ChangeSet> {
    let is_due = |phase: &&Phase| !phase.is_locked() && phase.section.definition.is_some();
    let open: Vec<PhaseId> = project.plan.phases.iter().filter(is_due).map(|phase| phase.id).collect();
    for id in open {
        project.list_items(id, &[])?;
    }
    let mut changes = project.changes()?;
    let plan = &project.plan;
    let phases: Vec<Value> = plan.phases.iter().map(|phase| view(project, phase)).collect();
    for path in project.config.settings.plan.status_files.iter().filter(|path| **path != plan.source.path) {
        // An empty README is still to be written, and a block would make it look done.
        if let Some(mut source) =
            Source::read(project.repo, path)?.filter(|source| !source.text.trim().is_empty())
        {
            let data = json!({"project_name": project.name(), "plan_link": link(path, &plan.source.path), "phases": phases});
            source.set_marked("status", Some(&project.render("status", &data)?))?;
            source.save(project.repo, &mut changes)?;
        }
    }
    Ok(changes)
}

fn view(project: &Project, phase: &Phase) -> Value {
    let dependencies: Vec<_> =
        phase.dependencies.iter().filter(|id| project.plan.get(**id).is_some()).collect();
    json!({
        "id": phase.id,
        "label": phase.label,
        "name": phase.name,
        "description": phase.description,
        "status": phase.status,
        "dependencies": dependencies,
        "mermaid": mermaid(&format!("{}: {}", phase.label.clone().unwrap_or_else(|| phase.id.to_string()), phase.name)),
    })
}

/// Inside a quoted Mermaid label, `#35;` is the character with that number.
fn mermaid(text: &str) -> String {
    let is_safe = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || " ,/-+()':!?".contains(c);
    text.chars().map(|c| if is_safe(c) { c.to_string() } else { format!("#{};", u32::from(c)) }).collect()
}

fn link(from: &RepoPath, to: &RepoPath) -> String {
    if from.parent() == to.parent() {
        return to.file_name().to_owned();
    }
    "../".repeat(from.as_str().matches('/').count()) + to.as_str()
}
