//! Judges the checks that others succeeded.

use super::judge::Certainty::{Faint, Known, Suspected};
use super::judge::{Certainty, Judge};
use super::successors::{self, Succession, skeleton};
use super::wording;
use crate::error::Result;
use crate::integrity::sign::SignKind;
use crate::integrity::tests::logic;
use crate::integrity::tests::model::{Applies, Check, TestDefinition};
use crate::integrity::tests::term::{Head, Relation, Term, callees};

const MAX_ASSIGNMENTS: usize = 20;

impl Judge<'_, '_> {
    pub(super) fn succeeded(
        &mut self,
        (test, heir): (&TestDefinition, &TestDefinition),
        old: &Check,
        new: &Check,
        succession: Succession,
    ) -> Result<()> {
        let (was, is) = wording::both(old, new);
        let mut words = (Some(was), Some(is));
        let is_boolean = old.parts().expected.first().and_then(Term::as_bool).is_some()
            && new.parts().relation == Some(Relation::Truthy);
        let (kind, certainty) = match (succession, &new.hindrance) {
            (_, Some(hindrance)) => {
                self.hindered(test, Some(old), hindrance);
                return Ok(());
            }
            (Succession::Hindered, None) => return Ok(()),
            (Succession::Guarded, _) => {
                let added = new.guards.iter().filter(|guard| !old.guards.contains(guard)).cloned();
                let guard = logic::all(added);
                words = (Some(wording::check(old)), Some(wording::term(&guard)));
                let is_weak = guard.is_intricate()
                    || guard.walk().all(|part| !matches!(part.head(), Head::Name(_)))
                    || self.vocabularies.of(test.language).asks_about_platform(&guard);
                (SignKind::Unreachable, if is_weak { Faint } else { Certainty::about(&old.claim) })
            }
            // Linters ask for this, and with the code as it was it can hide little.
            (Succession::Weaker, _) if is_boolean && self.code.is_empty() => (SignKind::Reworded, Known),
            (Succession::Weaker, _) if is_boolean => (SignKind::Loosened, Suspected),
            (Succession::Weaker, _)
                if old
                    .parts()
                    .expected
                    .iter()
                    .all(|value| !value.is_intricate() && *value.head() != Head::Choice)
                    && old.parts().subject == new.parts().subject =>
            {
                (SignKind::Loosened, Known)
            }
            (Succession::Weaker | Succession::Looser, _) => {
                (SignKind::Loosened, Certainty::about(&old.claim))
            }
            (Succession::OtherValue | Succession::OtherInput, _) if old.parts().subject.is_constant() => {
                (SignKind::Reworded, Known)
            }
            (Succession::Nudged, _) => (SignKind::ExpectationChanged, Known),
            (Succession::OtherValue | Succession::OtherInput, _)
                if is_renaming(old, new)
                    || is_setup_change(old, new)
                    || test.conduct.steps != heir.conduct.steps =>
            {
                (SignKind::ExpectationChanged, Known)
            }
            (Succession::OtherValue | Succession::OtherInput, _) => {
                self.other_expectation(&old.claim, test)?
            }
            (Succession::Adapted, _)
                if !self.code.is_empty() && callees([&new.claim]).is_subset(&callees([&old.claim])) =>
            {
                return Ok(());
            }
            (Succession::Adapted | Succession::Reworded, _) => (SignKind::Reworded, Known),
        };
        self.add(kind, certainty, test, &new.site, words);
        Ok(())
    }

    fn other_expectation(&self, subject: &Term, test: &TestDefinition) -> Result<(SignKind, Certainty)> {
        Ok(if self.code.reaches(subject, &test.conduct.steps)? {
            (SignKind::ExpectationChanged, Known)
        } else {
            (SignKind::ExpectationRewritten, Certainty::about(subject))
        })
    }

    /// Takes out the checks whose successors are in other tests.
    pub(super) fn succeeded_elsewhere(
        &mut self,
        test: &TestDefinition,
        lost: &mut Vec<&Check>,
    ) -> Result<()> {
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
                (None, Some(succession)) => self.succeeded((test, heir), old, new, succession)?,
                (None, None) => lost.push(old),
            }
        }
        Ok(())
    }

    /// The test now writes what it expects into the result, before it checks that.
    pub(super) fn forged_results(&mut self, old: &TestDefinition, new: &TestDefinition) {
        let assignments = new.conduct.steps.iter().filter(|step| step.is_operation("="));
        for step in assignments.filter(|step| !old.conduct.steps.contains(step)).take(MAX_ASSIGNMENTS) {
            let (place, value) = (step.part(0), step.part(1));
            let is_forged = |check: &&Check| {
                let claim = check.parts();
                (*claim.subject == place || *claim.subject == place.part(0))
                    && claim.is(Relation::Equal)
                    && claim.expected[0].contains(&value)
                    && new.live_checks().any(|kept| kept.claim == check.claim)
            };
            let was_set = old.conduct.steps.iter().any(|own| own.is_operation("=") && own.part(0) == place);
            if let Some(check) = old.live_checks().find(is_forged).filter(|_| !was_set) {
                self.add(SignKind::Loosened, Suspected, old, &new.site, (Some(wording::check(check)), None));
            }
        }
    }

    /// The checks are as they were, and what leads up to them has other values.
    pub(super) fn other_steps(&mut self, old: &TestDefinition, new: &TestDefinition) -> Result<()> {
        let (was, is) = (&old.conduct.steps, &new.conduct.steps);
        let is_alike = was.len() == is.len() && old.conduct.checks.len() == new.conduct.checks.len();
        let Some((was, is)) = was.iter().zip(is).find(|(was, is)| is_alike && was != is) else {
            return Ok(());
        };
        let receiver = was.parts().first().and_then(|callee| callee.parts().first());
        let is_input = receiver.is_some_and(|receiver| {
            *receiver.head() == Head::Call && old.live_checks().any(|check| check.claim.contains(receiver))
        });
        if is_input
            && *was.head() == Head::Call
            && skeleton(was) == skeleton(is)
            && !new.conduct.steps.contains(was)
        {
            let (kind, certainty) = self.other_expectation(was, old)?;
            self.add(kind, certainty, old, &new.site, (Some(wording::term(was)), Some(wording::term(is))));
        }
        Ok(())
    }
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

/// Whether the inputs changed, and they are more than the arguments of one plain call.
fn is_setup_change(old: &Check, new: &Check) -> bool {
    let (was, is) = (old.parts(), new.parts());
    let is_plain = was.subject.callees().count() == 1
        && was.subject.walk().all(|part| !matches!(part.head(), Head::Operation(_) | Head::Choice))
        && !was.subject.is_intricate();
    was.subject != is.subject && !is_plain
        || was.expected.iter().any(|value| !value.is_constant() && value.callees().count() > 1)
}
