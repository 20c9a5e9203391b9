//! The `phases` toolset, and `sync_docs`.

mod advance;
mod flag;
mod infer;
pub mod phase_status;
mod plan;
mod run;
mod session;
pub mod status;
mod sync;
pub mod update;

use serde::de::DeserializeOwned;

use super::ServedTool;
use super::page::leading;
use super::written::Written;

pub fn tools() -> Vec<ServedTool> {
    vec![
        ServedTool::of::<plan::PlanProject>(),
        ServedTool::of::<infer::InferPhases>(),
        ServedTool::of::<update::UpdatePhases>(),
        ServedTool::of::<run::RunPhase>(),
        ServedTool::of::<advance::AdvancePhase>(),
        ServedTool::of::<status::Status>(),
        ServedTool::of::<phase_status::PhaseStatus>(),
        ServedTool::of::<flag::FlagForOwner>(),
        ServedTool::of::<sync::SyncDocs>(),
    ]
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
