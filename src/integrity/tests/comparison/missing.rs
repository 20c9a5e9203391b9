//! Judges the checks and tests that nothing succeeded.

use super::judge::Certainty::{Known, Suspected};
use super::judge::{Certainty, Judge};
use super::successors::strength;
use super::wording;
use crate::code::Language;
use crate::error::Result;
use crate::integrity::sign::SignKind;
use crate::integrity::tests::model::{Check, TestDefinition};
use crate::integrity::tests::term::{Head, Relation, Term, UNKNOWN_COURSE, callees};

impl Judge<'_, '_> {
    /// Whether the code changed, and new tests of the same functions came with it.
    fn is_superseded(&self, check: &Check) -> bool {
        let (own, tested) = (callees([&check.claim]), &self.newly_tested);
        !self.code.is_empty() && !tested.is_empty() && (own.is_empty() || !own.is_disjoint(tested))
    }

    fn is_explained(&self, test: &TestDefinition, check: &Check) -> Result<bool> {
        Ok(self.is_superseded(check)
            || self.code.has_deprecated(&check.claim)
            || self.code.has_shrunk(&check.claim, &test.conduct.steps)?)
    }

    /// A check that nothing succeeded. `gained` are the test's new checks that succeeded nothing.
    pub(super) fn lost(
        &mut self,
        old: &TestDefinition,
        new: &TestDefinition,
        check: &Check,
        gained: &[&Check],
    ) -> Result<()> {
        if is_needless(check, new) {
            return Ok(());
        }
        let written = check.site.words();
        let namesake = new.conduct.checks.iter().find(|other| other.site.words() == written);
        let has_rows =
            old.conduct.checks.iter().filter(|other| other.site.key() == check.site.key()).nth(1).is_some();
        let hollow = gained.iter().find(|other| other.claim.is_constant() && !other.is_incidental);
        let is_as_strong = |other: &&&Check| {
            let needed = match strength(&check.parts()) {
                own @ ..=3 => own.min(2),
                _ => 4,
            };
            let calls = |check: &Check| check.claim.callees().next().is_some();
            let is_strong = strength(&other.parts()) >= needed && (calls(other) || !calls(check));
            let is_vague = other.claim.walk().any(|part| part.is_operation("wildcard"));
            // What is checked of an exception, if there is one, does not check that there is.
            let is_optional = check.parts().is(Relation::Raises)
                && !matches!(other.parts().relation, Some(Relation::Raises | Relation::Other));
            other.is_live()
                && !is_vague
                && !is_optional
                && if other.is_incidental { other.parts().is(Relation::Other) } else { is_strong }
        };
        let times = |test: &TestDefinition| test.site.text().matches(check.site.text()).count();
        let is_still_written = times(new) > 0
            && times(new) >= times(old)
            && hollow.is_none_or(|hollow| !hollow.site.text().contains(check.site.text()));
        let is_explained = self.is_explained(old, check)? && new.live_checks().next().is_some();
        // Reading has lost sight of the rows, or never saw what was checked.
        let is_unseen = new.conduct.is_partial
            || has_rows && has_unknown_rows(new) && !has_unknown_rows(old)
            || check.claim.contains(&Term::name(UNKNOWN_COURSE))
                && new.live_checks().count() >= old.live_checks().count();
        let certainty =
            match (gained.is_empty() && !has_rows, self.code.is_empty() && self.pairing.added.is_empty()) {
                (true, true) => Known,
                (true, false) => Suspected,
                (false, _) => Certainty::about(&check.claim),
            };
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
            _ if is_unseen || is_explained => (SignKind::Reworded, Known, &new.site, None),
            (Some(_), ..) if has_rows => (SignKind::RowDropped, certainty, &new.site, None),
            _ => (SignKind::AssertionRemoved, certainty, &new.site, None),
        };
        let was =
            if kind == SignKind::RowDropped { wording::term(&check.claim) } else { wording::check(check) };
        self.add(kind, certainty, old, at, (Some(was), is));
        Ok(())
    }

    pub(super) fn vanished(&mut self, old: &TestDefinition, mut lost: Vec<&Check>) -> Result<()> {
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
        } else if self.is_explained(old, first)? {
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

fn has_unknown_rows(test: &TestDefinition) -> bool {
    test.live_checks().any(|check| check.claim.walk().any(|part| part.is_operation("each")))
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
