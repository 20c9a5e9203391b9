//! Which parts of a repository have tests, and whether any of those ran.

use std::collections::{HashMap, HashSet};

use super::run::TestRun;
use super::site::TestCommand;
use super::sources::{TestFiles, is_within};
use crate::stack::Part;
use crate::text;

/// The parts, and the members of their workspaces, each with the tests that are nearest to it.
pub(super) struct TestedParts<'a> {
    parts: Vec<&'a Part>,
    sources: &'a TestFiles,
    by_folder: HashMap<&'a str, Vec<usize>>,
    /// For each part, its first file of tests.
    first_tests: Vec<Option<&'a str>>,
}

impl<'a> TestedParts<'a> {
    pub fn new(parts: impl IntoIterator<Item = &'a Part>, sources: &'a TestFiles) -> Self {
        let parts: Vec<&Part> = parts.into_iter().filter(|part| part.manifest.is_some()).collect();
        let mut tested =
            Self { first_tests: vec![None; parts.len()], parts, sources, by_folder: HashMap::new() };
        for (index, part) in tested.parts.iter().enumerate() {
            tested.by_folder.entry(folder_of(part)).or_default().push(index);
        }
        for (path, _) in sources.required() {
            if let Some(owner) = tested.owner(path) {
                tested.first_tests[owner].get_or_insert(path);
            }
        }
        tested
    }

    /// The nearest part above a file, of the stack that its tests are for.
    fn owner(&self, path: &str) -> Option<usize> {
        let stack =
            self.sources.files.get(path).filter(|file| !file.definitions.is_empty()).map(|file| &file.stack);
        let above = text::ancestors(path).chain([""]).filter_map(|dir| self.by_folder.get(dir)).flatten();
        above.copied().find(|index| stack.is_none_or(|stack| self.parts[*index].stack == *stack))
    }

    /// The part whose test command this is, or else one in the same folder.
    pub fn part_of(&self, command: &TestCommand) -> Option<&'a Part> {
        let here =
            || self.by_folder.get(command.dir.as_str()).into_iter().flatten().map(|index| self.parts[*index]);
        let is_own =
            |part: &&Part| part.test.as_deref().and_then(shlex::split).as_ref() == Some(&command.arguments);
        here().find(is_own).or_else(|| here().next())
    }

    /// Whether a part or any of its members has tests, as far as `test_sources` can tell.
    pub fn has_tests(&self, part: &Part) -> bool {
        self.parts
            .iter()
            .zip(&self.first_tests)
            .any(|(other, first)| first.is_some() && belongs_to(other, part))
    }

    /// Whether no file is even named as a test of the part's would be.
    pub fn surely_has_no_tests(&self, part: &Part) -> bool {
        let mut files =
            self.sources.files.iter().filter(|(_, file)| file.stack == part.stack && !file.is_optional);
        self.sources.stacks.contains(&part.stack) && !files.any(|(path, _)| is_within(path, folder_of(part)))
    }

    /// The parts with tests of which no run reports one, each with a file of them.
    pub fn not_run<'r>(
        &self,
        runs: impl IntoIterator<Item = (&'r TestCommand, &'r TestRun)>,
    ) -> Vec<(&'a Part, &'a str)> {
        let mut reached = HashSet::new();
        for (command, run) in runs {
            let files: HashSet<&str> = run.cases.iter().filter_map(|case| case.file.as_deref()).collect();
            reached.extend(files.iter().filter_map(|file| self.owner(file)));
            // A run that names no file is taken at its word. One that failed or ran nothing has a fault already.
            if files.is_empty() || run.failures().next().is_some() {
                let own = self.part_of(command);
                let is_covered = |part: &Part| {
                    is_within(folder_of(part), &command.dir) && own.is_none_or(|own| belongs_to(part, own))
                };
                reached.extend((0..self.parts.len()).filter(|index| is_covered(self.parts[*index])));
            }
        }
        let tested = self.parts.iter().zip(&self.first_tests).enumerate();
        tested
            .filter(|(index, _)| !reached.contains(index))
            .filter_map(|(_, (part, first))| Some((*part, (*first)?)))
            .collect()
    }
}

pub(super) fn folder_of(part: &Part) -> &str {
    part.prefix.trim_end_matches('/')
}

fn belongs_to(part: &Part, root: &Part) -> bool {
    part.id == root.id || part.workspace.as_ref() == Some(&root.id)
}
