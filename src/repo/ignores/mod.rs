//! What git's ignore files say. Each is read only if an untracked path needs it.

mod patterns;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

pub(super) use patterns::Patterns;

use super::disk::{self, MAX_FILE_BYTES};
use super::git::{self, GitDirs, os_path};
use super::stored::Stored;
use crate::error::Result;
use crate::{paths, process};

pub(super) const FILE_NAME: &str = ".gitignore";

/// The ignore files that bear on one root. They count even where there is no `.git`.
#[derive(Debug)]
pub(super) struct IgnoreFiles {
    root: PathBuf,
    /// Everything untracked is ignored, whatever the patterns say.
    pub covers_all: bool,
    pub folds_case: bool,
    /// Those from outside the root, strongest first, each with the path from its folder to the root.
    around: Vec<(Vec<u8>, Patterns)>,
    /// By the path of their folder, which ends in `/` unless it is the root.
    within: Mutex<HashMap<Vec<u8>, Arc<Patterns>>>,
    stored: Arc<Stored>,
}

impl IgnoreFiles {
    pub fn of(root: &Path, stored: Arc<Stored>) -> Result<Self> {
        let mut files = Self {
            root: root.to_owned(),
            covers_all: false,
            folds_case: false,
            around: Vec::new(),
            within: Mutex::default(),
            stored: stored.clone(),
        };
        let Some(top) = git::top_level(root) else { return Ok(files) };
        let config = stored.git().config()?;
        files.folds_case = config.flag("core.ignorecase").unwrap_or(false);
        let global = match config.text("core.excludesfile") {
            Some(written) => paths::expand_home(written).map(|file| top.join(file)),
            None => paths::config_dir().map(|own| own.with_file_name("git/ignore")),
        };
        let above = root.ancestors().skip(1).take_while(|dir| dir.starts_with(top));
        let above = above.map(|dir| (dir, dir.join(FILE_NAME))).filter(|(_, file)| !file.is_symlink());
        let private = GitDirs::of(top).common.join("info/exclude");
        for (dir, file) in above.chain([(top, private)]).chain(global.map(|file| (top, file))) {
            let down = root.strip_prefix(dir).unwrap_or(root).iter();
            let prefix = down.flat_map(|name| [name.as_encoded_bytes(), b"/"].concat()).collect();
            files.around.push((prefix, files.parse(&read(&file).unwrap_or_default())));
        }
        Ok(files)
    }

    /// Whether the root lies in a folder that is ignored from above.
    pub fn cover_root(&self) -> bool {
        let verdict = |climbed: usize, (prefix, patterns): &(Vec<u8>, Patterns)| {
            patterns.verdict(&prefix[..memchr::memrchr_iter(b'/', prefix).nth(climbed)?], true)
        };
        let is_ignored = |climbed| self.around.iter().find_map(|file| verdict(climbed, file)) == Some(true);
        (0..self.root.iter().count()).any(is_ignored)
    }

    /// Whether a pattern ignores this path or a folder above it, tracked or not.
    pub fn cover(&self, path: &[u8], is_dir: bool) -> bool {
        let mut ignores = Ignores::new(self).with_file_in(b"", None);
        for slash in memchr::memchr_iter(b'/', path) {
            if ignores.matches(&path[..slash], true) {
                return true;
            }
            ignores = ignores.with_file_in(&path[..=slash], None);
        }
        ignores.matches(path, is_dir)
    }

    fn parse(&self, bytes: &[u8]) -> Patterns {
        Patterns::parse(bytes, self.folds_case)
    }

    fn in_folder(&self, prefix: &[u8]) -> Arc<Patterns> {
        if let Some(known) = process::lock(&self.within).get(prefix) {
            return known.clone();
        }
        let name = [prefix, FILE_NAME.as_bytes()].concat();
        let file = self.root.join(os_path(&name));
        // Git follows no link here, and takes a file that is not checked out from the index.
        let on_disk = if file.is_symlink() { Some(Vec::new()) } else { read(&file) };
        let bytes = on_disk.or_else(|| Some(self.stored.contents(str::from_utf8(&name).ok()?).ok()??.bytes));
        let patterns = Arc::new(self.parse(&bytes.unwrap_or_default()));
        process::lock(&self.within).insert(prefix.to_vec(), patterns.clone());
        patterns
    }
}

/// As in git, a file that cannot be read ignores nothing.
fn read(file: &Path) -> Option<Vec<u8>> {
    disk::open_regular(file).and_then(|file| disk::read_bounded(file, MAX_FILE_BYTES)).ok()
}

/// The ignore files that apply in one folder.
#[derive(Clone)]
pub(super) struct Ignores<'a> {
    files: &'a IgnoreFiles,
    /// Outermost first.
    levels: Vec<Arc<Level>>,
}

struct Level {
    prefix: Vec<u8>,
    saved: OnceLock<Arc<Patterns>>,
    /// What a preview holds in place of the folder's file.
    previewed: Option<Patterns>,
}

impl<'a> Ignores<'a> {
    pub fn new(files: &'a IgnoreFiles) -> Self {
        Self { files, levels: Vec::new() }
    }

    #[must_use]
    pub fn with_file_in(mut self, prefix: &[u8], previewed: Option<&[u8]>) -> Self {
        let previewed = previewed.map(|bytes| self.files.parse(bytes));
        self.levels.push(Arc::new(Level { prefix: prefix.to_vec(), saved: OnceLock::new(), previewed }));
        self
    }

    /// A preview can ignore more but never less, or a fix to `.gitignore` would uncover a file for the next fix.
    pub fn matches(&self, path: &[u8], is_dir: bool) -> bool {
        self.files.covers_all
            || self.decide(path, is_dir, false)
            || self.levels.iter().any(|level| level.previewed.is_some()) && self.decide(path, is_dir, true)
    }

    fn decide(&self, path: &[u8], is_dir: bool, in_preview: bool) -> bool {
        let of_level = |level: &Arc<Level>| {
            let patterns = match &level.previewed {
                Some(previewed) if in_preview => previewed,
                _ => level.saved.get_or_init(|| self.files.in_folder(&level.prefix)),
            };
            patterns.verdict(path.strip_prefix(level.prefix.as_slice())?, is_dir)
        };
        let from_outside =
            |(prefix, patterns): &(Vec<u8>, Patterns)| patterns.verdict(&[prefix, path].concat(), is_dir);
        let within = self.levels.iter().rev().find_map(of_level);
        within.or_else(|| self.files.around.iter().find_map(from_outside)).unwrap_or(false)
    }
}
