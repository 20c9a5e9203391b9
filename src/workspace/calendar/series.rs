//! The occurrences on one day of the events that share a UID: a series and its changed instances.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};

use super::content::Component;
use super::rule::Rule;
use super::stamp::{CLOCK_SPREAD, Clock, Length, Read, Stamp, Unreadable};
use super::zones::Zones;
use super::{Period, When};
use crate::workspace::day::Day;

pub struct Occurrence<'a> {
    /// The event that gives it its title and status.
    pub source: &'a Component,
    pub when: When,
}

#[derive(Clone, Copy)]
enum End<'a> {
    At(Stamp<'a>),
    After(Length),
}

/// One VEVENT.
pub struct CalendarEntry<'a> {
    source: &'a Component,
    start: Stamp<'a>,
    end: End<'a>,
    /// The instance of the series that this stands in for.
    replaces: Option<Stamp<'a>>,
    /// The change holds for the later instances too.
    onwards: bool,
    sequence: u32,
}

impl<'a> CalendarEntry<'a> {
    pub fn read(source: &'a Component) -> Read<Self> {
        let instance = source.get("RECURRENCE-ID");
        let start =
            source.get("DTSTART").or(instance).ok_or_else(|| Unreadable("it has no DTSTART".into()))?;
        let start = Stamp::of(start)?;
        let end = match (source.get("DTEND"), source.get("DURATION")) {
            (Some(end), _) => End::At(Stamp::of(end)?),
            (None, Some(duration)) => End::After(Length::parse(&duration.value)?),
            (None, None) => End::After(Length::default()),
        };
        Ok(Self {
            source,
            start,
            end,
            replaces: instance.map(Stamp::of).transpose()?,
            onwards: instance.is_some_and(|instance| instance.has_parameter("RANGE", "THISANDFUTURE")),
            sequence: source.get("SEQUENCE").and_then(|number| number.value.parse().ok()).unwrap_or(0),
        })
    }

    /// Calendars often refer to an instance in another form than the series has.
    fn on_own_clock(&self, reference: Stamp<'a>) -> Stamp<'a> {
        let all_day = |reading: DateTime| Stamp { reading: reading.date().into(), clock: Clock::AllDay };
        match (self.start.clock, reference.clock) {
            // The organiser's midnight, which is the nearest one.
            (Clock::AllDay, Clock::Utc) => {
                all_day(reference.reading.saturating_add(SignedDuration::from_hours(12)))
            }
            (Clock::AllDay, _) => all_day(reference.reading),
            (clock, Clock::Floating) => Stamp { clock, ..reference },
            _ => reference,
        }
    }
}

pub struct Expander<'a> {
    pub day: &'a Day,
    pub zones: Zones<'a>,
}

impl<'a> Expander<'a> {
    /// `unreadable` hears of each entry that had to be left out.
    pub fn occurrences(
        &self,
        mut entries: Vec<CalendarEntry<'a>>,
        unreadable: &mut impl FnMut(&Component, Unreadable),
    ) -> Vec<Occurrence<'a>> {
        // A calendar may still hold the earlier revisions of an event.
        let mut newest = HashMap::new();
        for entry in &entries {
            let sequence = newest.entry(entry.replaces).or_insert(0);
            *sequence = entry.sequence.max(*sequence);
        }
        entries.retain(|entry| newest[&entry.replaces] == entry.sequence);
        let changes: Vec<&CalendarEntry> = entries.iter().filter(|entry| entry.replaces.is_some()).collect();
        let master = entries.iter().find(|entry| entry.replaces.is_none());

        let mut occurrences = Vec::new();
        for entry in &entries {
            let found = match entry.replaces {
                Some(instance) => self.changed(entry, instance, master).map(Vec::from_iter),
                None => self.series(entry, &changes),
            };
            match found {
                Ok(found) => occurrences.extend(found),
                Err(reason) => unreadable(entry.source, reason),
            }
        }
        occurrences
    }

    fn changed(
        &self,
        change: &CalendarEntry<'a>,
        instance: Stamp<'a>,
        master: Option<&CalendarEntry<'a>>,
    ) -> Read<Option<Occurrence<'a>>> {
        // Most of a calendar is far from the day, and needs no time zone to rule it out.
        if !self.window(change.start, change.end).contains(&change.start.reading) {
            return Ok(None);
        }
        // The series may have dropped the instance after it was changed.
        if let Some(revised) = master.filter(|master| master.sequence > change.sequence)
            && !self.has_instance(revised, instance)?
        {
            return Ok(None);
        }
        self.place(change.source, change.start, self.length(change.start, change.end)?)
    }

    fn series(
        &self,
        master: &CalendarEntry<'a>,
        changes: &[&CalendarEntry<'a>],
    ) -> Read<Vec<Occurrence<'a>>> {
        let mut onwards: Vec<_> =
            changes.iter().filter(|it| it.onwards).filter_map(|it| Some((it.replaces?, *it))).collect();
        onwards.sort_by_key(|(from, _)| from.reading);
        let mut found = Vec::new();
        // Each change that holds onwards begins a stretch of the series with its own time and length.
        for stretch in 0..=onwards.len() {
            let (from, model) = stretch.checked_sub(1).map_or((master.start, master), |index| onwards[index]);
            let shift = match stretch {
                0 => SignedDuration::ZERO,
                _ => self.distance(master.on_own_clock(from), model.start)?,
            };
            let (first, last) = self.window(model.start, model.end).into_inner();
            for (start, own_end) in
                self.instances(master, first.saturating_sub(shift)..=last.saturating_sub(shift))?
            {
                let mut begun = 0;
                for (from, _) in &onwards {
                    begun += usize::from(!self.distance(master.on_own_clock(*from), start)?.is_negative());
                }
                if begun != stretch || self.is_removed(master, changes, start)? {
                    continue;
                }
                let length = own_end
                    .map_or_else(|| self.length(model.start, model.end), |end| self.length(start, end))?;
                let start = Stamp { reading: start.reading.saturating_add(shift), ..start };
                found.extend(self.place(model.source, start, length)?);
            }
        }
        Ok(found)
    }

    /// The starts that the master gives within `window`, each with its own end if it has one.
    fn instances(
        &self,
        master: &CalendarEntry<'a>,
        window: RangeInclusive<DateTime>,
    ) -> Read<Vec<(Stamp<'a>, Option<End<'a>>)>> {
        let mut readings = self.ruled(master, "RRULE", &window)?;
        readings.extend(Some(master.start.reading).filter(|start| window.contains(start)));
        let excluded = self.ruled(master, "EXRULE", &window)?;
        readings.retain(|reading| excluded.binary_search(reading).is_err());
        let mut instances: Vec<_> =
            readings.into_iter().map(|reading| (Stamp { reading, ..master.start }, None)).collect();
        for (value, zone) in listed(master.source, "RDATE") {
            let (start, end) = value.split_once('/').map_or((value, None), |(start, end)| (start, Some(end)));
            let end = end.map(|end| {
                Length::parse(end).map(End::After).or_else(|_| Stamp::parse(end, zone).map(End::At))
            });
            let (mut start, end) = (master.on_own_clock(Stamp::parse(start, zone)?), end.transpose()?);
            if start.clock == Clock::AllDay {
                start = Stamp {
                    reading: start.reading.date().to_datetime(master.start.reading.time()),
                    ..master.start
                };
            }
            if end.is_some() || window.contains(&start.reading) {
                instances.push((start, end));
            }
        }
        Ok(instances)
    }

    fn ruled(
        &self,
        master: &CalendarEntry,
        property: &str,
        window: &RangeInclusive<DateTime>,
    ) -> Read<Vec<DateTime>> {
        let mut readings = Vec::new();
        for rule in master.source.all(property).filter(|rule| !rule.value.is_empty()) {
            self.zones.deadline.check()?;
            let instant = |reading| self.zones.instant(reading, master.start.clock);
            readings.extend(Rule::parse(&rule.value, master.start.reading)?.within(window.clone(), instant)?);
        }
        readings.sort_unstable();
        Ok(readings)
    }

    /// Whether an instance is excluded, or stands in the calendar as an event of its own.
    fn is_removed(
        &self,
        master: &CalendarEntry<'a>,
        changes: &[&CalendarEntry<'a>],
        instance: Stamp,
    ) -> Read<bool> {
        let excluded = listed(master.source, "EXDATE").map(|(value, zone)| Stamp::parse(value, zone));
        for reference in excluded.chain(changes.iter().filter_map(|change| change.replaces).map(Ok)) {
            if self.means(master.on_own_clock(reference?), instance)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_instance(&self, master: &CalendarEntry<'a>, reference: Stamp<'a>) -> Read<bool> {
        let reference = master.on_own_clock(reference);
        let window =
            reference.reading.saturating_sub(CLOCK_SPREAD)..=reference.reading.saturating_add(CLOCK_SPREAD);
        for (instance, _) in self.instances(master, window)? {
            if self.means(reference, instance)? {
                return Ok(!self.is_removed(master, &[], instance)?);
            }
        }
        Ok(false)
    }

    fn means(&self, reference: Stamp, instance: Stamp) -> Read<bool> {
        Ok(match reference.clock {
            Clock::AllDay => reference.reading.date() == instance.reading.date(),
            _ => reference.is_near(instance.reading) && self.distance(reference, instance)?.is_zero(),
        })
    }

    /// The readings at which an event of this length could begin and still touch the day.
    fn window(&self, start: Stamp, end: End) -> RangeInclusive<DateTime> {
        let length = match end {
            End::At(end) => end.reading.duration_since(start.reading),
            End::After(length) => length.on_the_clock().saturating_add(length.exact),
        };
        let midnight = DateTime::from(self.day.date);
        let first = midnight.saturating_sub(length.max(SignedDuration::ZERO)).saturating_sub(CLOCK_SPREAD);
        first..=midnight.saturating_add(CLOCK_SPREAD)
    }

    fn length(&self, start: Stamp, end: End) -> Read<Length> {
        Ok(match end {
            End::After(length) => length,
            End::At(end) if start.clock == Clock::AllDay => Length {
                days: end.reading.duration_since(start.reading).as_hours() / 24,
                ..Length::default()
            },
            End::At(end) => {
                let clock = if end.clock == Clock::Floating { start.clock } else { end.clock };
                Length { days: 0, exact: self.distance(start, Stamp { clock, ..end })? }
            }
        })
    }

    fn distance(&self, from: Stamp, to: Stamp) -> Read<SignedDuration> {
        if (from.clock, to.clock) == (Clock::AllDay, Clock::AllDay) {
            return Ok(to.reading.duration_since(from.reading));
        }
        Ok(self.instant(from)?.duration_until(self.instant(to)?))
    }

    fn instant(&self, stamp: Stamp) -> Read<Timestamp> {
        self.zones.instant(stamp.reading, stamp.clock)
    }

    fn place(&self, source: &'a Component, start: Stamp, length: Length) -> Read<Option<Occurrence<'a>>> {
        let later = Stamp { reading: start.reading.saturating_add(length.on_the_clock()), ..start };
        let when = if start.clock == Clock::AllDay {
            let (first, after) = (start.reading.date(), later.reading.saturating_add(length.exact).date());
            When::AllDay(Period { start: first, end: after.max(first.tomorrow()?) })
        } else {
            let (start, end) = (self.instant(start)?, self.instant(later)?.checked_add(length.exact)?);
            When::Timed(Period { start, end: end.max(start) })
        };
        Ok(when.touches(self.day).then_some(Occurrence { source, when }))
    }
}

/// The comma-separated values of all properties of one name, each with its time zone.
fn listed<'a>(source: &'a Component, name: &'a str) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
    source.all(name).flat_map(|property| {
        let zone = property.parameter("TZID");
        property.value.split(',').filter(|value| !value.trim().is_empty()).map(move |value| (value, zone))
    })
}
