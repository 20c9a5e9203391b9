//! What judging a test has at hand, and the signs that it gathers.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::pairing::Pairing;
use super::successors::strength;
use crate::integrity::sign::{Sign, SignKind};
use crate::integrity::tests::code_change::CodeChange;
use crate::integrity::tests::model::{Site, TestDefinition};
use crate::integrity::tests::term::callees;
use crate::integrity::tests::vocabulary::Vocabularies;

/// Whether reading knows a thing, or only suspects it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    Known,
    Suspected,
}

pub(super) struct Judge<'a, 'v> {
    pub pairing: &'a Pairing<'a>,
    pub code: &'a CodeChange<'a>,
    /// What the tests that are really new call in their checks.
    pub newly_tested: FxHashSet<&'a str>,
    pub vocabularies: &'a Vocabularies<'v>,
    /// One for each kind and place, however many tests it concerns.
    signs: IndexMap<(SignKind, String, Option<u32>), Sign>,
}

impl<'a, 'v> Judge<'a, 'v> {
    pub fn new(pairing: &'a Pairing, code: &'a CodeChange, vocabularies: &'a Vocabularies<'v>) -> Self {
        let fresh = pairing.added.iter().filter(|test| !pairing.heirs.contains(&*test.id));
        let telling = fresh.flat_map(|test| test.live_checks()).filter(|check| strength(&check.parts()) >= 3);
        let newly_tested = callees(telling.map(|check| &check.claim));
        Self { pairing, code, newly_tested, vocabularies, signs: IndexMap::new() }
    }

    pub fn finish(self) -> Vec<Sign> {
        self.signs.into_values().collect()
    }

    /// `words` are the old and the new.
    pub fn add(
        &mut self,
        kind: SignKind,
        certainty: Certainty,
        test: &TestDefinition,
        at: &Site,
        words: (Option<String>, Option<String>),
    ) {
        let (path, (old, new)) = (&at.source.path, words);
        // A line of the base would point at something else today.
        let is_current = self.code.today.text(path).is_some_and(|today| Arc::ptr_eq(&today, &at.source));
        let line = is_current.then(|| at.line());
        let sign = self.signs.entry((kind, path.clone(), line)).or_insert_with(|| Sign {
            old,
            new,
            is_suspicion: certainty == Certainty::Suspected,
            ..Sign::new(kind, path, line, &test.name)
        });
        if sign.tests.last() != Some(&test.id) {
            sign.tests.push(test.id.clone());
        }
    }
}
