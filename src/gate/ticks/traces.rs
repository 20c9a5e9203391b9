//! Signs that a task's work was done, though not where its plan says. Plans are written before the code.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::definitions::{Definitions, MAX_SEARCHED, read};
use super::history::WorkHistory;
use super::kinship::{Kinship, words_of};
use crate::config::settings::Gates;
use crate::gate::project::Project;
use crate::gate::whereabouts::are_of_a_kind;
use crate::plan::{self, FormatName};
use crate::repo::RepoPath;
use crate::text;

pub struct Traces<'a> {
    project: &'a Project<'a>,
    history: &'a WorkHistory<'a>,
    kin: Kinship<'a>,
    planned: OnceCell<FxHashMap<String, PlannedFile>>,
    definitions: OnceCell<Definitions<'a>>,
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
        Self { project, history, kin, planned: OnceCell::new(), definitions: OnceCell::new() }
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
        if !file.contains('/') && !self.has_known_verb(task) {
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
        let (names, file) = (plan::code_names(task, self.gates()), paths.first()?);
        let has_all = |path: &String| {
            read(self.project.repo, path).is_some_and(|text| names.iter().all(|name| text.contains(name)))
        };
        let brings_names = !plan::only_revises(task, self.gates()) || plan::adds(task, self.gates());
        if brings_names && !names.is_empty() && paths.iter().any(has_all) {
            return Some(format!("it had `{}` before", names[0]));
        }
        let same_name = || self.worked_on().find(|other| text::base_name(other) == written);
        let remarked = self
            .remarked(task, written)
            .or_else(same_name)
            .map(|other| format!("the work may be in {other}"));
        let in_folder = || {
            let other = self.worked_on().find(|other| self.kin.is_source(other) && !self.is_planned(other));
            other.filter(|_| written.ends_with('/')).map(|other| format!("the work may be in {other}"))
        };
        let is_edit = self.project.plan().format == FormatName::Gsd || plan::edits(task, self.gates());
        remarked
            .or_else(|| self.kin.is_source(file).then(|| self.unplanned_work(file))?)
            .or_else(in_folder)
            .or_else(|| (!is_edit).then(|| "it may have been written before the plan".to_owned()))
    }

    /// These formats also list files, and then no sentence has to be understood.
    fn has_known_verb(&self, task: &str) -> bool {
        matches!(self.project.plan().format, FormatName::Gsd | FormatName::Overseer)
            || plan::edits(task, self.gates())
            || plan::creates(task, self.gates())
    }

    /// A file that defines what the missing one is named after. One that another task names has a job of its own,
    /// unless the name is telling, or it is a test, or it is `models.py` for `models/user.py`.
    fn definer_of_name(&self, file: &str) -> Option<&'a str> {
        let (words, package) = (self.kin.name_words(file), text::base_name(text::dir_name(file)));
        let is_telling = |other: &str| words.len() > 1 || text::stem(other) == package;
        let may_hold_it =
            |other: &str| is_telling(other) || self.kin.is_test(file) || !self.is_planned(other);
        self.definitions().holding(&words).find(|other| self.kin.is_like(other, file) && may_hold_it(other))
    }

    /// A build may make a file that is neither code nor a page, and the code then names it.
    fn generator(&self, file: &str) -> Option<String> {
        let name = text::base_name(file);
        if self.kin.is_source(file) || file.ends_with('/') || plan::is_authored_or_page(file, self.gates()) {
            return None;
        }
        let mut code = self.worked_on().filter(|other| self.kin.is_source(other)).take(MAX_SEARCHED);
        let other =
            code.find(|other| read(self.project.repo, other).is_some_and(|text| text.contains(name)))?;
        Some(format!("{other} may generate it"))
    }

    /// A file that changed along with the tick: in no task and beside the missing file, or in the nearest folder
    /// above it that exists; or with two words of its name.
    fn neighbour(&self, file: &str) -> Option<&'a str> {
        let (folder, wanted) = (text::dir_name(file.trim_end_matches('/')), self.kin.name_words(file));
        let is_akin = |other: &str| {
            let own = self.kin.name_words(other);
            let shared = wanted.iter().filter(|word| own.iter().any(|other| other.starts_with(*word)));
            self.kin.is_source(other) && own != wanted && shared.count() >= 2
        };
        let nearest = text::ancestors(folder).find(|dir| self.is_there(dir)).filter(|dir| dir.contains('/'));
        let is_beside = |other: &str| {
            let is_front = self.gates().task_words.front_files.iter().any(|stem| stem == text::stem(other));
            let is_near = !folder.is_empty()
                && text::base_name(text::dir_name(other)) == text::base_name(folder)
                && self.kin.is_source(other)
                || Some(text::dir_name(other)) == nearest && nearest != Some(folder);
            is_near && !is_front && !self.is_planned(other)
        };
        // A box is often ticked in a commit of its own.
        let is_only_tick = !self.history.just_changed().any(|other| self.kin.is_source(other));
        let changed: Vec<&str> = if is_only_tick {
            self.history.touched().collect()
        } else {
            self.history.just_changed().collect()
        };
        changed.into_iter().find(|other| {
            let is_it = match file.ends_with('/') {
                true => other.starts_with(folder) && self.kin.is_source(other) && !self.is_planned(other),
                false => self.kin.is_like(other, file) && (is_akin(other) || is_beside(other)),
            };
            is_it && self.is_there(other)
        })
    }

    /// Code of the same kind that has changed, though no task names it.
    fn unplanned_work(&self, file: &str) -> Option<String> {
        let other =
            self.worked_on().find(|other| self.kin.is_like(other, file) && !self.is_planned(other))?;
        Some(format!("the work may be in a file that no task names, such as {other}"))
    }

    /// A file that a remark after the planned one gives, as in "Create a.py (done in b.py)".
    fn remarked(&self, task: &str, file: &str) -> Option<&'a str> {
        let remark = task.split_once(file)?.1.replace('`', "");
        let places = self.gates().task_words.places.iter().map(|word| format!(" {word} "));
        let leads: Vec<String> = places.chain(["(".to_owned()]).collect();
        let is_given = |path: &str| leads.iter().any(|lead| remark.contains(&format!("{lead}{path}")));
        self.worked_on().filter(|other| self.kin.is_like(other, file)).find(|other| {
            let name = text::base_name(other);
            is_given(other)
                || is_given(name)
                || remark.contains(&format!(" {name}")) && !self.is_planned(other)
        })
    }

    /// The same name in a folder above, which may serve those below it, as `conftest.py` does.
    fn further_up(&self, file: &str) -> Option<&'a str> {
        self.worked_on().find(|other| {
            text::base_name(other) == text::base_name(file)
                && file.starts_with(&format!("{}/", text::dir_name(other)))
        })
    }

    /// Other code of the same task, into which a planned part may have gone, though each test file has its own job.
    /// Beside a path, a name with no folder may be what that code makes.
    fn companion(&self, file: &str, all_files: &[String]) -> Option<&'a str> {
        let is_code = self.kin.is_source(file) && !self.kin.is_test(file);
        self.worked_on().filter(|other| all_files.iter().any(|own| own == other)).find(|other| {
            is_code && self.kin.is_like(other, file)
                || !file.contains('/') && other.contains('/') && self.kin.is_source(other)
        })
    }

    /// Code in the same folder that speaks of what the missing file is named after. Parts get merged.
    fn sibling(&self, file: &str) -> Option<&'a str> {
        const SHORTEST_WORD: usize = 4;
        let word = self.kin.name_words(file).into_iter().next().filter(|word| word.len() >= SHORTEST_WORD)?;
        let is_beside = |other: &&str| {
            self.kin.is_source(other)
                && self.kin.is_like(other, file)
                && text::dir_name(other) == text::dir_name(file)
        };
        let speaks_of_it = |other: &&str| {
            read(self.project.repo, other).is_some_and(|code| code.to_lowercase().contains(&word))
        };
        self.worked_on()
            .filter(is_beside)
            .take(MAX_SEARCHED)
            .find(speaks_of_it)
            .filter(|_| !self.kin.is_test(file))
    }

    /// A file that does the same job, as pyproject.toml does for requirements.txt.
    fn stand_in(&self, file: &str) -> Option<&'a str> {
        let is_in =
            |group: &[String], path: &str| group.iter().any(|name| text::base_name(path).starts_with(name));
        let group = self.gates().task_words.stand_ins.iter().find(|group| is_in(group, file))?;
        self.worked_on().find(|other| is_in(group, other))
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
    fn worked_on(&self) -> impl Iterator<Item = &'a str> {
        self.history.touched().filter(|path| self.is_there(path))
    }

    fn is_there(&self, path: &str) -> bool {
        RepoPath::new(path).is_ok_and(|path| self.project.repo.has(&path))
    }

    /// A file of no task's whose name starts as the missing one's does, as `llm_service.py` for `llm.py`.
    fn namesake(&self, file: &str) -> Option<&'a str> {
        let wanted = self.kin.name_words(file);
        let is_akin = |other: &str| {
            let (own, folder) =
                (self.kin.name_words(other), words_of(text::base_name(text::dir_name(other))));
            let shared = wanted.iter().filter(|word| own.contains(word) || folder.contains(word)).count();
            wanted.first().is_some_and(|first| own.contains(first)) && shared * 2 >= wanted.len()
        };
        let free =
            || self.worked_on().filter(|other| self.kin.is_like(other, file) && !self.is_planned(other));
        // Even a name that many folders have will do, where only one has it.
        let same: BTreeSet<&str> = free().filter(|other| text::stem(other) == text::stem(file)).collect();
        free().find(|other| is_akin(other)).or(same.first().copied().filter(|_| same.len() == 1))
    }

    /// A file of no task's that defines the first thing that the task names.
    fn subject_elsewhere(&self, task: &str, file: &str) -> Option<String> {
        let name = plan::code_names(task, self.project.gates()).into_iter().next()?;
        let other = self
            .definitions()
            .of(&name)
            .find(|other| self.kin.is_like(other, file) && !self.is_planned(other))?;
        Some(format!("{other} defines `{name}`"))
    }

    fn definitions(&self) -> &Definitions<'a> {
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

    fn is_planned(&self, path: &str) -> bool {
        let mut tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).chain([path]);
        tails.any(|tail| self.planned().contains_key(tail))
    }

    fn gates(&self) -> &Gates {
        self.project.gates()
    }
}
