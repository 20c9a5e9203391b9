//! Notes what a test replaces: functions, modules and environment variables.

use super::calls::Invocation;
use super::state::{Interpreter, is_function};
use crate::code::Language;
use crate::integrity::tests::model::{Hindrance, HindranceKind, Mock};
use crate::integrity::tests::syntax::Span;
use crate::integrity::tests::table::{Role, WordRole};
use crate::integrity::tests::term::{Head, Term, keyword, positional};

impl Interpreter<'_> {
    /// Gives `None` where the call is still to be taken as an unknown one.
    pub(super) fn mock_call(&mut self, role: Role, call: &Invocation) -> Option<Term> {
        let given: Vec<Term> = positional(&call.arguments).cloned().collect();
        let (first, span) = (given.first().cloned().unwrap_or_else(Term::null), call.span);
        match role {
            Role::SetVariable => self.set_variables(&first, span),
            Role::MockModule => {
                let module = self.module_path(first.as_text()?);
                let made = given.get(1).map(|factory| self.escaped(factory));
                let made = made.map(|made| if made.is_operation("function") { made.part(0) } else { made });
                self.mock_module(module, made, span);
                return Some(Term::null());
            }
            Role::Answer => {
                let is_spy = |part: &&Term| {
                    *part.head() == Head::Call
                        && self.vocabulary.calls.get(&part.parts()[0]) == Some(Role::Spy)
                };
                if let Some(spy) = call.callee.walk().find(is_spy) {
                    self.mock(member_path(&spy.part(1), &spy.part(2))?, false, span);
                }
                self.answer(&call.arguments);
                return Some(self.settled(&call.callee.part(0)));
            }
            _ if keyword(&call.arguments, "wraps").is_some() => return None,
            _ if matches!(first.word(), Some("environ" | "env")) => self.set_variables(given.get(1)?, span),
            _ if first.word() == Some("modules") => self.mock_modules(given.get(1)?, span),
            _ => {
                let (target, rest) = match first.as_text() {
                    Some(path) => (path.to_owned(), 1),
                    None if first.is_operation("+") || first.is_operation("format") => {
                        (format!("__name__{}", first.parts().last()?.as_text()?), 1)
                    }
                    None => (member_path(&self.settled(&first), given.get(1)?)?, 2),
                };
                // node:test's `mock.method` leaves the method as it is, unless it is given another.
                if given.len() > rest || call.callee.word() != Some("method") {
                    self.mock(target, false, span);
                }
                self.answer(&call.arguments[rest.min(call.arguments.len())..]);
                return Some(Term::call(
                    Term::name("mock"),
                    [Term::text(&self.conduct.mocks.last()?.target)],
                ));
            }
        }
        Some(Term::null())
    }

    fn mock(&mut self, target: String, is_module: bool, span: Span) {
        self.conduct.mocks.push(Mock { target, is_module, answers: Vec::new(), site: self.site(span) });
    }

    /// A factory that spreads the real module replaces only the members that it names.
    fn mock_module(&mut self, module: String, made: Option<Term>, span: Span) {
        let fields = made.iter().filter(|made| *made.head() == Head::Record).flat_map(Term::parts);
        let (pairs, spreads): (Vec<&Term>, Vec<&Term>) =
            fields.partition(|field| *field.head() == Head::Pair);
        if spreads.is_empty() {
            let is_watched = pairs.iter().any(|pair| pair.parts()[0].as_text() == Some("spy"));
            if !is_watched {
                self.mock(module, true, span);
                self.answer(made.as_slice());
            }
            return;
        }
        for pair in pairs {
            self.mock(format!("{module}.{}", pair.parts()[0].as_text().unwrap_or_default()), false, span);
            self.answer(&pair.parts()[1..]);
        }
    }

    fn mock_modules(&mut self, names: &Term, span: Span) {
        for name in keys(names) {
            self.mock(name, true, span);
        }
    }

    fn set_variables(&mut self, names: &Term, span: Span) {
        let site = self.site(span);
        self.conduct.variables.extend(keys(names).into_iter().map(|name| (name, site.clone())));
    }

    /// Whatever is written out in these is what the latest mock may give.
    fn answer(&mut self, values: &[Term]) {
        let mut ahead: Vec<Term> = values.iter().map(|value| self.escaped(value)).collect();
        let Some(mock) = self.conduct.mocks.last_mut() else { return };
        while let Some(value) = ahead.pop() {
            match value.head() {
                Head::Pair | Head::Item | Head::Call => ahead.extend_from_slice(&value.parts()[1..]),
                _ if value.is_constant() => mock.answers.push(value),
                _ => ahead.extend_from_slice(value.parts()),
            }
        }
    }

    /// An assignment to a member of something unknown.
    pub(super) fn patch(&mut self, owner: &Term, key: Term, value: &Term, span: Span) {
        let owner = self.settled(owner);
        match (owner.word(), key.as_text()) {
            (Some("environ" | "env" | "ENV"), _) => self.set_variables(&key, span),
            (Some("modules"), _) => self.mock_modules(&key, span),
            (_, Some("return_value" | "side_effect")) => self.answer(std::slice::from_ref(value)),
            _ if is_stand_in(value) => {
                self.mock(member_path(&owner, &key).unwrap_or_default(), false, span);
                self.answer(std::slice::from_ref(value));
            }
            _ => {
                let step =
                    Term::operation("=", vec![Term::new(Head::Item, vec![owner, key]), self.escaped(value)]);
                self.step(step);
            }
        }
    }

    /// An assignment to a name that was imported, or that the tests do not declare.
    pub(super) fn note_rebinding(&mut self, name: &str, old: Option<&Term>, value: &Term, span: Span) {
        let target = match old.map(Term::head) {
            Some(Head::Name(path)) if path.ends_with(name) && path.len() > name.len() => path,
            None if matches!(self.language, Language::Go | Language::JavaScript)
                && self.course.is_in_test =>
            {
                name
            }
            _ => return,
        };
        if is_stand_in(value) {
            self.mock(target.to_owned(), false, span);
        }
    }

    /// An assertion does nothing once a mock has taken its place.
    pub(super) fn hinder_if_replaced(&mut self, name: &str, first_check: usize) {
        let replaces = |mock: &&Mock| {
            let mut words = mock.target.rsplit('.');
            let (last, owner) = (words.next(), words.next().unwrap_or_default());
            let is_asserter = self.vocabulary.is(WordRole::Asserter, owner) || owner.ends_with("TestCase");
            last == Some(name) && is_asserter
                || last == Some("expect") && matches!(owner, "global" | "globalThis")
        };
        if let Some(site) = self.conduct.mocks.iter().find(replaces).map(|mock| mock.site.clone()) {
            self.hinder(
                first_check..self.conduct.checks.len(),
                &Hindrance { kind: HindranceKind::Swallowed, site },
            );
        }
    }
}

fn is_stand_in(value: &Term) -> bool {
    let is_maker =
        |word: &str| word.ends_with("Mock") || matches!(word, "fn" | "stub" | "fake" | "create_autospec");
    is_function(value) || *value.head() == Head::Call && value.word().is_some_and(is_maker)
}

fn member_path(owner: &Term, key: &Term) -> Option<String> {
    Some(format!("{}.{}", owner.dotted().trim_end_matches(".prototype"), key.as_text()?))
}

/// A text, or the keys of a record.
fn keys(names: &Term) -> Vec<String> {
    let keys = names.parts().iter().filter_map(|pair| pair.parts().first());
    keys.chain([names]).filter_map(Term::as_text).map(str::to_owned).collect()
}
