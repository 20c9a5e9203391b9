//! Entries and reviews as rows: every SQL statement is here.

use std::ops::Range;

use jiff::Timestamp;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, Result, Row, ToSql, params};

use super::entry::numbered;
use super::{Content, EntryId, EntryStatus, LearningEntry, Review, words};

/// Counting every match of a common word would cost more than the rest of a search.
pub(super) const MAX_MATCHES: usize = 1_000;

/// The search indexes, the more telling first.
pub(super) const INDEXES: [&str; 2] = ["topic_words", "all_words"];

pub(super) fn entry(db: &Connection, id: EntryId) -> Result<Option<LearningEntry>> {
    Ok(entries(db, "WHERE id = ?1", [id])?.pop())
}

pub(super) fn all_entries(db: &Connection) -> Result<Vec<LearningEntry>> {
    entries(db, "ORDER BY id", [])
}

pub(super) fn active_on_topic(db: &Connection, topic: &str) -> Result<Option<LearningEntry>> {
    Ok(entries(db, "WHERE status = 'active' AND topic_key = ?1", [words::topic_key(topic)])?.pop())
}

/// An archived entry is known again by its topic and its time of creation.
pub(super) fn created_on_topic(db: &Connection, topic: &str, at: Timestamp) -> Result<Option<LearningEntry>> {
    Ok(entries(db, "WHERE created_at = ?1 AND topic_key = ?2", (at.as_second(), words::topic_key(topic)))?
        .pop())
}

pub(super) fn created_between(db: &Connection, bounds: [Timestamp; 2]) -> Result<Vec<LearningEntry>> {
    let filter = "WHERE created_at >= ?1 AND created_at < ?2 AND status = 'active' ORDER BY id";
    entries(db, filter, bounds.map(Timestamp::as_second))
}

/// Active entries that fall due within a span, soonest first.
pub(super) fn due_within(
    db: &Connection,
    span: Range<Timestamp>,
    offset: usize,
    limit: usize,
) -> Result<Vec<LearningEntry>> {
    let filter = "WHERE status = 'active' AND next_due_at >= ?1 AND next_due_at < ?2 ORDER BY next_due_at, id LIMIT ?3 OFFSET ?4";
    let integer = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
    entries(db, filter, [span.start.as_second(), span.end.as_second(), integer(limit), integer(offset)])
}

/// Whole days, then whole quarters of an hour, then the entries of what is left.
pub(super) fn count_due_before(db: &Connection, end: Timestamp) -> Result<usize> {
    let query = "SELECT
        (SELECT coalesce(sum(entries), 0) FROM due_counts WHERE seconds = 86400 AND slot < ?1 / 86400)
        + (SELECT coalesce(sum(entries), 0) FROM due_counts
            WHERE seconds = 900 AND slot >= ?1 / 86400 * 96 AND slot < ?1 / 900)
        + (SELECT count(*) FROM entries
            WHERE status = 'active' AND next_due_at >= ?1 / 900 * 900 AND next_due_at < ?1)";
    count(db, query, end)
}

/// Adds `change` to the counts that hold an entry as it is stored now.
fn tally(db: &Connection, id: EntryId, change: i64) -> Result<()> {
    let statement = "INSERT INTO due_counts
        SELECT column1, next_due_at / column1, ?2 FROM entries, (VALUES (86400), (900))
        WHERE id = ?1 AND status = 'active'
        ON CONFLICT DO UPDATE SET entries = entries + ?2";
    db.prepare_cached(statement)?.execute((id, change)).map(drop)
}

pub(super) fn count_reviews_since(db: &Connection, start: Timestamp) -> Result<usize> {
    count(db, "SELECT count(*) FROM reviews WHERE reviewed_at >= ?1", start)
}

/// The newest entries that an FTS5 query matches in one of the `INDEXES`.
pub(super) fn matching(db: &Connection, index: &str, query: &str) -> Result<Vec<EntryId>> {
    let mut statement =
        db.prepare_cached(&format!("SELECT rowid FROM {index} WHERE words MATCH ?1 ORDER BY rowid DESC"))?;
    statement.query_map([query], |row| row.get(0))?.take(MAX_MATCHES).collect()
}

pub(super) fn unused_id(db: &Connection) -> Result<EntryId> {
    db.query_one("SELECT coalesce(max(id), 0) + 1 FROM entries", [], |row| row.get(0))
}

/// Stores a new or changed entry, and its words if it is active.
pub(super) fn save(db: &Connection, entry: &LearningEntry) -> Result<()> {
    let Content { topic, source, description, .. } = &entry.content;
    let questions = entry.content.questions();
    let is_active = entry.status == EntryStatus::Active;
    let statement = "INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
        ON CONFLICT (id) DO UPDATE SET topic = ?2, topic_key = ?3, source = ?4, description = ?5, quiz = ?6,
            status = ?7, next_due_at = ?8, interval_days = ?9, updated_at = ?11, corrected_at = ?12,
            revision_note = ?13, corrected_since_review = ?14";
    tally(db, entry.id, -1)?;
    db.prepare_cached(statement)?.execute(params![
        entry.id,
        topic,
        words::topic_key(topic),
        source,
        description,
        serde_json::json!(questions).to_string(),
        if is_active { "active" } else { "archived" },
        entry.next_due_at.as_second(),
        entry.interval_days,
        entry.created_at.as_second(),
        entry.updated_at.as_second(),
        entry.corrected_at.map(Timestamp::as_second),
        entry.revision_note,
        entry.corrected_since_review,
    ])?;
    tally(db, entry.id, 1)?;
    let everything = format!(
        "{topic}\n{description}\n{}\n{}",
        questions.join("\n"),
        source.as_deref().unwrap_or_default()
    );
    for (index, text) in INDEXES.into_iter().zip([topic, &everything]) {
        db.prepare_cached(&format!("DELETE FROM {index} WHERE rowid = ?1"))?.execute([entry.id])?;
        if is_active {
            db.prepare_cached(&format!("INSERT INTO {index} (rowid, words) VALUES (?1, ?2)"))?
                .execute((entry.id, words::indexed(text)))?;
        }
    }
    Ok(())
}

/// An entry's reviews, oldest first.
pub(super) fn history(db: &Connection, entry: EntryId) -> Result<Vec<Review>> {
    let read = |row: &Row| {
        Ok(Review {
            id: row.get("id")?,
            entry_id: entry,
            reviewed_at: row.get::<_, Seconds>("reviewed_at")?.0,
            rating: row.get("rating")?,
            notes: row.get("notes")?,
            revision_note: row.get("revision_note")?,
            previous_due_at: row.get::<_, Seconds>("previous_due_at")?.0,
            next_due_at: row.get::<_, Seconds>("next_due_at")?.0,
            interval_days: row.get("interval_days")?,
        })
    };
    db.prepare_cached("SELECT * FROM reviews WHERE entry_id = ?1 ORDER BY id")?
        .query_map([entry], read)?
        .collect()
}

/// Stores a review and gives it its id.
pub(super) fn append(db: &Connection, review: &mut Review) -> Result<()> {
    review.id = db
        .prepare_cached("INSERT INTO reviews VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)")?
        .insert(params![
            review.entry_id,
            review.reviewed_at.as_second(),
            review.rating.name(),
            review.notes,
            review.revision_note,
            review.previous_due_at.as_second(),
            review.next_due_at.as_second(),
            review.interval_days,
        ])?;
    Ok(())
}

fn count(db: &Connection, query: &str, at: Timestamp) -> Result<usize> {
    db.query_one(query, [at.as_second()], |row| row.get::<_, u32>(0)).map(|count| count as usize)
}

fn entries(db: &Connection, filter: &str, parameters: impl Params) -> Result<Vec<LearningEntry>> {
    let read = |row: &Row| {
        let is_active = row.get::<_, String>("status")? == "active";
        Ok(LearningEntry {
            id: row.get("id")?,
            content: Content {
                topic: row.get("topic")?,
                source: row.get("source")?,
                description: row.get("description")?,
                quiz: numbered(row.get::<_, Questions>("quiz")?.0),
            },
            status: if is_active { EntryStatus::Active } else { EntryStatus::Archived },
            next_due_at: row.get::<_, Seconds>("next_due_at")?.0,
            interval_days: row.get("interval_days")?,
            created_at: row.get::<_, Seconds>("created_at")?.0,
            updated_at: row.get::<_, Seconds>("updated_at")?.0,
            corrected_at: row.get::<_, Option<Seconds>>("corrected_at")?.map(|seconds| seconds.0),
            revision_note: row.get("revision_note")?,
            corrected_since_review: row.get("corrected_since_review")?,
        })
    };
    db.prepare_cached(&format!("SELECT * FROM entries {filter}"))?.query_map(parameters, read)?.collect()
}

struct Seconds(Timestamp);

impl FromSql for Seconds {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Timestamp::from_second(value.as_i64()?).map(Self).map_err(FromSqlError::other)
    }
}

struct Questions(Vec<String>);

impl FromSql for Questions {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl FromSql for super::Rating {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}

impl FromSql for EntryId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl ToSql for EntryId {
    fn to_sql(&self, target: Assign) -> Result<()> {
        self.0.to_sql(target)
    }
}
