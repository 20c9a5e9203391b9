//! Pull requests on GitHub and merge requests on GitLab.

mod github;
mod gitlab;

use indexmap::IndexMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::day::Day;
use super::http::Connector;
use crate::config::settings::{GitHub, GitLab, Integrations, Named};
use crate::error::{Code, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Author,
    Assignee,
    Reviewer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Opened,
    Merged,
    Closed,
}

/// Each service keeps its own words for where a request is.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Place {
    GitHub { number: u64, repo: String },
    GitLab { iid: u64, project: String, status: Option<String> },
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Pull {
    #[serde(flatten)]
    pub place: Place,
    pub title: String,
    pub url: String,
    pub draft: bool,
    pub author: Option<String>,
    /// Why it concerns the user.
    pub roles: Vec<Role>,
    #[schemars(with = "String")]
    pub updated_at: Timestamp,
    #[serde(skip)]
    pub state: State,
    #[serde(skip)]
    pub created_at: Timestamp,
    #[serde(skip)]
    pub merged_at: Option<Timestamp>,
}

impl Pull {
    pub fn project(&self) -> &str {
        let (Place::GitHub { repo: project, .. } | Place::GitLab { project, .. }) = &self.place;
        project
    }

    /// Merged that day, or opened that day and not abandoned since.
    fn is_work_of(&self, day: &Day) -> bool {
        self.merged_at.is_some_and(|merged| day.contains(merged))
            || day.contains(self.created_at) && self.state != State::Closed
    }
}

/// Which of the user's requests a search asks for.
#[derive(Clone, Copy)]
enum Search<'a> {
    Open(Role),
    CreatedOn(&'a Day),
    MergedOn(&'a Day),
}

trait Client {
    fn user_name(&self) -> Result<String>;

    /// Hands over each page as it arrives, so that a later failure loses nothing.
    fn search(&self, search: Search, found: &mut dyn FnMut(Pull)) -> Result<()>;
}

/// One configured instance of either service.
#[derive(Clone, Copy)]
pub enum Forge<'a> {
    GitHub(&'a GitHub),
    GitLab(&'a GitLab),
}

impl<'a> Forge<'a> {
    pub fn all(integrations: &'a Integrations) -> Vec<Self> {
        let github = integrations.github.iter().map(Self::GitHub);
        github.chain(integrations.gitlab.iter().map(Self::GitLab)).collect()
    }

    /// The service and the instance's name.
    pub fn identity(self) -> (&'static str, &'a str) {
        match self {
            Self::GitHub(instance) => (GitHub::SERVICE, instance.name()),
            Self::GitLab(instance) => (GitLab::SERVICE, instance.name()),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::GitHub(instance) => instance.label(),
            Self::GitLab(instance) => instance.label(),
        }
    }

    pub fn host(self) -> &'a str {
        match self {
            Self::GitHub(instance) => instance.web_host(),
            Self::GitLab(instance) => instance.base_url.host(),
        }
    }

    pub fn user_name(self, connector: &Connector) -> Result<String> {
        self.connect(connector)?.user_name()
    }

    /// The open requests in which the user has one of these roles, each once.
    pub fn open(self, connector: &Connector, roles: &[Role], pulls: &mut Vec<Pull>) -> Result<()> {
        self.run(connector, roles.iter().copied().map(Search::Open), pulls)
    }

    /// The requests that the user opened or had merged on a day.
    pub fn work_of(self, connector: &Connector, day: &Day, pulls: &mut Vec<Pull>) -> Result<()> {
        let outcome = self.run(connector, [Search::CreatedOn(day), Search::MergedOn(day)], pulls);
        // The searches are wider than the day: their bounds are inclusive, or only approximate.
        pulls.retain(|pull| pull.is_work_of(day));
        outcome
    }

    /// One search at a time, as GitHub asks. A list that is merely cut short does not stop the rest.
    fn run<'d>(
        self,
        connector: &Connector,
        searches: impl IntoIterator<Item = Search<'d>>,
        pulls: &mut Vec<Pull>,
    ) -> Result<()> {
        let client = self.connect(connector)?;
        let mut by_url = IndexMap::new();
        let mut outcome = Ok(());
        for search in searches {
            let searched = client.search(search, &mut |pull| {
                let roles = &mut by_url.entry(pull.url.clone()).or_insert(pull).roles;
                if let Search::Open(role) = search
                    && !roles.contains(&role)
                {
                    roles.push(role);
                }
            });
            if let Err(error) = searched {
                let is_only_cut = error.code() == Code::LIMIT_EXCEEDED;
                outcome = Err(error);
                if !is_only_cut {
                    break;
                }
            }
        }
        let mask = connector.secrets.mask();
        pulls.extend(by_url.into_values().map(|pull| Pull { title: mask.text(&pull.title), ..pull }));
        outcome
    }

    fn connect<'c>(self, connector: &'c Connector<'c>) -> Result<Box<dyn Client + 'c>> {
        Ok(match self {
            Self::GitHub(instance) => Box::new(github::Api::connect(connector, instance)?),
            Self::GitLab(instance) => Box::new(gitlab::Api::connect(connector, instance)?),
        })
    }
}
