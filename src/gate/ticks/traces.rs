//! Signs that a task's work was done, though not where its plan says. Plans are written before the code.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::definitions::{Definitions, MAX_SEARCHED, read};
use super::history::WorkHistory;
use super::kinship::Kinship;
use crate::config::settings::Gates;
use crate::gate::project::Project;
use crate::gate::whereabouts::are_of_a_kind;
use crate::plan::{self, FormatName};
use crate::repo::RepoPath;
use crate::text;

pub struct Traces<'a> {
    pub(super) project: &'a Project<'a>,
    pub(super) history: &'a WorkHistory<'a>,
    pub(super) kin: Kinship<'a>,
    planned: OnceCell<FxHashMap<String, PlannedFile>>,
    definitions: OnceCell<Definitions<'a>>,
    worked_on: OnceCell<Vec<&'a str>>,
}

/// What the plan's tasks have in store for a file.
#[derive(Default)]
struct PlannedFile {
    is_made: bool,
    has_open_task: bool,
}

impl<'a> Traces<'a> {
    pub fn new(project: &'a Project<'a>, history: &'a WorkHistory<'a>) -> Self {
        let kin = Kinship(&project.gates().task_words);
        let (planned, definitions, worked_on) = Default::default();
        Self { project, history, kin, planned, definitions, worked_on }
    }

    /// What speaks for a task whose file holds only stubs.
    pub fn of_stub(&self, task: &str, file: &str) -> Option<String> {
        let is_begun = plan::creates(task, self.gates());
        if is_begun && self.planned().get(file).is_some_and(|planned| planned.has_open_task) {
            return Some("a task that is still open may be meant to fill it".to_owned());
        }
        let name =
            text::base_name(text::dir_name(self.project.plan().path.as_str())).replace(['-', '_'], " ");
        (is_begun && plan::tells_of_sketch(&name, self.gates()))
            .then(|| "the plan may ask for no more".to_owned())
    }

    /// What speaks for a task whose file does not exist.
    pub fn of_missing(&self, task: &str, file: &str, all_files: &[String]) -> Option<String> {
        let other = (self.remarked(task, file))
            .or_else(|| self.namesake(file))
            .or_else(|| self.stand_in(file))
            .or_else(|| self.further_up(file))
            .or_else(|| self.translation(file))
            .or_else(|| self.as_test(task, file))
            .or_else(|| self.without_top_folder(file))
            .or_else(|| self.companion(file, all_files));
        if let Some(other) = other {
            return Some(format!("the work may be in {other}"));
        }
        if let Some(other) = self.definer_of_name(file) {
            return Some(format!("{other} defines `{}`", self.kin.name_words(file).join("_")));
        }
        if let Some(other) = self.neighbour(file).or_else(|| self.sibling(file)) {
            return Some(format!("the work may be in {other}"));
        }
        if plan::is_hedged(task, self.gates()) {
            return Some("the task may not have called for it".to_owned());
        }
        if self.planned().get(file).is_some_and(|planned| !planned.is_made) && self.kin.is_source(file) {
            return Some("no task of the plan makes it".to_owned());
        }
        if self
            .history
            .just_changed()
            .any(|changed| changed == file || file.ends_with('/') && changed.starts_with(file))
        {
            return Some("this change removes it".to_owned());
        }
        if !file.contains('/') && (!self.has_known_verb(task) || task.contains("../")) {
            return Some("the task may only speak of it".to_owned());
        }
        let is_only_name = !file.contains('/') && self.kin.is_source(file);
        self.subject_elsewhere(task, file)
            .or_else(|| self.other_repository(file))
            .or_else(|| self.generator(file))
            .or_else(|| is_only_name.then(|| self.unplanned_work(file))?)
    }

    /// What speaks for a task whose file, which is at `paths`, has not changed.
    pub fn of_untouched(&self, task: &str, written: &str, paths: &[String]) -> Option<String> {
        let file = paths.first()?;
        if let Some(word) = self.held_before(task, paths) {
            return Some(format!("it had `{word}` before"));
        }
        let same_name = || self.worked_on().find(|other| text::base_name(other) == written);
        let remarked = self
            .remarked(task, written)
            .or_else(same_name)
            .map(|other| format!("the work may be in {other}"));
        let in_folder = || {
            let other = self.worked_on().find(|other| self.kin.is_source(other) && !self.is_planned(other));
            other.map(|other| format!("the work may be in {other}"))
        };
        let is_edit = self.project.plan().format == FormatName::Gsd || plan::edits(task, self.gates());
        remarked
            .or_else(|| self.kin.is_source(file).then(|| self.unplanned_work(file))?)
            .or_else(|| written.ends_with('/').then(in_folder)?)
            .or_else(|| (!is_edit).then(|| "it may have been written before the plan".to_owned()))
    }

    /// A file may hold what a task is to add: every name in it, or most of its words. A task that only revises is
    /// about what is there.
    fn held_before(&self, task: &str, paths: &[String]) -> Option<String> {
        if plan::only_revises(task, self.gates()) && !plan::adds(task, self.gates()) {
            return None;
        }
        let (names, words) = (plan::code_names(task, self.gates()), plan::telling_words(task, self.gates()));
        paths.iter().filter_map(|path| read(self.project.repo, path)).find_map(|code| {
            let lower = code.to_lowercase();
            let held: Vec<&String> = words.iter().filter(|word| lower.contains(*word)).collect();
            let by_names = names.first().filter(|_| names.iter().all(|name| code.contains(name)));
            by_names.or(held.first().copied().filter(|_| held.len() * 3 >= words.len() * 2)).cloned()
        })
    }

    /// These formats also list files, and then no sentence has to be understood.
    fn has_known_verb(&self, task: &str) -> bool {
        matches!(self.project.plan().format, FormatName::Gsd | FormatName::Overseer)
            || plan::edits(task, self.gates())
            || plan::creates(task, self.gates())
    }

    /// A build may make a file that is neither code nor a page, and the code then names it.
    fn generator(&self, file: &str) -> Option<String> {
        let name = text::base_name(file);
        if file.ends_with('/') || plan::is_authored_or_page(file, self.gates()) {
            return None;
        }
        let mut code = self.worked_on().filter(|other| self.kin.is_source(other)).take(MAX_SEARCHED);
        let other =
            code.find(|other| read(self.project.repo, other).is_some_and(|text| text.contains(name)))?;
        Some(format!("{other} may generate it"))
    }

    /// A plan may span repositories: its first folder is not here, and nor is any code in its language.
    fn other_repository(&self, file: &str) -> Option<String> {
        let (repo, gates, (top, _)) = (self.project.repo, self.gates(), file.split_once('/')?);
        if !self.kin.is_source(file)
            || gates.folder_names.iter().any(|usual| usual == top)
            || repo.has(&RepoPath::new(top).ok()?)
        {
            return None;
        }
        let mut code = self.history.touched().filter(|other| self.kin.is_source(other)).peekable();
        (code.peek().is_some() && !code.any(|other| are_of_a_kind(other, file, &gates.task_words)))
            .then(|| format!("{top} may be another repository"))
    }

    /// The files that have changed since the plan was written, and are still there.
    pub(super) fn worked_on(&self) -> impl Iterator<Item = &'a str> {
        let find = || self.history.touched().filter(|path| self.is_there(path)).collect();
        self.worked_on.get_or_init(find).iter().copied()
    }

    pub(super) fn is_there(&self, path: &str) -> bool {
        RepoPath::new(path).is_ok_and(|path| self.project.repo.has(&path))
    }

    pub(super) fn definitions(&self) -> &Definitions<'a> {
        self.definitions.get_or_init(|| Definitions::read(self.project.repo, self.history, self.kin.0))
    }

    fn planned(&self) -> &FxHashMap<String, PlannedFile> {
        self.planned.get_or_init(|| {
            let mut files = FxHashMap::<_, PlannedFile>::default();
            let phases = self.project.plan().phases.iter();
            for checklist in phases.filter_map(|phase| self.project.checklist(phase.id).ok()) {
                for item in checklist.items.into_iter().chain(checklist.optional) {
                    let makes = !plan::only_revises(&item.name.text, self.gates());
                    let is_open = item.boxes.iter().any(|checkbox| !checkbox.ticked);
                    for file in item.files.into_iter().chain(item.path) {
                        let planned = files.entry(file).or_default();
                        planned.is_made |= makes;
                        planned.has_open_task |= is_open;
                    }
                }
            }
            files
        })
    }

    pub(super) fn is_planned(&self, path: &str) -> bool {
        let mut tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).chain([path]);
        tails.any(|tail| self.planned().contains_key(tail))
    }

    pub(super) fn gates(&self) -> &Gates {
        self.project.gates()
    }
}
