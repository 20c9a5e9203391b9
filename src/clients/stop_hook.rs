//! Decides what to do when a Claude Code session starts, and when its agent wants to stop.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::engine::Finding;
use crate::error::Result;
use crate::{paths, text};

const FORGET_AFTER: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// What Claude Code writes to a hook's standard input.
#[derive(Debug, Deserialize)]
pub struct Event {
    pub hook_event_name: Moment,
    pub session_id: String,
    pub cwd: Option<PathBuf>,
    /// The agent is still working because a hook kept it from stopping.
    #[serde(default)]
    pub stop_hook_active: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Moment {
    SessionStart,
    Stop,
}

pub enum HookDecision {
    Proceed,
    /// The agent must go on and mend these.
    HandBack(Vec<Finding>),
    /// The agent has had its turns, so the user is told instead.
    GiveUp(Vec<Finding>),
}

#[derive(Default, Serialize, Deserialize)]
struct Session {
    /// How many of each fault are not this session's doing, or have been given up on.
    known: BTreeMap<String, usize>,
    /// How many times in a row the agent has been sent back.
    rounds: u32,
}

/// A round is saved before it is used, so no failure can make the hook send the agent back for ever.
pub fn judge(
    event: &Event,
    root: &Path,
    max_rounds: u32,
    check: impl FnOnce() -> Vec<Finding>,
) -> Result<HookDecision> {
    let folder = paths::cache_dir()?.join("sessions");
    let subject = [event.session_id.as_bytes(), b"\0", root.as_os_str().as_encoded_bytes()].concat();
    let record = Record::about(&subject, &folder);
    let saved: Option<Session> = record.load()?;
    if event.hook_event_name == Moment::SessionStart {
        // Resuming and compacting start a session again, and must not pardon what it has broken.
        if saved.is_none() {
            forget_old_sessions(&folder);
            record.save(&Session { known: tally(&check()), rounds: 0 })?;
        }
        return Ok(HookDecision::Proceed);
    }
    let rounds = match &saved {
        _ if !event.stop_hook_active => 0,
        Some(session) => session.rounds,
        None => max_rounds,
    };
    let (faults, known) = (check(), saved.unwrap_or_default().known);
    let present = tally(&faults);
    // Faults that are alike cannot be told apart, so if there are more of them, all are shown.
    let is_new = |key: String| present.get(&key) > known.get(&key);
    let new: Vec<Finding> = faults.into_iter().filter(|fault| is_new(identity(fault))).collect();
    let (session, verdict) = if new.is_empty() {
        // An old fault that is mended and comes back is new. While there are new ones it may only be hidden.
        (Session { known: present, rounds }, HookDecision::Proceed)
    } else if rounds < max_rounds {
        (Session { known, rounds: rounds + 1 }, HookDecision::HandBack(new))
    } else {
        (Session { known: known.into_iter().chain(present).collect(), rounds }, HookDecision::GiveUp(new))
    };
    record.save(&session)?;
    Ok(verdict)
}

/// Leaves out the line, which any edit above it changes.
fn identity(fault: &Finding) -> String {
    let item = fault.gate.as_ref().map(|gate| (gate.phase, &gate.item));
    let message = (fault.anchor == 0).then_some(&fault.message);
    let parts = serde_json::json!([fault.rule, fault.path, fault.anchor, item, message]);
    text::sha256(parts.to_string().as_bytes())[..16].to_owned()
}

fn tally(faults: &[Finding]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for fault in faults {
        *counts.entry(identity(fault)).or_default() += 1;
    }
    counts
}

fn forget_old_sessions(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|metadata| metadata.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > FORGET_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
