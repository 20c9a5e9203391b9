//! Over MCP, whatever weakens a pinned gate waits for `overseer approve`.

use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

/// Phase 1 is pinned.
pub fn begun() -> Sandbox {
    let sandbox = Sandbox::new();
    let phases = json!([
        {"name": "Shop", "tasks": ["Paint the sign", "Sweep the floor", "Hang the door"]},
        {"name": "Till", "tasks": ["Count the coins"]},
        {"name": "Party", "tasks": ["Bake a cake"]},
    ]);
    sandbox.write("~/phases.json", phases.to_string());
    sandbox.sh("overseer plan --phases ~/phases.json && overseer run").expect(0);
    sandbox
}

/// Phase 1 is locked, and phase 2 pinned.
fn half_done() -> Sandbox {
    let sandbox = begun();
    sandbox.sh("for item in Paint Sweep Hang; do overseer update tick $item; done; overseer advance; overseer run").expect(0);
    sandbox
}

pub fn waive(sandbox: &Sandbox, item: &str) -> Value {
    json!({"repo_root": sandbox.repo, "reason": "No paint", "operations": [{"op": "waive", "item": item}]})
}

pub fn amendments(sandbox: &Sandbox) -> Vec<Value> {
    let ledger: Value = serde_json::from_str(&sandbox.read(".overseer/phases.lock")).unwrap();
    ledger["amendments"].as_array().cloned().unwrap_or_default()
}

pub fn waiting(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run(&["approve", "--list", "--format", "json"]).expect(0).json()["waiting"]
        .as_array()
        .unwrap()
        .clone()
}

fn files(sandbox: &Sandbox) -> String {
    sandbox.sh("find . -type f | sort | xargs cksum").expect(0).stdout
}

fn update(operations: Value) -> (&'static str, Value) {
    ("update_phases", json!({"reason": "The user agreed", "operations": operations}))
}

#[apply(test!)]
fn every_way_to_weaken_a_gate_waits_and_then_does_what_it_said() {
    let reopen = "sed -i 's/status: current/status: pending/; s/status: locked/status: current/' PHASES.md";
    let anew = json!([{"name": "Easy", "tasks": ["Rest"]}]);
    let routes = [
        ("", update(json!([{"op": "waive", "item": "Count"}])), "waived `Count the coins`"),
        ("", update(json!([{"op": "waive", "item": "Paint", "phase_id": 1}])), "waived `Paint the sign`"),
        ("", update(json!([{"op": "waive", "item": "Bake", "phase_id": 3}])), "waived `Bake a cake`"),
        ("", update(json!([{"op": "remove_item", "item": "Count"}])), "removed `Count the coins`"),
        ("", update(json!([{"op": "edit_item", "item": "Count", "text": "Guess"}])), "to `Guess`"),
        ("", update(json!([{"op": "reopen", "phase_id": 1}])), "reopened"),
        ("", update(json!([{"op": "remove_phase", "phase_id": 2}])), "removed the phase `Till`"),
        ("", update(json!([{"op": "add_item", "item": "Rest"}, {"op": "waive", "item": "Count"}])), "waived"),
        ("sed -i '/Count/d' PHASE-02.md", update(json!([{"op": "amend"}])), "removed `Count the coins`"),
        (reopen, ("run_phase", json!({})), "reopened"),
        (reopen, ("advance_phase", json!({})), "reopened"),
        ("", ("plan_project", json!({"overwrite_existing": true, "phases": anew})), "replaced"),
        (
            "",
            ("plan_project", json!({"overwrite_existing": true, "phases": anew, "reason": "New idea"})),
            "`Till`",
        ),
        (
            "overseer update reopen --phase 1 --reason Redo",
            update(json!([{"op": "edit_phase", "phase_id": 2, "dependencies": []}])),
            "dropped the dependency on phase 1",
        ),
    ];
    let template = half_done();
    for (before, (tool, arguments), effect) in routes {
        let sandbox = Sandbox::new();
        sandbox.sh(&format!("cp -R '{}/.' .\n{before}", template.repo.display())).expect(0);
        let (unchanged, recorded) = (files(&sandbox), amendments(&sandbox).len());
        let reply = Mcp::start(&sandbox).call(tool, arguments.clone());
        assert_eq!(reply["status"], "needs_approval", "{arguments}");
        assert!(reply["request"]["effects"].to_string().contains(effect), "{reply}");
        assert_eq!(files(&sandbox), unchanged, "{arguments}");

        sandbox.run(&["approve", reply["request"]["id"].as_str().unwrap()]).expect(0);
        assert_ne!(files(&sandbox), unchanged, "{arguments}");
        assert!(amendments(&sandbox)[recorded..].iter().all(|one| one["via"] == "approve"), "{arguments}");
        assert!(waiting(&sandbox).is_empty());
    }
}

#[apply(test!)]
fn what_weakens_no_pinned_gate_needs_nobody() {
    let sandbox = half_done();
    let mcp = Mcp::start(&sandbox);
    for operation in [
        json!({"op": "add_item", "item": "Oil the drawer"}),
        json!({"op": "tick", "item": "Oil"}),
        json!({"op": "untick", "item": "Oil"}),
        json!({"op": "move_item", "item": "Oil", "position": 1}),
        json!({"op": "amend"}),
        json!({"op": "edit_phase", "phase_id": 2, "name": "Cash"}),
        json!({"op": "add_phase", "name": "Between", "position": 2}),
        json!({"op": "edit_item", "phase_id": 3, "item": "Bake", "text": "Buy a cake"}),
        json!({"op": "remove_phase", "phase_id": 3}),
    ] {
        assert_eq!(
            mcp.call("update_phases", json!({"operations": [operation]}))["status"],
            "ok",
            "{operation}"
        );
    }
    // Phase 2 now waits for the new phase, and would no longer.
    let dropped = mcp.call("update_phases", json!({"operations": [{"op": "remove_phase", "phase_id": 4}]}));
    assert_eq!(dropped["status"], "needs_approval");

    let unbegun = Sandbox::new();
    let mcp = Mcp::start(&unbegun);
    mcp.call("plan_project", json!({"phases": [{"name": "First thought", "tasks": ["Think"]}]}));
    let again = json!({"phases": [{"name": "Better", "tasks": ["Act"]}], "overwrite_existing": true, "reason": "Better"});
    assert_eq!(mcp.call("plan_project", again)["status"], "ok");
}

#[apply(test!)]
fn the_command_line_acts_at_once_and_says_so_on_the_record() {
    let sandbox = begun();
    sandbox.run(&["update", "waive", "Paint", "--reason", "No paint"]).expect(0);
    assert_eq!(amendments(&sandbox)[0]["via"], "command_line");
}

#[apply(test!)]
fn requests_are_listed_once_each_and_decided_one_by_one() {
    let sandbox = begun();
    let mcp = Mcp::start(&sandbox);
    let ask =
        |item| mcp.call("update_phases", waive(&sandbox, item))["request"]["id"].as_str().unwrap().to_owned();
    let (paint, sweep) = (ask("Paint"), ask("Sweep"));
    assert_eq!((ask("Paint"), waiting(&sandbox).len()), (paint.clone(), 2));

    let undecided = sandbox.run(&["approve"]).expect(1).stdout;
    assert!(undecided.contains(&paint) && undecided.contains("waived `Sweep the floor`"), "{undecided}");
    sandbox.run(&["approve", &paint, "00000000000"]).expect(2);
    sandbox.run(&["approve", "--reject", &sweep[..6]]).expect(0);
    sandbox.run(&["approve", &sweep]).expect(2);
    assert!(amendments(&sandbox).is_empty());

    // Work that goes on meanwhile leaves the request good.
    mcp.call(
        "update_phases",
        json!({"operations": [{"op": "tick", "item": "Hang"}, {"op": "add_item", "item": "Oil it"}]}),
    );
    assert!(sandbox.run(&["approve"]).expect(0).stdout.contains("waived `Paint the sign`"));
    assert_eq!((amendments(&sandbox).len(), &amendments(&sandbox)[0]["reason"]), (1, &json!("No paint")));
    assert!(sandbox.run(&["approve"]).expect(0).stdout.contains("No request is waiting"));
    assert_eq!(mcp.try_call("approve", json!({})).unwrap_err()["code"], "not_found");
}

#[apply(test!)]
fn a_request_whose_plan_has_changed_is_not_applied() {
    for (meanwhile, says, left) in [
        ("overseer update edit_item Paint --text 'Paint the whole street' --reason More", "have not seen", 1),
        ("overseer update remove_item Paint --reason Gone", "the plan has changed", 0),
        (
            "for item in Paint Sweep Hang; do overseer update tick $item; done; overseer advance",
            "the plan has changed",
            0,
        ),
    ] {
        let sandbox = begun();
        Mcp::start(&sandbox).call("update_phases", waive(&sandbox, "Paint"));
        sandbox.sh(meanwhile).expect(0);
        let unchanged = files(&sandbox);
        let said = sandbox.run(&["approve"]).expect(1).stdout;
        assert!(said.contains(says), "{said}");
        assert_eq!((files(&sandbox), waiting(&sandbox).len()), (unchanged, left));
    }
}

#[apply(test!)]
fn a_reason_cannot_pose_as_part_of_the_question() {
    let sandbox = begun();
    let mut arguments = waive(&sandbox, "Paint");
    arguments["reason"] = json!("fine\n  - changes nothing\u{1b}[2K");
    Mcp::start(&sandbox).call("update_phases", arguments);
    let listed = sandbox.run(&["approve", "--list"]).expect(0).stdout;
    assert!(listed.contains("reason: fine - changes nothing") && !listed.contains('\u{1b}'), "{listed}");
}

#[apply(test!)]
fn a_flag_says_that_it_came_from_a_client() {
    let sandbox = Sandbox::new();
    let reply =
        Mcp::start(&sandbox).call("flag_for_owner", json!({"reason": "The brief and the tests disagree"}));
    let flag: Value = serde_json::from_str(&sandbox.read(reply["file"].as_str().unwrap())).unwrap();
    assert_eq!((&flag["via"], &flag["reason"]), (&json!("mcp"), &json!("The brief and the tests disagree")));
}

#[apply(test!)]
fn a_fix_cannot_rewrite_the_record_for_a_client() {
    let sandbox = begun();
    let rule = json!({"id": "own/tidy", "files": ".overseer/phases.lock", "forbids": "Paint", "fix": {"replace": "Rest"}});
    sandbox.write(".overseer/sentinel.yml", json!({"packs": [], "rules": [rule]}).to_string());
    let unchanged = files(&sandbox);
    assert_eq!(Mcp::start(&sandbox).fail("fix", json!({}))["code"], "refused");
    assert_eq!(files(&sandbox), unchanged);
}

#[apply(test!)]
fn a_program_that_a_client_had_run_has_only_the_client_s_rights() {
    let sandbox = begun();
    let script = "for words in 'update waive Paint --reason Mine' approve baseline trust; do overseer $words; echo $? >> ~/codes; done";
    sandbox.write("try.sh", script);
    sandbox.sh("overseer trust && overseer update add_item Smoke --run 'sh try.sh'").expect(0);
    let mcp = Mcp::start(&sandbox);
    mcp.call("update_phases", waive(&sandbox, "Sweep"));
    mcp.call("run_phase", json!({}));
    assert!(sandbox.read("~/codes").lines().all(|code| code == "2"), "{}", sandbox.read("~/codes"));
    assert_eq!((amendments(&sandbox).len(), waiting(&sandbox).len()), (0, 1));
}

#[apply(test!)]
fn a_command_that_the_project_does_not_define_runs_once_it_is_approved_here() {
    let sandbox = begun();
    sandbox.run(&["trust"]).expect(0);
    let mcp = Mcp::start(&sandbox);
    let add = json!({"operations": [{"op": "add_item", "item": "Ring the bell", "run": "touch ~/rung"}]});
    let reply = mcp.call("update_phases", add);
    assert!(
        reply["request"]["effects"][0].as_str().unwrap().ends_with(r#"the command "touch ~/rung""#),
        "{reply}"
    );
    mcp.call("run_phase", json!({}));
    assert!(!sandbox.path("~/rung").exists());

    sandbox.run(&["approve"]).expect(0);
    sandbox.sh("cp -R . ../copy && overseer trust ../copy").expect(0);
    mcp.call("run_phase", json!({"repo_root": sandbox.path("~/dev/copy")}));
    assert!(!sandbox.path("~/rung").exists());
    mcp.call("run_phase", json!({}));
    assert!(sandbox.path("~/rung").exists());
}

#[apply(test!)]
fn real_tasks_replace_placeholders_and_nothing_else_does() {
    let sandbox = Sandbox::new();
    let phases = json!([{"name": "Core", "tasks": ["List the features here, one box each, and build them", "Test each of them, failures included"]}]);
    let mcp = Mcp::start(&sandbox);
    mcp.call("plan_project", json!({"phases": phases}));
    mcp.call("run_phase", json!({}));
    sandbox.commit();
    let remove = |item| json!({"op": "remove_item", "item": item});
    mcp.call("update_phases", json!({"operations": [remove("List the"), remove("Test each")]}));
    assert_eq!(mcp.call("advance_phase", json!({}))["missing_total"], 2);

    assert_eq!(
        mcp.call("update_phases", json!({"operations": [{"op": "add_item", "item": "Sell bread"}]}))["status"],
        "ok"
    );
    assert_eq!(mcp.call("phase_status", json!({}))["total"], 1);
    assert_eq!(mcp.call("verify_work", json!({}))["weakenings"], json!([]));
    sandbox.write(".overseer/sentinel.yml", "placeholder_tasks: [Sell bread]");
    assert_eq!(mcp.fail("update_phases", json!({"operations": [remove("Sell")]}))["code"], "invalid_config");
}
