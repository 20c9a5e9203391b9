//! Each client's contract, and how to tell which of them sent a payload.

mod claude;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod vscode;

use std::env;
use std::path::PathBuf;

use serde_json::Value;

use super::codec::Codec;
use super::event::{Continuation, Happening, HookEvent, Moment};
use super::tool_call::ToolCall;
use crate::clients::client::Client;
use crate::error::{Error, Result};
use crate::{paths, text};

pub fn codec_of(client: Client) -> &'static Codec {
    match client {
        Client::Claude => &claude::CODEC,
        Client::Codex => &codex::CODEC,
        Client::Cursor => &cursor::CODEC,
        Client::Gemini => &gemini::CODEC,
        Client::Copilot => &copilot::CODEC,
        Client::Vscode => &vscode::CODEC,
    }
}

/// `addressed` is the client whose settings hold the hook, which other clients may have loaded.
pub fn read_event(addressed: Client, input: &[u8]) -> Result<HookEvent> {
    let refusal = |why: &str| Error::invalid_input(format!("standard input is not a hook event: {why}"));
    let payload =
        Payload(serde_json::from_str(&text::decode(input)).map_err(|error| refusal(&error.to_string()))?);
    let conversation = payload.text(&["conversation_id", "session_id", "sessionId"]);
    if conversation.is_none() && payload.event_name().is_none() {
        return Err(refusal("it names neither an event nor a conversation"));
    }
    let folders = payload.folders();
    let tool_call = || {
        let name = payload.text(&["tool_name", "toolName"])?;
        ToolCall::read(name, payload.0.get("tool_input").or(payload.0.get("toolArgs"))?, &folders[0])
    };
    let happening = payload.moment().and_then(|moment| match moment {
        Moment::Start => Some(Happening::Start),
        Moment::Prompt => Some(Happening::Prompt(payload.text(&["prompt"]).unwrap_or_default().to_owned())),
        Moment::BeforeTool => tool_call().map(Happening::BeforeTool),
        Moment::AfterTool => match tool_call()? {
            ToolCall::Edit(files) => Some(Happening::AfterEdit(files)),
            ToolCall::Script { .. } => None,
        },
        Moment::Stop => payload.ends_turn().then(|| Happening::Stop(payload.continuation())),
    });
    let conversation = conversation.map_or_else(|| folders[0].to_string_lossy().into_owned(), str::to_owned);
    Ok(HookEvent { sender: payload.sender(addressed), conversation, folders, happening })
}

struct Payload(Value);

impl Payload {
    fn text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().filter_map(|key| self.0[key].as_str()).find(|text| !text.is_empty())
    }

    fn has(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.0.get(key).is_some())
    }

    fn event_name(&self) -> Option<&str> {
        self.text(&["hook_event_name", "hookEventName"])
    }

    fn sender(&self, addressed: Client) -> Client {
        let Some(event) = self.event_name() else {
            return if self.has(&["conversation_id"]) { Client::Cursor } else { Client::Copilot };
        };
        let has_claudes_tool =
            self.text(&["tool_name"]).is_some_and(|name| name.starts_with(char::is_uppercase));
        if self.has(&["conversation_id", "cursor_version"]) {
            Client::Cursor
        } else if addressed == Client::Gemini || gemini::CODEC.events[1..].contains(&event) {
            Client::Gemini
        } else if addressed == Client::Codex || self.has(&["turn_id"]) {
            Client::Codex
        } else if self.has(&["hookEventName"]) {
            Client::Vscode
        } else if !self.has(&["timestamp"]) {
            addressed
        } else if self.has(&["stop_reason", "tool_result", "initial_prompt"])
            || has_claudes_tool
            || event == "SessionStart" && (addressed == Client::Copilot || self.0["source"] != "new")
        {
            Client::Copilot
        } else {
            Client::Vscode
        }
    }

    fn moment(&self) -> Option<Moment> {
        if let Some(name) = self.event_name() {
            let is_named =
                |moment: &Moment| Client::ALL.iter().any(|client| codec_of(*client).event(*moment) == name);
            return Moment::ALL.into_iter().find(is_named);
        }
        // Copilot's own payloads name no event.
        let marks: [(&[&str], _); 5] = [
            (&["toolResult"], Moment::AfterTool),
            (&["toolName"], Moment::BeforeTool),
            (&["stopReason", "stop_hook_active", "loop_count"], Moment::Stop),
            (&["source", "initialPrompt"], Moment::Start),
            (&["prompt"], Moment::Prompt),
        ];
        marks.into_iter().find(|(keys, _)| self.has(keys)).map(|(_, moment)| moment)
    }

    fn folders(&self) -> Vec<PathBuf> {
        let open = self.0["workspace_roots"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut folders: Vec<PathBuf> =
            self.text(&["cwd"]).into_iter().chain(open).map(paths::from_client).collect();
        // Claude Code's stays where the conversation began, wherever the assistant has gone since.
        folders.extend(
            env::var_os("CLAUDE_PROJECT_DIR").map(PathBuf::from).filter(|folder| folder.is_absolute()),
        );
        if folders.is_empty() {
            folders.push(env::current_dir().unwrap_or_default());
        }
        folders
    }

    /// False if the person interrupted, or the assistant only waits for other agents and will stop again.
    fn ends_turn(&self) -> bool {
        let mut tasks = self.0["background_tasks"].as_array().into_iter().flatten();
        !matches!(self.text(&["status"]), Some("aborted" | "error"))
            && !tasks.any(|task| {
                task["status"] == "running" && (task["type"] == "subagent" || task["type"] == "workflow")
            })
    }

    fn continuation(&self) -> Continuation {
        if self.0["stop_hook_active"] == true {
            Continuation::Yes
        } else if self.0["loop_count"].as_u64() > Some(0) {
            Continuation::Perhaps
        } else {
            Continuation::No
        }
    }
}
