//! The tests of the base, compared with today's.
//!
//! `syntax` lowers test code to one tree. `interpreter` follows it, and gives each test as the checks that it makes,
//! which are `term`s. `inventory` does that for the files that a change concerns, and `comparison` asks whether each
//! of the base's checks is still implied.

mod code_change;
mod comparison;
mod examples;
mod folding;
mod interpreter;
mod inventory;
mod layout;
mod listing;
mod logic;
mod model;
mod snapshots;
mod sources;
mod surroundings;
mod syntax;
mod table;
mod term;
mod vocabulary;

pub use examples::{Example, examples, test_files};
pub use layout::TestLayout;
pub use listing::{ReadTest, tests_in};
pub use syntax::{Literal, literal_of};
pub(super) use table::{FRAMEWORKS, TEST_CODE};

use code_change::CodeChange;
use inventory::Inventory;
use sources::TestSources;
use vocabulary::Vocabularies;

use super::sign::Sign;
use crate::error::Result;
use crate::stack::RepoView;

#[derive(Debug, Default)]
pub struct TestChanges {
    pub signs: Vec<Sign>,
    /// Ids as a run gives them, without the parameters of rows and the names of Go's subtests.
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub changed: Vec<String>,
}

pub fn compare(view: &dyn RepoView) -> Result<TestChanges> {
    let layout = TestLayout::of(view)?;
    let mut changed: Vec<&str> = view.changed_files().iter().map(|file| file.path.as_str()).collect();
    changed.sort_unstable();
    let concerns_tests = |path: &&str| layout.is_test_file(path) || layout.may_define_tests(path);
    let base = if changed.iter().any(concerns_tests) { view.base()? } else { None };
    let Some(base) = base else { return Ok(TestChanges::default()) };
    let frameworks = view.get(&FRAMEWORKS)?;
    let vocabularies = Vocabularies::new(&frameworks);
    let today = TestSources::new(view, &layout, &changed)?;
    let before = today.at_base(&*base);
    let code = CodeChange::new(&before, &today);
    let mut changes =
        comparison::compare(&Inventory::take(&before, &today, &vocabularies), &code, &vocabularies)?;
    changes.signs.extend(snapshots::changes(&before, &today, &code));
    before.finish()?;
    today.finish()?;
    Ok(changes)
}
