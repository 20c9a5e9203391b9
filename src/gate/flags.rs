//! Notes for the owner that work cannot honestly be finished. They pass nothing and lock nothing.
//!
//! Each is a file of its own, so that branches merge without conflict and a reviewer gets them with the change.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ledger::Channel;
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, Changes, Repo, RepoPath};
use crate::text;

const VERSION: u32 = 1;
const LONGEST_REASON: usize = 2_000;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Flag {
    #[schemars(with = "String")]
    pub at: Timestamp,
    pub reason: String,
    pub via: Channel,
    pub file: RepoPath,
}

#[derive(Serialize, Deserialize)]
struct FlagFile {
    version: u32,
    at: Timestamp,
    via: Channel,
    reason: String,
}

/// The flag, and the change that records it.
pub fn raise_flag(repo: &Repo, reason: &str, via: Channel) -> Result<(Flag, ChangeSet)> {
    let (reason, at) = (reason.trim().to_owned(), Timestamp::now());
    if reason.is_empty() {
        return Err(Error::invalid_input("a flag needs a reason")
            .with_help("say what is in the way, what you tried, and what the owner must decide"));
    }
    if reason.chars().count() > LONGEST_REASON {
        let message = format!("the reason is longer than the limit of {LONGEST_REASON} characters");
        return Err(Error::new(Code::LIMIT_EXCEEDED, message).with_help("shorten it"));
    }
    let record = FlagFile { version: VERSION, at, via, reason };
    let json = format!("{:#}\n", serde_json::json!(record));
    let name = format!("{}-{}.json", at.strftime("%Y%m%d-%H%M%S"), &text::sha256(json.as_bytes())[..6]);
    let (file, mut changes) =
        (RepoPath::new(&format!("{}/{name}", RepoPath::flags()))?, ChangeSet::default());
    changes.write(repo, &file, json)?;
    Ok((record.flag(file), changes))
}

/// Earliest first. One that is dated in the future would stand for every conversation, so it is left out.
pub fn flags_raised_since(repo: &Repo, start: Timestamp) -> Result<Vec<Flag>> {
    let span = start..=Timestamp::now();
    let mut flags = read(repo, |_| Ok(true))?;
    flags.retain(|flag| span.contains(&flag.at));
    Ok(flags)
}

/// Those that a change brings.
pub fn flags_added(repo: &Repo, changes: &Changes) -> Result<Vec<Flag>> {
    let is_changed =
        |file: &RepoPath| changes.files.binary_search_by(|one| one.path.as_str().cmp(file.as_str())).is_ok();
    // One that git ignores is in no change, and would otherwise never be seen.
    read(repo, |file| Ok(is_changed(file) || repo.is_ignored(file)?))
}

fn read(repo: &Repo, is_wanted: impl Fn(&RepoPath) -> Result<bool>) -> Result<Vec<Flag>> {
    let (folder, mut flags) = (RepoPath::flags(), Vec::new());
    for name in repo.files_under(&folder)?.iter().filter(|name| text::extension(name) == "json") {
        let file = RepoPath::new(&format!("{folder}/{name}"))?;
        if is_wanted(&file)?
            && let Some(bytes) = repo.read(&file)?
        {
            flags.push(FlagFile::parse(&file, &text::decode(&bytes))?.flag(file));
        }
    }
    flags.sort_by_key(|flag| flag.at);
    Ok(flags)
}

impl FlagFile {
    fn parse(file: &RepoPath, json: &str) -> Result<Self> {
        let fault = match serde_json::from_str::<Self>(json) {
            Ok(record) if record.version == VERSION => return Ok(record),
            Ok(record) => format!("it has version {}, and this overseer reads {VERSION}", record.version),
            Err(error) => error.to_string(),
        };
        Err(Error::invalid_input(format!("{file} is not a flag: {fault}"))
            .with_help("delete it and raise the flag again, or upgrade overseer if a newer one wrote it"))
    }

    fn flag(self, file: RepoPath) -> Flag {
        Flag { at: self.at, reason: self.reason, via: self.via, file }
    }
}
