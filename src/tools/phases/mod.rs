//! The `phases` toolset, and `sync_docs`.

mod advance;
mod infer;
pub mod phase_status;
mod plan;
mod run;
mod session;
pub mod status;
mod sync;
pub mod update;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Entry;
use super::page::Window;
use crate::repo::{ChangeSet, RepoPath};

/// What a `Window` fills by default.
const REPLY_BYTES: usize = 9_000;

pub fn tools() -> Vec<Entry> {
    vec![
        Entry::of::<plan::PlanProject>(),
        Entry::of::<infer::InferPhases>(),
        Entry::of::<update::UpdatePhases>(),
        Entry::of::<run::RunPhase>(),
        Entry::of::<advance::AdvancePhase>(),
        Entry::of::<status::Status>(),
        Entry::of::<phase_status::PhaseStatus>(),
        Entry::of::<sync::SyncDocs>(),
    ]
}

/// What a writing tool changed, or with `dry_run` would change.
#[derive(Serialize, JsonSchema)]
pub struct Written {
    changed_files: Vec<RepoPath>,
    /// How many changed files are not listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    more_changed_files: Option<usize>,
    /// Only in a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

impl Written {
    pub(super) fn new(changes: &ChangeSet, dry_run: bool) -> Self {
        let (paths, diff) = (changes.paths(), dry_run.then(|| changes.diff()));
        let (total, changed_files) = (paths.len(), leading(paths, 1_000));
        Self {
            more_changed_files: Some(total - changed_files.len()).filter(|more| *more > 0),
            changed_files,
            diff,
        }
    }
}

/// The first of a list that fit in so many bytes of a reply.
pub(super) fn leading<T: Serialize>(mut items: Vec<T>, bytes: usize) -> Vec<T> {
    Window::new(None, None, usize::MAX).leaving(REPLY_BYTES - bytes).fit(&mut items, 0);
    items
}

/// Parses an argument that names a YAML or JSON file, or `-` for standard input.
pub fn from_file<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    let mut bytes = Vec::new();
    let read = match path {
        "-" => std::io::Read::read_to_end(&mut std::io::stdin(), &mut bytes).map(|_| bytes),
        _ => std::fs::read(path),
    };
    let text = crate::text::decode(&read.map_err(|error| error.to_string())?).into_owned();
    serde_yaml::from_str(&text).map_err(|error| error.to_string())
}
