//! Dates, as texts such as `2027-01-31`, which order as the days do.
//!
//! No filter reads the clock. A rule that names `today` is thereby known to depend on it.

use jiff::civil::Date;
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::Offset;
use jiff::{Span, Timestamp};
use minijinja::{Environment, Error, Value};

use super::failure;

/// Those that cannot be mistaken for another day. `01/02/2027` can, and needs its format.
const USUAL_FORMATS: [&str; 8] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y", "%B %d %Y"];

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("date", |value: &Value, format: Option<&str>| {
        let date = match format {
            Some(format) => Date::strptime(format, value.to_string().trim()).ok(),
            None => read(value),
        };
        shown(date)
    });
    environment.add_filter("days_until", |from: &Value, to: &Value| {
        Value::from(read(from).zip(read(to)).map(|(from, to)| (to - from).get_days()))
    });
    environment.add_filter("plus", plus);
}

fn shown(date: Option<Date>) -> Value {
    date.map(|date| date.to_string()).into()
}

/// A time with an offset gives its day in UTC, as `today` does.
fn read(value: &Value) -> Option<Date> {
    let text = value.as_str()?.trim();
    let instant = text.parse::<Timestamp>().or_else(|_| rfc2822::parse(text).map(|time| time.timestamp()));
    let by_format = |format: &&str| strtime::parse(format, text).ok()?.to_date().ok();
    let date = instant
        .map(|instant| Offset::UTC.to_datetime(instant).date())
        .or_else(|_| text.parse())
        .ok()
        .or_else(|| USUAL_FORMATS.iter().find_map(by_format));
    // `1/2/27` is not in the year 1.
    date.filter(|date| date.year() >= 1000)
}

fn plus(value: &Value, span: &str) -> Result<Value, Error> {
    let span: Span = span
        .parse()
        .map_err(|_| failure("`plus` needs a span such as `180 days`, `6 months` or `-1 year`"))?;
    Ok(shown(read(value).map(|date| date.saturating_add(span))))
}
