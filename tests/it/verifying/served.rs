//! `verify_work`, through a real client.

use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

const TEST: &str = r#"
const fs = require("node:fs");
require("node:test")("heats", async () => {
  fs.appendFileSync(`${process.env.HOME}/runs`, "x");
  await new Promise((done) => setTimeout(done, 400));
  require("node:assert").equal(require("../kiln")(900), require("./target.json"));
});
"#;

fn kiln() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .config("facts: {test_reuse: {data: {answer_within: 0.2}}}")
        .write("package.json", r#"{"scripts": {"test": "node --test"}}"#)
        .write("kiln.js", "module.exports = (t) => t + 10;")
        .write("test/kiln.test.js", TEST)
        .write("test/target.json", "1000")
        .commit();
    sandbox
}

fn settled(server: &Mcp) -> Value {
    let mut replies = (0..2000).map(|_| server.call("verify_work", json!({})));
    replies.find(|reply| reply["status"] != "running").expect("the runs end")
}

#[apply(test!)]
fn a_series_of_runs_outlives_its_calls_and_none_is_made_twice() {
    let sandbox = kiln();
    sandbox.sh("overseer trust").expect(0);
    sandbox.write("kiln.js", "module.exports = (t) => t + 20;").write("test/target.json", "920");
    let server = Mcp::start(&sandbox);
    assert_eq!(server.call("verify_work", json!({}))["status"], "running");
    let reply = settled(&server);
    assert_eq!((&reply["ok"], &reply["tests"]["passed"]), (&json!(false), &json!(1)), "{reply}");
    assert!(reply["findings"].to_string().contains("`heats` failed at the base"), "{reply}");
    // In place, the base's tests on each side's code, and today's in a copy.
    assert_eq!(sandbox.read("~/runs"), "xxxx");

    sandbox.write("kiln.js", "module.exports = (t) => t + 100;").write("test/target.json", "1000");
    assert_eq!(settled(&server)["ok"], true);
    assert_eq!(server.call("verify_work", json!({}))["ok"], true);
    assert_eq!(sandbox.read("~/runs"), "xxxxx");
}

#[apply(test!)]
fn a_client_gets_no_pass_without_trust_and_cannot_approve() {
    let sandbox = kiln();
    let server = Mcp::start(&sandbox);
    let reply = server.call("verify_work", json!({}));
    assert_eq!(reply["ok"], false);
    assert!(reply["rules"].to_string().contains("overseer trust"), "{reply}");
    assert!(server.fail("verify_work", json!({"approved": true})).to_string().contains("approved"));
    assert!(!sandbox.path("~/runs").exists());
}
