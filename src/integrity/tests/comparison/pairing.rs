//! Pairs the base's tests with today's, and finds the checks that nothing makes any more.

use rustc_hash::{FxHashMap, FxHashSet};

use super::implication::Premises;
use super::losses::Difference;
use crate::integrity::tests::inventory::Inventory;
use crate::integrity::tests::model::{Check, TestDefinition};
use crate::integrity::tests::surroundings::identifiers;
use crate::integrity::tests::term::{Term, callees};
use crate::integrity::tests::vocabulary::Vocabularies;

/// The share of their words that two tests must have in common, for one to be the other under a new name.
const MIN_LIKENESS: f64 = 0.55;
/// Likeness is worked out for at most so many pairs.
const MAX_PAIRS: usize = 40_000;

pub(super) struct Pairing<'a> {
    pub fates: Vec<TestFate<'a>>,
    /// Those whose ids are new.
    pub added: Vec<&'a TestDefinition>,
    /// The ids of those that are tests of the base under other names.
    pub heirs: FxHashSet<&'a str>,
    /// What any test checks today and did not before, live or not, by subject.
    pub gains: FxHashMap<&'a Term, Vec<(&'a TestDefinition, &'a Check)>>,
}

pub(super) struct TestFate<'a> {
    pub old: &'a TestDefinition,
    /// The same test today, perhaps under another id.
    pub new: Option<&'a TestDefinition>,
    /// Checks that no test of today implies.
    pub lost: Vec<&'a Check>,
    pub gained: Vec<&'a Check>,
    has_other_checks: bool,
}

impl<'a> TestFate<'a> {
    fn new(old: &'a TestDefinition, new: Option<&'a TestDefinition>) -> Self {
        let Difference { lost, gained } = Difference::between(old, new);
        Self { old, new, has_other_checks: !lost.is_empty() || !gained.is_empty(), lost, gained }
    }

    pub fn has_changed(&self) -> bool {
        let differs = |new: &TestDefinition| {
            !self.old.site.text().split_whitespace().eq(new.site.text().split_whitespace())
                || self.old.conduct.skips.len() != new.conduct.skips.len()
        };
        self.has_other_checks || self.new.is_none_or(differs)
    }
}

impl<'a> Pairing<'a> {
    pub fn of(inventory: &'a Inventory, vocabularies: &Vocabularies) -> Self {
        let by_id: FxHashMap<&str, &TestDefinition> =
            inventory.today.iter().map(|test| (&*test.id, test)).collect();
        let known: FxHashSet<&str> = inventory.before.iter().map(|test| &*test.id).collect();
        let added: Vec<&TestDefinition> =
            inventory.today.iter().filter(|test| !known.contains(&*test.id)).collect();
        let mut fates: Vec<TestFate> =
            inventory.before.iter().map(|old| TestFate::new(old, by_id.get(&*old.id).copied())).collect();

        let of_added = added.iter().flat_map(|test| test.conduct.checks.iter().map(|check| (*test, check)));
        let of_kept = fates.iter().filter_map(|fate| Some((fate.new?, &fate.gained)));
        let fresh: Vec<_> = of_added
            .chain(of_kept.flat_map(|(test, gained)| gained.iter().map(move |check| (test, *check))))
            .collect();
        let cover = Cover::new(inventory, &fresh);
        let mut gains = FxHashMap::<_, Vec<_>>::default();
        for (test, check) in fresh {
            gains.entry(check.parts().subject).or_default().push((test, check));
        }

        // What has only moved here from another test takes no check's place.
        let moved: FxHashSet<&Term> =
            fates.iter().flat_map(|fate| &fate.lost).map(|check| &check.claim).collect();
        find_renamed(&mut fates, &added);
        for fate in fates.iter_mut().filter(|fate| !fate.lost.is_empty()) {
            fate.gained.retain(|check| {
                !check.is_live()
                    || !moved.contains(&check.claim)
                    || fate.lost.iter().any(|own| own.claim == check.claim)
            });
            let vocabulary = vocabularies.of(fate.old.language);
            let live = fate.new.into_iter().flat_map(TestDefinition::live_checks);
            let own: Premises =
                live.filter(|check| check.guards.is_empty()).map(|check| &check.claim).collect();
            fate.lost.retain(|check| {
                !cover.has(check)
                    && !own.imply(&check.claim, vocabulary)
                    && !cover.premises.imply(&check.claim, vocabulary)
            });
        }
        let heirs = fates.iter().filter_map(|fate| Some(&*fate.new?.id)).collect();
        Self { fates, added, heirs, gains }
    }
}

/// The checks of today that can stand for one that a test has lost.
struct Cover<'a> {
    /// New ones, each with the fewest guards that it has anywhere.
    fresh: FxHashMap<&'a Term, usize>,
    /// All, with the steps before them: an old check elsewhere stands in only for its exact double.
    doubles: FxHashSet<(&'a Term, u64, usize)>,
    premises: Premises<'a>,
}

impl<'a> Cover<'a> {
    fn new(inventory: &'a Inventory, fresh: &[(&'a TestDefinition, &'a Check)]) -> Self {
        let live = || {
            fresh
                .iter()
                .filter(|(test, check)| check.is_live() && !test.is_switched_off())
                .map(|(_, check)| *check)
        };
        let all = inventory.today.iter().chain(&inventory.untouched).flat_map(TestDefinition::live_checks);
        let mut fewest = FxHashMap::<&Term, usize>::default();
        for check in live() {
            let guards = fewest.entry(&check.claim).or_insert(usize::MAX);
            *guards = check.guards.len().min(*guards);
        }
        Self {
            fresh: fewest,
            doubles: all.map(|check| (&check.claim, check.history, check.guards.len())).collect(),
            premises: live().filter(|check| check.guards.is_empty()).map(|check| &check.claim).collect(),
        }
    }

    fn has(&self, check: &Check) -> bool {
        self.fresh.get(&check.claim).is_some_and(|guards| *guards <= check.guards.len())
            || self.doubles.contains(&(&check.claim, check.history, check.guards.len()))
    }
}

/// Gives tests whose ids are gone their heirs among the added ones: by name first, then by likeness.
fn find_renamed<'a>(fates: &mut [TestFate<'a>], added: &[&'a TestDefinition]) {
    let words = |test: &'a TestDefinition| identifiers(test.site.text()).collect::<FxHashSet<&str>>();
    let mut orphans: Vec<usize> = (0..fates.len()).filter(|index| fates[*index].new.is_none()).collect();
    if orphans.is_empty() {
        return;
    }
    let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
    for (index, test) in added.iter().enumerate() {
        by_name.entry(test.own_name()).or_default().push(index);
    }
    let heirs: Vec<_> = added.iter().map(|test| (words(test), callees(test.terms()))).collect();
    let (is_exhaustive, mut pairs) = (orphans.len() * added.len() <= MAX_PAIRS, Vec::new());
    for orphan in orphans.drain(..) {
        let (own, namesakes) = (words(fates[orphan].old), by_name.get(fates[orphan].old.own_name()));
        let candidates: Vec<usize> = if is_exhaustive {
            (0..added.len()).collect()
        } else {
            namesakes.into_iter().flatten().copied().take(8).collect()
        };
        let old = fates[orphan].old;
        let called = callees(old.terms());
        for heir in candidates.into_iter().filter(|heir| added[*heir].language == old.language) {
            let is_neighbour = added[heir].site.source.path == old.site.source.path;
            if !is_neighbour && called.is_disjoint(&heirs[heir].1) {
                continue;
            }
            let shared = own.intersection(&heirs[heir].0).count() as f64;
            let is_namesake = namesakes.is_some_and(|all| all.contains(&heir));
            let likeness =
                shared / ((own.len() + heirs[heir].0.len()) as f64 - shared) + f64::from(is_namesake);
            if likeness >= MIN_LIKENESS {
                pairs.push((likeness, orphan, heir));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut taken = FxHashSet::default();
    for (_, orphan, heir) in pairs {
        if fates[orphan].new.is_none() && taken.insert(heir) {
            fates[orphan] = TestFate::new(fates[orphan].old, Some(added[heir]));
        }
    }
}
