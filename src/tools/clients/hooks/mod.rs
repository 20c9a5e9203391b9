//! Decides what to say to a client's hook. It is no call of a tool, so no guard can switch it off.

mod call;
mod conversation;
mod edits;
mod fault;
mod job;
mod stop;
mod turns;
mod verdict;
mod watch;

use std::time::{Duration, Instant};

use serde_json::json;

pub use call::HookCall;
use conversation::OpenConversation;
pub use job::carry_out_job;

use crate::clients::hooks::{self, Happening, HookReply, codec_of};
use crate::error::Result;

/// Another hook of the conversation may be waiting for tests, and a tool call must not wait for that.
const PATIENCE_FOR_RECORD: Duration = Duration::from_secs(5);

pub fn answer_hook(call: &HookCall) -> Result<HookReply> {
    let Some(happening) = &call.event.happening else { return Ok(HookReply::Proceed) };
    // This needs no record, so that no fault in one lets the call through.
    let objection = match happening {
        Happening::BeforeTool(tool) => hooks::owners_matter(tool),
        _ => None,
    };
    let reply = answer_from_record(call, happening);
    let Some(matter) = objection else { return reply };
    let data = json!({"matter": matter, "is_asked": codec_of(call.event.sender).can_ask});
    Ok(HookReply::AskOwner(call.render("hooks/guard.md", &data)?))
}

fn answer_from_record(call: &HookCall, happening: &Happening) -> Result<HookReply> {
    let deadline = match happening {
        Happening::Stop(_) => call.stop_deadline(),
        _ => Instant::now() + PATIENCE_FOR_RECORD,
    };
    let Some(mut open) = OpenConversation::of(&call.event.conversation, deadline)? else {
        return Ok(HookReply::Proceed);
    };
    let is_answered_once = matches!(happening, Happening::Start | Happening::Stop(_));
    if is_answered_once && open.is_echo(call, happening.moment()) {
        return open.save().map(|()| HookReply::Proceed);
    }
    let reply = match happening {
        Happening::Start => turns::start(call, &mut open.conversation),
        Happening::Prompt(text) => turns::prompt(call, &mut open.conversation, text),
        Happening::BeforeTool(tool) => edits::before_tool(call, &mut open.conversation, tool),
        Happening::AfterEdit(files) => edits::after_edit(call, &mut open.conversation, files),
        Happening::Stop(continuation) => stop::stop(call, &mut open, *continuation, deadline),
    }?;
    if is_answered_once {
        open.note_answer(call, happening.moment());
    }
    // A round is saved before it is used, so no failure can make the hook send the assistant back for ever.
    open.save().map(|()| reply)
}
