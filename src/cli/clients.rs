//! `overseer claude hook run`, which Claude Code calls.

use std::io::{self, Read};

use super::{Command, Shell};
use crate::error::{Error, Result};
use crate::tools::clients::answer_hook;

/// An event can quote the agent's whole last message.
const MAX_EVENT_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct RunHook {}

impl Command for RunHook {
    const WORDS: &[&str] = &["claude", "hook", "run"];
    const ABOUT: &str = "Answer the hook event on standard input, as Claude Code has it do";
    const HOLDS_TERMINAL: bool = true;

    /// Fails with 1, not 2, which Claude Code takes as "keep the agent going" and nothing would count.
    fn run(self, shell: &Shell) -> Result<u8> {
        Ok(answer(shell).inspect_err(|error| shell.report(error, false)).map_or(1, |()| 0))
    }
}

fn answer(shell: &Shell) -> Result<()> {
    let event = serde_json::from_reader(io::stdin().lock().take(MAX_EVENT_BYTES))
        .map_err(|error| Error::invalid_input(format!("standard input is not a hook event: {error}")))?;
    answer_hook(&shell.context, &event)?.map_or(Ok(()), |reply| shell.print_json(&reply))
}
