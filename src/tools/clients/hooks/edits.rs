//! Around a tool call: note where work is about to happen, and say at once what an edit broke.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::call::{HookCall, root_of};
use super::conversation::Conversation;
use super::fault::{Fault, FaultKind};
use super::verdict::is_mistake;
use super::watch::Watch;
use crate::clients::hooks::{HookReply, ToolCall};
use crate::error::Result;
use crate::repo::{Repo, RepoPath};
use crate::tools::quality::verify_edit;

pub(super) fn before_tool(
    call: &HookCall,
    conversation: &mut Conversation,
    tool: &ToolCall,
) -> Result<HookReply> {
    (conversation.tool_calls, conversation.is_turn_open) = (conversation.tool_calls + 1, true);
    let places = match tool {
        ToolCall::Edit(files) => files,
        ToolCall::Script { folder, .. } => std::slice::from_ref(folder),
    };
    places
        .iter()
        .filter_map(|place| root_of(place))
        .try_for_each(|root| conversation.watch_from_now(call, &root))?;
    Ok(HookReply::Proceed)
}

/// Looks at the edited files alone, runs no command, and tells of each fault once.
pub(super) fn after_edit(
    call: &HookCall,
    conversation: &mut Conversation,
    files: &[PathBuf],
) -> Result<HookReply> {
    (conversation.tool_calls, conversation.is_turn_open) = (conversation.tool_calls + 1, true);
    let mut by_root = BTreeMap::<PathBuf, Vec<RepoPath>>::new();
    for (root, path) in files.iter().filter_map(|file| locate(file)) {
        by_root.entry(root).or_default().push(path);
    }
    let mut faults = Vec::new();
    for (root, paths) in by_root {
        let watch = conversation.watch_late(&root);
        let found = match faults_of_edit(call, &Repo::open(&root)?, watch, &paths) {
            Err(error) if is_mistake(&error) => vec![Fault::of_error(&error)],
            found => found?,
        };
        let is_news = |fault: &Fault| {
            !watch.known.contains(&fault.identity) && watch.told.insert(fault.identity.clone())
        };
        faults.extend(found.into_iter().filter(is_news));
    }
    if faults.is_empty() {
        return Ok(HookReply::Proceed);
    }
    call.render("hooks/edit.md", &json!({"faults": faults})).map(HookReply::Inform)
}

fn locate(file: &Path) -> Option<(PathBuf, RepoPath)> {
    let root = root_of(file)?;
    let real = dunce::canonicalize(file)
        .ok()
        .or_else(|| Some(dunce::canonicalize(file.parent()?).ok()?.join(file.file_name()?)))?;
    let below = real.strip_prefix(&root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    Some((root, RepoPath::new(&below).ok()?))
}

fn faults_of_edit(call: &HookCall, repo: &Repo, watch: &Watch, paths: &[RepoPath]) -> Result<Vec<Fault>> {
    let since = watch.start.tree.clone().map_or_else(|| watch.start.base(repo), Ok)?;
    let mut report = verify_edit(call.context, repo, since, paths)?;
    // A locked phase may have been broken before, or elsewhere. The stop tells which.
    let is_edited = |path: &str| paths.iter().any(|edited| edited.as_str() == path);
    report
        .findings
        .retain(|finding| finding.gate.is_none() || finding.path.as_deref().is_some_and(is_edited));
    let mut faults = Fault::all_in(&report);
    faults.retain(|fault| fault.kind == FaultKind::Error || fault.path.as_deref().is_some_and(is_edited));
    Ok(faults)
}
