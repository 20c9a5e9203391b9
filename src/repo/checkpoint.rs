//! The tree at one moment, committed or not, kept so that a later state can be compared with it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::changes::{ChangeStatus, ChangedFile, Changes};
use super::saved::{SavedFile, SavedFiles};
use super::{Kind, Repo, RepoPath, git};
use crate::error::{Code, Error, Result};
use crate::text;

const VERSION: u32 = 1;
const MAX_FILES: usize = 100_000;
/// A larger file is known by its digest alone.
const MAX_SAVED_BYTES: usize = 4 << 20;
const KEPT_FOR: Duration = Duration::from_hours(180 * 24);

/// Small enough to go in a record. What was not committed is in the user's data folder.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    /// The commit that was checked out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// A digest of the files that differed from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uncommitted: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    files: SavedFiles,
}

impl Repo {
    /// Equal trees on one commit give equal checkpoints.
    pub fn checkpoint(&self) -> Result<Checkpoint> {
        let commit = git::head(self.root());
        let changed = self.differing_from(commit.as_deref())?;
        if changed.is_empty() {
            return Ok(Checkpoint { commit, uncommitted: None });
        }
        if changed.len() > MAX_FILES {
            let message = format!("more than the limit of {MAX_FILES} files are not committed");
            return Err(Error::new(Code::LIMIT_EXCEEDED, message)
                .with_help("commit them, or list dependencies and build output in .gitignore"));
        }
        let store = Store::open()?;
        let save =
            |file: &ChangedFile| {
                let Some(contents) = self.current_contents(file)? else {
                    return Some(Ok((file.path.clone(), None)));
                };
                let sha256 = text::sha256(&contents.bytes);
                let kept = if contents.bytes.len() > MAX_SAVED_BYTES {
                    Ok(())
                } else {
                    store.put(&sha256, &contents.bytes)
                };
                Some(kept.map(|()| {
                    (file.path.clone(), Some(SavedFile { sha256, executable: contents.executable }))
                }))
            };
        let files = changed.par_iter().filter_map(save).collect::<Result<_>>()?;
        let manifest = serde_json::json!(Manifest { version: VERSION, files }).to_string();
        let digest = text::sha256(manifest.as_bytes());
        store.put(&digest, manifest.as_bytes())?;
        store.sweep();
        Ok(Checkpoint { commit, uncommitted: Some(digest) })
    }

    /// Everything since a checkpoint, committed or not. What this clone lacks of it makes the answer inexact.
    pub fn changes_since(&self, checkpoint: &Checkpoint) -> Result<Changes> {
        let manifest = checkpoint.uncommitted.as_deref().map(|digest| Store::open().ok()?.manifest(digest));
        let known = checkpoint.commit.clone().filter(|commit| git::has_commit(self.root(), commit));
        let is_exact = known == checkpoint.commit && !matches!(manifest, Some(None));
        let (base, saved) = if is_exact {
            (known, manifest.flatten().unwrap_or_default())
        } else {
            (known.or_else(|| git::head(self.root())), SavedFiles::new())
        };
        let mut files: BTreeMap<String, ChangedFile> =
            self.differing_from(base.as_deref())?.into_iter().map(|file| (file.path.clone(), file)).collect();
        let compare = |(path, then): (&String, &Option<SavedFile>)| {
            let now = RepoPath::new(path).ok().and_then(|path| self.contents(&path).ok()?);
            let status = match (then, now) {
                (None, None) => None,
                (None, Some(_)) => Some(ChangeStatus::Added),
                (Some(_), None) => Some(ChangeStatus::Deleted),
                (Some(then), Some(now)) => {
                    let is_same =
                        then.executable == now.executable && then.sha256 == text::sha256(&now.bytes);
                    (!is_same).then_some(ChangeStatus::Modified)
                }
            };
            (path.clone(), status)
        };
        for (path, status) in saved.par_iter().map(compare).collect::<Vec<_>>() {
            files.remove(&path);
            files.extend(status.map(|status| (path.clone(), ChangedFile::new(path, status))));
        }
        Ok(Changes { base, spans_commits: true, is_exact, files: files.into_values().collect(), saved })
    }

    /// The same for a few files, with one git process. One that is as it was may be listed as modified.
    pub fn changes_to_files(&self, checkpoint: &Checkpoint, paths: &[RepoPath]) -> Result<Changes> {
        let manifest =
            checkpoint.uncommitted.as_deref().and_then(|digest| Store::open().ok()?.manifest(digest));
        let (saved, base) = (manifest.unwrap_or_default(), checkpoint.commit.clone());
        let committed = match &base {
            Some(commit) => git::Git::at(self.root()).committed_at(commit, paths)?,
            None => Vec::new(),
        };
        let mut files = Vec::new();
        for path in paths {
            let old = committed.iter().find(|(name, _)| name == path.as_str().as_bytes());
            let existed = saved.get(path.as_str()).map_or(old.is_some(), Option::is_some);
            let status = match (existed, self.root().join(path.as_str()).is_file()) {
                (true, true) => ChangeStatus::Modified,
                (true, false) => ChangeStatus::Deleted,
                (false, true) if !self.is_ignored(path)? => ChangeStatus::Added,
                (false, _) => continue,
            };
            let old_mode = old.map(|(_, object)| object.mode);
            files.push(ChangedFile { old_mode, ..ChangedFile::new(path.to_string(), status) });
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Changes { base, spans_commits: true, is_exact: true, files, saved })
    }

    /// Without a commit, every file differs.
    fn differing_from(&self, commit: Option<&str>) -> Result<Vec<ChangedFile>> {
        if commit.is_some() {
            return self.changed_files(commit);
        }
        let files = self.list(&|_| true)?.entries.into_iter().filter(|entry| entry.kind == Kind::File);
        Ok(files.map(|entry| ChangedFile::new(entry.path.into(), ChangeStatus::Added)).collect())
    }
}

/// Contents by their SHA-256. They are uncommitted work, so only the user may read them.
struct Store(PathBuf);

impl Store {
    fn open() -> Result<Self> {
        Ok(Self(SavedFile::folder()?))
    }

    fn put(&self, digest: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(digest);
        let write = || -> io::Result<()> {
            fs::create_dir_all(&self.0)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
            file.write_all(bytes)?;
            file.persist(&path).map(drop).map_err(Into::into)
        };
        renew(&path).or_else(|_| write()).map_err(|error| Error::io("write", &path, &error))
    }

    /// Reading one keeps it, and its files, from being swept.
    fn manifest(&self, digest: &str) -> Option<SavedFiles> {
        let manifest: Manifest = serde_json::from_slice(&SavedFile::read(digest)?).ok()?;
        if age(&self.0.join(digest)) > Some(KEPT_FOR / 8) {
            let contents = manifest.files.values().flatten().map(|file| file.sha256.as_str());
            contents.chain([digest]).for_each(|name| drop(renew(&self.0.join(name))));
        }
        (manifest.version == VERSION).then_some(manifest.files)
    }

    /// At most once a day.
    fn sweep(&self) {
        let stamp = self.0.join("swept");
        if age(&stamp).is_some_and(|age| age < Duration::from_hours(24)) || fs::write(&stamp, "").is_err() {
            return;
        }
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| age(path) > Some(KEPT_FOR)).for_each(|path| drop(fs::remove_file(path)));
    }
}

fn renew(path: &Path) -> io::Result<()> {
    File::options().append(true).open(path)?.set_modified(SystemTime::now())
}

fn age(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}
