//! What passes between a client and its hooks, in terms that no client owns.

mod codec;
mod codecs;
mod event;
mod guard;
mod protected;
mod reply;
mod script;
mod tool_call;

pub use codec::{Layout, STOP_TIMEOUT};
pub use codecs::{codec_of, read_event};
pub use event::{Continuation, Happening, HookEvent, Moment};
pub use guard::owners_matter;
pub use reply::HookReply;
pub use tool_call::ToolCall;
