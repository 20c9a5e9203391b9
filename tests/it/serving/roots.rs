//! Which repository a call with no `repo_root` is about.

use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

fn server_in(sandbox: &Sandbox, folder: &str, roots: &[&str]) -> Mcp {
    let mut server = sandbox.overseer(&["mcp"]);
    server.current_dir(sandbox.path(folder));
    Mcp::with_roots(server, roots.iter().map(|root| sandbox.path(root)).collect())
}

fn checked(mcp: &Mcp) -> Result<Value, Value> {
    mcp.try_call("check_compliance", json!({})).map(|report| report["findings"][0]["path"].clone())
}

fn two_projects() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.config("{packs: [], rules: [{id: a, files: '**/*.txt', exists: false}]}");
    sandbox.write("src/kiln.txt", "").commit().write("~/dev/é 100%/glaze.txt", "");
    sandbox
}

#[apply(test!)]
fn a_server_that_starts_outside_any_project_asks_for_one() {
    let sandbox = two_projects();
    for dotfiles in ["true", "git init -q ~"] {
        sandbox.sh(dotfiles).expect(0);
        for folder in ["~/", "~/dev", "/"] {
            let mcp = server_in(&sandbox, folder, &[]);
            for error in [checked(&mcp).unwrap_err(), mcp.fail("plan_project", json!({}))] {
                assert_eq!(error["code"], "refused", "{folder}: {error}");
                assert!(error["message"].as_str().unwrap().contains("repo_root"), "{error}");
            }
        }
    }
    assert!(checked(&server_in(&sandbox, "~/", &["~/"])).is_err());
    assert!(!sandbox.path("~/PHASES.md").exists() && !sandbox.path("~/dev/PHASES.md").exists());
}

#[apply(test!)]
fn the_clients_roots_say_which_project_is_meant() {
    let (sandbox, both) = (two_projects(), ["~/dev/project", "~/dev/é 100%"]);
    let finds = |folder, roots: &[&str]| checked(&server_in(&sandbox, folder, roots));
    assert_eq!(finds("~/", &both[1..]), Ok(json!("glaze.txt")));
    assert_eq!(finds("~/dev/project", &both[1..]), Ok(json!("glaze.txt")));
    assert_eq!(finds("~/", &["src", "~/dev/project"]), Ok(json!("src/kiln.txt")));
    assert_eq!(finds("src", &both), Ok(json!("src/kiln.txt")));
    assert_eq!(finds("src", &[]), Ok(json!("src/kiln.txt")));
    assert!(finds("~/", &both).unwrap_err()["message"].as_str().unwrap().contains("several folders"));
}

#[apply(test!)]
fn a_client_can_fix_but_can_neither_accept_findings_nor_grant_trust() {
    let sandbox = Sandbox::new();
    sandbox.config("{packs: [], rules: [{id: a, files: '*.txt', text: {final_newline: true}}]}");
    for number in 0..400 {
        sandbox.write(&format!("{number}.txt"), "a");
    }
    let mcp = Mcp::start(&sandbox);
    let reply = mcp.call("fix", json!({}));
    assert!(reply["ok"] == true && reply["omitted"].is_u64() && reply.to_string().len() < 10_000, "{reply}");
    assert_eq!(sandbox.read("399.txt"), "a\n");
    for tool in ["baseline", "trust"] {
        assert_eq!(mcp.fail(tool, json!({}))["code"], "not_found");
    }
}
