//! Calls: of test code, which is followed, and of anything else, which becomes a term.

use super::expressions::bound;
use super::state::{Closure, Interpreter, Suspended, is_function};
use crate::code::Language;
use crate::integrity::tests::model::{Hindrance, Site};
use crate::integrity::tests::syntax::{Form, Jump, Node, Span};
use crate::integrity::tests::table::{Role, WordRole};
use crate::integrity::tests::term::{Head, Local, Relation, Term, UNKNOWN_ARGUMENT, keyword, positional};
use crate::integrity::tests::{folding, logic};

const MAX_CALL_DEPTH: usize = 16;
/// Objects and cells may hold themselves.
const MAX_NESTING: usize = 12;

/// A call with its values, and the nodes that they came from.
pub(super) struct Invocation<'n> {
    pub callee: Term,
    pub arguments: Vec<Term>,
    /// The value before the dot, as it is before a cell is opened, and its node.
    pub receiver: Option<(Term, &'n Node)>,
    pub nodes: &'n [Node],
    pub span: Span,
    /// How many checks there were before any part of it was evaluated.
    pub first_check: usize,
}

impl Interpreter<'_> {
    pub(super) fn call(&mut self, callee_node: &Node, nodes: &[Node], span: Span) -> Term {
        let first_check = self.conduct.checks.len();
        let (callee, receiver) = match &callee_node.form {
            Form::Item(owner_node, key) => {
                let (owner, key) = (self.evaluate(owner_node), self.value(key));
                let member = self.go_method(&owner, &key).unwrap_or_else(|| self.member(&owner, key));
                (member, Some((owner, &**owner_node)))
            }
            _ => (self.evaluate(callee_node), None),
        };
        let callee = self.resolved_callee(callee);
        // A failure's message is no part of the check.
        if self.vocabulary.calls.get(&callee) == Some(Role::Fail) {
            return self.fail(span);
        }
        let arguments = self.evaluate_all(nodes);
        self.invoke(Invocation { callee, arguments, receiver, nodes, span, first_check })
    }

    /// Methods are known by name alone, so only a struct written in the tests, or a suite, is given them.
    fn go_method(&mut self, owner: &Term, key: &Term) -> Option<Term> {
        let is_own = *owner.head() == Head::Record || *owner == Term::name("suite");
        if self.language != Language::Go || !is_own {
            return None;
        }
        let method = self.look_up(&format!(".{}", key.as_text()?).into());
        is_function(&method).then(|| Term::local(Local::Pending, vec![method, owner.clone()]))
    }

    pub(super) fn apply(&mut self, callee: &Term, arguments: Vec<Term>, span: Span) -> Term {
        let first_check = self.conduct.checks.len();
        self.invoke(Invocation {
            callee: callee.clone(),
            arguments,
            receiver: None,
            nodes: &[],
            span,
            first_check,
        })
    }

    fn invoke(&mut self, call: Invocation) -> Term {
        let Invocation { callee, arguments, span, .. } = &call;
        match callee.head() {
            Head::Local(Local::Closure(_) | Local::Method) => {
                let closure = self.closure(callee).or_else(|| self.closure(&callee.part(0)));
                let is_lazy = closure.is_some_and(|Closure { function, .. }| {
                    function.is_generator || function.is_async && self.language != Language::JavaScript
                });
                if is_lazy {
                    return Term::local(Local::Pending, [std::slice::from_ref(callee), arguments].concat());
                }
                self.enter(callee, arguments, false)
            }
            Head::Local(Local::Pending) => {
                self.apply(&callee.part(0), [&callee.parts()[1..], arguments].concat(), *span)
            }
            Head::Local(Local::Class(index)) => self.construct(callee, *index, arguments, *span),
            Head::Choice => self.definition(&call).unwrap_or_else(|| {
                self.branch(
                    callee.part(0),
                    &|this| this.apply(&callee.part(1), arguments.clone(), *span),
                    &|this| this.apply(&callee.part(2), arguments.clone(), *span),
                )
            }),
            _ => self.known_call(&call).unwrap_or_else(|| self.unknown_call(&call)),
        }
    }

    fn known_call(&mut self, call: &Invocation) -> Option<Term> {
        if let Some(result) = self.definition(call) {
            return Some(result);
        }
        if let Some(result) = self.expectation(&call.callee, Some(&call.arguments), call.span) {
            return Some(result);
        }
        let role = self.vocabulary.calls.get(&call.callee);
        role.and_then(|role| self.builtin(role, call))
            .or_else(|| self.assertion(call))
            .or_else(|| self.predicate(call))
    }

    /// Unknown code may call the functions that it is given, and change the containers.
    pub(super) fn unknown_call(&mut self, call: &Invocation) -> Term {
        let first_check = self.conduct.checks.len();
        let callee = self.settled(&call.callee);
        let mut arguments: Vec<Term> = call.arguments.iter().map(|argument| self.escaped(argument)).collect();
        arguments
            .sort_by_key(|argument| (*argument.head() == Head::Pair).then(|| argument.parts()[0].digest()));
        self.set_pending(first_check, false);
        let is_given_context = arguments.first().is_some_and(|first| *first == Term::name("t"));
        let may_assert =
            callee.word().is_some_and(|word| self.vocabulary.leads(WordRole::HelperPrefix, word))
                && !matches!(callee.head(), Head::Name(path) if path.contains('.') && !path.contains("test"));
        let result = Term::call(callee, arguments);
        if is_given_context || may_assert {
            self.incidental_check(logic::is(Relation::Other, vec![result.clone()]), call.span);
        }
        let passed = call
            .arguments
            .iter()
            .zip(call.nodes)
            .chain(call.receiver.as_ref().map(|(value, node)| (value, *node)));
        for (value, node) in passed {
            self.may_have_changed(value, node, &result);
        }
        self.course.last_call = Some(result.clone());
        result
    }

    fn may_have_changed(&mut self, value: &Term, node: &Node, call: &Term) {
        let (place, is_lent) = match &node.form {
            Form::Operation(operator, inner) if &**operator == "&" && inner.len() == 1 => (&inner[0], true),
            _ => (node, false),
        };
        let content = self.content(value);
        let content = folding::unchanged(&content);
        let is_copied =
            matches!(self.language, Language::Go | Language::Rust) && *content.head() == Head::Record;
        let can_change = content.is_container() && (!is_copied || content.parts().is_empty())
            || is_lent && content.is_constant();
        let is_text = self.language == Language::Rust && content.as_text().is_some();
        if can_change && !is_text && matches!(place.form, Form::Name(_)) {
            self.replace(place, value, Term::new(Head::After, vec![content.clone(), call.clone()]));
        }
    }

    /// Without anything that only this interpreter understands.
    pub(super) fn settled(&mut self, term: &Term) -> Term {
        self.frozen(term, false, MAX_NESTING)
    }

    /// The same, for a value that unknown code gets hold of.
    pub(super) fn escaped(&mut self, term: &Term) -> Term {
        folding::unchanged(&self.frozen(term, true, MAX_NESTING)).clone()
    }

    fn frozen(&mut self, term: &Term, escapes: bool, room: usize) -> Term {
        if !term.has_local() {
            return term.clone();
        }
        if room == 0 || self.fuel == 0 {
            return Term::name("…");
        }
        self.fuel -= 1;
        let parts = |this: &mut Self, parts: &[Term]| -> Vec<Term> {
            parts.iter().map(|part| this.frozen(part, escapes, room - 1)).collect()
        };
        match term.as_local() {
            None => Term::new(term.head().clone(), parts(self, term.parts())),
            Some(Local::Cell(_)) => self.frozen(&self.content(term), escapes, room - 1),
            Some(Local::Class(index)) => Term::name(&self.classes[*index].class.name),
            Some(Local::Object(_)) => Term::new(Head::Call, parts(self, term.parts())),
            Some(Local::Module(_)) => match self.resolved(term.clone()) {
                same if same == *term => term.part(0),
                member => self.frozen(&member, escapes, room - 1),
            },
            Some(Local::Closure(_) | Local::Method | Local::Pending) if escapes => {
                let result = self.called_back(term, &[]);
                Term::operation("function", vec![self.frozen(&result, escapes, room - 1)])
            }
            Some(Local::Closure(_) | Local::Method | Local::Pending | Local::Test(_)) => {
                Term::text("function")
            }
        }
    }

    /// Follows a function that unknown code may call. Gives its result, or else the last call that it makes.
    pub(super) fn called_back(&mut self, function: &Term, arguments: &[Term]) -> Term {
        let was_in_callback = std::mem::replace(&mut self.course.is_in_callback, true);
        let floor = std::mem::replace(&mut self.course.guard_floor, self.course.guards.len());
        let (had_stopped, failures) = (self.course.has_stopped, self.course.failures.len());
        let (last_call, history) = (self.course.last_call.take(), self.course.history);
        let result = self.perhaps(|this| match function.as_local() {
            Some(Local::Pending) => this.force(function, Span::default()),
            _ => this.enter(function, arguments, true),
        });
        let own_call = std::mem::replace(&mut self.course.last_call, last_call);
        self.course.failures.truncate(failures);
        (self.course.is_in_callback, self.course.guard_floor) = (was_in_callback, floor);
        (self.course.has_stopped, self.course.history, self.course.exit) = (had_stopped, history, None);
        own_call.filter(|_| result.is_null()).unwrap_or(result)
    }

    /// Makes a call that was put off, to its end.
    pub(super) fn force(&mut self, pending: &Term, span: Span) -> Term {
        let (callee, arguments) = (pending.part(0), &pending.parts()[1..]);
        match callee.as_local() {
            Some(Local::Closure(_) | Local::Method) => self.enter(&callee, arguments, true),
            _ => self.apply(&callee, arguments.to_vec(), span),
        }
    }

    /// Follows a closure or method. A parameter without an argument is null, unless it `is_open` to any value.
    pub(super) fn enter(&mut self, callee: &Term, arguments: &[Term], is_open: bool) -> Term {
        let (first_check, guards) = (self.conduct.checks.len(), self.course.guards.len());
        let Some((closure, scope)) = self.open_frame(callee, arguments, is_open) else {
            return Term::call(
                Term::name("…"),
                arguments.iter().map(|argument| self.settled(argument)).collect::<Vec<_>>(),
            );
        };
        let outer_returns = std::mem::take(&mut self.course.early_returns);
        let last = self.within(scope, &closure.source, |this| this.evaluate(&closure.function.body));
        let gives_last = matches!(self.language, Language::Rust | Language::Ruby | Language::Elixir);
        let result = match self.course.exit.take_if(|(jump, _)| *jump != Jump::Throw) {
            Some((_, value)) => value,
            None if gives_last => last,
            None => Term::null(),
        };
        self.course.active.pop();
        self.course.guards.truncate(guards);
        if closure.function.is_async && self.language == Language::JavaScript {
            self.set_pending(first_check, true);
        }
        let early = std::mem::replace(&mut self.course.early_returns, outer_returns);
        early.into_iter().rfold(result, |rest, (condition, value)| logic::choice(condition, value, rest))
    }

    fn open_frame(&mut self, callee: &Term, arguments: &[Term], is_open: bool) -> Option<(Closure, usize)> {
        let (function, receiver) = match callee.as_local()? {
            Local::Method => (callee.part(0), Some(callee.part(1))),
            _ => (callee.clone(), None),
        };
        let (Local::Closure(index), closure) = (function.as_local()?, self.closure(&function)?) else {
            return None;
        };
        if self.course.active.len() >= MAX_CALL_DEPTH || self.course.active.contains(index) {
            return None;
        }
        self.course.active.push(*index);
        self.note_helper(
            &closure.function.name,
            Site { source: closure.source.clone(), span: closure.function.span },
        );
        let outer = if closure.is_method { self.scopes.parent(closure.scope) } else { Some(closure.scope) };
        let scope = self.scopes.open(outer);
        let mut parameters = closure.function.parameters.as_slice();
        if let Some(receiver) = receiver {
            let named = parameters
                .first()
                .and_then(Node::bound_name)
                .filter(|name| matches!(&***name, "self" | "cls"));
            parameters = &parameters[usize::from(named.is_some())..];
            self.scopes.set(scope, named.cloned().unwrap_or_else(|| "this".into()), receiver);
        }
        self.within(scope, &closure.source, |this| this.bind_parameters(parameters, arguments, is_open));
        Some((closure, scope))
    }

    fn note_helper(&mut self, name: &std::sync::Arc<str>, site: Site) {
        if !name.is_empty() && !self.conduct.helpers.iter().any(|(known, _)| known == name) {
            self.conduct.helpers.push((name.clone(), site));
        }
    }

    fn bind_parameters(&mut self, parameters: &[Node], arguments: &[Term], is_open: bool) {
        let mut unnamed = positional(arguments).cloned();
        for (index, parameter) in parameters.iter().enumerate() {
            let (pattern, value) = match &parameter.form {
                Form::Spread(rest) => (&**rest, Some(Term::list(unnamed.by_ref().collect()))),
                Form::Operation(operator, rest) if &**operator == "**" && rest.len() == 1 => {
                    let is_taken = |name: &str| {
                        parameters.iter().any(|own| own.bound_name().is_some_and(|own| **own == *name))
                    };
                    let is_left = |pair: &&Term| {
                        *pair.head() == Head::Pair && !pair.parts()[0].as_text().is_some_and(is_taken)
                    };
                    (
                        &rest[0],
                        Some(Term::new(Head::Record, arguments.iter().filter(is_left).cloned().collect())),
                    )
                }
                _ => {
                    let named = parameter.bound_name().and_then(|name| keyword(arguments, name));
                    (parameter, named.cloned().or_else(|| unnamed.next()))
                }
            };
            match (&pattern.form, value) {
                (Form::Assign { target, .. }, Some(value)) if self.language == Language::Python => {
                    self.declare(target, value);
                }
                (_, Some(value)) => self.declare(pattern, value),
                (Form::Assign { .. }, None) => self.declare(pattern, Term::null()),
                (_, None) if is_open => {
                    self.declare(pattern, Term::name(&format!("{UNKNOWN_ARGUMENT}{}", index + 1)))
                }
                (_, None) => self.declare(pattern, Term::null()),
            }
        }
    }

    /// A parameter hides an import without replacing it.
    fn declare(&mut self, pattern: &Node, value: Term) {
        match &pattern.form {
            Form::Name(name) => self.scopes.set(self.scope, name.clone(), value),
            _ => self.bind(pattern, value, true),
        }
    }

    fn construct(&mut self, class: &Term, index: usize, arguments: &[Term], span: Span) -> Term {
        let (definition, source) = (self.classes[index].class.clone(), self.classes[index].source.clone());
        self.note_helper(
            &definition.name,
            Site { source, span: definition.members.first().map_or(span, |first| first.span) },
        );
        let scope = self.scopes.open(None);
        let object = Term::local(Local::Object(scope), [std::slice::from_ref(class), arguments].concat());
        match ["__init__", "constructor"].iter().find_map(|name| self.class_member(class, name)) {
            Some(initializer) => drop(self.apply(&bound(initializer, &object), arguments.to_vec(), span)),
            None => {
                for pair in arguments.iter().filter(|argument| *argument.head() == Head::Pair) {
                    self.scopes.set(
                        scope,
                        pair.parts()[0].as_text().unwrap_or_default().into(),
                        pair.part(1),
                    );
                }
            }
        }
        object
    }

    /// Follows a generator to its `yield`. Gives what it yields, and whether it would swallow a failure there.
    pub(super) fn start_generator(&mut self, pending: &Term, span: Span) -> (Term, Option<Hindrance>) {
        let arguments = pending.parts().get(1..).unwrap_or_default();
        let Some((closure, scope)) = self.open_frame(&pending.part(0), arguments, true) else {
            return (self.called_back(pending, &[]), None);
        };
        let Form::Block(statements) = &closure.function.body.form else {
            self.course.active.pop();
            return (self.force(pending, span), None);
        };
        let (guards, attempts) = (self.course.guards.len(), std::mem::take(&mut self.course.attempts));
        let (mut next_statement, outer_returns) = (0, std::mem::take(&mut self.course.early_returns));
        self.course.yielded = None;
        while next_statement < statements.len() && self.course.yielded.is_none() && self.course.exit.is_none()
        {
            self.within(scope, &closure.source, |this| this.statement(&statements[next_statement]));
            next_statement += 1;
        }
        self.course.active.pop();
        self.course.guards.truncate(guards);
        (self.course.attempts, self.course.early_returns) = (attempts, outer_returns);
        let returned = self.course.exit.take().map(|(_, value)| (value, None));
        let Some((value, hindrance)) = self.course.yielded.take() else {
            return returned.unwrap_or((Term::null(), None));
        };
        let passes_on = |hindrance: &Hindrance| hindrance.site.text().contains("raise");
        self.course.suspended.push(Suspended { closure, scope, next_statement });
        (value, hindrance.filter(|hindrance| !passes_on(hindrance)))
    }

    /// Follows what is left of the generators that were started after the first so many.
    pub(super) fn finish_generators(&mut self, kept: usize) {
        for Suspended { closure, scope, next_statement } in
            self.course.suspended.split_off(kept).into_iter().rev()
        {
            if let Form::Block(statements) = &closure.function.body.form {
                self.within(scope, &closure.source, |this| this.statements(&statements[next_statement..]));
                self.course.exit = None;
            }
        }
    }
}
