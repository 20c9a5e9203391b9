//! One run of several proofs in a scratch copy, and what it shows of each.

use crate::engine::{Cause, Run, Verdict};
use crate::error::Result;
use crate::plan::Proof;
use crate::proofs::ChallengeTable;
use crate::repo::Repo;
use crate::rules::Binding;
use crate::rules::spec::Outcome;
use crate::testing::CaseStatus;
use crate::text;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Attempt {
    Passed,
    /// The proof itself ran, and failed.
    Failed,
    /// It never got to run. That is no failure of the proof.
    Broke(String),
}

pub fn attempt(
    run: &Run,
    preview: &Repo,
    proofs: &[(&Proof, &Binding)],
    table: &ChallengeTable,
) -> Result<Vec<Attempt>> {
    if proofs.is_empty() {
        return Ok(Vec::new());
    }
    let bindings: Vec<Binding> = proofs.iter().map(|(_, binding)| (*binding).clone()).collect();
    let verdicts = run.in_scratch(preview).judge(&bindings)?;
    Ok(proofs.iter().zip(&verdicts).map(|((proof, _), verdict)| Attempt::of(proof, verdict, table)).collect())
}

impl Attempt {
    fn of(proof: &Proof, verdict: &Verdict, table: &ChallengeTable) -> Self {
        let said = verdict
            .findings
            .first()
            .map(|finding| &*finding.message)
            .or(verdict.reason.as_deref())
            .unwrap_or_default();
        let has_failed = match proof {
            Proof::Test(_) => verdict.cases.iter().any(|case| {
                let has_run =
                    !case.message.as_deref().is_some_and(|message| table.did_not_run.is_in(message));
                case.status == CaseStatus::Failed && !case.name.is_empty() && has_run
            }),
            Proof::Run(_) => !table.did_not_run.is_in(said),
            Proof::Http(_) => verdict.cause != Some(Cause::NoService),
            Proof::Defines(_) | Proof::Coverage(_) => true,
        };
        match verdict.outcome {
            Outcome::Pass => Self::Passed,
            Outcome::Fail if has_failed => Self::Failed,
            Outcome::Fail | Outcome::Skipped | Outcome::Blocked | Outcome::NotRun | Outcome::Error => {
                Self::Broke(text::shorten(&text::one_line(said), 240).into_owned())
            }
        }
    }
}
