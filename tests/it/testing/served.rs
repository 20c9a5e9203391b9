//! Test runs that outlast an MCP call.

use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

/// Counts its runs in ~/runs, waits for ~/go, and passes if `glaze` is blue.
const SUITE: &str = r#"
const fs = require("fs"), home = process.env.HOME, glaze = fs.readFileSync("glaze", "utf8");
require("node:test")("is blue", async () => {
  fs.appendFileSync(`${home}/runs`, "x");
  while (!fs.existsSync(`${home}/go`)) await new Promise((done) => setTimeout(done, 20));
  if (fs.existsSync(`${home}/logs`)) fs.appendFileSync("run.log", "ran");
  require("assert").equal(glaze, "blue");
});"#;

/// A server whose first `advance_phase` has answered while the suite waits.
fn started(glaze: &str) -> (Sandbox, Mcp) {
    let sandbox = Sandbox::new();
    sandbox
        .config("facts: {test_reuse: {data: {answer_within: 0.2}}, stack_overrides: {data: {node: {test: node a.test.js}}}}")
        .write("package.json", "{}")
        .write("a.test.js", SUITE)
        .write("glaze", glaze)
        .write("PHASES.md", "## Phase 1: Start\nDone criteria:\n- Tests pass\n");
    sandbox.sh("overseer plan && overseer trust").expect(0);
    sandbox.commit();
    let server = Mcp::start(&sandbox);
    while !sandbox.path("~/runs").exists() {
        assert_eq!(server.call("advance_phase", json!({}))["status"], "running");
    }
    (sandbox, server)
}

fn settled(server: &Mcp, tool: &str) -> Value {
    let mut replies = (0..600).map(|_| server.call(tool, json!({})));
    replies.find(|reply| reply["status"] != "running").expect("the run ends")
}

#[apply(test!)]
fn a_later_call_picks_up_the_run() {
    let (sandbox, server) = started("blue");
    let reply = server.call("advance_phase", json!({}));
    assert!(reply["message"].as_str().unwrap().contains("same call again"), "{reply}");
    sandbox.write("~/go", "");
    assert_eq!(settled(&server, "advance_phase")["status"], "completed");
    assert_eq!(sandbox.read("~/runs"), "x");
}

#[apply(test!)]
fn a_failure_is_handed_over_once() {
    let (sandbox, server) = started("red");
    sandbox.write("~/go", "");
    assert_eq!(settled(&server, "advance_phase")["status"], "incomplete");
    assert_eq!(sandbox.read("~/runs"), "xx", "a run and its retry");
    assert_eq!(settled(&server, "run_phase")["ready_to_advance"], false);
    assert!(sandbox.read("~/runs").len() >= 4);
}

#[apply(test!)]
fn a_pass_that_an_edit_overtook_counts_for_nothing() {
    let (sandbox, server) = started("blue");
    sandbox.write("glaze", "red").write("~/go", "");
    assert_eq!(settled(&server, "advance_phase")["status"], "incomplete");
}

#[apply(test!)]
fn a_suite_that_writes_a_log_each_time_still_locks() {
    let (sandbox, server) = started("blue");
    sandbox.write("~/logs", "").write("~/go", "");
    assert_eq!(settled(&server, "advance_phase")["status"], "completed");
}
