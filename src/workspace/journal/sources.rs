//! The journal's sources. One that fails keeps what it had found and adds a warning.

use indexmap::IndexMap;
use rayon::prelude::*;

use super::{Activity, Learnt, LockedPhase, MergeRequest, Section, commits, jira, slack, transcripts};
use crate::config::ManagedRepo;
use crate::config::settings::{GitHub, Google, ICal, Jira, Named, Settings, Slack};
use crate::error::Result;
use crate::repo::Repo;
use crate::workspace::calendar::{google, ical};
use crate::workspace::day::Day;
use crate::workspace::http::Connector;
use crate::workspace::pulls::Forge;
use crate::workspace::secrets::example;
use crate::{gate, process, text};

const MAX_DESCRIPTION: usize = 300;
const MAX_WORKERS: usize = 8;
const LISTED_REPOS: usize = 5;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Google(&'a Google),
    ICal(&'a ICal),
    Commits,
    Forge(Forge<'a>),
    Jira(&'a Jira),
    Slack(&'a Slack),
    Transcripts,
    Learning,
    Phases,
}

impl<'a> Source<'a> {
    pub fn all(settings: &'a Settings) -> Vec<Self> {
        let services = &settings.integrations;
        (services.google.iter().map(Self::Google))
            .chain(services.ical.iter().map(Self::ICal))
            .chain(Forge::all(services).into_iter().map(Self::Forge))
            .chain(services.jira.iter().map(Self::Jira))
            .chain(services.slack.iter().map(Self::Slack))
            .chain([Self::Commits, Self::Transcripts, Self::Learning, Self::Phases])
            .collect()
    }

    pub fn section(self) -> Section {
        match self {
            Self::Google(_) | Self::ICal(_) => Section::Calendar,
            Self::Commits => Section::Commits,
            Self::Forge(_) => Section::Mrs,
            Self::Jira(_) => Section::Jira,
            Self::Slack(_) => Section::Slack,
            Self::Transcripts => Section::Worklog,
            Self::Learning => Section::Learning,
            Self::Phases => Section::Phases,
        }
    }

    pub fn gather(self, connector: &Connector, day: &Day) -> Activity {
        let mut found = Activity::default();
        let (label, outcome) = match self {
            Self::Google(it) => (it.label(), google::events(connector, it, day, &mut found.calendar)),
            Self::ICal(it) => (it.label(), ical::events(connector, it, day, &mut found.calendar)),
            Self::Commits => ("commits".into(), own_commits(connector, day, &mut found)),
            Self::Forge(it) => (it.label(), merge_requests(connector, it, day, &mut found.mrs)),
            Self::Jira(it) => (it.label(), jira::issues(connector, it, day, &mut found.jira)),
            Self::Slack(it) => (it.label(), slack::mentions(connector, it, day, &mut found.slack)),
            Self::Transcripts => {
                ("worklog".into(), transcripts::sessions(connector, day, &mut found.worklog))
            }
            Self::Learning => ("learning".into(), learnt(connector, day).map(|all| found.learning = all)),
            Self::Phases => ("phases".into(), locked_phases(connector.settings, day, &mut found)),
        };
        found.warnings.extend(outcome.err().map(|error| error.to_string()));
        found.warnings.iter_mut().for_each(|warning| *warning = format!("{label}: {warning}"));
        found
    }
}

/// The sections that nothing feeds, each with a setting that would.
pub fn unconfigured(settings: &Settings) -> impl Iterator<Item = (Section, String)> {
    let services = &settings.integrations;
    let sections = [
        (Section::Calendar, services.google.is_empty() && services.ical.is_empty(), example::<ICal>("work")),
        (
            Section::Commits,
            settings.repos.is_empty() && settings.repo_dirs.is_empty(),
            "repo_dirs: [~/dev]".into(),
        ),
        (Section::Mrs, Forge::all(services).is_empty(), example::<GitHub>("work")),
        (Section::Jira, services.jira.is_empty(), example::<Jira>("work")),
        (Section::Slack, services.slack.is_empty(), example::<Slack>("work")),
    ];
    sections.into_iter().filter(|(_, is_empty, _)| *is_empty).map(|(section, _, setting)| (section, setting))
}

fn merge_requests(
    connector: &Connector,
    forge: Forge,
    day: &Day,
    found: &mut Vec<MergeRequest>,
) -> Result<()> {
    let mut pulls = Vec::new();
    let outcome = forge.work_of(connector, day, &mut pulls);
    found.extend(pulls.into_iter().map(|pull| MergeRequest {
        project: pull.project().to_owned(),
        title: pull.title,
        url: pull.url,
        host: forge.host().to_owned(),
        state: pull.state,
        draft: pull.draft,
    }));
    outcome
}

#[cfg(not(feature = "learning"))]
fn learnt(_: &Connector, _: &Day) -> Result<Vec<Learnt>> {
    Ok(Vec::new())
}

#[cfg(feature = "learning")]
fn learnt(connector: &Connector, day: &Day) -> Result<Vec<Learnt>> {
    let entries =
        crate::learning::Deck::new(&connector.settings.learning, day.zone.clone())?.added_on(day.date)?;
    let mask = connector.secrets.mask();
    let brief = |text: &str| text::shorten(&mask.text(text), MAX_DESCRIPTION).into_owned();
    let contents = entries.iter().map(|entry| &entry.content);
    Ok(contents
        .map(|content| Learnt { topic: brief(&content.topic), description: brief(&content.description) })
        .collect())
}

fn own_commits(connector: &Connector, day: &Day, found: &mut Activity) -> Result<()> {
    let managed = crate::config::managed_repos(connector.settings)?;
    found.warnings.extend(managed.warnings);
    let authored = |repo: &ManagedRepo| commits::authored(connector, &repo.name, &repo.path, day);
    found.commits = in_each(&managed.repos, authored, &mut found.warnings)?;
    commits::arrange(&mut found.commits);
    Ok(())
}

fn locked_phases(settings: &Settings, day: &Day, found: &mut Activity) -> Result<()> {
    let locked = |repo: &ManagedRepo| {
        let receipts = gate::locked_during(&Repo::open(&repo.path)?, day.start..day.end)?.into_iter();
        let phases = receipts.map(|it| LockedPhase {
            repo: repo.name.clone(),
            id: it.id,
            name: it.name,
            time: day.local(it.locked_at),
        });
        Ok(phases.collect())
    };
    found.phases = in_each(&crate::config::managed_repos(settings)?.repos, locked, &mut found.warnings)?;
    Ok(())
}

/// Repositories that fail in the same way share one warning.
fn in_each<T: Send>(
    repos: &[ManagedRepo],
    find: impl Fn(&ManagedRepo) -> Result<Vec<T>> + Sync,
    warnings: &mut Vec<String>,
) -> Result<Vec<T>> {
    let cloned = repos.par_iter().filter(|repo| repo.cloned);
    let workers = process::own_workers(repos.len().clamp(1, MAX_WORKERS))?;
    let outcomes: Vec<_> = workers.install(|| cloned.map(|repo| (&repo.name, find(repo))).collect());
    let (mut found, mut failures) = (Vec::new(), IndexMap::<String, Vec<&str>>::new());
    for (name, outcome) in outcomes {
        match outcome {
            Ok(items) => found.extend(items),
            Err(error) => failures.entry(error.to_string()).or_default().push(name),
        }
    }
    warnings.extend(failures.into_iter().map(|(error, names)| match names.split_at_checked(LISTED_REPOS) {
        Some((listed, more @ [_, ..])) => format!("{} and {} more: {error}", listed.join(", "), more.len()),
        _ => format!("{}: {error}", names.join(", ")),
    }));
    Ok(found)
}
