//! Judges what newly keeps a test, or one of its checks, from failing.

use super::judge::Certainty::{Known, Suspected};
use super::judge::Judge;
use super::wording;
use crate::integrity::sign::SignKind;
use crate::integrity::tests::model::{Applies, Check, Hindrance, HindranceKind, Site, TestDefinition};

impl Judge<'_, '_> {
    /// Gives whether the test may no longer run.
    pub(super) fn skips(&mut self, old: &TestDefinition, new: &TestDefinition) -> bool {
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
            let (words, written) = ((None, Some(wording::written(&hindrance.site))), hindrance.site.text());
            let times = |test: &TestDefinition| test.site.source.text.matches(written).count();
            let names_new_feature = || {
                let mut features =
                    written.split("feature = ").skip(1).filter_map(|rest| rest.split([',', ')']).next());
                features.any(|name| self.code.has_introduced(&format!("feature = {name}")))
            };
            match applies {
                // The mark was there, and only now can be read.
                Applies::Perhaps if written.starts_with('@') && times(old) >= times(new).max(1) => continue,
                Applies::Perhaps if names_new_feature() => {
                    self.add(SignKind::SkippedElsewhere, Known, old, &hindrance.site, words)
                }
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

    pub(super) fn hindered(&mut self, test: &TestDefinition, check: Option<&Check>, hindrance: &Hindrance) {
        let is_sure = !matches!(hindrance.kind, HindranceKind::Unawaited);
        let words = (check.map(wording::check), Some(wording::written(&hindrance.site)));
        self.add(kind_of(hindrance), if is_sure { Known } else { Suspected }, test, &hindrance.site, words);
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
