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
use crate::testing::file_of;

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
    |view| Ok(read(view)?.signs.into_iter().map(Sign::by_reading_alone).collect()),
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
    // A new option comes with a new test that sets it.
    let has_new_test = |path: &str| changes.added.iter().any(|id| file_of(id) == path);
    let is_tested_option =
        |sign: &Sign| sign.kind == SignKind::Switched && sign.old.as_deref().is_some_and(has_new_test);
    let outside: Vec<Sign> = outside?.into_iter().filter(|sign| !is_tested_option(sign)).collect();
    changes.signs.extend(outside);
    Ok(changes)
}
