//! Recurrence rules (RFC 5545, section 3.3.10), expanded on the wall clock.
//!
//! The crates for this link a table of time zones that the loader relocates on every start of the
//! binary, which costs about a millisecond whatever the command.

use std::ops::RangeInclusive;

use jiff::civil::{Date, DateTime, Time, Weekday};
use jiff::tz::Offset;
use jiff::{SignedDuration, Span, Timestamp};

use super::stamp::{CLOCK_SPREAD, Clock, Read, Stamp, Unreadable};

/// Days and times examined for one rule: enough for a daily one that counts through centuries.
const MAX_STEPS: usize = 500_000;
const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Frequency {
    Secondly,
    Minutely,
    Hourly,
    Daily,
    Weekly,
    Monthly,
    Yearly,
}

#[derive(Debug)]
pub struct Rule {
    start: DateTime,
    frequency: Frequency,
    interval: i64,
    count: Option<usize>,
    until: Option<Stamp<'static>>,
    week_start: Weekday,
    by: Filters,
}

/// An empty list allows everything. A negative number counts from the end.
#[derive(Debug, Default)]
struct Filters {
    months: Vec<i16>,
    weeks: Vec<i16>,
    year_days: Vec<i16>,
    month_days: Vec<i16>,
    /// With the occurrence of that weekday in the month or year, if only one is meant.
    weekdays: Vec<(Weekday, Option<i16>)>,
    hours: Vec<i16>,
    minutes: Vec<i16>,
    seconds: Vec<i16>,
    positions: Vec<i16>,
}

impl Rule {
    pub fn parse(text: &str, start: DateTime) -> Read<Self> {
        let (mut frequency, mut interval, mut count, mut until) = (None, 1, None, None);
        let (mut week_start, mut by) = (Weekday::Monday, Filters::default());
        for part in text.to_ascii_uppercase().split(';').map(str::trim).filter(|part| !part.is_empty()) {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            let positive = || value.parse::<u32>().ok().filter(|&number| number > 0);
            let understood = match name {
                "FREQ" => Frequency::parse(value).map(|it| frequency = Some(it)),
                "INTERVAL" => positive().map(|it| interval = it.into()),
                // Some calendars write this for a series that has no count.
                "COUNT" if value == "-1" => Some(()),
                "COUNT" => positive().map(|it| count = Some(it as usize)),
                "UNTIL" => Stamp::parse(value, None).ok().map(|it| until = Some(it)),
                "WKST" => weekday(value).map(|it| week_start = it),
                "RSCALE" => (value == "GREGORIAN").then_some(()),
                _ if name.starts_with("X-") => Some(()),
                _ => by.set(name, value),
            };
            understood.ok_or_else(|| Unreadable::value(part, "a valid part of a recurrence rule"))?;
        }
        let frequency = frequency.ok_or_else(|| Unreadable::value(text, "a rule with a FREQ"))?;
        by.complete(frequency, start);
        Ok(Self { start, frequency, interval, count, until, week_start, by })
    }

    /// The occurrences after the start that lie in `window`, in order. `instant` reads the clock.
    pub fn within(
        &self,
        window: RangeInclusive<DateTime>,
        instant: impl Fn(DateTime) -> Read<Timestamp>,
    ) -> Read<Vec<DateTime>> {
        let last = self.cap(*window.end());
        let mut found = Vec::new();
        if last < *window.start() {
            return Ok(found);
        }
        // Only a count makes it necessary to go through the earlier periods.
        let skipped = if self.count.is_some() { 0 } else { self.periods_to(*window.start()) / self.interval };
        // The start is the first occurrence, whether or not it fits the rule.
        let mut remaining = self.count.unwrap_or(usize::MAX) - 1;
        let mut steps = 0;
        for index in skipped.max(0).. {
            let period = self.period(index * self.interval).filter(|period| *period <= last && remaining > 0);
            let Some(period) = period else { break };
            let later =
                self.expand(period, &mut steps)?.into_iter().filter(|&it| it > self.start && it <= last);
            for occurrence in later.take(remaining) {
                remaining -= 1;
                if window.contains(&occurrence) && !self.has_ended(occurrence, &instant)? {
                    found.push(occurrence);
                }
            }
        }
        Ok(found)
    }

    /// The last occurrence at or before `limit` of a rule that recurs every year.
    pub fn latest(
        &self,
        limit: DateTime,
        instant: impl Fn(DateTime) -> Read<Timestamp>,
    ) -> Read<Option<DateTime>> {
        let two_years = SignedDuration::from_hours(2 * 366 * 24);
        let from = if self.count.is_some() { self.start } else { self.cap(limit).saturating_sub(two_years) };
        Ok(self.within(from..=limit, instant)?.pop())
    }

    /// `limit`, or a reading just past the rule's end if that comes first.
    fn cap(&self, limit: DateTime) -> DateTime {
        self.until.map_or(limit, |until| limit.min(until.reading.saturating_add(CLOCK_SPREAD)))
    }

    fn has_ended(&self, at: DateTime, instant: impl Fn(DateTime) -> Read<Timestamp>) -> Read<bool> {
        let Some(until) = self.until else { return Ok(false) };
        Ok(match until.clock {
            Clock::AllDay => at.date() > until.reading.date(),
            Clock::Utc if until.is_near(at) => instant(at)? > Offset::UTC.to_timestamp(until.reading)?,
            _ => at > until.reading,
        })
    }

    /// How many whole periods lie between the one that holds the start and `moment`.
    fn periods_to(&self, moment: DateTime) -> i64 {
        let years = i64::from(moment.year() - self.start.year());
        match (self.frequency.seconds(), self.period(0)) {
            (Some(length), Some(first)) => moment.duration_since(first).as_secs() / length,
            _ if self.frequency == Frequency::Monthly => {
                years * 12 + i64::from(moment.month() - self.start.month())
            }
            _ => years,
        }
    }

    /// The beginning of the period that lies `index` periods after the one that holds the start.
    fn period(&self, index: i64) -> Option<DateTime> {
        let (date, time) = (self.start.date(), self.start.time());
        let first = match self.frequency {
            Frequency::Yearly => {
                return Some(
                    date.first_of_year().checked_add(Span::new().try_years(index).ok()?).ok()?.into(),
                );
            }
            Frequency::Monthly => {
                return Some(
                    date.first_of_month().checked_add(Span::new().try_months(index).ok()?).ok()?.into(),
                );
            }
            Frequency::Weekly => self.week_of(date).into(),
            Frequency::Daily => date.into(),
            Frequency::Hourly => date.at(time.hour(), 0, 0, 0),
            Frequency::Minutely => date.at(time.hour(), time.minute(), 0, 0),
            Frequency::Secondly => self.start,
        };
        let elapsed = SignedDuration::from_secs(self.frequency.seconds()?.checked_mul(index)?);
        DateTime::checked_add(first, elapsed).ok()
    }

    fn week_of(&self, date: Date) -> Date {
        date.saturating_sub(Span::new().days(date.weekday().since(self.week_start)))
    }

    /// The occurrences in one period, in order.
    fn expand(&self, period: DateTime, steps: &mut usize) -> Read<Vec<DateTime>> {
        let length = match self.frequency {
            Frequency::Yearly => period.days_in_year() as usize,
            Frequency::Monthly => period.days_in_month() as usize,
            Frequency::Weekly => 7,
            _ => 1,
        };
        let days = std::iter::successors(Some(period.date()), |day| day.tomorrow().ok()).take(length);
        let days: Vec<Date> = days.filter(|&day| self.allows(day)).collect();
        let times = self.times(period.time());
        *steps += length + times.len() * days.len().max(1);
        if *steps > MAX_STEPS {
            return Err(Unreadable(format!("its rule takes more than the limit of {MAX_STEPS} steps")));
        }
        let total = days.len() * times.len();
        let all = days.iter().flat_map(|day| times.iter().map(|&time| day.to_datetime(time))).zip(1..);
        let chosen = all.filter(|&(_, nth)| has_position(&self.by.positions, nth, total as i64 - nth + 1));
        Ok(chosen.map(|(occurrence, _)| occurrence).collect())
    }

    fn allows(&self, day: Date) -> bool {
        let by = &self.by;
        let in_month = (i64::from(day.day()), i64::from(day.days_in_month() - day.day() + 1));
        let weekday = |&(weekday, nth): &(Weekday, Option<i16>)| {
            let (from_start, from_end) = match self.frequency {
                _ if weekday != day.weekday() => return false,
                Frequency::Yearly if by.months.is_empty() => in_year(day),
                Frequency::Yearly | Frequency::Monthly => in_month,
                _ => return true,
            };
            has_position(nth.as_slice(), (from_start + 6) / 7, (from_end + 6) / 7)
        };
        let week = || {
            // A week belongs to the year that holds its fourth day.
            let (from_start, from_end) = in_year(self.week_of(day).saturating_add(Span::new().days(3)));
            has_position(&by.weeks, (from_start + 6) / 7, (from_end + 6) / 7)
        };
        has(&by.months, day.month())
            && has_position(&by.month_days, in_month.0, in_month.1)
            && (by.weekdays.is_empty() || by.weekdays.iter().any(weekday))
            && (by.year_days.is_empty() || has_position(&by.year_days, in_year(day).0, in_year(day).1))
            && (by.weeks.is_empty() || week())
    }

    /// A list multiplies the times of a longer period, and limits those of a shorter one.
    fn times(&self, period: Time) -> Vec<Time> {
        let values = |listed: &[i16], unit: Frequency, own: i8| -> Vec<i8> {
            match self.frequency > unit {
                true => listed.iter().map(|&value| value as i8).collect(),
                false => has(listed, own).then_some(own).into_iter().collect(),
            }
        };
        let minutes = values(&self.by.minutes, Frequency::Minutely, period.minute());
        let seconds = values(&self.by.seconds, Frequency::Secondly, period.second());
        let mut times = Vec::new();
        for hour in values(&self.by.hours, Frequency::Hourly, period.hour()) {
            for &minute in &minutes {
                times.extend(seconds.iter().filter_map(|&second| Time::new(hour, minute, second, 0).ok()));
            }
        }
        times
    }
}

impl Frequency {
    fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "SECONDLY" => Self::Secondly,
            "MINUTELY" => Self::Minutely,
            "HOURLY" => Self::Hourly,
            "DAILY" => Self::Daily,
            "WEEKLY" => Self::Weekly,
            "MONTHLY" => Self::Monthly,
            "YEARLY" => Self::Yearly,
            _ => return None,
        })
    }

    /// The length of a period on the wall clock, where all have the same.
    fn seconds(self) -> Option<i64> {
        [1, 60, 3_600, 86_400, 604_800].get(self as usize).copied()
    }
}

impl Filters {
    fn set(&mut self, name: &str, value: &str) -> Option<()> {
        let mut items: Vec<&str> = value.split(',').map(str::trim).collect();
        items.sort_unstable();
        items.dedup();
        let (list, range) = match name {
            "BYMONTH" => (&mut self.months, 1..=12),
            "BYWEEKNO" => (&mut self.weeks, -53..=53),
            "BYYEARDAY" => (&mut self.year_days, -366..=366),
            "BYMONTHDAY" => (&mut self.month_days, -31..=31),
            "BYHOUR" => (&mut self.hours, 0..=23),
            "BYMINUTE" => (&mut self.minutes, 0..=59),
            "BYSECOND" => (&mut self.seconds, 0..=60),
            "BYSETPOS" => (&mut self.positions, -366..=366),
            "BYDAY" => {
                self.weekdays = items.into_iter().map(nth_weekday).collect::<Option<_>>()?;
                return Some(());
            }
            _ => return None,
        };
        // Where counting from the end is allowed, there is no position 0.
        let is_valid = |number: &i16| range.contains(number) && (*number != 0 || *range.start() == 0);
        *list = items.into_iter().map(|item| item.parse().ok().filter(is_valid)).collect::<Option<_>>()?;
        list.sort_unstable();
        list.dedup();
        Some(())
    }

    /// What the rule leaves unsaid is as at the start.
    fn complete(&mut self, frequency: Frequency, start: DateTime) {
        let default = |list: &mut Vec<i16>, applies: bool, value: i8| {
            if applies && list.is_empty() {
                list.push(value.into());
            }
        };
        if self.year_days.is_empty() && self.month_days.is_empty() && self.weekdays.is_empty() {
            if frequency == Frequency::Weekly || !self.weeks.is_empty() {
                self.weekdays.push((start.weekday(), None));
            } else {
                default(&mut self.months, frequency == Frequency::Yearly, start.month());
                default(&mut self.month_days, frequency >= Frequency::Monthly, start.day());
            }
        }
        default(&mut self.hours, frequency > Frequency::Hourly, start.hour());
        default(&mut self.minutes, frequency > Frequency::Minutely, start.minute());
        default(&mut self.seconds, frequency > Frequency::Secondly, start.second());
    }
}

fn weekday(name: &str) -> Option<Weekday> {
    Weekday::from_monday_zero_offset(WEEKDAYS.iter().position(|known| *known == name)? as i8).ok()
}

/// `MO`, `2TU` or `-1FR`.
fn nth_weekday(item: &str) -> Option<(Weekday, Option<i16>)> {
    let (nth, name) = item.split_at_checked(item.len().checked_sub(2)?)?;
    let nth = match nth {
        "" => None,
        nth => Some(nth.parse().ok().filter(|nth: &i16| (1..=53).contains(&nth.unsigned_abs()))?),
    };
    Some((weekday(name)?, nth))
}

/// A day's place in its year, counted from 1 at either end.
fn in_year(day: Date) -> (i64, i64) {
    (day.day_of_year().into(), (day.days_in_year() - day.day_of_year() + 1).into())
}

fn has(list: &[i16], value: i8) -> bool {
    list.is_empty() || list.contains(&value.into())
}

fn has_position(list: &[i16], from_start: i64, from_end: i64) -> bool {
    list.is_empty() || list.iter().any(|&wanted| [from_start, -from_end].contains(&wanted.into()))
}
