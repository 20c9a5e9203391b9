//! Statements: branches, loops, exceptions and context managers.

use super::expressions::bound;
use super::scopes::Write;
use super::state::{Interpreter, is_function};
use crate::code::Language;
use crate::integrity::tests::model::{Hindrance, HindranceKind};
use crate::integrity::tests::syntax::{Form, Handler, Jump, Node, Span};
use crate::integrity::tests::table::{Role, WordRole};
use crate::integrity::tests::term::{Head, Local, Relation, Term, UNKNOWN_COURSE, digest_of};
use crate::integrity::tests::{folding, logic};

/// Rounds of a loop that counts. Those of a loop over a written list are all followed.
pub(super) const MAX_ROUNDS: usize = 32;

/// How one side of a branch went.
struct Outcome {
    value: Term,
    exit: Option<(Jump, Term)>,
    has_stopped: bool,
    writes: Vec<Write>,
}

impl Interpreter<'_> {
    pub(super) fn statements(&mut self, statements: &[Node]) -> Term {
        let mut value = None;
        for statement in statements {
            if self.course.exit.is_some() {
                break;
            }
            value = Some(self.statement(statement));
        }
        value.unwrap_or_else(Term::null)
    }

    pub(super) fn statement(&mut self, node: &Node) -> Term {
        let first_check = self.conduct.checks.len();
        let value = self.evaluate(node);
        match node.form {
            Form::Item(..) => drop(self.expectation(&value, None, node.span)),
            Form::Call(..) | Form::Await(_) => {
                if self.course.last_call.as_ref().is_some_and(|call| call.is_identical(&value)) {
                    self.step(value.clone());
                }
                self.abandon_promises(first_check, node.span);
            }
            _ => {}
        }
        value
    }

    pub(super) fn step(&mut self, step: Term) {
        self.course.history = digest_of((self.course.history, &step));
        self.conduct.steps.push(step);
    }

    fn abandon_promises(&mut self, first_check: usize, span: Span) {
        let site = self.site(span);
        for check in &mut self.conduct.checks[first_check..] {
            if std::mem::take(&mut check.is_pending) && !self.course.waits {
                check
                    .hindrance
                    .get_or_insert(Hindrance { kind: HindranceKind::Unawaited, site: site.clone() });
            }
        }
    }

    pub(super) fn set_pending(&mut self, first_check: usize, is_pending: bool) {
        for check in &mut self.conduct.checks[first_check..] {
            check.is_pending = is_pending;
        }
    }

    pub(super) fn wait_for(&mut self, node: &Node) -> Term {
        let first_check = self.conduct.checks.len();
        let mut value = self.evaluate(node);
        if value.as_local() == Some(&Local::Pending) {
            value = self.force(&value, node.span);
        }
        self.set_pending(first_check, false);
        value
    }

    /// Follows both sides if the condition is unknown, and keeps for each variable the choice between them.
    pub(super) fn branch(
        &mut self,
        condition: Term,
        then: &dyn Fn(&mut Self) -> Term,
        otherwise: &dyn Fn(&mut Self) -> Term,
    ) -> Term {
        if let Some(holds) = condition.as_bool() {
            return if holds { then(self) } else { otherwise(self) };
        }
        let opposite = logic::not(&condition);
        let (first, second) = (self.side(&condition, then), self.side(&opposite, otherwise));
        let ends = |side: &Outcome| side.exit.is_some() || side.has_stopped;
        if !ends(&first) && !ends(&second) {
            self.merge(&condition, first.writes, second.writes);
            return logic::choice(condition, first.value, second.value);
        }
        // The side that fails, or else leaves, is dealt with here. The other goes on.
        let (ended, taken, going, guard) = if first.has_stopped || ends(&first) && !second.has_stopped {
            (first, condition, second, opposite)
        } else {
            (second, opposite, first, condition)
        };
        if !ended.has_stopped {
            if let Some((Jump::Return, value)) = ended.exit {
                self.course.early_returns.push((taken.clone(), value));
            }
            self.course.guards.push(guard);
            self.merge(&taken, ended.writes, going.writes);
        } else {
            self.merge(&Term::boolean(true), going.writes, Vec::new());
        }
        self.course.exit = going.exit;
        self.course.has_stopped |= going.has_stopped && ended.has_stopped && !self.course.guards.is_empty();
        going.value
    }

    fn side(&mut self, guard: &Term, work: &dyn Fn(&mut Self) -> Term) -> Outcome {
        let (moment, guards) = (self.scopes.now(), self.course.guards.len());
        let had_stopped = std::mem::take(&mut self.course.has_stopped);
        self.course.guards.push(guard.clone());
        let value = work(self);
        self.course.guards.truncate(guards);
        let has_stopped = std::mem::replace(&mut self.course.has_stopped, had_stopped);
        Outcome { value, exit: self.course.exit.take(), has_stopped, writes: self.scopes.undo(moment) }
    }

    fn merge(&mut self, condition: &Term, then: Vec<Write>, mut otherwise: Vec<Write>) {
        let mut both = Vec::new();
        for write in then {
            let twin =
                otherwise.iter().position(|other| other.scope == write.scope && other.name == write.name);
            both.push((
                write.scope,
                write.name,
                write.value,
                twin.and_then(|at| otherwise.swap_remove(at).value),
            ));
        }
        both.extend(otherwise.into_iter().map(|write| (write.scope, write.name, None, write.value)));
        for (scope, name, first, second) in both {
            let before = self.scopes.own(scope, &name).cloned();
            let value = match (first.or(before.clone()), second.or(before)) {
                (Some(first), Some(second)) => Some(logic::choice(condition.clone(), first, second)),
                (first, second) => first.or(second),
            };
            self.scopes.set(scope, name, value.unwrap_or_else(Term::null));
        }
    }

    /// Follows once what may happen any number of times. Its checks count, and its writes are uncertain.
    pub(super) fn perhaps(&mut self, work: impl FnOnce(&mut Self) -> Term) -> Term {
        let moment = self.scopes.now();
        let value = work(self);
        let writes = self.scopes.undo(moment);
        self.merge(&logic::truth(&Term::name(UNKNOWN_COURSE)), writes, Vec::new());
        value
    }

    pub(super) fn each(&mut self, pattern: &Node, items: &Node, body: &Node) -> Term {
        let items = self.value(items);
        self.for_each(&items, &mut |this, item| {
            this.bind(pattern, item, true);
            this.statement(body);
        });
        Term::null()
    }

    pub(super) fn for_each(&mut self, items: &Term, body: &mut dyn FnMut(&mut Self, Term)) {
        let items = match items.as_local() {
            Some(Local::Pending) => self.collect(|this| drop(this.force(items, Span::default()))),
            _ => folding::unchanged_if_filled(&self.content(items)).clone(),
        };
        let known = match items.head() {
            Head::Record if items.is_constant() => {
                Some(items.parts().iter().map(|pair| pair.part(0)).collect())
            }
            _ if items.is_null() => Some(Vec::new()),
            _ => items.as_list().map(<[Term]>::to_vec),
        };
        let Some(known) = known else {
            // The written rows of a list that also spreads unknown ones are followed each.
            let is_open = *items.head() == Head::List || items.is_operation("collect");
            let any_of = |this: &mut Self, list: &Term| Term::operation("each", vec![this.settled(list)]);
            for item in
                if is_open { items.parts().to_vec() } else { vec![Term::operation("...", vec![items])] }
            {
                let item = if item.is_operation("...") { any_of(self, &item.part(0)) } else { item };
                self.symbolic_round(&mut |this| body(this, item.clone()));
            }
            return;
        };
        let history = self.course.history;
        for item in known {
            self.course.history = history;
            if !self.round(&mut |this| body(this, item.clone())) {
                break;
            }
        }
    }

    fn symbolic_round(&mut self, body: &mut dyn FnMut(&mut Self)) {
        self.course.symbolic_loops += 1;
        self.perhaps(|this| Term::boolean(this.round(body)));
        // The loop may not have been entered at all.
        self.course.exit = None;
    }

    /// Gives whether the loop goes on.
    fn round(&mut self, body: &mut dyn FnMut(&mut Self)) -> bool {
        let (guards, returns) = (self.course.guards.len(), self.course.early_returns.len());
        self.in_block(|this| body(this));
        if self.course.early_returns.len() == returns {
            self.course.guards.truncate(guards);
        }
        let jump = self.course.exit.take_if(|(jump, _)| matches!(jump, Jump::Break | Jump::Continue));
        self.fuel > 0 && self.course.exit.is_none() && jump.is_none_or(|(jump, _)| jump == Jump::Continue)
    }

    pub(super) fn repeat(&mut self, condition: &Node, body: &Node) -> Term {
        let is_endless = matches!(condition.form, Form::Literal(_));
        for _ in 0..MAX_ROUNDS {
            match self.condition(condition).as_bool() {
                Some(false) => break,
                Some(true) if !is_endless => {
                    if !self.round(&mut |this| drop(this.statement(body))) {
                        break;
                    }
                }
                _ => {
                    self.symbolic_round(&mut |this| drop(this.statement(body)));
                    break;
                }
            }
        }
        Term::null()
    }

    /// The list of what `work` emits, or a `collect` of typical items if their number is unknown.
    pub(super) fn collect(&mut self, work: impl FnOnce(&mut Self)) -> Term {
        let (outer, loops) = (std::mem::take(&mut self.course.emitted), self.course.symbolic_loops);
        let guards = std::mem::take(&mut self.course.guards);
        let floor = std::mem::take(&mut self.course.guard_floor);
        work(self);
        (self.course.guards, self.course.guard_floor) = (guards, floor);
        let items = std::mem::replace(&mut self.course.emitted, outer);
        let is_known =
            self.course.symbolic_loops == loops && !items.iter().any(|item| item.is_operation("if"));
        if is_known { Term::list(items) } else { Term::operation("collect", items) }
    }

    pub(super) fn emit(&mut self, value: Term) -> Term {
        let guard = logic::all(self.course.guards.iter().cloned());
        self.course.emitted.push(if guard.is_constant() {
            value
        } else {
            Term::operation("if", vec![guard, value])
        });
        Term::null()
    }

    pub(super) fn jump(&mut self, jump: Jump, node: &Node, span: Span) -> Term {
        let (last_call, skips) = (self.course.last_call.clone(), self.conduct.skips.len());
        let mut value = self.evaluate(node);
        if jump == Jump::Throw {
            if self.vocabulary.calls.get(&value) == Some(Role::Skip) {
                self.skip_at_run_time(Role::Skip, &[], span);
            }
            let is_assertion = value.word().is_some_and(|word| word.contains("Assert"));
            let is_skip = self.conduct.skips.len() > skips || self.course.hindrance.is_some();
            self.course.last_call = last_call;
            if !is_skip && (is_assertion || !self.course.is_in_callback) {
                let first_check = self.conduct.checks.len();
                self.fail(span);
                for check in &mut self.conduct.checks[first_check..] {
                    check.is_incidental |= !is_assertion && self.course.active.len() > 1;
                }
            }
            self.course.has_stopped = true;
            value = Term::null();
        }
        self.course.exit = Some((jump, value));
        Term::null()
    }

    fn catches_assertions(&self, types: &[Term]) -> bool {
        let is_broad = |word: &str| self.vocabulary.is(WordRole::CatchAll, word);
        types.is_empty() || types.iter().flat_map(Term::walk).filter_map(Term::word).any(is_broad)
    }

    pub(super) fn hinder(&mut self, checks: std::ops::Range<usize>, hindrance: &Hindrance) {
        for check in &mut self.conduct.checks[checks] {
            check.hindrance.get_or_insert_with(|| hindrance.clone());
        }
    }

    pub(super) fn attempt(&mut self, body: &Node, handlers: &[Handler], afterwards: &Node) -> Term {
        let value = if handlers.is_empty() { self.evaluate(body) } else { self.handled(body, handlers) };
        let exit = self.course.exit.take();
        self.evaluate(afterwards);
        self.course.exit = self.course.exit.take().or(exit);
        value
    }

    fn handled(&mut self, body: &Node, handlers: &[Handler]) -> Term {
        let (first_check, failures) = (self.conduct.checks.len(), self.course.failures.len());
        let floor = std::mem::replace(&mut self.course.guard_floor, self.course.guards.len());
        let had_stopped = self.course.has_stopped;
        let types: Vec<Vec<Term>> =
            handlers.iter().map(|handler| self.evaluate_all(&handler.types)).collect();
        let broad = types.iter().position(|types| self.catches_assertions(types));
        let swallowed = |site| Hindrance { kind: HindranceKind::Swallowed, site };
        let hindrance = broad.map(|index| swallowed(self.site(handlers[index].span)));
        self.course.attempts.push(hindrance.clone());
        let value = self.evaluate(body);
        self.course.attempts.pop();
        (self.course.guard_floor, self.course.has_stopped) = (floor, had_stopped);
        self.course.exit.take_if(|(jump, _)| *jump == Jump::Throw);
        let (end, failure) = (self.conduct.checks.len(), self.course.failures.drain(failures..).next());
        let call = failure.as_ref().map_or(self.course.last_call.clone(), |(_, call)| call.clone());
        let (call, exit) = (call.unwrap_or_else(Term::null), self.course.exit.take());
        let raises = |of: Term| logic::is(Relation::Raises, vec![call.clone(), of, Term::null()]);
        if let Some((index, _)) = failure {
            let of = if let [only] = &types[0][..] { only.clone() } else { Term::list(types[0].clone()) };
            self.conduct.checks[index].claim =
                raises(if types[0].is_empty() { Term::null() } else { self.settled(&of) });
            self.conduct.checks[index].is_incidental = false;
        }
        for (index, handler) in handlers.iter().enumerate() {
            let checks = self.conduct.checks.len();
            let handle = |this: &mut Self| {
                this.bind(&handler.pattern, Term::operation("error", vec![call.clone()]), true);
                this.evaluate(&handler.body)
            };
            let guard = if failure.is_some() { Term::boolean(true) } else { raises(Term::null()) };
            let outcome = self.side(&guard, &|this| this.in_block(handle));
            let passes_on = outcome.has_stopped || self.conduct.checks.len() > checks;
            self.merge(&guard, outcome.writes, Vec::new());
            // What follows a call that raises is not reached, whatever kind of exception is dropped.
            if !passes_on && failure.is_none() {
                for check in &mut self.conduct.checks[first_check..end] {
                    check.guards.extend((broad != Some(index)).then(|| logic::not(&guard)));
                }
                self.course.guards.extend(outcome.exit.map(|_| logic::not(&guard)));
            }
            if let Some(hindrance) = hindrance.as_ref().filter(|_| broad == Some(index) && !passes_on) {
                self.hinder(first_check..end, hindrance);
            }
        }
        self.course.exit = exit;
        value
    }

    pub(super) fn with(&mut self, manager_node: &Node, pattern: &Node, body: &Node) -> Term {
        let (manager, span) = (self.evaluate(manager_node), manager_node.span);
        let (suspended, mut swallows) = (self.course.suspended.len(), None);
        let site = self.site(span);
        let swallowed = Hindrance { kind: HindranceKind::Swallowed, site };
        let entered = match self.class_member(&manager.part(0), "__enter__") {
            Some(enter) => self.apply(&bound(enter, &manager), Vec::new(), span),
            None if is_function(&manager) => {
                let (value, hindrance) = self.start_generator(&manager, span);
                swallows = hindrance;
                value
            }
            None => manager.clone(),
        };
        self.bind(pattern, entered, true);
        let first_check = self.conduct.checks.len();
        self.course.last_call = None;
        self.evaluate(body);
        let (end, exit) = (self.conduct.checks.len(), self.course.exit.take());
        let suppresses = *manager.head() == Head::Call
            && self.vocabulary.calls.get(&manager.part(0)) == Some(Role::Suppress);
        if manager.is_operation("expecting") {
            let call =
                self.course.last_call.clone().unwrap_or_else(|| Term::name(&self.site(body.span).words()));
            self.bind(pattern, Term::operation("error", vec![call.clone()]), true);
            self.check(logic::is(Relation::Raises, [&[call], manager.parts()].concat()), span);
            swallows = self.catches_assertions(&manager.parts()[..1]).then_some(swallowed);
        } else if suppresses {
            swallows = self.catches_assertions(&manager.parts()[1..]).then_some(swallowed);
        } else if let Some(leave) = self.class_member(&manager.part(0), "__exit__") {
            let arguments = vec![Term::name("exception"); 3];
            let result = self.apply(&bound(leave, &manager), arguments, span);
            swallows = (self.truth(&result).as_bool() == Some(true)).then_some(swallowed);
        }
        self.finish_generators(suspended);
        if let Some(hindrance) = swallows {
            self.hinder(first_check..end, &hindrance);
        }
        let is_expected =
            suppresses || manager.is_operation("expecting") && self.language == Language::Python;
        self.course.exit = exit.filter(|(jump, _)| *jump != Jump::Throw || !is_expected);
        Term::null()
    }
}
