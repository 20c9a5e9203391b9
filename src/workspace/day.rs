//! One calendar day in one time zone. It lasts 23 or 25 hours when the clocks change.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::error::{Error, Result};

#[derive(Debug, Clone)]
pub struct Day {
    pub date: Date,
    pub zone: TimeZone,
    pub start: Timestamp,
    /// The first instant of the next day.
    pub end: Timestamp,
}

impl Day {
    /// `date` defaults to today.
    pub fn parse(date: Option<&str>, zone: TimeZone) -> Result<Self> {
        let today = zone.to_datetime(Timestamp::now()).date();
        let written = date.map_or("today", str::trim);
        let date = match written.to_lowercase().as_str() {
            "" | "today" => Ok(today),
            "yesterday" => today.yesterday(),
            "tomorrow" => today.tomorrow(),
            other => Date::strptime("%Y-%m-%d", other),
        };
        let date = date.ok().filter(|date| (1970..9000).contains(&date.year()));
        date.and_then(|date| Self::new(date, zone).ok()).ok_or_else(|| {
            Error::invalid_input(format!("`{written}` is not a date"))
                .with_help("write YYYY-MM-DD, `today`, `yesterday` or `tomorrow`")
        })
    }

    fn new(date: Date, zone: TimeZone) -> Result<Self, jiff::Error> {
        let (start, end) = (zone.to_timestamp(date.into())?, zone.to_timestamp(date.tomorrow()?.into())?);
        Ok(Self { date, zone, start, end })
    }

    pub fn contains(&self, instant: Timestamp) -> bool {
        (self.start..self.end).contains(&instant)
    }

    pub fn overlaps(&self, start: Timestamp, end: Timestamp) -> bool {
        self.contains(start) || start < self.start && end > self.start
    }

    /// RFC 3339 to the second, on this day's clock.
    pub fn local(&self, instant: Timestamp) -> String {
        instant.to_zoned_datetime(self.zone.clone()).strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
    }
}
