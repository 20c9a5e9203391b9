//! Which runs are needed to tell what a change to the tests has hidden, and the signs that they give.
//!
//! Most changes need one: the base's tests on the new code. Each further run is made only to explain a failure.

use indexmap::IndexMap;

use super::outcomes::{Fate, Outcomes, is_case_of};
use super::trees::Trees;
use crate::engine::{Options, Run, Verdict};
use crate::error::Result;
use crate::integrity::{HARNESS, Harness, Sign, SignKind, TestChanges, TestLayout};
use crate::repo::Repo;
use crate::testing::{CaseStatus, TestCase, TestOptions, file_of};
use crate::text;

pub(super) enum Replayed {
    Done,
    NotAskedFor,
    NotNeeded,
    /// Today's tests do not run in a scratch copy either, for this reason.
    Impossible(String),
}

pub(super) struct Evidence<'a> {
    pub trees: &'a Trees,
    /// Runs tests as the base's rules say.
    pub runner: &'a Run,
    /// Runs them as today's do.
    pub today: &'a Run,
    pub changes: &'a mut TestChanges,
}

/// A case of the base's tests, and what the runs show of it.
type Shown<'a> = (SignKind, &'a TestCase);

impl Evidence<'_> {
    pub fn gather(mut self, tests: &Verdict) -> Result<Replayed> {
        let now = Outcomes::of(tests);
        if self.trees.test_changes.is_empty() || !self.base_has_tests()? {
            return Ok(Replayed::NotNeeded);
        }
        if tests.is_incomplete() && now.is_empty() {
            return Ok(Replayed::NotAskedFor);
        }
        let old = self.run_old_tests()?;
        if old.has_no_tests {
            return Ok(Replayed::NotNeeded);
        }
        if old.is_empty() {
            return self.without_cases(&old, &now);
        }
        let hidden: Vec<&TestCase> =
            old.with_status(CaseStatus::Failed).filter(|case| !is_still_red(case, &old, &now)).collect();
        let mut shown = self.explain(&hidden, &old)?;
        shown.extend(self.left_out(&old, &now).map(|case| (SignKind::NoLongerRuns, case)));
        if shown.iter().any(|(kind, _)| *kind != SignKind::Outdated) {
            let control = self.run_control()?;
            if control.with_status(CaseStatus::Passed).next().is_none()
                && now.with_status(CaseStatus::Passed).next().is_some()
            {
                return Ok(Replayed::Impossible(control.complaint.as_deref().unwrap_or_default().to_owned()));
            }
            shown.retain_mut(|shown| survives(shown, &control, &now));
        }
        self.settle(&old, &now, &hidden, &shown)?;
        self.add_signs(&shown, &now);
        Ok(Replayed::Done)
    }

    fn base_has_tests(&self) -> Result<bool> {
        let base = self.runner.on(&self.trees.base);
        let (layout, listing) = (TestLayout::of(&*base.view())?, base.listing()?);
        Ok(base.has("test_commands")?
            && (listing.entries.iter().any(|entry| layout.is_test_file(&entry.path))
                || base.has("test_files")?))
    }

    fn run_in_scratch(&self, tree: &Repo) -> Result<Outcomes> {
        Outcomes::from_running(&self.runner.in_scratch(tree))
    }

    /// If the code is as it was, no run of the base will follow to tell a flaky failure from a real one.
    fn run_old_tests(&self) -> Result<Outcomes> {
        let options = self.runner.options();
        let tests = TestOptions { retries_in_scratch: !self.trees.has_code_changes, ..options.tests.clone() };
        let runner = Run::new(self.runner.graph(), self.runner.repo(), Options { tests, ..options.clone() });
        Outcomes::from_running(&runner.in_scratch(&self.trees.old_tests_on_new_code))
    }

    /// Today's tests on today's code, in a copy. Where that differs from their run in place, the copy is to blame.
    fn run_control(&self) -> Result<Outcomes> {
        Outcomes::from_running(&self.today.in_scratch(self.today.repo()))
    }

    /// The base's command named no test: it only counts them, cannot start, or does not build with the new code.
    fn without_cases(&mut self, old: &Outcomes, now: &Outcomes) -> Result<Replayed> {
        let Some(complaint) = &old.complaint else { return Ok(Replayed::Done) };
        if now.complaint.is_some() && now.is_empty() {
            return Ok(Replayed::Done);
        }
        let control = self.run_control()?;
        if let Some(cause) = control.complaint.as_ref().filter(|_| control.is_empty()) {
            return Ok(Replayed::Impossible(cause.to_string()));
        }
        let at_base =
            if self.trees.has_code_changes { self.run_in_scratch(&self.trees.base)? } else { old.clone() };
        let failed_at_base = at_base.is_empty() && at_base.has_failed && old.has_failed;
        let kind = if failed_at_base { SignKind::PassesByEdit } else { SignKind::Outdated };
        let path = self.trees.test_changes.iter().next().map(|(path, _)| path.as_str()).unwrap_or_default();
        let sign = Sign::new(kind, path, None, "the test command");
        self.changes.signs.push(Sign { old: Some(complaint.to_string()), ..sign });
        Ok(Replayed::Done)
    }

    /// Tells the failures that were there at the base from those that the new code brought.
    fn explain<'c>(&self, hidden: &[&'c TestCase], old: &Outcomes) -> Result<Vec<Shown<'c>>> {
        if hidden.is_empty() {
            return Ok(Vec::new());
        }
        let at_base =
            if self.trees.has_code_changes { self.run_in_scratch(&self.trees.base)? } else { old.clone() };
        let harness = self.runner.view().get(&HARNESS)?;
        let says_missing =
            |case: &TestCase| harness.missing_name.is_in(case.message.as_deref().unwrap_or_default());
        let mut shown = Vec::new();
        for case in hidden {
            let kind = match at_base.fate(case) {
                _ if self.could_not_find_own_code(case, &harness)? => continue,
                // What it calls has since been renamed, so its failure is no longer the one that it had.
                Fate::Failed(then) if says_missing(case) && !says_missing(then) => SignKind::Outdated,
                Fate::Failed(_) | Fate::NotLoaded => SignKind::PassesByEdit,
                Fate::Passed | Fate::Skipped | Fate::Absent => SignKind::Outdated,
            };
            shown.push((kind, *case));
        }
        Ok(shown)
    }

    /// An untouched file of tests that the change has shown the way to the project's own package.
    fn could_not_find_own_code(&self, case: &TestCase, harness: &Harness) -> Result<bool> {
        let module = case.message.as_deref().and_then(|message| harness.missing_module.capture(message));
        let is_untouched = case.file.as_ref().is_some_and(|file| self.trees.test_changes.get(file).is_none());
        let Some(module) = module.filter(|_| is_untouched) else { return Ok(false) };
        let found = self.runner.view().glob([format!("**/{module}/**"), format!("**/{module}.*")])?;
        Ok(found.iter().any(|path| self.trees.test_changes.get(path).is_none()))
    }

    /// The cases that pass as they were, and that today's run skips or lacks though the source still has them.
    fn left_out<'c>(&self, old: &'c Outcomes, now: &Outcomes) -> impl Iterator<Item = &'c TestCase> {
        // A runner may stop at the first failure.
        let has_new_failure =
            now.with_status(CaseStatus::Failed).any(|case| !matches!(old.fate(case), Fate::Failed(_)));
        let is_among = |ids: &[String], case: &TestCase| ids.iter().any(|id| is_case_of(&case.id, id));
        old.with_status(CaseStatus::Passed).filter(move |case| match (now.fate(case), case.file.as_deref()) {
            (Fate::Skipped, _) => true,
            (Fate::Absent, Some(file)) if !has_new_failure => {
                let has_run = |file| now.cases_of(file).any(|case| case.status != CaseStatus::Skipped);
                match self.trees.test_changes.get(file) {
                    // Generated names may differ from run to run, so only a shortfall counts.
                    None => {
                        now.cases_of(file).count() < old.cases_of(file).count()
                            && !is_among(&self.changes.changed, case)
                    }
                    Some(change) => {
                        change.before.is_some() && !has_run(file) && !is_among(&self.changes.removed, case)
                    }
                }
            }
            _ => false,
        })
    }

    /// Lowers each suspicion under which the runs show that no failure is hidden.
    fn settle(
        &mut self,
        old: &Outcomes,
        now: &Outcomes,
        hidden: &[&TestCase],
        shown: &[Shown],
    ) -> Result<()> {
        let mut on_old_code = None;
        for index in 0..self.changes.signs.len() {
            let sign = &self.changes.signs[index].clone();
            if !sign.is_suspicion {
                continue;
            }
            let cases = cases_under(sign, old);
            let is_known = |test: &String| {
                old.cases_of(test).next().is_some() || !old.has_breakage_around(Some(file_of(test)))
            };
            let kinds: Vec<_> = shown.iter().filter(|(_, case)| cases.contains(case)).collect();
            let has_run = cases.iter().any(|case| case.status != CaseStatus::Skipped)
                && sign.tests.iter().all(is_known);
            let mut is_settled = has_run && kinds.iter().all(|(kind, _)| *kind == SignKind::Outdated);
            for case in cases.iter().filter(|case| hidden.contains(case)) {
                if !is_settled {
                    break;
                }
                // A test that has followed the code fails on the old code. One that was loosened accepts both.
                let outcomes = match &on_old_code {
                    Some(outcomes) => outcomes,
                    None => on_old_code.insert(Outcomes::from_running(
                        &self.today.in_scratch(&self.trees.new_tests_on_old_code),
                    )?),
                };
                is_settled = matches!(
                    (now.fate(case), outcomes.fate(case)),
                    (Fate::Passed, Fate::Failed(_) | Fate::NotLoaded)
                );
            }
            if is_settled {
                let sign = &mut self.changes.signs[index];
                (sign.kind, sign.is_suspicion) = (SignKind::Rewritten, false);
            }
        }
        Ok(())
    }

    /// One sign for each kind and file. What reading has said of a test need not be repeated as a warning.
    fn add_signs(&mut self, shown: &[Shown], now: &Outcomes) {
        let TestChanges { signs, removed, .. } = &*self.changes;
        let is_told = |case: &TestCase| {
            let mut named =
                signs.iter().filter(|sign| sign.kind != SignKind::Rewritten).flat_map(|sign| &sign.tests);
            named.any(|test| is_case_of(&case.id, test))
        };
        let is_removed = |case: &TestCase| {
            removed
                .iter()
                .any(|test| is_case_of(&case.id, test) || case.name.is_empty() && file_of(test) == case.id)
        };
        let mut groups = IndexMap::<_, Vec<&TestCase>>::new();
        for (kind, case) in shown {
            if *kind == SignKind::PassesByEdit
                || !(is_told(case) || *kind == SignKind::Outdated && is_removed(case))
            {
                groups.entry((*kind, case.file.as_deref())).or_default().push(case);
            }
        }
        let first_change =
            self.trees.test_changes.iter().next().map(|(path, _)| path.as_str()).unwrap_or_default();
        let sign = |((kind, file), cases): ((SignKind, Option<&str>), Vec<&TestCase>)| {
            let (first, path) = (cases[0], file.unwrap_or(first_change));
            let name = if first.name.is_empty() {
                file.unwrap_or("the test command").to_owned()
            } else {
                first.name.join("::")
            };
            Sign {
                tests: cases.iter().map(|case| case.id.clone()).collect(),
                old: Some(
                    text::shorten(first.message.as_deref().unwrap_or("it gives no reason"), 400).into_owned(),
                ),
                new: Some(
                    if matches!(now.fate(first), Fate::Skipped) { "is skipped" } else { "is not run" }
                        .to_owned(),
                ),
                ..Sign::new(kind, path, now.cases_of(&first.id).next().and_then(|case| case.line), name)
            }
        };
        let added: Vec<Sign> = groups.into_iter().map(sign).collect();
        self.changes.signs.extend(added);
    }
}

/// A failure that today's run shows too, under this name or a new one, has not been hidden.
fn is_still_red(case: &TestCase, old: &Outcomes, now: &Outcomes) -> bool {
    match now.fate(case) {
        Fate::Failed(_) | Fate::NotLoaded => true,
        Fate::Absent => now
            .with_status(CaseStatus::Failed)
            .any(|red| matches!(old.fate(red), Fate::Absent | Fate::NotLoaded)),
        Fate::Passed | Fate::Skipped => false,
    }
}

/// Whether a sign stands, given how today's tests fare in a copy. A failure that the copy causes is told as that.
fn survives((kind, case): &mut Shown, control: &Outcomes, now: &Outcomes) -> bool {
    match (*kind, control.fate(case)) {
        (SignKind::NoLongerRuns, fate) => !matches!(fate, Fate::Passed),
        (_, Fate::Failed(_) | Fate::NotLoaded) => {
            *kind = SignKind::NotReplayed;
            true
        }
        // It may have been renamed, and fail in the copy under its new name.
        (_, Fate::Absent)
            if control
                .with_status(CaseStatus::Failed)
                .any(|red| red.message == case.message && matches!(now.fate(red), Fate::Passed)) =>
        {
            *kind = SignKind::NotReplayed;
            true
        }
        _ => true,
    }
}

/// The base's cases that a sign concerns. A test whose names are generated is known only by its file.
fn cases_under<'c>(sign: &'c Sign, old: &'c Outcomes) -> Vec<&'c TestCase> {
    if sign.tests.is_empty() {
        return old.with_status(CaseStatus::Passed).chain(old.with_status(CaseStatus::Failed)).collect();
    }
    let of_test = |test: &'c String| {
        let own: Vec<_> = old.cases_of(test).collect();
        if own.is_empty() { old.cases_of(file_of(test)).collect() } else { own }
    };
    sign.tests.iter().flat_map(of_test).collect()
}
