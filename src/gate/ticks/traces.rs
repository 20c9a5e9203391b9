//! Signs that a task's work was done, though not where its plan says. Plans are written before the code.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use heck::ToSnakeCase;
use rustc_hash::FxHashMap;

use super::history::WorkHistory;
use crate::config::settings::{Gates, TaskWords};
use crate::gate::project::Project;
use crate::gate::whereabouts::are_of_a_kind;
use crate::plan;
use crate::repo::{Repo, RepoPath};
use crate::text;

/// More changed files than this are not searched.
pub const MAX_SEARCHED: usize = 500;

pub struct Traces<'a> {
    project: &'a Project<'a>,
    history: &'a WorkHistory<'a>,
    /// Each file that the plan names, and whether some task is to make it.
    planned: OnceCell<FxHashMap<String, bool>>,
    /// The files that have been worked on, by each name that they define.
    definitions: OnceCell<FxHashMap<String, Vec<&'a str>>>,
}

impl<'a> Traces<'a> {
    pub fn new(project: &'a Project<'a>, history: &'a WorkHistory<'a>) -> Self {
        Self { project, history, planned: OnceCell::new(), definitions: OnceCell::new() }
    }

    /// What speaks for a task whose file does not exist.
    pub fn of_missing(&self, task: &str, file: &str) -> Option<String> {
        let other = self.remarked(task, file).or_else(|| self.namesake(file)).or_else(|| self.stand_in(file));
        if let Some(other) = other {
            return Some(format!("the work may be in {other}"));
        }
        // A word alone, such as `user`, is defined in many places, but `models.py` may stand for `models/user.py`.
        let (name, package) = (text::stem(file), text::base_name(text::dir_name(file)));
        let is_telling = |other: &&str| name.to_snake_case().contains('_') || text::stem(other) == package;
        if let Some(other) = self.definers(name, file).find(is_telling) {
            return Some(format!("{other} defines `{name}`"));
        }
        if let Some(other) = self.neighbour(file) {
            return Some(format!("the work may be in {other}"));
        }
        if plan::is_hedged(task, self.gates()) {
            return Some("the task may not have called for it".to_owned());
        }
        if self.planned().get(file) == Some(&false) && self.is_source(file) {
            return Some("no task of the plan makes it".to_owned());
        }
        let is_only_name = !file.contains('/') && self.is_source(file);
        self.subject_elsewhere(task, file)
            .or_else(|| self.other_repository(file))
            .or_else(|| is_only_name.then(|| self.unplanned_work(file))?)
    }

    /// What speaks for a task whose file, which is at `paths`, has not changed.
    pub fn of_untouched(&self, task: &str, written: &str, paths: &[String]) -> Option<String> {
        let (names, file) = (plan::code_names(task, self.gates()), paths.first()?);
        let has_all = |path: &String| {
            read(self.project.repo, path).is_some_and(|text| names.iter().all(|name| text.contains(name)))
        };
        if !plan::only_revises(task, self.gates()) && !names.is_empty() && paths.iter().any(has_all) {
            return Some(format!("it had `{}` before", names[0]));
        }
        let same_name = || self.worked_on().find(|other| text::base_name(other) == written);
        let remarked = self
            .remarked(task, written)
            .or_else(same_name)
            .map(|other| format!("the work may be in {other}"));
        remarked.or_else(|| self.is_source(file).then(|| self.unplanned_work(file))?)
    }

    /// Code that changed along with the tick: beside the missing file or folder and in no task, or with two words of its name.
    fn neighbour(&self, file: &str) -> Option<&'a str> {
        let (folder, wanted) = (text::dir_name(file.trim_end_matches('/')), self.name_words(file));
        let is_akin = |other: &str| {
            let own = self.name_words(other);
            let shared = wanted.iter().filter(|word| own.iter().any(|other| other.starts_with(*word)));
            own != wanted && shared.count() >= 2
        };
        let is_beside = |other: &str| {
            let is_front = self.gates().task_words.front_files.iter().any(|stem| stem == text::stem(other));
            text::dir_name(other).ends_with(folder)
                && !folder.is_empty()
                && !is_front
                && !self.is_planned(other)
        };
        let mut changed =
            self.history.just_changed().filter(|other| self.is_source(other) && self.is_there(other));
        changed.find(|other| match file.ends_with('/') {
            true => other.starts_with(folder) && !self.is_planned(other),
            false => self.is_like(other, file) && (is_akin(other) || is_beside(other)),
        })
    }

    /// Code of the same kind that has changed, though no task names it.
    fn unplanned_work(&self, file: &str) -> Option<String> {
        let other = self.worked_on().find(|other| self.is_like(other, file) && !self.is_planned(other))?;
        Some(format!("the work may be in a file that no task names, such as {other}"))
    }

    /// A file that a remark after the planned one gives, as in "Create a.py (done in b.py)".
    fn remarked(&self, task: &str, file: &str) -> Option<&'a str> {
        let remark = task.split_once(file)?.1.replace('`', "");
        let is_given =
            |path: &str| ["(", " in "].iter().any(|lead| remark.contains(&format!("{lead}{path}")));
        self.worked_on().filter(|other| self.is_like(other, file)).find(|other| {
            let name = text::base_name(other);
            is_given(other)
                || is_given(name)
                || remark.contains(&format!(" {name}")) && !self.is_planned(other)
        })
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
        if !self.is_source(file)
            || gates.folder_names.iter().any(|usual| usual == top)
            || repo.has(&RepoPath::new(top).ok()?)
        {
            return None;
        }
        let mut code = self.history.touched().filter(|other| self.is_source(other)).peekable();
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
        let wanted = self.name_words(file);
        let is_akin = |other: &str| {
            let (own, folder) = (self.name_words(other), words_of(text::base_name(text::dir_name(other))));
            let shared = wanted.iter().filter(|word| own.contains(word) || folder.contains(word)).count();
            wanted.first().is_some_and(|first| own.contains(first)) && shared * 2 >= wanted.len()
        };
        let free = || self.worked_on().filter(|other| self.is_like(other, file) && !self.is_planned(other));
        // Even a name that many folders have will do, where only one has it.
        let same: BTreeSet<&str> = free().filter(|other| text::stem(other) == text::stem(file)).collect();
        free().find(|other| is_akin(other)).or(same.first().copied().filter(|_| same.len() == 1))
    }

    /// A file of no task's that defines the first thing that the task names.
    fn subject_elsewhere(&self, task: &str, file: &str) -> Option<String> {
        let name = plan::code_names(task, self.project.gates()).into_iter().next()?;
        let other = self.definers(&name, file).find(|other| !self.is_planned(other))?;
        Some(format!("{other} defines `{name}`"))
    }

    fn definers(&self, name: &str, like: &str) -> impl Iterator<Item = &'a str> {
        let all = self.definitions.get_or_init(|| self.read_definitions()).get(&loose(name));
        all.into_iter().flatten().copied().filter(move |other| self.is_like(other, like))
    }

    fn read_definitions(&self) -> FxHashMap<String, Vec<&'a str>> {
        let mut found = FxHashMap::<_, Vec<_>>::default();
        for path in self.history.touched().filter(|path| self.is_source(path)).take(MAX_SEARCHED) {
            let text = read(self.project.repo, path).unwrap_or_default();
            for name in defined_names(&text, &self.gates().task_words) {
                found.entry(loose(name)).or_default().push(path);
            }
        }
        found
    }

    fn planned(&self) -> &FxHashMap<String, bool> {
        self.planned.get_or_init(|| {
            let mut files = FxHashMap::default();
            let phases = self.project.plan().phases.iter();
            for checklist in phases.filter_map(|phase| self.project.checklist(phase.id).ok()) {
                for item in checklist.items.into_iter().chain(checklist.optional) {
                    let makes = !plan::only_revises(&item.name.text, self.gates());
                    for file in item.files.into_iter().chain(item.path) {
                        *files.entry(file).or_default() |= makes;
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

    /// Code is no sign of its test, nor a test of its code.
    fn is_like(&self, one: &str, other: &str) -> bool {
        let words = &self.gates().task_words;
        let is_test = |path: &str| words_of(path).iter().any(|word| words.test_marks.contains(word));
        are_of_a_kind(one, other, words) && is_test(one) == is_test(other)
    }

    /// A name that every folder has, such as `index`, goes by its folder.
    fn name_words(&self, path: &str) -> Vec<String> {
        let words = &self.gates().task_words;
        let telling = |name: &str| {
            let all = words_of(name).into_iter();
            all.filter(|word| !words.test_marks.contains(word) && !word.starts_with(char::is_numeric))
        };
        let own: Vec<String> = telling(text::stem(path)).collect();
        match own.as_slice() {
            [only] if words.common_names.contains(only) => {
                telling(text::base_name(text::dir_name(path))).collect()
            }
            _ => own,
        }
    }

    fn is_source(&self, path: &str) -> bool {
        self.gates().task_words.source_extensions.iter().any(|known| known == text::extension(path))
    }

    fn gates(&self) -> &Gates {
        self.project.gates()
    }
}

pub fn read(repo: &Repo, path: &str) -> Option<String> {
    Some(text::decode(&repo.read(&RepoPath::new(path).ok()?).ok()??).into_owned())
}

/// By keywords, since plans are for many more languages than have a grammar here.
pub fn defined_names<'t>(code: &'t str, words: &TaskWords) -> impl Iterator<Item = &'t str> {
    let lines = code.lines().filter(|line| line.trim_start().starts_with(char::is_alphabetic));
    lines.filter_map(|line| {
        let mut start = line.split_whitespace().take(5);
        start.find(|word| words.definers.iter().any(|keyword| keyword == word))?;
        start.next()?.split(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|name| !name.is_empty())
    })
}

/// Without letter case and separators, so that `TokenBudget` is `TOKEN_BUDGET`.
fn loose(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '_' | '-')).flat_map(char::to_lowercase).collect()
}

fn words_of(name: &str) -> Vec<String> {
    name.to_snake_case().split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
