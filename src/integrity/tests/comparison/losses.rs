//! The checks that one test lost and gained.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::integrity::tests::model::{Check, TestDefinition};
use crate::integrity::tests::term::Term;

pub(super) struct Difference<'a> {
    pub lost: Vec<&'a Check>,
    /// With those that cannot fail the test.
    pub gained: Vec<&'a Check>,
}

/// What makes two checks the same check.
type Identity<'a> = (&'a Term, bool, usize);

fn identity<'a>(test: &TestDefinition, check: &'a Check) -> Identity<'a> {
    (&check.claim, check.hindrance.is_none() && !test.is_switched_off(), check.guards.len())
}

impl<'a> Difference<'a> {
    /// Equal claims are told apart by the steps before them, and those that are left are paired in order.
    pub fn between(old: &'a TestDefinition, new: Option<&'a TestDefinition>) -> Self {
        let exact = |test, check: &'a Check| {
            (identity(test, check), check.history, check.claim.is_constant().then(|| check.site.words()))
        };
        let distinct = |test: &'a TestDefinition| {
            let mut seen = FxHashSet::default();
            let checks: Vec<&Check> =
                test.conduct.checks.iter().filter(|check| seen.insert(exact(test, check))).collect();
            (checks, seen)
        };
        let (mut lost, had) = distinct(old);
        let Some(new) = new else {
            lost.retain(|check| check.is_live() && !old.is_switched_off());
            return Self { lost, gained: Vec::new() };
        };
        let (mut gained, has) = distinct(new);
        lost.retain(|check| check.is_live() && !old.is_switched_off() && !has.contains(&exact(old, check)));
        gained.retain(|check| !had.contains(&exact(new, check)));
        let mut open = FxHashMap::<&Term, Vec<usize>>::default();
        for (index, check) in gained.iter().enumerate().rev().filter(|(_, check)| identity(new, check).1) {
            open.entry(&check.claim).or_default().push(index);
        }
        let mut used = FxHashSet::default();
        lost.retain(|check| {
            let twins = open.get_mut(&check.claim);
            let twin =
                twins.and_then(|twins| twins.pop_if(|twin| gained[*twin].guards.len() <= check.guards.len()));
            used.extend(twin);
            twin.is_none()
        });
        let gained = gained
            .into_iter()
            .enumerate()
            .filter(|(index, _)| !used.contains(index))
            .map(|(_, check)| check)
            .collect();
        Self { lost, gained }
    }
}
