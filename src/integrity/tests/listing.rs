//! The tests that files define, with what receipts and challenges must know of each.

use std::ops::Range;

use super::inventory::read_tests;
use super::model::TestDefinition;
use crate::error::Result;
use crate::stack::RepoView;
use crate::text;

const DIGEST_DIGITS: usize = 12;

pub struct ReadTest {
    /// As a run gives it, without the parameters of a row.
    pub id: String,
    pub path: String,
    pub range: Range<usize>,
    pub is_off: bool,
    pub may_be_skipped: bool,
    /// Reading has followed all of it, and nothing can fail it.
    pub checks_nothing: bool,
    /// Of its source without its name and layout, so the same after a rename or a move, and in every version.
    pub digest: String,
}

/// A file that is missing gives none.
pub fn tests_in(view: &dyn RepoView, paths: &[&str]) -> Result<Vec<ReadTest>> {
    Ok(read_tests(view, paths)?.iter().map(ReadTest::of).collect())
}

impl ReadTest {
    fn of(test: &TestDefinition) -> Self {
        let mut source = test.site.text().replacen(&test.name, "", 1).replace('\'', "\"");
        source.retain(|letter| !letter.is_whitespace() && !matches!(letter, ',' | ';'));
        Self {
            id: test.id.clone(),
            path: test.site.source.path.clone(),
            range: test.site.span.range(),
            is_off: test.is_switched_off(),
            may_be_skipped: !test.conduct.skips.is_empty(),
            checks_nothing: !test.is_switched_off()
                && !test.conduct.is_partial
                && test.live_checks().next().is_none(),
            digest: text::sha256(source.as_bytes())[..DIGEST_DIGITS].to_owned(),
        }
    }
}
