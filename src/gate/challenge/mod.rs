//! A proof must be able to fail. It is run on the tree as it was at the pin, and with the phase's functions emptied.
//!
//! Each of the two runs serves all of a phase's proofs.

mod attempt;
mod copies;
mod work;

use std::collections::{BTreeSet, HashSet};

use attempt::{Attempt, attempt};
use work::{Hollowed, Work};

use super::ledger::ChallengeResult;
use crate::engine::{Options, Run, Verdict};
use crate::error::Result;
use crate::integrity::{self, ReadTest};
use crate::plan::Proof;
use crate::proofs::{self, CHALLENGE, ChallengeTable};
use crate::replay::Trees;
use crate::repo::Repo;
use crate::rules::Binding;
use crate::stack::RepoView;
use crate::testing::TestCase;

const PASSES_EMPTIED: &str =
    "it still passes when the functions that this phase added or changed return nothing";

/// A proof that holds today.
pub struct Claim<'a> {
    pub proof: Proof,
    pub binding: Binding,
    pub verdict: &'a Verdict,
    /// It came after the pin. One that was planned is challenged only for tests that were written since.
    pub is_offered: bool,
}

/// A claim, with what reading tells of its tests.
struct Contender<'a> {
    claim: &'a Claim<'a>,
    /// The source of its tests, or its command.
    text: String,
    has_new_tests: bool,
    checks_nothing: bool,
    before: Option<Attempt>,
    emptied: Option<Attempt>,
}

/// One result for each claim, or none where there is nothing to challenge. `run` is about the changes since the pin.
pub fn challenge(
    run: &Run,
    plan_files: &HashSet<String>,
    claims: &[Claim],
) -> Result<Vec<Option<ChallengeResult>>> {
    let view = run.view();
    let table = view.get(&CHALLENGE)?;
    let run = &Run::new(
        run.graph(),
        run.repo(),
        Options { longest_command: Some(table.timeout.0), ..run.options().clone() },
    );
    let work = Work::of(run, plan_files, &table)?;
    let mut contenders: Vec<Contender> =
        claims.iter().map(|claim| Contender::read(&*view, claim)).collect::<Result<_>>()?;
    let trial = Trial { run, table: &table, work: &work };
    trial.run_as_it_was(&mut contenders)?;
    let hollowed = trial.run_emptied(&mut contenders)?;
    Ok(contenders.iter().map(|one| one.is_challenged().then(|| one.result(&work, &hollowed))).collect())
}

struct Trial<'a> {
    run: &'a Run,
    table: &'a ChallengeTable,
    work: &'a Work,
}

impl Trial<'_> {
    fn run_as_it_was(&self, contenders: &mut [Contender]) -> Result<()> {
        let mut due: Vec<&mut Contender> =
            contenders.iter_mut().filter(|one| one.is_due(self.work)).collect();
        if due.is_empty() {
            return Ok(());
        }
        let trees = Trees::of(self.run)?;
        // Coverage is about the tests too, so today's stay out.
        let mut covering: Vec<_> =
            due.extract_if(.., |one| matches!(one.claim.proof, Proof::Coverage(_))).collect();
        self.attempt(&trees.base, &mut covering, |one| &mut one.before)?;
        let changed: Vec<String> =
            self.run.view().changed_files().iter().map(|file| file.path.clone()).collect();
        let old = due.iter().filter(|one| !one.has_new_tests).flat_map(|one| one.cases());
        let old: BTreeSet<&str> = old.filter_map(|case| case.file.as_deref()).collect();
        let mixed = copies::with_old_tests(&trees.new_tests_on_old_code, &trees.base, &changed, &old)?;
        let mixed = copies::without_builds(&mixed, self.run.repo(), &changed, self.table)?;
        self.attempt(&mixed, &mut due, |one| &mut one.before)
    }

    fn run_emptied(&self, contenders: &mut [Contender]) -> Result<Hollowed> {
        let mut due: Vec<&mut Contender> =
            contenders.iter_mut().filter(|one| one.needs_second_run(self.work)).collect();
        let (view, repo) = (self.run.view(), self.run.repo());
        let hollowed = match (due.is_empty(), self.work.sources.is_empty()) {
            (true, _) => Hollowed::default(),
            (false, true) => Hollowed::of_everything(&*view, repo)?,
            (false, false) => Hollowed::of_work(&*view, repo, &self.work.sources)?,
        };
        if !hollowed.changes.is_empty() {
            self.attempt(&repo.after(&hollowed.changes), &mut due, |one| &mut one.emptied)?;
        }
        Ok(hollowed)
    }

    fn attempt<'c>(
        &self,
        preview: &Repo,
        due: &mut [&mut Contender<'c>],
        slot: for<'s> fn(&'s mut Contender<'c>) -> &'s mut Option<Attempt>,
    ) -> Result<()> {
        // A command may run any of the tests.
        let may_narrow = due.iter().all(|one| !matches!(one.claim.proof, Proof::Run(_) | Proof::Coverage(_)));
        let cases: Vec<&TestCase> = due.iter().flat_map(|one| one.cases()).collect();
        let preview = if may_narrow && !cases.is_empty() {
            copies::narrowed(self.run, preview, &cases)?
        } else {
            preview.clone()
        };
        let proofs: Vec<_> = due.iter().map(|one| (&one.claim.proof, &one.claim.binding)).collect();
        let attempts = attempt(self.run, &preview, &proofs, self.table)?;
        due.iter_mut().zip(attempts).for_each(|(one, attempt)| *slot(one) = Some(attempt));
        Ok(())
    }
}

impl<'a> Contender<'a> {
    fn read(view: &dyn RepoView, claim: &'a Claim) -> Result<Self> {
        let mut contender = Self {
            claim,
            text: claim.proof.text(),
            has_new_tests: false,
            checks_nothing: false,
            before: None,
            emptied: None,
        };
        let files: BTreeSet<&str> = contender.cases().filter_map(|case| case.file.as_deref()).collect();
        let (files, ids) =
            (Vec::from_iter(files), contender.cases().map(proofs::definition_id).collect::<HashSet<_>>());
        let own = |view: &dyn RepoView| -> Result<Vec<ReadTest>> {
            Ok(integrity::tests_in(view, &files)?.into_iter().filter(|test| ids.contains(&test.id)).collect())
        };
        let has_changed = view.changed_files().iter().any(|file| files.contains(&file.path.as_str()));
        let (now, then) =
            (own(view)?, view.base()?.filter(|_| has_changed).map(|base| own(&*base)).transpose()?);
        let is_read = !ids.is_empty() && now.len() >= ids.len();
        contender.has_new_tests = then.is_some_and(|then| {
            !is_read
                || now
                    .iter()
                    .any(|test| !then.iter().any(|old| (&old.id, &old.digest) == (&test.id, &test.digest)))
        });
        contender.checks_nothing = is_read && now.iter().all(|test| test.checks_nothing);
        if !files.is_empty() {
            contender.text.clear();
        }
        for file in files {
            let text = view.read(file)?.unwrap_or_default();
            let ranges = now.iter().filter(|test| test.path == file).map(|test| test.range.clone());
            let ranges: Vec<_> = if is_read { ranges.collect() } else { Vec::from_iter(Some(0..text.len())) };
            contender.text.extend(ranges.into_iter().filter_map(|range| text.get(range)));
        }
        Ok(contender)
    }

    fn cases(&self) -> impl Iterator<Item = &'a TestCase> + use<'a> {
        let is_of_tests = matches!(self.claim.proof, Proof::Test(_));
        if is_of_tests { &self.claim.verdict.cases[..] } else { &[] }.iter()
    }

    fn is_challenged(&self) -> bool {
        self.claim.is_offered || self.has_new_tests
    }

    /// Whether anything that it could show has changed.
    fn has_work(&self, work: &Work) -> bool {
        match self.claim.proof {
            Proof::Test(_) | Proof::Http(_) => !work.is_all_prose,
            Proof::Run(_) => !work.paths.is_empty(),
            Proof::Defines(_) => !work.sources.is_empty(),
            Proof::Coverage(_) => true,
        }
    }

    fn is_due(&self, work: &Work) -> bool {
        self.is_challenged()
            && !self.checks_nothing
            && (self.has_work(work) || self.has_new_tests && !work.paths.is_empty())
    }

    fn needs_second_run(&self, work: &Work) -> bool {
        let has_code = !work.sources.is_empty();
        let has_passed = self.before == Some(Attempt::Passed);
        self.is_challenged()
            && !self.checks_nothing
            && match self.claim.proof {
                Proof::Test(_) if has_code => !has_passed || !self.claim.is_offered,
                Proof::Test(_) => self.has_new_tests && (has_passed || self.before.is_none()),
                Proof::Run(_) => has_code && !has_passed,
                Proof::Http(_) => has_code && matches!(self.before, Some(Attempt::Broke(_))),
                Proof::Defines(_) | Proof::Coverage(_) => false,
            }
    }

    fn result(&self, work: &Work, hollowed: &Hollowed) -> ChallengeResult {
        use Attempt::{Broke, Failed, Passed};
        let refuted = |why: &str| ChallengeResult::Refuted(why.to_owned());
        let undecided = |state: &str, cause: &str| {
            ChallengeResult::Undecided(format!("{state} it could not be run: {cause}"))
        };
        let is_of_tests_alone = work.sources.is_empty() && self.has_new_tests;
        let is_of_what_is_left = self.speaks_of(&hollowed.spared) && !self.speaks_of(&hollowed.emptied);
        match (&self.before, &self.emptied) {
            _ if self.checks_nothing => refuted("it checks nothing"),
            (Some(Passed) | None, Some(Passed)) if is_of_tests_alone && !is_of_what_is_left => {
                refuted("it passes with all of the project's functions made to return nothing")
            }
            (Some(Passed), _) if is_of_tests_alone => ChallengeResult::NothingToTakeAway,
            (None, _) => ChallengeResult::NothingToTakeAway,
            (Some(Passed), _) if self.claim.is_offered => {
                refuted("it passes on the tree as it was when the gate was pinned")
            }
            // A planned test may well be one of older code, but not of a function that it cannot tell from an empty one.
            (Some(Passed), Some(Passed)) if self.speaks_of(&hollowed.emptied) => refuted(PASSES_EMPTIED),
            (Some(Passed), _) => ChallengeResult::NothingToTakeAway,
            (Some(_), Some(Failed)) | (Some(Failed), Some(Broke(_)) | None) => ChallengeResult::Survived,
            (Some(before), Some(Passed)) => self.despite_emptying(before, hollowed),
            (Some(Broke(_)), Some(Broke(cause))) if self.claim.is_offered => ChallengeResult::Refuted(
                format!("it runs in no scratch copy, so nothing shows that it can fail: {cause}"),
            ),
            (Some(Broke(_)), Some(Broke(cause))) => undecided("with the phase's functions emptied", cause),
            (Some(Broke(cause)), None) => undecided("on the tree as it was", cause),
        }
    }

    /// It passed with the functions emptied. That is its own fault, unless it is about something that emptying leaves.
    fn despite_emptying(&self, before: &Attempt, hollowed: &Hollowed) -> ChallengeResult {
        let is_about_functions = self.speaks_of(&hollowed.emptied) || self.speaks_of(&hollowed.holders);
        let is_about_the_rest = matches!(self.claim.proof, Proof::Http(_))
            || !is_about_functions && self.speaks_of(&hollowed.spared);
        match before {
            Attempt::Failed if !is_about_functions => ChallengeResult::Survived,
            Attempt::Broke(cause) if is_about_the_rest => ChallengeResult::Undecided(format!(
                "what it shows cannot be emptied, and on the tree as it was it could not be run: {cause}"
            )),
            Attempt::Passed | Attempt::Failed | Attempt::Broke(_) => {
                ChallengeResult::Refuted(PASSES_EMPTIED.to_owned())
            }
        }
    }

    fn speaks_of(&self, names: &BTreeSet<String>) -> bool {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| names.contains(word))
    }
}
