//! Messages that mention the user, from Slack's search.

use std::collections::HashSet;
use std::sync::LazyLock;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use regex::{Captures, Regex};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::settings::Slack;
use crate::error::{Error, Result};
use crate::process::Mask;
use crate::text;
use crate::workspace::day::Day;
use crate::workspace::http::{self, Connector, Query, SERVICE_FAILED, Service, follow_pages};

const MAX_TEXT: usize = 300;

#[derive(Serialize, JsonSchema)]
pub struct Mention {
    pub workspace: String,
    pub channel: String,
    pub user: String,
    pub text: String,
    pub time: String,
    pub url: String,
    #[serde(skip)]
    pub sent: Timestamp,
}

#[derive(Deserialize)]
struct Identity {
    user_id: String,
    #[serde(default)]
    user: String,
}

#[derive(Deserialize)]
struct Found {
    messages: Page,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Page {
    matches: Vec<Message>,
    paging: Paging,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Paging {
    pages: usize,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Message {
    /// Seconds since the epoch, with a fraction that makes it the message's id in its channel.
    ts: String,
    text: String,
    user: Option<String>,
    username: Option<String>,
    permalink: String,
    channel: Channel,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Channel {
    id: String,
    name: String,
    /// A direct message, whose `name` is only the other person's id.
    is_im: bool,
}

struct Api<'a>(Service<'a>);

impl<'a> Api<'a> {
    fn connect(connector: &'a Connector, instance: &Slack) -> Result<Self> {
        let token = connector.secrets.reveal(&instance.token, instance.op_account.as_deref())?;
        Ok(Self(connector.service(&instance.base_url).with_bearer(&token)))
    }

    /// Slack reports a failure with the status 200.
    fn get<T: DeserializeOwned>(&self, method: &str, query: &Query) -> Result<T> {
        let reply = self.0.get::<Value>(method, query)?.body;
        if reply["ok"] == true {
            return http::shape(reply);
        }
        let code = reply["error"].as_str().unwrap_or("no reason given");
        let help = match code {
            "missing_scope" | "not_allowed_token_type" => {
                "use a user token (xoxp-) with the scope search:read"
            }
            "invalid_auth" | "not_authed" | "token_revoked" | "token_expired" | "account_inactive" => {
                "the token is no longer valid: replace it"
            }
            _ => "try again later",
        };
        Err(Error::new(SERVICE_FAILED, format!("Slack refused: {}", text::shorten(code, 100)))
            .with_help(help))
    }
}

/// Searches too, because a token can be valid and still not be allowed to.
pub fn user_name(connector: &Connector, instance: &Slack) -> Result<String> {
    let api = Api::connect(connector, instance)?;
    let Identity { user_id, user } = api.get("/auth.test", &[])?;
    api.get::<Found>("/search.messages", &[("query", &format!("<@{user_id}>")), ("count", "1")])?;
    Ok(user)
}

pub fn mentions(
    connector: &Connector,
    instance: &Slack,
    day: &Day,
    mentions: &mut Vec<Mention>,
) -> Result<()> {
    let api = Api::connect(connector, instance)?;
    let me: Identity = api.get("/auth.test", &[])?;
    // Both bounds are exclusive, and are dates in the zone of the Slack profile, which may be any.
    let date = |instant: Timestamp, hours| {
        TimeZone::UTC.to_datetime(instant + SignedDuration::from_hours(hours)).date()
    };
    let dates = format!("after:{} before:{}", date(day.start, -12 - 24), date(day.end, 14 + 24));
    let groups = instance.group_handles.iter().map(|handle| format!("@{}", handle.trim_start_matches('@')));
    let (mask, mut seen) = (connector.secrets.mask(), HashSet::new());
    for who in [format!("<@{}>", me.user_id)].into_iter().chain(groups) {
        let terms = format!("{who} {dates}");
        follow_pages(|number| {
            let page = number.to_string();
            let query = [("query", terms.as_str()), ("count", "100"), ("sort", "timestamp"), ("page", &page)];
            let Page { matches, paging } = api.get::<Found>("/search.messages", &query)?.messages;
            let fresh = matches.into_iter().filter(|it| seen.insert((it.channel.id.clone(), it.ts.clone())));
            mentions.extend(fresh.filter_map(|message| message.on(day, instance, &me, &mask)));
            Ok(number < paging.pages)
        })?;
    }
    Ok(())
}

impl Message {
    fn on(self, day: &Day, instance: &Slack, me: &Identity, mask: &Mask) -> Option<Mention> {
        let sent = Timestamp::from_second(self.ts.split('.').next()?.parse().ok()?).ok()?;
        day.contains(sent).then(|| Mention {
            workspace: instance.name.clone(),
            channel: if self.channel.is_im { "direct message".into() } else { self.channel.name },
            user: self.username.filter(|name| !name.is_empty()).or(self.user).unwrap_or_default(),
            text: text::shorten(&mask.text(&plain(&self.text, me)), MAX_TEXT).into_owned(),
            time: day.local(sent),
            url: self.permalink,
            sent,
        })
    }
}

/// Slack's markup as a person would read it: `<#C1|ops>` is `#ops`, and `<URL|label>` is its label.
fn plain(markup: &str, me: &Identity) -> String {
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>").expect("a valid pattern"));
    let text = LINK.replace_all(markup, |link: &Captures| {
        let target = if link[2] == me.user_id && !me.user.is_empty() { &me.user } else { &link[2] };
        let label =
            link.get(3).map(|label| label.as_str()).filter(|label| !label.is_empty()).unwrap_or(target);
        match &link[1] {
            "" => label.to_owned(),
            "#" => format!("#{label}"),
            _ => format!("@{}", label.trim_start_matches('@')),
        }
    });
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}
