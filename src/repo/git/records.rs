//! The records that git's plumbing prints under `-z`.

use std::path::PathBuf;

use super::Git;
use crate::error::Result;
use crate::repo::RepoPath;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    File,
    Executable,
    Symlink,
    Submodule,
}

impl Mode {
    /// `None` for the zeros that stand for no file.
    fn parse(octal: &str) -> Option<Self> {
        match octal {
            "000000" => None,
            "100755" => Some(Self::Executable),
            "120000" => Some(Self::Symlink),
            "160000" => Some(Self::Submodule),
            _ => Some(Self::File),
        }
    }

    pub fn octal(self) -> &'static str {
        match self {
            Self::File => "100644",
            Self::Executable => "100755",
            Self::Symlink => "120000",
            Self::Submodule => "160000",
        }
    }
}

/// What git holds, or would hold, for a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Object {
    pub mode: Mode,
    pub id: Box<str>,
}

impl Object {
    fn parse(mode: &str, id: &str) -> Option<Self> {
        Some(Self { mode: Mode::parse(mode)?, id: id.into() })
    }

    /// Git prints zeros for a file in the work tree that it has not read.
    pub fn is_unread(&self) -> bool {
        self.id.bytes().all(|digit| digit == b'0')
    }
}

/// A path that may differ between two sides. `None` stands for no file.
#[derive(Debug)]
pub struct Difference {
    pub path: Vec<u8>,
    pub old: Option<Object>,
    pub new: Option<Object>,
}

#[derive(Debug)]
pub struct IndexLine {
    pub path: Vec<u8>,
    pub object: Object,
    /// Left out of a sparse checkout, or marked by hand with `--skip-worktree`.
    pub is_skipped: bool,
    /// Marked with `--assume-unchanged`.
    pub is_assumed: bool,
    pub is_conflicted: bool,
}

impl Git {
    /// Every line of the index below this folder.
    pub(in crate::repo) fn index_lines(&self) -> Result<Vec<IndexLine>> {
        let parse = |record| {
            let ([tag, mode, id, stage], path) = words_and_path(record)?;
            Some(IndexLine {
                is_conflicted: stage != "0",
                path: path.to_vec(),
                object: Object::parse(mode, id)?,
                is_skipped: tag.eq_ignore_ascii_case("S"),
                is_assumed: tag.bytes().all(|letter| letter.is_ascii_lowercase()),
            })
        };
        Ok(fields(&self.output(&["ls-files", "-z", "--stage", "-v"])?).filter_map(parse).collect())
    }

    /// Every file of a commit below this folder.
    pub(in crate::repo) fn committed(&self, commit: &str) -> Result<Vec<(Vec<u8>, Object)>> {
        self.committed_at(commit, &[])
    }

    /// Only those at these paths, unless there are none.
    pub(in crate::repo) fn committed_at(
        &self,
        commit: &str,
        paths: &[RepoPath],
    ) -> Result<Vec<(Vec<u8>, Object)>> {
        let literal: Vec<String> = paths.iter().map(|path| format!("./{path}")).collect();
        let arguments: Vec<&str> = ["ls-tree", "-r", "-z", commit, "--"]
            .into_iter()
            .chain(literal.iter().map(String::as_str))
            .collect();
        let parse = |record| {
            let ([mode, _, id], path) = words_and_path(record)?;
            Some((path.to_vec(), Object::parse(mode, id)?))
        };
        Ok(fields(&self.output(&arguments)?).filter_map(parse).collect())
    }

    /// Runs `diff-files` or `diff-index`, which unlike `diff` never write the index.
    pub(in crate::repo) fn differences(&self, command: &[&str]) -> Result<Vec<Difference>> {
        let options = ["--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--"];
        let listed = self.output(&[command, &options].concat())?;
        let (mut fields, mut differences) = (fields(&listed), Vec::new());
        while let (Some(header), Some(path)) = (fields.next(), fields.next()) {
            let [old_mode, new_mode, old_id, new_id] = words(header.get(1..).unwrap_or_default());
            let (old, new) = (Object::parse(old_mode, old_id), Object::parse(new_mode, new_id));
            differences.push(Difference { path: path.to_vec(), old, new });
        }
        Ok(differences)
    }
}

pub fn fields(listed: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(0, listed).map(move |end| &listed[std::mem::replace(&mut start, end + 1)..end])
}

fn words<const N: usize>(header: &[u8]) -> [&str; N] {
    let mut words = str::from_utf8(header).unwrap_or_default().split(' ');
    std::array::from_fn(|_| words.next().unwrap_or_default())
}

fn words_and_path<const N: usize>(record: &[u8]) -> Option<([&str; N], &[u8])> {
    let tab = memchr::memchr(b'\t', record)?;
    Some((words(&record[..tab]), &record[tab + 1..]))
}

/// A path as git prints it, for the file system.
#[cfg(unix)]
pub fn os_path(path: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path).into()
}

#[cfg(not(unix))]
pub fn os_path(path: &[u8]) -> PathBuf {
    crate::text::decode_unmarked(path).into_owned().into()
}
