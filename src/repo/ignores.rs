//! Git's ignore files, each compiled only if an untracked path needs it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::git;

pub(super) const FILE_NAME: &str = ".gitignore";

/// One ignore file and those that it takes precedence over.
pub(super) struct Ignores<'a> {
    /// The directory that the patterns are relative to.
    base: PathBuf,
    source: Source<'a>,
    compiled: OnceLock<Vec<Gitignore>>,
    outer: Option<&'a Ignores<'a>>,
}

enum Source<'a> {
    OwnFile,
    /// What a preview holds in place of the directory's file.
    Pending(&'a [u8]),
    /// Everything that applies from outside the walked directory, which lies in this work tree.
    Surroundings(Option<PathBuf>),
}

impl<'a> Ignores<'a> {
    pub fn around(root: &Path, top_level: Option<&Path>) -> Self {
        let source = Source::Surroundings(top_level.map(Path::to_owned));
        Self { base: root.to_owned(), source, compiled: OnceLock::new(), outer: None }
    }

    pub fn with_file_in(&'a self, dir: &Path, pending: Option<&'a [u8]>) -> Self {
        let source = pending.map_or(Source::OwnFile, Source::Pending);
        Self { base: dir.to_owned(), source, compiled: OnceLock::new(), outer: Some(self) }
    }

    /// `path` is absolute.
    pub fn ignores(&self, path: &Path, is_dir: bool) -> bool {
        std::iter::successors(Some(self), |ignores| ignores.outer)
            .filter(|ignores| path != ignores.base && path.starts_with(&ignores.base))
            .flat_map(|ignores| ignores.compiled.get_or_init(|| ignores.compile()))
            .map(|file| file.matched(path, is_dir))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| matches!(verdict, Match::Ignore(_)))
    }

    fn compile(&self) -> Vec<Gitignore> {
        let top_level = match &self.source {
            Source::OwnFile => return vec![read(&self.base, &self.base.join(FILE_NAME))],
            Source::Pending(bytes) => return vec![parse(&self.base, bytes)],
            Source::Surroundings(None) => return Vec::new(),
            Source::Surroundings(Some(top_level)) => top_level,
        };
        let above = self.base.ancestors().skip(1).take_while(|dir| dir.starts_with(top_level));
        let mut files: Vec<_> = above.map(|dir| read(dir, &dir.join(FILE_NAME))).collect();
        files.push(read(top_level, &private_excludes(top_level)));
        files.extend(ignore::gitignore::gitconfig_excludes_path().map(|file| read(top_level, &file)));
        files
    }
}

fn private_excludes(top_level: &Path) -> PathBuf {
    let git_dir = top_level.join(".git");
    if git_dir.is_dir() {
        return git_dir.join("info/exclude");
    }
    let answer = git::output(top_level, &["rev-parse", "--git-path", "info/exclude"]);
    top_level.join(crate::text::decode(&answer.unwrap_or_default()).trim())
}

/// As in git, a missing file or a bad pattern ignores nothing, so more is checked rather than less.
fn read(base: &Path, file: &Path) -> Gitignore {
    let mut builder = GitignoreBuilder::new(base);
    if file.is_file() {
        builder.add(file);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

fn parse(base: &Path, bytes: &[u8]) -> Gitignore {
    let mut builder = GitignoreBuilder::new(base);
    crate::text::decode(bytes).lines().for_each(|line| drop(builder.add_line(None, line)));
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
