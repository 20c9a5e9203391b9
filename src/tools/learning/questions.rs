//! The tools that only read the deck.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::changes::NewEntry;
use super::with_deck;
use crate::error::Result;
use crate::learning::{DeckStatus, Draft, EntryDetails, EntryId, LearningEntry, Selection};
use crate::tools::page::{Page, Window};
use crate::tools::words::Words;
use crate::tools::{Context, Effect, Tool, Toolset};

const USUAL_LIMIT: usize = 20;

pub struct Preview;

impl Tool for Preview {
    const NAME: &str = "learning_draft";
    const COMMAND: &[&str] = &["learning", "draft"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str = "Check an entry and show it as it would be saved, without saving it. Says whether its topic is taken.";
    type Input = NewEntry;
    type Output = Draft;

    fn run(context: &Context, input: NewEntry) -> Result<Draft> {
        with_deck(context, |deck| deck.draft(input.content()?))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Entries {
    #[serde(flatten)]
    page: Page,
    entries: Vec<LearningEntry>,
}

impl Entries {
    fn of(Selection { total, mut entries }: Selection, window: Window) -> Self {
        Self { page: window.fit(&mut entries, total), entries }
    }
}

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct DueInput {
    /// How many to return.
    #[arg(long)]
    limit: Option<usize>,
    /// How many to skip.
    #[arg(long)]
    offset: Option<usize>,
}

pub struct Due;

impl Tool for Due {
    const NAME: &str = "learning_due";
    const COMMAND: &[&str] = &["learning", "due"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str = "List the entries due for review by tonight, the longest overdue first. A reviewed entry leaves the list.";
    type Input = DueInput;
    type Output = Entries;

    fn run(context: &Context, input: DueInput) -> Result<Entries> {
        let window = Window::new(input.offset, input.limit, USUAL_LIMIT);
        with_deck(context, |deck| Ok(Entries::of(deck.due(window.offset, window.limit)?, window)))
    }
}

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct SearchInput {
    /// Words that must all occur.
    #[command(flatten)]
    query: Words,
    /// How many to return.
    #[arg(long)]
    limit: Option<usize>,
    /// How many to skip.
    #[arg(long)]
    offset: Option<usize>,
}

pub struct Search;

impl Tool for Search {
    const NAME: &str = "learning_search";
    const COMMAND: &[&str] = &["learning", "search"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Search active entries' topics, descriptions, questions and sources. `total` stops at 1,000.";
    type Input = SearchInput;
    type Output = Entries;

    fn run(context: &Context, input: SearchInput) -> Result<Entries> {
        let window = Window::new(input.offset, input.limit, USUAL_LIMIT);
        with_deck(context, |deck| {
            Ok(Entries::of(deck.search(&String::from(input.query), window.offset, window.limit)?, window))
        })
    }
}

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct GetInput {
    /// The entry's id.
    entry_id: EntryId,
    /// How many reviews to return.
    #[arg(long)]
    limit: Option<usize>,
    /// How many to skip.
    #[arg(long)]
    offset: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct EntryAndReviews {
    #[serde(flatten)]
    details: EntryDetails,
    #[serde(flatten)]
    page: Page,
}

pub struct Get;

impl Tool for Get {
    const NAME: &str = "learning_get";
    const COMMAND: &[&str] = &["learning", "get"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Show one entry, active or archived, with a summary of its reviews and their history.";
    type Input = GetInput;
    type Output = EntryAndReviews;

    fn run(context: &Context, input: GetInput) -> Result<EntryAndReviews> {
        let window = Window::new(input.offset, input.limit, USUAL_LIMIT);
        let mut details = with_deck(context, |deck| deck.get(input.entry_id))?;
        let total = details.reviews.len();
        details.reviews.drain(..window.offset.min(total));
        Ok(EntryAndReviews { page: window.fit(&mut details.reviews, total), details })
    }
}

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct StatusInput {}

pub struct Overview;

impl Tool for Overview {
    const NAME: &str = "learning_status";
    const COMMAND: &[&str] = &["learning", "status"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Count active entries, due entries and recent reviews, and list the next few to fall due.";
    type Input = StatusInput;
    type Output = DeckStatus;

    fn run(context: &Context, _: StatusInput) -> Result<DeckStatus> {
        with_deck(context, |deck| deck.status())
    }
}
