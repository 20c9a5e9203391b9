//! VS Code: <https://code.visualstudio.com/docs/agent-customization/hooks>.

use std::time::Duration;

use serde_json::json;

use super::claude;
use crate::clients::hooks::codec::{Codec, Layout};
use crate::clients::hooks::reply::HookReply;

pub const CODEC: Codec = Codec {
    layout: Layout::Flat,
    matchers: None,
    default_timeout: Duration::from_secs(30),
    reply: |event, reply| match reply {
        HookReply::SendBack(reason) => {
            json!({"hookSpecificOutput": {"hookEventName": event, "decision": "block", "reason": reason}})
        }
        other => claude::reply(event, other),
    },
    sample: |event, id| json!({"hookEventName": event, "sessionId": id}),
    ..claude::CODEC
};
