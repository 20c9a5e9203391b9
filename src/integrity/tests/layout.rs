//! Which files, and which parts of files, are test code.

use std::ops::Range;
use std::sync::Arc;

use super::syntax::inline_test_ranges;
use super::table::{TEST_CODE, TestCodeTable};
use crate::code::{Language, SourceFile};
use crate::error::Result;
use crate::pattern::Globs;
use crate::stack::{RepoView, invalid};
use crate::testing;

pub struct TestLayout {
    pub(super) table: Arc<TestCodeTable>,
    /// The files in which runners look for tests.
    collected: Globs,
    foreign: Globs,
    vendored: Globs,
}

impl TestLayout {
    pub fn of(view: &dyn RepoView) -> Result<Self> {
        let sets = &view.settings().path_sets;
        let table = view.get(&TEST_CODE)?;
        let collected_globs = [testing::test_file_globs(view)?, table.tests.clone()].concat();
        Ok(Self {
            table,
            collected: Globs::new(&collected_globs).map_err(invalid)?,
            vendored: Globs::new(sets.get("vendored").into_iter().flatten()).map_err(invalid)?,
            foreign: testing::foreign_paths(view)?,
        })
    }

    /// Whether all of a file is there for tests: a test, a helper, a mock, an input or a snapshot.
    pub fn is_test_file(&self, path: &str) -> bool {
        let TestCodeTable { support, setup, snapshots, .. } = &*self.table;
        [support, setup, snapshots].iter().any(|kind| kind.globs.matches(path))
            || !has_inline_tests(path) && self.collected.matches(path)
    }

    pub fn test_ranges(&self, path: &str, text: &str) -> Vec<Range<usize>> {
        if self.is_test_file(path) {
            return Vec::from_iter(Some(0..text.len()));
        }
        if !has_inline_tests(path) || first_inline_test(text).is_none() {
            return Vec::new();
        }
        SourceFile::parse(Language::Rust, text).map(|source| inline_test_ranges(&source)).unwrap_or_default()
    }

    pub(in crate::integrity) fn is_foreign(&self, path: &str) -> bool {
        self.foreign.matches(path)
    }

    pub(super) fn is_vendored(&self, path: &str) -> bool {
        self.vendored.matches(path)
    }

    /// Every file that a runner would take tests from, in order.
    pub(super) fn list(&self, view: &dyn RepoView) -> Result<Vec<String>> {
        let mut paths = view.files(&self.collected)?;
        paths.retain(|path| Language::of_path(path).is_some() && !self.foreign.matches(path));
        paths.sort_unstable();
        Ok(paths)
    }

    /// Whether a runner would take tests from it, in a language that can be read.
    pub(super) fn may_define_tests(&self, path: &str) -> bool {
        Language::of_path(path).is_some() && self.collected.matches(path) && !self.foreign.matches(path)
    }
}

pub(super) fn has_inline_tests(path: &str) -> bool {
    Language::of_path(path) == Some(Language::Rust)
}

/// Where a Rust file first shows a sign of tests.
pub(super) fn first_inline_test(text: &str) -> Option<usize> {
    ["test]", "(test", "test(", "mod test"].iter().filter_map(|sign| text.find(sign)).min()
}
