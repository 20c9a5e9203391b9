//! Finds the file of each of a phase's plans, such as `phases/02-oven/02-01-PLAN.md`.

use rustc_hash::FxHashMap;

use crate::plan::address::PhaseId;
use crate::plan::formats::foreign::task::{Task, TaskGroup};
use crate::plan::formats::native::fold;
use crate::repo::{Repo, RepoPath};
use crate::text;

const PLAN: &str = "PLAN.md";
const SUMMARY: &str = "SUMMARY.md";

pub struct PhaseFolders<'a> {
    repo: &'a Repo,
    /// By phase number without leading zeros: the current folders, then those of archived milestones.
    folders: FxHashMap<String, Vec<String>>,
}

impl<'a> PhaseFolders<'a> {
    pub fn beside(repo: &'a Repo, roadmap: &RepoPath) -> Self {
        let planning = text::dir_name(roadmap.as_str());
        let archived = repo
            .names_in(&format!("{planning}/milestones"))
            .into_iter()
            .rev()
            .filter(|name| name.ends_with("-phases"));
        let parents =
            std::iter::once("phases".to_owned()).chain(archived.map(|name| format!("milestones/{name}")));
        let mut folders = FxHashMap::<String, Vec<String>>::default();
        for parent in parents.map(|parent| format!("{planning}/{parent}")) {
            for name in repo.names_in(&parent) {
                // A project's code may come first, as in `CK-02-oven`.
                let number =
                    name.split('-').take(2).find(|part| part.starts_with(|c: char| c.is_ascii_digit()));
                if let Some(id) = number.and_then(|number| number.parse::<PhaseId>().ok()) {
                    folders.entry(id.plain()).or_default().push(format!("{parent}/{name}"));
                }
            }
        }
        Self { repo, folders }
    }

    /// Gives each listed plan its file. A plan that the roadmap does not list becomes a task without a box.
    pub fn attach(&self, group: &mut TaskGroup, id: PhaseId) {
        for task in &mut group.tasks {
            task.id = task.id.take().map(|id| id.split("-PLAN").next().unwrap_or_default().to_owned());
        }
        let Some(folder) = self.folder(id, &group.name) else { return };
        let names = self.repo.names_in(folder);
        for (name, stem) in names.iter().filter_map(|name| Some((name, name.strip_suffix(PLAN)?))) {
            let (Ok(path), plan_id) =
                (RepoPath::new(&format!("{folder}/{name}")), stem.trim_end_matches('-'))
            else {
                continue;
            };
            let is_it = |task: &Task| {
                task.brief.is_none()
                    && (task.text.contains(name.as_str())
                        || task.id.as_deref().is_some_and(|id| numbers(id) == numbers(plan_id)))
            };
            let has_summary = names.contains(&format!("{stem}{SUMMARY}"));
            let at = match group.tasks.iter().position(is_it) {
                Some(at) => at,
                // A phase's only plan may have no number, and then its boxes are the roadmap's.
                None if plan_id.is_empty() && !group.tasks.is_empty() => continue,
                None => {
                    let id = Some(plan_id.to_owned()).filter(|id| !id.is_empty());
                    group.tasks.push(Task {
                        id,
                        is_ticked: has_summary,
                        ..Task::new(name.clone(), &path, 1)
                    });
                    group.tasks.len() - 1
                }
            };
            (group.tasks[at].brief, group.tasks[at].is_reported_done) = (Some(path), has_summary);
        }
    }

    /// An archived folder is this phase's only if it has its name too, since numbers may start again.
    fn folder(&self, id: PhaseId, name: &str) -> Option<&String> {
        let (folders, name) = (self.folders.get(&id.plain())?, fold(name));
        let shared_words = |folder: &String| {
            fold(text::base_name(folder))
                .split(' ')
                .skip(1)
                .filter(|word| name.split(' ').any(|other| other == *word))
                .count()
        };
        let is_current = |folder: &String| text::dir_name(folder).ends_with("/phases");
        let candidates = folders.iter().rev().filter(|folder| is_current(folder) || shared_words(folder) > 0);
        candidates.max_by_key(|folder| (shared_words(folder), is_current(folder)))
    }
}

/// `2-1` and `02-01` are one plan.
fn numbers(id: &str) -> Vec<String> {
    id.split(['-', '.']).map(|part| part.trim_start_matches('0').to_lowercase()).collect()
}
