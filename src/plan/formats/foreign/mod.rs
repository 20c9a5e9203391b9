//! Other tools' plans, read where they are. Nothing in their files is changed but a box.

mod citations;
mod documents;
mod grouping;
mod gsd;
mod items;
mod open_plan;
mod requirements;
mod task;
mod task_list;
mod trackers;

pub use documents::tree;
pub use open_plan::open;

use super::places::{PlanPlace, joined};
use crate::config::Config;
use crate::plan::address::FormatName;
use crate::repo::Repo;

/// The files that a project's own OpenSpec schemas track in place of `tasks.md`.
pub fn more_patterns(repo: &Repo, format: FormatName, project: &str) -> Vec<String> {
    if format != FormatName::OpenSpec {
        return Vec::new();
    }
    let schemas = joined(project, "openspec/schemas");
    let tracked = repo.names_in(&schemas).into_iter().filter_map(|name| {
        let schema = tree(repo, &format!("{schemas}/{name}/schema.yaml")).ok()??;
        Some(schema["apply"]["tracks"].as_str()?.to_owned())
    });
    let in_changes =
        |file: String| ["*", "archive/*"].map(|change| format!("openspec/changes/{change}/{file}"));
    tracked.filter(|file| !file.contains('*')).flat_map(in_changes).collect()
}

/// The plans that a file holds. Most hold one.
pub fn plans_at(repo: &Repo, config: &Config, place: PlanPlace) -> Vec<PlanPlace> {
    match place.format {
        FormatName::Gsd => {
            vec![PlanPlace { key: place.key.numbered(gsd::numbering(repo, config, &place)), ..place }]
        }
        FormatName::TaskMaster => trackers::task_master::tags(repo, place),
        FormatName::Ralph if !trackers::ralph::is_meant(repo, &place) => Vec::new(),
        FormatName::Overseer
        | FormatName::SpecKit
        | FormatName::OpenSpec
        | FormatName::Kiro
        | FormatName::Backlog
        | FormatName::Ralph => vec![place],
    }
}
