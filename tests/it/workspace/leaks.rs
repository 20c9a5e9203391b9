//! A planted secret must appear in no result, error or log.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::mock::{Mock, Request, Response};
use super::services::{ACCESS_TOKEN, EMAIL, TOKEN, at, google, google_grant, slack};
use super::{assert_says, configured};
use crate::serving::wire::{self, Served, Wire};
use crate::support::{Mcp, Ran, Sandbox};

/// Each is kept in another way, and all begin alike, so that half of one is found too.
const MARK: &str = "planted-";
const NOON: &str = "2026-03-10T12:00:00Z";
const FROM_VARIABLE: &str = "planted-in-variable";

/// Every service repeats what it was sent, and the user has pasted the token wherever text goes.
fn careless_world() -> (Sandbox, [Mock; 4]) {
    let echo = Mock::serve(|request: &Request| {
        let sent = [
            request.header("authorization"),
            request.header("private-token"),
            request.get("refresh_token"),
            &request.path,
        ];
        Response::json(400, json!({"message": sent.join(" ")}))
    });
    let titled = Mock::always(Response::json(
        200,
        json!({"items": [{
        "number": 1, "title": TOKEN, "html_url": "", "repository_url": "", "state": "open", "created_at": NOON, "updated_at": NOON,
        "summary": TOKEN, "start": {"dateTime": NOON},
    }], "issues": [{"key": "A-1", "fields": {"summary": TOKEN}}]}),
    ));
    let pasted_in_titles = json!({"name": "titles", "base_url": titled.url, "token": "file:~/token"});
    let chat = Mock::serve(slack(vec![(at(NOON), format!("<@U1> {}{TOKEN}", "x".repeat(285)))]));
    let tokens = Mock::serve(google(vec![]));
    let instance = |name: &str, token: &str| json!({"name": name, "base_url": echo.url, "token": token});
    let sandbox = configured(&json!({
        "integrations": {
            "github": [instance("file", "file:~/token"), instance("pasted", "planted-in-config"), pasted_in_titles],
            "gitlab": [instance("variable", "env:LAB_TOKEN"), instance("vault", "op://work/lab/token")],
            "jira": [{"name": "cloud", "base_url": echo.url, "email": EMAIL, "token": "file:~/token"}, pasted_in_titles],
            "slack": [{"name": "chat", "base_url": chat.url, "token": "file:~/token"}],
            "google": [
                {"name": "refresh", "base_url": echo.url, "credentials": "file:~/echoed.json"},
                {"name": "access", "base_url": echo.url, "credentials": "file:~/granted.json"},
                {"name": "titles", "base_url": titled.url, "credentials": "file:~/granted.json"},
            ],
            "ical": [{"name": "feed", "url": format!("{}/planted-in-address/basic.ics", echo.url)}],
        },
        "secrets": {"environments": {"staging": "abc", "listed": {"KEY": "op://work/key/value"}}},
        "journal": {"emails": [EMAIL]},
        "repo_dirs": ["~/dev"],
    }));
    sandbox
        .write("~/echoed.json", google_grant(&echo.url, TOKEN))
        .write("~/granted.json", google_grant(&tokens.url, TOKEN));
    sandbox.write("~/bin/op", "#!/bin/sh\ncase $1 in read) printf planted-in-vault ;; run) KEY=planted-in-environment env -0 ;; esac\n");
    let prompt = json!({"type": "user", "timestamp": NOON, "message": {"content": format!("{}{TOKEN}", "x".repeat(190))}});
    sandbox.write("~/.claude/projects/p/s.jsonl", prompt.to_string());
    let commit = format!("git commit -q --allow-empty --date 2026-03-10T10:00Z -m 'Use {TOKEN}'");
    sandbox.sh(&format!("chmod +x ~/bin/op && git init -q && {commit}")).expect(0);
    (sandbox, [echo, titled, chat, tokens])
}

fn overseer(sandbox: &Sandbox, arguments: &[&str]) -> std::process::Command {
    let mut command = sandbox.overseer(arguments);
    let path = format!("{}:{}", sandbox.path("~/bin").display(), std::env::var("PATH").unwrap());
    command.envs([
        ("PATH", path.as_str()),
        ("LAB_TOKEN", FROM_VARIABLE),
        ("OVERSEER_TOKEN", "planted-for-server"),
    ]);
    command
}

fn calls() -> Vec<(&'static str, Value)> {
    let print = "env; env >&2; cat ~/token ~/granted.json; printf %s \"$KEY$GITHUB_TOKEN\" | base64; exit 3";
    vec![
        ("list_commands", json!({})),
        ("get_config", json!({"full": true})),
        ("get_config", json!({"key": "integrations.github.1.token"})),
        ("run_prs", json!({})),
        ("run_journal_context", json!({"date": "2026-03-10"})),
        ("run_command", json!({"command": print})),
        ("run_command", json!({"command": print, "github": "file", "gitlab": "vault", "env": "staging"})),
        ("run_command", json!({"command": print, "gitlab": "variable", "env": "listed"})),
        (
            "run_command",
            json!({"command": "yes $GITHUB_TOKEN | head -999", "github": "file", "max_output_bytes": 76}),
        ),
        ("run_command", json!({"command": "true", "github": "pasted"})),
    ]
}

#[track_caller]
fn assert_clean(said: &str) {
    let basic = BASE64_STANDARD.encode(format!("{EMAIL}:{TOKEN}"));
    for secret in
        [MARK, &TOKEN[TOKEN.len() - 6..], ACCESS_TOKEN, &basic[24..], &BASE64_STANDARD.encode(TOKEN)[..20]]
    {
        assert!(!said.contains(secret), "{secret} is in {said}");
    }
}

#[apply(test!)]
fn no_result_or_error_holds_a_planted_secret() {
    let (sandbox, [echo, ..]) = careless_world();
    let mcp = Mcp::spawn(overseer(&sandbox, &["mcp"]));
    let replies: Vec<_> = calls()
        .into_iter()
        .map(|(tool, arguments)| mcp.try_call(tool, arguments).unwrap_or_else(|error| error))
        .collect();
    replies.iter().for_each(|reply| assert_clean(&reply.to_string()));
    // The secrets did travel, so there was something to hide.
    assert_says(
        &json!(format!("{:?}", echo.requests())),
        &[TOKEN, FROM_VARIABLE, "planted-in-vault", ACCESS_TOKEN],
    );
    assert_says(&replies[4], &["Use ***", "Bearer ***", "xx***", r#""title":"***""#, r#""summary":"***""#]);
    assert_says(&replies[6], &["GITLAB_TOKEN=***", "KEY=***", "\"exit_code\":3"]);
    assert_says(&replies[9], &["written out in sentinel.yml"]);
}

#[apply(test!)]
fn no_command_shows_a_planted_secret() {
    let (sandbox, _mocks) = careless_world();
    for words in [
        "doctor",
        "context",
        "config --full",
        "prs",
        "journal render --date 2026-03-10",
        "exec --env staging env",
    ] {
        let ran = Ran::of(&mut overseer(&sandbox, &words.split(' ').collect::<Vec<_>>()));
        assert!(ran.code < 2 && !ran.stdout.is_empty(), "{words}: {ran:?}");
        assert_clean(&format!("{ran:?}"));
    }
}

#[apply(test!)]
fn the_server_logs_no_planted_secret() {
    let (sandbox, _mocks) = careless_world();
    let mut serve = overseer(&sandbox, &["serve", "--toolsets", "workspace"]);
    let served = Served::spawn(serve.env("OVERSEER_TOKEN", wire::TOKEN));
    let mut client = Wire::http(&served, wire::LAST_HANDSHAKE);
    for (tool, arguments) in calls() {
        assert_clean(&format!("{:?}", client.call(tool, arguments)));
    }
    wire::wait_until(|| served.log().iter().filter(|line| line["tool"].is_string()).count() == calls().len());
    assert_clean(&json!(served.log()).to_string());
}

#[apply(test!)]
fn a_mistake_beside_a_pasted_secret_does_not_show_it() {
    for mistake in [
        "{name: a, tokn: planted-1}",
        "{name: a, token: planted-1, token: b}",
        "{name: a, token: \"planted-1}",
    ] {
        let ran =
            Sandbox::new().config(&format!("integrations:\n  github: [{mistake}]\n")).run(&["prs"]).expect(2);
        assert_clean(&format!("{ran:?}"));
    }
}

#[apply(test!)]
fn a_command_cannot_read_or_write_the_protocol() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(&sandbox);
    let reply = mcp.call("run_command", json!({"command": "cat; echo '{\"jsonrpc\":' > /dev/stdout"}));
    assert_eq!((&reply["stdout"], &reply["exit_code"]), (&json!("{\"jsonrpc\":\n"), &json!(0)));
    assert_eq!(mcp.call("run_command", json!({"command": "echo next", "env": ""}))["stdout"], "next\n");
}

#[apply(test!)]
fn no_piece_of_a_secret_survives_a_cut() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.config("secrets: {environments: {e: {A: 'file:~/a', B: 'file:~/b'}}}"));
    for mut random in crate::support::seeds(150) {
        // Secrets are in capitals and overlap often; everything else is in small letters.
        let mut word = || (0..random.usize(4..12)).map(|_| random.char('X'..='Z')).collect::<String>();
        let (a, b) = (word(), word());
        let escaped: String = b.bytes().map(|byte| format!("%{byte:02X}")).collect();
        let pieces = [&a, &b, &escaped, "x", "é", "\n"];
        let output: String = (0..random.usize(..200)).map(|_| random.choice(pieces).unwrap()).collect();
        sandbox.write("~/a", &a).write("~/b", &b).write("output", &output);
        let reply = mcp
            .call("run_command", json!({"command": "cat output", "max_output_bytes": random.usize(1..200)}));
        let shown = reply["stdout"].as_str().unwrap();
        assert!(!shown.contains(['X', 'Y', 'Z', '%']), "{a} and {b} in {output:?} gave {shown:?}");
    }
}
