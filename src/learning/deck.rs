//! One person's entries, and the changes that can be made to them.

use std::path::PathBuf;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Serialize;

use super::database::{self, Access, Attempt};
use super::entry::{MAX_NOTE, optional};
use super::schedule::{Memory, Scheduler};
use super::{
    Content, DUPLICATE_TOPIC, ENTRY_NOT_FOUND, EntryId, EntryStatus, LearningEntry, Rating, Review, rows,
    words,
};
use crate::clock::now;
use crate::config::settings::Learning;
use crate::error::{Code, Error, Result};
use crate::paths;

pub struct Deck<'a> {
    pub(super) path: PathBuf,
    pub(super) settings: &'a Learning,
    pub(super) scheduler: Scheduler,
}

/// Replacements for parts of an entry. An empty `source` removes it.
#[derive(Debug, Default)]
pub struct Edit {
    pub topic: Option<String>,
    pub description: Option<String>,
    pub quiz: Option<Vec<String>>,
    pub source: Option<String>,
    pub revision_note: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Draft {
    #[serde(flatten)]
    pub content: Content,
    /// The spelling by which topics are compared.
    pub normalized_topic: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normalized_source: Option<String>,
    /// An active entry has this topic, so adding it would fail.
    pub duplicate: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub existing_entry: Option<LearningEntry>,
    pub would_create: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Reviewed {
    #[serde(flatten)]
    pub review: Review,
    /// The entry with its new schedule.
    pub entry: LearningEntry,
}

impl<'a> Deck<'a> {
    /// `zone` says when the learner's days begin.
    pub fn new(settings: &'a Learning, zone: TimeZone) -> Result<Self> {
        Ok(Self { path: database_file(settings)?, settings, scheduler: Scheduler::new(settings, zone)? })
    }

    pub fn draft(&self, content: Content) -> Result<Draft> {
        let existing =
            self.read("learning_draft_failed", |db| Ok(rows::active_on_topic(db, &content.topic)?))?;
        Ok(Draft {
            normalized_topic: words::topic_key(&content.topic),
            normalized_source: content.source.as_deref().map(words::topic_key),
            duplicate: existing.is_some(),
            duplicate_reason: existing.as_ref().map(|entry| duplicate_of(entry).message().to_owned()),
            would_create: existing.is_none(),
            existing_entry: existing,
            content,
        })
    }

    pub fn add(&self, content: Content) -> Result<LearningEntry> {
        self.write("learning_add_failed", |db| {
            let entry =
                self.new_entry(rows::unused_id(db)?, content, now(), self.settings.first_review_days)?;
            save_unless_duplicate(db, entry)
        })
    }

    /// Keeps the entry's id, history and schedule.
    pub fn edit(&self, id: EntryId, edit: &Edit) -> Result<LearningEntry> {
        if edit.topic.is_none() && edit.description.is_none() && edit.quiz.is_none() && edit.source.is_none()
        {
            return Err(Error::invalid_input("there is nothing to change")
                .with_help("give at least one of topic, description, quiz and source"));
        }
        let note = optional("revision_note", edit.revision_note.as_deref(), MAX_NOTE)?;
        self.write("learning_edit_failed", |db| {
            let mut entry = find(db, id)?;
            let old = &entry.content;
            entry.content = Content::new(
                edit.topic.as_ref().unwrap_or(&old.topic),
                edit.description.as_ref().unwrap_or(&old.description),
                &edit.quiz.clone().unwrap_or_else(|| old.questions()),
                edit.source.as_deref().or(old.source.as_deref()),
            )?;
            // A note that the learner has not seen yet must still reach them.
            entry.revision_note = match (entry.unseen_revision_note(), note) {
                (Some(unseen), Some(note)) if !unseen.ends_with(&note) => Some(format!("{unseen}\n{note}")),
                (unseen, note) => unseen.map(str::to_owned).or(note),
            };
            entry.updated_at = now();
            entry.corrected_at = Some(entry.updated_at);
            entry.corrected_since_review = true;
            save_unless_duplicate(db, entry)
        })
    }

    pub fn active(&self, id: EntryId) -> Result<LearningEntry> {
        self.read("learning_get_failed", |db| find_with_status(db, id, EntryStatus::Active))
    }

    pub fn review(&self, id: EntryId, rating: Rating, notes: Option<&str>) -> Result<Reviewed> {
        let notes = optional("notes", notes, MAX_NOTE)?;
        self.write("learning_review_failed", |db| {
            let mut entry = find_with_status(db, id, EntryStatus::Active)?;
            let mut memory = Memory::default();
            for past in rows::history(db, id)? {
                self.scheduler.review(&mut memory, past.reviewed_at, past.rating)?;
            }
            let at = now();
            let interval = self.scheduler.review(&mut memory, at, rating)?;
            let mut review = Review { notes, ..self.reschedule(&mut entry, at, rating, interval)? };
            rows::save(db, &entry)?;
            rows::append(db, &mut review)?;
            Ok(Reviewed { review, entry })
        })
    }

    /// Takes an entry out of reviews and searches. Its history stays.
    pub fn archive(&self, id: EntryId) -> Result<LearningEntry> {
        self.change_status("learning_archive_failed", id, EntryStatus::Archived)
    }

    pub fn restore(&self, id: EntryId) -> Result<LearningEntry> {
        self.change_status("learning_restore_failed", id, EntryStatus::Active)
    }

    /// An entry that has the status already is left as it is, so a call can be repeated.
    fn change_status(&self, failed: &'static str, id: EntryId, status: EntryStatus) -> Result<LearningEntry> {
        self.write(failed, |db| match find(db, id)? {
            entry if entry.status == status => Ok(entry),
            entry => save_unless_duplicate(db, LearningEntry { status, updated_at: now(), ..entry }),
        })
    }

    pub(super) fn new_entry(
        &self,
        id: EntryId,
        content: Content,
        at: Timestamp,
        interval_days: u32,
    ) -> Result<LearningEntry> {
        Ok(LearningEntry {
            id,
            content,
            status: EntryStatus::Active,
            next_due_at: self.scheduler.shift(at, interval_days.into())?,
            interval_days,
            created_at: at,
            updated_at: at,
            corrected_at: None,
            revision_note: None,
            corrected_since_review: false,
        })
    }

    /// Moves an entry's schedule on, and gives the review to store.
    pub(super) fn reschedule(
        &self,
        entry: &mut LearningEntry,
        at: Timestamp,
        rating: Rating,
        interval_days: u32,
    ) -> Result<Review> {
        let review = Review {
            id: 0,
            entry_id: entry.id,
            reviewed_at: at,
            rating,
            notes: None,
            revision_note: entry.unseen_revision_note().map(str::to_owned),
            previous_due_at: entry.next_due_at,
            next_due_at: self.scheduler.shift(at, interval_days.into())?,
            interval_days,
        };
        entry.next_due_at = review.next_due_at;
        entry.interval_days = interval_days;
        entry.updated_at = at;
        entry.corrected_since_review = false;
        Ok(review)
    }

    pub(super) fn read<T>(
        &self,
        failed: &'static str,
        work: impl FnOnce(&Connection) -> Attempt<T>,
    ) -> Result<T> {
        database::transact(&self.path, Access::Read, Code(failed), work)
    }

    fn write<T>(&self, failed: &'static str, work: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        database::transact(&self.path, Access::Write, Code(failed), work)
    }
}

pub fn database_file(settings: &Learning) -> Result<PathBuf> {
    Ok(paths::data_dir()?.join(paths::expand_home(&settings.database)?))
}

pub(super) fn find(db: &Connection, id: EntryId) -> Attempt<LearningEntry> {
    let missing = || {
        Error::new(ENTRY_NOT_FOUND, format!("there is no learning entry {id}"))
            .with_help("search for the entry to find its id")
            .with_detail("entry_id", id)
    };
    Ok(rows::entry(db, id)?.ok_or_else(missing)?)
}

fn find_with_status(db: &Connection, id: EntryId, wanted: EntryStatus) -> Attempt<LearningEntry> {
    let entry = find(db, id)?;
    let error = match entry.status {
        status if status == wanted => return Ok(entry),
        EntryStatus::Active => Error::new(ENTRY_NOT_FOUND, format!("learning entry {id} is not archived")),
        EntryStatus::Archived => Error::new(ENTRY_NOT_FOUND, format!("learning entry {id} is archived"))
            .with_help(format!("`overseer learning restore {id}` brings it back")),
    };
    Err(error.with_detail("entry_id", id).with_detail("status", entry.status).into())
}

fn save_unless_duplicate(db: &Connection, entry: LearningEntry) -> Attempt<LearningEntry> {
    match rows::active_on_topic(db, &entry.content.topic)? {
        Some(other) if other.id != entry.id && entry.status == EntryStatus::Active => {
            Err(duplicate_of(&other).into())
        }
        _ => Ok(rows::save(db, &entry).map(|()| entry)?),
    }
}

fn duplicate_of(existing: &LearningEntry) -> Error {
    let (id, topic) = (existing.id, &existing.content.topic);
    Error::new(DUPLICATE_TOPIC, format!("entry {id} already has the topic \"{topic}\""))
        .with_help("edit that entry, or choose a more specific topic")
        .with_detail("entry_id", id)
        .with_detail("topic", topic)
}
