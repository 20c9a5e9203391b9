//! Backlog.md: a Markdown file for each task, with its status in front and its criteria as boxes.

use crate::error::Result;
use crate::plan::address::FormatName;
use crate::plan::formats::foreign::documents::{self, scalar, scalars};
use crate::plan::formats::foreign::task::{Task, TaskGroup, TaskGroups};
use crate::plan::formats::foreign::task_list::TaskList;
use crate::plan::formats::native::{Mark, PhasePart, Words};
use crate::plan::formats::text_file::TextFile;
use crate::repo::{Repo, RepoPath};
use crate::text;

/// `main` names the configuration, or the folder of tasks where there is none.
pub fn read(repo: &Repo, main: &TextFile, words: &Words) -> Result<TaskGroups> {
    let folder = text::dir_name(main.path.as_str());
    let settings = documents::tree(repo, &format!("{folder}/config.yml"))?.unwrap_or_default();
    // The last column of the board is where finished tasks go.
    let last_status = scalars(&settings["statuses"]).last();
    let mut read = TaskGroups::default();
    for dir in ["tasks", "completed"].map(|dir| format!("{folder}/{dir}")) {
        for name in repo.names_in(&dir).into_iter().filter(|name| name.ends_with(".md")) {
            let path = RepoPath::new(&format!("{dir}/{name}"))?;
            let source = TextFile::read(repo, &path).and_then(|source| {
                source.map(|source| group(&source, last_status.as_deref(), words)).transpose()
            });
            match source {
                Ok(Some(Some(group))) => read.groups.push(group),
                Ok(_) if name.eq_ignore_ascii_case("readme.md") => {}
                Ok(_) => read
                    .notes
                    .push(format!("{path} has no `id` and `status` in front, so it is not read as a task")),
                Err(error) => read.notes.push(format!("{path} is not read: {}", error.message())),
            }
        }
    }
    if read.groups.is_empty() {
        let none = format!("no file in {folder}/tasks has an `id` and a `status` in front");
        let causes: Vec<String> = std::iter::once(none).chain(read.notes.into_iter().take(1)).collect();
        return Err(main.is_not(FormatName::Backlog, &causes.join(": ")));
    }
    let numbers = |group: &TaskGroup| -> Vec<u32> {
        group.label.iter().flat_map(|label| label.split('.')).filter_map(|part| part.parse().ok()).collect()
    };
    read.groups.sort_by_cached_key(numbers);
    Ok(read)
}

fn group(source: &TextFile, last_status: Option<&str>, words: &Words) -> Result<Option<TaskGroup>> {
    let front = documents::front_matter(source)?;
    let (Some(id), Some(status)) = (scalar(&front["id"]), scalar(&front["status"])) else { return Ok(None) };
    let (name, list) = (scalar(&front["title"]).unwrap_or_default(), TaskList::read(source, words)?);
    let is_done = match words.phrase(&status) {
        Some(mark) => mark == Mark::Done,
        None => last_status.is_some_and(|last| last.eq_ignore_ascii_case(&status)),
    };
    let is_description = |line: &str| matches!(words.label(line), Some((PhasePart::Description, _)));
    let described = list.headings.iter().find(|heading| is_description(&heading.title.whole));
    let description = described.into_iter().flat_map(|heading| &list.blocks[heading.at + 1..heading.end]);
    let details: Vec<String> = description
        .filter(|block| block.is_prose())
        .flat_map(|block| super::prose::sentences(block.text))
        .collect();
    let status_line =
        source.text.lines().position(|line| line.starts_with("status:")).unwrap_or_default() + 1;
    let own = Task {
        id: Some(id.clone()),
        is_ticked: is_done,
        files: scalars(&front["modified_files"]).collect(),
        details: details.clone(),
        ..Task::new(format!("{id} {name}"), &source.path, status_line)
    };
    // A criterion's `#2` changes when another is removed, and the definition of done has a `#2` too.
    let criteria = list.tasks.iter().map(|listed| Task { id: None, box_span: None, ..listed.task.clone() });
    Ok(Some(TaskGroup {
        label: id.rsplit('-').next().map(str::to_owned),
        name,
        description: details.into_iter().next().unwrap_or_default(),
        is_marked_done: is_done,
        tasks: std::iter::once(own).chain(criteria).collect(),
        serves: String::new(),
    }))
}
