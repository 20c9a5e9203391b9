//! Turns the assertions of every library into checks.

use super::builtins::DEFAULT_TOLERANCE;
use super::calls::Invocation;
use super::state::{Interpreter, is_function};
use crate::code::Language;
use crate::integrity::tests::model::{Check, Claim};
use crate::integrity::tests::syntax::Span;
use crate::integrity::tests::table::{Meaning, Role, WordRole};
use crate::integrity::tests::term::{Head, Relation, Term, keyword, positional};
use crate::integrity::tests::{folding, logic};

impl Interpreter<'_> {
    pub(super) fn check(&mut self, condition: Term, span: Span) {
        if condition.as_bool() == Some(false) {
            self.fail(span);
            return;
        }
        for claim in logic::conjuncts(&condition) {
            self.record(claim.clone(), self.course.guards.clone(), span);
        }
    }

    pub(super) fn incidental_check(&mut self, condition: Term, span: Span) {
        self.record(condition, self.course.guards.clone(), span).is_incidental = true;
    }

    fn record(&mut self, claim: Term, mut guards: Vec<Term>, span: Span) -> &mut Check {
        guards.retain(|guard| !guard.is_constant());
        // Any call that raises fails its test, with or without an assertion that says so.
        let parts = Claim::of(&claim);
        let is_no_failure =
            parts.relation == Some(Relation::Raises) && parts.is_negated && self.language != Language::Rust;
        // An assertion about types has no value to check.
        let is_incidental =
            is_no_failure || parts.relation == Some(Relation::Other) && parts.subject.is_null();
        let (hindrance, history, site) =
            (self.course.hindrance.clone(), self.course.history, self.site(span));
        self.conduct.checks.push_mut(Check {
            claim,
            guards,
            hindrance,
            site,
            history,
            is_incidental,
            is_pending: false,
        })
    }

    /// Failing under a condition is checking its opposite.
    pub(super) fn fail(&mut self, span: Span) -> Term {
        let mut guards = self.course.guards.clone();
        match guards
            .pop_if(|guard| self.course.guards.len() > self.course.guard_floor && !guard.is_constant())
        {
            Some(guard) => {
                for claim in logic::conjuncts(&logic::not(&guard)) {
                    self.record(claim.clone(), guards.clone(), span);
                }
            }
            None => {
                self.course.failures.push((self.conduct.checks.len(), self.course.last_call.clone()));
                let claim = logic::is(Relation::Other, vec![Term::text(&self.site(span).words())]);
                self.record(claim, guards, span).is_incidental = true;
            }
        }
        self.course.has_stopped = true;
        Term::null()
    }

    /// A chain such as `expect(a).not.toBe`, with the arguments of its last word if that is called.
    pub(super) fn expectation(
        &mut self,
        chain: &Term,
        arguments: Option<&[Term]>,
        span: Span,
    ) -> Option<Term> {
        let (mut words, mut root) = (Vec::new(), chain);
        let is_expect = |term: &Term| self.vocabulary.calls.get(term) == Some(Role::Expect);
        while *root.head() == Head::Item && (words.is_empty() || !is_expect(root)) {
            words.push(root.word()?);
            root = &root.parts()[0];
        }
        let mut subject = match (root.head(), root.parts()) {
            (Head::Call, [callee, given @ ..]) if is_expect(callee) => {
                given.first().or(callee.parts().first())?.clone()
            }
            (Head::Item, [owner, _]) if root.word() == Some("should") => owner.clone(),
            _ => return None,
        };
        let (name, first_check) = (*words.first()?, self.conduct.checks.len());
        if arguments.is_none() && !self.vocabulary.is(WordRole::Property, name) {
            return None;
        }
        let says = |role| words.iter().any(|word| self.vocabulary.is(role, word));
        let (is_negated, rejects, resolves) =
            (says(WordRole::Negation), says(WordRole::Rejects), says(WordRole::Resolves));
        let (mut name, mut arguments) = (name.to_owned(), arguments.unwrap_or_default().to_vec());
        if let (Some((Meaning::Matcher, _)), Some(matcher)) =
            (self.vocabulary.assertions.get(&*name), arguments.first())
        {
            name = matcher.word().unwrap_or_default().to_owned();
            arguments =
                if *matcher.head() == Head::Call { matcher.parts()[1..].to_vec() } else { Vec::new() };
        }
        if rejects && !matches!(self.vocabulary.assertions.get(&*name), Some((Meaning::Raises, _))) {
            let raises = self.raises(&subject, &[]);
            subject = Term::operation("error", vec![raises.part(0)]);
            self.check(raises, span);
        }
        self.assert(&name, [vec![subject], arguments].concat(), is_negated, span);
        if rejects || resolves {
            self.set_pending(first_check, true);
            return Some(Term::name("promise"));
        }
        Some(root.clone())
    }

    /// A call such as `assertEqual(a, b)` or `require.NoError(t, err)`.
    pub(super) fn assertion(&mut self, call: &Invocation) -> Option<Term> {
        let name = call.callee.word()?;
        let is_on_asserter =
            call.callee.owner_word().is_some_and(|owner| self.vocabulary.is(WordRole::Asserter, owner));
        let is_known = self.vocabulary.assertions.contains_key(name);
        let is_library = call.callee.owner_word().is_some_and(|owner| {
            matches!(owner, "assert" | "Assert") || owner == "require" && self.language == Language::Go
        });
        if !(is_known && is_on_asserter
            || is_library
            || self.vocabulary.leads(WordRole::AssertionPrefix, name))
        {
            return None;
        }
        let is_own_method = matches!(call.callee.owner_word(), Some("self" | "this"));
        let mut operands =
            if is_on_asserter || is_own_method { call.arguments.clone() } else { self.operands(call) };
        operands.retain(|operand| *operand != Term::name("t"));
        let first_check = self.conduct.checks.len();
        let result = self.assert(name, operands, false, call.span);
        if self.vocabulary.is(WordRole::Rejects, name) {
            self.set_pending(first_check, true);
        }
        Some(result)
    }

    pub(super) fn predicate(&mut self, call: &Invocation) -> Option<Term> {
        let (meaning, is_negated) = self.vocabulary.predicates.get(&call.callee)?;
        let holds = self.condition_of(meaning, &self.operands(call))?;
        Some(if is_negated { logic::not(&holds) } else { holds })
    }

    /// Gives what the call evaluates to.
    fn assert(&mut self, name: &str, operands: Vec<Term>, is_negated: bool, span: Span) -> Term {
        let sense = self.vocabulary.assertions.get(name).copied();
        if let Some((meaning @ (Meaning::RaisesType | Meaning::RaisesMatching), _)) = sense {
            return self.expect_exception(meaning, &operands, span);
        }
        let known = sense.and_then(|(meaning, _)| self.condition_of(meaning, &operands));
        let is_negated = is_negated != (known.is_some() && sense.is_some_and(|(_, denies)| denies));
        let holds = known.unwrap_or_else(|| {
            let mut parts: Vec<Term> = operands.iter().map(|operand| self.escaped(operand)).collect();
            // In `assert_called_with(self, ..)` and its like, the subject is what is not written out.
            let subject = parts
                .iter()
                .position(|part| !part.is_constant())
                .map_or_else(Term::null, |at| parts.remove(at));
            logic::is(Relation::Other, vec![subject, Term::list(parts), Term::name(name)])
        });
        let first_check = self.conduct.checks.len();
        self.check(if is_negated { logic::not(&holds) } else { holds.clone() }, span);
        self.hinder_if_replaced(name, first_check);
        match (holds.head(), self.language) {
            (Head::Is(Relation::Raises), _) => Term::operation("error", vec![holds.part(0)]),
            (Head::Is(Relation::Other), _) => holds.part(0),
            // testify says whether the assertion held.
            (_, Language::Go) => Term::boolean(true),
            _ => Term::null(),
        }
    }

    fn condition_of(&mut self, meaning: Meaning, operands: &[Term]) -> Option<Term> {
        let given: Vec<Term> = positional(operands).map(|operand| self.content(operand)).collect();
        let (subject, other) = (given.first()?, given.get(1));
        let calls = |this: &mut Self| folding::item(this.settled(subject), Term::text("calls"));
        let relation = match meaning {
            Meaning::Truthy => return Some(self.truth(subject)),
            Meaning::Null => return Some(self.related(Relation::Equal, subject, &Term::null())),
            Meaning::ExactlyTrue | Meaning::ExactlyFalse => {
                return Some(self.related(
                    Relation::Equal,
                    subject,
                    &Term::boolean(meaning == Meaning::ExactlyTrue),
                ));
            }
            Meaning::Within => return Some(self.related(Relation::Contains, other?, subject)),
            Meaning::Near | Meaning::NearPlaces | Meaning::NearDigits => {
                let tolerance = tolerance(meaning, operands);
                return Some(logic::is(
                    Relation::Near,
                    vec![self.settled(subject), self.settled(other?), tolerance],
                ));
            }
            Meaning::Length => {
                let length = folding::length(self.settled(subject));
                return Some(self.related(Relation::Equal, &length, other?));
            }
            Meaning::Property => {
                let member = folding::item(self.settled(subject), self.settled(other?));
                let is_equal = self.related(Relation::Equal, &member, given.get(2).unwrap_or(&Term::null()));
                return Some(if given.len() > 2 { is_equal } else { logic::not(&is_equal) });
            }
            Meaning::Raises => return Some(self.raises(subject, &given[1..])),
            Meaning::Called => return Some(logic::truth(&calls(self))),
            Meaning::CalledWith => {
                let arguments = self.settled(&Term::list(operands[1..].to_vec()));
                return Some(logic::is(Relation::Contains, vec![calls(self), arguments]));
            }
            Meaning::CalledTimes => {
                let count = folding::length(calls(self));
                return Some(self.related(Relation::Equal, &count, other.unwrap_or(&Term::number(1.0))));
            }
            Meaning::Snapshot => {
                let stored = given
                    .last()
                    .filter(|last| last.as_text().is_some_and(|text| text.contains('\n') || other.is_some()));
                return Some(self.related(
                    Relation::Equal,
                    subject,
                    stored.unwrap_or(&Term::name("snapshot")),
                ));
            }
            Meaning::RaisesType | Meaning::RaisesMatching | Meaning::Matcher => return None,
            Meaning::Equal => Relation::Equal,
            Meaning::Less => Relation::Less,
            Meaning::AtMost => Relation::AtMost,
            Meaning::Greater => Relation::Greater,
            Meaning::AtLeast => Relation::AtLeast,
            Meaning::Contains => Relation::Contains,
            Meaning::Matches if other?.as_text().is_some() && self.language == Language::JavaScript => {
                Relation::Contains
            }
            Meaning::Matches => Relation::Matches,
            Meaning::StartsWith => Relation::StartsWith,
            Meaning::EndsWith => Relation::EndsWith,
            Meaning::InstanceOf => Relation::InstanceOf,
            Meaning::SameItems => Relation::SameItems,
            Meaning::Subset => Relation::Subset,
        };
        Some(self.related(relation, subject, other?))
    }

    /// What follows the subject is a type or a message, in either order.
    fn raises(&mut self, subject: &Term, details: &[Term]) -> Term {
        let subject = if is_function(subject) { self.called_back(subject, &[]) } else { subject.clone() };
        let mut parts = vec![self.settled(&subject), Term::null(), Term::null()];
        for detail in details.iter().take(2).rev() {
            let is_message =
                detail.as_text().is_some() || detail.is_operation("pattern") || detail.is_operation("format");
            parts[1 + usize::from(is_message)] = self.settled(detail);
        }
        logic::is(Relation::Raises, parts)
    }

    fn expect_exception(&mut self, meaning: Meaning, operands: &[Term], span: Span) -> Term {
        let mut given = positional(operands).cloned();
        let of = given.next().unwrap_or_else(Term::null);
        let message = if meaning == Meaning::RaisesMatching {
            given.next()
        } else {
            keyword(operands, "match").cloned()
        };
        let (of, function) = if is_function(&of) { (Term::null(), Some(of)) } else { (of, given.next()) };
        let expected = vec![self.settled(&of), self.settled(&message.unwrap_or_else(Term::null))];
        let Some(function) = function else { return Term::operation("expecting", expected) };
        let arguments: Vec<Term> = given.collect();
        let call = if is_function(&function) {
            self.called_back(&function, &arguments)
        } else {
            self.apply(&function, arguments, span)
        };
        let call = self.settled(&call);
        self.check(logic::is(Relation::Raises, [vec![call.clone()], expected].concat()), span);
        Term::operation("error", vec![call])
    }
}

fn tolerance(meaning: Meaning, operands: &[Term]) -> Term {
    let named = ["delta", "abs_tol", "atol", "epsilon", "rel_tol", "rtol"]
        .iter()
        .find_map(|name| keyword(operands, name));
    let third =
        keyword(operands, "places").or(positional(operands).nth(2)).filter(|third| third.as_text().is_none());
    let places = match (named, meaning) {
        (Some(tolerance), _) => return tolerance.clone(),
        (None, Meaning::NearPlaces) => 7.0,
        (None, Meaning::NearDigits) => 2.0,
        (None, _) => return third.cloned().unwrap_or(Term::number(DEFAULT_TOLERANCE)),
    };
    Term::number(10f64.powf(-third.and_then(Term::as_number).unwrap_or(places)) / 2.0)
}
