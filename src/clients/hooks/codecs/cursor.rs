//! Cursor: <https://cursor.com/docs/hooks>.

use std::time::Duration;

use serde_json::json;

use crate::clients::hooks::codec::{Codec, Layout};
use crate::clients::hooks::event::Moment;
use crate::clients::hooks::reply::HookReply;

pub const CODEC: Codec = Codec {
    events: ["sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "stop"],
    layout: Layout::Flat,
    handler: |moment, command| match moment {
        // Cursor's limit covers a whole conversation. overseer bounds each turn.
        Moment::Stop => json!({"command": command, "loop_limit": null}),
        _ => json!({"command": command}),
    },
    matchers: Some(("Write|Delete", "Shell")),
    timeout_key: "timeout",
    timeout_unit: Duration::from_secs(1),
    // It states none, so this is the shortest that any client has.
    default_timeout: Duration::from_secs(30),
    is_read_by_copilot: false,
    can_ask: false,
    shows_notices: false,
    reply: |event, reply| match reply {
        HookReply::Proceed if event == "beforeSubmitPrompt" => json!({"continue": true}),
        HookReply::Proceed => json!({}),
        HookReply::Inform(text) => json!({"additional_context": text}),
        HookReply::AskOwner(reason) => {
            json!({"permission": "deny", "user_message": reason, "agent_message": reason})
        }
        HookReply::SendBack(reason) => json!({"followup_message": reason}),
        HookReply::Notify(text) if event == "beforeSubmitPrompt" => {
            json!({"continue": true, "user_message": text})
        }
        HookReply::Notify(text) => json!({"user_message": text}),
    },
    sample: |event, id| json!({"hook_event_name": event, "conversation_id": id, "status": "completed", "loop_count": 0}),
};
