use std::sync::{Arc, Barrier};

use jiff::Timestamp;
use serde_json::{Value, json};

use super::mock::{Mock, Request, Response};
use super::services::{Pull, github, gitlab};
use super::{assert_says, column, configured};
use crate::support::expect::subset;
use crate::support::{Mcp, Sandbox};

fn hub(name: &str, mock: &Mock) -> Value {
    json!({"name": name, "base_url": format!("{}/api/v3/", mock.url), "token": "file:~/token"})
}

fn lab(name: &str, mock: &Mock) -> Value {
    json!({"name": name, "base_url": mock.url, "token": "file:~/token"})
}

fn prs(integrations: Value, arguments: Value) -> Value {
    Mcp::start(&configured(&json!({"integrations": integrations}))).call("run_prs", arguments)
}

fn few() -> Vec<Pull> {
    let merged = Pull { state: "merged", ..Pull::open(4, &["author"]) };
    vec![Pull::open(1, &["author", "assignee"]), Pull::open(2, &["reviewer"]), Pull::open(3, &[]), merged]
}

fn many(count: usize) -> Vec<Pull> {
    (1..=count).map(|number| Pull::open(number, &["author"])).collect()
}

#[apply(test!)]
fn lists_each_open_request_once_with_its_roles() {
    let (one, two) = (Mock::serve(github(few())), Mock::serve(gitlab(few())));
    let sandbox =
        configured(&json!({"integrations": {"github": [hub("work", &one)], "gitlab": [lab("lab", &two)]}}));
    let mcp = Mcp::start(&sandbox);
    let reply = mcp.call("run_prs", json!({}));
    let expected = json!({"total": 4, "next_offset": "$absent", "instances": [
        {"source": "github", "instance": "work", "error": "$absent", "items": [
            {"number": 2, "repo": "acme/api", "title": "Change 2", "draft": false, "roles": ["reviewer"]},
            {"number": 1, "url": "https://code.example/acme/api/pull/1", "draft": true, "roles": ["author", "assignee"]},
        ]},
        {"source": "gitlab", "instance": "lab", "error": "$absent", "items": [
            {"iid": 2, "project": "acme/team/web", "status": "mergeable", "roles": ["reviewer"]},
            {"iid": 1, "roles": ["author", "assignee"]},
        ]},
    ]});
    subset(&expected, &reply, "$").unwrap();
    assert_eq!(sandbox.run(&["prs", "--format", "json"]).expect(0).json(), reply);
    let shown = sandbox.run(&["prs"]).expect(0).stdout;
    assert_says(&json!(shown), &["acme/api#1  Change 1  (author, assignee, draft)", "acme/team/web!2"]);

    let narrowed = mcp.call("run_prs", json!({"instance": "lab", "role": "reviewer"}));
    subset(&json!({"instances": [{"items": [{"iid": 2}]}]}), &narrowed, "$").unwrap();
    assert_says(&mcp.fail("run_prs", json!({"instance": "wrok"})), &["not_found", "did you mean `work`"]);
}

#[apply(test!)]
fn says_what_to_add_when_nothing_is_configured() {
    let error = Mcp::start(&Sandbox::new()).fail("run_prs", json!({}));
    assert_says(&error, &["not_configured", "integrations: {github: [{name: work, token:"]);
}

#[apply(test!)]
fn follows_pages_and_keeps_its_own_replies_small() {
    let (one, two) = (Mock::serve(github(many(205))), Mock::serve(gitlab(many(101))));
    let sandbox =
        configured(&json!({"integrations": {"github": [hub("a", &one)], "gitlab": [lab("b", &two)]}}));
    let mcp = Mcp::start(&sandbox);
    let first = mcp.call("run_prs", json!({}));
    subset(&json!({"total": 306, "instances": [{"total": 205}, {"total": 101}]}), &first, "$").unwrap();
    assert!(first.to_string().len() < 10_000);
    let rest = mcp.call("run_prs", json!({"offset": first["next_offset"], "limit": 1000}));
    let lists = [&first, &rest].into_iter().flat_map(|reply| reply["instances"].as_array().unwrap());
    let urls: std::collections::HashSet<_> =
        lists.flat_map(|instance| column(&instance["items"], "url")).collect();
    assert_eq!((urls.len(), &rest["next_offset"]), (306, &Value::Null));
}

#[apply(test!)]
fn an_empty_page_does_not_end_a_list_that_links_onwards() {
    let empty =
        Response::json(200, json!([])).header("Link", "<http://unused.invalid/?page=2>; rel=\"next\"");
    let mock = Mock::after(empty, gitlab(many(103)));
    let reply = prs(json!({"gitlab": [lab("lab", &mock)]}), json!({"role": "author"}));
    subset(&json!({"instances": [{"total": 3, "error": "$absent"}]}), &reply, "$").unwrap();
}

#[apply(test!)]
fn says_when_a_list_is_incomplete() {
    let timed_out = Response::json(200, json!({"total_count": 9, "incomplete_results": true, "items": []}));
    let mocks = [
        Mock::serve(github(many(1001))),
        Mock::after(timed_out, github(few())),
        Mock::serve(gitlab(many(1001))),
    ];
    let all = json!({"github": [hub("a", &mocks[0]), hub("b", &mocks[1])], "gitlab": [lab("c", &mocks[2])]});
    let reply = prs(all, json!({}));
    subset(&json!([{"total": 1000}, {"total": 2}, {"total": 1000}]), &reply["instances"], "$").unwrap();
    for (error, part) in column(&reply["instances"], "error").into_iter().zip([
        "1000 of 1001",
        "ran out of time",
        "cut after 10 pages",
    ]) {
        assert!(error.contains(part), "{error}");
    }
}

#[apply(test!)]
fn waits_out_short_throttling_and_reports_long() {
    let limited = |status| Response::json(status, json!({"message": "API rate limit exceeded"}));
    let spent = |seconds| {
        limited(403)
            .header("X-RateLimit-Remaining", 0)
            .header("X-RateLimit-Reset", Timestamp::now().as_second() + seconds)
    };
    let hubs = [
        limited(429).header("Retry-After", 1),
        spent(-2),
        Response::text(502, "<html>"),
        spent(3600),
        limited(403),
    ];
    let hubs = hubs.map(|first| Mock::after(first, github(few())));
    let labs = [
        Mock::after(Response::text(429, "Retry later"), gitlab(few())),
        Mock::always(limited(429).header("Retry-After", 0)),
    ];
    let all = json!({"github": hubs.each_ref().map(|mock| hub("h", mock)), "gitlab": labs.each_ref().map(|mock| lab("l", mock))});
    let reply = prs(all, json!({}));
    let totals: Vec<_> =
        reply["instances"].as_array().unwrap().iter().map(|instance| &instance["total"]).collect();
    assert_eq!(totals, [2, 2, 2, 0, 0, 2, 0]);
    assert_says(&reply["instances"][3]["error"], &["rate limited", "try again in 3"]);
    assert_says(&reply["instances"][4]["error"], &["rate limited", "try again in 60 s"]);
    assert_eq!((hubs[3].requests().len(), labs[1].requests().len()), (1, 4));
}

#[apply(test!)]
fn a_failing_instance_leaves_the_others_alone() {
    let elsewhere = Mock::serve(gitlab(few()));
    let moved = Mock::always(
        Response::text(302, "").header("Location", format!("{}/api/v4/merge_requests", elsewhere.url)),
    );
    let (good, login) = (Mock::serve(github(few())), Mock::always(Response::text(200, "<html>Sign in")));
    let token = |reference: &str| json!({"name": "x", "base_url": format!("{}/api/v3", good.url), "token": reference});
    let sandbox = configured(&json!({"integrations": {
        "github": [hub("good", &good), token("file:~/old"), token("env:UNSET"), hub("login", &login), lab("root", &good)],
        "gitlab": [lab("moved", &moved)],
    }}));
    let reply = sandbox.write("~/old", "expired-token").run(&["prs", "--format", "json"]).expect(1).json();
    assert_eq!(reply["instances"][0]["total"], 2);
    let expected =
        ["", "rejected (HTTP 401: Bad credentials)", "UNSET is not set", "not JSON", "HTTP 404", "HTTP 302"];
    for (error, part) in column(&reply["instances"], "error").into_iter().zip(expected) {
        assert!(error.contains(part) && error.is_empty() == part.is_empty(), "{error:?} lacks {part:?}");
    }
    assert!(elsewhere.requests().is_empty(), "the token followed a redirect");
}

#[apply(test!)]
fn a_hang_times_out_and_keeps_the_earlier_pages() {
    let first_page = github(many(150));
    let mock = Mock::serve(
        move |request: &Request| {
            if request.get("page") == "2" { Response::HANG } else { first_page(request) }
        },
    );
    let reply = prs(json!({"timeout": 3, "github": [hub("slow", &mock)]}), json!({}));
    assert_eq!(reply["total"], 100);
    assert_says(&reply["instances"][0]["error"], &["timed out after 3 s"]);
}

#[apply(test!)]
fn instances_are_asked_at_the_same_time() {
    let meeting = Arc::new(Barrier::new(4));
    let mocks = [(); 4].map(|()| {
        let (meeting, answer) = (meeting.clone(), github(few()));
        Mock::serve(move |request: &Request| {
            meeting.wait();
            answer(request)
        })
    });
    assert_eq!(prs(json!({"github": mocks.each_ref().map(|mock| hub("h", mock))}), json!({}))["total"], 8);
}
