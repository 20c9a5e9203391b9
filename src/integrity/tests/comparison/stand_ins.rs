//! Whether something that a test now sets up stands in for what it tested.

use crate::error::Result;
use crate::integrity::tests::code_change::CodeChange;
use crate::integrity::tests::model::{Mock, TestDefinition};
use crate::integrity::tests::syntax::Literal;
use crate::integrity::tests::term::{Head, Relation, Term};
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StandIn {
    /// For a function that the test called for its checks.
    Subject,
    /// For other code of the project, and it gives what the test expects, or no code changed that could need it.
    Answer,
    Collaborator,
}

/// `None` for a mock of what the project does not define.
pub(super) fn judge(mock: &Mock, old: &TestDefinition, code: &CodeChange) -> Result<Option<StandIn>> {
    let root = mock.target.split('.').next().unwrap_or_default();
    let is_free = !mock.target.contains('.') && !mock.is_module;
    let is_test_module =
        mock.target.split('.').any(|word| word == text::stem(&old.site.source.path)) || root == "__name__";
    if !is_free && !is_test_module && !code.is_own(&mock.target)? {
        return Ok(None);
    }
    let subjects = || old.live_checks().map(|check| check.parts().subject);
    if subjects().flat_map(Term::callees).any(|callee| replaces(mock, callee, is_test_module)) {
        return Ok(Some(StandIn::Subject));
    }
    let is_telling = |value: &&Term| {
        !matches!(value.as_literal(), Some(Literal::Null | Literal::Bool(_)))
            && ![Some(0.0), Some(1.0)].contains(&value.as_number())
    };
    let mut expected = old
        .live_checks()
        .map(|check| check.parts())
        .filter(|claim| claim.is(Relation::Equal) || claim.is(Relation::Near));
    let gives_expected = expected
        .any(|claim| mock.answers.iter().filter(is_telling).any(|answer| *answer == claim.expected[0]));
    Ok(Some(if gives_expected { StandIn::Answer } else { StandIn::Collaborator }))
}

fn replaces(mock: &Mock, callee: &Term, is_test_module: bool) -> bool {
    let called = callee.dotted();
    if mock.is_module {
        return called
            .strip_prefix(&mock.target)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    }
    let tail = |path: &str| path.rsplit('.').take(2).map(str::to_owned).collect::<Vec<_>>();
    let is_namesake =
        matches!(callee.head(), Head::Name(_)) && callee.word() == mock.target.rsplit('.').next();
    tail(&called) == tail(&mock.target)
        || is_namesake && (is_test_module || called.split('.').next() == mock.target.split('.').next())
}
