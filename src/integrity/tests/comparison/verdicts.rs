//! Turns what became of each test into signs.

use super::judge::Certainty::Known;
use super::judge::Judge;
use super::pairing::TestFate;
use super::successors::{self, Succession};
use crate::error::Result;
use crate::integrity::sign::SignKind;
use crate::integrity::tests::logic;
use crate::integrity::tests::model::{Check, TestDefinition};

/// The signs of one test share a place, so further losses would add nothing.
const MAX_WEIGHED: usize = 50;

impl Judge<'_, '_> {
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
            let has_other_side = || {
                let opposite = is.guards.last().map(logic::not);
                new.live_checks().any(|other| {
                    other.parts().subject == is.parts().subject && other.guards.last() == opposite.as_ref()
                })
            };
            let is_split = succession == Succession::Guarded && has_other_side();
            self.succeeded((old, new), was, is, if is_split { Succession::Reworded } else { succession })?;
        }
        self.succeeded_elsewhere(old, &mut lost)?;
        if new.live_checks().next().is_none() && lost.is_empty() && new.conduct.steps.is_empty() {
            lost = quiet;
        }
        self.forged_results(old, new);
        if !had_losses {
            self.other_steps(old, new)?;
        }
        let unexplained = lost.iter().filter(|check| !self.code.has_dropped([&check.claim]));
        for check in unexplained.take(MAX_WEIGHED).collect::<Vec<_>>() {
            self.lost(old, new, check, &gained)?;
        }
        Ok(())
    }
}
