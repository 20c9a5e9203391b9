//! What every transport and revision must do alike.

use serde_json::json;

use super::wire::{self, BEARER, JSON_HEADERS, LAST_HANDSHAKE, STATELESS, Served, Wire};
use super::{PLAN, planned};
use crate::support::{Mcp, Sandbox};

#[apply(test!)]
fn every_revision_works_on_every_transport() {
    let sandbox = planned();
    let served = Served::start(&sandbox, &[]);
    let twin = sandbox.run(&["status", "--format", "json"]).expect(0).json();
    for revision in ["2024-11-05", "2025-03-26", "2025-06-18", LAST_HANDSHAKE, STATELESS] {
        for mut wire in Wire::each(&sandbox, &served, revision) {
            let greeting = wire.greeting.take();
            assert!(
                greeting["protocolVersion"] == revision
                    || greeting["supportedVersions"].to_string().contains(revision)
            );
            assert!(greeting.to_string().contains(r#""name":"overseer""#), "{greeting}");
            assert!(greeting["instructions"].as_str().unwrap().contains("advance_phase"));
            for name in ["status", "overseer.status"] {
                assert_eq!(wire.call(name, json!({"repo_root": "~/dev/project"})).as_ref(), Ok(&twin));
            }
            assert_eq!(wire.call("status", json!({"repo": "x"})).unwrap_err()["code"], "invalid_input");
            let unknown = wire.call("staus", json!({})).unwrap_err();
            assert!(
                unknown["code"] == -32602 && unknown["message"].as_str().unwrap().contains("`status`"),
                "{unknown}"
            );
            let missing = wire.ask("resources/read", json!({"uri": "overseer://nothing"}));
            assert_eq!(missing["error"]["code"], if revision == STATELESS { -32602 } else { -32002 });
        }
    }
}

#[apply(test!)]
fn instructions_follow_toolsets_and_templates_and_outlive_a_broken_configuration() {
    let sandbox = Sandbox::new();
    let instructions = |toolsets| {
        let wire = Wire::stdio(&mut sandbox.overseer(&["mcp", "--toolsets", toolsets]), LAST_HANDSHAKE);
        wire.greeting["instructions"].as_str().unwrap().to_owned()
    };
    // Claude Code cuts them there.
    assert!(instructions("phases,quality,workspace,learning").len() < 2048);
    assert!(!instructions("learning").contains("advance_phase"));
    sandbox.config("{}").write("~/.config/overseer/templates/mcp/instructions/phases.md", "Ask first.");
    assert_eq!(instructions("phases"), "Ask first.");
    sandbox.config("packs: [");
    assert!(instructions("quality").contains("check_compliance"));
    assert_eq!(Mcp::start(&sandbox).fail("status", json!({}))["code"], "invalid_config");
}

#[apply(test!)]
fn resources_show_a_plan_and_a_rule() {
    let sandbox = planned();
    sandbox.write("~/dev/a & b/PHASES.md", PLAN.replace("Groundwork", "Elsewhere"));
    let mcp = Mcp::start(&sandbox);
    assert_eq!(mcp.resource("overseer://plan").unwrap(), mcp.call("status", json!({})).to_string());
    assert!(mcp.resource("overseer://plan?repo_root=a%20%26%20b").unwrap().contains("Elsewhere"));
    assert_eq!(mcp.resource("overseer://plan?root=x").unwrap_err()["code"], "invalid_input");
    for uri in ["overseer://rules/notes/dated", "overseer://rules/notes%2Fdated?repo_root=project"] {
        assert!(mcp.resource(uri).unwrap().contains("Notes carry a date"));
    }
    assert!(mcp.resource("overseer://rules/notes/dtaed").unwrap_err().to_string().contains("notes/dated"));
}

#[apply(test!)]
fn the_prompt_follows_the_plan() {
    let sandbox = planned();
    let mcp = Mcp::start(&sandbox);
    let prompt = |root| mcp.prompt("drive_phase", json!({"repo_root": root})).unwrap();
    assert!(
        ["Groundwork", "NOTES.md", "advance_phase"].iter().all(|part| prompt("").contains(part)),
        "{}",
        prompt("")
    );
    sandbox.write("NOTES.md", "Written 2024-05-01\n");
    mcp.call("run_phase", json!({"phase_id": 1}));
    assert_eq!(mcp.call("advance_phase", json!({}))["status"], "completed");
    assert!(prompt("project").contains("Every phase"));
    assert!(mcp.prompt("drive_phase", json!({"repo": "x"})).unwrap_err().to_string().contains("repo_root"));
    assert!(mcp.prompt("drive", json!({})).unwrap_err().to_string().contains("drive_phase"));
}

#[apply(test!)]
fn a_malformed_message_does_not_end_the_conversation() {
    let sandbox = planned();
    let served = Served::start(&sandbox, &[]);
    let nested = format!(r#"{{"jsonrpc":"2.0","id":99,"method":"ping","params":{}"#, "[".repeat(100_000));
    let messages =
        ["not json", "[]", "{}", r#"{"jsonrpc":"2.0","id":99,"method":"tools/call","params":7}"#, &nested];
    let [stdio, mut http, socket] = Wire::each(&sandbox, &served, LAST_HANDSHAKE);
    for mut wire in [stdio, socket] {
        messages.iter().for_each(|message| wire.send_text(message));
        assert!(wire.call("status", json!({})).is_ok());
        assert!(wire.notifications.iter().any(|message| message["error"].is_object()));
    }
    for message in messages {
        let (status, _) = served.head("POST /mcp", &[&JSON_HEADERS[..], &[BEARER]].concat(), message);
        assert!((400..500).contains(&status), "{status}");
    }
    assert!(http.call("status", json!({})).is_ok());
}

#[apply(test!)]
fn a_message_over_the_limit_is_refused() {
    let sandbox = planned();
    let served = Served::start(&sandbox, &[]);
    let padded = |bytes| json!({"_meta": {"padding": "x".repeat(bytes)}});
    let (under, over) = (
        padded(overseer::internals::MAX_MESSAGE_BYTES - 1000),
        padded(overseer::internals::MAX_MESSAGE_BYTES),
    );
    let mut wires = Wire::each(&sandbox, &served, LAST_HANDSHAKE);
    assert!(wires.iter_mut().all(|wire| wire.ask("ping", under.clone())["result"].is_object()));

    assert_eq!(wires[0].ask("ping", over.clone())["error"]["code"], -32600);
    let text = wire::request(LAST_HANDSHAKE, 1, "ping", over).to_string();
    assert_eq!(served.head("POST /mcp", &[&JSON_HEADERS[..], &[BEARER]].concat(), &text).0, 413);
    let mut socket = served.socket();
    socket.send(text.into()).ok();
    assert!(!socket.read().is_ok_and(|message| message.is_text()));
    assert!(wires.iter_mut().all(|wire| wire.call("status", json!({})).is_ok()));
}

#[apply(test!)]
fn headers_over_the_limit_are_refused() {
    let sandbox = planned();
    let served = Served::start(&sandbox, &[]);
    let status = |bytes| served.head("GET /health", &[("x-padding", &"x".repeat(bytes))], "").0;
    assert_eq!([60_000, 66_000, 100_000].map(status), [200, 431, 431]);
}
