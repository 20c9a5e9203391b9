//! The repositories in which their owner lets rules run commands.
//!
//! Each is one file in the user's data folder, so grants never race and no repository can ship one.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::Repo;
use crate::error::{Error, Result};
use crate::{paths, text};

pub fn is_trusted(repo: &Repo) -> bool {
    record(repo).is_ok_and(|record| record.is_file())
}

pub fn grant(repo: &Repo) -> Result<()> {
    let record = record(repo)?;
    let made = record.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(&record, format!("{}\n", repo.root().display())))
        .map_err(|error| Error::io("write", &record, &error))
}

pub fn revoke(repo: &Repo) -> Result<()> {
    let record = record(repo)?;
    match fs::remove_file(&record) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::io("remove", &record, &error)),
        _ => Ok(()),
    }
}

fn record(repo: &Repo) -> Result<PathBuf> {
    let name = text::sha256(repo.root().as_os_str().as_encoded_bytes());
    Ok(paths::data_dir()?.join("trusted").join(name))
}
