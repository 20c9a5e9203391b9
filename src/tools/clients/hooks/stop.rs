//! The assistant wants to stop: verify its work, and send it back a bounded number of times.

use std::path::Path;
use std::time::Instant;

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use serde_json::json;

use super::call::HookCall;
use super::conversation::{Conversation, OpenConversation};
use super::fault::{Fault, FaultKind};
use super::job::{Job, JobOutcome};
use super::verdict::changed_since;
use super::watch::Watch;
use crate::clients::hooks::{Continuation, HookReply};
use crate::error::Result;
use crate::gate::{self, Flag};
use crate::repo::{Checkpoint, Repo};

/// Where a conversation's start was not seen, a flag of this age is taken to be its own.
const UNSEEN_START: SignedDuration = SignedDuration::from_hours(1);

/// What this turn did in a repository.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Worked,
    Idle,
    /// Idle too, but the turn before was interrupted, and left work.
    IdleAfterInterruption,
}

/// One repository at this stop.
struct Review {
    repo: Repo,
    turn: Turn,
    /// `None` if nothing was to be verified.
    outcome: Option<JobOutcome>,
}

/// What the person is told besides the faults.
#[derive(Default, Serialize)]
struct Notes {
    flags: Vec<Flag>,
    lacks_trust: bool,
    has_unverified_work: bool,
    has_passed_late: bool,
    failures: Vec<String>,
}

pub(super) fn stop(
    call: &HookCall,
    open: &mut OpenConversation,
    continuation: Continuation,
    deadline: Instant,
) -> Result<HookReply> {
    let most_rounds = call.config()?.settings.assistants.stop_hook_rounds;
    let conversation = &mut open.conversation;
    if open.is_new && continuation != Continuation::No {
        // The rounds so far cannot be counted.
        conversation.rounds = most_rounds;
    } else if conversation.sent_back_with.is_none() && continuation != Continuation::Yes {
        conversation.rounds = 0;
    }
    if let Some(root) = call.roots().first() {
        conversation.watch_late(root);
    }
    let mut reviews = begin_reviews(call, conversation, continuation)?;
    // If this hook is killed while it waits, the next finds the jobs.
    open.save()?;
    let conversation = &mut open.conversation;
    let flags_from = *conversation.flags_from.get_or_insert(call.began - UNSEEN_START);
    let (mut notes, mut faults) = (Notes::default(), Vec::new());
    for (review, watch) in reviews.iter_mut().zip(conversation.watches.values_mut()) {
        let patience = if review.turn == Turn::Worked { deadline } else { Instant::now() };
        review.outcome = watch.job.as_mut().map(|job| job.wait(patience)).transpose()?;
        faults.extend(review.take_in(call, watch, most_rounds, &mut notes));
        match gate::flags_raised_since(&review.repo, flags_from) {
            Ok(flags) => notes.flags.extend(flags),
            Err(error) => notes.failures.push(error.to_string()),
        }
    }
    faults.sort_by_key(|(fault, _)| fault.kind);
    if notes.flags.is_empty() && faults.iter().any(|(_, rounds)| conversation.rounds < *rounds) {
        return send_back(call, conversation, faults);
    }
    for (review, watch) in reviews.iter().zip(conversation.watches.values_mut()) {
        review.settle(watch, &notes)?;
    }
    (conversation.sent_back_with, conversation.is_turn_open) = (None, false);
    conversation.flags_from = Some(Timestamp::now());
    let faults: Vec<Fault> = faults.into_iter().map(|(fault, _)| fault).collect();
    let mut notice = call.render("hooks/notice.md", &notes)?;
    if !faults.is_empty() {
        notice = format!(
            "{notice}\n{}",
            call.render("mcp/stop.md", &json!({"faults": faults, "handed_back": false}))?
        );
    }
    Ok(if notice.is_empty() { HookReply::Proceed } else { HookReply::Notify(notice.trim_start().to_owned()) })
}

/// Starts a job wherever the turn did something. The result is in the order of the watches.
fn begin_reviews(
    call: &HookCall,
    conversation: &mut Conversation,
    continuation: Continuation,
) -> Result<Vec<Review>> {
    conversation.watches.retain(|root, _| root.is_dir());
    let mut reviews = Vec::new();
    for (root, watch) in &mut conversation.watches {
        let repo = Repo::open(root)?;
        let is_as_at = |tree: &Option<Checkpoint>| -> Result<bool> {
            tree.as_ref().map_or(Ok(false), |tree| Ok(changed_since(&repo, tree)?.is_empty()))
        };
        let was_sent_back = conversation.sent_back_with.is_some() || continuation == Continuation::Yes;
        let turn = if is_as_at(&watch.at_last_stop)? {
            Turn::Idle
        } else if !was_sent_back && is_as_at(&watch.at_prompt)? {
            Turn::IdleAfterInterruption
        } else {
            Turn::Worked
        };
        if let Some(job) = watch.job.take() {
            match job.is_current(&repo, conversation.tool_calls)? {
                true => watch.job = Some(job),
                false => job.discard(),
            }
        }
        if turn == Turn::Worked && watch.job.is_none() {
            watch.job = Some(Job::start(call.context, &repo, &watch.start, conversation.tool_calls)?);
        }
        reviews.push(Review { repo, turn, outcome: None });
    }
    Ok(reviews)
}

impl Review {
    /// Each fault, with how many times in a turn it may send the assistant back.
    fn take_in(
        &self,
        call: &HookCall,
        watch: &mut Watch,
        most_rounds: u8,
        notes: &mut Notes,
    ) -> Vec<(Fault, u8)> {
        if !matches!(self.outcome, Some(JobOutcome::Running(_)))
            && let Some(job) = watch.job.take()
        {
            job.discard();
        }
        let faults = match &self.outcome {
            None => {
                notes.has_unverified_work |= self.turn == Turn::IdleAfterInterruption;
                Vec::new()
            }
            Some(JobOutcome::Failed(why)) => {
                notes.failures.push(why.clone());
                Vec::new()
            }
            Some(JobOutcome::Running(read)) => {
                read.faults.iter().cloned().chain([Fault::still_running()]).collect()
            }
            Some(JobOutcome::Done(verdict)) => {
                notes.lacks_trust |= verdict.lacks_trust && !watch.has_told_of_trust;
                notes.has_passed_late |= self.turn != Turn::Worked && verdict.faults.is_empty();
                watch.start.failing.clone_from(&verdict.failing_at_start);
                verdict.faults.clone()
            }
        };
        let is_elsewhere = call.roots().first().is_none_or(|here| here != self.repo.root());
        let with_rounds = |mut fault: Fault| {
            let rounds = match (fault.kind, watch.known.contains(&fault.identity)) {
                _ if self.turn != Turn::Worked => 0,
                (FaultKind::StillRunning, _) | (FaultKind::Error | FaultKind::FailingTest, false) => {
                    most_rounds
                }
                // Making it pass may be the very task, so it is worth one reminder in each turn.
                (FaultKind::FailingTest | FaultKind::FailedBefore, _) | (FaultKind::Unchecked, false) => {
                    most_rounds.min(1)
                }
                (FaultKind::Error | FaultKind::Unchecked, true) => 0,
            };
            if is_elsewhere {
                let below = Path::new(fault.path.as_deref().unwrap_or_default());
                fault.path = Some(self.repo.root().join(below).to_string_lossy().into_owned());
            }
            (fault, rounds)
        };
        faults.into_iter().map(with_rounds).collect()
    }

    /// The assistant may stop, and the person is told whatever is left.
    fn settle(&self, watch: &mut Watch, notes: &Notes) -> Result<()> {
        watch.at_prompt = None;
        watch.has_told_of_trust |= notes.lacks_trust;
        if matches!(&self.outcome, Some(JobOutcome::Done(verdict)) if verdict.faults.is_empty()) {
            // Tests that this work added are from now on tests that may not be weakened.
            watch.known.clear();
            return watch.start_again(&self.repo);
        }
        // A flag lets one turn end, and pardons nothing.
        if let Some(JobOutcome::Running(verdict) | JobOutcome::Done(verdict)) = &self.outcome
            && notes.flags.is_empty()
        {
            watch.known.extend(verdict.faults.iter().map(|fault| fault.identity.clone()));
        }
        if self.turn != Turn::Idle {
            watch.at_last_stop = Some(self.repo.checkpoint()?);
        }
        Ok(())
    }
}

fn send_back(
    call: &HookCall,
    conversation: &mut Conversation,
    faults: Vec<(Fault, u8)>,
) -> Result<HookReply> {
    conversation.rounds += 1;
    let data = json!({
        "handed_back": true,
        "is_last": faults.iter().all(|(_, rounds)| conversation.rounds >= *rounds),
        "faults": faults.into_iter().filter(|(_, rounds)| *rounds > 0).map(|(fault, _)| fault).collect::<Vec<_>>(),
    });
    let reason = call.render("mcp/stop.md", &data)?;
    conversation.sent_back_with = Some(reason.lines().next().unwrap_or_default().to_owned());
    Ok(HookReply::SendBack(reason))
}
