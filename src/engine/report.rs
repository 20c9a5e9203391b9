//! What a run found. Every output format is drawn from these types.

use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::edits::Edit;
use super::left_out::{self, LeftOut, Omission, Omitted};
use crate::config::settings::Severity;
use crate::rules::spec::Outcome;
use crate::testing::TestCase;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Finding {
    pub rule: Arc<str>,
    pub severity: Severity,
    pub path: Option<Arc<str>>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_line: Option<u32>,
    /// Just after the last character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_column: Option<u32>,
    pub message: Arc<str>,
    pub help: Option<Arc<str>>,
    /// The page that explains its rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<Arc<str>>,
    /// `overseer fix` has an edit for it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fixable: bool,
    #[serde(flatten)]
    pub gate: Option<Box<GateItem>>,
    /// Tells it from others of its rule in its file, and stays the same when lines move.
    #[serde(skip)]
    pub anchor: u64,
    /// It says that something could not be checked, so nothing exempts it.
    #[serde(skip)]
    pub unchecked: bool,
    /// It stands for findings that could not be made, as in a file that does not parse. No baseline accepts it.
    #[serde(skip)]
    pub hides_more: bool,
    #[serde(skip)]
    pub edit: Option<Box<Edit>>,
}

/// The item of a locked phase that a finding breaks.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct GateItem {
    pub phase: u32,
    pub item: String,
}

impl Finding {
    pub fn new(rule: impl Into<Arc<str>>, severity: Severity, message: impl Into<Arc<str>>) -> Self {
        Self {
            rule: rule.into(),
            severity,
            path: None,
            line: None,
            column: None,
            end_line: None,
            end_column: None,
            message: message.into(),
            help: None,
            url: None,
            fixable: false,
            gate: None,
            anchor: 0,
            unchecked: false,
            hides_more: false,
            edit: None,
        }
    }

    /// Says that a rule could not check something.
    pub fn unchecked(rule: impl Into<Arc<str>>, message: impl Into<Arc<str>>) -> Self {
        Self { unchecked: true, ..Self::new(rule, Severity::Error, message) }
    }

    /// `path:line:column`, as far as they are known.
    pub fn place(&self) -> Option<String> {
        let numbers = self.line.iter().chain(&self.column).map(|number| format!(":{number}"));
        Some(std::iter::once(self.path.as_deref()?.to_owned()).chain(numbers).collect())
    }

    pub(super) fn order(&self, other: &Self) -> std::cmp::Ordering {
        (&self.path, self.line, self.column, &self.rule).cmp(&(
            &other.path,
            other.line,
            other.column,
            &other.rule,
        ))
    }
}

/// Why a rule neither passed nor failed, where a caller may act on the difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    WhenFalse,
    NothingToExamine,
    Untrusted,
    CommandsLeftOut,
    NotInstalled,
    /// Some tests did not run, or their results cannot be read.
    TestsUnknown,
    /// A plan's command is not the project's own, and the owner has not allowed it.
    Unapproved,
    /// A plan's command names a script, target or tool that the project lacks.
    Undefined,
    /// A probe failed without any request being made.
    NoService,
    /// It did not pass because the repository has no test at all.
    NoTests,
}

/// What became of one rule.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Verdict {
    pub id: Arc<str>,
    pub outcome: Outcome,
    /// Why it neither passed nor failed.
    #[serde(skip)]
    pub reason: Option<String>,
    /// What keeps it from being checked, and what to do about that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<Arc<str>>,
    /// Numbers read from its command, such as tests passed.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub measures: IndexMap<String, serde_json::Number>,
    /// The tests that its command ran, by id.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub cases: Arc<[TestCase]>,
    /// Files that it selected and did not wholly examine.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    #[serde(skip)]
    pub omitted: Vec<Omitted>,
    #[serde(skip)]
    pub cause: Option<Cause>,
    #[serde(skip)]
    pub description: Option<Arc<str>>,
    #[serde(skip)]
    pub severity: Severity,
    /// How many subjects or nodes it looked at.
    #[serde(skip)]
    pub examined: usize,
    /// The command lines that it ran, or would have.
    #[serde(skip)]
    pub commands: Vec<String>,
    /// Empty once the verdict is in a report, which holds them all together.
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

impl Verdict {
    pub fn new(id: impl Into<Arc<str>>, outcome: Outcome) -> Self {
        Self {
            id: id.into(),
            outcome,
            reason: None,
            help: None,
            url: None,
            measures: IndexMap::new(),
            cases: Arc::default(),
            left_out: Vec::new(),
            omitted: Vec::new(),
            cause: None,
            description: None,
            severity: Severity::Error,
            examined: 0,
            commands: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// Passes, fails or is an error, by what its findings are.
    pub fn of(id: impl Into<Arc<str>>, findings: Vec<Finding>) -> Self {
        let unchecked = findings.iter().find(|finding| finding.unchecked);
        let outcome = match unchecked {
            Some(_) => Outcome::Error,
            None if findings.is_empty() => Outcome::Pass,
            None => Outcome::Fail,
        };
        Self {
            reason: unchecked.map(|finding| finding.message.to_string()),
            findings,
            ..Self::new(id, outcome)
        }
    }

    #[must_use]
    pub fn because(self, cause: Option<Cause>, reason: impl Into<String>) -> Self {
        let reason = Some(reason.into());
        Self { cause, help: reason.clone().filter(|_| self.outcome != Outcome::Skipped), reason, ..self }
    }

    /// Whether something that was asked for could not be checked.
    pub fn is_incomplete(&self) -> bool {
        self.outcome == Outcome::Error
            || matches!(self.cause, Some(Cause::Untrusted | Cause::TestsUnknown | Cause::Unapproved))
            || (self.outcome, self.cause) == (Outcome::NotRun, Some(Cause::NoTests))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Summary {
    pub error: usize,
    pub warning: usize,
    pub note: usize,
}

/// Findings that were left out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Exempted {
    pub waived: usize,
    pub baselined: usize,
    pub suppressed: usize,
}

/// A finding that a comment in its file suppresses.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Suppressed {
    #[serde(flatten)]
    pub finding: Finding,
    pub comment_line: u32,
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Report {
    /// Everything was checked, and no finding fails the check.
    pub ok: bool,
    /// By path, line, column and rule.
    pub findings: Vec<Finding>,
    /// By id.
    pub rules: Vec<Verdict>,
    pub summary: Summary,
    pub exempted: Exempted,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suppressed: Vec<Suppressed>,
    #[serde(skip)]
    strict: bool,
}

impl Report {
    pub fn new(verdicts: Vec<Verdict>) -> Self {
        let mut report = Self {
            ok: true,
            findings: Vec::new(),
            rules: Vec::new(),
            summary: Summary::default(),
            exempted: Exempted::default(),
            suppressed: Vec::new(),
            strict: false,
        };
        report.add(verdicts);
        report
    }

    /// Takes in more verdicts and their findings.
    pub fn add(&mut self, mut verdicts: Vec<Verdict>) {
        let known = self.findings.len();
        self.findings.reserve_exact(verdicts.iter().map(|verdict| verdict.findings.len()).sum());
        verdicts.iter_mut().for_each(|verdict| self.findings.extend(std::mem::take(&mut verdict.findings)));
        if self.findings.len() > known {
            self.findings.par_sort_by(Finding::order);
        }
        self.rules.extend(verdicts);
        self.rules.sort_by(|a, b| a.id.cmp(&b.id));
        let count = |severity| self.findings.iter().filter(|finding| finding.severity == severity).count();
        self.summary = Summary {
            error: count(Severity::Error),
            warning: count(Severity::Warning),
            note: count(Severity::Note),
        };
        self.ok = self.exit_code() == 0;
    }

    /// The files that any rule left out, and that no finding names already.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let omitted = self.rules.iter().flat_map(|verdict| &verdict.omitted);
        left_out::count(omitted.filter(|file| file.why != Omission::OverLimit))
    }

    /// Has warnings fail the check too.
    pub fn be_strict(&mut self) {
        self.strict = true;
        self.ok = self.exit_code() == 0;
    }

    /// 0 when clean, 1 on findings that fail the check, 2 when something could not be checked.
    pub fn exit_code(&self) -> u8 {
        if self.rules.iter().any(Verdict::is_incomplete) {
            return 2;
        }
        u8::from(self.summary.error > 0 || self.strict && self.summary.warning > 0)
    }
}
