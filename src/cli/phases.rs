//! Commands for plans that are not plain twins of a tool.

use clap::ValueEnum;

use super::{Command, Format, Shell};
use crate::error::{Error, Result};
use crate::gate::{Op, Operation};
use crate::plan::PhaseId;
use crate::text;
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
pub struct Update {
    #[arg(required_unless_present = "operations", help = format!("What to do: {}", operation_names().join(", ")))]
    op: Option<String>,
    /// Text of the item, or a unique part, for an operation on one
    item: Option<String>,
    #[command(flatten)]
    operation: Operation,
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
        // Each word is the next that the operation has a use for, so the path can always come last.
        let mut words = [self.op, self.item, self.input.repo_root].into_iter().flatten();
        if self.input.operations.is_none() {
            let name = words.next().unwrap_or_default();
            let op = Op::from_str(&name, false).map_err(|_| {
                Error::invalid_input(format!("`{name}` is not an operation"))
                    .with_help(text::suggest(&name, operation_names().iter().map(String::as_str)))
            })?;
            let item = if op.takes_item() { words.next().filter(|item| !item.is_empty()) } else { None };
            self.input.operations = Some(update::Operations(vec![Operation { op, item, ..self.operation }]));
        } else if serde_json::json!(self.operation).as_object().is_some_and(has_options) {
            return Err(Error::invalid_input("with --operations, each operation's options go in the file"));
        }
        self.input.repo_root = words.next();
        if let Some(extra) = words.next() {
            return Err(Error::invalid_input(format!("`{extra}` is one word too many")));
        }
        shell.call::<update::UpdatePhases>(self.input, self.format)
    }
}

fn operation_names() -> Vec<String> {
    Op::value_variants().iter().filter_map(|op| Some(op.to_possible_value()?.get_name().to_owned())).collect()
}

fn has_options(operation: &serde_json::Map<String, serde_json::Value>) -> bool {
    operation.iter().any(|(name, value)| name != "op" && !value.is_null())
}
