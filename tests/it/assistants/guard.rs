//! Which tool calls are put before the owner.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::Sandbox;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Calls {
    #[serde(rename = "name")]
    _name: String,
    tool: String,
    /// The argument that each of the texts is.
    argument: String,
    asked: Vec<String>,
    allowed: Vec<String>,
}

table!("assistants/guard", judge);

fn judge(calls: Calls) {
    let sandbox = Sandbox::new();
    sandbox.write(".overseer/phases.lock", "").write(".claude/settings.json", "{}").write("src/a.txt", "");
    sandbox.sh("ln -s .overseer/phases.lock alias").expect(0);
    let is_asked = |text: &&String| {
        let text = text.replace("HOME/", &format!("{}/", sandbox.home.display()));
        let input = json!({&calls.argument: text});
        let event = json!({"hook_event_name": "PreToolUse", "session_id": "a", "cwd": sandbox.repo, "tool_name": calls.tool, "tool_input": input});
        let ran =
            sandbox.write("~/event", event.to_string()).sh("overseer claude hook run < ~/event").expect(0);
        let reply: Value = serde_json::from_str(&ran.stdout).unwrap_or_default();
        reply["hookSpecificOutput"]["permissionDecision"] == "ask"
    };
    let missed: Vec<_> = calls.asked.iter().filter(|text| !is_asked(text)).collect();
    let false_alarms: Vec<_> = calls.allowed.iter().filter(is_asked).collect();
    assert!(
        missed.is_empty() && false_alarms.is_empty(),
        "missed {missed:#?}, asked about {false_alarms:#?}"
    );
}
