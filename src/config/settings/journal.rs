//! What counts as the user's work on a day.

use std::path::PathBuf;

use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Journal {
    /// The IANA zone whose midnights bound a day; otherwise the system's.
    #[schemars(with = "Option<String>")]
    time_zone: Option<Zone>,
    /// The user's addresses, in commits and invitations. For commits, each repository's
    /// `user.email` counts too.
    #[serde(default)]
    pub emails: Vec<String>,
    /// Claude Code's `projects` folder; otherwise the one under `CLAUDE_CONFIG_DIR` or `~/.claude`.
    pub transcripts: Option<PathBuf>,
    /// The vault's folder for daily notes, in place of the one set in Obsidian.
    pub note_folder: Option<String>,
    /// The name of a daily note in Moment.js tokens, in place of the one set in Obsidian.
    pub note_format: Option<String>,
    /// The JQL for a day's issues. `{start}` and `{end}` become its bounds.
    pub jira_query: String,
    /// A regular expression for the link to a call in an event's location or description.
    pub meeting_link: String,
}

impl Journal {
    pub fn zone(&self) -> TimeZone {
        self.time_zone.as_ref().map_or_else(TimeZone::system, |zone| zone.0.clone())
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct Zone(TimeZone);

impl TryFrom<String> for Zone {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        TimeZone::get(name.trim()).map(Self).map_err(|_| "write an IANA time zone such as Europe/Paris")
    }
}
