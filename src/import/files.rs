//! Another tool's configuration file, and those that it extends.

use std::path::Path;

use crate::document::{self, Format, Tree};
use crate::error::{Code, Error, Problem, Result};
use crate::repo::{Repo, RepoPath};
use crate::text;

const MAX_MIB: usize = 1;
/// For all the files that one configuration extends, directly or not.
pub(super) const MAX_PARENTS: usize = 64;

/// What it names is read as a repository's files are, so never an ignored file or one outside.
#[derive(Clone)]
pub struct ConfigFile {
    repo: Repo,
    path: RepoPath,
}

impl ConfigFile {
    /// A file outside `repo` is confined to its own folder.
    pub fn open(given: &Path, repo: Option<&Repo>) -> Result<Self> {
        let folder = given.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (own, name) = (Repo::open(folder)?, given.file_name().unwrap_or_default().to_string_lossy());
        let inside = repo.and_then(|repo| Some((repo, own.root().strip_prefix(repo.root()).ok()?)));
        match inside {
            Some((repo, below)) => {
                let below = below.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                Self::within(repo, &text::resolve_path(&name, &below))
            }
            None => Self::within(&own, &name),
        }
    }

    pub(super) fn within(repo: &Repo, path: &str) -> Result<Self> {
        Ok(Self { repo: repo.clone(), path: RepoPath::new(path)? })
    }

    pub fn name(&self) -> &str {
        self.path.as_str()
    }

    pub(super) fn beside(&self, written: &str) -> Result<Self> {
        Self::within(&self.repo, &text::resolve_path(written, text::dir_name(self.name())))
    }

    /// The YAML files in a folder beside it, by name.
    pub(super) fn all_in(&self, folder: &str) -> Result<Vec<Self>> {
        let folder = text::resolve_path(folder, text::dir_name(self.name()));
        let listing =
            self.repo.list(&|dir| dir.is_empty() || text::ancestors(&folder).any(|way| way == dir))?;
        let is_wanted =
            |path: &&str| text::dir_name(path) == folder && ["yml", "yaml"].contains(&text::extension(path));
        let mut paths: Vec<&str> =
            listing.entries.iter().map(|entry| &*entry.path).filter(is_wanted).collect();
        paths.sort_unstable();
        paths.into_iter().map(|path| Self::within(&self.repo, path)).collect()
    }

    pub(super) fn tree(&self) -> Result<Tree> {
        let missing = || Error::new(Code::NOT_FOUND, format!("there is no file {}", self.path));
        let bytes = self.repo.read(&self.path)?.ok_or_else(missing)?;
        if bytes.len() > MAX_MIB << 20 {
            let message = format!("{} is larger than the limit of {MAX_MIB} MiB", self.path);
            return Err(Error::new(Code::LIMIT_EXCEEDED, message));
        }
        let text = text::decode(&bytes).into_owned();
        let trees = match document::parse(Format::Json, &text) {
            Err(error) if text::extension(self.name()).eq_ignore_ascii_case("json") => {
                document::parse(Format::Yaml, &text).map_err(|_| error)
            }
            json => json.or_else(|_| document::parse(Format::Yaml, &text)),
        };
        let trees = trees.map_err(|error| {
            let problem = Problem::new(self.name(), text.as_str(), error.offset..error.offset, error.message);
            Error::from_problems(Code::INVALID_INPUT, vec![problem])
        })?;
        trees.into_iter().find(Tree::is_object).ok_or_else(|| self.misshapen("it is not a map of keys"))
    }

    pub(super) fn misshapen(&self, fault: &str) -> Error {
        Error::invalid_input(format!("{}: {fault}", self.path))
            .with_help("mend it until its own tool accepts it, and import it again")
    }
}
