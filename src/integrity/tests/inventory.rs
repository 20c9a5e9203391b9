//! The tests of the files that a change concerns, at the base and today.

use std::cell::LazyCell;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::interpreter::{FoundTest, Interpreter};
use super::layout::{TestLayout, first_inline_test, has_inline_tests};
use super::model::TestDefinition;
use super::sources::{Module, TestSources};
use super::surroundings::{Affected, DEFINERS, Piece, identifiers, pieces};
use super::table::FRAMEWORKS;
use super::vocabulary::Vocabularies;
use crate::code::{Language, TooComplex};
use crate::error::Result;
use crate::stack::RepoView;
use crate::text;

/// How many unchanged test files are followed for one changed helper, and among how many they are sought.
const MAX_DEPENDENTS: usize = 5;
const MAX_SEARCHED: usize = 500;

#[derive(Default)]
pub(super) struct Inventory {
    pub before: Vec<TestDefinition>,
    pub today: Vec<TestDefinition>,
    /// Tests that are as they were, in files where others are not.
    pub untouched: Vec<TestDefinition>,
    /// Test files of the base that can no longer be read.
    pub unread: Vec<(String, TooComplex)>,
    /// Changed files of test code that define no test.
    helpers: Vec<String>,
}

impl Inventory {
    pub fn take(before: &TestSources, today: &TestSources, vocabularies: &Vocabularies) -> Self {
        let of_files = |paths: Vec<&str>| {
            paths
                .into_par_iter()
                .map(|path| Self::of_file(path, before, today, vocabularies))
                .reduce(Self::default, Self::plus)
        };
        let is_code = |path: &&str| {
            Language::of_path(path).is_some()
                && !today.layout.is_vendored(path)
                && !has_same_inline_tests(path, before, today)
        };
        let changed = of_files(today.changed.iter().copied().filter(is_code).collect());
        // Most changes need no list of the other tests, which costs much in a large repository.
        let others = LazyCell::new(|| today.unchanged_test_files());
        let mut dependents: Vec<&str> =
            changed.helpers.iter().flat_map(|helper| dependents(helper, &others, before, today)).collect();
        dependents.sort_unstable();
        dependents.dedup();
        let unchanged = of_files(dependents);
        let mut all = changed.plus(unchanged);
        all.untouched.extend(all.doubles(&|| &others, today, vocabularies));
        all
    }

    /// The tests of unchanged files that are named as one that has gone, which may have been their double.
    fn doubles<'a>(
        &self,
        others: &dyn Fn() -> &'a Vec<String>,
        today: &TestSources,
        vocabularies: &Vocabularies,
    ) -> Vec<TestDefinition> {
        let [old_ids, new_ids] = [&self.before, &self.today]
            .map(|tests| tests.iter().map(|test| &*test.id).collect::<FxHashSet<_>>());
        let added = self.today.iter().filter(|test| !old_ids.contains(&*test.id));
        let moved: FxHashSet<&str> = added.map(TestDefinition::own_name).collect();
        let gone = self
            .before
            .iter()
            .filter(|test| !new_ids.contains(&*test.id))
            .map(TestDefinition::own_name)
            .filter(|name| !moved.contains(name));
        let gone: Vec<&str> = gone.take(MAX_DEPENDENTS * 4).collect();
        if gone.is_empty() {
            return Vec::new();
        }
        let paths: Vec<&str> = others().iter().map(String::as_str).take(MAX_SEARCHED).collect();
        let names_one = |path: &&str| {
            today.text(path).is_some_and(|source| gone.iter().any(|name| source.text.contains(name)))
        };
        let paths: Vec<&str> = paths.into_par_iter().filter(names_one).collect();
        let follow = |path: &str| {
            FileTests::of(path, today, vocabularies).follow(|id| gone.iter().any(|name| id.ends_with(name)))
        };
        paths.into_par_iter().take(MAX_DEPENDENTS).flat_map_iter(follow).collect()
    }

    fn plus(mut self, other: Self) -> Self {
        self.before.extend(other.before);
        self.today.extend(other.today);
        self.untouched.extend(other.untouched);
        self.unread.extend(other.unread);
        self.helpers.extend(other.helpers);
        self
    }

    fn of_file(path: &str, before: &TestSources, today: &TestSources, vocabularies: &Vocabularies) -> Self {
        let (mut old, mut new) = rayon::join(
            || FileTests::of(path, before, vocabularies),
            || FileTests::of(path, today, vocabularies),
        );
        let mut inventory = Self::default();
        if old.found.is_empty()
            && new.found.is_empty()
            && today.layout.is_test_file(path)
            && !today.layout.is_foreign(path)
        {
            inventory.helpers.push(path.to_owned());
        }
        if let Some(limit) = new.exceeded().or(old.exceeded()) {
            inventory.unread.extend(before.text(path).map(|_| (path.to_owned(), limit)));
            return inventory;
        }
        let (mut old_pieces, mut new_pieces) = (old.pieces(), new.pieces());
        for helper in today.changed.iter().filter(|other| **other != path && !new.found.is_empty()) {
            if today.layout.is_test_file(helper) && may_use(path, helper, today) {
                let of = |sources: &TestSources| {
                    sources
                        .module(helper)
                        .map(|module| pieces(&module, &[], vocabularies.of(module.language)))
                };
                old_pieces.extend(of(before).unwrap_or_default());
                new_pieces.extend(of(today).unwrap_or_default());
            }
        }
        let is_alike = old.interpreter.as_ref().map(Interpreter::ambience)
            == new.interpreter.as_ref().map(Interpreter::ambience);
        let affected = if is_alike { Affected::between(&old_pieces, &new_pieces) } else { Affected::All };
        let texts: FxHashMap<&str, &str> =
            old.found.iter().map(|test| (&*test.id, test.site.text())).collect();
        let is_quiet = |test: &&FoundTest| {
            texts.get(&*test.id) == Some(&test.site.text()) && !affected.includes(test.site.text())
        };
        let quiet: FxHashSet<String> =
            new.found.iter().filter(is_quiet).map(|test| test.id.clone()).collect();
        let (old_tests, new_tests) =
            rayon::join(|| old.follow(|id| !quiet.contains(id)), || new.follow(|id| !quiet.contains(id)));
        let ids: FxHashSet<&str> = new_tests.iter().map(|test| &*test.id).collect();
        if old_tests.iter().any(|old| !ids.contains(&*old.id)) {
            inventory.untouched = new.follow(|id| quiet.contains(id));
        }
        Self { before: old_tests, today: new_tests, ..inventory }
    }
}

/// All tests of these files as they are now. A file that is missing gives none.
pub(super) fn read_tests(
    view: &dyn RepoView,
    paths: &[impl AsRef<str> + Sync],
) -> Result<Vec<TestDefinition>> {
    let (layout, frameworks) = (TestLayout::of(view)?, view.get(&FRAMEWORKS)?);
    let (vocabularies, sources) = (Vocabularies::new(&frameworks), TestSources::new(view, &layout, &[])?);
    let tests = paths
        .par_iter()
        .flat_map_iter(|path| FileTests::of(path.as_ref(), &sources, &vocabularies).follow(|_| true));
    let tests = tests.collect();
    sources.finish()?;
    Ok(tests)
}

/// The tests of one file in one state, found but not yet followed.
#[derive(Default)]
struct FileTests<'a> {
    interpreter: Option<Interpreter<'a>>,
    found: Vec<FoundTest>,
    module: Option<Arc<Module>>,
}

impl<'a> FileTests<'a> {
    fn of(path: &str, sources: &'a TestSources<'a>, vocabularies: &'a Vocabularies) -> Self {
        let module = if sources.layout.may_define_tests(path) { sources.module(path) } else { None };
        let Some(module) = module else { return Self::default() };
        let (interpreter, found) = Interpreter::discover(sources, vocabularies.of(module.language), &module);
        Self { interpreter: Some(interpreter), found, module: Some(module) }
    }

    fn exceeded(&self) -> Option<TooComplex> {
        self.module.as_ref()?.exceeded
    }

    fn pieces(&self) -> Vec<Piece> {
        let (Some(module), Some(interpreter)) = (&self.module, &self.interpreter) else { return Vec::new() };
        let own = self.found.iter().filter(|test| test.site.source.path == module.source.path);
        pieces(module, &own.map(|test| test.site.span.range()).collect::<Vec<_>>(), interpreter.vocabulary)
    }

    fn follow(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<TestDefinition> {
        let Some(interpreter) = &mut self.interpreter else { return Vec::new() };
        self.found.iter().filter(|test| is_wanted(&test.id)).map(|test| interpreter.follow(test)).collect()
    }
}

/// Spares parsing a Rust file in which only the code above the tests changed.
fn has_same_inline_tests(path: &str, before: &TestSources, today: &TestSources) -> bool {
    let tail = |sources: &TestSources| {
        let source = sources.text(path)?;
        let start = first_inline_test(&source.text)?;
        Some(source.text[source.text[..start].rfind("\n}").unwrap_or(0)..].to_owned())
    };
    has_inline_tests(path) && !today.layout.is_test_file(path) && tail(before) == tail(today)
}

fn may_use(test: &str, helper: &str, today: &TestSources) -> bool {
    if Language::of_path(test).map(Language::family) != Language::of_path(helper).map(Language::family) {
        return false;
    }
    if test.ends_with(".go") {
        return text::dir_name(test) == text::dir_name(helper);
    }
    let name = match text::stem(helper) {
        "index" | "mod" | "__init__" => text::base_name(text::dir_name(helper)),
        stem => stem,
    };
    today.setup_files(test).any(|setup| setup == helper)
        || today.text(test).is_some_and(|source| source.text.contains(name))
}

/// The unchanged test files that a change to a helper is likeliest to bear on.
fn dependents<'a>(
    helper: &str,
    others: &'a [String],
    before: &TestSources,
    today: &TestSources,
) -> Vec<&'a str> {
    let [old, new] = [before, today].map(|sources| sources.text(helper));
    let [old, new] = [&old, &new].map(|source| source.as_ref().map_or("", |source| &source.text));
    let is_setup = today.layout.table.setup.globs.matches(helper);
    let words: FxHashSet<&str> =
        touched_words(old, new, is_setup).chain(touched_words(new, old, is_setup)).collect();
    let mut paths: Vec<&str> = others.iter().map(String::as_str).collect();
    paths.sort_by_key(|path| !path.starts_with(text::dir_name(helper)));
    paths.truncate(if words.is_empty() { 0 } else { MAX_SEARCHED });
    let mentioned = |path: &'a str| {
        let source = if may_use(path, helper, today) { today.text(path) } else { None }?;
        let own: FxHashSet<&str> =
            identifiers(&source.text).filter_map(|word| words.get(word).copied()).collect();
        (is_setup || !own.is_empty()).then_some((path, own, source.text.len()))
    };
    let mut users: Vec<_> = paths.into_par_iter().filter_map(mentioned).collect();
    let mut spread = FxHashMap::<&str, usize>::default();
    for word in users.iter().flat_map(|(_, own, _)| own) {
        *spread.entry(word).or_default() += 1;
    }
    // A word that few files share says most. Among equals, a small file costs least.
    users.sort_by_cached_key(|(_, own, size)| {
        (own.iter().map(|word| spread[word]).min().unwrap_or(usize::MAX), *size)
    });
    users.into_iter().take(MAX_DEPENDENTS).map(|(path, ..)| path).collect()
}

/// The names defined around the lines that only `text` has, and with `whole_lines` all words of those lines.
fn touched_words<'t>(text: &'t str, other: &str, whole_lines: bool) -> impl Iterator<Item = &'t str> {
    let mut counts = FxHashMap::<&str, isize>::default();
    for line in other.lines() {
        *counts.entry(line.trim_end()).or_default() += 1;
    }
    let (mut words, mut around) = (Vec::new(), Vec::<(usize, &str)>::new());
    for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        let indent = line.len() - line.trim_start().len();
        let defined = identifiers(line).skip_while(|word| !DEFINERS.contains(word)).nth(1);
        around.retain(|(outer, _)| *outer < indent || defined.is_none() && *outer == indent);
        around.extend(defined.map(|name| (indent, name)));
        if counts.get_mut(line).is_none_or(|count| std::mem::replace(count, *count - 1) <= 0) {
            words.extend(around.iter().take(2).map(|(_, name)| *name));
            words.extend(identifiers(line).filter(|_| whole_lines));
        }
    }
    words.into_iter()
}
