//! Where learning entries are kept, and how their reviews are spaced.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Learning {
    /// The SQLite file. A relative path lies in overseer's data folder.
    pub database: PathBuf,
    /// Days from adding an entry to its first review.
    pub first_review_days: u32,
    /// The chance of still remembering an entry when it falls due. Higher means more reviews.
    pub desired_retention: Retention,
    pub maximum_interval_days: u32,
    /// The 21 weights of FSRS-6, or none for its defaults.
    pub parameters: Vec<f32>,
    pub leech: Leech,
}

/// An entry that reaches any of these counts is flagged as not sticking.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leech {
    pub missed: usize,
    pub missed_in_a_row: usize,
    /// Missed or hard.
    pub struggled_in_a_row: usize,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
pub struct Retention(pub f32);

impl TryFrom<f32> for Retention {
    type Error = &'static str;

    fn try_from(chance: f32) -> Result<Self, Self::Error> {
        (0.7..=0.99).contains(&chance).then_some(Self(chance)).ok_or("write a number from 0.7 to 0.99")
    }
}
