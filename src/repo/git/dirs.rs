//! Where a work tree's repository is kept.

use std::path::{Path, PathBuf};

use super::os_path;
use crate::error::{Code, Error, Result};
use crate::repo::disk;

/// Git follows no longer a chain of borrowed object stores.
const MAX_ALTERNATE_DEPTH: usize = 6;
const MAX_POINTER_BYTES: u64 = 1 << 20;

/// The root of the work tree that `dir` lies in.
pub fn top_level(dir: &Path) -> Option<&Path> {
    dir.ancestors().find(|ancestor| {
        let marker = ancestor.join(".git");
        marker.is_file() || marker.join("HEAD").exists()
    })
}

/// The same folder in the checkout that a work tree was added to. That checkout's own list must name the work
/// tree, since any folder can hold a `.git` file that claims to be one.
pub fn in_main_work_tree(dir: &Path) -> Option<PathBuf> {
    let top = top_level(dir).filter(|top| top.join(".git").is_file())?;
    let own = dunce::canonicalize(GitDirs::of(top).own).ok()?;
    let list = own.parent().filter(|list| list.ends_with(".git/worktrees"))?;
    let listed = own.join(os_path(read(&own.join("gitdir")).trim_ascii_end()));
    let main = list.parent()?.parent()?.join(dir.strip_prefix(top).ok()?);
    (dunce::canonicalize(listed.parent()?).ok()? == top).then(|| main.components().collect())
}

/// Refuses a work tree among the allowed places whose history is kept elsewhere. If it starts above
/// them, the user has chosen to allow a part of it.
pub fn confine_history(dir: &Path, is_allowed: impl Fn(&Path) -> bool) -> Result<()> {
    match top_level(dir) {
        Some(top) if is_allowed(top) && !GitDirs::of(top).sources().iter().all(|place| is_allowed(place)) => {
            let message = format!(
                "{} takes its git history from outside the roots that this server may open",
                top.display()
            );
            Err(Error::new(Code::REFUSED, message)
                .with_help("add the repository that it was made from to `allowed_roots`"))
        }
        _ => Ok(()),
    }
}

pub struct GitDirs {
    /// Holds this work tree's index and `HEAD`.
    pub own: PathBuf,
    /// Holds what all work trees share.
    pub common: PathBuf,
}

impl GitDirs {
    pub fn of(top_level: &Path) -> Self {
        let named_in = |file: &Path, prefix: &str| {
            let bytes = read(file);
            let end = bytes.iter().rposition(|byte| !b"\r\n".contains(byte))?;
            Some(file.parent()?.join(os_path(bytes[..=end].strip_prefix(prefix.as_bytes())?)))
        };
        let marker = top_level.join(".git");
        let own = named_in(&marker, "gitdir: ").unwrap_or(marker);
        Self { common: named_in(&own.join("commondir"), "").unwrap_or_else(|| own.clone()), own }
    }

    /// Every place from which git takes this repository's history. Links among them are not yet followed.
    fn sources(&self) -> Vec<PathBuf> {
        let mut sources = vec![self.own.clone(), self.common.clone()];
        let mut stores = vec![self.common.join("objects")];
        let mut holders = [sources.clone(), vec![self.common.join("refs")]].concat();
        for _ in 0..=MAX_ALTERNATE_DEPTH {
            holders.extend(stores.iter().flat_map(|store| [store.clone(), store.join("pack")]));
            let mut borrowed: Vec<PathBuf> = stores.iter().flat_map(|store| alternates(store)).collect();
            borrowed.sort();
            borrowed.dedup();
            sources.append(&mut stores);
            stores = borrowed;
        }
        let entries = holders.iter().filter_map(|dir| dir.read_dir().ok()).flatten().flatten();
        // Hooks and the configuration are often linked from elsewhere, and hold no history.
        let links = entries.filter(|entry| {
            entry.file_type().is_ok_and(|kind| kind.is_symlink())
                && !["hooks", "config", "info"].iter().any(|name| entry.file_name() == *name)
        });
        sources.extend(links.map(|entry| entry.path()));
        sources
    }
}

fn alternates(store: &Path) -> Vec<PathBuf> {
    let listed = read(&store.join("info/alternates"));
    let lines =
        listed.split(|&byte| byte == b'\n').filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    // Git unquotes such a line. Taken as a path that leads nowhere, it is refused.
    let place =
        |line: &[u8]| if line.starts_with(b"\"") { PathBuf::new() } else { store.join(os_path(line)) };
    lines.map(place).map(|place| dunce::canonicalize(&place).unwrap_or(place)).collect()
}

fn read(file: &Path) -> Vec<u8> {
    disk::open_regular(file).and_then(|file| disk::read_bounded(file, MAX_POINTER_BYTES)).unwrap_or_default()
}
