//! The files that hold tests, and where each defines them.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde::Serialize;

use super::tables::{LANGUAGES, TestLanguage};
use crate::error::Result;
use crate::pattern::Globs;
use crate::stack::{RepoView, TypedFact, invalid};
use crate::template::Value;
use crate::text::{self, Lines};

pub(super) static TEST_FILES: TypedFact<TestFiles> =
    TypedFact::computed_and_shown("test_files", &["facts.test_sources", "path_sets"], read, |found| {
        found.required().map(|(path, _)| Value::from(path)).collect()
    });

/// For tests that no manifest gives a command.
pub(super) static LOOSE_COMMANDS: TypedFact<Vec<LooseCommand>> =
    TypedFact::computed("loose_test_commands", &["facts.test_sources", "facts.test_files"], loose_commands);

/// Has the fields of a part that the rules on tests read.
#[derive(Debug, Serialize)]
pub(super) struct LooseCommand {
    stack: String,
    dir: &'static str,
    test: String,
}

fn loose_commands(view: &dyn RepoView) -> Result<Vec<LooseCommand>> {
    let (found, mut commands) = (view.get(&TEST_FILES)?, Vec::new());
    for (stack, language) in view.get(&LANGUAGES)?.iter() {
        let own = || found.required().map(|(_, file)| file).filter(|file| file.stack == *stack);
        for candidate in &language.without_manifest {
            let fits =
                |file: &TestFile| candidate.if_text.as_ref().is_none_or(|pattern| pattern.is_in(&file.text));
            if own().any(fits) && (candidate.if_file.is_none() || !view.glob(&candidate.if_file)?.is_empty())
            {
                commands.push(LooseCommand { stack: stack.clone(), dir: ".", test: candidate.run.clone() });
                break;
            }
        }
    }
    Ok(commands)
}

#[derive(Debug, Default)]
pub(super) struct TestFiles {
    /// By path from the root.
    pub files: BTreeMap<String, TestFile>,
    /// The stacks whose tests are known when seen.
    pub stacks: Vec<String>,
    /// The folder of each Go module, by its import path.
    pub go_modules: HashMap<String, String>,
}

#[derive(Debug)]
pub(super) struct TestFile {
    /// Its key in `test_sources`.
    pub stack: String,
    /// Whether "Tests pass" can hold while no test of its part has run.
    pub is_optional: bool,
    /// It defines no test, and asserts as it runs.
    pub is_asserting_script: bool,
    pub text: String,
    /// By name, in order.
    pub definitions: HashMap<String, Vec<TestDefinition>>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct TestDefinition {
    pub offset: usize,
    pub line: u32,
    pub is_expected_to_fail: bool,
}

impl TestFiles {
    /// Those that define a test that is the project's own.
    pub fn required(&self) -> impl Iterator<Item = (&str, &TestFile)> {
        let files = self.files.iter().map(|(path, file)| (path.as_str(), file));
        files.filter(|(_, file)| !file.is_optional && !file.definitions.is_empty())
    }
}

/// The globs of the files in which tests are defined, for the stacks whose definitions are known.
pub fn test_file_globs(view: &dyn RepoView) -> Result<Vec<String>> {
    let languages = view.get(&LANGUAGES)?;
    let known = languages.values().filter(|language| language.defines.is_some());
    Ok(known.flat_map(|language| language.files.iter().cloned()).collect())
}

/// A fact that calls this rests on `facts.test_files`.
pub fn files_that_define_tests(view: &dyn RepoView) -> Result<Vec<String>> {
    Ok(view.get(&TEST_FILES)?.required().map(|(path, _)| path.to_owned()).collect())
}

/// Whether a path lies in a folder, where `.` and the empty text are the root.
pub(super) fn is_within(path: &str, dir: &str) -> bool {
    matches!(dir, "" | ".")
        || path.strip_prefix(dir).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// What is somebody else's, or a test's input.
pub fn foreign_paths(view: &dyn RepoView) -> Result<Globs> {
    let sets = &view.settings().path_sets;
    Globs::new(["vendored", "fixtures", "templates"].iter().filter_map(|name| sets.get(*name)).flatten())
        .map_err(invalid)
}

fn read(view: &dyn RepoView) -> Result<TestFiles> {
    let foreign = foreign_paths(view)?;
    let mut found = TestFiles::default();
    // The first language that claims a file has it.
    for (stack, language) in view.get(&LANGUAGES)?.iter().rev() {
        found.stacks.push(stack.clone());
        let paths = view.glob(language.files.iter())?;
        if paths.is_empty() {
            continue;
        }
        let own = Globs::covering(language.optional.iter()).map_err(invalid)?;
        let examine = |path: String| {
            let is_optional = foreign.matches(&path) || own.matches(&path) || own.covers(&path);
            Ok(view.read(&path)?.map(|text| (TestFile::examine(stack, language, is_optional, text), path)))
        };
        let files: Vec<_> = paths.into_par_iter().map(examine).collect::<Result<_>>()?;
        found.files.extend(files.into_iter().flatten().map(|(file, path)| (path, file)));
    }
    for path in view.glob(["**/go.mod"])? {
        let manifest = view.read(&path)?.unwrap_or_default();
        let module =
            manifest.lines().find_map(|line| line.trim().strip_prefix("module")?.split_whitespace().next());
        if let Some(module) = module {
            found
                .go_modules
                .entry(module.trim_matches('"').to_owned())
                .or_insert(text::dir_name(&path).to_owned());
        }
    }
    Ok(found)
}

impl TestFile {
    fn examine(stack: &str, language: &TestLanguage, is_optional: bool, text: String) -> Self {
        let mut definitions = HashMap::<String, Vec<TestDefinition>>::new();
        let mut lines = Lines::new(text.as_bytes());
        for (whole, name) in language.defines.iter().flat_map(|defines| defines.spans(&text)) {
            let is_expected_to_fail =
                language.expected_failure.as_ref().is_some_and(|mark| mark.is_in(&text[whole]));
            let definition = TestDefinition {
                offset: name.start,
                line: lines.position(name.start).line,
                is_expected_to_fail,
            };
            definitions.entry(text[name].to_owned()).or_default().push(definition);
        }
        let is_asserting_script =
            definitions.is_empty() && language.asserts.as_ref().is_some_and(|asserts| asserts.is_in(&text));
        Self { stack: stack.to_owned(), is_optional, is_asserting_script, text, definitions }
    }
}
