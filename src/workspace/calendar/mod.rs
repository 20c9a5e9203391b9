//! A day's events, from Google Calendar and from iCalendar files and feeds.

mod content;
pub mod google;
pub mod ical;
mod rule;
mod series;
mod stamp;
mod zones;

use jiff::Timestamp;
use jiff::civil::Date;
use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;

use super::day::Day;
use crate::config::settings::Settings;
use crate::error::{Code, Error, Result};
use crate::process::Mask;
use crate::text;

const MAX_TITLE: usize = 300;

/// The end is the first day or instant that lies outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Period<T> {
    start: T,
    end: T,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum When {
    AllDay(Period<Date>),
    Timed(Period<Timestamp>),
}

impl When {
    fn touches(self, day: &Day) -> bool {
        match self {
            Self::AllDay(Period { start, end }) => (start..end).contains(&day.date),
            Self::Timed(Period { start, end }) => day.overlaps(start, end),
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Event {
    pub title: String,
    /// A time with its offset, or a date for an all-day event.
    pub start: String,
    /// For an all-day event, its last day, if that is not its first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<String>,
    pub all_day: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub join_url: Option<String>,
    pub calendar: String,
    #[serde(skip)]
    when: When,
}

impl Event {
    fn new(day: &Day, calendar: &str, title: Option<String>, when: When, join_url: Option<String>) -> Self {
        let (start, end) = match when {
            When::AllDay(Period { start, end }) => (
                start.to_string(),
                end.yesterday().ok().filter(|&last| last > start).map(|last| last.to_string()),
            ),
            When::Timed(Period { start, end }) => (day.local(start), (end > start).then(|| day.local(end))),
        };
        let (title, all_day) = (title.unwrap_or_default(), matches!(when, When::AllDay(_)));
        Self { title, start, end, all_day, join_url, calendar: calendar.to_owned(), when }
    }
}

/// All-day events first and then by time, with a meeting that is in two calendars kept once.
pub fn arrange(events: &mut Vec<Event>, mask: &Mask) {
    for event in events.iter_mut() {
        event.title = text::shorten(&mask.text(&event.title), MAX_TITLE).into_owned();
        event.join_url = event.join_url.as_deref().map(|url| mask.text(url));
    }
    events.sort_by(|a, b| (a.when, &a.title).cmp(&(b.when, &b.title)));
    events.dedup_by(|a, b| (a.when, &a.title) == (b.when, &b.title));
}

/// Finds the link to a call in free text.
struct MeetingLinks(Regex);

impl MeetingLinks {
    fn new(settings: &Settings) -> Result<Self> {
        Regex::new(&settings.journal.meeting_link).map(Self).map_err(|error| {
            Error::new(
                Code::INVALID_CONFIG,
                format!("`journal.meeting_link` is not a regular expression: {error}"),
            )
        })
    }

    fn find(&self, text: &str) -> Option<String> {
        self.0.find(text).map(|link| link.as_str().to_owned())
    }
}
