//! Codex: `codex-rs/hooks/src/schema.rs` in <https://github.com/openai/codex>. It refuses unknown keys in a reply.

use serde_json::json;

use super::claude;
use crate::clients::hooks::codec::Codec;
use crate::clients::hooks::reply::HookReply;

pub const CODEC: Codec = Codec {
    matchers: Some(("apply_patch|Edit|Write", "Bash")),
    is_read_by_copilot: false,
    can_ask: false,
    reply: |event, reply| match reply {
        // Codex takes `ask` for a failed hook, and lets the call go ahead.
        HookReply::AskOwner(reason) => claude::permission(event, "deny", reason),
        other => claude::reply(event, other),
    },
    sample: |event, id| json!({"hook_event_name": event, "session_id": id, "turn_id": id}),
    ..claude::CODEC
};
