//! The tests that a receipt names, and whether they are still there and still run. One that moved or was renamed is followed.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::ledger::TestReading;
use crate::engine::{Run, Verdict};
use crate::error::Result;
use crate::integrity::{self, ReadTest};
use crate::proofs::definition_id;
use crate::testing::{CaseStatus, TestCase, file_of};

/// A test by its id, with how it read when its phase was locked, if reading could find it.
pub type LockedTests = BTreeMap<String, Option<TestReading>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TestLoss {
    Gone,
    Emptied,
    Skipped,
    LeftOut,
    Failing,
}

impl TestLoss {
    pub fn words(self) -> &'static str {
        match self {
            Self::Gone => "has gone",
            Self::Emptied => "no longer checks anything",
            Self::Skipped => "is now skipped, or expected to fail",
            Self::LeftOut => "no longer runs",
            Self::Failing => "fails",
        }
    }
}

/// Today's tests, as read and perhaps as run.
pub struct TestsToday<'a> {
    run: &'a Run,
    /// By the id of its definition, the gravest status of a test's cases. `None` if nothing ran.
    statuses: Option<HashMap<String, CaseStatus>>,
    in_place: HashMap<String, ReadTest>,
    everywhere: OnceCell<Result<Vec<ReadTest>>>,
}

impl<'a> TestsToday<'a> {
    pub fn new<'t>(
        run: &'a Run,
        suite: Option<&Verdict>,
        wanted: impl Iterator<Item = &'t String>,
    ) -> Result<Self> {
        let statuses = suite.map(|suite| statuses(&suite.cases));
        Ok(Self { run, statuses, in_place: read(run, wanted)?, everywhere: OnceCell::new() })
    }

    /// `older` are the tests of this receipt and earlier ones, none of which is where another has moved to.
    pub fn loss(
        &self,
        id: &str,
        then: Option<&TestReading>,
        older: &HashSet<&str>,
    ) -> Result<Option<TestLoss>> {
        let is_known =
            self.in_place.contains_key(id) || self.statuses.as_ref().is_some_and(|ran| ran.contains_key(id));
        let moved = if is_known { None } else { self.successor(id, then, older)? };
        let (id, now) = moved.map_or((id, self.in_place.get(id)), |test| (test.id.as_str(), Some(test)));
        let status = self.statuses.as_ref().map(|ran| ran.get(id));
        let has_checked = then.is_some_and(|then| !then.checks_nothing);
        Ok(match (status, now) {
            (Some(Some(CaseStatus::Failed)), _) => Some(TestLoss::Failing),
            (Some(Some(CaseStatus::Skipped)), Some(now))
                if !now.is_off && then.is_some_and(|then| then.may_be_skipped) =>
            {
                None
            }
            (Some(Some(CaseStatus::Skipped)), _) => Some(TestLoss::Skipped),
            (Some(Some(CaseStatus::Passed)) | None, Some(now))
                if has_checked && now.checks_nothing && !now.is_off =>
            {
                Some(TestLoss::Emptied)
            }
            (Some(Some(CaseStatus::Passed)), _) => None,
            (Some(None) | None, Some(now)) if now.is_off => Some(TestLoss::Skipped),
            (Some(None), Some(_)) => Some(TestLoss::LeftOut),
            (None, Some(_)) => None,
            (Some(None), None) if then.is_none() && self.has_namesake(id, older) => None,
            (Some(None), None) => Some(TestLoss::Gone),
            // What reading could not find then, it cannot miss now.
            (None, None) => then.map(|_| TestLoss::Gone),
        })
    }

    /// A test that does the same, or else one of the same name.
    fn successor(
        &self,
        id: &str,
        then: Option<&TestReading>,
        older: &HashSet<&str>,
    ) -> Result<Option<&ReadTest>> {
        let Some(then) = then else { return Ok(None) };
        let read_all = || {
            let files: Vec<String> = self.run.fact_as("test_files")?;
            integrity::tests_in(&*self.run.view(), &files.iter().map(String::as_str).collect::<Vec<_>>())
        };
        let all = self.everywhere.get_or_init(read_all).as_ref().map_err(Clone::clone)?;
        let mut new = all.iter().filter(|test| !older.contains(test.id.as_str()));
        Ok(new
            .clone()
            .find(|test| test.digest == then.digest)
            .or_else(|| new.find(|test| own_name(&test.id) == own_name(id))))
    }

    fn has_namesake(&self, id: &str, older: &HashSet<&str>) -> bool {
        let mut passed = self.statuses.iter().flatten().filter(|(_, status)| **status == CaseStatus::Passed);
        passed.any(|(other, _)| own_name(other) == own_name(id) && !older.contains(other.as_str()))
    }
}

fn own_name(id: &str) -> &str {
    id.rsplit("::").next().unwrap_or(id)
}

/// A test whose rows passed has passed, even if one of them is skipped.
fn statuses(cases: &[TestCase]) -> HashMap<String, CaseStatus> {
    let mut statuses = HashMap::new();
    for case in cases {
        let gravest = statuses.entry(definition_id(case)).or_insert(case.status);
        *gravest = case.status.max(*gravest);
    }
    statuses
}

pub fn passed(cases: &[TestCase]) -> BTreeSet<String> {
    statuses(cases)
        .into_iter()
        .filter(|(_, status)| *status == CaseStatus::Passed)
        .map(|(id, _)| id)
        .collect()
}

/// The tests in the files of these.
fn read<'t>(run: &Run, ids: impl Iterator<Item = &'t String>) -> Result<HashMap<String, ReadTest>> {
    let files: BTreeSet<&str> = ids.map(|id| file_of(id)).collect();
    let tests = if files.is_empty() {
        Vec::new()
    } else {
        integrity::tests_in(&*run.view(), &Vec::from_iter(files))?
    };
    Ok(tests.into_iter().map(|test| (test.id.clone(), test)).collect())
}

/// How these tests read now, for a receipt.
pub fn readings(run: &Run, ids: &BTreeSet<String>) -> Result<BTreeMap<String, TestReading>> {
    let own = read(run, ids.iter())?.into_iter().filter(|(id, test)| ids.contains(id) && !test.is_off);
    let reading = |ReadTest { digest, may_be_skipped, checks_nothing, .. }| TestReading {
        digest,
        may_be_skipped,
        checks_nothing,
    };
    Ok(own.map(|(id, test)| (id, reading(test))).collect())
}
