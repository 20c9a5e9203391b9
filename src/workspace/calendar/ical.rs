//! One day's events from an iCalendar file or feed.

use std::time::Instant;

use indexmap::IndexMap;

use super::content::{self, Component};
use super::series::{CalendarEntry, Expander};
use super::stamp::{Deadline, Unreadable};
use super::zones::Zones;
use super::{Event, MeetingLinks};
use crate::config::read_user_file;
use crate::config::settings::{ICal, SecretRef};
use crate::error::{Code, Error, Result};
use crate::text;
use crate::workspace::day::Day;
use crate::workspace::http::{Connector, MAX_BODY_BYTES};

const MAX_LISTED_UNREADABLE: usize = 3;
/// Where the usual calendars put the link to a call, and then where people paste one.
const LINK_PROPERTIES: [&str; 3] = ["CONFERENCE", "X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL"];
const TEXT_PROPERTIES: [&str; 3] = ["LOCATION", "URL", "DESCRIPTION"];

/// An event that cannot be read is an error, which comes after all the others have been added.
pub fn events(connector: &Connector, calendar: &ICal, day: &Day, events: &mut Vec<Event>) -> Result<()> {
    let contents = content::parse(&fetch(connector, calendar)?)
        .map_err(|(line, reason)| Error::invalid_input(format!("line {line}: {reason}")))?;
    let (deadline, mask) = (Deadline(Instant::now() + connector.timeout()), connector.secrets.mask());
    let links = MeetingLinks::new(connector.settings)?;
    let mut left_out = Vec::new();
    let mut unreadable = |source: &Component, Unreadable(reason)| {
        let title = mask.text(&source.text("SUMMARY").unwrap_or_default());
        left_out.push(format!(
            "line {}: \"{}\" was left out: {reason}",
            source.line,
            text::shorten(&title, 60)
        ));
    };

    let mut by_uid: IndexMap<_, Vec<CalendarEntry>> = IndexMap::new();
    for source in contents.children.iter().filter(|component| component.name == "VEVENT") {
        // Without a UID, an event is a series of its own.
        let uid = source.get("UID").map(|uid| uid.value.as_str()).ok_or(source.line);
        match CalendarEntry::read(source) {
            Ok(entry) => by_uid.entry(uid).or_default().push(entry),
            Err(reason) => unreadable(source, reason),
        }
    }
    let expander = Expander { day, zones: Zones::new(&day.zone, &contents, deadline) };
    for entries in by_uid.into_values() {
        connector.cancel.check()?;
        for occurrence in expander.occurrences(entries, &mut unreadable) {
            let source = occurrence.source;
            if is_attended(source, &connector.settings.journal.emails) {
                let link = LINK_PROPERTIES.iter().find_map(|name| source.text(name));
                let link =
                    link.or_else(|| TEXT_PROPERTIES.iter().find_map(|name| links.find(&source.text(name)?)));
                events.push(Event::new(day, &calendar.name, source.text("SUMMARY"), occurrence.when, link));
            }
        }
    }
    report(left_out)
}

fn report(mut left_out: Vec<String>) -> Result<()> {
    if let more @ 1.. = left_out.len().saturating_sub(MAX_LISTED_UNREADABLE) {
        left_out.truncate(MAX_LISTED_UNREADABLE);
        left_out.push(format!("and {more} more"));
    }
    if left_out.is_empty() { Ok(()) } else { Err(Error::invalid_input(left_out.join("; "))) }
}

fn is_attended(event: &Component, emails: &[String]) -> bool {
    let is_own = |address: &str| {
        let address = address.split_once(':').map_or(address, |(_, address)| address);
        emails.iter().any(|email| email.eq_ignore_ascii_case(address))
    };
    !event.get("STATUS").is_some_and(|status| status.value.eq_ignore_ascii_case("CANCELLED"))
        && !event.all("ATTENDEE").any(|who| who.has_parameter("PARTSTAT", "DECLINED") && is_own(&who.value))
}

fn fetch(connector: &Connector, calendar: &ICal) -> Result<Vec<u8>> {
    let url = match (&calendar.path, &calendar.url) {
        (Some(path), None) => return read_user_file(path, MAX_BODY_BYTES),
        (None, Some(SecretRef::WrittenOut(url))) => url.trim().to_owned(),
        (None, Some(reference)) => connector.secrets.reveal(reference, calendar.op_account.as_deref())?,
        _ => return Err(Error::new(Code::INVALID_CONFIG, "a calendar needs either `path` or `url`")),
    };
    let url = url.strip_prefix("webcal://").map_or_else(|| url.clone(), |rest| format!("https://{rest}"));
    // The private part of a feed's address is its path, which an error page may repeat.
    if let Some(private) = url.splitn(4, '/').nth(3) {
        connector.secrets.hide(private);
    }
    connector.service(url).download()
}
