//! The phase loop as an assistant drives it.

use serde_json::json;

use crate::support::{Mcp, Sandbox};

#[apply(test!)]
fn ids_and_paths_are_taken_in_every_form_by_a_server_started_elsewhere() {
    let sandbox = Sandbox::new();
    sandbox.write("~/dev/my shop/till.txt", "text");
    let mut command = sandbox.overseer(&["mcp"]);
    command.current_dir("/");
    let mcp = Mcp::spawn(command);
    let phases =
        json!([{"name": "Till", "deliverables": ["till.txt"]}, {"name": "Door", "tasks": ["Hang it"]}]);
    let planned = mcp.call(
        "plan_project",
        json!({"repo_root": "~/dev/my shop", "project_name": "Shop", "phases": phases}),
    );
    assert_eq!(planned["initial_phases"][1]["name"], "Door");

    let absolute = sandbox.path("~/dev/my shop");
    for (root, id) in
        [(json!("~/dev/my shop"), json!(1)), (json!("my shop"), json!("1")), (json!(absolute), json!("01"))]
    {
        let ran = mcp.call(
            "overseer.run_phase",
            json!({"repo_root": root, "phase_id": id, "aggression_level": "bossmode"}),
        );
        assert_eq!((&ran["phase_id"], &ran["ready_to_advance"]), (&json!(1), &json!(true)));
    }
    let root = json!({"repo_root": "my shop"});
    assert_eq!(
        mcp.call("advance_phase", json!({"repo_root": "my shop", "expected_current_phase": 1}))["status"],
        "advanced"
    );
    assert_eq!(mcp.call("advance_phase", root.clone())["missing"][0]["item"], "Hang it");
    mcp.call(
        "update_phases",
        json!({"repo_root": "my shop", "operations": [{"op": "tick", "item": "Hang it"}]}),
    );
    assert_eq!(mcp.call("phase_status", root.clone())["items"][0]["state"], "attested");
    assert_eq!(mcp.call("status", root.clone())["project_name"], "Shop");
    assert_eq!(mcp.call("sync_docs", root.clone())["in_sync"], true);
    assert!(mcp.call("infer_phases", root)["phases"][0]["evidence"][0].is_string());
    assert_eq!(
        mcp.fail("run_phase", json!({"repo_root": "my shop", "phase_id": "one"}))["code"],
        "invalid_input"
    );
}

#[apply(test!)]
fn text_stays_text() {
    const ODD: &str = "a \"b\": {{ 7 * 7 }} $(touch pwned) `c` | <!-- <i> # 'd' (done)";
    let sandbox = Sandbox::new();
    let (mcp, lines) =
        (Mcp::start(sandbox.write("README.md", "# Mine\n")), format!("{ODD}\n## Phase 9: x\n```\n- [ ] y"));
    let one_line = lines.replace('\n', " ");
    let phases = json!([{"name": lines, "description": lines, "tasks": [lines], "done_criteria": [format!("2 {lines}")]}]);
    mcp.call("plan_project", json!({"project_name": lines, "project_summary": lines, "phases": phases}));
    let tick = |item: &str| json!({"op": "tick", "item": item, "evidence": lines});
    mcp.call("update_phases", json!({"operations": [tick(&lines), tick(&format!("2 {lines}"))]}));
    mcp.call("sync_docs", json!({}));

    let (status, phase) = (mcp.call("status", json!({})), mcp.call("phase_status", json!({})));
    assert_eq!((&status["project_name"], &status["total"]), (&json!(lines), &json!(1)));
    assert_eq!(phase["total"], 2);
    for text in
        [&phase["name"], &phase["description"], &phase["items"][0]["text"], &phase["items"][1]["evidence"]]
    {
        assert_eq!(text, &json!(one_line));
    }
    assert_eq!(mcp.call("advance_phase", json!({}))["status"], "completed");
    assert!(!sandbox.path("pwned").exists());
    for file in ["PHASES.md", "PHASE-01.md", "README.md"] {
        let text = sandbox.read(file);
        let is_tag = |event: &pulldown_cmark::Event| matches!(event, pulldown_cmark::Event::InlineHtml(_));
        assert!(!pulldown_cmark::Parser::new(&text).any(|event| is_tag(&event)), "{text}");
    }
}
