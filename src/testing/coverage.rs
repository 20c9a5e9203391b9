//! Which parts of a repository have tests, and whether any of those ran.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::run::TestRun;
use super::site::TestCommand;
use super::sources::{TestFiles, is_within};
use crate::error::Result;
use crate::stack::{Part, RepoView, SidePaths};
use crate::text;

/// The parts, and the members of their workspaces, each with the tests that are nearest to it.
pub(super) struct TestedParts<'a> {
    parts: Vec<&'a Part>,
    sources: &'a TestFiles,
    by_folder: HashMap<&'a str, Vec<usize>>,
    /// A manifest that gives no command makes no part, but its tests are still its own.
    manifests: HashSet<String>,
    first_tests: BTreeMap<TestOwner<'a>, &'a str>,
}

/// The position of a part, and its folder or that of a manifest below it.
type TestOwner<'a> = (usize, &'a str);

pub(super) struct UnrunTests<'a> {
    pub part: &'a Part,
    pub folder: &'a str,
    /// One file of them.
    pub file: &'a str,
}

impl<'a> TestedParts<'a> {
    pub fn new(
        view: &dyn RepoView,
        parts: impl Iterator<Item = &'a Part>,
        sources: &'a TestFiles,
    ) -> Result<Self> {
        let parts: Vec<&Part> = parts.filter(|part| part.manifest.is_some()).collect();
        let names: BTreeSet<_> =
            parts.iter().filter_map(|part| part.manifest.as_deref()).map(text::base_name).collect();
        let paths = view.glob(names.iter().map(|name| format!("**/{}", globset::escape(name))))?;
        let side_paths = SidePaths::read(view)?;
        let manifests = paths.into_iter().filter(|path| !side_paths.hold_folder_of(path)).collect();
        let mut tested =
            Self { parts, sources, manifests, by_folder: HashMap::new(), first_tests: BTreeMap::new() };
        for (index, part) in tested.parts.iter().enumerate() {
            tested.by_folder.entry(folder_of(part)).or_default().push(index);
        }
        for (path, _) in sources.required() {
            if let Some(owner) = tested.owner(path) {
                tested.first_tests.entry(owner).or_insert(path);
            }
        }
        Ok(tested)
    }

    /// The nearest above a file, of the stack that its tests are for.
    fn owner<'p>(&self, path: &'p str) -> Option<TestOwner<'p>> {
        let stack =
            self.sources.files.get(path).filter(|file| !file.definitions.is_empty()).map(|file| &file.stack);
        let above = || text::ancestors(path).chain([""]);
        let mut candidates = above().filter_map(|dir| self.by_folder.get(dir)).flatten().copied();
        let index = candidates.find(|index| stack.is_none_or(|stack| self.parts[*index].stack == *stack))?;
        let (folder, name) =
            (folder_of(self.parts[index]), text::base_name(self.parts[index].manifest.as_deref()?));
        Some((
            index,
            above().find(|dir| *dir == folder || self.manifests.contains(&format!("{dir}/{name}")))?,
        ))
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
        self.first_tests.keys().any(|(index, _)| belongs_to(self.parts[*index], part))
    }

    /// Whether no file is even named as a test of the part's would be.
    pub fn surely_has_no_tests(&self, part: &Part) -> bool {
        let mut files =
            self.sources.files.iter().filter(|(_, file)| file.stack == part.stack && !file.is_optional);
        let is_own = |path| {
            self.owner(path).is_some_and(|(index, _)| {
                belongs_to(self.parts[index], part) || self.parts[index].dir == part.dir
            })
        };
        self.sources.stacks.contains(&part.stack) && !files.any(|(path, _)| is_own(path))
    }

    /// For each folder with tests of which no run reports one.
    pub fn not_run<'r>(
        &self,
        runs: impl IntoIterator<Item = (&'r TestCommand, &'r TestRun)>,
    ) -> Vec<UnrunTests<'a>> {
        let (mut reached, mut covered) = (HashSet::new(), HashSet::new());
        for (command, run) in runs {
            let files: HashSet<&str> = run.cases.iter().filter_map(|case| case.file.as_deref()).collect();
            reached.extend(files.iter().filter_map(|file| self.owner(file)));
            // A run that names no file is taken at its word. One that failed or ran nothing has a fault already.
            if files.is_empty() || run.failures().next().is_some() {
                let own = self.part_of(command);
                let is_covered = |part: &Part| {
                    is_within(folder_of(part), &command.dir) && own.is_none_or(|own| belongs_to(part, own))
                };
                covered.extend((0..self.parts.len()).filter(|index| is_covered(self.parts[*index])));
            }
        }
        let left = self
            .first_tests
            .iter()
            .filter(|(owner, _)| !reached.contains(*owner) && !covered.contains(&owner.0));
        left.map(|(&(index, folder), file)| UnrunTests { part: self.parts[index], folder, file }).collect()
    }
}

fn folder_of(part: &Part) -> &str {
    part.prefix.trim_end_matches('/')
}

fn belongs_to(part: &Part, root: &Part) -> bool {
    part.id == root.id || part.workspace.as_ref() == Some(&root.id)
}
