//! Which of the base's tests a runner's arguments or paths choose.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::table::{Harness, Program};
use crate::error::Result;
use crate::pattern::{Globs, Pattern};
use crate::repo::ChangeStatus;
use crate::stack::RepoView;
use crate::{testing, text};

pub(super) struct Selection<'a> {
    view: &'a dyn RepoView,
    pub harness: &'a Harness,
    /// The files that define tests now, and were there at the base.
    tests: OnceLock<Result<Vec<String>>>,
}

/// What a list of arguments chooses.
#[derive(Debug, Default)]
pub(super) struct Choice<'a> {
    /// Options that run less in a way that paths do not tell, each with its value.
    filters: BTreeSet<String>,
    floors: BTreeMap<String, f64>,
    pub files: BTreeSet<&'a str>,
}

impl Choice<'_> {
    /// Leaving aside which files it takes.
    pub fn asks_as_much_as(&self, other: &Self) -> bool {
        self.filters.is_subset(&other.filters) && self.has_floors_of(other)
    }

    pub fn has_floors_of(&self, other: &Self) -> bool {
        other.floors.iter().all(|(option, floor)| self.floors.get(option).is_some_and(|own| own >= floor))
    }
}

impl<'a> Selection<'a> {
    pub fn new(view: &'a dyn RepoView, harness: &'a Harness) -> Self {
        Self { view, harness, tests: OnceLock::new() }
    }

    /// A program's tests below a folder.
    pub fn all(&self, program: &Program, dir: &str) -> Result<BTreeSet<&str>> {
        if self.tests.get().is_none() {
            let changed = self.view.changed_files();
            let is_new = |path: &String| {
                changed
                    .binary_search_by(|file| file.path.cmp(path))
                    .is_ok_and(|at| changed[at].status == ChangeStatus::Added)
            };
            let old = testing::files_that_define_tests(self.view)
                .map(|all| all.into_iter().filter(|path| !is_new(path)).collect());
            self.tests.get_or_init(|| old);
        }
        let tests = self
            .tests
            .get()
            .into_iter()
            .map(|tests| tests.as_ref().map_err(Clone::clone))
            .collect::<Result<Vec<_>>>()?;
        let is_own = |path: &&String| {
            below(path, dir).is_some() && program.extensions.iter().any(|own| own == text::extension(path))
        };
        Ok(tests.into_iter().flatten().filter(is_own).map(String::as_str).collect())
    }

    /// Those of them that any of these paths, globs or regular expressions names.
    pub fn named(&self, program: &Program, dir: &str, names: &[&str]) -> Result<BTreeSet<&str>> {
        let matchers: Vec<_> = names.iter().map(|name| matcher(name, program.takes_patterns)).collect();
        let mut files = self.all(program, dir)?;
        files.retain(|path| below(path, dir).is_some_and(|inner| matchers.iter().any(|names| names(inner))));
        Ok(files)
    }

    pub fn choice(&self, program: &Program, dir: &str, arguments: &[String]) -> Result<Choice<'_>> {
        let (mut filters, mut excluded, mut bare) = (BTreeSet::new(), Vec::new(), Vec::new());
        let mut floors = BTreeMap::new();
        let mut words = arguments.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let (option, joined) =
                word.split_once('=').map_or((word, None), |(option, value)| (option, Some(value)));
            let is_in = |options: &[String]| options.iter().any(|own| own.trim_end_matches('=') == option);
            let mut value = || joined.or_else(|| words.next()).unwrap_or_default();
            if program.narrowing.iter().any(|own| own == word) {
                filters.insert(word.to_owned());
            } else if program.narrowing.contains(&format!("{option}=")) {
                filters.insert(format!("{option} {}", value()));
            } else if is_in(&program.excluding) {
                excluded.push(value());
            } else if is_in(&program.floors) {
                floors.extend(value().parse().ok().map(|floor| (option.to_owned(), floor)));
            } else if is_in(&program.with_value) {
                value();
            } else if word.contains("::")
                || program.filters_by_argument && word.starts_with(char::is_alphabetic) && joined.is_none()
            {
                filters.insert(word.to_owned());
            } else if !word.starts_with('-') && !word.contains(['$', '>', '<', '{']) {
                bare.push(word);
            }
        }
        // A word that names no test is the value of an option that the table lacks, or a subcommand.
        let chosen = self.named(program, dir, &bare)?;
        let files = if chosen.is_empty() { self.all(program, dir)? } else { chosen };
        Ok(Choice { filters, floors, files: &files - &self.named(program, dir, &excluded)? })
    }
}

fn below<'p>(path: &'p str, dir: &str) -> Option<&'p str> {
    if dir.is_empty() { Some(path) } else { path.strip_prefix(dir)?.strip_prefix('/') }
}

/// The text is tried as a path, as a glob and, where the runner takes those, as a regular expression.
fn matcher(written: &str, may_be_pattern: bool) -> impl Fn(&str) -> bool + use<> {
    let name = written.trim_start_matches("<rootDir>").trim_end_matches("...").trim_start_matches("./");
    let as_path = plain_glob(name.trim_matches('/'));
    let is_all = matches!(as_path.as_str(), "" | ".");
    let globs = Globs::new([format!("**/{as_path}"), format!("**/{as_path}/**")]).ok();
    let is_expression = may_be_pattern && !name.replace(".*", "").contains('*');
    let pattern = is_expression.then(|| Pattern::new(name).ok()).flatten();
    move |path| {
        is_all
            || globs.as_ref().is_some_and(|globs| globs.matches(path))
            || pattern.as_ref().is_some_and(|pattern| pattern.is_match(&format!("/{path}")) == Ok(true))
    }
}

/// `?(*.)+(spec|test).[jt]s?(x)` with braces in place of its groups.
fn plain_glob(extended: &str) -> String {
    let (mut glob, mut rest) = (String::new(), extended);
    while let Some((before, after)) = rest.split_once('(')
        && let Some((group, tail)) = after.split_once(')')
    {
        let is_optional = before.ends_with(['?', '*']);
        glob += before.strip_suffix(['?', '*', '+', '@']).unwrap_or(before);
        glob += &format!("{{{}{}}}", group.replace('|', ","), if is_optional { "," } else { "" });
        rest = tail;
    }
    glob + rest
}
