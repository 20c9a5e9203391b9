//! The files that the README and other status documents name, and that are gone.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::project::Project;
use super::whereabouts::{FileFinder, Whereabouts};
use crate::config::settings::Gates;
use crate::document::markdown::blocks::{self, Block, BlockKind};
use crate::error::Result;
use crate::plan;
use crate::repo::{self, ChangeStatus, Repo, RepoPath, git};
use crate::text;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct GoneFile {
    /// The document that names it.
    pub document: RepoPath,
    pub line: usize,
    pub path: String,
}

/// How sure it is that a path is meant to be in this repository, and not in its reader's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Link,
    Statement,
    /// An instruction, an example or a drawing of folders. It counts only if the file was once there.
    Other,
}

/// A file that an open phase is to write is not gone.
pub fn gone_files(project: &Project) -> Result<Vec<GoneFile>> {
    let (repo, gates, mut gone) = (project.repo, project.gates(), Vec::new());
    let (finder, deleted) = (FileFinder::new(repo, &gates.task_words), LazyCell::new(|| deleted_files(repo)));
    let mut planned = BTreeSet::new();
    for phase in project.plan().phases.iter().filter(|phase| !phase.is_locked()) {
        let checklist = project.checklist(phase.id)?;
        planned.extend(checklist.items.into_iter().flat_map(|item| item.path.into_iter().chain(item.files)));
        planned.insert(checklist.file.to_string());
    }
    let documents = project.graph.config.settings.plan.status_files.iter();
    for document in documents.filter(|document| **document != project.plan().path) {
        let Some((source, _)) = repo.read_text(document)? else { continue };
        for (line, path, naming) in
            blocks::outline(&source).iter().flat_map(|block| named(block, document, gates))
        {
            if planned.contains(&path) || !matches!(finder.find(&path), Ok(Whereabouts::Missing { .. })) {
                continue;
            }
            let is_in_own_folder = path
                .split_once('/')
                .is_some_and(|(top, _)| RepoPath::new(top).is_ok_and(|top| repo.has(&top)));
            let was_there = || deleted.iter().any(|old| *old == path || old.ends_with(&format!("/{path}")));
            let found = GoneFile { document: document.clone(), line, path: path.clone() };
            if (naming == Naming::Link || (naming == Naming::Statement && is_in_own_folder) || was_there())
                && !gone.contains(&found)
            {
                gone.push(found);
            }
        }
    }
    Ok(gone)
}

/// Each path in a block, with its line.
fn named(block: &Block, document: &RepoPath, gates: &Gates) -> Vec<(usize, String, Naming)> {
    let mut found = Vec::new();
    let is_fence = matches!(block.kind, BlockKind::Fence { .. });
    for (at, line) in block.text.lines().enumerate() {
        let number = block.line + at + usize::from(is_fence);
        if is_fence {
            let drawn = line
                .rsplit_once("── ")
                .and_then(|(_, entry)| plan::listed_path(entry.split_whitespace().next()?, gates));
            found.extend(drawn.map(|path| (number, path, Naming::Other)));
            continue;
        }
        let prose = line.split('`').step_by(2).flat_map(|part| part.split("](").skip(1));
        let targets = prose.filter_map(|rest| rest.split([')', '#', '?', ' ']).next());
        let targets = targets.filter(|target| {
            !target.is_empty()
                && !target.contains([':', '%', '{', '<'])
                && !text::extension(target).is_empty()
        });
        let paths = targets.filter_map(|target| repo::joined(text::dir_name(document.as_str()), target));
        found.extend(paths.map(|path| (number, path, Naming::Link)));
        let naming = if plan::instructs(block.text, gates) { Naming::Other } else { Naming::Statement };
        let spans = line.split('`').skip(1).step_by(2).filter(|span| !span.contains(' '));
        found.extend(
            spans.filter_map(|span| plan::listed_path(span, gates)).map(|path| (number, path, naming)),
        );
    }
    found
}

/// In any commit, or since the last one.
fn deleted_files(repo: &Repo) -> Vec<String> {
    let Ok(changes) = repo.changes(None) else { return Vec::new() };
    let arguments =
        ["log", "-z", "--name-only", "--no-renames", "--relative", "--diff-filter=D", "--format="];
    let log = git::output(repo.root(), &arguments).unwrap_or_default();
    let uncommitted =
        changes.files.into_iter().filter(|file| file.status == ChangeStatus::Deleted).map(|file| file.path);
    text::decode(&log)
        .split('\0')
        .map(|path| path.trim_start_matches('\n').to_owned())
        .chain(uncommitted)
        .collect()
}
