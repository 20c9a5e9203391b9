//! Commands for plans that are not plain twins of a tool.

use super::{Command, Format, Shell};
use crate::error::Result;
use crate::gate::Operation;
use crate::plan::PhaseId;
use crate::tools::phases::{phase_status, status, update};

#[derive(clap::Args)]
pub struct StatusCommand {
    #[command(flatten)]
    input: status::Input,
    /// List this phase's items instead
    #[arg(long, value_name = "N")]
    phase: Option<PhaseId>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for StatusCommand {
    const WORDS: &[&str] = &["status"];
    const ABOUT: &str = "List the phases, what blocks the current one, and the one next action";

    fn run(self, shell: &Shell) -> Result<u8> {
        if self.phase.is_none() {
            return shell.call::<status::Status>(self.input, self.format);
        }
        let status::Input { repo_root, plan, offset, limit } = self.input;
        let input = phase_status::Input { repo_root, plan, phase_id: self.phase, offset, limit };
        shell.call::<phase_status::PhaseStatus>(input, self.format)
    }
}

#[derive(clap::Args)]
#[command(mut_arg("op", |op| op.required(false).required_unless_present("operations").conflicts_with("operations")))]
pub struct Update {
    #[command(flatten)]
    operation: Option<Operation>,
    #[command(flatten)]
    input: update::Input,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for Update {
    const WORDS: &[&str] = &["update"];
    const ABOUT: &str = "Edit phases and items, tick boxes, or amend, waive or reopen a gate";

    fn run(mut self, shell: &Shell) -> Result<u8> {
        if let Some(operation) = self.operation {
            self.input.operations = Some(update::Operations(vec![operation]));
        }
        shell.call::<update::UpdatePhases>(self.input, self.format)
    }
}
