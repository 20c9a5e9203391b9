//! Export and import. An export holds everything; a file written by hand needs only the content.

use std::collections::HashSet;
use std::path::Path;

use jiff::Timestamp;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::database::{self, Access, Attempt};
use super::entry::{MAX_NOTE, optional};
use super::schedule::Memory;
use super::{Content, Deck, EntryId, EntryStatus, LearningEntry, Rating, Review, rows, words};
use crate::clock::now;
use crate::config::{Mistake, UserFile, pointer};
use crate::error::{Code, Error, Result};
use crate::repo::MAX_FILE_BYTES;

const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Backup {
    version: Option<u64>,
    entries: Vec<SavedEntry>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedEntry {
    id: Option<EntryId>,
    topic: String,
    source: Option<String>,
    description: String,
    quiz: Vec<String>,
    #[serde(default)]
    status: EntryStatus,
    #[schemars(with = "Option<String>")]
    created_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    updated_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    corrected_at: Option<Timestamp>,
    revision_note: Option<String>,
    #[serde(default)]
    corrected_since_review: bool,
    /// Days from creation to the first review; afterwards each review says when the next is.
    first_review_days: Option<u32>,
    #[serde(default)]
    reviews: Vec<SavedReview>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedReview {
    #[schemars(with = "String")]
    reviewed_at: Timestamp,
    rating: Rating,
    notes: Option<String>,
    revision_note: Option<String>,
    /// Worked out from the history when it is left out.
    interval_days: Option<u32>,
}

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub dry_run: bool,
    pub entries: usize,
    pub reviews: usize,
    /// Entries of the file that were left out, because the deck has them or their topic.
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
pub struct Skipped {
    pub topic: String,
    pub existing_id: EntryId,
    /// The file's entry has other text than the deck's, or reviews that the deck lacks.
    pub differs: bool,
}

/// An entry of the file, checked and scheduled.
struct Arrival {
    wanted_id: Option<EntryId>,
    entry: LearningEntry,
    reviews: Vec<Review>,
}

impl Deck<'_> {
    pub fn export(&self) -> Result<Backup> {
        self.read("learning_export_failed", |db| {
            let save = |entry: LearningEntry| Ok(self.saved(rows::history(db, entry.id)?, entry));
            Ok(Backup {
                version: Some(VERSION),
                entries: rows::all_entries(db)?.into_iter().map(save).collect::<Attempt<_>>()?,
            })
        })
    }

    /// Adds every new entry of a file, or none. What the deck already holds is never changed.
    pub fn import(&self, path: &Path, dry_run: bool) -> Result<Imported> {
        let arrivals = self.arrivals(&UserFile::read(path, MAX_FILE_BYTES)?)?;
        let access = if dry_run { Access::Rehearse } else { Access::Write };
        database::transact(&self.path, access, Code("learning_import_failed"), |db| {
            let mut imported = Imported { dry_run, ..Imported::default() };
            let mut new = Vec::new();
            for arrival in arrivals {
                match arrival.skipped(db)? {
                    Some(skipped) => imported.skipped.push(skipped),
                    None => new.push(arrival),
                }
            }
            imported.entries = new.len();
            imported.reviews = new.iter().map(|arrival| arrival.reviews.len()).sum();
            // Entries that can keep their ids go first, so that no other takes one of them.
            let mut unnumbered = Vec::new();
            for arrival in new {
                match arrival.wanted_id {
                    Some(id) if rows::entry(db, id)?.is_none() => arrival.store(db, id)?,
                    _ => unnumbered.push(arrival),
                }
            }
            unnumbered.into_iter().try_for_each(|arrival| arrival.store(db, rows::unused_id(db)?))?;
            Ok(imported)
        })
    }

    fn saved(&self, history: Vec<Review>, entry: LearningEntry) -> SavedEntry {
        let first_due_at = history.first().map_or(entry.next_due_at, |review| review.previous_due_at);
        let saved_review = |Review { reviewed_at, rating, notes, revision_note, interval_days, .. }| {
            SavedReview { reviewed_at, rating, notes, revision_note, interval_days: Some(interval_days) }
        };
        SavedEntry {
            id: Some(entry.id),
            quiz: entry.content.questions(),
            topic: entry.content.topic,
            source: entry.content.source,
            description: entry.content.description,
            status: entry.status,
            created_at: Some(entry.created_at),
            updated_at: Some(entry.updated_at),
            corrected_at: entry.corrected_at,
            revision_note: entry.revision_note,
            corrected_since_review: entry.corrected_since_review,
            first_review_days: Some(self.scheduler.days_between(entry.created_at, first_due_at)),
            reviews: history.into_iter().map(saved_review).collect(),
        }
    }

    fn arrivals(&self, file: &UserFile) -> Result<Vec<Arrival>> {
        let backup: Backup = file.parse("version", VERSION)?;
        let (mut arrivals, mut mistakes, mut topics) = (Vec::new(), Vec::new(), HashSet::new());
        for (index, saved) in backup.entries.into_iter().enumerate() {
            let arrival =
                if saved.status == EntryStatus::Archived || topics.insert(words::topic_key(&saved.topic)) {
                    self.arrival(saved)
                } else {
                    Err(Error::invalid_input(format!("an earlier entry has the topic \"{}\"", saved.topic))
                        .with_help("merge the two"))
                };
            match arrival {
                Ok(arrival) => arrivals.push(arrival),
                Err(error) => mistakes.push(Mistake::new(pointer("/entries", index), error.to_string())),
            }
        }
        if mistakes.is_empty() { Ok(arrivals) } else { Err(file.report(mistakes)) }
    }

    fn arrival(&self, mut saved: SavedEntry) -> Result<Arrival> {
        let content = Content::new(&saved.topic, &saved.description, &saved.quiz, saved.source.as_deref())?;
        saved.reviews.sort_by_key(|review| review.reviewed_at);
        let created_at =
            saved.created_at.or(saved.reviews.first().map(|review| review.reviewed_at)).unwrap_or_else(now);
        let first_review_days = saved.first_review_days.unwrap_or(self.settings.first_review_days);
        let mut entry = self.new_entry(EntryId(0), content, created_at, first_review_days)?;
        let (mut memory, mut reviews) = (Memory::default(), Vec::new());
        for SavedReview { reviewed_at, rating, notes, revision_note, interval_days } in saved.reviews {
            let computed = self.scheduler.review(&mut memory, reviewed_at, rating)?;
            let review =
                self.reschedule(&mut entry, reviewed_at, rating, interval_days.unwrap_or(computed))?;
            reviews.push(Review {
                notes: optional("notes", notes.as_deref(), MAX_NOTE)?,
                revision_note,
                ..review
            });
        }
        let entry = LearningEntry {
            status: saved.status,
            updated_at: saved.updated_at.unwrap_or(entry.updated_at),
            corrected_at: saved.corrected_at,
            revision_note: saved.revision_note,
            corrected_since_review: saved.corrected_since_review,
            ..entry
        };
        Ok(Arrival { wanted_id: saved.id, entry, reviews })
    }
}

impl Arrival {
    fn skipped(&self, db: &Connection) -> Attempt<Option<Skipped>> {
        let LearningEntry { content, created_at, status, .. } = &self.entry;
        let existing = match rows::created_on_topic(db, &content.topic, *created_at)? {
            None if *status == EntryStatus::Active => rows::active_on_topic(db, &content.topic)?,
            same => same,
        };
        let Some(existing) = existing else { return Ok(None) };
        let known: HashSet<i64> =
            rows::history(db, existing.id)?.iter().map(|review| review.reviewed_at.as_second()).collect();
        let differs = existing.content != *content
            || self.reviews.iter().any(|review| !known.contains(&review.reviewed_at.as_second()));
        Ok(Some(Skipped { topic: content.topic.clone(), existing_id: existing.id, differs }))
    }

    fn store(self, db: &Connection, id: EntryId) -> rusqlite::Result<()> {
        rows::save(db, &LearningEntry { id, ..self.entry })?;
        self.reviews
            .into_iter()
            .try_for_each(|review| rows::append(db, &mut Review { entry_id: id, ..review }))
    }
}
