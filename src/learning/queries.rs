//! Questions about a deck. None of them writes.

use indexmap::IndexSet;
use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::deck::find;
use super::entry::{MAX_LINE, required};
use super::{Deck, EntryId, LearningEntry, Review, ReviewSummary, rows, words};
use crate::clock::now;
use crate::error::{Error, Result};

const UPCOMING_SHOWN: usize = 5;
const RECENT_DAYS: u8 = 7;

/// Part of a list of entries.
#[derive(Debug)]
pub struct Selection {
    pub total: usize,
    pub entries: Vec<LearningEntry>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct EntryDetails {
    pub entry: LearningEntry,
    pub review_summary: ReviewSummary,
    /// Newest first.
    pub reviews: Vec<Review>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DeckStatus {
    pub active_entries: usize,
    /// Entries due by tonight.
    pub due_count: usize,
    /// The next few to fall due after today.
    pub upcoming_reviews: Vec<Upcoming>,
    pub recent_review_count: usize,
    pub recent_review_days: u8,
    pub database_initialized: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Upcoming {
    pub id: EntryId,
    pub topic: String,
    #[schemars(with = "String")]
    pub next_due_at: Timestamp,
    pub due_in_days: u32,
    pub interval_days: u32,
}

impl Deck<'_> {
    pub fn get(&self, id: EntryId) -> Result<EntryDetails> {
        self.read("learning_get_failed", |db| {
            let entry = find(db, id)?;
            let mut reviews = rows::history(db, id)?;
            let review_summary = ReviewSummary::of(&reviews, &self.settings.leech);
            reviews.reverse();
            Ok(EntryDetails { entry, review_summary, reviews })
        })
    }

    /// Entries due by tonight, the longest overdue first.
    pub fn due(&self, offset: usize, limit: usize) -> Result<Selection> {
        let tonight = self.tonight()?;
        self.read("learning_due_failed", |db| {
            let entries = rows::due_within(db, Timestamp::MIN..tonight, offset, limit)?;
            Ok(Selection { total: rows::count_due_before(db, tonight)?, entries })
        })
    }

    /// Active entries with every word: the one on that very topic, then the best matches, newest first.
    pub fn search(&self, query: &str, offset: usize, limit: usize) -> Result<Selection> {
        let queries = words::search_queries(&required("query", query, MAX_LINE)?)
            .ok_or_else(|| Error::invalid_input("`query` holds no word").with_detail("field", "query"))?;
        self.read("learning_search_failed", |db| {
            let mut ids: IndexSet<EntryId> =
                rows::active_on_topic(db, query)?.iter().map(|entry| entry.id).collect();
            for (query, index) in queries.iter().flat_map(|query| rows::INDEXES.map(|index| (query, index))) {
                if ids.len() < rows::MAX_MATCHES {
                    ids.extend(rows::matching(db, index, query)?);
                }
            }
            ids.truncate(rows::MAX_MATCHES);
            let entries = ids.iter().skip(offset).take(limit).map(|id| find(db, *id));
            Ok(Selection { total: ids.len(), entries: entries.collect::<Result<_, _>>()? })
        })
    }

    pub fn status(&self) -> Result<DeckStatus> {
        let tonight = self.tonight()?;
        let recently = self.scheduler.shift(now(), -i64::from(RECENT_DAYS))?;
        let upcoming = |LearningEntry { id, content, next_due_at, interval_days, .. }| Upcoming {
            id,
            topic: content.topic,
            next_due_at,
            due_in_days: self.scheduler.days_between(now(), next_due_at),
            interval_days,
        };
        self.read("learning_status_failed", |db| {
            let later = rows::due_within(db, tonight..Timestamp::MAX, 0, UPCOMING_SHOWN)?;
            Ok(DeckStatus {
                active_entries: rows::count_due_before(db, Timestamp::MAX)?,
                due_count: rows::count_due_before(db, tonight)?,
                upcoming_reviews: later.into_iter().map(upcoming).collect(),
                recent_review_count: rows::count_reviews_since(db, recently)?,
                recent_review_days: RECENT_DAYS,
                // An empty stand-in in memory has no path.
                database_initialized: db.path().is_some_and(|path| !path.is_empty()),
            })
        })
    }

    /// The active entries that were added on a day.
    pub fn added_on(&self, day: Date) -> Result<Vec<LearningEntry>> {
        let bounds = self.scheduler.bounds(day)?;
        self.read("learning_search_failed", |db| Ok(rows::created_between(db, bounds)?))
    }

    fn tonight(&self) -> Result<Timestamp> {
        Ok(self.scheduler.bounds(self.scheduler.date(now()))?[1])
    }
}
