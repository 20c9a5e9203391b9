//! Reads one file after another into the same buffer.

use std::fs::File;
use std::io::{self, Read};

use super::contents;
use crate::repo::{self, Entry, Repo};

/// Most files fit, and a large binary one is known as such before more of it is read.
const FIRST_READ: usize = 128 << 10;

/// Whether these, from [`FileReader::read`], are surely all of a file's bytes.
pub(super) fn is_whole(entry: &Entry, bytes: &[u8]) -> bool {
    bytes.len() < FIRST_READ || !contents::is_binary(&entry.path, bytes)
}

#[derive(Default)]
pub struct FileReader {
    /// Initialised to its full length, so that no read has to clear it first.
    buffer: Vec<u8>,
    place: platform::Place,
}

/// Changes whenever a file does, given a moment for the clock to move on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    /// The later of its modification and its status change, in whole seconds.
    pub touched: i64,
    rest: [u64; 5],
}

impl FileReader {
    /// The file's bytes, or only the first of them if it is binary.
    pub fn read(&mut self, repo: &Repo, entry: &Entry) -> io::Result<&[u8]> {
        if let Some(contents) = repo.stand_in(&entry.path)? {
            self.buffer.clone_from(&contents.bytes);
            return Ok(&self.buffer);
        }
        let mut file = self.place.open(repo.root(), entry.os_path())?;
        let mut filled = self.fill(&mut file, 0, FIRST_READ)?;
        let mut room = FIRST_READ;
        while filled == room && !contents::is_binary(&entry.path, &self.buffer[..filled]) {
            let size = file.metadata()?.len().max(room as u64);
            if size > repo::MAX_FILE_BYTES {
                return Err(repo::too_large(repo::MAX_FILE_BYTES));
            }
            room = size as usize + FIRST_READ;
            filled = self.fill(&mut file, filled, room)?;
        }
        Ok(&self.buffer[..filled])
    }

    pub(super) fn into_bytes(mut self, repo: &Repo, entry: &Entry) -> io::Result<Vec<u8>> {
        let length = self.read(repo, entry)?.len();
        self.buffer.truncate(length);
        self.buffer.shrink_to_fit();
        Ok(self.buffer)
    }

    fn fill(&mut self, file: &mut File, mut filled: usize, room: usize) -> io::Result<usize> {
        if self.buffer.len() < room {
            // Fresh zeroed memory costs nothing until it is written.
            let mut larger = vec![0; room.next_power_of_two()];
            larger[..filled].copy_from_slice(&self.buffer[..filled]);
            self.buffer = larger;
        }
        while filled < room {
            match file.read(&mut self.buffer[filled..room]) {
                Ok(0) => break,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    /// `None` where a change could go unnoticed.
    pub(super) fn stamp(&mut self, repo: &Repo, entry: &Entry) -> Option<Stamp> {
        self.place.stamp(repo.root(), entry.os_path())
    }
}

#[cfg(unix)]
mod platform {
    use std::ffi::{OsStr, OsString};
    use std::os::fd::OwnedFd;
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;

    use rustix::fs::{AtFlags, Mode, OFlags};

    use super::{File, Stamp, io};

    /// The directory last used. Files come in path order, so the kernel seldom resolves a whole path.
    #[derive(Default)]
    pub struct Place(Option<(OsString, OwnedFd)>);

    impl Place {
        fn enter<'a>(&mut self, root: &Path, path: &'a Path) -> io::Result<(&OwnedFd, &'a OsStr)> {
            let bytes = path.as_os_str().as_bytes();
            let (dir, name) = bytes.split_at(memchr::memrchr(b'/', bytes).map_or(0, |slash| slash + 1));
            let dir = OsStr::from_bytes(dir);
            let entered = match self.0.take().filter(|(current, _)| current == dir) {
                Some(same) => same,
                None => (dir.to_owned(), File::open(root.join(dir))?.into()),
            };
            Ok((&self.0.insert(entered).1, OsStr::from_bytes(name)))
        }

        /// The flags guard against a file that became a link or a pipe after the walk.
        pub fn open(&mut self, root: &Path, path: &Path) -> io::Result<File> {
            let (dir, name) = self.enter(root, path)?;
            let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK;
            Ok(rustix::fs::openat(dir, name, flags, Mode::empty())?.into())
        }

        #[allow(clippy::unnecessary_cast, reason = "the fields' types differ between systems")]
        pub fn stamp(&mut self, root: &Path, path: &Path) -> Option<Stamp> {
            let (dir, name) = self.enter(root, path).ok()?;
            let stat = rustix::fs::statat(dir, name, AtFlags::SYMLINK_NOFOLLOW).ok()?;
            let rest = [
                stat.st_ino as u64,
                stat.st_size as u64,
                stat.st_mode as u64,
                stat.st_mtime_nsec as u64,
                stat.st_ctime_nsec as u64,
            ];
            Some(Stamp { touched: (stat.st_ctime as i64).max(stat.st_mtime as i64), rest })
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::path::Path;

    use super::{File, Stamp, io};

    #[derive(Default)]
    pub struct Place;

    impl Place {
        pub fn open(&mut self, root: &Path, path: &Path) -> io::Result<File> {
            File::open(root.join(path))
        }

        /// Without a status-change time, an edit that keeps size and date would be missed.
        pub fn stamp(&mut self, _: &Path, _: &Path) -> Option<Stamp> {
            None
        }
    }
}
