//! Lists one folder without walking the rest.

use std::collections::BTreeSet;

use super::{Repo, RepoPath};
use crate::error::Result;
use crate::text;

impl Repo {
    /// The files that git's index has below a folder, by their paths from it, whether or not they are still there.
    pub fn tracked_under(&self, dir: &RepoPath) -> Result<Vec<String>> {
        let (tracked, prefix) = (self.tracking.tracked()?, format!("{dir}/"));
        if !tracked.holds(dir.as_str()) {
            return Ok(Vec::new());
        }
        let below = tracked.all().into_iter().filter_map(|path| path.strip_prefix(prefix.as_bytes()));
        Ok(below.map(|name| text::decode_unmarked(name).into_owned()).collect())
    }

    /// The names directly in a folder, or in the root for `""`. Those that git ignores are among them, and
    /// links are not. A folder that cannot be listed has none.
    pub fn names_in(&self, dir: &str) -> BTreeSet<String> {
        let (on_disk, prefix) = match RepoPath::new(dir) {
            Ok(dir) => (self.resolve(&dir).ok().flatten(), format!("{dir}/")),
            Err(_) => (dir.is_empty().then(|| self.root.clone()), dir.to_owned()),
        };
        let entries = on_disk.and_then(|dir| dir.read_dir().ok()).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
        let mut names: BTreeSet<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        let child = |rest: &str| rest.split('/').next().unwrap_or_default().to_owned();
        if let Ok(stored) = self.tracking.stored() {
            names.extend(stored.under(&prefix).map(|(path, _)| child(&path[prefix.len()..])));
        }
        for (path, change) in self.pending.iter() {
            match (path.as_str().strip_prefix(&prefix), &change.after) {
                (Some(rest), Some(_)) => drop(names.insert(child(rest))),
                (Some(rest), None) => drop(names.remove(rest)),
                (None, _) => {}
            }
        }
        names
    }
}
