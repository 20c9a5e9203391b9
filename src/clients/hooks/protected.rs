//! The files that say what was decided, and those that make a client call overseer.

use std::path::{Component, Path, PathBuf};

use crate::clients::client::Client;
use crate::clients::file::follow_links;
use crate::paths;
use crate::repo::OVERSEER_DIR;

/// In `.overseer`, besides ledgers. Rules and templates there are the project's own: `verify` judges their edits.
const RECORDS: [&str; 6] = ["baseline.json", "flags", "generated.json", "pending", "plans", "requests"];
/// Besides those that hold the hooks. Each can switch them all off.
const HOOK_SWITCHES: [&str; 4] = [
    ".claude/settings.local.json",
    ".codex/config.toml",
    ".github/copilot/settings.json",
    ".github/copilot/settings.local.json",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protected {
    Record,
    Hooks,
}

/// What a change to a path takes with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    File,
    Tree,
}

impl Protected {
    /// `path` is absolute.
    pub fn at(path: &Path, depth: Depth) -> Option<Self> {
        let written = without_dots(path);
        Self::named(&written, depth).or_else(|| Self::named(&follow_links(&written).ok()?, depth))
    }

    fn named(path: &Path, depth: Depth) -> Option<Self> {
        // Many file systems ignore letter case.
        let lowered = PathBuf::from(path.to_string_lossy().to_lowercase());
        let own_folders = [paths::config_dir(), paths::data_dir(), paths::cache_dir()];
        if is_record(&lowered, depth) || own_folders.iter().flatten().any(|folder| path.starts_with(folder)) {
            return Some(Self::Record);
        }
        let in_projects =
            Client::ALL.map(Client::project_hooks).into_iter().chain(HOOK_SWITCHES).map(Path::new);
        let mut for_user = Client::ALL.map(Client::user_hooks).into_iter().flatten().collect::<Vec<_>>();
        for_user.extend(Client::Codex.user_folder().map(|folder| folder.join("config.toml")));
        let holds = |file: &Path| {
            let mut names = file.ancestors().filter(|name| !name.as_os_str().is_empty());
            lowered.ends_with(file)
                || depth == Depth::Tree
                    && path.is_dir()
                    && names.any(|name| {
                        lowered.ends_with(name)
                            && file.strip_prefix(name).is_ok_and(|rest| path.join(rest).exists())
                    })
        };
        (in_projects.into_iter().any(holds) || for_user.iter().any(|file| file == path))
            .then_some(Self::Hooks)
    }
}

fn is_record(path: &Path, depth: Depth) -> bool {
    let mut names = path.iter().filter_map(|name| name.to_str()).skip_while(|name| *name != OVERSEER_DIR);
    match (names.next(), names.next()) {
        (None, _) => false,
        (Some(_), None) => depth == Depth::Tree,
        (Some(_), Some(name)) => {
            let is_named = |record: &&str| glob::Pattern::new(name).is_ok_and(|name| name.matches(record));
            name.ends_with(".lock") || RECORDS.iter().chain(&["phases.lock"]).any(is_named)
        }
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        match step {
            Component::ParentDir => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}
