//! GitHub's issue search, which covers pull requests too.

use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;

use super::{Client, Place, Pull, Role, Search, State};
use crate::config::settings::GitHub;
use crate::error::{Code, Error, Result};
use crate::workspace::http::{Connector, Service, follow_pages};

/// What GitHub asks of a client that it throttles without naming a time.
const BACKOFF: Duration = Duration::from_secs(60);
const MAX_RESULTS: usize = 1000;

pub struct Api<'a>(Service<'a>);

#[derive(Deserialize)]
struct Page {
    #[serde(default)]
    total_count: usize,
    #[serde(default)]
    incomplete_results: bool,
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    number: u64,
    title: String,
    html_url: String,
    repository_url: String,
    state: String,
    draft: Option<bool>,
    user: Option<User>,
    created_at: Timestamp,
    updated_at: Timestamp,
    pull_request: Option<Merge>,
}

#[derive(Deserialize)]
struct User {
    login: String,
}

#[derive(Deserialize)]
struct Merge {
    merged_at: Option<Timestamp>,
}

impl<'a> Api<'a> {
    pub fn connect(connector: &'a Connector, instance: &GitHub) -> Result<Self> {
        let token = connector.secrets.reveal(&instance.token, instance.op_account.as_deref())?;
        let service = (connector.service(&instance.base_url).with_bearer(&token).with_backoff(BACKOFF))
            .with_header("Accept", "application/vnd.github+json")
            .with_header("X-GitHub-Api-Version", "2022-11-28");
        Ok(Self(service))
    }
}

impl Client for Api<'_> {
    fn user_name(&self) -> Result<String> {
        Ok(self.0.get::<User>("/user", &[])?.body.login)
    }

    fn search(&self, search: Search, found: &mut dyn FnMut(Pull)) -> Result<()> {
        let terms = terms(search);
        let (mut total, mut incomplete) = (0, false);
        follow_pages(|number| {
            let page = number.to_string();
            let query = [("q", terms.as_str()), ("sort", "updated"), ("per_page", "100"), ("page", &page)];
            let reply = self.0.get::<Page>("/search/issues", &query)?;
            let more = reply.links_to_next_page();
            total = reply.body.total_count;
            incomplete |= reply.body.incomplete_results;
            reply.body.items.into_iter().map(Pull::from).for_each(&mut *found);
            Ok(more)
        })?;
        let cut = |message: String| Err(Error::new(Code::LIMIT_EXCEEDED, message));
        match (incomplete, total > MAX_RESULTS) {
            (true, _) => cut("GitHub's search ran out of time, so some may be missing".into()),
            (_, true) => cut(format!("GitHub's search gives only {MAX_RESULTS} of {total} results")),
            _ => Ok(()),
        }
    }
}

fn terms(search: Search) -> String {
    let open = |qualifier| format!("is:pr is:open archived:false {qualifier}:@me");
    let (qualifier, day) = match search {
        Search::Open(Role::Author) => return open("author"),
        Search::Open(Role::Assignee) => return open("assignee"),
        Search::Open(Role::Reviewer) => return open("review-requested"),
        Search::CreatedOn(day) => ("created", day),
        Search::MergedOn(day) => ("merged", day),
    };
    format!("is:pr author:@me {qualifier}:{}..{}", day.local(day.start), day.local(day.end))
}

impl From<Item> for Pull {
    fn from(item: Item) -> Self {
        let mut parts = item.repository_url.rsplit('/');
        let (name, owner) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let merged_at = item.pull_request.and_then(|merge| merge.merged_at);
        Self {
            place: Place::GitHub { number: item.number, repo: format!("{owner}/{name}") },
            title: item.title,
            url: item.html_url,
            draft: item.draft.unwrap_or(false),
            author: item.user.map(|user| user.login),
            roles: Vec::new(),
            updated_at: item.updated_at,
            state: match merged_at {
                Some(_) => State::Merged,
                None if item.state == "open" => State::Opened,
                None => State::Closed,
            },
            created_at: item.created_at,
            merged_at,
        }
    }
}
