//! The issues that the user worked on, from Jira Cloud or Data Center.

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::settings::Jira;
use crate::error::{Error, Result};
use crate::workspace::day::Day;
use crate::workspace::http::{self, Connector, Query, SERVICE_FAILED, Service, follow_pages};

#[derive(Serialize, JsonSchema)]
pub struct Issue {
    pub key: String,
    pub summary: String,
    pub status: String,
    pub url: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Myself {
    #[serde(default)]
    display_name: String,
    time_zone: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    issues: Vec<Item>,
    /// Cloud.
    next_page_token: Option<String>,
    is_last: Option<bool>,
    /// Data Center.
    total: Option<usize>,
}

#[derive(Deserialize)]
struct Item {
    key: String,
    #[serde(default)]
    fields: Fields,
}

#[derive(Deserialize, Default)]
struct Fields {
    summary: Option<String>,
    status: Option<IssueStatus>,
}

#[derive(Deserialize)]
struct IssueStatus {
    name: String,
}

struct Api<'a>(Service<'a>);

impl<'a> Api<'a> {
    fn connect(connector: &'a Connector, instance: &Jira) -> Result<Self> {
        let token = connector.secrets.reveal(&instance.token, instance.op_account.as_deref())?;
        let service = |version: u8| connector.service(format!("{}/rest/api/{version}", instance.base_url));
        let Some(email) = &instance.email else { return Ok(Self(service(2).with_bearer(&token))) };
        let basic = BASE64_STANDARD.encode(format!("{email}:{token}"));
        Ok(Self(service(3).with_header("Authorization", format!("Basic {basic}"))))
    }

    /// Jira treats a bad token as no token, and answers 200 with what a stranger may see.
    fn get<T: DeserializeOwned>(&self, path: &str, query: &Query) -> Result<T> {
        let reply = self.0.get::<Value>(path, query)?;
        match reply.header("x-seraph-loginreason") {
            Some(reason) if reason.contains("FAILED") || reason.contains("DENIED") => {
                Err(Error::new(SERVICE_FAILED, "the token was rejected, and Jira answered as to a stranger")
                    .with_help("it may have expired: replace it"))
            }
            _ => http::shape(reply.body),
        }
    }
}

pub fn user_name(connector: &Connector, instance: &Jira) -> Result<String> {
    Ok(Api::connect(connector, instance)?.get::<Myself>("/myself", &[])?.display_name)
}

pub fn issues(connector: &Connector, instance: &Jira, day: &Day, issues: &mut Vec<Issue>) -> Result<()> {
    let api = Api::connect(connector, instance)?;
    // JQL has no offsets: it reads a time on the clock of the user's Jira profile.
    let profile = api.get::<Myself>("/myself", &[])?.time_zone.and_then(|name| TimeZone::get(&name).ok());
    let zone = profile.as_ref().unwrap_or(&day.zone);
    let literal = |instant: Timestamp| zone.to_datetime(instant).strftime("%Y-%m-%d %H:%M").to_string();
    let jql = &connector.settings.journal.jira_query;
    let jql = jql.replace("{start}", &literal(day.start)).replace("{end}", &literal(day.end));

    let is_cloud = instance.email.is_some();
    let (path, cursor_name) =
        if is_cloud { ("/search/jql", "nextPageToken") } else { ("/search", "startAt") };
    let site = instance.site_url.as_ref().unwrap_or(&instance.base_url);
    let mask = connector.secrets.mask();
    let (mut cursor, mut seen): (Option<String>, usize) = (None, 0);
    follow_pages(|_| {
        let mut query = vec![("jql", jql.as_str()), ("maxResults", "100"), ("fields", "summary,status")];
        query.extend(cursor.as_deref().map(|cursor| (cursor_name, cursor)));
        let page: Page = api.get(path, &query)?;
        seen += page.issues.len();
        cursor = match is_cloud {
            true => page.next_page_token.filter(|_| page.is_last != Some(true)),
            false => (!page.issues.is_empty() && Some(seen) < page.total).then(|| seen.to_string()),
        };
        issues.extend(page.issues.into_iter().map(|Item { key, fields }| Issue {
            url: format!("{site}/browse/{key}"),
            key,
            summary: mask.text(&fields.summary.unwrap_or_default()),
            status: fields.status.map(|status| status.name).unwrap_or_default(),
        }));
        Ok(cursor.is_some())
    })
}
