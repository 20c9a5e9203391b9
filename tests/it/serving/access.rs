//! Who may reach `overseer serve`, and what they may reach.

use std::io::{BufRead, BufReader};

use serde_json::json;

use super::wire::{self, BEARER, JSON_HEADERS, LAST_HANDSHAKE, Served, TOKEN, Wire, wait_until};
use crate::support::Sandbox;

const UPGRADE: [(&str, &str); 4] = [
    ("connection", "upgrade"),
    ("upgrade", "websocket"),
    ("sec-websocket-version", "13"),
    ("sec-websocket-key", "b3ZlcnNlZXItdGVzdGluZw=="),
];

const ADMITTED: [u16; 2] = [200, 101];
const UNAUTHORISED: [u16; 2] = [401; 2];
const FORBIDDEN: [u16; 2] = [403; 2];

/// The statuses that HTTP and WebSocket give to a request with these headers.
fn statuses(served: &Served, headers: &[(&str, &str)]) -> [u16; 2] {
    let body = wire::request(LAST_HANDSHAKE, 1, "initialize", wire::initialize(LAST_HANDSHAKE)).to_string();
    let http = served.head("POST /mcp", &[headers, &JSON_HEADERS].concat(), &body);
    [http.0, served.head("GET /ws", &[headers, &UPGRADE].concat(), "").0]
}

#[apply(test!)]
fn token_host_and_origin_are_checked_on_both_transports() {
    let sandbox = Sandbox::new();
    let served = Served::start(
        &sandbox,
        &["--allow-host=mcp.example,port.example:8443", "--allow-origin=https://App.example:443/"],
    );
    let own_origin = format!("http://{}", served.address);
    let (offered, misoffered) = (format!("mcp, bearer.{TOKEN}"), format!("mcp, bearer.{TOKEN}x"));
    let cases: [(&[(&str, &str)], _); 21] = [
        (&[BEARER], ADMITTED),
        (&[("authorization", "bearer a-token-for-tests")], ADMITTED),
        (&[("sec-websocket-protocol", &offered)], ADMITTED),
        (&[], UNAUTHORISED),
        (&[("authorization", "Bearer ")], UNAUTHORISED),
        (&[("authorization", "Bearer a-token-for-test")], UNAUTHORISED),
        (&[("authorization", "Basic a-token-for-tests")], UNAUTHORISED),
        (&[("sec-websocket-protocol", &misoffered)], UNAUTHORISED),
        (&[BEARER, ("host", "LOCALHOST:1")], ADMITTED),
        (&[BEARER, ("host", "mcp.example")], ADMITTED),
        (&[BEARER, ("host", "port.example:8443")], ADMITTED),
        (&[BEARER, ("host", "port.example:8444")], FORBIDDEN),
        (&[BEARER, ("host", "other.example")], FORBIDDEN),
        (&[BEARER, ("host", "localhost.other.example")], FORBIDDEN),
        (&[BEARER, ("host", "other.example"), ("origin", "http://other.example")], FORBIDDEN),
        (&[BEARER, ("origin", &own_origin)], ADMITTED),
        (&[BEARER, ("origin", "https://app.example")], ADMITTED),
        (&[BEARER, ("origin", "http://app.example")], FORBIDDEN),
        (&[BEARER, ("origin", "http://localhost:1")], FORBIDDEN),
        (&[BEARER, ("origin", "null")], FORBIDDEN),
        (&[BEARER, ("origin", &own_origin), ("origin", "https://other.example")], FORBIDDEN),
    ];
    for (headers, expected) in cases {
        assert_eq!(statuses(&served, headers), expected, "{headers:?}");
    }
    wait_until(|| served.log().iter().any(|event| event["status"] == 403));
    assert!(!json!(served.log()).to_string().contains(TOKEN));
}

#[apply(test!)]
fn only_an_allowed_origin_passes_a_preflight() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &["--allow-origin=https://app.example"]);
    let ask = |origin| {
        served.head(
            "OPTIONS /mcp",
            &[("origin", origin), ("access-control-request-headers", "authorization")],
            "",
        )
    };
    let (status, head) = ask("https://app.example");
    assert_eq!(status, 204);
    assert!(
        head.contains("allow-origin: https://app.example") && head.contains("allow-headers: authorization"),
        "{head}"
    );
    let (status, head) = ask("https://other.example");
    assert!(status == 403 && !head.contains("access-control"), "{head}");
}

#[apply(test!)]
fn health_needs_no_token() {
    let sandbox = Sandbox::new();
    assert_eq!(Served::start(&sandbox, &[]).head("GET /health", &[], "").0, 200);
}

#[apply(test!)]
fn a_token_is_made_when_none_is_given() {
    let sandbox = Sandbox::new();
    let mut served = Served::spawn(sandbox.overseer(&["serve"]).env("OVERSEER_TOKEN", ""));
    let shown = BufReader::new(served.process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let token = shown.strip_prefix("OVERSEER_TOKEN=").unwrap();
    assert_eq!(token.len(), 64);
    assert_eq!(statuses(&served, &[("authorization", "Bearer ")]), UNAUTHORISED);
    assert_eq!(statuses(&served, &[("authorization", &format!("Bearer {token}"))]), ADMITTED);
    assert!(!json!(served.log()).to_string().contains(token));
}

#[apply(test!)]
fn no_auth_still_checks_host_and_origin() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &["--no-auth"]);
    assert_eq!(statuses(&served, &[]), ADMITTED);
    assert_eq!(statuses(&served, &[("host", "other.example")]), FORBIDDEN);
    assert_eq!(statuses(&served, &[("origin", "https://other.example")]), FORBIDDEN);
}

#[cfg(unix)]
#[apply(test!)]
fn repositories_outside_the_roots_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.config("allowed_roots: [~/more]\npacks: []\n");
    sandbox.write("~/more/inside/a", "").write("~/outside/a", "").write("~/dev-other/a", "");
    std::os::unix::fs::symlink(sandbox.path("~/outside"), sandbox.path("~/dev/link")).unwrap();
    let served = Served::spawn(
        sandbox.overseer(&["serve"]).env("OVERSEER_TOKEN", TOKEN).current_dir(sandbox.path("~/outside")),
    );
    let absolute = sandbox.path("~/outside").display().to_string();
    for mut wire in [Wire::http(&served, LAST_HANDSHAKE), Wire::socket(&served, LAST_HANDSHAKE)] {
        for root in ["project", "~/dev/project", "~/more/inside"] {
            assert_eq!(wire.call("check_compliance", json!({"repo_root": root})).unwrap()["ok"], true);
        }
        for root in [
            &absolute,
            "~/dev/../outside",
            "project/../../outside",
            "link",
            "~/dev-other",
            "~/missing",
            ".",
            "",
        ] {
            for tool in ["check_compliance", "status", "plan_project"] {
                assert_eq!(
                    wire.call(tool, json!({"repo_root": root})).unwrap_err()["code"],
                    "refused",
                    "{tool} {root}"
                );
            }
            let read =
                wire.ask("resources/read", json!({"uri": format!("overseer://plan?repo_root={root}")}));
            let prompt =
                wire.ask("prompts/get", json!({"name": "drive_phase", "arguments": {"repo_root": root}}));
            assert_eq!(
                [&read["error"]["data"]["code"], &prompt["error"]["data"]["code"]],
                ["refused"; 2],
                "{root}"
            );
        }
    }
    assert_eq!(std::fs::read_dir(sandbox.path("~/outside")).unwrap().count(), 1);
}

#[apply(test!)]
fn personal_toolsets_are_offered_only_when_asked_for() {
    let sandbox = Sandbox::new();
    let offers = |arguments: &[&str]| {
        let served = Served::start(&sandbox, arguments);
        let mut wire = Wire::http(&served, LAST_HANDSHAKE);
        let listed = |wire: &mut Wire, method, part| wire.ask(method, json!({})).to_string().contains(part);
        [
            listed(&mut wire, "tools/list", "\"get_config\""),
            wire.call("overseer.get_config", json!({})).is_ok(),
            listed(&mut wire, "resources/list", "overseer://learning/status"),
            wire.ask("resources/read", json!({"uri": "overseer://learning/status"}))["result"].is_object(),
            listed(&mut wire, "prompts/list", "learning_review_session"),
        ]
    };
    assert_eq!(offers(&[]), [false; 5]);
    assert_eq!(offers(&["--toolsets", "workspace,learning"]), [true; 5]);
}

#[cfg(unix)]
#[apply(test!)]
fn history_from_outside_the_roots_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.config("packs: []").write("a", "").commit();
    let script = r#"
        git clone -q . ~/outside; git worktree add -q ../tree; git clone -q --shared . ../borrower; cd ..
        mkdir file link; echo "gitdir: ../../outside/.git" > file/.git; ln -s ~/outside/.git link/.git
        git -C ~/outside worktree add -q ~/dev/foreign-tree
        git clone -q --shared ~/outside alternates; git clone -q --shared alternates chained
        git init -q common; echo ~/outside/.git > common/.git/commondir
        git init -q objects; rm -r objects/.git/objects; ln -s ~/outside/.git/objects objects/.git
        mkdir file/sub
    "#;
    sandbox.sh(script).expect(0);
    let served = Served::spawn(sandbox.overseer(&["serve"]).env("OVERSEER_TOKEN", TOKEN));
    let mut wire = Wire::http(&served, LAST_HANDSHAKE);
    for root in ["project", "tree", "borrower"] {
        assert_eq!(wire.call("check_compliance", json!({"repo_root": root})).unwrap()["ok"], true);
    }
    for root in ["file", "file/sub", "link", "foreign-tree", "alternates", "chained", "common", "objects"] {
        let refusal = wire.call("check_compliance", json!({"repo_root": root})).unwrap_err();
        assert!(refusal["message"].as_str().unwrap().contains("history from outside"), "{root}: {refusal}");
    }
}
