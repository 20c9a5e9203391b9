//! The record that makes a change to several files all or nothing.
//!
//! New contents are staged beside a manifest. Renaming the manifest into place commits the change:
//! before that the staged files are rubbish, and after it any process can finish the job.

mod manifest;

use std::collections::HashMap;
use std::io::{self, ErrorKind, Write};

use cap_std::fs::{Dir, OpenOptions};
use manifest::{MANIFEST, Manifest, STAGING, Step};

use super::ownership::{self, check_writable};
use super::{ChangeSet, Contents, OVERSEER_DIR, Repo, RepoPath};
use crate::error::{Code, Error, Result};
use crate::text;

const DRAFT: &str = ".overseer/pending/manifest.draft";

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
        match Manifest::left_in(self.repo)? {
            Some(manifest) => self.finish(&manifest.steps),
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
        for (index, step) in
            Manifest::left_in(self.repo)?.iter().flat_map(|manifest| &manifest.steps).enumerate()
        {
            if self.is_due(index, step)? {
                let after = self.repo.contents_on_disk(&RepoPath::new(&staged_name(index))?)?;
                let before = self.repo.contents_on_disk(&step.path)?;
                changes.record(step.path.clone(), before, after);
            }
        }
        Ok(changes)
    }

    fn stage(&self, changes: &ChangeSet) -> Result<Vec<Step>> {
        let failed = |error| Error::io("write", STAGING, &error);
        self.repo.resolve(&RepoPath::new(OVERSEER_DIR)?)?;
        self.create_folders(STAGING).map_err(failed)?;
        let removed = changes.iter().filter(|(_, change)| change.after.is_none());
        let mut removed: HashMap<_, _> =
            removed.filter_map(|(path, change)| Some((digest(change.before.as_ref()?), path))).collect();
        let mut steps = Vec::new();
        for (index, (path, change)) in changes.iter().enumerate() {
            let remove = change.after.is_none();
            let path = self.destination(path, remove)?;
            let is_moved = |old: &RepoPath| {
                changes.get(old.as_str()).is_some_and(|gone| gone.before == change.after)
                    && self.root.symlink_metadata(old.as_str()).is_ok_and(|old| old.is_file())
                    && self.root.hard_link(old.as_str(), &self.root, staged_name(index)).is_ok()
            };
            let in_place = match &change.after {
                None => false,
                // A renamed file stays the same file.
                Some(after)
                    if change.before.is_none() && removed.remove(&digest(after)).is_some_and(is_moved) =>
                {
                    false
                }
                Some(after) => self
                    .stage_file(index, &path, after)
                    .map_err(|error| Error::io("write", path.as_str(), &error))?,
            };
            steps.push(Step { path, remove, replaces: change.before.as_ref().map(digest), in_place });
        }
        let manifest = Manifest::new(self.repo, steps).map_err(failed)?;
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
                if let Some(real) = self.repo.real_path_on_disk(candidate.as_str())? {
                    resolved.push(real);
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
        if dunce::canonicalize(self.repo.root().join(STAGING))
            .is_ok_and(|staging| resolved.starts_with(staging))
        {
            return Err(Error::new(
                Code::REFUSED,
                format!("{path} lies in {STAGING}, which is overseer's own"),
            ));
        }
        RepoPath::new(&resolved.strip_prefix(self.repo.root()).unwrap_or(&resolved).to_string_lossy())
    }

    /// Gives whether the file will have to be written in place.
    fn stage_file(&self, index: usize, path: &RepoPath, contents: &Contents) -> io::Result<bool> {
        let (file, root) = (self.create(&staged_name(index), &[])?, self.repo.root());
        // Done before the contents arrive, so that a private file is never readable.
        let in_place = match root.join(path.as_str()).metadata() {
            Ok(replaced) => !ownership::inherit(&file, &replaced)?,
            Err(_) => {
                let target = root.join(path.as_str());
                let folder = target.ancestors().find(|folder| folder.is_dir()).unwrap_or(root);
                ownership::hand_to_owner_of(folder, &root.join(staged_name(index)));
                false
            }
        };
        ownership::set_executable(&file, contents.executable)?;
        (&file).write_all(&contents.bytes)?;
        file.sync_all().map(|()| in_place)
    }

    fn create_folders(&self, dir: &str) -> io::Result<()> {
        let missing: Vec<&str> =
            text::ancestors(dir).take_while(|dir| !dir.is_empty() && !self.root.is_dir(dir)).collect();
        for dir in missing.into_iter().rev() {
            self.root.create_dir(dir)?;
            let root = self.repo.root();
            ownership::hand_to_owner_of(&root.join(text::dir_name(dir)), &root.join(dir));
        }
        Ok(())
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<std::fs::File> {
        let mut file = self.root.open_with(name, OpenOptions::new().write(true).create_new(true))?;
        file.write_all(bytes)?;
        Ok(file.into_std())
    }

    fn is_due(&self, index: usize, step: &Step) -> Result<bool> {
        if !step.remove && !self.root.is_file(staged_name(index)) {
            return Ok(false);
        }
        let present = self.repo.contents_on_disk(&step.path)?;
        let is_as_it_was = present.as_ref().map(digest) == step.replaces;
        if step.remove || is_as_it_was {
            return Ok(is_as_it_was);
        }
        // A write in place that was cut short has left the start of the new contents.
        let is_begun = |present: Contents| {
            self.root.read(staged_name(index)).is_ok_and(|new| new.starts_with(&present.bytes))
        };
        if step.in_place && present.is_some_and(is_begun) {
            return Ok(true);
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
            // A folder may have become a link since the change was staged.
            let path = self.destination(&step.path, step.remove)?;
            let done = if step.remove {
                self.root.remove_file(path.as_str())
            } else if step.in_place {
                self.write_over(&path, &staged_name(index))
            } else {
                let made = self.create_folders(text::dir_name(path.as_str()));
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

    fn write_over(&self, path: &RepoPath, staged: &str) -> io::Result<()> {
        let mut source = self.root.open(staged)?.into_std();
        let mut file = self.root.open_with(path.as_str(), OpenOptions::new().write(true))?.into_std();
        ownership::set_executable(&file, super::is_executable(&source.metadata()?))?;
        file.set_len(0)?;
        io::copy(&mut source, &mut file)?;
        file.sync_all()?;
        self.root.remove_file(staged)
    }

    /// What cannot be removed now is removed by the next recovery.
    fn discard(&self) {
        self.root.remove_dir_all(STAGING).ok();
        // Succeeds only if staging was all that the folder held.
        self.root.remove_dir(OVERSEER_DIR).ok();
    }
}

fn staged_name(index: usize) -> String {
    format!("{STAGING}/{index}")
}

fn digest(contents: &Contents) -> String {
    text::sha256(&contents.bytes)
}
