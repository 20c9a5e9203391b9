//! Dates and times as iCalendar writes them.

use std::time::Instant;

use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Span};

use super::content::Property;
use crate::text;

/// Why one event cannot be read. The rest of its calendar still can.
#[derive(Debug)]
pub struct Unreadable(pub String);

pub type Read<T> = Result<T, Unreadable>;

impl Unreadable {
    pub fn value(value: &str, expected: &str) -> Self {
        Self(format!("`{}` is not {expected}", text::shorten(value, 60)))
    }
}

impl From<jiff::Error> for Unreadable {
    fn from(error: jiff::Error) -> Self {
        Self(error.to_string())
    }
}

/// Bounds the work on a calendar, whose events anyone can add to by sending an invitation.
#[derive(Clone, Copy)]
pub struct Deadline(pub Instant);

impl Deadline {
    pub fn check(self) -> Read<()> {
        match Instant::now() < self.0 {
            true => Ok(()),
            false => Err(Unreadable("the calendar took longer than `integrations.timeout`".into())),
        }
    }
}

/// Two clocks never differ by this much, so readings further apart need no time zone to compare.
pub const CLOCK_SPREAD: SignedDuration = SignedDuration::from_hours(48);

/// The clock on which a time is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Clock<'a> {
    AllDay,
    /// The calendar's own, or else the reader's.
    Floating,
    Utc,
    Zone(&'a str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp<'a> {
    pub reading: DateTime,
    pub clock: Clock<'a>,
}

impl<'a> Stamp<'a> {
    pub fn of(property: &'a Property) -> Read<Self> {
        Self::parse(&property.value, property.parameter("TZID"))
    }

    pub fn parse(value: &str, zone: Option<&'a str>) -> Read<Self> {
        let value = value.trim();
        let (local, clock) = match value.strip_suffix(['Z', 'z']) {
            Some(local) => (local, Clock::Utc),
            None => (value, zone.map_or(Clock::Floating, Clock::Zone)),
        };
        // jiff would accept an offset and drop it.
        let time = local.split_once(['T', 't']).map(|(_, time)| time);
        let stamp = match time {
            Some(time) if time.contains(['+', '-', '[']) => None,
            Some(_) => local.parse().ok().map(|reading| Self { reading, clock }),
            None => {
                local.parse::<Date>().ok().map(|date| Self { reading: date.into(), clock: Clock::AllDay })
            }
        };
        stamp.ok_or_else(|| Unreadable::value(value, "a date or time such as 20260310T093000"))
    }

    pub fn is_near(self, other: DateTime) -> bool {
        self.reading.duration_since(other).abs() <= CLOCK_SPREAD
    }
}

/// Days follow the wall clock across a change of offset, and the rest is elapsed time.
#[derive(Debug, Clone, Copy, Default)]
pub struct Length {
    pub days: i64,
    pub exact: SignedDuration,
}

impl Length {
    pub fn parse(value: &str) -> Read<Self> {
        let span = value.parse::<Span>().ok().filter(|span| span.get_years() == 0 && span.get_months() == 0);
        let span = span.ok_or_else(|| Unreadable::value(value, "a duration such as PT30M"))?;
        let days = i64::from(span.get_weeks()) * 7 + i64::from(span.get_days());
        Ok(Self { days, exact: span.weeks(0).days(0).try_into()? })
    }

    /// The days as a distance between two readings of one clock.
    pub fn on_the_clock(self) -> SignedDuration {
        SignedDuration::from_hours(self.days * 24)
    }
}
