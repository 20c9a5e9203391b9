//! The `learning` toolset.

mod backup;
mod changes;
mod offers;
mod questions;

pub use changes::{RecordReview, ReviewInput};
pub use offers::{PROMPTS, RESOURCES};

use super::{CommandLine, Context, Entry};
use crate::error::Result;
use crate::learning::Deck;

pub fn tools() -> Vec<Entry> {
    vec![
        Entry::of::<changes::Add>(),
        Entry::of::<questions::Preview>(),
        Entry::of::<changes::Correct>(),
        Entry::of::<questions::Due>(),
        Entry::of::<questions::Search>(),
        Entry::of::<questions::Get>(),
        Entry::of::<questions::Overview>(),
        Entry::of::<changes::RecordReview>(),
        Entry::of::<changes::Archive>(),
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
