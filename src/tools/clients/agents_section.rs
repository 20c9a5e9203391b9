//! What `AGENTS.md` tells an assistant: the loop, and the repository's own rules.

use serde_json::json;

use crate::clients::{AGENTS_FILE, Instructions};
use crate::config::settings::Severity;
use crate::error::Result;
use crate::repo::{ChangeSet, Repo, RepoPath};
use crate::rules::RuleGraph;

/// The file is shared, so it lists nothing that comes from one user's layer.
pub(super) fn agents_section(graph: &RuleGraph) -> Result<Instructions> {
    let is_listed = |id: &&str| {
        graph.severity(id) == Severity::Error
            && graph.definition(id).is_ok_and(|rule| rule.home().is_in_repository())
    };
    let rules = graph.checked().into_iter().filter(is_listed);
    let rules: Vec<_> = rules.map(|id| json!({"id": id, "description": graph.description(id)})).collect();
    graph.config.templates.render_data("hooks/agents.md", &json!({"rules": rules})).map(Instructions::section)
}

/// Adds to `changes` what brings the section up to date, if the file has one.
pub fn refresh_agents_section(repo: &Repo, graph: &RuleGraph, changes: &mut ChangeSet) -> Result<()> {
    let path = RepoPath::new(AGENTS_FILE)?;
    if repo.is_ignored(&path)? {
        return Ok(());
    }
    let updated = repo.after(changes);
    let Some((text, encoded)) = updated.read_text(&path)? else { return Ok(()) };
    changes.write(repo, &path, encoded.encode(&agents_section(graph)?.refreshed(&text)?))
}
