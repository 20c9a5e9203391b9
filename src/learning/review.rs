//! Reviews, and what an entry's history of them says.

use std::str::FromStr;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::EntryId;
use crate::config::settings::Leech;
use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rating {
    #[serde(alias = "Missed", alias = "again")]
    Missed,
    #[serde(alias = "Hard")]
    Hard,
    #[serde(alias = "Good")]
    Good,
    #[serde(alias = "Easy")]
    Easy,
}

impl Rating {
    pub fn name(self) -> &'static str {
        match self {
            Self::Missed => "missed",
            Self::Hard => "hard",
            Self::Good => "good",
            Self::Easy => "easy",
        }
    }
}

/// A name, its first letter, or its number from 1 to 4.
impl FromStr for Rating {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        match written.trim().to_lowercase().as_str() {
            "missed" | "again" | "m" | "1" => Ok(Self::Missed),
            "hard" | "h" | "2" => Ok(Self::Hard),
            "good" | "g" | "3" => Ok(Self::Good),
            "easy" | "e" | "4" => Ok(Self::Easy),
            _ => Err(Error::invalid_input(format!("`{written}` is not a rating"))
                .with_help("use missed, hard, good or easy")),
        }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Review {
    pub id: i64,
    pub entry_id: EntryId,
    #[schemars(with = "String")]
    pub reviewed_at: Timestamp,
    pub rating: Rating,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    /// Why the entry was edited, on the first review after the edit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision_note: Option<String>,
    #[schemars(with = "String")]
    pub previous_due_at: Timestamp,
    #[schemars(with = "String")]
    pub next_due_at: Timestamp,
    pub interval_days: u32,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ReviewSummary {
    pub total_reviews: usize,
    pub missed_count: usize,
    pub hard_count: usize,
    pub good_count: usize,
    pub easy_count: usize,
    /// How many of the latest reviews were missed.
    pub consecutive_missed: usize,
    /// How many of the latest reviews were missed or hard.
    pub consecutive_struggled: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub last_reviewed_at: Option<Timestamp>,
    /// The entry is not sticking, and is worth rewriting or splitting.
    pub leech_candidate: bool,
}

impl ReviewSummary {
    /// `history` is oldest first.
    pub(super) fn of(history: &[Review], leech: &Leech) -> Self {
        let count = |rating| history.iter().filter(|review| review.rating == rating).count();
        let latest = |among: &[Rating]| {
            history.iter().rev().take_while(|review| among.contains(&review.rating)).count()
        };
        let missed_count = count(Rating::Missed);
        let consecutive_missed = latest(&[Rating::Missed]);
        let consecutive_struggled = latest(&[Rating::Missed, Rating::Hard]);
        Self {
            total_reviews: history.len(),
            missed_count,
            hard_count: count(Rating::Hard),
            good_count: count(Rating::Good),
            easy_count: count(Rating::Easy),
            consecutive_missed,
            consecutive_struggled,
            last_reviewed_at: history.last().map(|review| review.reviewed_at),
            leech_candidate: missed_count >= leech.missed
                || consecutive_missed >= leech.missed_in_a_row
                || consecutive_struggled >= leech.struggled_in_a_row,
        }
    }
}
