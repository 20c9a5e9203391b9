//! The ids that git would give to files in the work tree, found without running a filter.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;

use rayon::prelude::*;

use super::disk::open_regular;
use super::git::{Difference, Git, Mode, Object, fields, os_path};
use super::lfs;
use crate::error::{Error, Result};
use crate::text;

/// A file, link or nothing at all, whose id is wanted.
pub(super) struct Unread {
    pub path: Vec<u8>,
    pub mode: Mode,
    /// What git holds for the path.
    pub known: Option<Box<str>>,
}

/// The hash function of a repository's objects.
#[derive(Clone)]
pub(super) enum Hasher {
    Sha1(sha1::Sha1),
    Sha256(sha2::Sha256),
}

impl Hasher {
    /// Without git, git's default.
    pub fn of(git: Option<&Git>) -> Result<Self> {
        let format =
            git.map(Git::config).transpose()?.and_then(|config| config.text("extensions.objectformat"));
        Ok(if format == Some("sha256") {
            Self::Sha256(Default::default())
        } else {
            Self::Sha1(Default::default())
        })
    }

    pub fn blob_id(&self, bytes: &[u8]) -> Box<str> {
        let mut hasher = self.for_blob(bytes.len() as u64);
        hasher.update(bytes);
        hasher.finish()
    }

    pub fn empty_tree_id(mut self) -> Box<str> {
        self.update(b"tree 0\0");
        self.finish()
    }

    fn for_blob(&self, size: u64) -> Self {
        let mut hasher = self.clone();
        hasher.update(format!("blob {size}\0").as_bytes());
        hasher
    }

    fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Sha1(state) => sha1::Digest::update(state, bytes),
            Self::Sha256(state) => sha2::Digest::update(state, bytes),
        }
    }

    fn finish(self) -> Box<str> {
        match self {
            Self::Sha1(state) => text::hex(&sha1::Digest::finalize(state)).into(),
            Self::Sha256(state) => text::hex(&sha2::Digest::finalize(state)).into(),
        }
    }
}

struct Hashed {
    id: Box<str>,
    /// Git might change its line endings or its encoding on the way in.
    may_be_converted: bool,
}

/// One answer for each file, in order: `None` if it has gone. `git` is `None` outside git.
pub(super) fn objects(root: &Path, git: Option<&Git>, files: &[Unread]) -> Result<Vec<Option<Object>>> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let hasher = Hasher::of(git)?;
    let in_lfs = git.map(|git| kept_in_lfs(git, files)).transpose()?.unwrap_or_default();
    let hash = |file: &Unread| {
        let path = os_path(&file.path);
        match hash_file(&hasher, &root.join(&path), in_lfs.contains(&file.path), file.known.as_deref()) {
            Ok(hashed) => Ok(Some(hashed)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(Error::io("read", path, &error)),
        }
    };
    let mut hashed: Vec<Option<Hashed>> = files.par_iter().map(hash).collect::<Result<_>>()?;
    if let Some(git) = git {
        let found = files.iter().zip(&mut hashed).filter_map(|(file, hashed)| Some((file, hashed.as_mut()?)));
        convert(git, found.filter(|(_, hashed)| hashed.may_be_converted).collect())?;
    }
    let object = |(file, hashed): (&Unread, Option<Hashed>)| Some(Object { mode: file.mode, id: hashed?.id });
    Ok(files.iter().zip(hashed).map(object).collect())
}

impl Git {
    /// Files whose dates alone have changed, and which `git status` cannot compare without `git-lfs`.
    pub fn touched_in_lfs(&self) -> Result<BTreeSet<String>> {
        if !self.config()?.has_lfs() {
            return Ok(BTreeSet::new());
        }
        let listed = self.differences(&["diff-files"])?;
        let shown = |file: &Difference| text::decode_unmarked(&file.path).into_owned();
        let all: BTreeSet<String> = listed.iter().map(shown).collect();
        Ok(&all - &real_differences(self, listed).iter().map(shown).collect())
    }
}

/// Leaves out the files that git lists only because their dates have changed.
pub(super) fn real_differences(git: &Git, mut listed: Vec<Difference>) -> Vec<Difference> {
    let if_touched = |file: &Difference| {
        let (old, new) = (file.old.as_ref()?, file.new.as_ref()?);
        let is_touched = new.is_unread() && old.mode == new.mode && new.mode != Mode::Submodule;
        is_touched.then(|| Unread { path: file.path.clone(), mode: new.mode, known: Some(old.id.clone()) })
    };
    let touched: Vec<Unread> = listed.iter().filter_map(if_touched).collect();
    // What cannot be read counts as changed, and is left for the rules to report.
    let hashed = objects(git.dir(), Some(git), &touched).unwrap_or_default();
    let is_same = |(file, object): &(Unread, Option<Object>)| {
        object.as_ref().map(|object| &object.id) == file.known.as_ref()
    };
    let same: HashSet<Vec<u8>> =
        touched.into_iter().zip(hashed).filter(is_same).map(|(file, _)| file.path).collect();
    listed.retain(|file| !same.contains(&file.path));
    listed
}

fn hash_file(hasher: &Hasher, path: &Path, in_lfs: bool, known: Option<&str>) -> io::Result<Hashed> {
    let metadata = path.symlink_metadata()?;
    if metadata.is_symlink() {
        let id = hasher.blob_id(path.read_link()?.as_os_str().as_encoded_bytes());
        return Ok(Hashed { id, may_be_converted: false });
    }
    if !metadata.is_file() {
        return Err(ErrorKind::NotFound.into());
    }
    let mut reader = BufReader::with_capacity(1 << 16, open_regular(path)?);
    let start = reader.fill_buf()?;
    let is_text = !text::is_binary(start);
    if in_lfs && !start.is_empty() && !lfs::is_pointer(start) {
        let mut contents = Hasher::Sha256(Default::default());
        each_chunk(reader, |chunk| contents.update(chunk))?;
        let id = hasher.blob_id(lfs::pointer(&contents.finish(), metadata.len()).as_bytes());
        return Ok(Hashed { id, may_be_converted: false });
    }
    let is_plain = start.len() as u64 == metadata.len() && escapes_conversion(start);
    let (mut blob, mut has_returns) = (hasher.for_blob(metadata.len()), false);
    each_chunk(reader, |chunk| {
        blob.update(chunk);
        has_returns |= is_text && memchr::memchr(b'\r', chunk).is_some();
    })?;
    let id = blob.finish();
    Ok(Hashed { may_be_converted: known.map_or(has_returns, |known| known != &*id && !is_plain), id })
}

/// Git converts line endings, `$Id$` and encodings. UTF-16 holds NUL, and ISO 2022 holds ESC.
fn escapes_conversion(bytes: &[u8]) -> bool {
    memchr::memchr3(b'\r', 0, 0x1b, bytes).is_none()
        && memchr::memmem::find(bytes, b"$Id").is_none()
        && str::from_utf8(bytes).is_ok()
}

fn each_chunk(mut reader: impl BufRead, mut take: impl FnMut(&[u8])) -> io::Result<()> {
    while let chunk @ [_, ..] = reader.fill_buf()? {
        take(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(())
}

/// The paths that git would hand to `git-lfs`.
fn kept_in_lfs(git: &Git, files: &[Unread]) -> Result<HashSet<Vec<u8>>> {
    if !git.config()?.has_lfs() {
        return Ok(HashSet::new());
    }
    let questions: Vec<u8> = files.iter().flat_map(|file| file.path.iter().copied().chain([0])).collect();
    let answers = git.answer(&["check-attr", "-z", "--stdin", "filter"], &questions)?;
    let answers: Vec<&[u8]> = fields(&answers).collect();
    Ok(answers
        .chunks_exact(3)
        .filter(|answer| answer[2] == b"lfs")
        .map(|answer| answer[0].to_vec())
        .collect())
}

/// Has git hash the files again, with the conversions that are built into it.
fn convert(git: &Git, files: Vec<(&Unread, &mut Hashed)>) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    // Quoted as in C, since a name may hold a line break; absolute, since git reads these from its top level.
    let quoted = |file: &Unread| {
        let path = git.dir().join(os_path(&file.path));
        let escaped: String =
            path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}")).collect();
        format!("\"{escaped}\"\n")
    };
    let questions: String = files.iter().map(|(file, _)| quoted(file)).collect();
    let answers = git.answer(&["hash-object", "--stdin-paths"], questions.as_bytes())?;
    for ((_, hashed), id) in files.into_iter().zip(text::decode(&answers).lines()) {
        hashed.id = id.into();
    }
    Ok(())
}
