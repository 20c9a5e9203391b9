//! Tools for the owner's working context: services, commands, the journal, notes, repositories and plugins.

pub mod briefing;
mod commands;
mod config;
pub mod daily_note;
mod doctor;
pub mod exec;
mod journal;
mod notes;
pub mod plugins;
mod prs;
mod repos;

use super::{CommandLine, ServedTool};

const LISTED_WARNINGS: usize = 5;

pub fn tools() -> Vec<ServedTool> {
    vec![
        ServedTool::of::<commands::ListCommands>(),
        ServedTool::of::<config::GetConfig>(),
        ServedTool::of::<prs::RunPrs>(),
        ServedTool::of::<exec::RunCommand>(),
        ServedTool::of::<journal::RunJournalContext>(),
        ServedTool::of::<repos::ReposStatus>(),
        ServedTool::of::<notes::NoteSearch>(),
    ]
}

pub fn owner_tools() -> Vec<CommandLine> {
    vec![
        CommandLine::of::<daily_note::RenderJournal>(),
        CommandLine::of::<briefing::Brief>(),
        CommandLine::of::<doctor::Doctor>(),
        CommandLine::of::<plugins::ListPlugins>(),
    ]
}

fn abridged(mut warnings: Vec<String>) -> Vec<String> {
    if warnings.len() > LISTED_WARNINGS {
        let left_out = warnings.drain(LISTED_WARNINGS..).len();
        warnings.push(format!("and {left_out} more"));
    }
    warnings
}
