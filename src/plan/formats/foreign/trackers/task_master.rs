//! Task Master's `tasks.json`, which holds a plan for each tag.

use std::collections::BTreeSet;

use super::prose::JsonTasks;
use crate::config;
use crate::document::Tree;
use crate::error::Result;
use crate::plan::address::{FormatName, PlanKey};
use crate::plan::formats::foreign::documents::{self, members, scalar};
use crate::plan::formats::foreign::task::{Task, TaskGroup, TaskGroups, TaskRole};
use crate::plan::formats::places::{PlanPlace, joined};
use crate::plan::formats::text_file::TextFile;
use crate::repo::Repo;

const USUAL_TAG: &str = "master";
const DONE: [&str; 2] = ["done", "completed"];
const PUT_OFF: [&str; 2] = ["deferred", "cancelled"];
const OPEN: [&str; 5] = ["", "pending", "in-progress", "review", "blocked"];

/// A place for each tag that has tasks, the current one first.
pub fn tags(repo: &Repo, place: PlanPlace) -> Vec<PlanPlace> {
    let read = |path: &str| documents::tree(repo, path).ok().flatten().unwrap_or_default();
    let (file, state) = (read(place.path.as_str()), read(&joined(&place.project, ".taskmaster/state.json")));
    let tags = file.as_object().into_iter().flatten().filter(|(_, tag)| !members(&tag["tasks"]).is_empty());
    let mut tags: Vec<&String> = tags.map(|(name, _)| name).collect();
    tags.sort_by_key(|tag| *tag != state["currentTag"].as_str().unwrap_or(USUAL_TAG));
    let of_tag = |tag: &&String| PlanPlace {
        name: (*tag).clone(),
        key: PlanKey(format!("{}/{tag}", place.key.0).into()),
        ..place.clone()
    };
    if tags.is_empty() { vec![place] } else { tags.iter().map(of_tag).collect() }
}

/// Before there were tags, the tasks were at the top.
pub fn read(source: &TextFile, tag: &str) -> Result<TaskGroups> {
    let file = documents::parse(source)?;
    let pointer = if tag.is_empty() { "/tasks".to_owned() } else { config::pointer("", tag) + "/tasks" };
    let tasks =
        file.pointer(&pointer).and_then(Tree::as_array).filter(|tasks| tasks.iter().any(Tree::is_object));
    let tasks = tasks.ok_or_else(|| source.is_not(FormatName::TaskMaster, "it has no list of `tasks`"))?;
    let mut json = JsonTasks::of(source);
    let group = |(at, object): (usize, &Tree)| {
        let (pointer, label) = (format!("{pointer}/{at}"), scalar(&object["id"]));
        let mut tasks = vec![task(&mut json, object, &pointer, label.clone())];
        for (at, part) in members(&object["subtasks"]).iter().enumerate() {
            let id = label
                .as_ref()
                .zip(scalar(&part["id"]))
                .map(|(parent, own)| if own.contains('.') { own } else { format!("{parent}.{own}") });
            let mut subtask = task(&mut json, part, &format!("{pointer}/subtasks/{at}"), id);
            if tasks[0].role == TaskRole::Optional {
                subtask.role = TaskRole::Optional;
            }
            tasks.push(subtask);
        }
        TaskGroup {
            label,
            name: scalar(&object["title"]).unwrap_or_default(),
            description: scalar(&object["description"]).unwrap_or_default(),
            is_marked_done: tasks[0].is_ticked,
            tasks,
            serves: String::new(),
        }
    };
    let all = tasks.iter().flat_map(|task| std::iter::once(task).chain(members(&task["subtasks"])));
    let is_unknown = |status: &String| !DONE.iter().chain(&PUT_OFF).chain(&OPEN).any(|known| known == status);
    let unknown: BTreeSet<String> = all.map(status_of).filter(is_unknown).collect();
    let note = |status| format!("`{status}` is no status of Task Master's, so its tasks count as open");
    Ok(TaskGroups {
        groups: tasks.iter().enumerate().map(group).collect(),
        notes: unknown.into_iter().map(note).collect(),
        ..TaskGroups::default()
    })
}

fn status_of(task: &Tree) -> String {
    scalar(&task["status"]).unwrap_or_default().to_lowercase()
}

fn task(json: &mut JsonTasks, object: &Tree, pointer: &str, id: Option<String>) -> Task {
    let status = status_of(object);
    Task {
        is_ticked: DONE.contains(&status.as_str()),
        role: if PUT_OFF.contains(&status.as_str()) { TaskRole::Optional } else { TaskRole::Required },
        ..json.task(object, pointer, id, &["description", "details"])
    }
}
