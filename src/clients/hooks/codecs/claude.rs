//! Claude Code: <https://code.claude.com/docs/en/hooks>. Several other clients borrow its shapes.

use std::time::Duration;

use serde_json::{Value, json};

use crate::clients::hooks::codec::{Codec, Layout};
use crate::clients::hooks::reply::HookReply;

pub const CODEC: Codec = Codec {
    events: ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"],
    layout: Layout::Grouped,
    handler: |_, command| json!({"type": "command", "command": command}),
    matchers: Some(("Edit|Write|MultiEdit|NotebookEdit", "Bash|PowerShell")),
    timeout_key: "timeout",
    timeout_unit: Duration::from_secs(1),
    default_timeout: Duration::from_secs(600),
    is_read_by_copilot: true,
    can_ask: true,
    shows_notices: true,
    reply: |event, given| if matches!(given, HookReply::Proceed) { Value::Null } else { reply(event, given) },
    sample: |event, id| json!({"hook_event_name": event, "session_id": id}),
};

pub fn reply(event: &str, reply: &HookReply) -> Value {
    match reply {
        HookReply::Proceed => json!({}),
        HookReply::Inform(text) => {
            json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
        }
        HookReply::AskOwner(reason) => permission(event, "ask", reason),
        HookReply::SendBack(reason) => json!({"decision": "block", "reason": reason}),
        HookReply::Notify(text) => json!({"systemMessage": text}),
    }
}

pub fn permission(event: &str, decision: &str, reason: &str) -> Value {
    let output =
        json!({"hookEventName": event, "permissionDecision": decision, "permissionDecisionReason": reason});
    json!({"hookSpecificOutput": output})
}
