//! Parents in other git repositories: fetched once at a pinned revision, then read from the cache.

use std::path::Path;
use std::time::Duration;

use super::Folder;
use super::settings::GitParent;
use crate::error::{Code, Error, Result};
use crate::paths;
use crate::process::{self, Bounds, Cancel};
use crate::repo::git::Git;
use crate::text::{self, without_credentials};

const FETCH_TIMEOUT: Duration = Duration::from_secs(120);

/// `permitted_url` is asked, only if the cache lacks the parent, where it may be fetched from.
pub(super) fn checkout<'a>(
    parent: &GitParent,
    is_offline: bool,
    permitted_url: impl FnOnce() -> Option<&'a str>,
) -> Result<Folder> {
    let label = format!("{}@{}", without_credentials(&parent.git), parent.revision);
    let cache = paths::cache_dir()?.join("extends");
    let root = cache.join(text::sha256(format!("{}\0{}", parent.git, parent.revision).as_bytes()));
    if !root.is_dir() {
        if is_offline {
            return Err(Error::new(Code::REFUSED, format!("{label} has not been fetched"))
                .with_help("save the file; `overseer check` fetches it, or says why it may not"));
        }
        let url = permitted_url().ok_or_else(|| {
            Error::new(Code::REFUSED, format!("{label} has not been fetched, and this repository is not trusted"))
                .with_help("list its URL under `policy_sources` in your own layer, run `overseer trust`, or pass --trust")
        })?;
        let made = std::fs::create_dir_all(&cache).and_then(|()| tempfile::tempdir_in(&cache));
        let staging = made.map_err(|error| Error::io("write", &cache, &error))?;
        fetch(url, &parent.revision, staging.path()).map_err(|said| {
            Error::new(
                Code::GIT,
                format!("cannot fetch {label}: {}", said.replace(url, &without_credentials(url))),
            )
            .with_help("`ref` must be a tag or a full commit id; a branch can move, so it is refused")
        })?;
        // Losing a race to another process leaves the same files in place.
        if let Err(error) = std::fs::rename(staging.path(), &root)
            && !root.is_dir()
        {
            return Err(Error::io("write", &root, &error));
        }
    }
    Ok(Folder::Fetched { url: parent.git.clone(), label, root, dir: String::new() })
}

fn fetch(url: &str, revision: &str, dir: &Path) -> Result<(), String> {
    let is_commit =
        matches!(revision.len(), 40 | 64) && revision.bytes().all(|byte| byte.is_ascii_hexdigit());
    let wanted = if is_commit { revision.to_owned() } else { format!("refs/tags/{revision}") };
    let bounds = Bounds { timeout: FETCH_TIMEOUT, output: 2_000, cancel: Cancel::default() };
    let steps: [&[&str]; 4] = [
        &["init", "--quiet", "--template="],
        &["config", "core.autocrlf", "false"],
        &["fetch", "--quiet", "--depth=1", "--no-tags", "--end-of-options", url, &wanted],
        &["checkout", "--quiet", "--detach", "FETCH_HEAD"],
    ];
    for arguments in steps {
        let mut command = Git::at(dir).command(arguments).map_err(|error| error.to_string())?;
        command.env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file");
        let finished = process::run(&mut command, &[], &bounds, &process::Shield::of_master_keys())
            .map_err(|error| format!("cannot run git: {error}"))?;
        if !finished.succeeded() {
            return Err(finished.stderr.text().lines().next().unwrap_or("git did not finish").to_owned());
        }
    }
    Ok(())
}
