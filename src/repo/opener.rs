//! Opens the files of a listing, one after another. A listing holds nothing that git ignores.

use std::fs::File;
use std::io;

use super::{Entry, Repo};

#[derive(Default)]
pub struct Opener(platform::Place);

/// Changes whenever a file does, given a moment for the clock to move on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    /// The later of its modification and its status change, in whole seconds.
    pub touched: i64,
    rest: [u64; 5],
}

impl Opener {
    pub fn open(&mut self, repo: &Repo, entry: &Entry) -> io::Result<File> {
        self.0.open(repo.root(), entry.os_path())
    }

    /// `None` where a change could go unnoticed.
    pub fn stamp(&mut self, repo: &Repo, entry: &Entry) -> Option<Stamp> {
        self.0.stamp(repo.root(), entry.os_path())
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
