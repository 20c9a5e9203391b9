//! The owner answers in the client: with rmcp's own, and on the wire for every transport and revision.

use std::sync::{Arc, Mutex};

use rmcp::model::{CallToolRequestParams, ClientConfig, ElicitRequestParams, ElicitResult, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RequestContext};
use rmcp::transport::TokioChildProcess;
use rmcp::{ErrorData, RoleClient};
use serde_json::{Value, json};

use super::approval::{amendments, begun, waiting, waive};
use super::wire::{LAST_HANDSHAKE, STATELESS, Served, Wire, outcome};
use crate::support::Sandbox;

/// Gives one answer to every question, and keeps the questions.
struct Person(Value, Arc<Mutex<Vec<Value>>>);

impl rmcp::ClientHandler for Person {
    fn get_info(&self) -> ClientConfig {
        let mut info = ClientConfig::default();
        info.capabilities.elicitation = Some(Default::default());
        info
    }

    async fn create_elicitation(
        &self,
        question: ElicitRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        self.1.lock().unwrap().push(json!(question));
        serde_json::from_value(self.0.clone()).map_err(|_| ErrorData::internal_error("no window", None))
    }
}

/// The reply, and the questions that were asked.
fn answering(
    sandbox: &Sandbox,
    mode: ClientLifecycleMode,
    answer: Value,
    arguments: Value,
) -> (Value, Vec<Value>) {
    let questions = Arc::default();
    let call = async {
        let server =
            TokioChildProcess::new(tokio::process::Command::from(sandbox.overseer(&["mcp"]))).unwrap();
        let client = Person(answer, Arc::clone(&questions)).serve_with_lifecycle(server, mode).await.unwrap();
        let params = CallToolRequestParams::new("update_phases");
        client.call_tool(params.with_arguments(serde_json::from_value(arguments).unwrap())).await.unwrap()
    };
    let result = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(call);
    (result.structured_content.unwrap(), questions.lock().unwrap().clone())
}

#[apply(test!)]
fn only_accepting_weakens_the_gate_and_only_declining_ends_the_request() {
    let stateless = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] };
    for mode in [ClientLifecycleMode::Initialize, stateless] {
        let sandbox = begun();
        for (answer, status, left) in [
            (json!({"action": "cancel"}), "needs_approval", 1),
            (json!({"action": "accept", "content": {"approve": false}}), "needs_approval", 1),
            (json!({"action": "decline"}), "needs_approval", 0),
            (json!({"action": "accept", "content": {"approve": true}}), "ok", 0),
        ] {
            assert!(amendments(&sandbox).is_empty());
            let (reply, questions) =
                answering(&sandbox, mode.clone(), answer.clone(), waive(&sandbox, "Paint"));
            assert_eq!((&reply["status"], waiting(&sandbox).len()), (&json!(status), left), "{answer}");
            assert_eq!(reply["declined"] == true, answer["action"] == "decline");
            let [question] = questions.as_slice() else { panic!("{questions:?}") };
            let message = question["message"].as_str().unwrap();
            assert!(message.contains("waived `Paint the sign`") && message.contains("No paint"), "{message}");
        }
        assert_eq!(amendments(&sandbox)[0]["via"], "elicitation");
    }
}

#[apply(test!)]
fn a_client_that_fails_to_ask_leaves_the_request_waiting() {
    let sandbox = begun();
    let (reply, _) =
        answering(&sandbox, ClientLifecycleMode::Initialize, Value::Null, waive(&sandbox, "Paint"));
    assert_eq!(reply["request"]["id"], waiting(&sandbox)[0]["id"]);
}

fn call(arguments: &Value) -> Value {
    json!({"name": "update_phases", "arguments": arguments})
}

/// `meanwhile` happens while the question is open. Gives the next message for the client.
fn answer_once(wire: &mut Wire, arguments: &Value, action: &str, meanwhile: impl FnOnce()) -> Value {
    wire.begin("tools/call", call(arguments));
    let asked = wire.receive();
    meanwhile();
    let answer = json!({"action": action, "content": {"approve": true}});
    if asked["method"] == "elicitation/create" {
        wire.send_text(&json!({"jsonrpc": "2.0", "id": asked["id"], "result": answer}).to_string());
    } else {
        assert_eq!(asked["result"]["inputRequests"]["approval"]["method"], "elicitation/create", "{asked}");
        let mut again = call(arguments);
        again["requestState"] = asked["result"]["requestState"].clone();
        again["inputResponses"] = json!({"approval": answer});
        wire.begin("tools/call", again);
    }
    wire.receive()
}

#[apply(test!)]
fn every_transport_asks_in_every_revision_that_can() {
    for revision in ["2025-06-18", LAST_HANDSHAKE, STATELESS] {
        let sandbox = begun();
        let served = Served::start(&sandbox, &[]);
        let wires = Wire::each_with(&sandbox, &served, revision, &json!({"elicitation": {}}));
        for (at, (mut wire, item)) in wires.into_iter().zip(["Paint", "Sweep", "Hang"]).enumerate() {
            for (action, status) in
                [("cancel", "needs_approval"), ("decline", "needs_approval"), ("accept", "ok")]
            {
                assert_eq!(amendments(&sandbox).len(), at);
                let reply = outcome(answer_once(&mut wire, &waive(&sandbox, item), action, || {}));
                assert_eq!(reply.unwrap()["status"], status, "{revision} {at} {action}");
            }
        }
        assert_eq!((amendments(&sandbox).len(), waiting(&sandbox).len()), (3, 0));
    }
}

#[apply(test!)]
fn a_client_that_cannot_show_a_form_is_not_asked() {
    let sandbox = begun();
    let served = Served::start(&sandbox, &[]);
    let urls_only = json!({"elicitation": {"url": {}}});
    for (revision, capabilities) in
        [("2024-11-05", &json!({})), (LAST_HANDSHAKE, &urls_only), (STATELESS, &json!({}))]
    {
        for mut wire in Wire::each_with(&sandbox, &served, revision, capabilities) {
            assert_eq!(
                wire.call("update_phases", waive(&sandbox, "Paint")).unwrap()["status"],
                "needs_approval"
            );
        }
    }
    assert_eq!((amendments(&sandbox).len(), waiting(&sandbox).len()), (0, 1));
}

#[apply(test!)]
fn an_answer_counts_only_for_the_question_that_was_put() {
    for revision in [LAST_HANDSHAKE, STATELESS] {
        let sandbox = begun();
        let served = Served::start(&sandbox, &[]);
        let [mut wire, ..] = Wire::each_with(&sandbox, &served, revision, &json!({"elicitation": {}}));
        let delete = |line: &str| {
            sandbox.write("PHASE-01.md", sandbox.read("PHASE-01.md").replace(line, ""));
        };
        delete("- [ ] Paint the sign\n");
        let amend = json!({"repo_root": sandbox.repo, "reason": "No paint", "operations": [{"op": "amend"}]});
        let next = answer_once(&mut wire, &amend, "accept", || delete("- [ ] Sweep the floor\n")).to_string();
        assert!(next.contains("elicitation/create") && next.contains("Sweep the floor"), "{next}");
        assert!(amendments(&sandbox).is_empty());
    }
}

#[apply(test!)]
fn an_answer_that_comes_with_no_question_is_none() {
    let sandbox = begun();
    let served = Served::start(&sandbox, &[]);
    let [mut wire, ..] = Wire::each_with(&sandbox, &served, STATELESS, &json!({"elicitation": {}}));
    let mut unasked = call(&waive(&sandbox, "Paint"));
    unasked["inputResponses"] = json!({"approval": {"action": "accept"}});
    assert_eq!(wire.ask("tools/call", unasked.clone())["result"]["resultType"], "input_required");
    unasked["requestState"] = waiting(&sandbox)[0]["id"].clone();
    assert_eq!(wire.ask("tools/call", unasked)["result"]["resultType"], "input_required");
    assert!(amendments(&sandbox).is_empty());
}

#[apply(test!)]
fn cancelling_the_call_closes_the_question_and_keeps_the_request() {
    let sandbox = begun();
    let served = Served::start(&sandbox, &[]);
    let [mut wire, ..] = Wire::each_with(&sandbox, &served, LAST_HANDSHAKE, &json!({"elicitation": {}}));
    let id = wire.begin("tools/call", call(&waive(&sandbox, "Paint")));
    let question = wire.receive();
    wire.notify("notifications/cancelled", json!({"requestId": id}));
    assert_eq!(wire.receive()["params"]["requestId"], question["id"]);
    assert_eq!((amendments(&sandbox).len(), waiting(&sandbox).len()), (0, 1));
}
