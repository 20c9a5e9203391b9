//! Puts a request before the owner, in a client that can ask its user.
//!
//! A client with a session is asked while the call waits. A stateless one is answered with the question, and
//! repeats the call with the answer. Either way the request is filed first, so `overseer approve` has it if no
//! answer comes.

use std::collections::BTreeMap;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequestParams, ClientResult, ElicitRequest, ElicitRequestParams, ElicitResult, ElicitationAction,
    InputRequest, InputRequiredResult, ProtocolVersion, ServerRequest,
};
use rmcp::service::{PeerRequestOptions, RequestContext};
use serde_json::json;

use crate::error::{Code, Error, Result};
use crate::tools::Context;
use crate::tools::approval::ApprovalRequest;

/// The call holds a connection meanwhile.
const PATIENCE: Duration = Duration::from_mins(10);
const QUESTION: &str = "approval";
const FIELD: &str = "approve";

pub enum OwnerAnswer {
    Accepted,
    Declined,
    /// The client cannot ask, or the question was dismissed.
    Absent,
    /// It will come when the client repeats the call.
    Deferred(InputRequiredResult),
}

pub fn can_ask(call: &RequestContext<RoleServer>) -> bool {
    call.client_capabilities()
        .and_then(|client| client.elicitation)
        .is_some_and(|modes| modes.supports_form())
}

/// The form has a field because some clients accept an empty one without showing it.
pub fn question(context: &Context, request: &ApprovalRequest) -> Result<ElicitRequest> {
    let data = json!({"repo_root": request.repo_root, "request": request.brief()});
    let form = json!({
        "mode": "form",
        "message": context.host.config()?.templates.render_data("mcp/approval.md", &data)?,
        "requestedSchema": {
            "type": "object",
            "properties": {FIELD: {"type": "boolean", "title": "Allow this", "default": true}},
        },
    });
    let form: ElicitRequestParams =
        serde_json::from_value(form).map_err(|error| Error::new(Code::INTERNAL, error.to_string()))?;
    Ok(ElicitRequest::new(form))
}

pub async fn ask(
    call: &RequestContext<RoleServer>,
    params: &CallToolRequestParams,
    request: &ApprovalRequest,
    question: ElicitRequest,
) -> OwnerAnswer {
    if call.protocol_version().is_none_or(|revision| revision < ProtocolVersion::NO_INITIALIZE) {
        return ask_in_session(call, question).await;
    }
    // An answer to another question, as when the plan changed meanwhile, is no answer to this one.
    if params.request_state.as_ref() == Some(&request.secret) {
        let given = params.input_responses.as_ref().and_then(|responses| responses.get(QUESTION));
        return given
            .and_then(|given| serde_json::from_value(given.clone()).ok())
            .map_or(OwnerAnswer::Absent, read);
    }
    let questions = BTreeMap::from([(QUESTION.to_owned(), InputRequest::Elicitation(question))]);
    OwnerAnswer::Deferred(InputRequiredResult::new(Some(questions), Some(request.secret.clone())))
}

async fn ask_in_session(call: &RequestContext<RoleServer>, question: ElicitRequest) -> OwnerAnswer {
    let sent = call
        .peer
        .send_cancellable_request(ServerRequest::ElicitRequest(question), PeerRequestOptions::no_options());
    let Ok(mut pending) = sent.await else { return OwnerAnswer::Absent };
    let answer = tokio::select! {
        answer = &mut pending.rx => Some(answer),
        () = call.ct.cancelled() => None,
        () = tokio::time::sleep(PATIENCE) => None,
    };
    match answer {
        Some(Ok(Ok(ClientResult::ElicitResult(result)))) => read(result),
        Some(_) => OwnerAnswer::Absent,
        None => {
            // Otherwise the dialog stays open, and accepting it would do nothing.
            pending.cancel(Some(String::from("the request waits for `overseer approve`"))).await.ok();
            OwnerAnswer::Absent
        }
    }
}

fn read(result: ElicitResult) -> OwnerAnswer {
    let is_allowed =
        result.content.as_ref().and_then(|form| form.get(FIELD)).is_none_or(|given| *given == true);
    match result.action {
        ElicitationAction::Accept if is_allowed => OwnerAnswer::Accepted,
        ElicitationAction::Decline => OwnerAnswer::Declined,
        // The protocol may gain actions.
        _ => OwnerAnswer::Absent,
    }
}
