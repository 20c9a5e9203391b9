//! What the hooks remember of a conversation from one event to the next.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::call::HookCall;
use super::watch::Watch;
use crate::clients::hooks::Moment;
use crate::clients::{Client, Record};
use crate::error::{Error, Result};
use crate::paths;
use crate::repo::Repo;

const FORGET_AFTER: Duration = Duration::from_hours(30 * 24);
const LOCK_POLL: Duration = Duration::from_millis(5);
/// A client that runs its hooks one after another starts the next within this time.
const ECHO_WITHIN: SignedDuration = SignedDuration::from_secs(10);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Conversation {
    /// Each repository that it has worked in, by its root.
    pub watches: BTreeMap<PathBuf, Watch>,
    /// When the first event came that preceded any work.
    pub began: Option<Timestamp>,
    /// Earlier flags have had their effect.
    pub flags_from: Option<Timestamp>,
    /// How many times in this turn the assistant has been sent back.
    pub rounds: u8,
    /// The first line of the text that sent it back, until it is allowed to stop.
    pub sent_back_with: Option<String>,
    /// A prompt has come, and no stop since.
    pub is_turn_open: bool,
    /// Of those that can change files.
    pub tool_calls: u64,
    last_answer: Option<Answered>,
}

/// An event that was answered, and the entries through which it has come.
#[derive(Serialize, Deserialize)]
struct Answered {
    sender: Client,
    moment: Moment,
    at: Timestamp,
    routes: Vec<String>,
}

impl Conversation {
    /// For an event that comes before any work in that repository: its tree is the start.
    pub fn watch_from_now(&mut self, call: &HookCall, root: &Path) -> Result<()> {
        let began = *self.began.get_or_insert(call.began);
        self.flags_from.get_or_insert(began);
        if self.watches.contains_key(root) {
            return Ok(());
        }
        // A work tree that the assistant has made may hold its work already.
        let marker = root.join(".git").metadata().ok().filter(|marker| marker.is_file());
        let age = marker.and_then(|marker| marker.modified().ok()?.elapsed().ok());
        let is_new = age.is_some_and(|age| age <= Timestamp::now().duration_since(began).unsigned_abs());
        if is_new && !self.watches.is_empty() {
            self.watch_late(root);
        } else {
            self.watches.insert(root.to_owned(), Watch::from_now(call.context, &Repo::open(root)?)?);
        }
        Ok(())
    }

    /// For an event that comes after work, in a repository whose start was not seen.
    pub fn watch_late(&mut self, root: &Path) -> &mut Watch {
        let late = Watch::late(root, &self.watches);
        self.watches.entry(root.to_owned()).or_insert(late)
    }
}

/// A conversation's record, which no other hook can open meanwhile.
pub(super) struct OpenConversation {
    pub conversation: Conversation,
    pub is_new: bool,
    record: Record,
    _held: File,
}

impl OpenConversation {
    /// `None` if another hook still holds it at the deadline.
    pub fn of(id: &str, deadline: Instant) -> Result<Option<Self>> {
        let folder = records_folder()?;
        let record = Record::about(id.as_bytes(), &folder);
        let lock = record.path().with_extension("lock");
        let held = fs::create_dir_all(&folder).and_then(|()| File::create(&lock));
        let held = held.map_err(|error| Error::io("write", &lock, &error))?;
        while let Err(TryLockError::WouldBlock) = held.try_lock() {
            if Instant::now() >= deadline {
                return Ok(None);
            }
            thread::sleep(LOCK_POLL);
        }
        let saved = record.load()?;
        if saved.is_none() {
            forget_old_records(&folder);
        }
        Ok(Some(Self {
            is_new: saved.is_none(),
            conversation: saved.unwrap_or_default(),
            record,
            _held: held,
        }))
    }

    pub fn save(&self) -> Result<()> {
        self.record.save_quickly(&self.conversation)
    }

    /// Whether this is the event that was just answered, come again through another entry.
    pub fn is_echo(&mut self, call: &HookCall, moment: Moment) -> bool {
        let Some(last) = &mut self.conversation.last_answer else { return false };
        let (route, is_at_once) = (call.route(), last.at >= call.began);
        let is_next = !last.routes.contains(&route) && call.began.duration_since(last.at) < ECHO_WITHIN;
        let is_echo = (last.sender, last.moment) == (call.event.sender, moment) && (is_at_once || is_next);
        if is_echo {
            last.routes.push(route);
        }
        is_echo
    }

    pub fn note_answer(&mut self, call: &HookCall, moment: Moment) {
        let (sender, at, routes) = (call.event.sender, Timestamp::now(), vec![call.route()]);
        self.conversation.last_answer = Some(Answered { sender, moment, at, routes });
    }
}

fn records_folder() -> Result<PathBuf> {
    Ok(paths::cache_dir()?.join("sessions"))
}

fn forget_old_records(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|metadata| metadata.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > FORGET_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
