//! Reads and replaces a file that belongs to another program.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::repo::{self, Repo, RepoPath};

/// Claude Code's user file, the largest, reaches some tens of megabytes.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Clone)]
pub struct ForeignFile {
    /// With links followed, so that a link into a dotfiles folder stays a link.
    pub path: PathBuf,
    /// If it is new, only its owner may read it.
    is_private: bool,
}

impl ForeignFile {
    pub fn private(path: &Path) -> Result<Self> {
        Ok(Self { path: follow_links(path)?, is_private: true })
    }

    /// A repository is not trusted, so neither the file nor a folder of it may link out.
    pub fn in_repository(repo: &Repo, path: &RepoPath) -> Result<Self> {
        for step in std::iter::successors(Some(path.clone()), RepoPath::parent) {
            repo.resolve(&step)?;
        }
        Ok(Self { path: follow_links(&repo.root().join(path.as_str()))?, is_private: false })
    }

    /// The folders above the file that do not exist yet.
    pub fn missing_folders(&self) -> usize {
        self.path.ancestors().skip(1).take_while(|folder| !folder.exists()).count()
    }

    /// The folder that holds the file, made if need be. Its write lock serialises changes to the file.
    pub fn folder(&self) -> Result<Repo> {
        let folder = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))?;
        Repo::open(folder)
    }

    /// Removes up to `count` folders above the file, as far as they are empty.
    pub fn remove_folders(&self, count: usize) {
        self.path.ancestors().skip(1).take(count).try_for_each(fs::remove_dir).ok();
    }

    /// Gives the file these bytes, or removes it, in one step.
    pub fn replace(&self, bytes: Option<&[u8]>) -> Result<()> {
        let path = &self.path;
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
            let mut file = create(draft, self.is_private || existing.is_some())?;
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
}

pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match repo::open_regular(path).and_then(|file| repo::read_bounded(file, MAX_BYTES)) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::io("read", path, &error)),
    }
}

/// Where a write to `path` would land, whether or not it exists.
pub fn follow_links(path: &Path) -> Result<PathBuf> {
    match dunce::canonicalize(path) {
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

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

#[cfg_attr(not(unix), allow(unused_variables, reason = "a file there takes its folder's rights"))]
fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    options.write(true).create_new(true).open(path)
}
