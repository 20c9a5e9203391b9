//! `overseer approve`, which at a terminal shows each request and asks.

use std::io::{self, IsTerminal};

use serde_json::json;

use super::{Command, Format, Shell};
use crate::error::{Error, Result};
use crate::tools::OwnerTool;
use crate::tools::approval::approve::{Approve, Input};

#[derive(clap::Args)]
pub struct ApproveCommand {
    #[command(flatten)]
    input: Input,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for ApproveCommand {
    const WORDS: &[&str] = &["approve"];
    const ABOUT: &str = Approve::DESCRIPTION;

    fn run(mut self, shell: &Shell) -> Result<u8> {
        self.input.repo_root = self.input.ids.pop_if(|last| !last.chars().all(|c| c.is_ascii_hexdigit()));
        let Input { ids, list, all, reject, .. } = &self.input;
        let is_undecided = ids.is_empty() && !(*list || *all || *reject);
        if !(is_undecided && self.format == Format::Human && io::stdin().is_terminal()) {
            return decide(shell, self.input, self.format);
        }
        let waiting =
            shell.context.call_as_owner::<Approve>(Input { list: true, ..self.input.clone() })?.waiting;
        if waiting.is_empty() {
            return decide(shell, Input { list: true, ..self.input }, self.format);
        }
        let mut code = 0;
        for request in waiting {
            shell.show("approve_question", &json!({"request": request}), Format::Human)?;
            io::Write::flush(&mut io::stdout()).ok();
            let mut answer = String::new();
            io::stdin()
                .read_line(&mut answer)
                .map_err(|error| Error::io("read", "standard input", &error))?;
            let reject = match answer.trim().to_lowercase().as_str() {
                "y" | "yes" => false,
                "n" | "no" => true,
                _ => continue,
            };
            let mut output = shell.context.call_as_owner::<Approve>(Input {
                ids: vec![request.id],
                reject,
                ..self.input.clone()
            })?;
            // The others are about to be shown, one at a time.
            output.waiting.clear();
            shell.show(Approve::NAME, &output, self.format)?;
            code = code.max(Approve::exit_code(&output));
        }
        Ok(code)
    }
}

fn decide(shell: &Shell, input: Input, format: Format) -> Result<u8> {
    let output = shell.context.call_as_owner::<Approve>(input)?;
    shell.show(Approve::NAME, &output, format)?;
    Ok(Approve::exit_code(&output))
}
