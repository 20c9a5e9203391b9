//! The two kinds of tool call that can change a repository, however a client names them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::paths;

/// In lower case. VS Code ignores matchers, so a tool that is not listed must not be taken for one of these.
const EDITING_TOOLS: [&str; 20] = [
    "apply_patch",
    "create",
    "create_file",
    "createfile",
    "delete",
    "delete_file",
    "edit",
    "edit_file",
    "edit_notebook_file",
    "editfiles",
    "insert_edit_into_file",
    "multi_replace_string_in_file",
    "multiedit",
    "notebookedit",
    "replace",
    "replace_string_in_file",
    "str_replace_editor",
    "strreplace",
    "write",
    "write_file",
];
const SCRIPT_TOOLS: [&str; 6] =
    ["bash", "powershell", "run_in_terminal", "run_shell_command", "runinterminal", "shell"];
const PATH_KEYS: [&str; 6] = ["file_path", "filePath", "files", "notebook_path", "path", "target_file"];
const FOLDER_KEYS: [&str; 4] = ["cwd", "dir_path", "workdir", "working_directory"];
const PATCH_HEADERS: [&str; 4] =
    ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];

#[derive(Debug)]
pub enum ToolCall {
    /// Absolute paths.
    Edit(Vec<PathBuf>),
    Script {
        text: String,
        folder: PathBuf,
    },
}

impl ToolCall {
    /// `None` for any other tool.
    pub(super) fn read(name: &str, input: &Value, folder: &Path) -> Option<Self> {
        // Copilot sends the arguments as JSON text.
        let parsed = input.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
        let (input, name) = (parsed.as_ref().unwrap_or(input), name.to_ascii_lowercase());
        let edit = |names: Vec<&str>| {
            Self::Edit(names.iter().map(|name| folder.join(paths::from_client(name))).collect())
        };
        if SCRIPT_TOOLS.contains(&name.as_str()) {
            let text = input["command"].as_str()?;
            let own = FOLDER_KEYS.iter().find_map(|key| input[key].as_str()).unwrap_or_default();
            return Some(match text.starts_with("apply_patch") {
                true => edit(patched_files(text).collect()),
                false => Self::Script { text: text.to_owned(), folder: folder.join(own) },
            });
        }
        if !EDITING_TOOLS.contains(&name.as_str()) || input["command"] == "view" {
            return None;
        }
        let named = named_files(input, false);
        let patches = [input, &input["command"], &input["input"], &input["patch"]]
            .into_iter()
            .filter_map(Value::as_str);
        Some(edit(if named.is_empty() { patches.flat_map(patched_files).collect() } else { named }))
    }
}

fn named_files(input: &Value, is_path: bool) -> Vec<&str> {
    match input {
        Value::String(path) if is_path => vec![path],
        Value::Array(items) => items.iter().flat_map(|item| named_files(item, is_path)).collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, value)| named_files(value, PATH_KEYS.contains(&key.as_str())))
            .collect(),
        _ => Vec::new(),
    }
}

fn patched_files(patch: &str) -> impl Iterator<Item = &str> {
    patch
        .lines()
        .filter_map(|line| PATCH_HEADERS.iter().find_map(|header| line.strip_prefix(header)))
        .map(str::trim)
}
