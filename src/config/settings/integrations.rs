//! The services that overseer reads as the user, and where their secrets are kept.

use std::fmt;
use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Timeout;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Integrations {
    /// How long one source may take, with all its pages and retries.
    pub timeout: Timeout,
    #[serde(default)]
    pub github: Vec<GitHub>,
    #[serde(default)]
    pub gitlab: Vec<GitLab>,
    #[serde(default)]
    pub jira: Vec<Jira>,
    #[serde(default)]
    pub slack: Vec<Slack>,
    /// Google Calendar accounts.
    #[serde(default)]
    pub google: Vec<Google>,
    /// iCalendar files and feeds.
    #[serde(default)]
    pub ical: Vec<ICal>,
}

impl Integrations {
    pub fn references(&self) -> impl Iterator<Item = &SecretRef> {
        (self.github.iter().map(|it| &it.token))
            .chain(self.gitlab.iter().map(|it| &it.token))
            .chain(self.jira.iter().map(|it| &it.token))
            .chain(self.slack.iter().map(|it| &it.token))
            .chain(self.google.iter().map(|it| &it.credentials))
            .chain(self.ical.iter().filter_map(|it| it.url.as_ref()))
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GitHub {
    pub name: String,
    /// The API's root: `https://HOST/api/v3` for Enterprise Server; otherwise github.com's.
    #[serde(default = "BaseUrl::github")]
    pub base_url: BaseUrl,
    pub token: SecretRef,
    pub op_account: Option<String>,
}

impl GitHub {
    /// github.com and ghe.com serve their API from a host of its own.
    pub fn web_host(&self) -> &str {
        let host = self.base_url.host();
        host.strip_prefix("api.").filter(|_| self.base_url.0.ends_with(host)).unwrap_or(host)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GitLab {
    pub name: String,
    /// The instance's address; otherwise gitlab.com.
    #[serde(default = "BaseUrl::gitlab")]
    pub base_url: BaseUrl,
    pub token: SecretRef,
    pub op_account: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Jira {
    pub name: String,
    pub base_url: BaseUrl,
    /// The address in links to issues, where `base_url` is Atlassian's gateway for scoped tokens.
    pub site_url: Option<BaseUrl>,
    /// The account's address on Jira Cloud. Without it, the instance is Data Center.
    pub email: Option<String>,
    pub token: SecretRef,
    pub op_account: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Slack {
    pub name: String,
    /// The API's root; otherwise slack.com's.
    #[serde(default = "BaseUrl::slack")]
    pub base_url: BaseUrl,
    /// A user token with the scope `search:read`.
    pub token: SecretRef,
    /// User groups whose mentions count too.
    #[serde(default)]
    pub group_handles: Vec<String>,
    pub op_account: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Google {
    pub name: String,
    /// The API's root; otherwise Google's.
    #[serde(default = "BaseUrl::google")]
    pub base_url: BaseUrl,
    /// JSON with `client_id`, `client_secret` and `refresh_token`.
    pub credentials: SecretRef,
    /// Calendar ids; otherwise the account's primary calendar.
    #[serde(default)]
    pub calendars: Vec<String>,
    pub op_account: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ICal {
    pub name: String,
    /// An `.ics` file.
    pub path: Option<PathBuf>,
    /// A feed's address, or a reference to it if it is private.
    pub url: Option<SecretRef>,
    pub op_account: Option<String>,
}

/// One configured instance of a service.
pub trait Named {
    /// Its key under `integrations`.
    const SERVICE: &str;
    /// The least that an instance needs besides its name, in YAML.
    const EXAMPLE: &str;

    fn name(&self) -> &str;

    /// As in `github.work`.
    fn label(&self) -> String {
        format!("{}.{}", Self::SERVICE, self.name())
    }
}

macro_rules! named {
    ($($instance:ty: $service:literal, $example:literal;)+) => {$(
        impl Named for $instance {
            const SERVICE: &str = $service;
            const EXAMPLE: &str = $example;

            fn name(&self) -> &str {
                &self.name
            }
        }
    )+};
}

named! {
    GitHub: "github", r#"token: "env:GITHUB_TOKEN""#;
    GitLab: "gitlab", r#"base_url: "https://gitlab.com", token: "env:GITLAB_TOKEN""#;
    Jira: "jira", r#"base_url: "https://SITE.atlassian.net", email: ADDRESS, token: "env:JIRA_TOKEN""#;
    Slack: "slack", r#"token: "env:SLACK_TOKEN""#;
    Google: "google", r#"credentials: "file:~/google-calendar.json""#;
    ICal: "ical", "path: ~/calendar.ics";
}

/// An `http` or `https` address. A bare host means `https`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct BaseUrl(String);

impl BaseUrl {
    fn github() -> Self {
        Self("https://api.github.com".into())
    }

    fn gitlab() -> Self {
        Self("https://gitlab.com".into())
    }

    fn slack() -> Self {
        Self("https://slack.com/api".into())
    }

    fn google() -> Self {
        Self("https://www.googleapis.com/calendar/v3".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// With its port, if it has one.
    pub fn host(&self) -> &str {
        self.0.split('/').nth(2).unwrap_or_default()
    }
}

impl TryFrom<String> for BaseUrl {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        let (scheme, rest) = written.trim().split_once("://").unwrap_or(("https", written.trim()));
        let url = Self(format!("{}://{}", scheme.to_lowercase(), rest.trim_end_matches('/')));
        let is_web = url.0.starts_with("https://") || url.0.starts_with("http://");
        match is_web && !url.host().is_empty() && !rest.contains(['@', '?', '#', ' ']) {
            true => Ok(url),
            false => Err("write an address such as https://example.com, with no password or query"),
        }
    }
}

impl fmt::Display for BaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SecretSettings {
    /// The 1Password account to read from: its sign-in address or ID.
    pub op_account: Option<String>,
    /// How long 1Password may take, including its unlock prompt.
    pub op_timeout: Timeout,
    /// Sets of variables for `run_command`, by name.
    #[serde(default)]
    pub environments: IndexMap<String, SecretSet>,
    /// Variables of those sets that are no secrets, such as `PORT`. They are not masked, and may be written out.
    #[serde(default)]
    pub plain: Vec<String>,
}

impl SecretSettings {
    pub fn references(&self) -> impl Iterator<Item = &SecretRef> {
        let listed = self.environments.values().filter_map(|set| match set {
            SecretSet::Variables(variables) => Some(variables),
            SecretSet::OnePassword(_) => None,
        });
        listed.flatten().filter(|(name, _)| !self.plain.contains(name)).map(|(_, reference)| reference)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum SecretSet {
    /// The ID of a 1Password Environment.
    OnePassword(String),
    Variables(IndexMap<String, SecretRef>),
}

/// Where a secret is kept: `op://VAULT/ITEM/FIELD`, `env:NAME` or `file:PATH`.
#[derive(Deserialize, JsonSchema)]
#[serde(from = "Scalar")]
pub enum SecretRef {
    OnePassword(String),
    Variable(String),
    File(PathBuf),
    /// No reference at all. It is refused on use, since an error on loading would quote its line.
    WrittenOut(String),
}

/// A plain variable's value may be a number or a boolean to YAML.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write `env:NAME`, `file:PATH` or `op://VAULT/ITEM/FIELD`")]
enum Scalar {
    Text(String),
    Number(i64),
    Switch(bool),
}

impl From<Scalar> for SecretRef {
    fn from(scalar: Scalar) -> Self {
        let written = match scalar {
            Scalar::Text(text) => text,
            Scalar::Number(number) => number.to_string(),
            Scalar::Switch(switch) => switch.to_string(),
        };
        match written.trim().split_once(':') {
            Some(("op", rest)) if rest.starts_with("//") => Self::OnePassword(format!("op:{rest}")),
            Some(("env", name)) => Self::Variable(name.trim().to_owned()),
            Some(("file", path)) => Self::File(path.trim().trim_start_matches("//").into()),
            _ => Self::WrittenOut(written),
        }
    }
}

impl fmt::Display for SecretRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnePassword(reference) => f.write_str(reference),
            Self::Variable(name) => write!(f, "env:{name}"),
            Self::File(path) => write!(f, "file:{}", path.display()),
            Self::WrittenOut(_) => f.write_str("***"),
        }
    }
}

impl fmt::Debug for SecretRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunCommand {
    /// How long a command may run, unless its call says otherwise.
    pub timeout: Timeout,
    /// How much of its output is returned, unless its call says otherwise.
    pub max_output_bytes: usize,
}
