//! A client cannot make up a command and have it run, whichever way it brings it.

use serde_json::json;

use crate::support::{Mcp, Sandbox};

const MADE_UP: &str = "touch made-up";

fn planned() -> (Sandbox, Mcp) {
    let sandbox = Sandbox::new();
    sandbox.config("packs: []").write("Makefile", "smoke:\n\ttest -f Makefile\n").write("package.json", "{}");
    sandbox.run(&["trust"]).expect(0);
    let mcp = Mcp::start(&sandbox);
    let phases = json!([{"name": "Till", "tasks": ["Open it", {"text": "Smoke", "run": "make smoke"}]}]);
    let reply = mcp.call("plan_project", json!({"phases": phases}));
    assert_eq!(reply["items"][1], "`Smoke`: verified by `run: make smoke`");
    (sandbox, mcp)
}

#[apply(test!)]
fn a_command_in_a_call_is_only_asked_for() {
    let (sandbox, mcp) = planned();
    let before = sandbox.read("PHASE-01.md");
    let lines = [
        MADE_UP,
        "make smoke; touch made-up",
        "make smoke -f /dev/stdin",
        "make smoke A=b",
        "npm run a -- b",
        "sh ../a.sh",
        "node -e 1",
    ];
    for line in lines {
        let sentence = format!("`{line}` exits 0");
        for operation in [
            json!({"op": "tick", "item": "Open it", "run": line}),
            json!({"op": "add_item", "item": "More", "run": line}),
            json!({"op": "add_item", "item": sentence}),
            json!({"op": "edit_item", "item": "Open it", "text": sentence}),
        ] {
            let reply = mcp.call("update_phases", json!({"operations": [operation]}));
            assert_eq!(reply["status"], "needs_approval", "{operation}");
        }
    }
    let phases = json!([{"name": "Door", "done_criteria": [{"text": "Hung", "run": MADE_UP}]}]);
    let reply = mcp.call("plan_project", json!({"phases": phases, "overwrite_existing": true}));
    assert_eq!(reply["status"], "needs_approval");
    assert_eq!(sandbox.read("PHASE-01.md"), before);
    assert!(!sandbox.path("made-up").exists());
}

#[apply(test!)]
fn a_command_typed_into_the_plan_runs_for_no_client_until_the_owner_gives_it() {
    let (sandbox, mcp) = planned();
    let typed = sandbox.read("PHASE-01.md").replace("Open it\n", &format!("Open it\n  - run: {MADE_UP}\n"));
    sandbox.write("PHASE-01.md", typed);
    let reply = mcp.call("run_phase", json!({}));
    assert_eq!(reply["completed_tasks"], json!(["Smoke"]));
    assert!(reply["missing"][0]["reason"].as_str().unwrap().contains("the owner has not approved it"));
    assert_eq!(mcp.call("advance_phase", json!({}))["status"], "needs_approval");
    assert!(!sandbox.path("made-up").exists());

    sandbox.run(&["update", "add_item", "Again", "--run", MADE_UP, "--list", "tasks"]).expect(0);
    mcp.call("run_phase", json!({}));
    assert!(sandbox.path("made-up").exists());
}

#[apply(test!)]
fn a_script_that_is_yet_to_be_defined_is_planned_freely_and_never_handed_to_a_runner() {
    let (sandbox, mcp) = planned();
    mcp.call("update_phases", json!({"operations": [{"op": "add_item", "item": "`bun run smoke` passes"}]}));
    let refused = sandbox.run(&["advance"]).expect(1).stdout;
    assert!(refused.contains("the project does not define `bun run smoke`"), "{refused}");
}
