//! Tools for services, commands and the journal.

pub mod commands;
pub mod config;
pub mod exec;
pub mod journal;
pub mod prs;

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![
        Entry::of::<commands::ListCommands>(),
        Entry::of::<config::GetConfig>(),
        Entry::of::<prs::RunPrs>(),
        Entry::of::<exec::RunCommand>(),
        Entry::of::<journal::RunJournalContext>(),
    ]
}
