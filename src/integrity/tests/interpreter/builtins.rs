//! The calls that `test_syntax` gives a role.

use super::calls::Invocation;
use super::control::MAX_ROUNDS;
use super::state::{Interpreter, is_function};
use crate::integrity::tests::model::{Hindrance, HindranceKind};
use crate::integrity::tests::table::Role;
use crate::integrity::tests::term::{Head, Local, Relation, Term, keyword, positional};
use crate::integrity::tests::{folding, logic};

/// The tolerance of an approximate value that names none.
pub(super) const DEFAULT_TOLERANCE: f64 = 1e-6;

pub(super) fn range(bounds: &[Term]) -> Term {
    let numbers: Option<Vec<f64>> = bounds.iter().map(Term::as_number).collect();
    let (start, end) = match numbers.as_deref() {
        Some([end]) => (0.0, *end),
        Some([start, end]) => (*start, *end),
        _ => (0.0, f64::INFINITY),
    };
    if end - start > MAX_ROUNDS as f64 {
        return Term::operation("range", bounds.to_vec());
    }
    Term::list((start as i64..end as i64).map(|number| Term::number(number as f64)).collect())
}

impl Interpreter<'_> {
    /// The arguments, after the receiver if the callee is a method of a value.
    pub(super) fn operands(&self, call: &Invocation) -> Vec<Term> {
        let is_function = self.vocabulary.calls.names_owner(&call.callee)
            || self.vocabulary.predicates.names_owner(&call.callee);
        let receiver = call.receiver.as_ref().map(|(value, _)| value).or(call.callee.parts().first());
        let receiver = if *call.callee.head() == Head::Item && !is_function { receiver } else { None };
        receiver.into_iter().chain(&call.arguments).cloned().collect()
    }

    /// `None` leaves the call to be taken as unknown.
    pub(super) fn builtin(&mut self, role: Role, call: &Invocation) -> Option<Term> {
        let (arguments, span) = (&call.arguments, call.span);
        match role {
            Role::Test | Role::Group | Role::Hook | Role::Spy => None,
            Role::Wildcard => Some(Term::operation(
                "wildcard",
                vec![self.settled(&Term::call(call.callee.clone(), arguments.iter().cloned()))],
            )),
            Role::Suppress => {
                let (first_check, site) = (self.conduct.checks.len(), self.site(span));
                let result = self.unknown_call(call);
                self.hinder(
                    first_check..self.conduct.checks.len(),
                    &Hindrance { kind: HindranceKind::Swallowed, site },
                );
                Some(result)
            }
            Role::Expect => Some(Term::call(call.callee.clone(), arguments.iter().cloned())),
            Role::Context => Some(Term::name("t")),
            Role::Asserter => Some(Term::name("assert")),
            Role::Fail => Some(self.fail(span)),
            Role::Skip | Role::ExpectFailure | Role::Assume => {
                Some(self.skip_at_run_time(role, arguments, span))
            }
            Role::Mock | Role::Answer | Role::MockModule | Role::SetVariable => self.mock_call(role, call),
            Role::Later => {
                let first_check = self.conduct.checks.len();
                let result = self.unknown_call(call);
                self.set_pending(first_check, true);
                Some(result)
            }
            Role::Catch => self.catch(call),
            Role::Inert if arguments.iter().any(Term::has_local) => Some(Term::boolean(true)),
            Role::Inert => Some(Term::operation(call.callee.word()?, arguments.clone())),
            Role::Partial => {
                let is_own = is_function(arguments.first()?);
                is_own.then(|| Term::local(Local::Pending, arguments.clone()))
            }
            Role::ClassOf => {
                let object = arguments.first()?;
                matches!(object.as_local()?, Local::Object(_)).then(|| object.part(0))
            }
            Role::Approximate => {
                let value = self.settled(arguments.first()?);
                let scale = value.as_number().map_or(1.0, f64::abs);
                let relative =
                    keyword(arguments, "rel").or(positional(arguments).nth(1)).and_then(Term::as_number);
                let absolute = keyword(arguments, "abs").and_then(Term::as_number);
                let tolerance =
                    relative.map(|share| share * scale).into_iter().chain(absolute).reduce(f64::max);
                Some(Term::operation(
                    "about",
                    vec![value, Term::number(tolerance.unwrap_or(DEFAULT_TOLERANCE))],
                ))
            }
            Role::Push => {
                let (list, place) = call.receiver.as_ref()?;
                let content = self.content(list);
                let is_known = content.is_container()
                    || *content.head() == Head::Choice
                    || content.is_operation("append");
                is_known.then(|| self.replace(place, list, folding::appended(&content, arguments)))?;
                Some(Term::null())
            }
            _ => self.computation(role, call),
        }
    }

    fn catch(&mut self, call: &Invocation) -> Option<Term> {
        let end = self.conduct.checks.len();
        let handler = self.closure(call.arguments.first()?)?;
        let result = self.unknown_call(call);
        let passes_on = ["throw", "done", "reject"]
            .iter()
            .any(|word| handler.source.text[handler.function.span.range()].contains(word));
        if self.conduct.checks.len() == end && !passes_on {
            let site = self.site(handler.function.span);
            self.hinder(call.first_check..end, &Hindrance { kind: HindranceKind::Swallowed, site });
        }
        self.set_pending(end, true);
        Some(result)
    }

    fn computation(&mut self, role: Role, call: &Invocation) -> Option<Term> {
        let operands: Vec<Term> = self.operands(call).iter().map(|operand| self.content(operand)).collect();
        let (first, rest) = operands.split_first()?;
        let raises = |this: &mut Self| {
            logic::is(Relation::Raises, vec![this.settled(first), Term::null(), Term::null()])
        };
        let pick = |this: &mut Self, index: usize| {
            let entries = this.entries(first);
            entries
                .as_list()
                .map(|entries| Term::list(entries.iter().map(|entry| entry.part(index)).collect()))
        };
        match role {
            Role::Same => Some(first.clone()),
            Role::Unwrap => {
                let succeeds = logic::not(&raises(self));
                self.incidental_check(succeeds, call.span);
                Some(first.clone())
            }
            Role::UnwrapError => {
                let fails = raises(self);
                self.check(fails, call.span);
                Some(Term::operation("error", vec![self.settled(first)]))
            }
            Role::Failure => Some(Term::operation("failure", vec![self.settled(first)])),
            Role::Length if rest.is_empty() => Some(folding::length(self.settled(first))),
            Role::Absolute => Some(folding::operation("abs", vec![self.settled(first)])),
            Role::Range => Some(range(&operands)),
            Role::Entries | Role::Enumerate if rest.is_empty() => Some(self.entries(first)),
            Role::Keys => pick(self, 0),
            Role::Values => pick(self, 1),
            Role::Zip => {
                let lists: Vec<&[Term]> = operands.iter().map(Term::as_list).collect::<Option<_>>()?;
                let row = |index: usize| Term::list(lists.iter().map(|list| list[index].clone()).collect());
                Some(Term::list((0..lists.iter().map(|list| list.len()).min()?).map(row).collect()))
            }
            Role::Append => Some(folding::appended(first, rest)),
            Role::Least | Role::Greatest => {
                let numbers: Vec<f64> = operands.iter().map(Term::as_number).collect::<Option<_>>()?;
                numbers
                    .into_iter()
                    .reduce(if role == Role::Least { f64::min } else { f64::max })
                    .map(Term::number)
            }
            Role::All | Role::Any | Role::Map | Role::Filter | Role::ForEach => {
                self.over_items(role, first, rest, call)
            }
            _ => None,
        }
    }

    /// The keys or indices of a container, each with its value.
    pub(super) fn entries(&mut self, container: &Term) -> Term {
        let container = folding::unchanged_if_filled(container);
        let entry = |key: Term, value: Term| Term::list(vec![key, value]);
        if let Some(items) = container.as_list() {
            return Term::list(
                items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| entry(Term::number(at as f64), item.clone()))
                    .collect(),
            );
        }
        if *container.head() == Head::Record
            && container.parts().iter().all(|part| *part.head() == Head::Pair)
        {
            return Term::list(
                container.parts().iter().map(|pair| entry(pair.part(0), pair.part(1))).collect(),
            );
        }
        if container.as_number().is_some() {
            return self.entries(&range(std::slice::from_ref(container)));
        }
        if container.is_null() {
            return Term::list(Vec::new());
        }
        let whole = self.settled(container);
        let typical =
            entry(Term::operation("key", vec![whole.clone()]), Term::operation("each", vec![whole]));
        Term::operation("collect", vec![typical])
    }

    fn over_items(&mut self, role: Role, items: &Term, rest: &[Term], call: &Invocation) -> Option<Term> {
        let results = match rest {
            [] if matches!(role, Role::All | Role::Any) => items.clone(),
            // A result's `map` is no loop, and only a written list is known to be none.
            [function] if is_function(function) && (role != Role::Map || items.is_container()) => {
                self.mapped(role, items, function, call)
            }
            _ => return None,
        };
        if !matches!(role, Role::All | Role::Any) {
            return Some(results);
        }
        let is_typical = results.is_operation("collect");
        if results.as_list().is_none() && !(is_typical && role == Role::All) {
            return Some(logic::truth(&Term::operation(
                if role == Role::All { "all" } else { "any" },
                vec![self.settled(&results)],
            )));
        }
        let mut conditions = Vec::new();
        for result in results.parts() {
            conditions.push(match result.parts() {
                [guard, value] if result.is_operation("if") => {
                    logic::any([logic::not(guard), self.truth(value)])
                }
                _ => self.truth(result),
            });
        }
        Some(if role == Role::All { logic::all(conditions) } else { logic::any(conditions) })
    }

    fn mapped(&mut self, role: Role, items: &Term, function: &Term, call: &Invocation) -> Term {
        let mut index = 0.0;
        let mut visit = |this: &mut Self, item: Term| {
            let result = this.apply(function, vec![item.clone(), Term::number(index)], call.span);
            index += 1.0;
            let keeps = if role == Role::Filter { this.truth(&result) } else { Term::boolean(true) };
            let value = if role == Role::Filter { item } else { result };
            this.branch(keeps, &|this| this.emit(value.clone()), &|_| Term::null());
        };
        if role == Role::ForEach {
            self.for_each(items, &mut visit);
            return Term::null();
        }
        self.collect(|this| this.for_each(items, &mut visit))
    }
}
