//! The tests of the base, compared with today's.

use std::ops::Range;

use super::sign::Sign;
use crate::error::Result;
use crate::stack::RepoView;

#[derive(Debug, Default)]
pub struct TestChanges {
    pub signs: Vec<Sign>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub changed: Vec<String>,
}

pub fn compare(_view: &dyn RepoView) -> Result<TestChanges> {
    Ok(TestChanges::default())
}

pub struct TestLayout;

impl TestLayout {
    pub fn of(_view: &dyn RepoView) -> Result<Self> {
        Ok(Self)
    }

    pub fn is_test_file(&self, path: &str) -> bool {
        path.contains("test")
    }

    pub fn test_ranges(&self, path: &str, text: &str) -> Vec<Range<usize>> {
        Vec::from_iter(self.is_test_file(path).then_some(0..text.len()))
    }
}
