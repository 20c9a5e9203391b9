//! Repeats a check whenever the repository's files or the settings change.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::cli::Shell;
use crate::error::{Code, Error, Result};
use crate::process;
use crate::repo::{Repo, git};

/// A save or a checkout is many events. They count as one until this long passes without another.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_BURST: Duration = Duration::from_millis(500);
/// Settings can lie anywhere, and reading them is cheap, so they are polled.
const SETTINGS_POLL: Duration = Duration::from_secs(1);
const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

/// Ends only with the process, or when the repository can no longer be watched.
pub fn watch(shell: &Shell, repo: &Repo, clears_screen: bool, check: impl Fn() -> Result<u8>) -> Result<u8> {
    let (sender, events) = mpsc::channel();
    let settings =
        || shell.host().layers(Some(repo)).map(|layers| layers.digest()).map_err(|error| error.to_string());
    let mut last = None;
    loop {
        let (_watcher, files) = observe(repo, &sender)?;
        let state = (files, settings());
        if last.as_ref() != Some(&state) {
            if clears_screen && std::io::stdout().is_terminal() {
                shell.stream(|out| out.write_all(CLEAR_SCREEN))?;
            }
            if let Err(error) = check() {
                shell.report(&error, false);
            }
            eprintln!("Watching {} for changes. Press Ctrl-C to stop.", repo.name());
        }
        while events.recv_timeout(SETTINGS_POLL).is_err() && settings() == state.1 {}
        let_settle(&events);
        last = Some(state);
    }
}

fn let_settle(events: &Receiver<()>) {
    let start = Instant::now();
    while events.recv_timeout(QUIET).is_ok() && start.elapsed() < LONGEST_BURST {}
}

/// Watches the folders that git does not ignore, then sums up the files, so that no change falls between.
fn observe(repo: &Repo, events: &Sender<()>) -> Result<(RecommendedWatcher, u64)> {
    let events = events.clone();
    let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(move |_| events.send(()).unwrap_or_default(), config)
        .map_err(cannot_watch)?;
    let mut watched = BTreeSet::new();
    loop {
        let top = git::top_level(repo.root()).map(|top| top.join(".git"));
        let folders =
            Mutex::new(top.into_iter().chain([repo.root().to_owned()]).collect::<BTreeSet<PathBuf>>());
        let listing = repo.list(&|folder| {
            process::lock(&folders).insert(repo.root().join(folder));
            true
        })?;
        let fresh: Vec<PathBuf> = process::lock(&folders).difference(&watched).cloned().collect();
        if fresh.is_empty() {
            let mut summary = DefaultHasher::new();
            for entry in listing.entries.iter().filter(|entry| !entry.is_dir()) {
                let metadata = repo.root().join(entry.os_path()).symlink_metadata().ok();
                let stamp = metadata
                    .map(|file| (file.len(), file.modified().ok(), crate::repo::is_executable(&file)));
                (&entry.path, entry.tracked, stamp).hash(&mut summary);
            }
            git::head(repo.root()).hash(&mut summary);
            return Ok((watcher, summary.finish()));
        }
        for folder in fresh {
            match watcher.watch(&folder, RecursiveMode::NonRecursive) {
                // One that is gone or unreadable is the check's to report.
                Err(error) if folder.read_dir().is_ok() => return Err(cannot_watch(error)),
                _ => drop(watched.insert(folder)),
            }
        }
    }
}

fn cannot_watch(error: notify::Error) -> Error {
    Error::new(Code::IO, format!("cannot watch for changes: {error}"))
        .with_help("raise the system's limit on watched folders, or have git ignore the large ones")
}
