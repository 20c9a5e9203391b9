//! The changed files that may hold the work of a missing one.

use std::collections::BTreeSet;

use super::definitions::{MAX_SEARCHED, read};
use super::kinship::words_of;
use super::traces::Traces;
use crate::gate::whereabouts::are_of_a_kind;
use crate::{plan, text};

impl<'a> Traces<'a> {
    /// A file that a remark after the planned one gives, as in "Create a.py (done in b.py)".
    pub(super) fn remarked(&self, task: &str, file: &str) -> Option<&'a str> {
        let remark = task.split_once(file)?.1.replace('`', "");
        let places = self.gates().task_words.places.iter().map(|word| format!(" {word} "));
        let leads: Vec<String> = places.chain(["(".to_owned()]).collect();
        let is_given = |path: &str| leads.iter().any(|lead| remark.contains(&format!("{lead}{path}")));
        let is_folder = file.ends_with('/');
        self.worked_on().filter(|other| is_folder || self.kin.is_like(other, file)).find(|other| {
            let (folder, name) = (text::dir_name(other), text::base_name(other));
            is_given(other)
                || is_folder && folder.contains('/') && is_given(folder)
                || is_given(name)
                || remark.contains(&format!(" {name}")) && !self.is_planned(other)
        })
    }

    /// A file of no task's whose name starts as the missing one's does, as `llm_service.py` for `llm.py`.
    pub(super) fn namesake(&self, file: &str) -> Option<&'a str> {
        let wanted = self.kin.name_words(file);
        let is_akin = |other: &str| {
            let (own, folder) =
                (self.kin.name_words(other), words_of(text::base_name(text::dir_name(other))));
            let shared = wanted.iter().filter(|word| own.contains(word) || folder.contains(word)).count();
            wanted.first().is_some_and(|first| own.contains(first)) && shared * 2 >= wanted.len()
                || wanted.len() > 1 && shared == wanted.len()
        };
        let free =
            || self.worked_on().filter(|other| self.kin.is_like(other, file) && !self.is_planned(other));
        // Even a name that many folders have will do, where only one has it.
        let same: BTreeSet<&str> = free().filter(|other| text::stem(other) == text::stem(file)).collect();
        free().find(|other| is_akin(other)).or(same.first().copied().filter(|_| same.len() == 1))
    }

    /// A file that does the same job, as pyproject.toml does for requirements.txt.
    pub(super) fn stand_in(&self, file: &str) -> Option<&'a str> {
        let is_in =
            |group: &[String], path: &str| group.iter().any(|name| text::base_name(path).starts_with(name));
        let group = self.gates().task_words.stand_ins.iter().find(|group| is_in(group, file))?;
        self.worked_on().find(|other| is_in(group, other))
    }

    /// A task that speaks of tests may give their file a bare name, without what marks it as a test.
    pub(super) fn as_test(&self, task: &str, file: &str) -> Option<&'a str> {
        if file.contains('/') || !plan::speaks_of_tests(task, self.gates()) {
            return None;
        }
        let wanted = self.kin.name_words(file);
        self.worked_on().find(|other| {
            self.kin.is_test(other)
                && are_of_a_kind(file, other, self.kin.0)
                && self.kin.name_words(other) == wanted
        })
    }

    /// The project may have become the repository's root.
    pub(super) fn without_top_folder(&self, file: &str) -> Option<&'a str> {
        let (top, rest) = file.split_once('/')?;
        self.worked_on()
            .find(|other| *other == rest)
            .filter(|_| !self.is_there(top) && !self.is_planned(rest))
    }

    /// The same name in a folder above, which may serve those below it, as `conftest.py` does.
    pub(super) fn further_up(&self, file: &str) -> Option<&'a str> {
        self.worked_on().find(|other| {
            text::base_name(other) == text::base_name(file)
                && file.starts_with(&format!("{}/", text::dir_name(other)))
        })
    }

    /// The same name in the same folder, in another language than was planned.
    pub(super) fn translation(&self, file: &str) -> Option<&'a str> {
        let wanted = self.kin.name_words(file);
        self.worked_on().filter(|other| text::dir_name(other) == text::dir_name(file)).find(|other| {
            [file, other].iter().all(|path| self.kin.is_source(path))
                && !are_of_a_kind(file, other, self.kin.0)
                && self.kin.is_test(file) == self.kin.is_test(other)
                && self.kin.name_words(other) == wanted
                && !self.is_planned(other)
        })
    }

    /// Other code of the same task, into which a planned part may have gone, though each test file has its own job.
    /// Beside a path, a name with no folder may be what that code makes.
    pub(super) fn companion(&self, file: &str, all_files: &[String]) -> Option<&'a str> {
        let is_code = self.kin.is_source(file) && !self.kin.is_test(file);
        self.worked_on().filter(|other| all_files.iter().any(|own| own == other)).find(|other| {
            is_code && self.kin.is_like(other, file)
                || !file.contains('/') && other.contains('/') && self.kin.is_source(other)
        })
    }

    /// A file that defines what the missing one is named after. One that another task names has a job of its own,
    /// unless the name is telling, or it is a test, or it is `models.py` for `models/user.py`.
    pub(super) fn definer_of_name(&self, file: &str) -> Option<&'a str> {
        let (words, package) = (self.kin.name_words(file), text::base_name(text::dir_name(file)));
        let is_telling = |other: &str| words.len() > 1 || text::stem(other) == package;
        let may_hold_it =
            |other: &str| is_telling(other) || self.kin.is_test(file) || !self.is_planned(other);
        self.definitions().holding(&words).find(|other| self.kin.is_like(other, file) && may_hold_it(other))
    }

    /// A file that changed along with the tick: in no task and beside the missing file, or in the nearest folder
    /// above it that exists; or with two words of its name.
    pub(super) fn neighbour(&self, file: &str) -> Option<&'a str> {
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

    /// Code in the same folder that speaks of what the missing file is named after. Parts get merged.
    pub(super) fn sibling(&self, file: &str) -> Option<&'a str> {
        const SHORTEST_WORD: usize = 4;
        if self.kin.is_test(file) {
            return None;
        }
        let word = self.kin.name_words(file).into_iter().next().filter(|word| word.len() >= SHORTEST_WORD)?;
        let is_beside = |other: &&str| {
            self.kin.is_source(other)
                && self.kin.is_like(other, file)
                && text::dir_name(other) == text::dir_name(file)
        };
        let speaks_of_it = |other: &&str| {
            read(self.project.repo, other).is_some_and(|code| code.to_lowercase().contains(&word))
        };
        self.worked_on().filter(is_beside).take(MAX_SEARCHED).find(speaks_of_it)
    }

    /// A file of no task's that defines the first thing that the task names.
    pub(super) fn subject_elsewhere(&self, task: &str, file: &str) -> Option<String> {
        let name = plan::code_names(task, self.project.gates()).into_iter().next()?;
        let other = self
            .definitions()
            .of(&name)
            .find(|other| self.kin.is_like(other, file) && !self.is_planned(other))?;
        Some(format!("{other} defines `{name}`"))
    }

    /// Code of the same kind that has changed, though no task names it.
    pub(super) fn unplanned_work(&self, file: &str) -> Option<String> {
        let other =
            self.worked_on().find(|other| self.kin.is_like(other, file) && !self.is_planned(other))?;
        Some(format!("the work may be in a file that no task names, such as {other}"))
    }
}
