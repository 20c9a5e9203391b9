//! Files and folders anywhere on disk, read within bounds.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Code, Error, Result};

/// The most that is read of any one file.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub executable: bool,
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

/// Tells a file or folder from a copy of it, and from another made later in its place.
pub(super) fn birthmark(path: &Path) -> io::Result<String> {
    let metadata = path.symlink_metadata()?;
    let born = metadata.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let number = 0;
    Ok(format!("{number}:{}", born.unwrap_or_default().as_nanos()))
}
