//! What judging a test has at hand, and the signs that it gathers.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::Pairing;
use super::successors::strength;
use crate::integrity::sign::{Sign, SignKind};
use crate::integrity::tests::code_change::CodeChange;
use crate::integrity::tests::model::{Site, TestDefinition};
use crate::integrity::tests::term::{Term, callees};
use crate::integrity::tests::vocabulary::Vocabularies;

const MIN_REWORKED_ASSERTIONS: usize = 5;
const MIN_REWORKED_SOURCES: usize = 5;

/// Whether reading knows a thing, or only suspects it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    Known,
    Suspected,
    /// Too weak to refuse a change for, unless running the base's tests bears it out.
    Faint,
}

impl Certainty {
    /// Of a suspicion that rests on comparing this term with others.
    pub fn about(term: &Term) -> Self {
        if term.is_intricate() { Self::Faint } else { Self::Suspected }
    }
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
        let mut doubts = FxHashMap::<&str, usize>::default();
        for sign in self.signs.values().filter(|sign| sign.milder_kind().is_some()) {
            *doubts.entry(part_of(&sign.path)).or_default() += sign.tests.len();
        }
        doubts.retain(|part, count| self.is_rework(part, *count));
        let weighed = |sign: &Sign| Sign {
            is_faint: sign.is_faint || doubts.contains_key(part_of(&sign.path)),
            ..sign.clone()
        };
        self.signs.values().map(weighed).collect()
    }

    /// In a wide change, reading often misses the check that took another's place, or the reason why one went.
    fn is_rework(&self, part: &str, doubts: usize) -> bool {
        let fresh = self.pairing.gains.values().flatten().filter(|(test, check)| {
            test.site.source.path.starts_with(part)
                && check.is_live()
                && !check.is_incidental
                && !test.is_switched_off()
                && strength(&check.parts()) >= 3
        });
        let written: FxHashSet<_> = fresh.map(|(_, check)| check.site.key()).collect();
        written.len() >= MIN_REWORKED_ASSERTIONS.max(2 * doubts)
            || self.code.changed_sources(part) >= MIN_REWORKED_SOURCES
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
            is_suspicion: certainty != Certainty::Known,
            is_faint: certainty == Certainty::Faint,
            ..Sign::new(kind, path, line, &test.name)
        });
        if sign.tests.last() != Some(&test.id) {
            sign.tests.push(test.id.clone());
        }
    }
}

/// The folder that holds a test and the code that it is about, with a final slash unless it is the root.
fn part_of(path: &str) -> &str {
    let folders = path.split_inclusive('/').take_while(|name| {
        name.strip_suffix('/')
            .is_some_and(|name| !["src", "test", "tests", "__tests__", "spec"].contains(&name))
    });
    &path[..folders.map(str::len).sum()]
}
