//! The test code of one state of the repository, read and lowered once, when first needed.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::layout::{TestLayout, first_inline_test, has_inline_tests};
use super::model::SourceText;
use super::syntax::{Node, inline_test_ranges, lower_file};
use crate::code::{Language, SourceFile, TooComplex};
use crate::error::{Error, Result};
use crate::stack::{RepoView, below};
use crate::text;

pub(super) struct Module {
    pub source: Arc<SourceText>,
    pub language: Language,
    pub statements: Vec<Node>,
    /// Where the tests are, in a file that holds production code too.
    pub inline_tests: Vec<Range<usize>>,
    pub exceeded: Option<TooComplex>,
}

/// Values that are each worked out once, while other threads work out others.
struct Memo<T>(Mutex<FxHashMap<String, Arc<OnceLock<T>>>>);

pub(super) struct TestSources<'a> {
    pub view: &'a dyn RepoView,
    pub layout: &'a TestLayout,
    /// In order.
    pub changed: &'a [&'a str],
    /// Today's sources, if these are the base's. They serve for the files that did not change.
    today: Option<&'a TestSources<'a>>,
    /// The files that runners load by themselves, in either state.
    setups: Arc<[String]>,
    texts: Memo<Option<Arc<SourceText>>>,
    modules: Memo<Option<Arc<Module>>>,
    packages: Memo<Arc<FxHashMap<String, String>>>,
    failure: Mutex<Option<Error>>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        let cell =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key.to_owned()).or_default().clone();
        cell.get_or_init(make).clone()
    }
}

impl<'a> TestSources<'a> {
    pub fn new(view: &'a dyn RepoView, layout: &'a TestLayout, changed: &'a [&'a str]) -> Result<Self> {
        let globs = &layout.table.setup.globs;
        let mut setups = view.files(globs)?;
        setups.extend(changed.iter().filter(|path| globs.matches(path)).map(|path| (*path).to_owned()));
        setups.retain(|path| !layout.is_vendored(path));
        setups.sort_unstable();
        setups.dedup();
        let (texts, modules, packages, failure) = Default::default();
        Ok(Self {
            view,
            layout,
            changed,
            today: None,
            setups: setups.into(),
            texts,
            modules,
            packages,
            failure,
        })
    }

    pub fn at_base(&'a self, view: &'a dyn RepoView) -> Self {
        let (texts, modules, packages, failure) = Default::default();
        Self {
            view,
            today: Some(self),
            setups: self.setups.clone(),
            texts,
            modules,
            packages,
            failure,
            ..*self
        }
    }

    /// What cannot be read is taken as missing, until `finish` reports it.
    fn or_missing<T: Default>(&self, read: Result<T>) -> T {
        read.unwrap_or_else(|error| {
            self.failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            T::default()
        })
    }

    /// The files that define tests and did not change, in order.
    pub fn unchanged_test_files(&self) -> Vec<String> {
        let mut paths = self.or_missing(self.layout.list(self.view));
        paths.retain(|path| !self.has_changed(path) && self.layout.is_test_file(path));
        paths
    }

    /// The first file that could not be read.
    pub fn finish(&self) -> Result<()> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    pub fn has_changed(&self, path: &str) -> bool {
        self.changed.binary_search(&path).is_ok()
    }

    fn shared(&self, path: &str) -> Option<&Self> {
        if self.has_changed(path) { None } else { self.today }
    }

    pub fn text(&self, path: &str) -> Option<Arc<SourceText>> {
        if let Some(today) = self.shared(path) {
            return today.text(path);
        }
        self.texts.get(path, || Some(Arc::new(SourceText::new(path, self.or_missing(self.view.read(path))?))))
    }

    pub fn module(&self, path: &str) -> Option<Arc<Module>> {
        if let Some(today) = self.shared(path) {
            return today.module(path);
        }
        self.modules.get(path, || {
            let (language, source) = (Language::of_path(path)?, self.text(path)?);
            let is_mixed = has_inline_tests(path) && !self.layout.is_test_file(path);
            if is_mixed && first_inline_test(&source.text).is_none() {
                return None;
            }
            let (statements, inline_tests, exceeded) = match SourceFile::parse(language, &source.text) {
                Ok(parsed) if is_mixed => (lower_file(&parsed, false), inline_test_ranges(&parsed), None),
                Ok(parsed) => (lower_file(&parsed, true), Vec::new(), None),
                Err(limit) => (Vec::new(), Vec::new(), Some(limit)),
            };
            Some(Arc::new(Module { source, language, statements, inline_tests, exceeded }))
        })
    }

    /// Whether a file of test code is at this path.
    pub fn has_test_file(&self, path: &str) -> bool {
        (self.has_changed(path) || self.or_missing(self.today.unwrap_or(self).view.exists(path)))
            && self.layout.is_test_file(path)
            && !self.layout.is_vendored(path)
            && self.text(path).is_some()
    }

    /// The files that runners load before this one, nearest first.
    pub fn setup_files(&self, test: &str) -> impl Iterator<Item = &str> + use<'_> {
        let applies = |setup: &&str| {
            let is_kin = Language::of_path(setup).map(Language::family)
                == Language::of_path(test).map(Language::family);
            is_kin
                && *setup != test
                && text::ancestors(test).chain([""]).any(|folder| folder == reach_of_setup(setup))
        };
        let mut found: Vec<&str> = self.setups.iter().map(String::as_str).filter(applies).collect();
        found.sort_by_key(|setup| std::cmp::Reverse(setup.len()));
        found.into_iter()
    }

    /// For each name that the test files of a Go package declare, its file. A method's starts with a dot.
    pub fn package(&self, folder: &str) -> Arc<FxHashMap<String, String>> {
        self.packages.get(folder, || {
            let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
            let listed = self.or_missing(self.today.unwrap_or(self).view.glob(below(&prefix, ["*_test.go"])));
            let paths = listed.iter().map(String::as_str).chain(self.changed.iter().copied());
            let mut own: Vec<&str> =
                paths.filter(|path| path.ends_with("_test.go") && text::dir_name(path) == folder).collect();
            own.sort_unstable();
            let mut names = FxHashMap::default();
            for source in own.into_iter().filter_map(|path| self.text(path)) {
                names.extend(
                    source.text.lines().filter_map(go_declaration).map(|name| (name, source.path.clone())),
                );
            }
            Arc::new(names)
        })
    }
}

/// The folder to whose tests a setup file applies. A JavaScript one serves its whole package.
fn reach_of_setup(setup: &str) -> &str {
    let folder = text::dir_name(setup);
    let is_shared = !setup.ends_with(".py")
        && matches!(text::base_name(folder), "test" | "tests" | "__tests__" | "src" | "config");
    if is_shared { text::dir_name(folder) } else { folder }
}

fn go_declaration(line: &str) -> Option<String> {
    let rest = ["func ", "var ", "const "].iter().find_map(|keyword| line.strip_prefix(keyword))?;
    let (dot, rest) = match rest.strip_prefix('(') {
        Some(receiver) => (".", receiver.split_once(") ")?.1),
        None => ("", rest),
    };
    Some(format!("{dot}{}", rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?))
}
