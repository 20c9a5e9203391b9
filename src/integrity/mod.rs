//! What a change did to the tests and to what they show, as far as reading can tell.

mod runs;
mod sign;
mod tests;

pub use runs::{HARNESS, Harness};
pub use sign::{Sign, SignKind};
pub use tests::{ReadTest, TestChanges, TestLayout, tests_in};

use crate::error::Result;
use crate::stack::{AnyFact, RepoView, TypedFact};

pub static FACTS: &[&dyn AnyFact] = &[&SIGNS, &HARNESS, &tests::FRAMEWORKS, &tests::TEST_CODE];

pub static SIGNS: TypedFact<Vec<Sign>> = TypedFact::computed(
    "integrity",
    &[
        "changes",
        "path_sets",
        "facts.test_harness",
        "facts.test_sources",
        "facts.test_code",
        "facts.test_syntax",
        "facts.stub_table",
    ],
    |view| Ok(read(view)?.signs),
);

/// Compares the repository with its base. Runs nothing.
pub fn read(view: &dyn RepoView) -> Result<TestChanges> {
    if view.changed_files().is_empty() {
        return Ok(TestChanges::default());
    }
    tests::compare(view)
}
