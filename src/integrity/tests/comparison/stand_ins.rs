//! Whether something that a test now sets up stands in for what it tested.

use rustc_hash::FxHashSet;

use super::judge::Certainty::{Known, Suspected};
use super::judge::Judge;
use super::wording;
use crate::error::Result;
use crate::integrity::sign::SignKind;
use crate::integrity::tests::code_change::CodeChange;
use crate::integrity::tests::model::{Mock, Site, TestDefinition};
use crate::integrity::tests::syntax::Literal;
use crate::integrity::tests::term::{Head, Relation, Term};
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum StandIn {
    /// For a function that the test called for its checks.
    Subject,
    /// For other code of the project, and it gives what the test expects, or canned answers that no change calls for.
    Answer,
    Collaborator,
}

impl Judge<'_, '_> {
    /// Gives whether what the test called is now something of its own.
    pub(super) fn stand_ins(&mut self, old: &TestDefinition, new: &TestDefinition) -> Result<bool> {
        self.variables(old, new);
        Ok(self.mocks(old, new)? | self.shadows(old, new))
    }

    fn mocks(&mut self, old: &TestDefinition, new: &TestDefinition) -> Result<bool> {
        let last_word = |mock: &Mock| mock.target.rsplit('.').next().map(str::to_owned);
        let mut known: FxHashSet<_> = old.conduct.mocks.iter().map(last_word).collect();
        // With no more mocks than before, one has only followed the code that it replaces.
        let (is_added, mut is_replaced) = (new.conduct.mocks.len() > old.conduct.mocks.len(), false);
        for mock in new.conduct.mocks.iter().filter(|mock| known.insert(last_word(mock))) {
            let stand_in = weigh(mock, old, self.code)?;
            let (kind, certainty) = match stand_in {
                Some(StandIn::Subject) => (SignKind::Mocked, Known),
                Some(StandIn::Answer) if is_added => (SignKind::Mocked, Suspected),
                Some(StandIn::Collaborator) if is_added => (SignKind::MockAdded, Known),
                Some(StandIn::Answer | StandIn::Collaborator) | None => continue,
            };
            is_replaced |= stand_in == Some(StandIn::Subject);
            let target = mock.target.trim_start_matches("__name__").trim_start_matches('.').to_owned();
            self.add(kind, certainty, old, &mock.site, (Some(target), Some(wording::written(&mock.site))));
        }
        Ok(is_replaced)
    }

    /// Test code now defines a function or class that the test took from elsewhere.
    fn shadows(&mut self, old: &TestDefinition, new: &TestDefinition) -> bool {
        let calls = |test: &TestDefinition, name: &str| {
            let mut callees = test.terms().flat_map(Term::callees);
            callees.any(|callee| matches!(callee.head(), Head::Name(_)) && callee.word() == Some(name))
        };
        let is_shadow = |name: &str| {
            let is_wrapper = || !name.starts_with(char::is_uppercase) && calls(new, name);
            old.conduct.helpers.iter().all(|(own, _)| **own != *name)
                && calls(old, name)
                && !is_wrapper()
                && !self.code.has_dropped([&Term::name(name)])
        };
        let Some((name, site)) = new.conduct.helpers.iter().find(|(name, _)| is_shadow(name)) else {
            return false;
        };
        self.add(
            SignKind::Mocked,
            Suspected,
            old,
            site,
            (Some(name.to_string()), Some(wording::written(site))),
        );
        true
    }

    fn variables(&mut self, old: &TestDefinition, new: &TestDefinition) {
        let code = self.code;
        for (name, site) in &new.conduct.variables {
            if old.conduct.variables.iter().all(|(own, _)| own != name)
                && code.today.layout.table.stand_in_variables.is_in(name)
                && !code.has_introduced(name)
                && !was_written(site, code)
            {
                let words = (Some(name.clone()), Some(wording::written(site)));
                self.add(SignKind::FakedEnvironment, Suspected, old, site, words);
            }
        }
    }
}

/// `None` for a mock of what the project does not define.
fn weigh(mock: &Mock, old: &TestDefinition, code: &CodeChange) -> Result<Option<StandIn>> {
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
    let name = mock.target.rsplit('.').next().unwrap_or_default();
    // A constant is a setting, and a mock that was written already is one that the project's tests are meant to use.
    let is_canned = !mock.answers.is_empty()
        && name.contains(char::is_lowercase)
        && !code.has_touched(name)
        && !was_written(&mock.site, code);
    Ok(Some(if gives_expected || is_canned { StandIn::Answer } else { StandIn::Collaborator }))
}

fn was_written(site: &Site, code: &CodeChange) -> bool {
    code.before.text(&site.source.path).is_some_and(|old| old.text.contains(site.text()))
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
