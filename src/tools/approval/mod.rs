//! What a client may only ask for, and the owner's answer.

pub mod approve;
mod decision;
mod request;

pub use decision::{CallOutcome, accept, call, reject, reply};
pub use request::ApprovalRequest;

use super::CommandLine;

pub fn owner_tools() -> Vec<CommandLine> {
    vec![CommandLine::of::<approve::Approve>()]
}
