//! Each service's documented behaviour: its authentication, filters, paging and errors.

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::mock::{Handler, Request, Response};

pub const TOKEN: &str = "planted-7f3a/9c+41=e8b2d6";
pub const ACCESS_TOKEN: &str = "granted-52c1d0aa97";
pub const EMAIL: &str = "test@example.com";

#[derive(Clone)]
pub struct Pull {
    pub number: usize,
    pub roles: &'static [&'static str],
    /// `opened`, `merged` or `closed`.
    pub state: &'static str,
    pub created: Timestamp,
    pub updated: Timestamp,
}

impl Pull {
    /// A higher number was updated later.
    pub fn open(number: usize, roles: &'static [&'static str]) -> Self {
        let created = Timestamp::from_second(1_700_000_000 + number as i64).unwrap();
        Self { number, roles, state: "opened", created, updated: created }
    }

    pub fn own(number: usize, state: &'static str, created: &str, updated: &str) -> Self {
        Self { number, roles: &["author"], state, created: at(created), updated: at(updated) }
    }

    fn merged(&self) -> Option<Timestamp> {
        (self.state == "merged").then_some(self.updated)
    }
}

pub fn at(text: &str) -> Timestamp {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// One numbered page, with a link if more follow.
fn page<T>(all: Vec<T>, request: &Request, body: impl FnOnce(Vec<T>) -> Value) -> Response {
    let (number, size) = (request.number("page", 1), request.number("per_page", 30).min(100));
    let more = all.len() > number * size;
    let response = Response::json(200, body(all.into_iter().skip((number - 1) * size).take(size).collect()));
    let link = |relation, page| {
        format!("<http://{}{}?page={page}>; rel=\"{relation}\"", request.header("host"), request.path)
    };
    response.header("Link", if more { link("next", number + 1) } else { link("first", 1) })
}

/// Enterprise Server's paths.
pub fn github(pulls: Vec<Pull>) -> impl Handler {
    move |request: &Request| match request.path.as_str() {
        _ if request.header("user-agent").is_empty() => {
            Response::text(403, "Request forbidden by administrative rules.")
        }
        _ if request.header("authorization") != format!("Bearer {TOKEN}") => {
            Response::json(401, json!({"message": "Bad credentials"}))
        }
        "/api/v3/user" => Response::json(200, json!({"login": "me"})),
        "/api/v3/search/issues" => {
            let fits = |pull: &&Pull| request.get("q").split(' ').all(|term| github_term(pull, term));
            let found: Vec<_> = pulls.iter().filter(fits).map(github_item).collect();
            let total = found.len();
            let reachable = found.into_iter().take(1000).collect();
            page(
                reachable,
                request,
                |items| json!({"total_count": total, "incomplete_results": false, "items": items}),
            )
        }
        _ => Response::json(404, json!({"message": "Not Found"})),
    }
}

fn github_term(pull: &Pull, term: &str) -> bool {
    let within = |range: &str, instant| {
        range.split_once("..").is_some_and(|(from, to)| (at(from)..=at(to)).contains(&instant))
    };
    match term.split_once(':').unwrap() {
        ("is", "pr") | ("archived", "false") => true,
        ("is", "open") => pull.state == "opened",
        ("review-requested", "@me") => pull.roles.contains(&"reviewer"),
        (role @ ("author" | "assignee"), "@me") => pull.roles.contains(&role),
        ("created", range) => within(range, pull.created),
        ("merged", range) => pull.merged().is_some_and(|merged| within(range, merged)),
        _ => panic!("GitHub would not understand {term}"),
    }
}

fn github_item(pull: &Pull) -> Value {
    json!({
        "number": pull.number, "title": format!("Change {}", pull.number), "draft": pull.number == 1,
        "html_url": format!("https://code.example/acme/api/pull/{}", pull.number),
        "repository_url": "https://code.example/api/v3/repos/acme/api", "user": {"login": "me"},
        "state": if pull.state == "opened" { "open" } else { "closed" },
        "created_at": pull.created, "updated_at": pull.updated, "pull_request": {"merged_at": pull.merged()},
    })
}

pub fn gitlab(pulls: Vec<Pull>) -> impl Handler {
    move |request: &Request| match request.path.as_str() {
        _ if request.header("private-token") != TOKEN => {
            Response::json(401, json!({"error": "invalid_token", "error_description": "Token is expired."}))
        }
        "/api/v4/user" => Response::json(200, json!({"username": "me"})),
        "/api/v4/merge_requests" => {
            let role = match (request.get("scope"), request.get("reviewer_username")) {
                ("created_by_me" | "", "") => "author",
                ("assigned_to_me", "") => "assignee",
                ("all", "me") => "reviewer",
                _ => return Response::json(400, json!({"error": "scope does not have a valid value"})),
            };
            let bound = |name, holds: &dyn Fn(Timestamp) -> bool| {
                request.get(name).is_empty() || holds(at(request.get(name)))
            };
            let fits = |pull: &&Pull| {
                pull.roles.contains(&role)
                    && ["all", pull.state].contains(&request.get("state"))
                    && bound("created_after", &|limit| pull.created >= limit)
                    && bound("created_before", &|limit| pull.created <= limit)
                    && bound("updated_after", &|limit| pull.updated >= limit)
            };
            page(pulls.iter().filter(fits).map(gitlab_item).collect(), request, Value::from)
        }
        _ => Response::json(404, json!({"error": "404 Not Found"})),
    }
}

fn gitlab_item(pull: &Pull) -> Value {
    json!({
        "iid": pull.number, "project_id": 7, "title": format!("Request {}", pull.number), "state": pull.state,
        "web_url": format!("https://lab.example/acme/team/web/-/merge_requests/{}", pull.number),
        "references": {"full": format!("acme/team/web!{}", pull.number)}, "author": {"username": "me"},
        "draft": false, "detailed_merge_status": "mergeable",
        "created_at": pull.created, "updated_at": pull.updated, "merged_at": pull.merged(),
    })
}

/// Both Cloud and Data Center, for a profile in Tokyo. Issue `ACME-N` was updated at the Nth instant.
pub fn jira(updates: Vec<Timestamp>) -> impl Handler {
    move |request: &Request| {
        let is_cloud = request.path.starts_with("/rest/api/3/");
        let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("{EMAIL}:{TOKEN}")));
        let is_known =
            request.header("authorization") == if is_cloud { basic } else { format!("Bearer {TOKEN}") };
        match (request.path.as_str(), is_known) {
            ("/rest/api/3/myself" | "/rest/api/2/myself", true) => {
                Response::json(200, json!({"displayName": "Me", "timeZone": "Asia/Tokyo"}))
            }
            ("/rest/api/3/myself" | "/rest/api/2/myself", false) => {
                Response::text(401, "Client must be authenticated to access this resource.")
            }
            (_, false) => jira_as_to_a_stranger(),
            ("/rest/api/3/search/jql" | "/rest/api/2/search", true) => {
                jira_search(&updates, request, is_cloud)
            }
            _ => Response::json(
                410,
                json!({"errorMessages": ["The requested API has been removed."], "errors": {}}),
            ),
        }
    }
}

pub fn jira_as_to_a_stranger() -> Response {
    Response::json(200, json!({"issues": [], "isLast": true}))
        .header("X-Seraph-LoginReason", "AUTHENTICATED_FAILED")
}

/// Pages are shorter than was asked for.
fn jira_search(updates: &[Timestamp], request: &Request, is_cloud: bool) -> Response {
    let bound = |clause: &str| {
        let literal =
            request.get("jql").split(clause).nth(1).and_then(|rest| rest.split('"').nth(1)).unwrap();
        TimeZone::get("Asia/Tokyo").unwrap().to_timestamp(literal.parse::<DateTime>().unwrap()).unwrap()
    };
    let range = bound("updated >=")..bound("updated <");
    let issue = |number: usize| match request.get("fields").contains("summary") {
        true => {
            json!({"key": format!("ACME-{number}"), "fields": {"summary": "Fix it", "status": {"name": "Done"}}})
        }
        false => json!({"id": number.to_string()}),
    };
    let found: Vec<_> = updates
        .iter()
        .zip(1..)
        .filter(|(updated, _)| range.contains(updated))
        .map(|(_, n)| issue(n))
        .collect();
    let start = request.number(if is_cloud { "nextPageToken" } else { "startAt" }, 0);
    let issues: Vec<_> = found.iter().skip(start).take(2).collect();
    let next = (start + 2 < found.len()).then(|| (start + 2).to_string());
    Response::json(
        200,
        if is_cloud {
            json!({"issues": issues, "nextPageToken": next})
        } else {
            json!({"issues": issues, "total": found.len()})
        },
    )
}

/// For a profile in Honolulu, with two messages to a page.
pub fn slack(messages: Vec<(Timestamp, String)>) -> impl Handler {
    move |request: &Request| {
        let refuse = |error: &str| Response::json(200, json!({"ok": false, "error": error}));
        match (
            request.path.as_str(),
            request.header("authorization").strip_prefix("Bearer ").unwrap_or_default(),
        ) {
            ("/auth.test", TOKEN | "xoxb-bot") => {
                Response::json(200, json!({"ok": true, "user_id": "U1", "user": "me"}))
            }
            ("/search.messages", TOKEN) => slack_search(&messages, request),
            (_, "xoxb-bot") => refuse("not_allowed_token_type"),
            _ => refuse("invalid_auth"),
        }
    }
}

fn slack_search(messages: &[(Timestamp, String)], request: &Request) -> Response {
    let fits = |(sent, text): &&(Timestamp, String)| {
        let date = TimeZone::get("Pacific/Honolulu").unwrap().to_datetime(*sent).date();
        request.get("query").split(' ').all(|term| match term.split_once(':') {
            Some(("after", limit)) => date > limit.parse::<Date>().unwrap(),
            Some(("before", limit)) => date < limit.parse::<Date>().unwrap(),
            _ => text.contains(term),
        })
    };
    let found: Vec<_> = messages.iter().filter(fits).collect();
    let matches = found.iter().skip((request.number("page", 1) - 1) * 2).take(2).map(|(sent, text)| {
        json!({
            "ts": format!("{}.000100", sent.as_second()), "text": text, "user": "U2", "username": "colleague",
            "channel": {"id": "C1", "name": "ops"}, "permalink": format!("https://chat.example/p{}", sent.as_second()),
        })
    });
    let messages =
        json!({"matches": matches.collect::<Vec<_>>(), "paging": {"pages": found.len().div_ceil(2)}});
    Response::json(200, json!({"ok": true, "messages": messages}))
}

/// The token endpoint and the API. Each inner list is one page.
pub fn google(pages: Vec<Vec<Value>>) -> impl Handler {
    move |request: &Request| match (request.method.as_str(), request.path.as_str()) {
        ("POST", "/token")
            if request.get("grant_type") == "refresh_token" && request.get("refresh_token") == TOKEN =>
        {
            Response::json(200, json!({"access_token": ACCESS_TOKEN, "expires_in": 3599}))
        }
        ("POST", "/token") => Response::json(
            400,
            json!({"error": "invalid_grant", "error_description": "Token has been expired or revoked."}),
        ),
        _ if request.header("authorization") != format!("Bearer {ACCESS_TOKEN}") => {
            Response::json(401, json!({"error": {"code": 401, "message": "Invalid Credentials"}}))
        }
        ("GET", "/calendars/primary/events" | "/calendars/team%23one%40example.com/events") => {
            assert!(
                request.get("singleEvents") == "true"
                    && at(request.get("timeMin")) < at(request.get("timeMax"))
            );
            let index = request.number("pageToken", 0);
            let next = (index + 1 < pages.len()).then(|| (index + 1).to_string());
            Response::json(200, json!({"items": pages[index], "nextPageToken": next}))
        }
        _ => Response::json(404, json!({"error": {"code": 404, "message": "Not Found"}})),
    }
}

/// The file that Google's tools write after consent.
pub fn google_grant(url: &str, refresh_token: &str) -> String {
    let token_uri = format!("{url}/token");
    json!({"client_id": "id", "client_secret": "shared-0c5e71", "refresh_token": refresh_token, "token_uri": token_uri}).to_string()
}
