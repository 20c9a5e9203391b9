//! What a file keeps when another takes its place: its mode, its owner and its other names.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Renaming would replace a read-only file, which its owner does not expect.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it or its folder is read-only"));
    }
    #[cfg(unix)]
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
    Ok(())
}

/// Gives `draft` the owner and mode of the file that it is to replace. False if a rename would
/// still lose something: an owner that this user cannot give, or hard links.
#[cfg(unix)]
pub(super) fn inherit(draft: &File, replaced: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let (own, owner) = (draft.metadata()?, (replaced.uid(), replaced.gid()));
    let has_owner = (own.uid(), own.gid()) == owner || fchown(draft, Some(owner.0), Some(owner.1)).is_ok();
    draft.set_permissions(replaced.permissions())?;
    Ok(has_owner && replaced.nlink() == 1)
}

#[cfg(not(unix))]
pub(super) fn inherit(draft: &File, replaced: &Metadata) -> io::Result<bool> {
    draft.set_permissions(replaced.permissions()).map(|()| true)
}

/// What root makes in another user's folder would otherwise be closed to that user.
#[cfg(unix)]
pub(super) fn hand_to_owner_of(folder: &Path, made: &Path) {
    use std::os::unix::fs::{MetadataExt, lchown};
    if rustix::process::geteuid().is_root()
        && let Ok(folder) = folder.metadata()
    {
        // Some file systems have no owners to give.
        lchown(made, Some(folder.uid()), Some(folder.gid())).ok();
    }
}

#[cfg(not(unix))]
pub(super) fn hand_to_owner_of(_: &Path, _: &Path) {}

#[cfg(unix)]
pub(super) fn set_executable(file: &File, executable: bool) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = file.metadata()?.permissions().mode();
    match (mode & 0o100 != 0, executable) {
        (false, true) => file.set_permissions(PermissionsExt::from_mode(mode | (mode & 0o444) >> 2)),
        (true, false) => file.set_permissions(PermissionsExt::from_mode(mode & !0o111)),
        (true, true) | (false, false) => Ok(()),
    }
}

#[cfg(not(unix))]
pub(super) fn set_executable(_: &File, _: bool) -> io::Result<()> {
    Ok(())
}
