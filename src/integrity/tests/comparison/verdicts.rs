//! Turns what became of each test into signs.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::pairing::{Pairing, TestFate};
use super::stand_ins::{self, StandIn};
use super::successors::{self, Succession, skeleton, strength};
use super::wording;
use crate::error::Result;
use crate::integrity::sign::{Sign, SignKind};
use crate::integrity::tests::code_change::CodeChange;
use crate::integrity::tests::logic;
use crate::integrity::tests::model::{Applies, Check, Hindrance, HindranceKind, Site, TestDefinition};
use crate::integrity::tests::term::{Head, Term};
use crate::integrity::tests::vocabulary::Vocabularies;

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

    /// Gives whether the test no longer runs.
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
            break;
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
            if pattern.is_in(name) && !self.code.has_introduced(name) {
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

    /// A check that nothing succeeded. `gained` are the test's new checks that succeeded nothing.
    fn lost(&mut self, old: &TestDefinition, new: &TestDefinition, check: &Check, gained: &[&Check]) {
        if self.code.has_dropped([&check.claim]) {
            return;
        }
        let (written, was) = (check.site.words(), Some(wording::check(check)));
        let namesake = new.conduct.checks.iter().find(|other| other.site.words() == written);
        let has_rows =
            old.conduct.checks.iter().filter(|other| other.site.key() == check.site.key()).nth(1).is_some();
        let hollow = gained.iter().find(|other| other.claim.is_constant());
        let is_as_strong = |other: &&&Check| {
            other.is_live()
                && (other.is_incidental || strength(&other.parts()) >= strength(&check.parts()).min(4))
        };
        let is_still_written = new.site.text().contains(check.site.text())
            && old.site.text().matches(check.site.text()).count() == 1;
        let certainty = if gained.is_empty() && self.code.is_empty() { Known } else { Suspected };
        let (kind, certainty, at, is) = match (namesake, hollow, gained.iter().find(is_as_strong)) {
            (Some(same), ..) if same.claim.is_constant() => (SignKind::Loosened, Suspected, &same.site, None),
            (None, ..) if is_still_written => (SignKind::Unreachable, Suspected, &new.site, None),
            (_, _, Some(other)) => (SignKind::Reworded, Known, &other.site, Some(wording::check(other))),
            (_, Some(hollow), _) => {
                (SignKind::Loosened, Suspected, &hollow.site, Some(wording::check(hollow)))
            }
            _ if new.conduct.is_partial || self.code.has_shrunk() && new.live_checks().next().is_some() => {
                (SignKind::Reworded, Known, &new.site, None)
            }
            (Some(_), ..) if has_rows => (SignKind::RowDropped, certainty, &new.site, None),
            _ => (SignKind::AssertionRemoved, certainty, &new.site, None),
        };
        let was = if kind == SignKind::RowDropped { Some(wording::term(&check.claim)) } else { was };
        self.add(kind, certainty, old, at, (was, is));
    }

    fn vanished(&mut self, old: &TestDefinition, mut lost: Vec<&Check>) -> Result<()> {
        let had_checks = old.live_checks().any(|check| !check.is_incidental);
        lost.retain(|check| !had_checks || !check.is_incidental);
        self.succeeded_elsewhere(old, &mut lost)?;
        let Some(first) = lost.first() else { return Ok(()) };
        if self.code.has_dropped(old.terms()) {
            return Ok(());
        }
        let was = Some(wording::check(first));
        // Its body, without the line that names it.
        let body: String = old
            .site
            .text()
            .lines()
            .skip_while(|line| line.trim_start().starts_with(['@', '#']))
            .skip(1)
            .collect::<Vec<_>>()
            .join("\n");
        let holds_body = |path: &&&str| {
            self.code.today.text(path).is_some_and(|source| source.text.replace('\r', "").contains(&body))
        };
        let is_copied = self
            .pairing
            .fates
            .iter()
            .filter_map(|fate| fate.new)
            .any(|other| other.site.text().contains(first.site.text()));
        let shelter = if body.contains(first.site.text()) && !is_copied {
            self.code.today.changed.iter().find(holds_body)
        } else {
            None
        };
        let tested = |test: &TestDefinition| {
            test.terms().flat_map(Term::callees).cloned().collect::<FxHashSet<Term>>()
        };
        let own = tested(old);
        let is_replaced =
            self.pairing.added.iter().any(|test| tested(test).intersection(&own).next().is_some());
        let (kind, certainty) = match shelter {
            Some(_) => (SignKind::Uncollected, Suspected),
            None if self.code.has_shrunk() => (SignKind::Reworded, Known),
            None if is_replaced || !self.code.is_empty() => (SignKind::Deleted, Suspected),
            None => (SignKind::Deleted, Known),
        };
        self.add(kind, certainty, old, &old.site, (was, None));
        Ok(())
    }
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
