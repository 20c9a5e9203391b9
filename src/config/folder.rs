//! The folder of a layer, and how far its paths may reach.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Code, Error, Result};
use crate::repo::{self, Repo, RepoPath};
use crate::{paths, text};

/// The most that any one file of configuration may hold.
pub const MAX_CONFIG_BYTES: u64 = 8 << 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Folder {
    /// The user's own, whose paths may lead anywhere.
    Own(PathBuf),
    /// In whichever repository is being checked, which its paths cannot leave.
    InRepo(String),
    /// In a fetched repository, which its paths cannot leave.
    Fetched { url: String, label: String, root: PathBuf, dir: String },
}

impl Folder {
    /// The folder that holds a path written in this one, and the name of the entry in it.
    pub fn locate(&self, written: &str) -> Result<(Self, String)> {
        Ok(match self {
            Self::Own(dir) => {
                let path = dir.join(paths::expand_home(written)?);
                let path = path
                    .parent()
                    .and_then(|parent| Some(dunce::canonicalize(parent).ok()?.join(path.file_name()?)))
                    .unwrap_or(path);
                match (path.parent(), path.file_name()) {
                    (Some(parent), Some(name)) => {
                        (Self::Own(parent.to_owned()), name.to_string_lossy().into_owned())
                    }
                    _ => (Self::Own(path), String::new()),
                }
            }
            Self::InRepo(dir) | Self::Fetched { dir, .. } => {
                let path = within(dir, written)?;
                (self.at(text::dir_name(&path)), text::base_name(&path).to_owned())
            }
        })
    }

    fn at(&self, dir: &str) -> Self {
        match self {
            Self::Fetched { url, label, root, .. } => Self::Fetched {
                url: url.clone(),
                label: label.clone(),
                root: root.clone(),
                dir: dir.to_owned(),
            },
            _ => Self::InRepo(dir.to_owned()),
        }
    }

    /// The name of a file in this folder, for people.
    pub fn show(&self, name: &str) -> String {
        let inside = |dir: &str| within(dir, name).unwrap_or_else(|_| name.to_owned());
        match self {
            Self::Own(dir) => dir.join(name).display().to_string(),
            Self::InRepo(dir) => inside(dir),
            Self::Fetched { label, dir, .. } => format!("{label}/{}", inside(dir)),
        }
    }

    /// A file's bytes, or `None` if there is no such file.
    pub fn read(&self, repo: Option<&Repo>, name: &str) -> Result<Option<Vec<u8>>> {
        let bytes = match self.confined(repo, name)?.unbroken()? {
            Place::Anywhere(path) => read_own(&path)?,
            Place::Inside(repo, path) if repo.resolve(&path)?.is_some_and(|target| target.is_dir()) => None,
            Place::Inside(repo, path) => repo.read(&path)?,
        };
        match bytes {
            Some(bytes) if bytes.len() as u64 > MAX_CONFIG_BYTES => {
                Err(Error::io("read", self.show(name), &repo::too_large(MAX_CONFIG_BYTES)))
            }
            _ => Ok(bytes),
        }
    }

    /// The files below one of its folders, sorted.
    pub fn files_under(&self, repo: Option<&Repo>, name: &str) -> Result<Vec<String>> {
        match self.confined(repo, name)?.unbroken()? {
            Place::Anywhere(path) => repo::files_under(&path),
            Place::Inside(repo, path) => repo.files_under(&path),
        }
    }

    fn confined(&self, repo: Option<&Repo>, name: &str) -> Result<Place> {
        let (repo, dir) = match (self, repo) {
            (Self::Own(dir), _) => return Ok(Place::Anywhere(dir.join(paths::expand_home(name)?))),
            (Self::Fetched { root, dir, .. }, _) => (Repo::open_plain(root)?, dir),
            (Self::InRepo(dir), Some(repo)) => (repo.clone(), dir),
            (Self::InRepo(_), None) => {
                return Err(Error::new(
                    Code::INTERNAL,
                    "a repository's layer was read without its repository",
                ));
            }
        };
        Ok(Place::Inside(repo, RepoPath::new(&within(dir, name)?)?))
    }
}

enum Place {
    Anywhere(PathBuf),
    Inside(Repo, RepoPath),
}

impl Place {
    /// Policy behind a broken link must not be taken for no policy.
    fn unbroken(self) -> Result<Self> {
        let path = match &self {
            Self::Anywhere(path) => path.clone(),
            Self::Inside(repo, path) => repo.root().join(path.as_str()),
        };
        path.ancestors().take(2).try_for_each(repo::refuse_broken_link).map(|()| self)
    }
}

fn read_own(path: &Path) -> Result<Option<Vec<u8>>> {
    match std::fs::File::open(path).and_then(|file| repo::read_bounded(file, MAX_CONFIG_BYTES)) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) || path.is_dir() =>
        {
            Ok(None)
        }
        Err(error) => Err(Error::io("read", path, &error)),
    }
}

/// `written`, seen from `dir`, as a path from the root.
fn within(dir: &str, written: &str) -> Result<String> {
    repo::joined(dir, written).ok_or_else(|| {
        Error::new(Code::REFUSED, format!("`{written}` lies outside the repository"))
            .with_help("only your own sentinel.yml may name files elsewhere")
    })
}
