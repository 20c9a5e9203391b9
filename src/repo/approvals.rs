//! The commands that the owner has let a client have run in a repository.
//!
//! Like grants of trust, they are files in the user's data folder, and hold only for the repository that was
//! at the path when they were made. Nothing in a repository can add one.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::trust::Identity;
use super::{OutputFile, Repo};
use crate::error::{Error, Result};
use crate::{paths, text};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Approval {
    version: u32,
    command: String,
    identity: Identity,
}

pub fn is_approved(repo: &Repo, command: &str) -> bool {
    let read = || serde_json::from_slice::<Approval>(&std::fs::read(file_of(repo, command).ok()?).ok()?).ok();
    read().is_some_and(|approval| approval.version == VERSION && approval.identity.is_that_of(repo.root()))
}

pub fn approve(repo: &Repo, command: &str) -> Result<()> {
    let identity = Identity::of(repo.root()).map_err(|error| Error::io("read", repo.root(), &error))?;
    let approval = Approval { version: VERSION, command: command.to_owned(), identity };
    OutputFile::own(file_of(repo, command)?).write(|out| Ok(serde_json::to_writer(out, &approval)?))
}

/// Where the owner's decisions on one repository are kept, and the requests that wait for one.
pub fn folder(repo: &Repo) -> Result<PathBuf> {
    Ok(paths::data_dir()?.join("approvals").join(text::sha256(repo.root().as_os_str().as_encoded_bytes())))
}

fn file_of(repo: &Repo, command: &str) -> Result<PathBuf> {
    Ok(folder(repo)?.join("commands").join(text::sha256(command.as_bytes())))
}
