//! One day's events from Google Calendar, which expands recurring ones itself.

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use super::{Event, MeetingLinks, Period, When};
use crate::config::settings::Google;
use crate::error::{Code, Error, Result};
use crate::workspace::day::Day;
use crate::workspace::http::{Connector, Service, follow_pages};

/// What a URL must escape in a path segment.
const URL_RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

const TOKEN_URL: &str = "https://oauth2.googleapis.com/token";

/// The "authorized user" file that Google's own tools write after consent.
#[derive(Deserialize)]
struct Grant {
    client_id: String,
    client_secret: String,
    refresh_token: String,
    token_uri: Option<String>,
}

#[derive(Deserialize)]
struct Access {
    access_token: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    #[serde(default)]
    items: Vec<Item>,
    next_page_token: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Item {
    summary: Option<String>,
    status: String,
    event_type: String,
    start: Moment,
    end: Moment,
    attendees: Vec<Attendee>,
    conference_data: Conference,
    hangout_link: Option<String>,
    location: String,
    description: String,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase")]
struct Moment {
    date_time: Option<Timestamp>,
    date: Option<Date>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Attendee {
    #[serde(rename = "self")]
    is_user: bool,
    response_status: String,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Conference {
    entry_points: Vec<EntryPoint>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct EntryPoint {
    entry_point_type: String,
    uri: String,
}

pub fn events(connector: &Connector, account: &Google, day: &Day, events: &mut Vec<Event>) -> Result<()> {
    let (service, links) = (connect(connector, account)?, MeetingLinks::new(connector.settings)?);
    // Google bounds all-day events in the calendar's time zone, which need not be the day's.
    let margin = SignedDuration::from_hours(24);
    let (from, to) = ((day.start - margin).to_string(), (day.end + margin).to_string());
    let primary = account.calendars.is_empty().then_some("primary");
    for calendar in account.calendars.iter().map(String::as_str).chain(primary) {
        let path = format!("/calendars/{}/events", utf8_percent_encode(calendar, URL_RESERVED));
        let mut token: Option<String> = None;
        follow_pages(|_| {
            let mut query = vec![
                ("singleEvents", "true"),
                ("orderBy", "startTime"),
                ("timeMin", &from),
                ("timeMax", &to),
            ];
            query.extend(token.as_deref().map(|token| ("pageToken", token)));
            let page: Page = service.get(&path, &query)?.body;
            for item in page.items.into_iter().filter(Item::is_attended) {
                if let Some(when) = item.when().filter(|when| when.touches(day)) {
                    let link = item.link(&links);
                    events.push(Event::new(day, &account.name, item.summary, when, link));
                }
            }
            token = page.next_page_token;
            Ok(token.is_some())
        })?;
    }
    Ok(())
}

fn connect<'a>(connector: &'a Connector, account: &Google) -> Result<Service<'a>> {
    let secrets = &connector.secrets;
    // The parser's own message could quote a value.
    let grant: Grant = serde_json::from_str(
        &secrets.reveal(&account.credentials, account.op_account.as_deref())?,
    )
    .map_err(|_| {
        Error::new(Code::INVALID_CONFIG, format!("{} is not an authorised user's file", account.credentials))
            .with_help(
                "it must be JSON with client_id, client_secret and refresh_token, as `gcloud auth application-default login` writes",
            )
    })?;
    secrets.hide(&grant.client_secret);
    secrets.hide(&grant.refresh_token);
    let form = [
        ("grant_type", "refresh_token"),
        ("client_id", &grant.client_id),
        ("client_secret", &grant.client_secret),
        ("refresh_token", &grant.refresh_token),
    ];
    let access =
        connector.service(grant.token_uri.as_deref().unwrap_or(TOKEN_URL)).post_form::<Access>(&form);
    let Access { access_token } = access.map_err(|error| match error.message().contains("HTTP 400") {
        true => error.with_help("the grant has expired or been revoked: give consent again"),
        false => error,
    })?;
    secrets.hide(&access_token);
    Ok(connector.service(&account.base_url).with_bearer(&access_token))
}

impl Item {
    fn is_attended(&self) -> bool {
        let declined = self.attendees.iter().any(|who| who.is_user && who.response_status == "declined");
        !declined && self.status != "cancelled" && self.event_type != "workingLocation"
    }

    fn when(&self) -> Option<When> {
        Some(match self.start.date_time {
            Some(start) => When::Timed(Period { start, end: self.end.date_time.unwrap_or(start) }),
            None => When::AllDay(Period { start: self.start.date?, end: self.end.date? }),
        })
    }

    fn link(&self, links: &MeetingLinks) -> Option<String> {
        let video = self.conference_data.entry_points.iter().find(|point| point.entry_point_type == "video");
        (video.map(|point| point.uri.clone()).or_else(|| self.hangout_link.clone()))
            .or_else(|| links.find(&self.location).or_else(|| links.find(&self.description)))
    }
}
