//! A rule's fixes as changes for an editor to make. Nothing is written here.

use std::path::{Path, PathBuf};

use super::open_files::OpenFiles;
use super::survey::harmless_rules;
use crate::engine::{Exempt, Generated};
use crate::error::{Code, Error, Result};
use crate::repo::{Change, ChangeSet, RepoPath};
use crate::rules::{Action, Binding, RuleGraph};
use crate::scaffold;
use crate::text::{self, Encoded};

pub enum FileChange {
    Edit { path: PathBuf, old: String, new: String },
    Create { path: PathBuf, text: String },
    Rename { from: PathBuf, to: PathBuf },
}

pub(super) fn changes(files: &OpenFiles, path: &Path, rule: Option<&str>) -> Result<Vec<FileChange>> {
    let Some(home) = files.get(path).and_then(|file| file.home.as_ref()) else { return Ok(Vec::new()) };
    let run = files.run(&home.root, [home.path.to_string()].into())?;
    let is_wanted = |id: &&str| rule.map_or_else(|| edits_in_place(run.graph(), id), |rule| rule == *id);
    let bindings: Vec<Binding> =
        harmless_rules(run.graph()).into_iter().filter(is_wanted).map(Binding::of).collect();
    let fixes = scaffold::fixes(&run, &bindings, Some(Exempt::Waived))?;
    if let Some(site) = fixes.unfixed.first().filter(|_| rule.is_some() && fixes.fixed.is_empty()) {
        return Err(Error::new(Code::CONFLICT, format!("{} was not fixed: {}", site.path, site.reason)));
    }
    let has_own = fixes.changes.get(home.path.as_str()).is_some();
    let is_offered =
        |path: &RepoPath| rule.is_some() || *path == home.path || has_own && *path == Generated::path();
    let offered = fixes.changes.iter().filter(|(path, _)| is_offered(path));
    let made = offered.map(|(path, change)| for_editor(files, &home.root, (path, change), &fixes.changes));
    match rule {
        Some(_) => made.filter_map(Result::transpose).collect(),
        None => Ok(made.flatten().flatten().collect()),
    }
}

/// What an editor does on saving must not move the file, or reach into others.
fn edits_in_place(graph: &RuleGraph, id: &str) -> bool {
    graph.rule(id).is_ok_and(|rule| {
        let mut fixes = rule.forms().filter_map(|form| form.fix.as_ref());
        fixes
            .all(|fix| fix.path.is_none() && !matches!(fix.action, Action::Rename(_) | Action::Executable(_)))
    })
}

/// `None` for the new name of a file that is renamed.
fn for_editor(
    files: &OpenFiles,
    root: &Path,
    (path, change): (&RepoPath, &Change),
    all: &ChangeSet,
) -> Result<Option<FileChange>> {
    let place = |path: &RepoPath| root.join(path.as_str());
    let twin = || all.iter().find(|(_, other)| other.before == change.after && other.after == change.before);
    let decoded = |bytes| text::decode(bytes).into_owned();
    Ok(Some(match (&change.before, &change.after, twin()) {
        (None, Some(_), Some(_)) => return Ok(None),
        (Some(_), None, Some((target, _))) => FileChange::Rename { from: place(path), to: place(target) },
        (None, Some(after), None) if !after.executable => {
            FileChange::Create { path: place(path), text: decoded(&after.bytes) }
        }
        (Some(before), Some(after), _)
            if before.executable == after.executable
                && Encoded::of(&before.bytes) == Encoded::of(&after.bytes) =>
        {
            let old =
                files.get(&place(path)).map_or_else(|| decoded(&before.bytes), |file| file.text.to_string());
            let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
            FileChange::Edit { path: place(path), new: format!("{mark}{}", decoded(&after.bytes)), old }
        }
        _ => {
            let message =
                format!("the fix changes more of {path} than an editor can, such as its mode or encoding");
            return Err(Error::new(Code::REFUSED, message).with_help("run `overseer fix`"));
        }
    }))
}
