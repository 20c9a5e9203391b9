//! The `learning` toolset.

mod backup;
mod changes;
mod offers;
mod questions;

pub use changes::{RecordReview, ReviewInput};
pub use offers::{PROMPTS, RESOURCES};

use super::{CommandLine, Context, ServedTool};
use crate::error::Result;
use crate::learning::Deck;

pub fn tools() -> Vec<ServedTool> {
    vec![
        ServedTool::of::<changes::Add>(),
        ServedTool::of::<questions::Preview>(),
        ServedTool::of::<changes::Correct>(),
        ServedTool::of::<questions::Due>(),
        ServedTool::of::<questions::Search>(),
        ServedTool::of::<questions::Get>(),
        ServedTool::of::<questions::Overview>(),
        ServedTool::of::<changes::RecordReview>(),
        ServedTool::of::<changes::Archive>(),
    ]
}

pub fn owner_tools() -> Vec<CommandLine> {
    vec![
        CommandLine::of::<backup::Restore>(),
        CommandLine::of::<backup::Export>(),
        CommandLine::of::<backup::Import>(),
    ]
}

pub fn with_deck<T>(context: &Context, work: impl FnOnce(&Deck) -> Result<T>) -> Result<T> {
    let config = context.host.config()?;
    work(&Deck::new(&config.settings.learning, config.settings.journal.zone())?)
}
