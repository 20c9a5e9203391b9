//! Ralph's `prd.json`: user stories, each of which `passes` or does not.

use super::prose::JsonTasks;
use crate::document::Tree;
use crate::error::Result;
use crate::plan::address::FormatName;
use crate::plan::formats::foreign::documents::{self, scalar};
use crate::plan::formats::foreign::task::{Task, TaskGroup, TaskGroups};
use crate::plan::formats::places::PlanPlace;
use crate::plan::formats::text_file::TextFile;
use crate::repo::Repo;
use crate::text;

const STORIES: &str = "userStories";

/// A file of this name may as well be the settings for production.
pub fn is_meant(repo: &Repo, place: &PlanPlace) -> bool {
    let bytes = repo.read(&place.path).ok().flatten().unwrap_or_default();
    place.path.as_str().contains("ralph/")
        || [STORIES, "\"passes\""].iter().any(|sign| text::decode(&bytes).contains(sign))
}

pub fn read(source: &TextFile) -> Result<TaskGroups> {
    let file = documents::parse(source)?;
    let is_stories = |list: &&Vec<Tree>| list.iter().any(|story| story.get("passes").is_some());
    // Variants of the loop call the list something else, or have nothing around it.
    let lists =
        file.as_object().into_iter().flatten().map(|(key, list)| (crate::config::pointer("", key), list));
    let found = lists
        .chain([(String::new(), &file)])
        .find_map(|(pointer, list)| Some((pointer, list.as_array().filter(is_stories)?)));
    let (pointer, stories) = found
        .ok_or_else(|| source.is_not(FormatName::Ralph, &format!("it has no `{STORIES}` with `passes`")))?;
    let mut json = JsonTasks::of(source);
    let group = |(at, story): (usize, &Tree)| {
        let label = scalar(&story["id"]);
        let task = json.task(
            story,
            &format!("{pointer}/{at}"),
            label.clone(),
            &["description", "acceptanceCriteria"],
        );
        TaskGroup {
            label,
            name: scalar(&story["title"]).unwrap_or_else(|| task.text.clone()),
            description: scalar(&story["description"]).unwrap_or_default(),
            tasks: vec![Task { is_ticked: story["passes"] == true, ..task }],
            ..TaskGroup::default()
        }
    };
    Ok(TaskGroups { groups: stories.iter().enumerate().map(group).collect(), ..TaskGroups::default() })
}
