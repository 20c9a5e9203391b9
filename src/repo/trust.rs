//! The repositories in which their owner lets rules run commands.
//!
//! Each grant is one file in the user's data folder, so grants never race and no repository can ship one.
//! It names a path, and holds only for the repository that was there when it was made.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::git::{self, GitDirs};
use super::{OutputFile, Repo, disk};
use crate::error::{Code, Error, Result};
use crate::{paths, text};

const VERSION: u32 = 2;
/// In git's own folder, where no clone or checkout can put it.
const TOKEN_FILE: &str = "overseer-id";

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    repo_root: String,
    identity: Identity,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Identity {
    /// What `TOKEN_FILE` holds.
    Token(String),
    /// The birthmark of git's folder, which could not be written to.
    GitDir(String),
    /// The birthmark of a root that was not in git.
    Folder(String),
}

/// A grant, as it is listed.
#[derive(Debug, Serialize)]
pub struct Grant {
    pub repo_root: String,
    /// False once the repository has gone, or another has taken its place.
    pub trusted: bool,
}

/// A grant for a checkout also covers the work trees that were added to it, as it covers each of its branches.
pub fn is_trusted(repo: &Repo) -> bool {
    let is_granted = |root: &Path| {
        record_of(root).is_ok_and(|file| read(&file, Some(root)).is_some_and(|grant| grant.trusted))
    };
    is_granted(repo.root()) || git::in_main_work_tree(repo.root()).is_some_and(|root| is_granted(&root))
}

pub fn grant(repo: &Repo) -> Result<()> {
    let root = repo.root();
    let identity = Identity::of(root).map_err(|error| Error::io("read", root, &error))?;
    let record = Record { version: VERSION, repo_root: root.to_string_lossy().into_owned(), identity };
    OutputFile::own(record_of(root)?).write(|out| Ok(serde_json::to_writer(out, &record)?))
}

/// The folder need not exist any more.
pub fn revoke(root: &Path) -> Result<()> {
    let file = record_of(root)?;
    match fs::remove_file(&file) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::io("remove", &file, &error)),
        Err(_) if !root.is_dir() => {
            Err(Error::new(Code::NOT_FOUND, format!("there is no grant for {}", root.display()))
                .with_help("`overseer trust --list` shows them"))
        }
        _ => Ok(()),
    }
}

/// In path order.
pub fn grants() -> Result<Vec<Grant>> {
    let dir = records_dir()?;
    let mut grants: Vec<Grant> =
        disk::files_under(&dir)?.iter().filter_map(|name| read(&dir.join(name), None)).collect();
    grants.sort_by(|a, b| a.repo_root.cmp(&b.repo_root));
    Ok(grants)
}

/// `root` is exact, where the record only approximates a path that is not UTF-8.
fn read(file: &Path, root: Option<&Path>) -> Option<Grant> {
    let bytes = fs::read(file).ok()?;
    let record = serde_json::from_slice::<Record>(&bytes).ok();
    // Version 1 is the path alone, on a line.
    let repo_root = record.as_ref().map_or_else(
        || text::decode(&bytes).trim_end_matches('\n').to_owned(),
        |record| record.repo_root.clone(),
    );
    let root = root.unwrap_or(Path::new(&repo_root));
    let trusted = match record {
        Some(record) => record.version == VERSION && record.identity.is_that_of(root),
        None => !bytes.starts_with(b"{") && is_older_than(root, file),
    };
    Some(Grant { repo_root, trusted })
}

/// A repository that was made after a grant is not the one that it was for.
fn is_older_than(root: &Path, record: &Path) -> bool {
    let Ok(granted) = record.metadata().and_then(|record| record.modified()) else { return false };
    let is_older =
        |dir: &Path| dir.metadata().is_ok_and(|dir| dir.created().map_or(true, |born| born <= granted));
    is_older(root) && git_dir(root).is_none_or(|dir| is_older(&dir))
}

impl Identity {
    pub(super) fn of(root: &Path) -> io::Result<Self> {
        let Some(dir) = git_dir(root) else { return disk::birthmark(root).map(Self::Folder) };
        // Other users, and grants for other folders of the work tree, rely on a token that is there.
        if let Some(token) = token_in(&dir) {
            return Ok(Self::Token(token));
        }
        let token = text::random_hex::<16>()?;
        let written = fs::File::create_new(dir.join(TOKEN_FILE))
            .and_then(|mut file| io::Write::write_all(&mut file, token.as_bytes()));
        written.map(|()| Self::Token(token)).or_else(|_| disk::birthmark(&dir).map(Self::GitDir))
    }

    pub(super) fn is_that_of(&self, root: &Path) -> bool {
        let bears = |dir: &Path, mark: &String| disk::birthmark(dir).is_ok_and(|own| own == *mark);
        match (self, git_dir(root)) {
            (Self::Token(token), Some(dir)) => root.is_dir() && token_in(&dir).as_ref() == Some(token),
            (Self::GitDir(mark), Some(dir)) => bears(&dir, mark),
            (Self::Token(_) | Self::GitDir(_), None) => false,
            // `git init` puts the same project under git, but a clone brings another.
            (Self::Folder(mark), dir) => bears(root, mark) && !dir.is_some_and(|dir| was_cloned(&dir)),
        }
    }
}

fn git_dir(root: &Path) -> Option<PathBuf> {
    Some(GitDirs::of(git::top_level(root)?).own)
}

fn token_in(git_dir: &Path) -> Option<String> {
    first_line(&git_dir.join(TOKEN_FILE)).filter(|token| !token.is_empty())
}

fn was_cloned(git_dir: &Path) -> bool {
    first_line(&git_dir.join("logs/HEAD"))
        .is_some_and(|entry| entry.contains("\tclone: ") || entry.ends_with("\tinitial pull"))
}

fn first_line(file: &Path) -> Option<String> {
    io::BufRead::lines(io::BufReader::new(disk::open_regular(file).ok()?)).next()?.ok()
}

fn records_dir() -> Result<PathBuf> {
    Ok(paths::data_dir()?.join("trusted"))
}

fn record_of(root: &Path) -> Result<PathBuf> {
    Ok(records_dir()?.join(text::sha256(root.as_os_str().as_encoded_bytes())))
}
