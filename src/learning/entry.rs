//! An entry: something learnt, the questions that test it, and when to ask them next.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{Error, Result};

/// Limits in characters.
pub(super) const MAX_LINE: usize = 300;
pub(super) const MAX_NOTE: usize = 2_000;
const MAX_DESCRIPTION: usize = 20_000;
const MAX_QUESTIONS: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct EntryId(pub(super) i64);

impl FromStr for EntryId {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let id = written.trim().trim_start_matches('#').parse::<std::num::NonZeroU32>().ok();
        id.map(|id| Self(id.get().into())).ok_or_else(|| {
            Error::invalid_input(format!("an entry's id is a whole number from 1, not `{written}`"))
        })
    }
}

/// Assistants send `7`, `7.0` and `"7"` alike.
impl<'de> Deserialize<'de> for EntryId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text,
            other => other.to_string(),
        };
        written.trim_end_matches(".0").parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EntryStatus {
    #[default]
    Active,
    Archived,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct LearningEntry {
    pub id: EntryId,
    #[serde(flatten)]
    pub content: Content,
    pub status: EntryStatus,
    #[schemars(with = "String")]
    pub next_due_at: Timestamp,
    pub interval_days: u32,
    #[schemars(with = "String")]
    pub created_at: Timestamp,
    #[schemars(with = "String")]
    pub updated_at: Timestamp,
    /// When the entry was last edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub corrected_at: Option<Timestamp>,
    /// Why it was edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision_note: Option<String>,
    /// The learner has not reviewed it since the edit, so show them `revision_note`.
    pub corrected_since_review: bool,
}

impl LearningEntry {
    pub(super) fn unseen_revision_note(&self) -> Option<&str> {
        self.revision_note.as_deref().filter(|_| self.corrected_since_review)
    }
}

/// What the learner wrote, tidied and within the limits.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Content {
    pub topic: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub description: String,
    pub quiz: Vec<Question>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Question {
    /// Counts from 1.
    pub position: usize,
    pub question: String,
}

impl Content {
    pub fn new(topic: &str, description: &str, quiz: &[String], source: Option<&str>) -> Result<Self> {
        let topic = crate::text::single_spaced(topic);
        Ok(Self {
            topic: required("topic", &topic, MAX_LINE)?,
            source: optional("source", source, MAX_NOTE)?,
            description: required("description", description, MAX_DESCRIPTION)?,
            quiz: numbered(checked_questions(quiz)?),
        })
    }

    pub fn questions(&self) -> Vec<String> {
        self.quiz.iter().map(|item| item.question.clone()).collect()
    }
}

pub(super) fn numbered(questions: Vec<String>) -> Vec<Question> {
    questions.into_iter().zip(1..).map(|(question, position)| Question { position, question }).collect()
}

fn checked_questions(quiz: &[String]) -> Result<Vec<String>> {
    let questions = quiz.iter().filter_map(|question| optional("quiz", Some(question), MAX_NOTE).transpose());
    let questions = questions.collect::<Result<Vec<_>>>()?;
    match questions.len() {
        0 => Err(invalid("quiz", "holds no question").with_help("give at least one")),
        1..=MAX_QUESTIONS => Ok(questions),
        _ => Err(invalid("quiz", &format!("holds more than {MAX_QUESTIONS} questions"))
            .with_help("split the entry")),
    }
}

pub(super) fn required(field: &str, text: &str, limit: usize) -> Result<String> {
    optional(field, Some(text), limit)?
        .ok_or_else(|| invalid(field, "is empty").with_help("give it some text"))
}

/// Blank text counts as none.
pub(super) fn optional(field: &str, text: Option<&str>, limit: usize) -> Result<Option<String>> {
    let text = text.unwrap_or_default().trim();
    if text.chars().nth(limit).is_some() {
        return Err(invalid(field, &format!("is longer than {limit} characters")).with_help("shorten it"));
    }
    Ok((!text.is_empty()).then(|| text.to_owned()))
}

fn invalid(field: &str, fault: &str) -> Error {
    Error::invalid_input(format!("`{field}` {fault}")).with_detail("field", field)
}
