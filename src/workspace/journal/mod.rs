//! One day's activity, gathered from every source at once. Gathering writes nothing.

mod commits;
pub mod daily_note;
pub mod jira;
mod moment;
mod note_template;
pub mod slack;
mod sources;
pub mod transcripts;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::commits::Commit;
use self::daily_note::DailyNote;
use self::sources::Source;
use super::calendar::{self, Event};
use super::concurrently;
use super::day::Day;
use super::http::Connector;
use super::pulls::State;
use crate::error::Result;
use crate::plan::PhaseId;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Calendar,
    Commits,
    Mrs,
    Jira,
    Slack,
    Worklog,
    Learning,
    Phases,
}

#[derive(Serialize, JsonSchema)]
pub struct Journal {
    pub date: String,
    pub time_zone: Option<String>,
    /// Null without a vault.
    pub note_path: Option<String>,
    pub note_exists: bool,
    #[serde(flatten)]
    pub activity: Activity,
    /// The sections that have no source, each with the setting that would give it one.
    pub unconfigured: BTreeMap<Section, String>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Activity {
    pub calendar: Vec<Event>,
    pub commits: Vec<Commit>,
    /// Pull and merge requests opened or merged that day.
    pub mrs: Vec<MergeRequest>,
    pub jira: Vec<jira::Issue>,
    pub slack: Vec<slack::Mention>,
    /// Claude Code sessions.
    pub worklog: Vec<transcripts::Session>,
    pub learning: Vec<Learnt>,
    /// Phases locked that day.
    pub phases: Vec<LockedPhase>,
    /// Sources that failed, or gave only part of their answer.
    pub warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct MergeRequest {
    pub project: String,
    pub title: String,
    pub url: String,
    pub host: String,
    pub state: State,
    pub draft: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Learnt {
    pub topic: String,
    pub description: String,
}

#[derive(Serialize, JsonSchema)]
pub struct LockedPhase {
    pub repo: String,
    pub id: PhaseId,
    pub name: String,
    pub time: String,
}

/// With `only`, the other sections stay empty and their sources are not asked.
pub fn gather(connector: &Connector, day: &Day, only: Option<Section>) -> Result<Journal> {
    let settings = connector.settings;
    let is_wanted = |section: Section| only.is_none_or(|only| only == section);
    let sources = Source::all(settings).into_iter().filter(|source| is_wanted(source.section()));
    let mut activity = Activity::default();
    for part in concurrently(sources, |source| source.gather(connector, day)) {
        activity.extend(part);
    }
    connector.cancel.check()?;
    let mask = connector.secrets.mask();
    calendar::arrange(&mut activity.calendar, &mask);
    activity.slack.sort_by_key(|mention| mention.sent);

    let note = settings.notes.vault.as_ref().map(|_| DailyNote::locate(settings, day.date)).transpose();
    let note = note.map_err(|error| activity.warnings.push(format!("daily note: {error}"))).ok().flatten();
    let location = note.map(|note| note.location());
    activity.warnings.iter_mut().for_each(|warning| *warning = mask.text(warning));
    Ok(Journal {
        date: day.date.to_string(),
        time_zone: day.zone.iana_name().map(str::to_owned),
        note_exists: location.as_ref().is_some_and(|path| path.is_file()),
        note_path: location.map(|path| path.to_string_lossy().into_owned()),
        activity,
        unconfigured: sources::unconfigured(settings).filter(|(section, _)| is_wanted(*section)).collect(),
    })
}

impl Activity {
    fn extend(&mut self, other: Self) {
        let Self { calendar, commits, mrs, jira, slack, worklog, learning, phases, warnings } = other;
        self.calendar.extend(calendar);
        self.commits.extend(commits);
        self.mrs.extend(mrs);
        self.jira.extend(jira);
        self.slack.extend(slack);
        self.worklog.extend(worklog);
        self.learning.extend(learning);
        self.phases.extend(phases);
        self.warnings.extend(warnings);
    }
}
