//! Seeded random summaries.

use serde_json::json;

use crate::support::{Mcp, Sandbox, seeds};

#[apply(test!)]
fn any_summary_gives_a_plan_that_reads_back_whole() {
    const PIECES: &str = "GET POST get /links /a/{id} / , , . : ; - ( ) ` `x` `a_b` f() and with commands to for users can \
        lets add no later built returns 201 404 if 80% coverage \n \n- # ** é 日本 <b> | \" Go CLI (a,b) e.g. ...";
    let (sandbox, pieces) = (Sandbox::new(), PIECES.split(' ').collect::<Vec<_>>());
    let mcp = Mcp::start(&sandbox);
    for mut random in seeds(6) {
        let words = (0..random.usize(1..40)).map(|_| pieces[random.usize(..pieces.len())]);
        let summary = words.collect::<Vec<_>>().join(" ");
        let inferred = mcp.call("infer_phases", json!({"project_summary": summary}));
        mcp.call("plan_project", json!({"project_summary": summary, "overwrite_existing": true}));
        let lists = ["tasks", "deliverables", "done_criteria"];
        let proposed: usize =
            lists.iter().map(|list| inferred["phases"][1][list].as_array().unwrap().len()).sum();
        assert_eq!(mcp.call("phase_status", json!({"phase_id": 2}))["total"], proposed, "{summary:?}");
    }
}
