//! Files that a function or a fact could not read. The fault is the file's, so it is reported there.
//!
//! An expression's failure comes back as text, perhaps through several facts. Each fault is noted under the
//! words that it was given, by which it is known again.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;

use super::left_out::{Omission, Omitted};
use super::report::{Finding, Verdict};
use crate::error::Error;
use crate::process::lock;
use crate::rules::spec::Outcome;
use crate::text::{Lines, Position};

#[derive(Debug, Clone)]
enum FileFault {
    OverLimit(Omitted),
    Broken { path: Arc<str>, position: Position, message: Arc<str>, help: Option<Arc<str>>, error: Error },
}

#[derive(Debug, Default)]
pub(super) struct FileFaults(Mutex<IndexMap<String, FileFault>>);

impl FileFaults {
    pub fn over_limit(&self, path: &str, cause: &str) -> Error {
        let words = format!("cannot read {path}: {cause}");
        let omitted = Omitted { path: path.into(), why: Omission::OverLimit, cause: cause.into() };
        lock(&self.0).insert(words.clone(), FileFault::OverLimit(omitted));
        Error::new(crate::error::Code::LIMIT_EXCEEDED, words)
    }

    /// An error in words, noted if it is one mistake in one of the repository's files.
    pub fn describe(&self, error: &Error) -> String {
        if let [problem] = error.problems()
            && error.code() == crate::error::Code::INVALID_INPUT
        {
            let fault = FileFault::Broken {
                path: problem.file.as_str().into(),
                position: Lines::new(problem.text.as_bytes()).position(problem.span.start),
                message: problem.message.as_str().into(),
                help: problem.help.as_deref().map(Into::into),
                error: error.clone(),
            };
            lock(&self.0).insert(error.to_string(), fault);
        }
        error.to_string()
    }

    /// The file's own error, in place of that of an expression or template which it stopped.
    pub fn cause_of(&self, failure: Error) -> Error {
        match lock(&self.0).iter().find(|(words, _)| failure.message().ends_with(*words)) {
            Some((_, FileFault::Broken { error, .. })) => error.clone(),
            Some((_, FileFault::OverLimit(_))) | None => failure,
        }
    }

    /// Moves a verdict's failures to the files that caused them. A rule that `forgives_limits` only counts a
    /// file that is too large.
    pub fn attribute(&self, verdict: &mut Verdict, forgives_limits: bool) {
        if verdict.outcome != Outcome::Error {
            return;
        }
        let (faults, before) = (lock(&self.0), verdict.findings.len());
        verdict.findings.retain_mut(|finding| {
            let fault =
                faults.iter().find(|(words, _)| finding.unchecked && finding.message.ends_with(*words));
            match fault.map(|(_, fault)| fault.clone()) {
                Some(FileFault::OverLimit(omitted)) if forgives_limits => {
                    verdict.omitted.push(omitted);
                    return false;
                }
                Some(FileFault::Broken { path, position, message, help, .. }) => {
                    let (line, column) = (Some(position.line), Some(position.column));
                    *finding = Finding {
                        path: Some(path),
                        line,
                        column,
                        help,
                        ..Finding::unchecked(finding.rule.clone(), message)
                    };
                    verdict.reason =
                        Some(format!("{}: {}", finding.place().unwrap_or_default(), finding.message));
                }
                Some(FileFault::OverLimit(_)) | None => {}
            }
            true
        });
        if verdict.findings.len() < before {
            let rest = Verdict::of(verdict.id.clone(), std::mem::take(&mut verdict.findings));
            (verdict.outcome, verdict.reason, verdict.findings) = (rest.outcome, rest.reason, rest.findings);
        }
    }
}
