//! Progress, cancellation, limits and shutdown, around a command that runs until it is told to end.

use std::process::Command;

use overseer::internals::Calls;
use overseer::internals::Result;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::planned;
use super::wire::{self, BEARER, JSON_HEADERS, LAST_HANDSHAKE, STATELESS, Served, Wire, wait_until};
use crate::support::Sandbox;

const SLOW_RULE: &str = r#"
packs: []
rules:
  - id: notes/dated
    gate_only: true
    command: [sh, -c, '(until [ -e ~/go ] || [ ! -e ~ ]; do sleep 0.05; done) & echo $! > ~/draft; mv ~/draft ~/pid; wait']
"#;

fn slow() -> Sandbox {
    let sandbox = planned();
    sandbox.config(SLOW_RULE).write("NOTES.md", "Notes\n").run(&["trust"]).expect(0);
    sandbox
}

fn slow_call() -> Value {
    json!({"name": "run_phase", "arguments": {"phase_id": 1}, "_meta": {"progressToken": "watch"}})
}

/// Waits for the command's own child, and gives its process id.
fn grandchild(sandbox: &Sandbox) -> String {
    wait_until(|| sandbox.path("~/pid").exists());
    let id = sandbox.read("~/pid").trim().to_owned();
    std::fs::remove_file(sandbox.path("~/pid")).unwrap();
    id
}

fn has_ended(id: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
    matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

#[apply(test!)]
fn progress_is_reported_while_other_calls_are_answered() {
    let sandbox = slow();
    let served = Served::start(&sandbox, &[]);
    for mut wire in
        [LAST_HANDSHAKE, STATELESS].into_iter().flat_map(|revision| Wire::each(&sandbox, &served, revision))
    {
        let id = wire.begin("tools/call", slow_call());
        let first = wire.receive();
        assert_eq!(
            (&first["method"], &first["params"]["progressToken"]),
            (&json!("notifications/progress"), &json!("watch"))
        );
        grandchild(&sandbox);
        assert!(wire.ask("tools/list", json!({}))["result"].is_object());
        sandbox.write("~/go", "");
        assert_eq!(wire::outcome(wire.answer(id)).unwrap()["ready_to_advance"], true);
        let figures = [&first]
            .into_iter()
            .chain(&wire.notifications)
            .map(|note| note["params"]["progress"].as_f64().unwrap());
        assert!(figures.is_sorted_by(|earlier, later| earlier < later));
        sandbox.sh("rm -f ~/go ~/pid");
    }
}

#[apply(test!)]
fn cancelling_ends_the_commands_processes() {
    let sandbox = slow();
    let served = Served::start(&sandbox, &[]);
    for mut wire in Wire::each(&sandbox, &served, LAST_HANDSHAKE) {
        let id = wire.begin("tools/call", slow_call());
        let child = grandchild(&sandbox);
        assert!(!has_ended(&child));
        wire.notify("notifications/cancelled", json!({"requestId": id}));
        wait_until(|| has_ended(&child));
        assert_eq!(wire.call("status", json!({})).unwrap()["current_phase"], 1);
    }
}

#[apply(test!)]
fn so_does_cancelling_a_call_that_waits_for_tests() {
    let sandbox = slow();
    sandbox.config(&format!("{SLOW_RULE}    tests: {{}}\n"));
    let mut wire = Wire::stdio(&mut sandbox.overseer(&["mcp"]), LAST_HANDSHAKE);
    let id = wire.begin("tools/call", slow_call());
    let child = grandchild(&sandbox);
    wire.notify("notifications/cancelled", json!({"requestId": id}));
    wait_until(|| has_ended(&child));
    wire.begin("tools/call", slow_call());
    assert_ne!(grandchild(&sandbox), child, "the next call starts a run of its own");
}

#[apply(test!)]
fn so_does_leaving() {
    let sandbox = slow();
    let served = Served::start(&sandbox, &[]);
    let stdio = Wire::stdio(&mut sandbox.overseer(&["mcp"]), LAST_HANDSHAKE);
    for (mut wire, exit) in [(stdio, Some(0)), (Wire::socket(&served, LAST_HANDSHAKE), None)] {
        wire.begin("tools/call", slow_call());
        let child = grandchild(&sandbox);
        assert_eq!(wire.hang_up(), exit);
        wait_until(|| has_ended(&child));
    }
    // Without sessions, closing the stream is how a client cancels.
    let headers = [
        BEARER,
        ("mcp-protocol-version", STATELESS),
        ("mcp-method", "tools/call"),
        ("mcp-name", "run_phase"),
    ];
    let body = wire::request(STATELESS, 1, "tools/call", slow_call()).to_string();
    let stream = served.raw("POST /mcp", &[&headers[..], &JSON_HEADERS].concat(), &body);
    let child = grandchild(&sandbox);
    drop(stream);
    wait_until(|| has_ended(&child));
}

#[apply(test!)]
fn calls_over_the_limit_are_refused_at_once() {
    let sandbox = slow();
    let served = Served::start(&sandbox, &["--max-calls", "1"]);
    let (mut busy, mut other) = (Wire::socket(&served, LAST_HANDSHAKE), Wire::http(&served, STATELESS));
    let id = busy.begin("tools/call", slow_call());
    grandchild(&sandbox);
    assert_eq!(other.call("status", json!({})).unwrap_err()["code"], "limit_exceeded");
    assert_eq!(served.head("GET /health", &[], "").0, 200);
    sandbox.write("~/go", "");
    busy.answer(id);
    assert!(other.call("status", json!({})).is_ok());
}

#[apply(test!)]
fn a_signal_lets_running_calls_finish() {
    for open in [Wire::http, Wire::socket] {
        let sandbox = slow();
        let mut served = Served::start(&sandbox, &["--grace", "600"]);
        let (mut wire, mut late) = (open(&served, LAST_HANDSHAKE), Wire::socket(&served, LAST_HANDSHAKE));
        let id = wire.begin("tools/call", slow_call());
        grandchild(&sandbox);
        served.process.terminate();
        wait_until(|| {
            late.call("check_compliance", json!({"repo_root": "/"})).unwrap_err()["code"] == "cancelled"
        });
        sandbox.write("~/go", "");
        assert_eq!(wire::outcome(wire.answer(id)).unwrap()["ready_to_advance"], true);
        assert!(served.process.0.wait().unwrap().success());
        wait_until(|| {
            served.log().iter().any(|event| event["tool"] == "run_phase" && event["outcome"] == "ok")
        });
    }
}

#[apply(test!)]
fn calls_that_outlast_the_grace_are_cancelled() {
    let sandbox = slow();
    let mut served = Served::start(&sandbox, &["--grace", "0"]);
    let mut wire = Wire::http(&served, LAST_HANDSHAKE);
    let id = wire.begin("tools/call", slow_call());
    let child = grandchild(&sandbox);
    served.process.terminate();
    assert_eq!(wire::outcome(wire.answer(id)).unwrap_err()["code"], "cancelled");
    assert!(served.process.0.wait().unwrap().success());
    wait_until(|| has_ended(&child));
}

/// No input is known to make a tool panic, so this goes straight to what runs every call.
#[apply(test!)]
fn a_panic_ends_only_its_own_call() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (calls, wanted) = (Calls::new(1), CancellationToken::new());
    let panics = calls.run(&wanted, |_| -> Result<()> { panic!("out of cheese") });
    let error = runtime.block_on(panics).unwrap_err();
    assert!(error.code().0 == "internal_error" && error.message().contains("out of cheese"), "{error}");
    assert_eq!(runtime.block_on(calls.run(&wanted, |_| Ok(7))).unwrap(), 7);
}
