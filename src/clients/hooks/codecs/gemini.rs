//! Gemini CLI: `docs/hooks/reference.md` in <https://github.com/google-gemini/gemini-cli>.

use std::time::Duration;

use serde_json::json;

use super::claude;
use crate::clients::hooks::codec::Codec;
use crate::clients::hooks::reply::HookReply;

pub const CODEC: Codec = Codec {
    events: ["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"],
    handler: |_, command| json!({"name": "overseer", "type": "command", "command": command}),
    matchers: Some(("write_file|replace", "run_shell_command")),
    timeout_unit: Duration::from_millis(1),
    default_timeout: Duration::from_secs(60),
    is_read_by_copilot: false,
    can_ask: false,
    reply: |event, reply| match reply {
        HookReply::AskOwner(reason) | HookReply::SendBack(reason) => {
            json!({"decision": "deny", "reason": reason})
        }
        other => claude::reply(event, other),
    },
    ..claude::CODEC
};
