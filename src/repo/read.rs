//! The one place that opens a repository's file by its path. It leaves the root by no link, and
//! opens nothing that git ignores, since the path may be the repository's own suggestion.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::LazyLock;

use super::disk::{self, Contents, MAX_FILE_BYTES};
use super::git::Mode;
use super::ignores::Patterns;
use super::{Admitted, Entry, OVERSEER_DIR, Repo, RepoPath};
use crate::error::{Code, Error, Result};
use crate::text::{self, Encoded};

/// Overseer's records and the layer, in its own folder. They work even if git ignores them.
static OWN_FILES: LazyLock<Patterns> = LazyLock::new(|| {
    let names = "/sentinel.y*ml\n/generated.json\n/baseline.*\n*.lock\nrules/**\ntemplates/**\nbackups/**\nplans/**\nflags/**";
    Patterns::parse(names.as_bytes(), false)
});
const MAX_LINKS: usize = 8;

impl Repo {
    /// A file's bytes, or `None` if there is no such file.
    pub fn read(&self, path: &RepoPath) -> Result<Option<Vec<u8>>> {
        Ok(self.contents(path)?.map(|contents| contents.bytes))
    }

    /// A file's text and the way to save an edit of it.
    pub fn read_text(&self, path: &RepoPath) -> Result<Option<(String, Encoded)>> {
        let Some(bytes) = self.read(path)? else { return Ok(None) };
        let (text, encoded) = Encoded::decode_exactly(&bytes).ok_or_else(|| {
            let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let line = valid.matches('\n').count() + 1;
            Error::invalid_input(format!("{path}:{line}: the file is not UTF-8 text"))
                .with_help("save it as UTF-8")
        })?;
        Ok(Some((text.into_owned(), encoded)))
    }

    pub fn contents(&self, path: &RepoPath) -> Result<Option<Contents>> {
        if let Some(change) = self.pending.get(path.as_str()) {
            return Ok(change.after.clone());
        }
        let real = self.real_path(path.as_str())?;
        let stored = self.tracking.stored()?.contents(&real);
        if let Some(contents) = stored.map_err(|error| Error::io("read", path.as_str(), &error))? {
            return Ok(Some(contents));
        }
        if !self.root.join(&real).exists() || self.is_unstaged(&real)? {
            return Ok(None);
        }
        self.refuse_ignored(path, &real)?;
        self.contents_on_disk(path)
    }

    /// What a listed file holds, if that is not what the disk has: in a preview, the index or a sparse checkout.
    pub fn stand_in(&self, path: &str) -> io::Result<Option<Cow<'_, Contents>>> {
        if let Some(contents) = self.pending.get(path).and_then(|change| change.after.as_ref()) {
            return Ok(Some(Cow::Borrowed(contents)));
        }
        let stored = self.tracking.stored().map_err(|error| io::Error::other(error.to_string()))?;
        Ok(stored.contents(path)?.map(Cow::Owned))
    }

    /// What a listed link holds.
    pub fn link_target(&self, entry: &Entry) -> Option<String> {
        self.link_at(&entry.path)
    }

    /// The path with its links followed, unless they leave the repository.
    pub fn leads_to(&self, path: &RepoPath) -> Option<RepoPath> {
        RepoPath::new(&self.real_path(path.as_str()).ok()?).ok()
    }

    /// Whether a path leads to a file or folder, checked out or not.
    pub fn has(&self, path: &RepoPath) -> bool {
        let has = |real: String| -> Result<bool> {
            let stored = self.tracking.stored()?;
            if stored.mode(&real).is_some() || stored.under(&format!("{real}/")).next().is_some() {
                return Ok(true);
            }
            Ok(self.root.join(&real).exists() && !self.is_unstaged(&real)?)
        };
        self.real_path(path.as_str()).and_then(has).unwrap_or(false)
    }

    /// Whether git would leave the path out of a commit of everything. It need not exist.
    pub fn is_ignored(&self, path: &RepoPath) -> Result<bool> {
        self.tracking.is_ignored(path.as_str())
    }

    /// The tracked files that a sparse checkout leaves out.
    pub fn left_out_of_checkout(&self) -> Result<Vec<&str>> {
        if self.tracking.staged.is_some() {
            return Ok(Vec::new());
        }
        Ok(self.tracking.stored()?.under("").map(|(path, _)| path).collect())
    }

    /// Every file below one folder that may be read, by its path from that folder. Needs no walk of the rest.
    pub fn files_under(&self, dir: &RepoPath) -> Result<Vec<String>> {
        let prefix = format!("{}/", self.real_path(dir.as_str())?);
        let prefix = prefix.trim_start_matches('/');
        let mut names = Vec::new();
        for name in self.resolve(dir)?.map_or(Ok(Vec::new()), |target| disk::files_under(&target))? {
            let real = format!("{prefix}{name}");
            if self.may_open(&real, &real)? && !self.is_unstaged(&real)? {
                names.push(name);
            }
        }
        names.extend(self.tracking.stored()?.under(prefix).map(|(path, _)| path[prefix.len()..].to_owned()));
        for (path, change) in self.pending.iter() {
            if let Some(name) = path.as_str().strip_prefix(&format!("{dir}/")) {
                names.retain(|known| known != name);
                names.extend(change.after.is_some().then(|| name.to_owned()));
            }
        }
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// Where an existing path leads. A link may lead elsewhere in the repository, but not to what git ignores.
    pub fn resolve(&self, path: &RepoPath) -> Result<Option<PathBuf>> {
        let Some(real) = self.real_path_on_disk(path.as_str())? else { return Ok(None) };
        if real != path.as_str() {
            self.refuse_ignored(path, &real)?;
        }
        Ok(Some(self.root.join(real)))
    }

    /// Refuses a path at which a file may not be made, changed or removed.
    pub fn check_changeable(&self, path: &RepoPath) -> Result<()> {
        let real = self.real_path(path.as_str())?;
        if self.tracking.stored()?.mode(&real).is_some() {
            return Err(Error::new(Code::REFUSED, format!("{path} is left out of this sparse checkout"))
                .with_help("check it out with `git sparse-checkout add`"));
        }
        self.refuse_ignored(path, &real)
    }

    /// With no regard to what git ignores, so it is for comparing and never for showing.
    pub(super) fn contents_on_disk(&self, path: &RepoPath) -> Result<Option<Contents>> {
        let Some(real) = self.real_path_on_disk(path.as_str())? else { return Ok(None) };
        let read = || {
            let file = disk::open_regular(&self.root.join(real))?;
            let executable = disk::is_executable(&file.metadata()?);
            Ok(Contents { bytes: disk::read_bounded(file, MAX_FILE_BYTES)?, executable })
        };
        read().map(Some).map_err(|error| Error::io("read", path.as_str(), &error))
    }

    /// An existing path with its links followed, from the root; empty for the root itself.
    pub(super) fn real_path_on_disk(&self, path: &str) -> Result<Option<String>> {
        let target = match dunce::canonicalize(self.root.join(path)) {
            Ok(target) => target,
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(error) => return Err(Error::io("read", path, &error)),
        };
        match target.strip_prefix(&self.root).ok().and_then(|inner| inner.to_str()) {
            Some(inner) if !inner.split(MAIN_SEPARATOR).any(|part| part.eq_ignore_ascii_case(".git")) => {
                Ok(Some(inner.replace(MAIN_SEPARATOR, "/")))
            }
            _ => Err(leads_out(path)),
        }
    }

    /// The same for any path, though it or the target of a link in it may not be on disk.
    fn real_path(&self, path: &str) -> Result<String> {
        self.follow(path, &mut { MAX_LINKS })
    }

    fn follow(&self, path: &str, links_left: &mut usize) -> Result<String> {
        if self.tracking.stored()?.mode(path).is_none()
            && let Some(real) = self.real_path_on_disk(path)?
        {
            return Ok(real);
        }
        let dir =
            if path.contains('/') { self.follow(text::dir_name(path), links_left)? } else { String::new() };
        let here = format!("{dir}/{}", text::base_name(path)).trim_start_matches('/').to_owned();
        let target = self.link_at(&here).and_then(|target| super::path::joined(&dir, &target));
        match target {
            Some(target) if *links_left > 0 => {
                *links_left -= 1;
                self.follow(&target, links_left)
            }
            _ if self.tracking.stored()?.mode(&here) == Some(Mode::Symlink) => Err(leads_out(path)),
            _ => Ok(here),
        }
    }

    fn link_at(&self, path: &str) -> Option<String> {
        let stored = self.tracking.stored().ok()?;
        match stored.mode(path) {
            Some(Mode::Symlink) => Some(text::decode(&stored.contents(path).ok()??.bytes).into_owned()),
            Some(Mode::File | Mode::Executable | Mode::Submodule) => None,
            None => Some(self.root.join(path).read_link().ok()?.to_string_lossy().into_owned()),
        }
    }

    /// Where the index is judged: on disk, but in no commit until it is added.
    fn is_unstaged(&self, real: &str) -> Result<bool> {
        Ok(self.tracking.staged.is_some()
            && !real.is_empty()
            && !self.tracking.tracked()?.holds(real)
            && self.tracking.inner_repository(real).is_none()
            && !self.tracking.is_ignored(real)?)
    }

    /// `named` is the path as it was asked for. A link is the repository's word, so it is never admitted.
    fn may_open(&self, named: &str, real: &str) -> Result<bool> {
        let is_among =
            |patterns: &Patterns, path: &str| patterns.verdict(path.as_bytes(), false) == Some(true);
        let is_admitted = match &self.admitted {
            Admitted::Nothing => false,
            Admitted::Matching(patterns) => named.eq_ignore_ascii_case(real) && is_among(patterns, real),
            Admitted::Everything => true,
        };
        let own = real.strip_prefix(OVERSEER_DIR).and_then(|rest| rest.strip_prefix('/'));
        if is_admitted || real.is_empty() || own.is_some_and(|name| is_among(&OWN_FILES, name)) {
            return Ok(true);
        }
        Ok(!self.tracking.is_ignored(real)? || own.is_some() && self.has_private_layer()?)
    }

    /// Whether git ignores the repository's layer, which then came with no clone and is the user's own word.
    pub fn has_private_layer(&self) -> Result<bool> {
        let names = [RepoPath::own("sentinel.yml"), RepoPath::own("sentinel.yaml")];
        let layer = names.iter().find(|path| self.has(path)).map_or(OVERSEER_DIR, RepoPath::as_str);
        // Behind a link, or in a submodule, a committed layer is not tracked under this name.
        Ok(self.real_path(layer)? == layer
            && self.tracking.inner_repository(layer).is_none()
            && self.tracking.is_ignored(layer)?)
    }

    fn refuse_ignored(&self, path: &RepoPath, real: &str) -> Result<()> {
        if self.may_open(path.as_str(), real)? {
            return Ok(());
        }
        let subject =
            if real == path.as_str() { real.to_owned() } else { format!("{path} leads to {real}, which") };
        Err(Error::new(
            Code::REFUSED,
            format!("{subject} is ignored by git, so it is neither read nor written"),
        )
        .with_help(format!("if it belongs in the repository, add `!{real}` to .gitignore")))
    }
}

fn leads_out(path: &str) -> Error {
    Error::new(Code::REFUSED, format!("{path} leads out of the repository through a symbolic link"))
        .with_help("replace the link with a real file or folder")
}
