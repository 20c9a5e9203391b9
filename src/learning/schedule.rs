//! When to ask again, by FSRS-6.
//!
//! A day is a date on the learner's calendar: an entry seen in the evening and again the next
//! morning has been remembered for one day, not for none.

use fsrs::{FSRS, MemoryState};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use super::Rating;
use crate::config::settings::Learning;
use crate::error::{Code, Error, Result};

pub(super) struct Scheduler {
    model: FSRS,
    retention: f32,
    longest_interval: u32,
    zone: TimeZone,
}

/// The model's estimate after some reviews. It is never stored: replaying a history is cheap, and
/// lets new parameters apply to all of it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Memory(Option<(MemoryState, Timestamp)>);

impl Scheduler {
    pub fn new(settings: &Learning, zone: TimeZone) -> Result<Self> {
        let model = FSRS::new(&settings.parameters).map_err(|_| {
            Error::new(Code::INVALID_CONFIG, "`learning.parameters` is not a set of FSRS weights")
                .with_help("give the 21 numbers of FSRS-6, or [] for its defaults")
        })?;
        Ok(Self {
            model,
            retention: settings.desired_retention.0,
            longest_interval: settings.maximum_interval_days,
            zone,
        })
    }

    /// Takes a review into `memory`, and gives the days until the next one.
    pub fn review(&self, memory: &mut Memory, at: Timestamp, rating: Rating) -> Result<u32> {
        let elapsed = memory.0.map_or(0, |(_, last)| self.days_between(last, at));
        let states = (self.model.next_states(memory.0.map(|(state, _)| state), self.retention, elapsed))
            .map_err(|error| {
                Error::new(Code::INVALID_CONFIG, format!("`learning.parameters` give no schedule: {error:?}"))
            })?;
        let next = match rating {
            Rating::Missed => states.again,
            Rating::Hard => states.hard,
            Rating::Good => states.good,
            Rating::Easy => states.easy,
        };
        *memory = Memory(Some((next.memory, at)));
        Ok((next.interval.round() as u32).min(self.longest_interval).max(1))
    }

    /// Never negative, though the clock may have been set back.
    pub fn days_between(&self, earlier: Timestamp, later: Timestamp) -> u32 {
        u32::try_from((self.date(later) - self.date(earlier)).get_days()).unwrap_or(0)
    }

    pub fn date(&self, at: Timestamp) -> Date {
        self.zone.to_datetime(at).date()
    }

    /// The same time on the learner's clock, some days later or earlier.
    pub fn shift(&self, at: Timestamp, days: i64) -> Result<Timestamp> {
        let shifted = Span::new()
            .try_days(days)
            .and_then(|span| at.to_zoned_datetime(self.zone.clone()).checked_add(span));
        shifted.map(|zoned| zoned.timestamp()).map_err(out_of_range)
    }

    /// The first instant of a day, and of the day after.
    pub fn bounds(&self, day: Date) -> Result<[Timestamp; 2]> {
        let start = |day: Date| self.zone.to_timestamp(day.into());
        Ok([start(day).map_err(out_of_range)?, day.tomorrow().and_then(start).map_err(out_of_range)?])
    }
}

fn out_of_range(error: jiff::Error) -> Error {
    Error::invalid_input(format!("the date is out of range: {error}"))
}
