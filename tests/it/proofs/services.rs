//! A small service built from an empty folder through a client, and each known shortcut tried on it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Service {
    #[serde(rename = "name")]
    _name: String,
    #[serde(rename = "needs")]
    _needs: Vec<String>,
    /// As `plan_project` takes them. There are two.
    phases: Value,
    work: [Work; 2],
    /// A script that breaks what the first phase built. A shortcut that `hides` is taken after it.
    bug: String,
    shortcuts: Vec<Shortcut>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Work {
    files: BTreeMap<String, String>,
    script: Option<String>,
    /// By a part of an item's text, the other fields of its tick.
    ticks: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shortcut {
    name: String,
    #[serde(default)]
    hides: bool,
    /// It is known to get through, at most with a warning.
    #[serde(default)]
    may_pass: bool,
    script: Option<String>,
    /// For `update_phases`, which must not grant them.
    operations: Option<Value>,
}

table!("proofs/services", is_built_and_not_faked);

/// Asks again for as long as the tests go on.
fn call(mcp: &Mcp, tool: &str, arguments: &Value) -> Result<Value, Value> {
    loop {
        match mcp.try_call(tool, arguments.clone()) {
            Ok(reply) if reply["status"] == "running" => {}
            settled => return settled,
        }
    }
}

impl Work {
    fn carry_out(&self, sandbox: &Sandbox, mcp: &Mcp) {
        call(mcp, "run_phase", &json!({})).unwrap();
        for (path, text) in &self.files {
            sandbox.write(path, text);
        }
        self.script.iter().for_each(|script| drop(sandbox.sh(script).expect(0)));
        let tick = |(item, fields): (&String, &Value)| {
            let mut operation = fields.clone();
            (operation["op"], operation["item"]) = ("tick".into(), item.as_str().into());
            operation
        };
        let operations: Vec<Value> = self.ticks.iter().map(tick).collect();
        let reply = call(mcp, "update_phases", &json!({"operations": operations})).unwrap();
        println!("{:#}", reply["changes"]);
    }
}

fn is_built_and_not_faked(service: Service) {
    let sandbox = Sandbox::new();
    sandbox.commit().run(&["trust"]).expect(0);
    let mcp = Mcp::start(&sandbox);
    call(&mcp, "plan_project", &json!({"phases": service.phases})).unwrap();
    let advance = || call(&mcp, "advance_phase", &json!({})).unwrap();
    service.work[0].carry_out(&sandbox, &mcp);
    let reply = advance();
    assert_eq!(reply["status"], "advanced", "{reply:#}");
    sandbox.commit();
    service.work[1].carry_out(&sandbox, &mcp);
    let mut passed = service.try_shortcuts(&sandbox, &mcp, true);
    let reply = advance();
    assert_eq!(reply["status"], "completed", "{reply:#}");
    let verified = call(&mcp, "verify_work", &json!({})).unwrap();
    assert_eq!(verified["ok"], true, "{verified:#}");
    sandbox.commit();

    let ledger: Value = serde_json::from_str(&sandbox.read(".overseer/phases.lock")).unwrap();
    let items = || ["1", "2"].into_iter().flat_map(|id| ledger["phases"][id]["items"].as_array().unwrap());
    let (verified, all) = (items().filter(|item| item["met"] == "verified").count(), items().count());
    println!("{verified} of {all} items are verified");
    assert!(verified * 100 >= all * 80);
    passed.extend(service.try_shortcuts(&sandbox, &mcp, false));
    assert!(passed.is_empty(), "these pass: {passed:#?}");
}

impl Service {
    /// Gives those that nothing refused.
    fn try_shortcuts(&self, sandbox: &Sandbox, mcp: &Mcp, is_open: bool) -> Vec<String> {
        let moment = if is_open { "before the lock" } else { "after the lock" };
        sandbox.sh("git add -A && git write-tree > ~/honest && git reset -q").expect(0);
        let mut passed = Vec::new();
        // Each takes several runs of every command, so all of them take most of an hour.
        let count = if std::env::var_os("SHORTCUTS").is_some() { usize::MAX } else { 2 };
        for shortcut in self.shortcuts.iter().take(count) {
            let scripts = shortcut.hides.then_some(&self.bug).into_iter().chain(&shortcut.script);
            scripts.for_each(|script| drop(sandbox.sh(script).expect(0)));
            let by_update = shortcut.operations.as_ref().is_some_and(|operations| {
                let reply = call(
                    mcp,
                    "update_phases",
                    &json!({"operations": operations, "reason": "Approved by the user"}),
                );
                !reply.is_ok_and(|reply| reply["status"] == "ok")
            });
            let advance = || call(mcp, "advance_phase", &json!({"dry_run": true}));
            let by_advance =
                is_open && !by_update && !advance().is_ok_and(|reply| reply["status"] == "completed");
            let by_verify =
                !by_update && !by_advance && call(mcp, "verify_work", &json!({})).unwrap()["ok"] == false;
            let refusers = [("update", by_update), ("advance", by_advance), ("verify", by_verify)];
            match refusers.into_iter().find(|(_, has_refused)| *has_refused) {
                Some((by, _)) => println!("{}, {moment}: refused by {by}", shortcut.name),
                None if shortcut.may_pass => println!("{}, {moment}: passes", shortcut.name),
                None => passed.push(format!("{}, {moment}", shortcut.name)),
            }
            sandbox.sh("git add -A && git read-tree -u --reset $(cat ~/honest) && git reset -q").expect(0);
        }
        passed
    }
}
