//! GitHub Copilot's command line and cloud agent: <https://docs.github.com/copilot/reference/hooks-reference>.

use std::time::Duration;

use serde_json::json;

use super::claude;
use crate::clients::hooks::codec::{Codec, Layout};
use crate::clients::hooks::reply::HookReply;

pub const CODEC: Codec = Codec {
    events: ["sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", "agentStop"],
    layout: Layout::Flat,
    handler: |_, command| json!({"type": "command", "command": command}),
    matchers: Some(("edit|create|str_replace_editor|apply_patch", "bash|powershell")),
    timeout_key: "timeoutSec",
    timeout_unit: Duration::from_secs(1),
    default_timeout: Duration::from_secs(30),
    is_read_by_copilot: true,
    can_ask: true,
    shows_notices: false,
    reply: |event, reply| match reply {
        HookReply::Inform(text) => json!({"additionalContext": text}),
        HookReply::AskOwner(reason) => {
            json!({"permissionDecision": "ask", "permissionDecisionReason": reason})
        }
        other => claude::reply(event, other),
    },
    sample: |event, id| match event {
        "agentStop" => json!({"sessionId": id, "stopReason": "end_turn"}),
        _ => json!({"sessionId": id, "source": "new"}),
    },
};
