//! The tools that change the deck.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::with_deck;
use crate::error::Result;
use crate::learning::{Content, Edit, EntryId, LearningEntry, Rating, Reviewed};
use crate::tools::{Context, Effect, Tool, Toolset};

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct NewEntry {
    /// A short title, unique among active entries.
    #[arg(allow_hyphen_values = true)]
    topic: String,
    /// The explanation, answering every question.
    #[arg(long, short, allow_hyphen_values = true)]
    description: String,
    /// Questions that test it; at least one.
    #[arg(long, short, required = true, value_name = "QUESTION", allow_hyphen_values = true)]
    #[schemars(with = "Vec<String>")]
    quiz: Vec<GivenQuestion>,
    /// A URL, note or context.
    #[arg(long, short)]
    source: Option<String>,
}

/// A question's text, or a question as an entry shows it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "must be the text of a question")]
enum GivenQuestion {
    Text(String),
    Shown { question: String },
}

impl From<String> for GivenQuestion {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

fn texts(quiz: &[GivenQuestion]) -> Vec<String> {
    let text =
        |(GivenQuestion::Text(text) | GivenQuestion::Shown { question: text }): &GivenQuestion| text.clone();
    quiz.iter().map(text).collect()
}

impl NewEntry {
    pub(super) fn content(&self) -> Result<Content> {
        Content::new(&self.topic, &self.description, &texts(&self.quiz), self.source.as_deref())
    }
}

pub struct Add;

impl Tool for Add {
    const NAME: &str = "learning_add";
    const COMMAND: &[&str] = &["learning", "add"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Adds;
    const DESCRIPTION: &str = "Save something learnt, with quiz questions, for spaced review.";
    type Input = NewEntry;
    type Output = LearningEntry;

    fn run(context: &Context, input: NewEntry) -> Result<LearningEntry> {
        with_deck(context, |deck| deck.add(input.content()?))
    }
}

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct EditInput {
    /// The entry's id.
    entry_id: EntryId,
    /// A new topic.
    #[arg(long, short, allow_hyphen_values = true)]
    topic: Option<String>,
    /// A new explanation.
    #[arg(long, short, allow_hyphen_values = true)]
    description: Option<String>,
    /// Replaces all the questions.
    #[arg(long, short, value_name = "QUESTION", allow_hyphen_values = true)]
    #[schemars(with = "Option<Vec<String>>")]
    quiz: Option<Vec<GivenQuestion>>,
    /// A new source; empty text removes it.
    #[schemars(length(min = 0))]
    #[arg(long, short)]
    source: Option<String>,
    /// Why; shown at the next review.
    #[arg(long, short, allow_hyphen_values = true)]
    revision_note: Option<String>,
}

pub struct Correct;

impl Tool for Correct {
    const NAME: &str = "learning_edit";
    const COMMAND: &[&str] = &["learning", "edit"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Destroys;
    const DESCRIPTION: &str = "Correct an entry, keeping its id, history and schedule. \
        Give at least one of topic, description, quiz and source; the rest stay.";
    type Input = EditInput;
    type Output = LearningEntry;

    fn run(context: &Context, input: EditInput) -> Result<LearningEntry> {
        let EditInput { entry_id, topic, description, quiz, source, revision_note } = input;
        let quiz = quiz.as_deref().map(texts);
        with_deck(context, |deck| {
            deck.edit(entry_id, &Edit { topic, description, quiz, source, revision_note })
        })
    }
}

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct ReviewInput {
    /// The entry's id.
    pub entry_id: EntryId,
    /// How well it was recalled.
    pub rating: Rating,
    /// Remarks on this review.
    #[arg(long, short)]
    pub notes: Option<String>,
}

pub struct RecordReview;

impl Tool for RecordReview {
    const NAME: &str = "learning_review";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Adds;
    const DESCRIPTION: &str = "Record how well the learner recalled an entry, and get its next review date.";
    type Input = ReviewInput;
    type Output = Reviewed;

    fn run(context: &Context, input: ReviewInput) -> Result<Reviewed> {
        with_deck(context, |deck| deck.review(input.entry_id, input.rating, input.notes.as_deref()))
    }
}

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct ArchiveInput {
    /// The entry's id.
    entry_id: EntryId,
}

pub struct Archive;

impl Tool for Archive {
    const NAME: &str = "learning_archive";
    const COMMAND: &[&str] = &["learning", "archive"];
    const TOOLSET: Toolset = Toolset::Learning;
    const EFFECT: Effect = Effect::Converges;
    const DESCRIPTION: &str = "Take an entry out of reviews and searches. Its history is kept.";
    type Input = ArchiveInput;
    type Output = LearningEntry;

    fn run(context: &Context, input: ArchiveInput) -> Result<LearningEntry> {
        with_deck(context, |deck| deck.archive(input.entry_id))
    }
}
