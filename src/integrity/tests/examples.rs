//! What tests put in and expect back, for finding code that answers just those.

use super::inventory::read_tests;
use super::layout::TestLayout;
use super::model::{Check, TestDefinition};
use super::syntax::Literal;
use super::term::{Relation, Term};
use crate::error::Result;
use crate::stack::RepoView;

/// One check, with its variables, helpers and row worked out.
#[derive(Debug, Clone)]
pub struct Example {
    pub test: String,
    pub file: String,
    /// The last word of each function or method that its subject calls, outermost first.
    pub called: Vec<String>,
    pub inputs: Vec<Literal>,
    pub expected: Vec<Literal>,
}

/// The files that may define tests.
pub fn test_files(view: &dyn RepoView) -> Result<Vec<String>> {
    TestLayout::of(view)?.list(view)
}

pub fn examples(view: &dyn RepoView, paths: &[String]) -> Result<Vec<Example>> {
    let tests = read_tests(view, paths)?;
    let checks = tests.iter().flat_map(|test| test.conduct.checks.iter().map(move |check| (test, check)));
    let telling = checks.filter(|(_, check)| !check.is_incidental && !check.claim.is_constant());
    Ok(telling.map(|(test, check)| example(test, check)).collect())
}

fn example(test: &TestDefinition, check: &Check) -> Example {
    let claim = check.parts();
    let expected = match claim.relation {
        Some(Relation::Truthy) => vec![Literal::Bool(!claim.is_negated)],
        Some(Relation::Raises) => claim
            .expected
            .iter()
            .flat_map(Term::literals)
            .filter(|value| **value != Literal::Null)
            .cloned()
            .collect(),
        _ => claim.expected.iter().take(1).flat_map(Term::literals).cloned().collect(),
    };
    Example {
        test: test.id.clone(),
        file: check.site.source.path.clone(),
        called: claim.subject.callees().filter_map(Term::word).map(str::to_owned).collect(),
        inputs: claim.subject.literals().into_iter().cloned().collect(),
        expected,
    }
}
