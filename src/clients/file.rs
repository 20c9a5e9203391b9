//! Reads and replaces a file that belongs to another program.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::repo::{self, Repo};

/// Claude Code's user file, the largest, reaches some tens of megabytes.
const MAX_BYTES: u64 = 128 << 20;

pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match repo::open_regular(path).and_then(|file| repo::read_bounded(file, MAX_BYTES)) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::io("read", path, &error)),
    }
}

/// Where a write to `path` must land, so that a link into a dotfiles folder stays a link.
pub fn follow_links(path: &Path) -> Result<PathBuf> {
    match path.canonicalize() {
        Ok(target) => Ok(target),
        Err(_) if path.is_symlink() => {
            Err(Error::invalid_input(format!("{} is a symbolic link to nothing", path.display()))
                .with_help("mend or remove the link"))
        }
        Err(_) => match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => Ok(follow_links(folder)?.join(name)),
            _ => Ok(path.to_owned()),
        },
    }
}

/// The folder that holds `path`, made if need be. Its write lock serialises changes to the file.
pub fn folder_of(path: &Path) -> Result<Repo> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))?;
    Repo::open(folder)
}

/// Gives the file these bytes, or removes it, in one step. A new file is private to its owner.
pub fn replace(path: &Path, bytes: Option<&[u8]>) -> Result<()> {
    // One fixed name, so that what a killed process leaves is cleared by the next.
    let mut draft = OsString::from(path);
    draft.push(".overseer-draft");
    let draft = Path::new(&draft);
    let attempt = || {
        remove(draft)?;
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let Some(bytes) = bytes else { return remove(path) };
        let mut file = create_private(draft)?;
        file.write_all(bytes)?;
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        file.sync_all()?;
        fs::rename(draft, path)
    };
    attempt().map_err(|error| {
        remove(draft).ok();
        Error::io("write", path, &error).with_help("the file is unchanged")
    })
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}
