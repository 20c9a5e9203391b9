//! GitLab's instance-wide list of merge requests.

use jiff::Timestamp;
use serde::Deserialize;

use super::{Client, Place, Pull, Role, Search, State};
use crate::config::settings::GitLab;
use crate::error::Result;
use crate::workspace::http::{Connector, Service, follow_pages};

pub struct Api<'a>(Service<'a>);

#[derive(Deserialize)]
struct Item {
    iid: u64,
    title: String,
    web_url: String,
    state: String,
    references: References,
    author: Option<User>,
    #[serde(default)]
    draft: bool,
    detailed_merge_status: Option<String>,
    merge_status: Option<String>,
    created_at: Timestamp,
    updated_at: Timestamp,
    merged_at: Option<Timestamp>,
}

#[derive(Deserialize)]
struct References {
    /// `group/project!1`
    full: String,
}

#[derive(Deserialize)]
struct User {
    username: String,
}

impl<'a> Api<'a> {
    pub fn connect(connector: &'a Connector, instance: &GitLab) -> Result<Self> {
        let token = connector.secrets.reveal(&instance.token, instance.op_account.as_deref())?;
        let root = instance.base_url.as_str().trim_end_matches("/api/v4");
        Ok(Self(connector.service(format!("{root}/api/v4")).with_header("PRIVATE-TOKEN", token)))
    }

    fn filters(&self, search: Search) -> Result<Vec<(&'static str, String)>> {
        let (state, scope, mut filters) = match search {
            Search::Open(Role::Author) => ("opened", "created_by_me", vec![]),
            Search::Open(Role::Assignee) => ("opened", "assigned_to_me", vec![]),
            // Only recent servers know `scope=reviews_for_me`.
            Search::Open(Role::Reviewer) => ("opened", "all", vec![("reviewer_username", self.user_name()?)]),
            Search::CreatedOn(day) => {
                let bounds =
                    vec![("created_after", day.start.to_string()), ("created_before", day.end.to_string())];
                ("all", "created_by_me", bounds)
            }
            // A merge is an update too. Old servers lack `merged_after`, and gitlab.com times out on it.
            Search::MergedOn(day) => {
                let bounds =
                    vec![("updated_after", day.start.to_string()), ("created_before", day.end.to_string())];
                ("merged", "created_by_me", bounds)
            }
        };
        filters.extend([("state", state.to_owned()), ("scope", scope.to_owned())]);
        Ok(filters)
    }
}

impl Client for Api<'_> {
    fn user_name(&self) -> Result<String> {
        Ok(self.0.get::<User>("/user", &[])?.body.username)
    }

    fn search(&self, search: Search, found: &mut dyn FnMut(Pull)) -> Result<()> {
        let filters = self.filters(search)?;
        follow_pages(|number| {
            let page = number.to_string();
            let mut query = vec![("per_page", "100"), ("page", page.as_str())];
            query.extend(filters.iter().map(|(name, value)| (*name, value.as_str())));
            let reply = self.0.get::<Vec<Item>>("/merge_requests", &query)?;
            let more = reply.links_to_next_page()
                || reply.header("x-next-page").is_some_and(|next| !next.is_empty());
            reply.body.into_iter().map(Pull::from).for_each(&mut *found);
            Ok(more)
        })
    }
}

impl From<Item> for Pull {
    fn from(item: Item) -> Self {
        let project = item.references.full.split('!').next().unwrap_or_default().to_owned();
        Self {
            place: Place::GitLab {
                iid: item.iid,
                project,
                status: item.detailed_merge_status.or(item.merge_status),
            },
            title: item.title,
            url: item.web_url,
            draft: item.draft,
            author: item.author.map(|user| user.username),
            roles: Vec::new(),
            updated_at: item.updated_at,
            state: match item.state.as_str() {
                "merged" => State::Merged,
                "closed" => State::Closed,
                _ => State::Opened,
            },
            created_at: item.created_at,
            merged_at: item.merged_at,
        }
    }
}
