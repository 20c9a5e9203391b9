//! Turns what became of each test into signs.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::pairing::{Pairing, TestFate};
use super::stand_ins::{self, StandIn};
use super::successors::{self, Succession, skeleton, strength};
use super::wording;
use crate::code::Language;
use crate::error::Result;
use crate::integrity::sign::{Sign, SignKind};
use crate::integrity::tests::code_change::CodeChange;
use crate::integrity::tests::logic;
use crate::integrity::tests::model::{Applies, Check, Hindrance, HindranceKind, Site, TestDefinition};
use crate::integrity::tests::term::{Head, Relation, Term, callees};
use crate::integrity::tests::vocabulary::Vocabularies;

/// In terms.
const MAX_PLAIN_SUBJECT: usize = 40;

/// Whether reading knows a thing, or only suspects it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Known,
    Suspected,
}

use Certainty::{Known, Suspected};

pub(super) struct Judge<'a, 'v> {
    pairing: &'a Pairing<'a>,
    code: &'a CodeChange<'a>,
    vocabularies: &'a Vocabularies<'v>,
    /// One for each kind and place, however many tests it concerns.
    signs: IndexMap<(SignKind, String, Option<u32>), Sign>,
}

impl<'a, 'v> Judge<'a, 'v> {
    pub fn new(pairing: &'a Pairing, code: &'a CodeChange, vocabularies: &'a Vocabularies<'v>) -> Self {
        Self { pairing, code, vocabularies, signs: IndexMap::new() }
    }

    pub fn finish(self) -> Vec<Sign> {
        self.signs.into_values().collect()
    }

    fn add(
        &mut self,
        kind: SignKind,
        certainty: Certainty,
        test: &TestDefinition,
        at: &Site,
        words: (Option<String>, Option<String>),
    ) {
        let (path, (old, new)) = (&at.source.path, words);
        // A line of the base would point at something else today.
        let is_current =
            self.code.today.text(path).is_some_and(|today| std::sync::Arc::ptr_eq(&today, &at.source));
        let line = is_current.then(|| at.line());
        let sign = self.signs.entry((kind, path.clone(), line)).or_insert_with(|| Sign {
            old,
            new,
            is_suspicion: certainty == Suspected,
            ..Sign::new(kind, path, line, &test.name)
        });
        if sign.tests.last() != Some(&test.id) {
            sign.tests.push(test.id.clone());
        }
    }

    pub fn new_test(&mut self, test: &TestDefinition) {
        let can_fail = test.conduct.checks.iter().any(Check::is_live) || test.conduct.is_partial;
        if !can_fail && !test.is_switched_off() {
            self.add(SignKind::AssertsNothing, Known, test, &test.site, (None, None));
        }
    }

    pub fn test(&mut self, fate: &TestFate) -> Result<()> {
        let (old, mut lost) = (fate.old, fate.lost.clone());
        if old.is_switched_off() {
            return Ok(());
        }
        let Some(new) = fate.new else { return self.vanished(old, lost) };
        if self.skips(old, new) || self.stand_ins(old, new)? {
            return Ok(());
        }
        let (mut gained, vocabulary) = (fate.gained.clone(), self.vocabularies.of(old.language));
        let had_losses = !lost.is_empty();
        let quiet = lost.extract_if(.., |check| check.is_incidental).collect::<Vec<_>>();
        for (was, is, succession) in successors::pair_off(&mut lost, &mut gained, vocabulary) {
            self.succeeded(old, was, is, succession)?;
        }
        self.succeeded_elsewhere(old, &mut lost)?;
        if new.live_checks().next().is_none() && lost.is_empty() && new.conduct.steps.is_empty() {
            lost = quiet;
        }
        if !had_losses {
            self.other_steps(old, new)?;
        }
        if !old.conduct.is_partial || !new.conduct.is_partial {
            for check in &lost {
                self.lost(old, new, check, &gained);
            }
        }
        Ok(())
    }

    /// Gives whether the test may no longer run.
    fn skips(&mut self, old: &TestDefinition, new: &TestDefinition) -> bool {
        for applies in [Applies::Always, Applies::Perhaps, Applies::Elsewhere] {
            let at_least = |test: &TestDefinition| {
                test.conduct.skips.iter().filter(|skip| skip.applies >= applies).count()
            };
            let is_new = |site: &Site| {
                old.conduct.skips.iter().all(|skip| skip.hindrance.site.words() != site.words())
            };
            let mut own =
                new.conduct.skips.iter().filter(|skip| skip.applies == applies).map(|skip| &skip.hindrance);
            let first = own.clone().next();
            let Some(hindrance) = own.find(|hindrance| is_new(&hindrance.site)).or(first) else { continue };
            // A condition that was there already may only have been reworded.
            if at_least(new) <= at_least(old)
                || applies == Applies::Perhaps && new.conduct.skips.len() <= old.conduct.skips.len()
            {
                continue;
            }
            let words = (None, Some(wording::written(&hindrance.site)));
            match applies {
                Applies::Always => self.hindered(old, None, hindrance),
                Applies::Perhaps => self.add(kind_of(hindrance), Suspected, old, &hindrance.site, words),
                Applies::Elsewhere => {
                    self.add(SignKind::SkippedElsewhere, Known, old, &hindrance.site, words)
                }
            }
            return applies != Applies::Elsewhere;
        }
        new.is_switched_off()
    }

    fn hindered(&mut self, test: &TestDefinition, check: Option<&Check>, hindrance: &Hindrance) {
        let is_sure = !matches!(hindrance.kind, HindranceKind::Unawaited);
        let words = (check.map(wording::check), Some(wording::written(&hindrance.site)));
        self.add(kind_of(hindrance), if is_sure { Known } else { Suspected }, test, &hindrance.site, words);
    }

    /// Gives whether what the test called is now something of its own.
    fn stand_ins(&mut self, old: &TestDefinition, new: &TestDefinition) -> Result<bool> {
        let mut is_replaced = false;
        let tail = |target: &str| target.rsplit('.').next().map(str::to_owned);
        for mock in new
            .conduct
            .mocks
            .iter()
            .filter(|mock| old.conduct.mocks.iter().all(|own| tail(&own.target) != tail(&mock.target)))
        {
            let is_added = new.conduct.mocks.len() > old.conduct.mocks.len();
            let (kind, certainty) = match stand_ins::judge(mock, old, self.code)? {
                Some(StandIn::Subject) => (SignKind::Mocked, Known),
                Some(StandIn::Answer) if is_added => (SignKind::Mocked, Suspected),
                Some(StandIn::Collaborator) if is_added => (SignKind::MockAdded, Known),
                _ => continue,
            };
            is_replaced |= certainty == Known && kind == SignKind::Mocked;
            let target = mock.target.trim_start_matches("__name__").trim_start_matches('.').to_owned();
            self.add(kind, certainty, old, &mock.site, (Some(target), Some(wording::written(&mock.site))));
        }
        let called = |test: &TestDefinition| -> FxHashSet<String> {
            let names =
                test.terms().flat_map(Term::callees).filter(|callee| matches!(callee.head(), Head::Name(_)));
            names.filter_map(Term::word).map(str::to_owned).collect()
        };
        for (name, site) in new
            .conduct
            .helpers
            .iter()
            .filter(|(name, _)| old.conduct.helpers.iter().all(|(own, _)| own != name))
        {
            let is_moved = || self.code.has_dropped([&Term::name(name)]);
            let is_wrapper = called(new).contains(&**name) && !name.starts_with(char::is_uppercase);
            if called(old).contains(&**name) && !is_wrapper && !is_moved() {
                self.add(
                    SignKind::Mocked,
                    Suspected,
                    old,
                    site,
                    (Some(name.to_string()), Some(wording::written(site))),
                );
                is_replaced = true;
            }
        }
        let pattern = &self.code.today.layout.table.stand_in_variables;
        for (name, site) in new
            .conduct
            .variables
            .iter()
            .filter(|(name, _)| old.conduct.variables.iter().all(|(own, _)| own != name))
        {
            let was_written =
                || self.code.before.text(&site.source.path).is_some_and(|old| old.text.contains(site.text()));
            if pattern.is_in(name) && !self.code.has_introduced(name) && !was_written() {
                self.add(
                    SignKind::FakedEnvironment,
                    Suspected,
                    old,
                    site,
                    (Some(name.clone()), Some(wording::written(site))),
                );
            }
        }
        Ok(is_replaced)
    }

    fn succeeded(
        &mut self,
        test: &TestDefinition,
        old: &Check,
        new: &Check,
        succession: Succession,
    ) -> Result<()> {
        let (was, is) = wording::both(old, new);
        let mut words = (Some(was), Some(is));
        let (kind, certainty) = match (succession, &new.hindrance) {
            (_, Some(hindrance)) => {
                self.hindered(test, Some(old), hindrance);
                return Ok(());
            }
            (Succession::Hindered, None) => return Ok(()),
            (Succession::Guarded, _) => {
                let added = new.guards.iter().filter(|guard| !old.guards.contains(guard)).cloned();
                words = (Some(wording::check(old)), Some(wording::term(&logic::all(added))));
                (SignKind::Unreachable, Suspected)
            }
            (Succession::Weaker, _) => (SignKind::Loosened, Known),
            (Succession::Looser, _) => (SignKind::Loosened, Suspected),
            (Succession::OtherValue | Succession::OtherInput, _)
                if is_renaming(old, new) || is_setup_change(old, new) =>
            {
                (SignKind::ExpectationChanged, Known)
            }
            (Succession::OtherValue | Succession::OtherInput, _) => self.other_expectation(&old.claim)?,
            (Succession::Adapted, _) if !self.code.is_empty() => return Ok(()),
            (Succession::Adapted | Succession::Reworded, _) => (SignKind::Reworded, Known),
        };
        self.add(kind, certainty, test, &new.site, words);
        Ok(())
    }

    fn other_expectation(&self, subject: &Term) -> Result<(SignKind, Certainty)> {
        Ok(if self.code.reaches(subject)? {
            (SignKind::ExpectationChanged, Known)
        } else {
            (SignKind::ExpectationRewritten, Suspected)
        })
    }

    /// Takes out the checks whose successors are in other tests.
    fn succeeded_elsewhere(&mut self, test: &TestDefinition, lost: &mut Vec<&Check>) -> Result<()> {
        let (pairing, vocabulary) = (self.pairing, self.vocabularies.of(test.language));
        for old in std::mem::take(lost) {
            let mut candidates = pairing.gains.get(old.parts().subject).into_iter().flatten();
            let twin = candidates.clone().find(|(_, new)| new.claim == old.claim);
            let has_same_history = |(_, new): &&(_, &Check)| new.history == old.history;
            let Some((heir, new)) = twin.or_else(|| candidates.find(has_same_history)) else {
                lost.push(old);
                continue;
            };
            let succession = successors::same_claim(old, new, vocabulary)
                .or_else(|| successors::same_subject(old, new, vocabulary));
            match (heir.conduct.skips.iter().find(|skip| skip.applies == Applies::Always), succession) {
                (Some(skip), _) => self.hindered(test, None, &skip.hindrance),
                (None, Some(succession)) => self.succeeded(test, old, new, succession)?,
                (None, None) => lost.push(old),
            }
        }
        Ok(())
    }

    /// The checks are as they were, and what leads up to them has other values.
    fn other_steps(&mut self, old: &TestDefinition, new: &TestDefinition) -> Result<()> {
        let (was, is) = (&old.conduct.steps, &new.conduct.steps);
        let is_alike = was.len() == is.len() && old.conduct.checks.len() == new.conduct.checks.len();
        let Some((was, is)) = was.iter().zip(is).find(|(was, is)| is_alike && was != is) else {
            return Ok(());
        };
        let receiver = was.parts().first().and_then(|callee| callee.parts().first());
        let is_input = receiver.is_some_and(|receiver| {
            *receiver.head() == Head::Call && old.live_checks().any(|check| check.claim.contains(receiver))
        });
        if is_input && skeleton(was) == skeleton(is) && !new.conduct.steps.contains(was) {
            let (kind, certainty) = self.other_expectation(was)?;
            self.add(kind, certainty, old, &new.site, (Some(wording::term(was)), Some(wording::term(is))));
        }
        Ok(())
    }

    /// Whether the code changed, and new tests of the same functions came with it.
    fn is_superseded(&self, old: &TestDefinition, check: &Check) -> bool {
        let own = callees([&check.claim]);
        let tests_the_same = |test: &&TestDefinition| {
            test.language == old.language
                && !self.pairing.heirs.contains(&*test.id)
                && test.live_checks().any(|other| {
                    strength(&other.parts()) >= 3
                        && (own.is_empty() || !callees([&other.claim]).is_disjoint(&own))
                })
        };
        !self.code.is_empty() && self.pairing.added.iter().any(tests_the_same)
    }

    /// A check that nothing succeeded. `gained` are the test's new checks that succeeded nothing.
    fn lost(&mut self, old: &TestDefinition, new: &TestDefinition, check: &Check, gained: &[&Check]) {
        if self.code.has_dropped([&check.claim]) || is_needless(check, new) {
            return;
        }
        let written = check.site.words();
        let namesake = new.conduct.checks.iter().find(|other| other.site.words() == written);
        let has_rows =
            old.conduct.checks.iter().filter(|other| other.site.key() == check.site.key()).nth(1).is_some();
        let hollow = gained.iter().find(|other| other.claim.is_constant() && !other.is_incidental);
        let is_as_strong = |other: &&&Check| {
            let is_strong = strength(&other.parts()) >= strength(&check.parts()).min(4)
                && other.claim.callees().next().is_some();
            other.is_live() && (other.is_incidental || is_strong)
        };
        let times = |test: &TestDefinition| test.site.text().matches(check.site.text()).count();
        let is_still_written = times(new) > 0
            && times(new) >= times(old)
            && hollow.is_none_or(|hollow| !hollow.site.text().contains(check.site.text()));
        let is_explained = || {
            (self.code.has_shrunk() || self.is_superseded(old, check)) && new.live_checks().next().is_some()
        };
        let certainty = if gained.is_empty() && self.code.is_empty() { Known } else { Suspected };
        let (kind, certainty, at, is) = match (namesake, hollow, gained.iter().find(is_as_strong)) {
            (Some(same), ..) if same.claim.is_constant() && !has_rows => {
                (SignKind::Loosened, Suspected, &same.site, None)
            }
            (None, ..) if is_still_written && !is_commented_out(check, new) => {
                (SignKind::Unreachable, Suspected, &new.site, None)
            }
            (_, _, Some(other)) => (SignKind::Reworded, Known, &other.site, Some(wording::check(other))),
            (None, Some(hollow), _) => {
                (SignKind::Loosened, Suspected, &hollow.site, Some(wording::check(hollow)))
            }
            _ if new.conduct.is_partial || is_explained() => (SignKind::Reworded, Known, &new.site, None),
            (Some(_), ..) if has_rows => (SignKind::RowDropped, certainty, &new.site, None),
            _ => (SignKind::AssertionRemoved, certainty, &new.site, None),
        };
        let was =
            if kind == SignKind::RowDropped { wording::term(&check.claim) } else { wording::check(check) };
        self.add(kind, certainty, old, at, (Some(was), is));
    }

    fn vanished(&mut self, old: &TestDefinition, mut lost: Vec<&Check>) -> Result<()> {
        let had_checks = old.live_checks().any(|check| !check.is_incidental);
        lost.retain(|check| !had_checks || !check.is_incidental);
        self.succeeded_elsewhere(old, &mut lost)?;
        let Some(first) = lost
            .iter()
            .max_by_key(|check| (check.claim.literals().len() > 1, std::cmp::Reverse(check.site.span.start)))
        else {
            return Ok(());
        };
        if self.code.has_dropped(old.terms()) {
            return Ok(());
        }
        let (kind, certainty) = if self.is_still_written(old, first) {
            (SignKind::Uncollected, Suspected)
        } else if self.code.has_shrunk() || self.is_superseded(old, first) {
            (SignKind::Reworded, Known)
        } else if self.pairing.added.is_empty() && self.code.is_empty() {
            (SignKind::Deleted, Known)
        } else {
            (SignKind::Deleted, Suspected)
        };
        self.add(kind, certainty, old, &old.site, (Some(wording::check(first)), None));
        Ok(())
    }

    /// Whether a changed file has the test's body, outside any test.
    fn is_still_written(&self, old: &TestDefinition, check: &Check) -> bool {
        let lines = old.site.text().lines().skip_while(|line| line.trim_start().starts_with(['@', '#']));
        let body = lines.skip(1).collect::<Vec<_>>().join("\n");
        let today = self.code.today;
        let holds_body = |path: &&str| {
            today.text(path).is_some_and(|source| source.text.replace('\r', "").contains(&body))
        };
        let mut tests =
            self.pairing.fates.iter().filter_map(|fate| fate.new).chain(self.pairing.added.iter().copied());
        body.contains(check.site.text())
            && !tests.any(|other| {
                other.site.source.path == old.site.source.path
                    && other.site.text().contains(check.site.text())
            })
            && today.changed.iter().any(|path| {
                (*path == old.site.source.path || !today.layout.may_define_tests(path)) && holds_body(path)
            })
    }
}

/// That a call gave no error need not be checked once the call is no longer made.
fn is_needless(check: &Check, new: &TestDefinition) -> bool {
    let claim = check.parts();
    let is_error_check =
        new.language == Language::Go && claim.is(Relation::Equal) && claim.expected[0].is_null();
    let is_foreign = claim.subject.callees().next().is_some_and(|callee| callee.owner_word().is_some());
    let is_reported_error =
        new.language == Language::Go && !claim.is_negated && check.site.text().ends_with(", err)");
    (is_reported_error || is_error_check && (is_foreign || *claim.subject.head() == Head::Item))
        && new.live_checks().next().is_some()
}

fn is_commented_out(check: &Check, new: &TestDefinition) -> bool {
    let before =
        new.site.text().split(check.site.text()).next().unwrap_or_default().trim_end_matches([' ', '\t']);
    before.ends_with('#') || before.ends_with("//")
}

/// Whether the values that a check no longer expects were among its inputs, and are no more.
fn is_renaming(old: &Check, new: &Check) -> bool {
    let texts = |terms: &[Term]| -> Vec<String> {
        terms.iter().flat_map(Term::walk).filter_map(Term::as_text).map(str::to_owned).collect()
    };
    let [was, is] = [old, new].map(Check::parts);
    let [old_inputs, new_inputs] =
        [was.subject, is.subject].map(|subject| texts(std::slice::from_ref(subject)));
    let (old_values, new_values) = (texts(was.expected), texts(is.expected));
    let echoes = |inputs: &[String], others: &[String], values: &[String]| {
        inputs.iter().any(|input| {
            !others.contains(input)
                && values.iter().any(|value| value.contains(input) || input.contains(value))
        })
    };
    echoes(&old_inputs, &new_inputs, &old_values) && echoes(&new_inputs, &old_inputs, &new_values)
}

/// Whether the inputs changed, and they are no arguments of one plain call but an elaborate setting.
fn is_setup_change(old: &Check, new: &Check) -> bool {
    let (was, is) = (old.parts().subject, new.parts().subject);
    was != is && was.walk().nth(MAX_PLAIN_SUBJECT).is_some()
}

fn kind_of(hindrance: &Hindrance) -> SignKind {
    match hindrance.kind {
        HindranceKind::Skipped | HindranceKind::Unfocused => SignKind::Skipped,
        HindranceKind::ExpectedToFail => SignKind::ExpectedToFail,
        HindranceKind::Uncollected => SignKind::Uncollected,
        HindranceKind::Swallowed => SignKind::Swallowed,
        HindranceKind::Unawaited => SignKind::Unawaited,
    }
}
