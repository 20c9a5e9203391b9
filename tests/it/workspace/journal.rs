//! The day is 2026-03-29 in Paris, which lasts from 23:00 UTC the evening before to 22:00 UTC.

use serde_json::{Value, json};

use super::mock::{Mock, Request, Response};
use super::services::{self, EMAIL, Pull, TOKEN, at, github, gitlab, google, google_grant, jira, slack};
use super::{assert_says, column, configured};
use crate::support::expect::subset;
use crate::support::{Mcp, Sandbox};

const DATE: &str = "2026-03-29";
const BEFORE: &str = "2026-03-28T22:59:59Z";
const FIRST: &str = "2026-03-28T23:00:00Z";
const NOON: &str = "2026-03-29T10:00:00Z";
const LAST: &str = "2026-03-29T21:59:59Z";
const AFTER: &str = "2026-03-29T22:00:00Z";

fn sandbox(integrations: Value) -> Sandbox {
    configured(&json!({"journal": {"time_zone": "Europe/Paris"}, "integrations": integrations}))
}

fn gather(sandbox: &Sandbox) -> Value {
    Mcp::start(sandbox).call("run_journal_context", json!({"date": DATE}))
}

fn instance(name: &str, url: &str) -> Value {
    json!({"name": name, "base_url": url, "token": "file:~/token"})
}

fn with(mut instance: Value, key: &str, value: impl Into<Value>) -> Value {
    instance[key] = value.into();
    instance
}

fn account(name: &str, mock: &Mock) -> Value {
    json!({"name": name, "base_url": mock.url, "credentials": format!("file:~/{name}.json")})
}

#[apply(test!)]
fn requests_are_those_opened_or_merged_that_day() {
    let pulls = vec![
        Pull::own(1, "opened", BEFORE, NOON),
        Pull::own(2, "opened", FIRST, AFTER),
        Pull::own(3, "closed", NOON, NOON),
        Pull::own(4, "merged", BEFORE, LAST),
        Pull::own(5, "merged", BEFORE, AFTER),
        Pull::own(6, "merged", NOON, NOON),
        Pull::own(7, "opened", AFTER, AFTER),
    ];
    let (hub, lab) = (Mock::serve(github(pulls.clone())), Mock::serve(gitlab(pulls)));
    let reply = gather(&sandbox(
        json!({"github": [instance("a", &format!("{}/api/v3", hub.url))], "gitlab": [instance("b", &lab.url)]}),
    ));
    assert_eq!(
        column(&reply["mrs"], "title"),
        ["Change 2", "Change 6", "Change 4", "Request 2", "Request 6", "Request 4"]
    );
    assert_eq!(column(&reply["mrs"], "state")[..3], ["opened", "merged", "merged"]);
    subset(&json!({"project": "acme/team/web", "host": lab.url[7..]}), &reply["mrs"][3], "$").unwrap();
    assert_eq!(reply["warnings"], json!([]));
}

#[apply(test!)]
fn jira_is_asked_on_the_clock_of_its_profile() {
    let mock = Mock::serve(jira([BEFORE, FIRST, NOON, LAST, AFTER].map(at).into()));
    let cloud = with(with(instance("cloud", &mock.url), "email", EMAIL), "site_url", "acme.example");
    let reply = gather(&sandbox(json!({"jira": [cloud, instance("own", &mock.url)]})));
    assert_eq!(column(&reply["jira"], "key"), ["ACME-2", "ACME-3", "ACME-4"].repeat(2));
    let first = json!({"key": "ACME-2", "summary": "Fix it", "status": "Done", "url": "https://acme.example/browse/ACME-2"});
    assert_eq!((&reply["jira"][0], &reply["warnings"]), (&first, &json!([])));
}

#[apply(test!)]
fn slack_mentions_are_cut_to_the_day_and_made_readable() {
    let messages = [
        (
            LAST,
            "<@U1> and <!subteam^S1|@oncall>: a &lt; b &amp;&amp; see <https://x.example|the log> in <#C2|alerts>",
        ),
        (AFTER, "<@U1> late"),
        (BEFORE, "<@U1> early"),
        (FIRST, "<@U1> first"),
        (NOON, "<!subteam^S1|@oncall> noon"),
        (NOON, "<@U9> someone else"),
    ];
    let mock = Mock::serve(slack(messages.map(|(sent, text)| (at(sent), text.to_owned())).into()));
    let reply = gather(&sandbox(
        json!({"slack": [with(instance("acme", &mock.url), "group_handles", json!(["oncall"]))]}),
    ));
    assert_eq!(
        column(&reply["slack"], "text"),
        ["@me first", "@oncall noon", "@me and @oncall: a < b && see the log in #alerts"]
    );
    assert_eq!(
        column(&reply["slack"], "time"),
        ["2026-03-29T00:00:00+01:00", "2026-03-29T12:00:00+02:00", "2026-03-29T23:59:59+02:00"]
    );
    subset(&json!({"workspace": "acme", "channel": "ops", "user": "colleague"}), &reply["slack"][0], "$")
        .unwrap();
}

#[apply(test!)]
fn google_events_are_followed_past_an_empty_page() {
    let timed = |title: &str, start: &str, end: &str| json!({"summary": title, "start": {"dateTime": start}, "end": {"dateTime": end}});
    let all_day = |title: &str, start: &str, end: &str| json!({"summary": title, "start": {"date": start}, "end": {"date": end}});
    let call = json!({"entryPoints": [{"entryPointType": "phone", "uri": "tel:1"}, {"entryPointType": "video", "uri": "https://call.example/a"}]});
    let pages = vec![
        vec![
            with(timed("Review", NOON, LAST), "conferenceData", call),
            timed("Over by midnight", BEFORE, FIRST),
        ],
        vec![],
        vec![
            all_day("Trip", "2026-03-28", "2026-03-31"),
            all_day("The day before", "2026-03-28", DATE),
            with(all_day("Office", DATE, "2026-03-30"), "eventType", "workingLocation"),
            with(
                timed("Declined", NOON, LAST),
                "attendees",
                json!([{"self": true, "responseStatus": "declined"}]),
            ),
            with(timed("Night", BEFORE, NOON), "location", "Room 2 (https://acme.zoom.us/j/1?pwd=x)."),
            json!({"status": "cancelled"}),
        ],
    ];
    let mock = Mock::serve(google(pages));
    let sandbox = sandbox(
        json!({"google": [with(account("work", &mock), "calendars", json!(["primary", "team#one@example.com"]))]}),
    );
    let expected = json!({"warnings": [], "calendar": [
        {"title": "Trip", "all_day": true, "start": "2026-03-28", "end": "2026-03-30"},
        {"title": "Night", "start": "2026-03-28T23:59:59+01:00", "join_url": "https://acme.zoom.us/j/1?pwd=x"},
        {"title": "Review", "all_day": false, "start": "2026-03-29T12:00:00+02:00", "join_url": "https://call.example/a"},
    ]});
    subset(&expected, &gather(sandbox.write("~/work.json", google_grant(&mock.url, TOKEN))), "$").unwrap();
}

#[apply(test!)]
fn throttled_sources_are_tried_again() {
    let too_many =
        || Response::json(429, json!({"ok": false, "error": "ratelimited"})).header("Retry-After", 0);
    let chat = Mock::after(too_many(), slack(vec![(at(NOON), "<@U1>".into())]));
    let tracker = Mock::after(too_many(), jira(vec![at(NOON)]));
    let events = || google(vec![vec![json!({"start": {"dateTime": NOON}})]]);
    let quota =
        json!({"error": {"code": 403, "message": "Quota", "errors": [{"reason": "userRateLimitExceeded"}]}});
    let (tokens, calendar) = (Mock::serve(events()), Mock::after(Response::json(403, quota), events()));
    let sandbox = sandbox(
        json!({"slack": [instance("s", &chat.url)], "jira": [instance("j", &tracker.url)], "google": [account("g", &calendar)]}),
    );
    let reply = gather(sandbox.write("~/g.json", google_grant(&tokens.url, TOKEN)));
    subset(&json!({"warnings": [], "totals": {"slack": 1, "jira": 1, "calendar": 1}}), &reply, "$").unwrap();
}

#[apply(test!)]
fn each_failing_source_is_a_warning_and_fails_the_doctor() {
    let (chat, tracker, calendar) =
        (Mock::serve(slack(vec![])), Mock::serve(jira(vec![at(NOON)])), Mock::serve(google(vec![])));
    let stranger = Mock::always(services::jira_as_to_a_stranger());
    let lab = Mock::serve(gitlab(vec![]));
    let old = |name: &str, url: &str| with(instance(name, url), "token", "file:~/old");
    let sandbox = sandbox(json!({
        "google": [account("revoked", &calendar), account("garbled", &calendar)],
        "ical": [{"name": "gone", "url": format!("{}/gone.ics", stranger.url)}],
        "gitlab": [old("old", &lab.url)],
        "jira": [instance("good", &tracker.url), old("old", &tracker.url), instance("stranger", &stranger.url)],
        "slack": [old("old", &chat.url), with(instance("bot", &chat.url), "token", "file:~/bot")],
    }));
    sandbox.write("~/old", "stale-value").write("~/bot", "xoxb-bot").write("~/garbled.json", "{}");
    let reply = gather(sandbox.write("~/revoked.json", google_grant(&calendar.url, "withdrawn")));
    let expected = [
        ("google.revoked", "give consent again"),
        ("google.garbled", "client_id, client_secret and refresh_token"),
        ("ical.gone", "not an iCalendar file"),
        ("gitlab.old", "Token is expired"),
        ("jira.old", "token was rejected"),
        ("jira.stranger", "answered as to a stranger"),
        ("slack.old", "invalid_auth"),
        ("slack.bot", "use a user token"),
    ];
    assert_eq!(
        (reply["warnings"].as_array().unwrap().len(), &reply["totals"]["jira"]),
        (expected.len(), &json!(1)),
        "{reply}"
    );
    let doctor = sandbox.run(&["doctor", "--format", "json"]).expect(1).json();
    let check =
        |name: &str| doctor["checks"].as_array().unwrap().iter().find(|check| check["name"] == name).unwrap();
    for (index, (name, part)) in expected.into_iter().enumerate() {
        assert_says(&reply["warnings"][index], &[name, part]);
        assert_says(check(name), &["failed", part]);
    }
    assert_says(check("jira.good"), &["\"ok\"", "signed in as Me"]);
    assert_says(check("github"), &["\"off\"", "sentinel.yml: github: [{name: work"]);
}

#[apply(test!)]
fn jira_may_reject_only_the_search() {
    let answer = jira(vec![at(NOON)]);
    let mock = Mock::serve(move |request: &Request| match request.path.ends_with("myself") {
        true => answer(request),
        false => services::jira_as_to_a_stranger(),
    });
    assert_says(
        &gather(&sandbox(json!({"jira": [instance("j", &mock.url)]})))["warnings"],
        &["jira.j: the token was rejected"],
    );
}

#[apply(test!)]
fn hanging_sources_do_not_hold_up_the_rest() {
    let calendar = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Fed\nDTSTART:20260329\nEND:VEVENT\nEND:VCALENDAR";
    let (hang, feed) = (Mock::always(Response::HANG), Mock::always(Response::text(200, calendar)));
    let moved = Mock::always(Response::text(301, "").header("Location", &feed.url));
    let stuck = json!([instance("stuck", &hang.url)]);
    let feeds = json!([{"name": "stuck", "url": hang.url}, {"name": "moved", "url": moved.url}]);
    let reply = gather(&sandbox(
        json!({"timeout": 3, "github": stuck, "gitlab": stuck, "jira": stuck, "slack": stuck, "ical": feeds}),
    ));
    assert_eq!(column(&reply["calendar"], "title"), ["Fed"]);
    assert_eq!(reply["warnings"].to_string().matches("stuck: timed out after 3 s").count(), 5);
}

#[apply(test!)]
fn a_long_section_is_paged_and_leaves_room_for_the_others() {
    let mock = Mock::serve(gitlab((1..=150).map(|number| Pull::own(number, "opened", NOON, NOON)).collect()));
    let tracker = Mock::serve(jira(vec![at(NOON); 5]));
    let sandbox =
        sandbox(json!({"gitlab": [instance("l", &mock.url)], "jira": [instance("j", &tracker.url)]}));
    let mcp = Mcp::start(&sandbox);
    let mut reply = mcp.call("run_journal_context", json!({"date": DATE}));
    assert_eq!(
        reply,
        sandbox.run(&["journal", "context", "--date", DATE, "--format", "json"]).expect(0).json()
    );
    assert!(reply.to_string().len() < 10_000 && column(&reply["jira"], "key").len() == 5);
    let (asked, mut paged) = (tracker.requests().len(), Vec::new());
    loop {
        paged.extend(reply["mrs"].as_array().unwrap().clone());
        let Some(offset) = reply["next_offsets"].get("mrs") else { break };
        reply = mcp.call("run_journal_context", json!({"date": DATE, "section": "mrs", "offset": offset}));
    }
    assert_eq!((paged.len(), tracker.requests().len()), (150, asked));
    assert_eq!(mcp.call("run_journal_context", json!({"date": DATE, "full": true}))["mrs"], json!(paged));
    assert_says(&mcp.fail("run_journal_context", json!({"offset": 3})), &["give `section` too"]);
    assert_says(
        &mcp.fail("run_journal_context", json!({"date": "29/03/2026"})),
        &["invalid_input", "YYYY-MM-DD"],
    );
}
