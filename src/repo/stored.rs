//! Tracked files whose contents must come from git: those that a sparse checkout leaves out, or,
//! where the index is being judged, those that are otherwise on disk.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;
use std::sync::Mutex;

use super::disk::Contents;
use super::git::{self, Blobs, Git, GitDirs, IndexLine, Mode, Object, os_path};
use super::hashing::{self, Hasher};
use crate::error::Result;
use crate::{process, text};

#[derive(Debug)]
pub(super) struct Stored {
    git: Git,
    objects: BTreeMap<String, Object>,
    blobs: Mutex<Option<Blobs>>,
}

impl Stored {
    /// The files that a sparse checkout leaves out. Git is asked only if the checkout may be sparse.
    pub fn left_out(root: &Path) -> Result<Self> {
        let git = Git::at(root);
        let may_be_sparse = |top| GitDirs::of(top).own.join("info/sparse-checkout").exists();
        let mut lines =
            if git::top_level(root).is_some_and(may_be_sparse) { git.index_lines()? } else { Vec::new() };
        lines.retain(|line| line.is_skipped && root.join(os_path(&line.path)).symlink_metadata().is_err());
        Ok(Self::new(git, &lines))
    }

    /// The staged files that the disk has otherwise, or not at all, and every line that a commit would hold.
    pub fn unlike_the_disk(git: Git) -> Result<(Self, Vec<IndexLine>)> {
        let (lines, differences) = rayon::join(|| git.index_lines(), || git.differences(&["diff-files"]));
        let (mut lines, differences) = (lines?, hashing::real_differences(&git, differences?));
        let differing: HashSet<_> = differences.into_iter().map(|file| file.path).collect();
        let is_unlike =
            |line: &&IndexLine| line.is_skipped || line.is_assumed || differing.contains(&line.path);
        // A file added with `--intent-to-add` is listed as an empty one, but is not committed.
        let hasher = Hasher::of(Some(&git))?;
        let empty = hasher.blob_id(b"");
        if lines.iter().filter(is_unlike).any(|line| line.object.id == empty) {
            let real = git.differences(&[
                "diff-index",
                "--cached",
                "--ita-invisible-in-index",
                &hasher.empty_tree_id(),
            ])?;
            let real: HashSet<_> = real.into_iter().map(|file| file.path).collect();
            lines.retain(|line| real.contains(&line.path));
        }
        let unlike = lines.iter().filter(is_unlike).filter(|line| line.object.mode != Mode::Submodule);
        Ok((Self::new(git, unlike), lines))
    }

    fn new<'a>(git: Git, lines: impl IntoIterator<Item = &'a IndexLine>) -> Self {
        let entry = |line: &IndexLine| (text::decode_unmarked(&line.path).into_owned(), line.object.clone());
        Self { git, objects: lines.into_iter().map(entry).collect(), blobs: Mutex::new(None) }
    }

    pub fn git(&self) -> &Git {
        &self.git
    }

    pub fn mode(&self, path: &str) -> Option<Mode> {
        self.objects.get(path).map(|object| object.mode)
    }

    /// The paths that start with `prefix`, in order.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, Mode)> {
        let from_there =
            self.objects.range(prefix.to_owned()..).map(|(path, object)| (path.as_str(), object.mode));
        from_there.take_while(move |(path, _)| path.starts_with(prefix))
    }

    /// `None` if the path is not one of these. A link holds its target.
    pub fn contents(&self, path: &str) -> io::Result<Option<Contents>> {
        let Some(object) = self.objects.get(path) else { return Ok(None) };
        let mut kept = process::lock(&self.blobs);
        let mut blobs = kept.take().map_or_else(|| Blobs::start(&self.git), Ok)?;
        let bytes = blobs.read(&object.id)?;
        *kept = Some(blobs);
        let bytes =
            bytes.ok_or_else(|| io::Error::other("it is not checked out, and git has not fetched it"))?;
        Ok(Some(Contents { bytes, executable: object.mode == Mode::Executable }))
    }
}
