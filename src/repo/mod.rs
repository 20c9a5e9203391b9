//! A repository on disk: which files it has, what git knows, and writes that stay inside it.

mod change;
mod changes;
pub mod git;
mod hashing;
mod ignores;
mod journal;
pub mod lfs;
mod listing;
mod path;
mod snapshot;
pub mod trust;
mod walk;
mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use change::{Change, ChangeSet, Contents};
pub use changes::{ChangedFile, Changes, Status};
pub use listing::{Entry, Kind, Listing};
pub use path::RepoPath;
pub use snapshot::{LeftOut, Snapshot};
use walk::Index;
pub use write::{ReadLock, WriteLock};

use crate::error::{Code, Error, Result};
use crate::text::Encoded;

/// The folder that holds the repository's layer and overseer's records.
pub const OVERSEER_DIR: &str = ".overseer";

/// The most that is read of any one file.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Debug, Clone)]
pub struct Repo {
    root: PathBuf,
    /// Changes that reads and listings see as though they had been applied.
    pending: Arc<ChangeSet>,
    /// Present once git's index has been pinned.
    index: Option<Arc<OnceLock<Result<Index>>>>,
}

impl Repo {
    pub fn open(root: &Path) -> Result<Self> {
        crate::process::prepare_workers();
        let canonical = root.canonicalize().ok().filter(|root| root.is_dir());
        let root = canonical.ok_or_else(|| {
            Error::new(Code::NOT_FOUND, format!("{} is not a directory", root.display()))
                .with_help("give the path of the repository's root")
        })?;
        Ok(Self { root, pending: Arc::default(), index: None })
    }

    /// Stands in where rules have no repository to look at. Nothing can be read from it.
    pub fn nowhere() -> Self {
        Self { root: PathBuf::from("\0"), pending: Arc::default(), index: None }
    }

    /// Absolute, with symbolic links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The name of the root folder.
    pub fn name(&self) -> String {
        self.root.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// This repository as it would be after `changes`. Nothing is written.
    #[must_use]
    pub fn after(&self, changes: &ChangeSet) -> Self {
        let mut pending = ChangeSet::clone(&self.pending);
        pending.extend(changes.clone());
        Self { root: self.root.clone(), pending: Arc::new(pending), index: self.index.clone() }
    }

    /// Whether this is a view of changes that are not on disk, where no command would see them.
    pub fn is_preview(&self) -> bool {
        !self.pending.is_empty()
    }

    /// What a preview puts at this path in place of what is on disk.
    pub fn pending(&self, path: &str) -> Option<&Change> {
        self.pending.get(path)
    }

    /// Lists the repository's files, entering only the directories that `enter` accepts.
    pub fn list(&self, enter: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
        let pinned = self.pinning_index().index.unwrap_or_default();
        let index = pinned.get_or_init(|| Index::read(&self.root)).as_ref().map_err(Clone::clone)?;
        let mut listing = walk::walk(&self.root, Some(index), &self.pending, enter);
        listing.apply(&self.pending);
        Ok(listing)
    }

    /// A view whose listings, and its previews', all share one reading of git's index.
    #[must_use]
    pub fn pinning_index(&self) -> Self {
        Self { index: Some(self.index.clone().unwrap_or_default()), ..self.clone() }
    }

    /// The same, with git started now, so that it works while rules compile.
    #[must_use]
    pub fn reading_index(&self) -> Self {
        let view = self.pinning_index();
        let (root, pinned) = (view.root.clone(), view.index.clone().unwrap_or_default());
        rayon::spawn(move || {
            pinned.get_or_init(|| Index::read(&root));
        });
        view
    }

    /// Lists a plain folder, such as a vault of notes, with no regard to git or its ignore files.
    pub fn list_all(&self, enter: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
        Ok(walk::walk(&self.root, None, &self.pending, enter))
    }

    /// Every file below one folder, ignored or not, by its path from that folder. Needs no walk of the rest.
    pub fn files_under(&self, dir: &RepoPath) -> Result<Vec<String>> {
        let mut names = self.resolve(dir)?.map_or(Ok(Vec::new()), |target| files_under(&target))?;
        for (path, change) in self.pending.iter() {
            if let Some(name) = path.as_str().strip_prefix(&format!("{dir}/")) {
                names.retain(|known| known != name);
                names.extend(change.after.is_some().then(|| name.to_owned()));
            }
        }
        names.sort();
        Ok(names)
    }

    /// A file's bytes, or `None` if there is no such file. Ignored files can be read too.
    pub fn read(&self, path: &RepoPath) -> Result<Option<Vec<u8>>> {
        Ok(self.contents(path)?.map(|contents| contents.bytes))
    }

    /// A file's text and the way to save an edit of it.
    pub fn read_text(&self, path: &RepoPath) -> Result<Option<(String, Encoded)>> {
        let Some(bytes) = self.read(path)? else { return Ok(None) };
        let (text, encoded) = Encoded::decode_exactly(&bytes).ok_or_else(|| {
            let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let line = valid.matches('\n').count() + 1;
            Error::invalid_input(format!("{path}:{line}: the file is not UTF-8 text"))
                .with_help("save it as UTF-8")
        })?;
        Ok(Some((text.into_owned(), encoded)))
    }

    pub fn contents(&self, path: &RepoPath) -> Result<Option<Contents>> {
        match self.pending(path.as_str()) {
            Some(change) => Ok(change.after.clone()),
            None => self.contents_on_disk(path),
        }
    }

    fn contents_on_disk(&self, path: &RepoPath) -> Result<Option<Contents>> {
        let Some(target) = self.resolve(path)? else { return Ok(None) };
        let read = || {
            let file = open_regular(&target)?;
            let executable = is_executable(&file.metadata()?);
            Ok(Contents { bytes: read_bounded(file, MAX_FILE_BYTES)?, executable })
        };
        read().map(Some).map_err(|error| Error::io("read", path.as_str(), &error))
    }

    /// Where an existing path leads. A link may lead elsewhere in the repository, but not out of it.
    pub fn resolve(&self, path: &RepoPath) -> Result<Option<PathBuf>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let target = match self.root.join(path.as_str()).canonicalize() {
            Ok(target) => target,
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
            Err(error) => return Err(Error::io("read", path.as_str(), &error)),
        };
        match target.strip_prefix(&self.root) {
            Ok(inner) if !inner.iter().any(|part| part.eq_ignore_ascii_case(".git")) => Ok(Some(target)),
            _ => Err(Error::new(
                Code::REFUSED,
                format!("{path} leads out of the repository through a symbolic link"),
            )
            .with_help("replace the link with a real file or folder")),
        }
    }
}

/// Every file and link below a small folder, sorted, by its path from there. None if it does not exist.
pub fn files_under(dir: &Path) -> Result<Vec<String>> {
    const MAX_FILES: usize = 5_000;
    if !dir.is_dir() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    // Kubernetes mounts a folder's files as links into `..data`, and Emacs locks a file with a link `.#name`.
    let is_own = |entry: &ignore::DirEntry| {
        !["..", ".#"].iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
    };
    for entry in ignore::WalkBuilder::new(dir).standard_filters(false).filter_entry(is_own).build().skip(1) {
        let entry = entry.map_err(|error| Error::io("list", dir, &io::Error::other(error)))?;
        if entry.path_is_symlink() && !entry.path().is_file() {
            let message =
                format!("{} is a symbolic link that does not lead to a file", entry.path().display());
            return Err(
                Error::new(Code::NOT_FOUND, message).with_help("mend it, or name a folder under `extends`")
            );
        }
        if entry.path().is_file() {
            let name = entry.path().strip_prefix(dir).unwrap_or(entry.path());
            names.push(name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        }
        if names.len() > MAX_FILES {
            let message = format!("{} holds more than the limit of {MAX_FILES} files", dir.display());
            return Err(
                Error::new(Code::LIMIT_EXCEEDED, message).with_help("give sentinel.yml a folder of its own")
            );
        }
    }
    names.sort();
    Ok(names)
}

/// For a path that turned out to lead nowhere. If it is a link, someone expects it to be read.
pub fn refuse_broken_link(path: &Path) -> Result<()> {
    if path.is_symlink() && !path.exists() {
        return Err(Error::new(Code::NOT_FOUND, format!("{} is a symbolic link to nothing", path.display()))
            .with_help("mend or remove it"));
    }
    Ok(())
}

/// Opens a file for reading, unless it is a directory, or a pipe or device that could block.
pub fn open_regular(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

pub fn read_bounded(file: File, limit: u64) -> io::Result<Vec<u8>> {
    let size = file.metadata()?.len();
    if size > limit {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn too_large(limit: u64) -> io::Error {
    let message = format!("it is larger than the limit of {} MiB", limit >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

#[cfg(unix)]
pub fn is_executable(metadata: &std::fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o100 != 0
}

#[cfg(not(unix))]
pub fn is_executable(_: &std::fs::Metadata) -> bool {
    false
}
