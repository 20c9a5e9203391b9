//! Tells the tool calls that only the owner should make. It stops a slip or a short cut, and is no sandbox.

use std::path::Path;

use serde::Serialize;

use super::protected::{Depth, Protected};
use super::script::{self, SimpleCommand};
use super::tool_call::ToolCall;

/// Programs that change the files among their arguments, by which of them and how deeply.
const CHANGE_TREES: [&str; 7] = ["del", "move-item", "mv", "remove-item", "rm", "rmdir", "trash"];
const CHANGE_FILES: [&str; 12] = [
    "add-content",
    "chmod",
    "dd",
    "ed",
    "out-file",
    "patch",
    "set-content",
    "shred",
    "sponge",
    "tee",
    "truncate",
    "unlink",
];
const CHANGE_LAST: [&str; 5] = ["copy-item", "cp", "install", "ln", "rsync"];
const CHANGE_IN_PLACE: [&str; 4] = ["awk", "perl", "sed", "yq"];
const GIT_CHANGES: [&str; 5] = ["checkout", "clean", "mv", "restore", "rm"];
/// What these do with a file that their script names cannot be told.
const INTERPRETERS: [&str; 6] = ["bun", "deno", "node", "python", "python3", "ruby"];
const WEAKENING_OPERATIONS: [&str; 4] = ["amend", "remove_phase", "reopen", "waive"];

#[derive(Debug, Serialize)]
#[serde(tag = "kind", content = "subject", rename_all = "snake_case")]
pub enum OwnersMatter {
    /// The path of one of overseer's records or settings.
    Record(String),
    /// The path of a file that holds the hooks, or could switch them off.
    Hooks(String),
    /// A command of overseer's that grants, approves or weakens.
    Decision(String),
}

pub fn owners_matter(call: &ToolCall) -> Option<OwnersMatter> {
    match call {
        ToolCall::Edit(files) => files.iter().find_map(|file| change_to(file, Depth::Tree)),
        ToolCall::Script { text, folder } => script::commands(text, folder).iter().find_map(|command| {
            if command.program == "overseer" && is_decision(&command.arguments) {
                return Some(OwnersMatter::Decision(format!("overseer {}", command.arguments.join(" "))));
            }
            let (names, depth) = changed_by(command, text);
            let redirected = command.redirects.iter().map(|name| (name.as_str(), Depth::File));
            let mut changed = names.into_iter().map(|name| (name, depth)).chain(redirected);
            changed.find_map(|(name, depth)| change_to(&command.place_of(name), depth))
        }),
    }
}

fn change_to(path: &Path, depth: Depth) -> Option<OwnersMatter> {
    let name = path.to_string_lossy().into_owned();
    Protected::at(path, depth).map(|protected| match protected {
        Protected::Record => OwnersMatter::Record(name),
        Protected::Hooks => OwnersMatter::Hooks(name),
    })
}

fn changed_by<'a>(command: &'a SimpleCommand, script: &'a str) -> (Vec<&'a str>, Depth) {
    let (program, arguments) = (command.program.as_str(), &command.arguments);
    let names: Vec<&str> = arguments
        .iter()
        .filter(|word| !word.starts_with('-'))
        .map(|word| word.trim_start_matches("of="))
        .collect();
    let has = |wanted: &str| arguments.iter().any(|word| word == wanted);
    let is_in_place = |word: &String| {
        word.starts_with("--in-place")
            || word.starts_with('-') && !word.starts_with("--") && word.contains('i')
    };
    if CHANGE_TREES.contains(&program)
        || program == "git" && GIT_CHANGES.iter().any(|verb| has(verb)) && !has("--staged")
        || program == "find" && has("-delete")
    {
        (names, Depth::Tree)
    } else if CHANGE_FILES.contains(&program)
        || CHANGE_IN_PLACE.contains(&program) && arguments.iter().any(is_in_place)
    {
        (names, Depth::File)
    } else if CHANGE_LAST.contains(&program) {
        (names.last().copied().into_iter().collect(), Depth::File)
    } else if INTERPRETERS.contains(&program)
        && (names.is_empty() || has("-c") || has("-e") || script.contains("<<"))
    {
        (
            script.split(['"', '\'']).filter(|text| text.contains('/') && !text.contains('\n')).collect(),
            Depth::File,
        )
    } else {
        (Vec::new(), Depth::File)
    }
}

fn is_decision(arguments: &[String]) -> bool {
    let has = |options: &[&str]| {
        arguments.iter().any(|word| options.contains(&word.split('=').next().unwrap_or_default()))
    };
    let is_value = |index: usize| index > 0 && arguments[index - 1] == "--config";
    let words =
        arguments.iter().enumerate().filter(|(index, word)| !word.starts_with('-') && !is_value(*index));
    let words: Vec<&str> = words.map(|(_, word)| word.as_str()).collect();
    if has(&["--help", "-h"]) {
        return false;
    }
    // These two act even in a dry run.
    if has(&["--trust", "--approved"]) {
        return true;
    }
    !has(&["--dry-run"])
        && match words[..] {
            ["trust" | "approve", ..] => !has(&["--list"]),
            ["baseline", ..] => !has(&["--prune"]),
            ["setup", ..] | [_, "hook", ..] | [_, "mcp", "uninstall", ..] => true,
            ["plan", ..] => has(&["--overwrite-existing"]),
            // Whatever weakens a pinned gate needs a reason. A command as a proof is approved by being typed.
            ["update", ..] => has(&["--reason", "--operations", "--run"]) || has(&WEAKENING_OPERATIONS),
            _ => false,
        }
}
