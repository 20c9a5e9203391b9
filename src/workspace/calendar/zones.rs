//! Turns the readings of a calendar's clocks into instants.

use std::collections::HashMap;
use std::ops::Range;

use heck::ToTitleCase;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use windows_timezones::WindowsTimezone;

use super::content::Component;
use super::rule::Rule;
use super::stamp::{Clock, Deadline, Read, Stamp, Unreadable};

pub struct Zones<'a> {
    local: &'a TimeZone,
    /// For times that name no zone.
    floating: TimeZone,
    definitions: HashMap<String, &'a Component>,
    pub deadline: Deadline,
}

impl<'a> Zones<'a> {
    pub fn new(local: &'a TimeZone, calendar: &'a Component, deadline: Deadline) -> Self {
        let own = calendar.text("X-WR-TIMEZONE").and_then(|name| known_zone(&name));
        let definitions = calendar.children.iter().filter(|component| component.name == "VTIMEZONE");
        let definitions = definitions.filter_map(|zone| Some((zone.text("TZID")?, zone))).collect();
        Self { local, floating: own.unwrap_or_else(|| local.clone()), definitions, deadline }
    }

    /// A reading that the clock skips or repeats has the offset from before the change.
    pub fn instant(&self, reading: DateTime, clock: Clock) -> Read<Timestamp> {
        self.deadline.check()?;
        let name = match clock {
            Clock::AllDay => return Ok(self.local.to_timestamp(reading)?),
            Clock::Floating => return Ok(self.floating.to_timestamp(reading)?),
            Clock::Utc => return Ok(Offset::UTC.to_timestamp(reading)?),
            Clock::Zone(name) => name,
        };
        // A calendar's own copy of a well-known zone may predate a change in the law.
        match (known_zone(name), self.definitions.get(name)) {
            (Some(zone), _) => Ok(zone.to_timestamp(reading)?),
            (None, Some(definition)) => {
                Ok(defined_offset(definition, reading, self.deadline)?.to_timestamp(reading)?)
            }
            (None, None) => {
                Err(Unreadable::value(name, "a known time zone, nor one that the calendar defines"))
            }
        }
    }
}

/// An IANA name, perhaps after a vendor's prefix such as `/mozilla.org/20050126_1/`, or a Windows one.
fn known_zone(name: &str) -> Option<TimeZone> {
    let suffixes = name.rmatch_indices('/').take(3).map(|(slash, _)| &name[slash + 1..]);
    // Outlook's feeds use such names and do not always define them.
    let windows = name.parse().or_else(|_| name.to_title_case().parse()).ok().map(WindowsTimezone::tzdb_id);
    let mut candidates =
        [name].into_iter().chain(suffixes.filter(|suffix| suffix.contains('/'))).chain(windows);
    candidates.find_map(|candidate| TimeZone::get(candidate).ok())
}

/// The offset set by the latest change before `reading`, or the one from before the first change.
fn defined_offset(definition: &Component, reading: DateTime, deadline: Deadline) -> Read<Offset> {
    let (mut passed, mut firsts) = (Vec::new(), Vec::new());
    for observance in &definition.children {
        let required = |name: &str| {
            observance.get(name).ok_or_else(|| Unreadable(format!("its time zone lacks {name}")))
        };
        let (before, after) =
            (offset(&required("TZOFFSETFROM")?.value)?, offset(&required("TZOFFSETTO")?.value)?);
        let start = Stamp::of(required("DTSTART")?)?.reading;
        let limit = reading.saturating_sub(before.duration_until(after).max(SignedDuration::ZERO));
        let mut onsets = vec![start];
        for value in observance.all("RDATE").flat_map(|dates| dates.value.split(',')) {
            onsets.push(Stamp::parse(value, None)?.reading);
        }
        for rule in observance.all("RRULE") {
            deadline.check()?;
            onsets.extend(Rule::parse(&rule.value, start)?.latest(limit, |at| Ok(before.to_timestamp(at)?))?);
        }
        passed.extend(onsets.into_iter().filter(|&onset| onset <= limit).map(|onset| (onset, after)));
        firsts.push((start, before));
    }
    let (_, offset) = (passed.into_iter().max().or(firsts.into_iter().min()))
        .ok_or_else(|| Unreadable("its time zone is defined with no offsets".into()))?;
    Ok(offset)
}

/// `+0100`, or `-053000` with seconds.
fn offset(value: &str) -> Read<Offset> {
    let part = |range: Range<usize>| value.get(range)?.parse::<u8>().ok().map(i32::from);
    let sign = [("+", 1), ("-", -1)].into_iter().find(|(mark, _)| value.starts_with(mark));
    let seconds = || Some(sign?.1 * (part(1..3)? * 3600 + part(3..5)? * 60 + part(5..7).unwrap_or(0)));
    Ok(Offset::from_seconds(seconds().ok_or_else(|| Unreadable::value(value, "an offset such as +0100"))?)?)
}
