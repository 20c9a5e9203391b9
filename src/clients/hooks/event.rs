//! Something that happened in a conversation.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::tool_call::ToolCall;
use crate::clients::client::Client;

/// The points in a conversation at which a client calls overseer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    Start,
    Prompt,
    BeforeTool,
    AfterTool,
    Stop,
}

impl Moment {
    pub const ALL: [Self; 5] = [Self::Start, Self::Prompt, Self::BeforeTool, Self::AfterTool, Self::Stop];
}

#[derive(Debug)]
pub struct HookEvent {
    /// It may have called through another client's settings.
    pub sender: Client,
    pub conversation: String,
    /// Where the assistant stands, then the other folders that its client has open. Never empty.
    pub folders: Vec<PathBuf>,
    /// `None` for what needs no answer, such as a tool that only reads or a turn that was interrupted.
    pub happening: Option<Happening>,
}

#[derive(Debug)]
pub enum Happening {
    Start,
    /// Some clients also send this with the text that sent the assistant back.
    Prompt(String),
    BeforeTool(ToolCall),
    AfterEdit(Vec<PathBuf>),
    Stop(Continuation),
}

/// Whether, by the client's account, the assistant is still at work because a hook kept it from stopping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Continuation {
    No,
    Yes,
    /// A hook did so at some time in this conversation.
    Perhaps,
}

impl Happening {
    pub fn moment(&self) -> Moment {
        match self {
            Self::Start => Moment::Start,
            Self::Prompt(_) => Moment::Prompt,
            Self::BeforeTool(_) => Moment::BeforeTool,
            Self::AfterEdit(_) => Moment::AfterTool,
            Self::Stop(_) => Moment::Stop,
        }
    }
}
