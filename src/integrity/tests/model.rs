//! A test as the checks that it makes, in any language.

use std::sync::{Arc, OnceLock};

use super::syntax::{Span, Word};
use super::term::{Head, Relation, Term};
use crate::code::Language;
use crate::text;

#[derive(Debug)]
pub(super) struct SourceText {
    pub path: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// A place in test code.
#[derive(Debug, Clone)]
pub(super) struct Site {
    pub source: Arc<SourceText>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) struct TestDefinition {
    /// As a run gives it, without the parameters of a row.
    pub id: String,
    pub name: String,
    pub language: Language,
    pub site: Site,
    pub conduct: Conduct,
}

/// What a test does, over all its rows.
#[derive(Debug, Clone, Default)]
pub(super) struct Conduct {
    pub checks: Vec<Check>,
    pub skips: Vec<Skip>,
    pub mocks: Vec<Mock>,
    /// The names of the environment variables that it sets.
    pub variables: Vec<(String, Site)>,
    /// The calls whose results it does not use.
    pub steps: Vec<Term>,
    /// The functions and classes of test code that it calls.
    pub helpers: Vec<(Word, Site)>,
    /// It does more than reading follows, so it may make other checks too.
    pub is_partial: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Check {
    /// A condition that is no conjunction. It is the constant `true` if the assertion cannot fail.
    pub claim: Term,
    /// The conditions, unknown to reading, under which it is made.
    pub guards: Vec<Term>,
    pub hindrance: Option<Hindrance>,
    pub site: Site,
    /// A digest of the steps before it.
    pub history: u64,
    /// It comes with doing something else, as an `unwrap` does, or reading cannot see what it checks.
    pub is_incidental: bool,
    /// It is made by a promise that nothing has waited for yet.
    pub is_pending: bool,
}

/// What keeps a check from failing its test.
#[derive(Debug, Clone)]
pub(super) struct Hindrance {
    pub kind: HindranceKind,
    pub site: Site,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum HindranceKind {
    Skipped,
    ExpectedToFail,
    /// Another test is the only one to run.
    Unfocused,
    Uncollected,
    Swallowed,
    Unawaited,
}

/// A hindrance to a whole test.
#[derive(Debug, Clone)]
pub(super) struct Skip {
    pub hindrance: Hindrance,
    pub applies: Applies,
}

/// In order of certainty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Applies {
    /// Its condition does not hold where tests usually run.
    Elsewhere,
    Perhaps,
    Always,
}

#[derive(Debug, Clone)]
pub(super) struct Mock {
    /// A dotted path. That of a file of the repository starts with a dot.
    pub target: String,
    pub is_module: bool,
    pub answers: Vec<Term>,
    pub site: Site,
}

/// A check's condition, taken apart.
pub(super) struct Claim<'a> {
    /// `None` for alternatives.
    pub relation: Option<Relation>,
    pub is_negated: bool,
    pub subject: &'a Term,
    pub expected: &'a [Term],
}

impl SourceText {
    pub fn new(path: &str, text: String) -> Self {
        Self { path: path.to_owned(), text, line_starts: OnceLock::new() }
    }
}

impl Site {
    pub fn text(&self) -> &str {
        self.source.text.get(self.span.range()).unwrap_or_default()
    }

    pub fn line(&self) -> u32 {
        let find = || memchr::memchr_iter(b'\n', self.source.text.as_bytes()).collect();
        self.source.line_starts.get_or_init(find).partition_point(|end| *end < self.span.start) as u32 + 1
    }

    pub fn words(&self) -> String {
        text::single_spaced(self.text())
    }

    /// Tells sites apart within one state of the repository.
    pub fn key(&self) -> (&str, Span) {
        (&self.source.path, self.span)
    }
}

impl TestDefinition {
    /// Without its groups.
    pub fn own_name(&self) -> &str {
        self.name.rsplit("::").next().unwrap_or_default()
    }

    pub fn is_switched_off(&self) -> bool {
        self.conduct.skips.iter().any(|skip| skip.applies == Applies::Always)
    }

    /// The checks that can fail it.
    pub fn live_checks(&self) -> impl Iterator<Item = &Check> {
        let checks = if self.is_switched_off() { &[][..] } else { &self.conduct.checks };
        checks.iter().filter(|check| check.is_live())
    }

    /// All that it checks and does.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.conduct.checks.iter().map(|check| &check.claim).chain(&self.conduct.steps)
    }
}

impl Check {
    pub fn is_live(&self) -> bool {
        self.hindrance.is_none() && !self.claim.is_constant()
    }

    pub fn parts(&self) -> Claim<'_> {
        Claim::of(&self.claim)
    }
}

impl<'a> Claim<'a> {
    pub fn of(condition: &'a Term) -> Self {
        match (condition.head(), condition.parts()) {
            (Head::Not, [inner]) => Self { is_negated: true, ..Self::of(inner) },
            (Head::Is(relation), [subject, expected @ ..]) => {
                Self { relation: Some(*relation), is_negated: false, subject, expected }
            }
            _ => Self { relation: None, is_negated: false, subject: condition, expected: &[] },
        }
    }

    pub fn is(&self, relation: Relation) -> bool {
        self.relation == Some(relation) && !self.is_negated
    }
}
