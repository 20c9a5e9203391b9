//! What every other tool's plan is read into.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::plan::address::PhaseId;
use crate::repo::RepoPath;

#[derive(Debug, Clone, Default)]
pub struct TaskGroups {
    pub groups: Vec<TaskGroup>,
    /// Whether each box that belongs to no group is ticked.
    pub strays: Vec<bool>,
    pub notes: Vec<String>,
}

/// A phase, as the file has it.
#[derive(Debug, Clone, Default)]
pub struct TaskGroup {
    pub label: Option<String>,
    pub name: String,
    pub description: String,
    /// The file calls it done, whatever its boxes say.
    pub is_marked_done: bool,
    pub tasks: Vec<Task>,
    /// The text that says which requirements the whole group serves.
    pub serves: String,
}

#[derive(Debug, Clone)]
pub struct Task {
    /// The tool's own: `T012`, `2.1` or `01-02`.
    pub id: Option<String>,
    pub text: String,
    /// The lines under it.
    pub details: Vec<String>,
    /// The task or heading that it stands under.
    pub parent: Option<String>,
    pub role: TaskRole,
    pub is_ticked: bool,
    /// Its box in the main file. Without one, something else says whether it is done.
    pub box_span: Option<Range<usize>>,
    pub file: RepoPath,
    pub line: usize,
    /// Files that the tool lists for it.
    pub files: Vec<String>,
    /// GSD's file of what it must deliver.
    pub brief: Option<RepoPath>,
    /// The tool has written a report of its completion, though its box may be stale.
    pub is_reported_done: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TaskRole {
    Required,
    Optional,
    /// It stands for the others of its group, and is ticked when they are locked.
    Summary,
}

impl Task {
    pub fn new(text: String, file: &RepoPath, line: usize) -> Self {
        Self {
            id: None,
            text,
            details: Vec::new(),
            parent: None,
            role: TaskRole::Required,
            is_ticked: false,
            box_span: None,
            file: file.clone(),
            line,
            files: Vec::new(),
            brief: None,
            is_reported_done: false,
        }
    }

    /// Its own line, then those under it.
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once(&self.text).chain(&self.details).map(String::as_str)
    }
}

impl TaskGroup {
    pub fn required(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.role == TaskRole::Required)
    }

    /// The first task stands for the others, unless it is all that is required.
    pub fn let_first_summarise(&mut self) {
        if self.tasks.iter().skip(1).any(|task| task.role == TaskRole::Required) {
            self.tasks[0].role = TaskRole::Summary;
        }
    }
}

impl TaskGroups {
    /// The numbers as written, so that a group keeps its pin when another is put before it. One that is
    /// used again becomes `3-2`, and groups without one count from `U1`, or from 1 if none has any.
    pub fn ids(&self) -> Vec<PhaseId> {
        let written =
            |group: &TaskGroup| group.label.as_ref()?.parse::<PhaseId>().ok().filter(|id| id.is_numeral());
        if self.groups.iter().all(|group| written(group).is_none()) {
            return (1..).map(PhaseId::from).take(self.groups.len()).collect();
        }
        let (mut taken, mut unnumbered) = (FxHashSet::default(), 1..);
        let id_of = |group: &TaskGroup| {
            let again =
                written(group).into_iter().flat_map(|id| (2..100).map(move |count| format!("{id}-{count}")));
            let others = again.chain(unnumbered.by_ref().map(|count: u32| format!("U{count}")));
            let mut ids = written(group).into_iter().chain(others.filter_map(|label| label.parse().ok()));
            ids.find(|id| taken.insert(*id)).unwrap_or_default()
        };
        self.groups.iter().map(id_of).collect()
    }

    /// Whether the file shows each group as done. One that requires nothing is done once a later one is.
    pub fn done(&self) -> Vec<bool> {
        let mut later_is_done = false;
        let is_done = |group: &TaskGroup| {
            let is_done = match group.required().next() {
                _ if group.is_marked_done => true,
                Some(_) => group.required().all(|task| task.is_ticked),
                None => {
                    later_is_done
                        || (!group.tasks.is_empty() && group.tasks.iter().all(|task| task.is_ticked))
                }
            };
            later_is_done |= is_done;
            is_done
        };
        let mut done: Vec<bool> = self.groups.iter().rev().map(is_done).collect();
        done.reverse();
        done
    }
}
