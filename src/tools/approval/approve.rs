//! `approve`. No client is offered it, so that no assistant can grant its own request.

use serde::Serialize;

use super::decision::{self, CallOutcome};
use super::request::{ApprovalRequest, RequestBrief};
use crate::error::{Code, Error, Result};
use crate::gate::Channel;
use crate::text;
use crate::tools::{Context, OwnerTool};

pub struct Approve;

#[derive(Clone, Default, Serialize, clap::Args)]
pub struct Input {
    /// The requests to decide, by id or by the start of one; then the repository, unless you are in it
    #[arg(value_name = "ID|PATH")]
    pub ids: Vec<String>,
    #[arg(skip)]
    pub repo_root: Option<String>,
    /// Show the requests that wait, and decide none
    #[arg(long, conflicts_with_all = ["all", "reject"])]
    pub list: bool,
    /// Decide every request that waits
    #[arg(long)]
    pub all: bool,
    /// Refuse them
    #[arg(long)]
    pub reject: bool,
}

#[derive(Serialize)]
pub struct Output {
    decided: Vec<DecidedRequest>,
    pub waiting: Vec<RequestBrief>,
    /// Several wait, and the call named none.
    is_ambiguous: bool,
}

#[derive(Serialize)]
struct DecidedRequest {
    #[serde(flatten)]
    request: RequestBrief,
    #[serde(flatten)]
    decision: Decision,
}

#[derive(Serialize)]
#[serde(tag = "decision", rename_all = "snake_case")]
enum Decision {
    /// With what the tool answered.
    Accepted {
        result: serde_json::Value,
    },
    Rejected,
    /// It would now do something else, which waits under this id.
    Superseded {
        by: String,
    },
    NotApplied {
        message: String,
    },
}

impl OwnerTool for Approve {
    const NAME: &str = "approve";
    const COMMAND: &[&str] = &[];
    const DESCRIPTION: &str = "Accept or reject an assistant's requests to weaken a gate or run a command";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let repo = context.host.repo(input.repo_root.as_deref())?;
        if !input.list {
            context.consent.require_owner(Self::NAME)?;
        }
        let waiting = ApprovalRequest::waiting(&repo)?;
        let is_ambiguous = input.ids.is_empty() && !input.list && !input.all && waiting.len() > 1;
        let chosen = match input.ids.as_slice() {
            _ if input.list || is_ambiguous => Vec::new(),
            [] => waiting.iter().collect(),
            ids => ids.iter().map(|id| find(&waiting, id)).collect::<Result<_>>()?,
        };
        let mut decided = Vec::new();
        for request in chosen {
            let decision = if input.reject {
                decision::reject(request).map(|()| Decision::Rejected)?
            } else {
                accept(context, request)
            };
            decided.push(DecidedRequest { request: request.brief(), decision });
        }
        let waiting = ApprovalRequest::waiting(&repo)?.iter().map(ApprovalRequest::brief).collect();
        Ok(Output { decided, waiting, is_ambiguous })
    }

    fn exit_code(output: &Output) -> u8 {
        let fell_short = |one: &DecidedRequest| match one.decision {
            Decision::Accepted { .. } | Decision::Rejected => false,
            Decision::Superseded { .. } | Decision::NotApplied { .. } => true,
        };
        u8::from(output.is_ambiguous || output.decided.iter().any(fell_short))
    }
}

fn accept(context: &Context, request: &ApprovalRequest) -> Decision {
    match decision::accept(context, request, Channel::Approve) {
        Ok(CallOutcome::Done(reply)) => Decision::Accepted { result: reply.output },
        Ok(CallOutcome::Waiting(next)) => Decision::Superseded { by: next.id },
        Err(error) => Decision::NotApplied { message: error.to_string() },
    }
}

fn find<'a>(waiting: &'a [ApprovalRequest], id: &str) -> Result<&'a ApprovalRequest> {
    let start = id.trim().to_lowercase();
    let fitting: Vec<_> = waiting.iter().filter(|request| request.id.starts_with(&start)).collect();
    let (code, fault) = match fitting.as_slice() {
        [only] if !start.is_empty() => return Ok(only),
        [_, _, ..] => (Code::INVALID_INPUT, "several requests have an id that starts with"),
        _ => (Code::NOT_FOUND, "no request that waits in this repository has the id"),
    };
    Err(Error::new(code, format!("{fault} `{}`", text::shorten(id, 40)))
        .with_help("`overseer approve --list` shows them"))
}
