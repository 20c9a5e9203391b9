//! A conversation starts, or the person begins a turn.

use serde_json::json;

use super::call::HookCall;
use super::conversation::Conversation;
use super::verdict::changed_since;
use crate::clients::hooks::{HookReply, codec_of};
use crate::error::Result;
use crate::gate;
use crate::repo::Repo;

/// Resuming and compacting start a conversation again, and must not pardon what it has done.
pub(super) fn start(call: &HookCall, conversation: &mut Conversation) -> Result<HookReply> {
    let roots = call.roots();
    roots.iter().try_for_each(|root| conversation.watch_from_now(call, root))?;
    let Some(repo) = roots.first().map(|root| Repo::open(root)).transpose()? else {
        return Ok(HookReply::Proceed);
    };
    let host = &call.context.host;
    let plan = host.graph(&repo).and_then(|graph| gate::summary(&repo, &graph.config));
    let data = json!({
        "plan": plan.as_ref().ok(),
        "mistake": plan.as_ref().err().map(ToString::to_string),
        // Other clients show this to the person, at a stop.
        "lacks_trust": !codec_of(call.event.sender).shows_notices && !host.trusts(&repo),
    });
    let text = call.render("hooks/start.md", &data)?;
    Ok(if text.is_empty() { HookReply::Proceed } else { HookReply::Inform(text) })
}

/// What changed between two turns is the person's doing.
pub(super) fn prompt(call: &HookCall, conversation: &mut Conversation, text: &str) -> Result<HookReply> {
    if conversation.sent_back_with.as_ref().is_some_and(|own| text.contains(own)) {
        return Ok(HookReply::Proceed);
    }
    let was_interrupted = conversation.sent_back_with.take().is_some() || conversation.is_turn_open;
    (conversation.is_turn_open, conversation.rounds) = (true, 0);
    for (root, watch) in conversation.watches.iter_mut().filter(|(root, _)| root.is_dir()) {
        let repo = Repo::open(root)?;
        watch.at_prompt = None;
        match &watch.at_last_stop {
            Some(tree) if changed_since(&repo, tree)?.is_empty() => {}
            Some(_) if !was_interrupted && watch.job.is_none() => watch.start_again(&repo)?,
            _ => watch.at_prompt = Some(repo.checkpoint()?),
        }
    }
    call.roots().iter().try_for_each(|root| conversation.watch_from_now(call, root))?;
    Ok(HookReply::Proceed)
}
