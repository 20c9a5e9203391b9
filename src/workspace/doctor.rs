//! Tries everything that the user has configured, as the tools would use it.

use schemars::JsonSchema;
use serde::Serialize;

use super::calendar::{google, ical};
use super::day::Day;
use super::http::Connector;
use super::journal::daily_note::DailyNote;
use super::journal::{jira, slack, transcripts};
use super::pulls::Forge;
use super::{concurrently, notes};
use crate::config::settings::{GitHub, GitLab, Google, ICal, Jira, Named, Slack};
use crate::error::{Code, Error, Result};
use crate::repo::git;
use crate::text;

/// The first git with `log --since-as-filter`.
const OLDEST_GIT: [u32; 2] = [2, 37];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    Failed,
    /// Not configured, which is no fault.
    Off,
}

#[derive(Serialize, JsonSchema)]
pub struct Diagnosis {
    pub name: String,
    pub status: Health,
    pub detail: String,
    pub help: Option<String>,
}

impl Diagnosis {
    pub fn new(name: impl Into<String>, outcome: Result<String>) -> Self {
        let name = name.into();
        match outcome {
            Ok(detail) => Self { name, status: Health::Ok, detail, help: None },
            Err(error) => Self {
                name,
                status: if error.code() == Code::NOT_CONFIGURED { Health::Off } else { Health::Failed },
                detail: error.message().to_owned(),
                help: error.help().map(str::to_owned),
            },
        }
    }
}

type Probe<'a> = (String, Box<dyn FnOnce() -> Result<String> + Send + 'a>);

fn probe<'a>(name: impl Into<String>, run: impl FnOnce() -> Result<String> + Send + 'a) -> Probe<'a> {
    (name.into(), Box::new(run))
}

pub fn examine(connector: &Connector) -> Result<Vec<Diagnosis>> {
    let day = Day::parse(None, connector.settings.journal.zone())?;
    let probes = local_probes(connector, &day).into_iter().chain(service_probes(connector, &day));
    let mut checks = concurrently(probes, |(name, run)| Diagnosis::new(name, run()));
    let mask = connector.secrets.mask();
    checks.iter_mut().for_each(|check| check.detail = mask.text(&check.detail));
    checks.sort_by_key(|check| check.status == Health::Off);
    Ok(checks)
}

fn local_probes<'a>(connector: &'a Connector, day: &'a Day) -> Vec<Probe<'a>> {
    let settings = connector.settings;
    vec![
        probe("git", git_version),
        probe("repos", || {
            let crate::config::Managed { repos, warnings } = crate::config::managed_repos(settings)?;
            let cloned = repos.iter().filter(|repo| repo.cloned).count();
            match without(warnings, format!("{cloned} of {} cloned", repos.len()))? {
                _ if repos.is_empty() => {
                    Err(Error::not_configured("no repository is listed", "repo_dirs: [~/dev]"))
                }
                detail => Ok(detail),
            }
        }),
        probe("notes", || {
            let (vault, note) = (notes::vault(settings)?, DailyNote::locate(settings, day.date)?);
            Ok(format!("{}, where today's note is {}", vault.display(), note.path))
        }),
        probe("transcripts", || match transcripts::folder(settings)? {
            Some(folder) => {
                folder.read_dir().map_err(|error| Error::io("list", &folder, &error))?;
                Ok(folder.display().to_string())
            }
            None => Err(Error::not_configured(
                "none from Claude Code were found",
                "journal: {transcripts: FOLDER}",
            )),
        }),
        #[cfg(feature = "learning")]
        probe("learning", || {
            let added =
                crate::learning::Deck::new(&settings.learning, day.zone.clone())?.added_on(day.date)?;
            Ok(format!("{} added today", added.len()))
        }),
    ]
}

fn service_probes<'a>(connector: &'a Connector, day: &'a Day) -> Vec<Probe<'a>> {
    let services = &connector.settings.integrations;
    let signed_in = |name: String| format!("signed in as {name}");
    let today = |gather: &dyn Fn(&mut Vec<_>) -> Result<()>| {
        let mut events = Vec::new();
        gather(&mut events).map(|()| format!("{} in today's calendar", events.len()))
    };
    let environments = connector.settings.secrets.environments.keys().map(|name| {
        let count = move || Ok(format!("{} set", connector.secrets.environment(name)?.len()));
        probe(format!("environment.{name}"), count)
    });
    [
        each(&services.github, move |it: &GitHub| Forge::GitHub(it).user_name(connector).map(signed_in)),
        each(&services.gitlab, move |it: &GitLab| Forge::GitLab(it).user_name(connector).map(signed_in)),
        each(&services.jira, move |it: &Jira| jira::user_name(connector, it).map(signed_in)),
        each(&services.slack, move |it: &Slack| slack::user_name(connector, it).map(signed_in)),
        each(&services.google, move |it: &Google| {
            today(&|events| google::events(connector, it, day, events))
        }),
        each(&services.ical, move |it: &ICal| today(&|events| ical::events(connector, it, day, events))),
        environments.collect(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// A probe for each instance of a service, or one that says how to add the first.
fn each<'a, T: Named + Sync>(
    instances: &'a [T],
    test: impl Fn(&T) -> Result<String> + Send + Copy + 'a,
) -> Vec<Probe<'a>> {
    if instances.is_empty() {
        return vec![probe(T::SERVICE, || {
            // Several such hints show at once, and a file can have the key `integrations` only once.
            let (service, fields) = (T::SERVICE, T::EXAMPLE);
            Err(Error::new(Code::NOT_CONFIGURED, "not configured").with_help(format!(
                "add under `integrations` in your own sentinel.yml: {service}: [{{name: work, {fields}}}]"
            )))
        })];
    }
    let probes = instances.iter().enumerate().map(|(index, instance)| {
        let is_repeated = instances[..index].iter().any(|earlier| earlier.name() == instance.name());
        probe(instance.label(), move || match is_repeated {
            true => {
                Err(Error::new(Code::INVALID_CONFIG, "two instances have this name").with_help("rename one"))
            }
            false => test(instance),
        })
    });
    probes.collect()
}

/// `detail`, unless there are warnings.
pub fn without(warnings: Vec<String>, detail: String) -> Result<String> {
    if warnings.is_empty() { Ok(detail) } else { Err(Error::new(Code::INVALID_CONFIG, warnings.join("; "))) }
}

fn git_version() -> Result<String> {
    let version = text::decode(&git::output(".".as_ref(), &["--version"])?).trim().to_owned();
    let numbers: Vec<u32> = version.split([' ', '.']).filter_map(|part| part.parse().ok()).take(2).collect();
    if numbers.as_slice() < OLDEST_GIT.as_slice() {
        let [major, minor] = OLDEST_GIT;
        return Err(Error::new(Code::GIT, format!("{version} is too old for the journal"))
            .with_help(format!("install git {major}.{minor} or later")));
    }
    Ok(version)
}
