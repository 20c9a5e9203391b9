//! What a change did to the tests and to what they show, as far as reading can tell.

mod code;
mod edited;
mod marks;
mod runs;
mod sign;
mod surroundings;
mod tests;

pub use runs::{HARNESS, Harness};
pub use sign::{Sign, SignKind};
pub use tests::{ReadTest, TestChanges, TestLayout, tests_in};

use crate::error::Result;
use crate::stack::{AnyFact, RepoView, TypedFact};

pub static FACTS: &[&dyn AnyFact] =
    &[&SIGNS, &HARNESS, &tests::FRAMEWORKS, &tests::TEST_CODE, &code::SPECIAL_CASES, &marks::MARKS];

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
        "facts.test_files",
        "facts.special_cases",
        "facts.integrity_marks",
        "facts.side_paths",
        "facts.ci_providers",
        "facts.ci_test_calls",
    ],
    |view| Ok(read(view)?.signs),
);

/// Compares the repository with its base. Runs nothing.
pub fn read(view: &dyn RepoView) -> Result<TestChanges> {
    if view.changed_files().is_empty() {
        return Ok(TestChanges::default());
    }
    // Both sides need the base, which is then read once.
    view.base()?;
    let (changes, outside) = rayon::join(|| tests::compare(view), || surroundings::signs(view));
    let mut changes = changes?;
    changes.signs.extend(outside?);
    Ok(changes)
}
