//! Arguments as real clients send them, and replies short enough for a model.

use serde_json::{Value, json};

use super::planned;
use crate::support::{Mcp, Sandbox};

#[apply(test!)]
fn other_spellings_of_arguments_give_the_same_result() {
    let sandbox = planned();
    let mcp = Mcp::start(&sandbox);
    let add = json!({"op": "add_item", "item": "Wedge"});
    let calls = [
        (
            "run_phase",
            json!({"dry_run": true}),
            json!({"dry_run": "True", "phase_id": "", "aggression_level": ""}),
        ),
        ("status", json!({"limit": 1}), json!({"limit": "1", "offset": 0.0, "repo_root": ""})),
        (
            "check_compliance",
            json!({"only": ["notes/dated"]}),
            json!({"only": "notes/dated", "base": "", "limit": "null"}),
        ),
        (
            "update_phases",
            json!({"operations": [add], "dry_run": true}),
            json!({"operations": json!([add]).to_string(), "dry_run": "true", "reason": ""}),
        ),
        (
            "update_phases",
            json!({"operations": [add], "dry_run": true}),
            json!({"operations": {"op": "add_item", "item": "Wedge", "name": "", "list": "", "rule": "", "dependencies": [], "text": null}, "dry_run": true}),
        ),
    ];
    for (tool, plain, sent) in calls {
        assert_eq!(mcp.call(tool, sent.clone()), mcp.call(tool, plain), "{sent}");
    }
    for wrong in [json!({"dry_run": "perhaps"}), json!({"dry_run": 0}), json!({"dryrun": ""})] {
        assert_eq!(mcp.fail("run_phase", wrong)["code"], "invalid_input");
    }
}

#[apply(test!)]
fn a_root_may_be_escaped_unless_a_folder_has_that_very_name() {
    let sandbox = Sandbox::new();
    sandbox.config("{packs: [], rules: [{id: a, files: '*.txt', exists: false}]}");
    sandbox.write("~/é kiln/plain.txt", "").write("~/a b/spaced.txt", "").write("~/a%20b/literal.txt", "");
    let (mcp, home) = (Mcp::start(&sandbox), sandbox.home.display());
    for (root, found) in [
        (format!("{home}/%C3%A9%20kiln"), "plain.txt"),
        (format!("file://{home}/%C3%A9%20kiln"), "plain.txt"),
        (format!("file:{home}/é kiln/"), "plain.txt"),
        (format!("{home}/a%20b"), "literal.txt"),
    ] {
        assert_eq!(mcp.call("check_compliance", json!({"repo_root": root}))["findings"][0]["path"], found);
    }
}

#[apply(test!)]
fn a_quiz_that_was_read_can_be_sent_back() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(&sandbox);
    let mut quiz =
        mcp.call("learning_add", json!({"topic": "a", "description": "b", "quiz": ["c", "d"]}))["quiz"]
            .take();
    quiz[1]["question"] = json!("e");
    assert_eq!(mcp.call("learning_edit", json!({"entry_id": 1, "quiz": quiz, "topic": ""}))["quiz"], quiz);
}

#[apply(test!)]
fn a_clean_check_is_a_short_reply() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "a\n").write(".gitignore", ".env\n").write("README.md", "# A\n\nB.\n").commit();
    let mcp = Mcp::start(&sandbox);
    let (short, full) =
        (mcp.call("check_compliance", json!({})), mcp.call("check_compliance", json!({"limit": 50})));
    let count = |reply: &Value| reply["rules"].as_array().unwrap().len();
    assert!(short["ok"] == true && short.to_string().len() < 1_000, "{short}");
    assert_eq!(short["rules_omitted"], count(&full) - count(&short));
}
