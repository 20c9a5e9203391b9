//! Tools that hold a repository to its rules.

mod baseline;
mod check;
mod edited;
mod explain;
mod fix;
mod new_errors;
mod options;
mod verify;

pub use check::{CheckCompliance, Scope, check, chosen_rules};
pub use edited::verify_edit;
pub use options::CheckOptions;
pub use verify::{VerifyBase, VerifyScope, VerifyWork, verify};

use super::{CommandLine, ServedTool};

pub fn tools() -> Vec<ServedTool> {
    vec![
        ServedTool::of::<VerifyWork>(),
        ServedTool::of::<CheckCompliance>(),
        ServedTool::of::<explain::ExplainRule>(),
        ServedTool::of::<fix::Fix>(),
    ]
}

pub fn owner_tools() -> Vec<CommandLine> {
    vec![CommandLine::of::<baseline::WriteBaseline>()]
}
