//! What every file of a repository holds at one moment, as the ids that git gives or would give them.

use std::collections::{BTreeMap, BTreeSet};

use super::git::{self, Git, Mode, Object, os_path};
use super::hashing::{self, Hasher, Unread};
use super::{Listing, Repo, is_executable};
use crate::error::Result;
use crate::text;

/// Accepts the paths that a snapshot is to do without.
pub type LeftOut<'a> = &'a (dyn Fn(&str) -> bool + Sync);

/// Tracked files, and untracked ones that are not ignored, with their modes.
/// Staging or committing a file does not change a snapshot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot(Objects);

/// By path, as git writes it.
type Objects = BTreeMap<Vec<u8>, Object>;

impl Snapshot {
    /// 64 hexadecimal digits, equal for equal snapshots.
    pub fn digest(&self) -> String {
        let mut state = <sha2::Sha256 as sha2::Digest>::new();
        for (path, object) in &self.0 {
            for part in [object.mode.octal().as_bytes(), b" ", object.id.as_bytes(), b"\t", path, b"\0"] {
                sha2::Digest::update(&mut state, part);
            }
        }
        text::hex(&sha2::Digest::finalize(state))
    }

    /// The paths that one has and the other lacks, or has otherwise, in order.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let paths = self.0.keys().chain(other.0.keys());
        let differing: BTreeSet<_> = paths.filter(|path| self.0.get(*path) != other.0.get(*path)).collect();
        differing.into_iter().map(|path| text::decode_unmarked(path).into_owned()).collect()
    }
}

impl Repo {
    /// The files as they are now. Only those that git's index cannot vouch for are read.
    pub fn snapshot(&self, left_out: LeftOut) -> Result<Snapshot> {
        let git = git::top_level(self.root()).map(|_| Git::at(self.root()));
        let (mut objects, mut unread) = match &git {
            Some(git) => self.known_to_git(git)?,
            None => (BTreeMap::new(), self.untracked(&Self::at(self.root.clone()).list(&|_| true)?, true)),
        };
        unread.retain(|file| !left_out(&text::decode_unmarked(&file.path)));
        let (submodules, files): (Vec<_>, Vec<_>) =
            unread.into_iter().partition(|file| file.mode == Mode::Submodule);
        let hashed = hashing::objects(self.root(), git.as_ref(), &files)?;
        objects.extend(files.into_iter().zip(hashed).filter_map(|(file, object)| Some((file.path, object?))));
        for submodule in submodules {
            let id = self.state_of_submodule(&submodule)?;
            objects.extend(id.map(|id| (submodule.path, Object { mode: Mode::Submodule, id })));
        }
        for (path, change) in self.pending.iter() {
            objects.remove(path.as_str().as_bytes());
            if let Some(contents) = &change.after {
                let mode = if contents.executable { Mode::Executable } else { Mode::File };
                let id = Hasher::of(git.as_ref())?.blob_id(&contents.bytes);
                objects.insert(path.as_str().into(), Object { mode, id });
            }
        }
        objects.retain(|path, _| !left_out(&text::decode_unmarked(path)));
        Ok(Snapshot(objects))
    }

    /// The commit that is checked out, if it holds just what a snapshot with the same paths left out does.
    pub fn commit_holding(&self, snapshot: &Snapshot, left_out: LeftOut) -> Result<Option<String>> {
        let Some(head) = git::head(self.root()) else { return Ok(None) };
        let mut committed = Git::at(self.root()).committed(&head)?;
        committed.retain(|(path, _)| !left_out(&text::decode_unmarked(path)));
        Ok((Snapshot(committed.into_iter().collect()) == *snapshot).then_some(head))
    }

    /// The files that are as the index has them, and those that must be read.
    fn known_to_git(&self, git: &Git) -> Result<(Objects, Vec<Unread>)> {
        let (indexed, (touched, listing)) = rayon::join(
            || git.index_lines(),
            || {
                rayon::join(
                    || git.differences(&["diff-files"]),
                    || Self::at(self.root.clone()).list(&|_| true),
                )
            },
        );
        let touched: BTreeMap<_, _> = touched?.into_iter().map(|file| (file.path, file.new)).collect();
        let has_modes = git.config()?.flag("core.filemode").unwrap_or(true);
        let (mut objects, mut unread) = (BTreeMap::new(), Vec::new());
        for file in indexed? {
            let mode = match touched.get(&file.path) {
                Some(now) => now.as_ref().map(|object| object.mode),
                None if file.object.mode == Mode::Submodule => Some(Mode::Submodule),
                // Git has been told not to look at these.
                None if file.is_assumed => self.mode_on_disk(&file.path, has_modes),
                None if file.is_skipped
                    && let Some(mode) = self.mode_on_disk(&file.path, has_modes) =>
                {
                    Some(mode)
                }
                None => {
                    objects.insert(file.path, file.object);
                    continue;
                }
            };
            unread.extend(mode.map(|mode| Unread { path: file.path, mode, known: Some(file.object.id) }));
        }
        unread.extend(self.untracked(&listing?, has_modes));
        Ok((objects, unread))
    }

    /// As in git, a folder that cannot be listed is passed over: a container often owns one.
    fn untracked(&self, listing: &Listing, has_modes: bool) -> Vec<Unread> {
        listing
            .untracked()
            .filter_map(|path| Some(Unread { mode: self.mode_on_disk(&path, has_modes)?, path, known: None }))
            .collect()
    }

    fn mode_on_disk(&self, path: &[u8], has_modes: bool) -> Option<Mode> {
        let metadata = self.root().join(os_path(path)).symlink_metadata().ok()?;
        Some(match metadata.file_type() {
            kind if kind.is_symlink() => Mode::Symlink,
            kind if kind.is_dir() => Mode::Submodule,
            _ if has_modes && is_executable(&metadata) => Mode::Executable,
            _ => Mode::File,
        })
    }

    /// Its commit, or a digest if it holds uncommitted work.
    fn state_of_submodule(&self, submodule: &Unread) -> Result<Option<Box<str>>> {
        let root = self.root().join(os_path(&submodule.path));
        if git::top_level(&root) != Some(&root) || root.is_symlink() {
            return Ok(submodule.known.clone());
        }
        let inner = Self::open(&root)?;
        let snapshot = inner.snapshot(&|_| false)?;
        let commit = inner.commit_holding(&snapshot, &|_| false)?;
        Ok(Some(commit.unwrap_or_else(|| snapshot.digest()).into()))
    }
}
