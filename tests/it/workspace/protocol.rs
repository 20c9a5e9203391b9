//! Repository status and plugins' tools, through a real client.

use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

const GRANTED: &str = "granted-4f9a1c7e";
const WITHHELD: &str = "withheld-77d20b3a";

const SCRIPT: &str = r#"#!/bin/sh
case "$1" in
    colour) printf '\033[31mred\033[0m %s\n' "$2" ;;
    echo) cat ;;
    leak) echo "$OVERSEER_CONTEXT" > context.json; env > env.txt; echo "context: $OVERSEER_CONTEXT" ;;
    split) printf 'granted-\033[1m4f9a1c7e' ;;
    fail) echo ignored; echo "refused $OVERSEER_CONTEXT" >&2; exit 3 ;;
    hang) sleep 600 & wait ;;
    flood) yes | head -c 1000000 ;;
esac
"#;

fn install(sandbox: &Sandbox, name: &str, manifest: Value) {
    let path = format!("~/.config/overseer/plugins/overseer-{name}");
    sandbox.write(&path, SCRIPT).write(&format!("{path}.json"), manifest.to_string());
    sandbox.sh(&format!("chmod +x {path}")).expect(0);
}

#[apply(test!)]
fn a_plugins_tools_are_listed_and_called() {
    let sandbox = Sandbox::new();
    let schema = json!({"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]});
    let tools = json!([
        {"name": "paint", "args": ["colour", "$(date) *"], "description": "Paints"},
        {"name": "echo", "input_schema": schema, "read_only": true},
        {"name": "hang", "timeout": 0.2},
        {"name": "flood"},
    ]);
    install(&sandbox, "demo", json!({"tools": tools}));
    install(&sandbox, "learning", json!({"tools": [{"name": "status", "args": ["colour"]}]}));
    install(&sandbox, "broken", json!({"tools": [{"name": "Has.Dots"}]}));
    let mcp = Mcp::start(&sandbox);

    let listed = |name: &str| mcp.tools().iter().filter(|tool| tool["name"] == name).collect::<Vec<_>>();
    assert_eq!(listed("demo_paint")[0]["description"], "Paints");
    assert_eq!(listed("demo_hang")[0]["description"], "overseer demo hang");
    assert_eq!(listed("demo_echo")[0]["inputSchema"], schema);
    assert_eq!(listed("demo_echo")[0]["annotations"]["readOnlyHint"], true);
    assert!(mcp.tools().iter().all(|tool| !tool["name"].as_str().unwrap().starts_with("broken")));
    assert_eq!(listed("learning_status").len(), 1);
    assert_eq!(mcp.call("learning_status", json!({}))["active_entries"], 0);

    assert_eq!(mcp.call("demo_paint", json!({})), json!({"output": "red $(date) *\n"}));
    let awkward = json!({"text": "'; `touch x` \"\n{{ 1 }}"});
    assert_eq!(mcp.call("demo_echo", awkward.clone()), awkward);
    assert_eq!(mcp.fail("demo_echo", json!({"text": 1}))["code"], "invalid_input");
    assert_eq!(mcp.fail("demo_paint", json!({"extra": 1}))["code"], "invalid_input");
    assert_eq!(mcp.fail("demo_hang", json!({}))["message"], "demo_hang timed out after 200ms");
    let flood = mcp.call("demo_flood", json!({}));
    assert!(
        flood["output"]
            .as_str()
            .is_some_and(|output| output.len() < 10_000 && output.contains("bytes omitted"))
    );
}

#[apply(test!)]
fn a_plugin_gets_only_its_secrets_and_cannot_show_them() {
    let sandbox = Sandbox::new();
    sandbox.config("integrations: {github: [{name: mine, token: 'env:MINE', base_url: 'http://127.0.0.1:1'}, {name: work, token: 'env:WORK', base_url: 'http://127.0.0.1:1'}]}");
    install(
        &sandbox,
        "demo",
        json!({"secrets": ["github.mine"], "tools": [{"name": "leak"}, {"name": "split"}, {"name": "fail"}]}),
    );
    install(&sandbox, "greedy", json!({"secrets": ["github.wrok"], "tools": [{"name": "leak"}]}));
    let mut server = sandbox.overseer(&["mcp"]);
    server.env("MINE", GRANTED).env("WORK", WITHHELD).env("OVERSEER_TOKEN", WITHHELD);
    let mcp = Mcp::spawn(server);

    let failure = mcp.fail("demo_fail", json!({}));
    assert!(
        failure["code"] == "plugin_failed"
            && failure["message"].as_str().unwrap().contains("exited with 3: refused"),
        "{failure}"
    );
    for reply in [failure, mcp.call("demo_leak", json!({})), mcp.call("demo_split", json!({}))] {
        assert!(!reply.to_string().contains(GRANTED), "{reply}");
    }
    let context: Value = serde_json::from_str(&sandbox.read("context.json")).unwrap();
    assert_eq!(context["secrets"]["github.mine"]["token"], GRANTED);
    assert_eq!(context["config_path"], json!(sandbox.path("~/.config/overseer/sentinel.yml")));
    assert!(!sandbox.read("env.txt").contains(WITHHELD));
    assert!(mcp.fail("greedy_leak", json!({})).to_string().contains("did you mean `work`?"));
}

#[apply(test!)]
fn repository_status_is_paged_for_a_client_and_whole_at_a_terminal() {
    let sandbox = Sandbox::new();
    sandbox.commit();
    let missing: Vec<String> = (0..50).map(|n| format!("absent-{n}")).collect();
    sandbox.config(&format!("repos: [project, {}]", missing.join(", ")));
    let mcp = Mcp::start(&sandbox);
    let first = mcp.call("run_repos_status", json!({}));
    assert_eq!(
        (&first["total"], &first["next_offset"], &first["repos"][0]["branch"]),
        (&json!(51), &json!(40), &json!("main"))
    );
    assert_eq!(
        mcp.call("run_repos_status", json!({"limit": 99})),
        sandbox.run(&["repos", "status", "--format", "json"]).json()
    );
}
