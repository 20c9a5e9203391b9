//! The record that makes a change to several files all or nothing.
//!
//! New contents are staged beside a manifest. Renaming the manifest into place commits the change:
//! before that the staged files are rubbish, and after it any process can finish the job.

use std::io::{self, ErrorKind, Write};

use cap_std::fs::{Dir, OpenOptions};
use serde::{Deserialize, Serialize};

use super::{Change, ChangeSet, Contents, Repo, RepoPath};
use crate::error::{Code, Error, Result};

const VERSION: u32 = 1;
const STAGING: &str = ".overseer/pending";
const DRAFT: &str = ".overseer/pending/manifest.draft";
const MANIFEST: &str = ".overseer/pending/manifest.json";

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    path: RepoPath,
    remove: bool,
    /// A digest of what the path held, so that a late finish never overwrites a newer edit.
    replaces: Option<String>,
}

pub(super) struct Journal<'a> {
    repo: &'a Repo,
    /// Every write goes through this handle, which refuses to leave the root.
    root: Dir,
}

impl<'a> Journal<'a> {
    pub fn open(repo: &'a Repo) -> Result<Self> {
        let root = Dir::open_ambient_dir(repo.root(), cap_std::ambient_authority())
            .map_err(|error| Error::io("open", repo.root(), &error))?;
        Ok(Self { repo, root })
    }

    pub fn apply(&self, changes: &ChangeSet) -> Result<()> {
        let steps = self.stage(changes).inspect_err(|_| self.discard())?;
        self.finish(&steps)
    }

    /// Completes or discards what an interrupted process left.
    pub fn recover(&self) -> Result<()> {
        match self.committed_steps()? {
            Some(steps) => self.finish(&steps),
            None if self.root.exists(STAGING) => {
                self.discard();
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// The part of a committed change that is not in place yet.
    pub fn unfinished(&self) -> Result<ChangeSet> {
        let mut changes = ChangeSet::default();
        for (index, step) in self.committed_steps()?.iter().flatten().enumerate() {
            if self.is_due(index, step)? {
                let after = self.repo.contents_on_disk(&RepoPath::new(&staged_name(index))?)?;
                let before = self.repo.contents_on_disk(&step.path)?;
                changes.record(step.path.clone(), Change { before, after });
            }
        }
        Ok(changes)
    }

    fn stage(&self, changes: &ChangeSet) -> Result<Vec<Step>> {
        let failed = |error| Error::io("write", STAGING, &error);
        self.repo.resolve(&RepoPath::new(super::OVERSEER_DIR)?)?;
        self.root.create_dir_all(STAGING).map_err(failed)?;
        let mut steps = Vec::new();
        for (index, (path, change)) in changes.iter().enumerate() {
            let remove = change.after.is_none();
            let path = self.destination(path, remove)?;
            if let Some(contents) = &change.after {
                self.stage_file(index, &path, contents)
                    .map_err(|error| Error::io("write", path.as_str(), &error))?;
            }
            steps.push(Step { path, remove, replaces: change.before.as_ref().map(digest) });
        }
        let manifest = Manifest { version: VERSION, steps };
        let json = serde_json::to_vec(&manifest).map_err(|error| failed(error.into()))?;
        self.create(DRAFT, &json).and_then(|file| file.sync_all()).map_err(failed)?;
        self.root.rename(DRAFT, &self.root, MANIFEST).map_err(failed)?;
        Ok(manifest.steps)
    }

    /// Where a write lands once links are followed, having made sure that it can land there.
    fn destination(&self, path: &RepoPath, remove: bool) -> Result<RepoPath> {
        let (mut existing, mut missing) = (Some(path.clone()), Vec::new());
        let mut resolved = self.repo.root().to_owned();
        while let Some(candidate) = existing {
            // Removing a link removes the link, so only its folder is resolved.
            if !(remove && missing.is_empty()) {
                if let Some(target) = self.repo.resolve(&candidate)? {
                    resolved = target;
                    break;
                }
                if self.root.symlink_metadata(candidate.as_str()).is_ok() {
                    let message = format!("{candidate} is a symbolic link to nothing");
                    return Err(Error::new(Code::REFUSED, message).with_help("remove the link"));
                }
            }
            missing.push(candidate.file_name().to_owned());
            existing = candidate.parent();
        }
        let folder = if missing.is_empty() { resolved.parent().unwrap_or(&resolved) } else { &resolved };
        let unwritable = |error| {
            Error::io("write", path.as_str(), &error).with_help("make it writable; nothing was changed")
        };
        if !folder.is_dir() {
            return Err(unwritable(ErrorKind::NotADirectory.into()));
        }
        check_writable(folder).and_then(|()| check_writable(&resolved)).map_err(unwritable)?;
        resolved.extend(missing.iter().rev());
        RepoPath::new(&resolved.strip_prefix(self.repo.root()).unwrap_or(&resolved).to_string_lossy())
    }

    fn stage_file(&self, index: usize, path: &RepoPath, contents: &Contents) -> io::Result<()> {
        let file = self.create(&staged_name(index), &[])?;
        let replaced = self.repo.root().join(path.as_str()).metadata();
        let permissions = replaced.or_else(|_| file.metadata())?.permissions();
        // Set before the contents arrive, so that a private file is never readable.
        file.set_permissions(with_executable(permissions, contents.executable))?;
        (&file).write_all(&contents.bytes)?;
        file.sync_all()
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<std::fs::File> {
        let mut file = self.root.open_with(name, OpenOptions::new().write(true).create_new(true))?;
        file.write_all(bytes)?;
        Ok(file.into_std())
    }

    fn committed_steps(&self) -> Result<Option<Vec<Step>>> {
        let Some(json) = self.repo.contents_on_disk(&RepoPath::new(MANIFEST)?)? else { return Ok(None) };
        match serde_json::from_slice::<Manifest>(&json.bytes) {
            Ok(manifest) if manifest.version == VERSION => Ok(Some(manifest.steps)),
            _ => Err(Error::new(
                Code::CONFLICT,
                format!("{MANIFEST} records a change that this release cannot finish"),
            )
            .with_help(format!("upgrade overseer, or delete {STAGING} to abandon the change"))),
        }
    }

    fn is_due(&self, index: usize, step: &Step) -> Result<bool> {
        if !step.remove && !self.root.is_file(staged_name(index)) {
            return Ok(false);
        }
        let present = self.repo.contents_on_disk(&step.path)?.as_ref().map(digest);
        if step.remove || present == step.replaces {
            return Ok(present == step.replaces);
        }
        Err(Error::new(
            Code::CONFLICT,
            format!("{} was edited after a change to it was interrupted", step.path),
        )
        .with_help(format!(
            "the interrupted version is {}: merge what you want of it, then delete it",
            staged_name(index)
        )))
    }

    fn finish(&self, steps: &[Step]) -> Result<()> {
        for (index, step) in steps.iter().enumerate() {
            if !self.is_due(index, step)? {
                continue;
            }
            // A manifest can arrive with a clone, so its paths get the same scrutiny as ours.
            let path = self.destination(&step.path, step.remove)?;
            let done = if step.remove {
                self.root.remove_file(path.as_str())
            } else {
                let made = path.parent().map_or(Ok(()), |parent| self.root.create_dir_all(parent.as_str()));
                made.and_then(|()| self.root.rename(staged_name(index), &self.root, path.as_str()))
            };
            done.map_err(|error| {
                Error::io("write", path.as_str(), &error)
                    .with_help("mend that; the next command that writes will complete the change")
            })?;
        }
        self.root.remove_file(MANIFEST).map_err(|error| Error::io("remove", MANIFEST, &error))?;
        self.discard();
        Ok(())
    }

    /// What cannot be removed now is removed by the next recovery.
    fn discard(&self) {
        self.root.remove_dir_all(STAGING).ok();
        // Succeeds only if staging was all that the folder held.
        self.root.remove_dir(super::OVERSEER_DIR).ok();
    }
}

fn staged_name(index: usize) -> String {
    format!("{STAGING}/{index}")
}

fn digest(contents: &Contents) -> String {
    crate::text::sha256(&contents.bytes)
}

/// Renaming would replace a read-only file, which its owner does not expect.
fn check_writable(path: &std::path::Path) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it or its folder is read-only"));
    }
    #[cfg(unix)]
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
    Ok(())
}

#[cfg(unix)]
fn with_executable(permissions: std::fs::Permissions, executable: bool) -> std::fs::Permissions {
    use std::os::unix::fs::PermissionsExt;
    let mode = permissions.mode();
    PermissionsExt::from_mode(match (mode & 0o100 != 0, executable) {
        (false, true) => mode | (mode & 0o444) >> 2,
        (true, false) => mode & !0o111,
        _ => mode,
    })
}

#[cfg(not(unix))]
fn with_executable(permissions: std::fs::Permissions, _: bool) -> std::fs::Permissions {
    permissions
}
