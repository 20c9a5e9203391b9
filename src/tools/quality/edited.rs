//! What one edit broke or weakened, quickly enough to say after each.

use std::sync::Arc;

use super::new_errors::new_errors_among;
use super::verify::{VerifyBase, VerifyScope, verify};
use crate::document::Tree;
use crate::engine::{Options, Report, Run};
use crate::error::Result;
use crate::gate::{BaseState, Weakening};
use crate::pattern::Globs;
use crate::replay;
use crate::repo::{Checkpoint, Repo, RepoPath};
use crate::rules::RuleGraph;
use crate::tools::Context;

/// Runs no command, and leaves to `verify` what the edit did to other files.
pub fn verify_edit(context: &Context, repo: &Repo, since: Checkpoint, paths: &[RepoPath]) -> Result<Report> {
    // Such a file may be a plan or a layer, which only the whole verification compares.
    if paths.iter().any(|path| BaseState::is_needed(path.as_str())) {
        let scope = VerifyScope { base: VerifyBase::Files(since, paths.to_vec()), ..VerifyScope::default() };
        return Ok(verify(context, repo, &scope)?.report);
    }
    let repo = &repo.reading_index();
    let (graph, changes) = rayon::join(|| context.host.graph(repo), || repo.changes_to_files(&since, paths));
    let (graph, changes) = (graph?, changes?);
    let options = Options {
        only_paths: Some(Arc::new(changes.files.iter().map(|file| file.path.clone()).collect())),
        changes: Some(Arc::new(changes)),
        wants_only_new: true,
        ..context.options(repo, false)
    };
    let run = Run::new(&graph, repo, options);
    let (errors, examined) = rayon::join(
        || new_errors_among(&run, &graph, |id| may_select(&graph, id, paths)),
        || replay::examine(&run, &graph),
    );
    let mut report = errors?;
    report.add(examined?.verdicts);
    let weakenings: Vec<Weakening> = report.suppressed.iter().map(Weakening::from).collect();
    report.add((!weakenings.is_empty()).then(|| Weakening::verdict(&weakenings)).into_iter().collect());
    Ok(report)
}

/// Told without compiling the rule. The user's own are compiled already, and so all run.
fn may_select(graph: &RuleGraph, id: &str, paths: &[RepoPath]) -> bool {
    if graph.definition(id).is_ok_and(|rule| !rule.is_built_in()) {
        return true;
    }
    let fields = graph.fields(id);
    let written: Vec<&str> = match fields.get("files") {
        Some(Tree::Array(globs)) => globs.iter().filter_map(Tree::as_str).collect(),
        one => one.and_then(Tree::as_str).into_iter().collect(),
    };
    written.iter().any(|glob| glob.contains("{{"))
        || Globs::new(&written).is_ok_and(|globs| paths.iter().any(|path| globs.matches(path.as_str())))
}
