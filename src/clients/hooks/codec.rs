//! What a client's contract consists of: its names for the moments, its settings' shape and its replies.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::event::Moment;
use super::reply::HookReply;
use crate::clients::settings::Object;

/// What an install allows the hook at a stop, which waits for tests.
pub const STOP_TIMEOUT: Duration = Duration::from_secs(180);
const OTHER_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// An event lists groups, each with a matcher and its handlers.
    Grouped,
    /// An event lists handlers, and the file has a version.
    Flat,
}

pub struct Codec {
    /// In the order of `Moment::ALL`.
    pub(super) events: [&'static str; 5],
    pub layout: Layout,
    /// What goes in a handler besides its time-out, given the command.
    pub(super) handler: fn(Moment, &str) -> Value,
    /// The client's names for its tools that edit files and those that run a script, as patterns.
    pub(super) matchers: Option<(&'static str, &'static str)>,
    pub timeout_key: &'static str,
    pub timeout_unit: Duration,
    /// What the client allows a hook that names no time-out.
    pub default_timeout: Duration,
    pub is_read_by_copilot: bool,
    /// Whether a hook can have the client ask the person about a tool call.
    pub can_ask: bool,
    /// Whether the client shows the person a hook's message at a stop.
    pub shows_notices: bool,
    /// The reply's JSON, given the event's name.
    pub(super) reply: fn(&str, &HookReply) -> Value,
    /// What marks a payload as this client's, given the event's name and the conversation's id.
    pub(super) sample: fn(&str, &str) -> Value,
}

impl Codec {
    pub fn event(&self, moment: Moment) -> &'static str {
        self.events[moment as usize]
    }

    pub fn handler(&self, moment: Moment, command: &str) -> Object {
        let timeout = if moment == Moment::Stop { STOP_TIMEOUT } else { OTHER_TIMEOUT };
        let mut handler = (self.handler)(moment, command).as_object().cloned().unwrap_or_default();
        handler.insert(
            self.timeout_key.into(),
            json!(timeout.div_duration_f64(self.timeout_unit).round() as u64),
        );
        handler
    }

    /// What an event lists for a handler.
    pub fn item(&self, moment: Moment, handler: Object) -> Value {
        let matcher = self.matchers.and_then(|(edits, scripts)| match moment {
            Moment::BeforeTool => Some(format!("{edits}|{scripts}")),
            Moment::AfterTool => Some(edits.to_owned()),
            Moment::Start | Moment::Prompt | Moment::Stop => None,
        });
        let mut item: Object =
            matcher.into_iter().map(|matcher| ("matcher".into(), matcher.into())).collect();
        match self.layout {
            Layout::Grouped => item.extend([("hooks".into(), json!([handler]))]),
            Layout::Flat => item.extend(handler),
        }
        item.into()
    }

    /// Null stands for no output at all.
    pub fn write(&self, moment: Moment, reply: &HookReply) -> Value {
        (self.reply)(self.event(moment), reply)
    }

    /// A payload as the client would send it at a start or a stop, for trying an installed hook out.
    pub fn sample(&self, moment: Moment, conversation: &str, folder: &Path) -> Value {
        let mut payload = (self.sample)(self.event(moment), conversation);
        payload["cwd"] = json!(folder.to_string_lossy());
        payload
    }

    /// Why a reply to a stop sends the assistant back, if it does.
    pub fn reason_in<'a>(&self, reply: &'a Value) -> Option<&'a str> {
        let places = ["/reason", "/followup_message", "/hookSpecificOutput/reason"];
        let reason = places.iter().find_map(|place| reply.pointer(place)?.as_str())?;
        (self.write(Moment::Stop, &HookReply::SendBack(reason.to_owned())) == *reply).then_some(reason)
    }
}
