//! Copies the files of a preview, and takes along what git ignores and the tests may need.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::table::ScratchTable;
use crate::error::{Code, Error, Result};
use crate::process::Cancel;
use crate::repo::{Contents, Entry, Kind, Listing, Repo};
use crate::text;

const MAX_IGNORED_BYTES: u64 = 2 << 30;

pub(super) struct Copier<'a> {
    pub repo: &'a Repo,
    pub listing: &'a Listing,
    pub table: &'a ScratchTable,
    pub to: &'a Path,
    pub cancel: &'a Cancel,
}

/// What becomes of a file or folder that git does not track.
#[derive(PartialEq)]
enum Treatment {
    Copied,
    LeftOut,
    Linked,
    LinkedByEntry,
}

impl Copier<'_> {
    pub fn copy(&self) -> Result<()> {
        fs::create_dir_all(self.to).map_err(|error| Error::io("create", self.to, &error))?;
        self.copy_listed("", &mut { MAX_IGNORED_BYTES })
    }

    fn copy_listed(&self, dir: &str, room: &mut u64) -> Result<()> {
        self.cancel.check()?;
        for entry in self.listing.children(dir).map(|index| &self.listing.entries[index]) {
            let is_plain = entry.tracked || self.treatment(&entry.path) == Treatment::Copied;
            match entry.kind {
                Kind::Dir if is_plain => self.copy_listed(&entry.path, room)?,
                Kind::Dir | Kind::Submodule => self.take_along(&entry.path, room)?,
                Kind::File | Kind::Symlink => self.attempt(&entry.path, || self.copy_own(entry))?,
            }
        }
        let is_ignored =
            |path: &String| self.listing.find(path).is_none() && self.repo.pending(path).is_none();
        self.on_disk(dir).into_iter().filter(is_ignored).try_for_each(|path| self.take_along(&path, room))
    }

    fn copy_own(&self, entry: &Entry) -> io::Result<()> {
        let (from, to) = (self.repo.root().join(entry.os_path()), self.to.join(entry.os_path()));
        match self.repo.stand_in(&entry.path)? {
            Some(contents) => write(&to, &contents),
            None if entry.kind == Kind::Symlink => self.copy_link(&entry.path),
            None => fs::copy(from, to).map(drop),
        }
    }

    fn take_along(&self, path: &str, room: &mut u64) -> Result<()> {
        let from = self.repo.root().join(path);
        let Ok(metadata) = from.symlink_metadata() else { return Ok(()) };
        match self.treatment(path) {
            Treatment::LeftOut => Ok(()),
            _ if metadata.is_symlink() => self.attempt(path, || self.copy_link(path)),
            Treatment::Linked => self.attempt(path, || link(&from, &self.to.join(path))),
            Treatment::Copied | Treatment::LinkedByEntry if metadata.is_dir() => {
                self.cancel.check()?;
                self.attempt(path, || fs::create_dir(self.to.join(path)))?;
                self.on_disk(path).into_iter().try_for_each(|inner| self.take_along(&inner, room))
            }
            Treatment::Copied | Treatment::LinkedByEntry if metadata.is_file() => {
                *room = room.checked_sub(metadata.len()).ok_or_else(|| too_much(path))?;
                self.attempt(path, || fs::copy(&from, self.to.join(path)).map(drop))
            }
            Treatment::Copied | Treatment::LinkedByEntry => Ok(()),
        }
    }

    fn treatment(&self, path: &str) -> Treatment {
        let (table, on_disk) = (self.table, self.repo.root().join(path));
        let holds = |names: &[String]| names.iter().any(|name| on_disk.join(name).exists());
        if text::base_name(path) == ".git" || table.left_out.globs.matches(path) {
            Treatment::LeftOut
        } else if table.linked_by_entry.globs.matches(path) {
            Treatment::LinkedByEntry
        } else if table.linked.globs.matches(path)
            || holds(&table.linked_if_holding)
            || table.linked_by_entry.globs.matches(text::dir_name(path)) && on_disk.is_dir()
        {
            Treatment::Linked
        } else if holds(&table.left_out_if_holding) {
            Treatment::LeftOut
        } else {
            Treatment::Copied
        }
    }

    /// A link into the original leads to the same place in the copy, however it is written.
    fn copy_link(&self, path: &str) -> io::Result<()> {
        let from = self.repo.root().join(path);
        let written = from.read_link()?;
        let stays_inside =
            written.to_str().and_then(|target| crate::repo::joined(text::dir_name(path), target));
        let target = match dunce::canonicalize(&from) {
            _ if written.is_relative() && stays_inside.is_some() => written,
            Ok(real) => real.strip_prefix(self.repo.root()).map_or(real.clone(), |inner| self.to.join(inner)),
            Err(_) => written,
        };
        link(&target, &self.to.join(path))
    }

    fn on_disk(&self, dir: &str) -> Vec<String> {
        let entries = fs::read_dir(self.repo.root().join(dir)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.map(|name| if dir.is_empty() { name } else { format!("{dir}/{name}") }).collect()
    }

    /// Folders are made for what they hold, so one that the copy's state lacks is not there empty.
    /// What the user cannot read, or what has just gone, no test of theirs can read either.
    fn attempt(&self, path: &str, make: impl Fn() -> io::Result<()>) -> Result<()> {
        let made =
            make().or_else(|_| fs::create_dir_all(self.to.join(text::dir_name(path))).and_then(|()| make()));
        match made {
            Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => {
                Err(Error::io("make a scratch copy of", path, &error))
            }
            _ => Ok(()),
        }
    }
}

fn too_much(path: &str) -> Error {
    let limit = MAX_IGNORED_BYTES >> 30;
    let message =
        format!("a scratch copy would take more than the limit of {limit} GiB of ignored files, at {path}");
    Error::new(Code::LIMIT_EXCEEDED, message)
        .with_help("list its folder under `linked` or `left_out` in `facts.scratch_copy.data`")
}

fn write(path: &Path, contents: &Contents) -> io::Result<()> {
    fs::write(path, &contents.bytes)?;
    #[cfg(unix)]
    if contents.executable {
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

#[cfg(unix)]
fn link(target: &Path, at: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, at)
}

#[cfg(windows)]
fn link(target: &Path, at: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if at.with_file_name(target).is_file() { symlink_file(target, at) } else { symlink_dir(target, at) }
}
