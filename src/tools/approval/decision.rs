//! Turns a call that needs the owner into a request, and carries out what the owner decides.

use serde_json::{Map, Value, json};

use super::request::ApprovalRequest;
use crate::error::{Code, Error, Result};
use crate::gate::{Channel, Consent, NEEDS_APPROVAL, Wanted};
use crate::repo::Repo;
use crate::tools::{Context, Reply, page, registry};

const OUTDATED: Code = Code("request_outdated");

pub enum CallOutcome {
    Done(Reply),
    /// Nothing was changed.
    Waiting(Box<ApprovalRequest>),
}

/// Calls a tool, and files a request if it needs the owner.
pub fn call(context: &Context, tool: &str, arguments: Map<String, Value>) -> Result<CallOutcome> {
    let error = match registry::call(context, tool, arguments.clone()) {
        Ok(reply) => return Ok(CallOutcome::Done(reply)),
        Err(error) => error,
    };
    let Some(Wanted { repo_root, concessions }) = Wanted::of(&error) else { return Err(error) };
    if concessions.is_empty() {
        return Err(outdated("it would no longer do what was asked"));
    }
    let (repo, tool) = (Repo::open(&repo_root)?, registry::find(&context.host, tool)?.name);
    Ok(CallOutcome::Waiting(ApprovalRequest::file(&repo, &tool, arguments, concessions)?.into()))
}

/// Makes the call again, with leave to do exactly what the request says. If it would now do something else,
/// that is a new request.
pub fn accept(context: &Context, request: &ApprovalRequest, via: Channel) -> Result<CallOutcome> {
    let repo = Repo::open(&request.repo_root)?;
    if !request.withdraw(&repo)? {
        return Err(Error::new(
            Code::CONFLICT,
            format!("the request {} has been decided already", request.id),
        )
        .with_help("`status` shows how the plan stands"));
    }
    let mut arguments = request.arguments.clone();
    arguments.insert("repo_root".to_owned(), json!(request.repo_root));
    let outcome = Consent::grant(&repo, &request.concessions, via)
        .and_then(|consent| call(&Context { consent, ..context.clone() }, &request.tool, arguments));
    match outcome {
        Err(error) if error.code() == Code::NOT_FOUND => Err(outdated(error.message())),
        // The fault may pass, as a failing test does, and the request is no less wanted.
        Err(error) if error.code() != OUTDATED => request.keep(&repo).and(Err(error)),
        outcome => outcome,
    }
}

pub fn reject(request: &ApprovalRequest) -> Result<()> {
    request.withdraw(&Repo::open(&request.repo_root)?).map(drop)
}

fn outdated(why: &str) -> Error {
    Error::new(OUTDATED, format!("the plan has changed since the request, which is dropped: {why}"))
        .with_help("nothing was changed; if it is still wanted, it must be asked for again")
}

/// The whole reply to a call that was not carried out. `is_declined` once the owner has said no.
pub fn reply(request: &ApprovalRequest, is_declined: bool) -> Value {
    let mut brief = request.brief();
    let effects = brief.effects.iter().map(|effect| crate::gate::brief(effect)).collect();
    brief.effects = page::leading(effects, 4_000);
    let message = if is_declined {
        "The owner declined, and nothing was changed. Do not ask again or find another way: meet the gate as it \
         stands, or call flag_for_owner."
            .to_owned()
    } else {
        format!(
            "Nothing was changed, since only the owner can allow this. Tell them to run `overseer approve {}` in \
             the repository; never run it yourself. Meanwhile do other work, or call flag_for_owner and stop.",
            brief.id
        )
    };
    json!({"status": NEEDS_APPROVAL, "declined": is_declined, "message": message, "request": brief})
}
