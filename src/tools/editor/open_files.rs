//! The texts that an editor holds, and repositories as they would be if it saved them.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use crate::config::{self, Layers};
use crate::error::Result;
use crate::repo::{ChangeSet, Contents, Repo, RepoPath};
use crate::rules::RuleGraph;
use crate::text::Encoded;
use crate::tools::Context;
use crate::tools::roots::{is_home_or_above, project_around};

/// Cheap to clone, so that a survey can take its own to another thread.
#[derive(Clone)]
pub struct OpenFiles {
    pub(super) context: Context,
    folders: Vec<PathBuf>,
    files: BTreeMap<PathBuf, OpenFile>,
}

#[derive(Clone)]
pub struct OpenFile {
    pub text: Arc<str>,
    pub(super) home: Option<Home>,
}

/// A file's repository, and its path there.
#[derive(Clone)]
pub(super) struct Home {
    pub root: PathBuf,
    pub path: RepoPath,
}

/// What a file keeps from the disk, since an editor tells only its text.
#[derive(Clone, Copy, Default)]
pub(super) struct SavedAs {
    encoded: Encoded,
    executable: bool,
}

impl SavedAs {
    pub fn of(saved: Option<&Contents>) -> Self {
        saved.map_or_else(Self::default, |saved| Self {
            encoded: Encoded::of(&saved.bytes),
            executable: saved.executable,
        })
    }

    pub fn contents(self, text: &str) -> Contents {
        let text = if self.encoded.has_mark() { text.trim_start_matches('\u{feff}') } else { text };
        Contents { bytes: self.encoded.encode(text), executable: self.executable }
    }
}

impl OpenFiles {
    pub(super) fn new(context: Context, folders: Vec<PathBuf>) -> Self {
        let folders = folders.iter().filter_map(|folder| dunce::canonicalize(folder).ok());
        Self {
            context,
            folders: folders.filter(|folder| !is_home_or_above(folder)).collect(),
            files: BTreeMap::new(),
        }
    }

    /// The one name of a file, whichever links lead to it. Neither it nor its folder need exist.
    pub fn real_path(path: &Path) -> PathBuf {
        let resolved = |known: &Path| {
            Some(
                dunce::canonicalize(known)
                    .ok()?
                    .components()
                    .chain(path.strip_prefix(known).ok()?.components())
                    .collect(),
            )
        };
        path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
    }

    /// Opens a file, or gives an open one its new text.
    pub fn set(&mut self, path: &Path, text: Arc<str>) {
        let home = self.files.get(path).map_or_else(|| self.home_of(path), |file| file.home.clone());
        self.files.insert(path.to_owned(), OpenFile { text, home });
    }

    pub(super) fn close(&mut self, path: &Path) {
        self.files.remove(path);
    }

    pub fn get(&self, path: &Path) -> Option<&OpenFile> {
        self.files.get(path)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&PathBuf, &OpenFile)> {
        self.files.iter()
    }

    pub(super) fn in_repository<'a>(
        &'a self,
        root: &'a Path,
    ) -> impl Iterator<Item = (&'a Path, &'a RepoPath, &'a Arc<str>)> {
        self.iter().filter_map(move |(path, file)| {
            let home = file.home.as_ref().filter(|home| home.root == root)?;
            Some((path.as_path(), &home.path, &file.text))
        })
    }

    /// A repository with the texts of those open files that `is_wanted`. What git ignores stays out of it.
    pub(super) fn preview(&self, repo: &Repo, is_wanted: impl Fn(&RepoPath) -> bool) -> Repo {
        let mut unsaved = ChangeSet::default();
        for (_, path, text) in self.in_repository(repo.root()).filter(|(_, path, _)| is_wanted(path)) {
            if let Ok(saved) = unsaved.current(repo, path) {
                let contents = SavedAs::of(saved.as_ref()).contents(text);
                unsaved.record(path.clone(), saved, Some(contents));
            }
        }
        repo.after(&unsaved)
    }

    /// The rules of a preview. Only what is saved has a parent fetched: a half-typed URL must not be called.
    pub(super) fn graph(&self, saved: &Repo, preview: &Repo) -> Result<Arc<RuleGraph>> {
        drop(self.context.host.layers(Some(saved)));
        self.compile(config::Options { repo: Some(preview), ..config::Options::default() }, &self.texts())
    }

    pub(super) fn texts(&self) -> Vec<(&Path, &str)> {
        self.iter().map(|(path, file)| (path.as_path(), &*file.text)).collect()
    }

    /// Fetches nothing.
    pub(super) fn compile(
        &self,
        layers: config::Options,
        unsaved: &[(&Path, &str)],
    ) -> Result<Arc<RuleGraph>> {
        let host = &self.context.host;
        let user_file = layers.user_file.or(host.options.config_file.as_deref());
        host.compile(Layers::read(config::Options { user_file, unsaved, is_offline: true, ..layers })?)
    }

    fn home_of(&self, path: &Path) -> Option<Home> {
        let in_folder =
            || self.folders.iter().filter(|folder| path.starts_with(folder)).max().map(PathBuf::as_path);
        let root = project_around(path.parent()?).or_else(in_folder)?;
        let inner = path.strip_prefix(root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/");
        Some(Home { root: root.to_owned(), path: RepoPath::new(&inner).ok()? })
    }
}
