//! Values, operators, members and assignments.

use std::sync::Arc;

use super::state::{CONTENT, ClassValue, Closure, Interpreter};
use crate::code::Language;
use crate::integrity::tests::syntax::{Class, Form, Node, Word};
use crate::integrity::tests::table::{MarkRole, Role};
use crate::integrity::tests::term::{Head, Local, Relation, Term};
use crate::integrity::tests::{folding, logic};

const MAX_DEPTH: usize = 300;

impl Interpreter<'_> {
    pub(super) fn evaluate(&mut self, node: &Node) -> Term {
        if self.fuel == 0 || self.depth >= MAX_DEPTH {
            self.conduct.is_partial = true;
            return Term::name("…");
        }
        (self.fuel, self.depth) = (self.fuel - 1, self.depth + 1);
        let value = self.evaluate_form(node);
        self.depth -= 1;
        value
    }

    fn evaluate_form(&mut self, node: &Node) -> Term {
        match &node.form {
            Form::Literal(literal) => Term::literal(literal.clone()),
            Form::Name(name) => self.look_up(name),
            Form::Item(owner, key) => self.member_value(owner, key),
            Form::Call(callee, arguments) => self.call(callee, arguments, node.span),
            Form::Operation(operator, operands) => self.operation(operator, operands),
            Form::List(items) => self.container(Head::List, items),
            Form::Record(fields) => self.container(Head::Record, fields),
            Form::Pair(key, value) => Term::pair(self.evaluate(key), self.evaluate(value)),
            Form::Spread(inner) => Term::operation("...", vec![self.value(inner)]),
            Form::Function(function) => {
                let (function, source) = (function.clone(), self.source.clone());
                self.closures.push(Closure { function, scope: self.scope, source, is_method: false });
                Term::local(Local::Closure(self.closures.len() - 1), Vec::new())
            }
            Form::Class(class) => self.define_class(class),
            Form::Import(module) => self.import(module),
            Form::ImportAll(module) => self.import_all(module),
            Form::Block(statements) => self.in_block(|this| this.statements(statements)),
            Form::Assign { target, value, declares } => {
                let value = self.evaluate(value);
                self.bind(target, value.clone(), *declares);
                value
            }
            Form::If { condition, then, otherwise } => {
                let condition = self.condition(condition);
                self.branch(condition, &|this| this.statement(then), &|this| this.statement(otherwise))
            }
            Form::Each { pattern, items, body } => self.each(pattern, items, body),
            Form::While { condition, body } => self.repeat(condition, body),
            Form::Collect(inner) => self.collect(|this| drop(this.evaluate(inner))),
            Form::Emit(inner) => {
                let value = self.evaluate(inner);
                self.emit(value)
            }
            Form::Try { body, handlers, afterwards } => self.attempt(body, handlers, afterwards),
            Form::With { manager, pattern, body } => self.with(manager, pattern, body),
            Form::Jump(jump, value) => self.jump(*jump, value, node.span),
            Form::Yield(inner) => {
                let value = self.evaluate(inner);
                self.course.yielded =
                    Some((value.clone(), self.course.attempts.iter().flatten().next().cloned()));
                self.emit(value)
            }
            Form::Await(inner) => self.wait_for(inner),
            Form::Mark(mark) => self.mark_group(mark),
        }
    }

    /// With the content of a cell in place of the cell.
    pub(super) fn value(&mut self, node: &Node) -> Term {
        let term = self.evaluate(node);
        let term = self.resolved(term);
        self.content(&term)
    }

    pub(super) fn condition(&mut self, node: &Node) -> Term {
        let value = self.value(node);
        self.truth(&value)
    }

    pub(super) fn truth(&mut self, value: &Term) -> Term {
        let value = self.special_method(value, "__bool__", &[]).unwrap_or_else(|| value.clone());
        logic::truth(&self.settled(&value))
    }

    pub(super) fn look_up(&mut self, name: &Word) -> Term {
        match self.scopes.find(self.scope, name).map(|(_, value)| value.clone()) {
            Some(value) => self.resolved(value),
            None => self.in_package(name).unwrap_or_else(|| Term::new(Head::Name(name.clone()), Vec::new())),
        }
    }

    /// With what is spread put in its place.
    pub(super) fn evaluate_all(&mut self, nodes: &[Node]) -> Vec<Term> {
        let mut terms = Vec::with_capacity(nodes.len());
        for node in nodes {
            let term = self.evaluate(node);
            match term.parts().first().map(folding::unchanged_if_filled) {
                Some(inner) if term.is_operation("...") && inner.is_container() => {
                    terms.extend_from_slice(inner.parts())
                }
                _ => terms.push(term),
            }
        }
        terms
    }

    /// An empty container is there to be filled, perhaps under another name, so it becomes a cell.
    fn container(&mut self, head: Head, nodes: &[Node]) -> Term {
        let container = Term::new(head, self.evaluate_all(nodes));
        if !nodes.is_empty() || !matches!(self.language, Language::Python | Language::JavaScript) {
            return container;
        }
        let cell = self.scopes.open(None);
        self.scopes.set(cell, CONTENT.into(), container);
        Term::local(Local::Cell(cell), Vec::new())
    }

    fn operation(&mut self, operator: &str, nodes: &[Node]) -> Term {
        match (operator, nodes) {
            (";", _) => self.statements(nodes),
            ("and" | "&&", [left, right]) => self.short_circuit(true, left, right),
            ("or" | "||", [left, right]) => self.short_circuit(false, left, right),
            ("not" | "!", [only]) => logic::not(&self.condition(only)),
            ("&" | "*" | "void" | "defer", [only]) => self.evaluate(only),
            ("entries", [only]) => {
                let items = self.value(only);
                self.entries(&items)
            }
            (".." | "..=", [start, end]) => {
                let (start, end) = (self.value(start), self.value(end));
                let end = folding::operation("+", vec![end, Term::number(f64::from(operator == "..="))]);
                super::builtins::range(&[start, end])
            }
            _ => {
                let operands: Vec<Term> = nodes.iter().map(|node| self.value(node)).collect();
                if let [left, right] = operands.as_slice()
                    && let Some(result) = self.comparison(operator, left, right)
                {
                    return result;
                }
                let settled = operands.iter().map(|operand| self.settled(operand)).collect();
                folding::operation(operator, settled)
            }
        }
    }

    fn short_circuit(&mut self, is_and: bool, left: &Node, right: &Node) -> Term {
        let value = self.value(left);
        let holds = self.truth(&value);
        match holds.as_bool() {
            Some(holds) if holds == is_and => self.evaluate(right),
            Some(_) => value,
            None => {
                self.course.guards.push(if is_and { holds.clone() } else { logic::not(&holds) });
                let both = [holds, self.condition(right)];
                self.course.guards.pop();
                if is_and { logic::all(both) } else { logic::any(both) }
            }
        }
    }

    fn comparison(&mut self, operator: &str, left: &Term, right: &Term) -> Option<Term> {
        let (relation, left, right) = match operator {
            "==" | "===" | "is" | "!=" | "!==" | "is not" => (Relation::Equal, left, right),
            "<" => (Relation::Less, left, right),
            "<=" => (Relation::AtMost, left, right),
            ">" => (Relation::Greater, left, right),
            ">=" => (Relation::AtLeast, left, right),
            "in" | "not in" => (Relation::Contains, right, left),
            "instanceof" => (Relation::InstanceOf, left, right),
            _ => return None,
        };
        let holds = self.related(relation, left, right);
        Some(if operator.starts_with('!') || operator.contains("not") { logic::not(&holds) } else { holds })
    }

    /// A class of test code may have its own idea of equality.
    pub(super) fn related(&mut self, relation: Relation, left: &Term, right: &Term) -> Term {
        let own = match relation {
            Relation::Equal => (self.special_method(left, "__eq__", std::slice::from_ref(right)))
                .or_else(|| self.special_method(right, "__eq__", std::slice::from_ref(left))),
            Relation::Contains => self.special_method(left, "__contains__", std::slice::from_ref(right)),
            _ => None,
        };
        match own {
            Some(result) => self.truth(&result),
            None => {
                let holds = logic::is(relation, vec![self.settled(left), self.settled(right)]);
                // Where a condition must be a boolean, comparing it with one adds nothing.
                let is_typed = matches!(
                    self.language,
                    Language::Go | Language::Rust | Language::Java | Language::CSharp
                );
                match holds.parts().get(1).and_then(Term::as_bool) {
                    Some(value) if is_typed && *holds.head() == Head::Is(Relation::Equal) => {
                        if value {
                            logic::truth(&holds.part(0))
                        } else {
                            logic::not(&holds.part(0))
                        }
                    }
                    _ => holds,
                }
            }
        }
    }

    fn member_value(&mut self, owner_node: &Node, key: &Node) -> Term {
        let (owner, key) = (self.evaluate(owner_node), self.value(key));
        let member = self.member(&owner, key);
        // What is imported is read only when it is used.
        if matches!(owner_node.form, Form::Import(_)) {
            return member;
        }
        if *member.head() == Head::Item {
            let owner = member.part(0);
            if self.language == Language::JavaScript && member.word() == Some("length") {
                return folding::length(owner);
            }
            if self.language == Language::JavaScript
                && *owner.head() == Head::Record
                && member.parts()[1].is_constant()
                && owner.parts().iter().all(|part| *part.head() == Head::Pair)
            {
                return Term::null();
            }
        }
        if member.as_local() == Some(&Local::Method) && self.has_mark(&member.part(0), MarkRole::Property) {
            return self.apply(&member, Vec::new(), owner_node.span);
        }
        self.resolved(member)
    }

    pub(super) fn member(&mut self, owner: &Term, key: Term) -> Term {
        let Some(name) = key.as_text() else { return folding::item(self.content(owner), key) };
        match owner.head() {
            Head::Local(Local::Object(scope)) => {
                let own = self.scopes.own(*scope, name).cloned();
                own.or_else(|| self.class_member(&owner.part(0), name).map(|found| bound(found, owner)))
                    .unwrap_or_else(|| folding::item(Term::name("self"), key))
            }
            Head::Local(Local::Class(_)) => {
                self.class_member(owner, name).unwrap_or_else(|| folding::item(self.settled(owner), key))
            }
            Head::Local(module @ Local::Module(_)) => {
                Term::local(module.clone(), [owner.parts(), &[key]].concat())
            }
            Head::Name(path) if self.is_module(path) => match name {
                "default" => owner.clone(),
                _ => Term::name(&format!("{path}.{name}")),
            },
            _ => folding::item(self.content(owner), key),
        }
    }

    pub(super) fn class_member(&self, class: &Term, name: &str) -> Option<Term> {
        let Local::Class(index) = class.as_local()? else { return None };
        let class = &self.classes[*index];
        let own = self.scopes.own(class.scope, name).cloned();
        own.or_else(|| class.bases.iter().find_map(|base| self.class_member(base, name)))
    }

    fn special_method(&mut self, object: &Term, name: &str, arguments: &[Term]) -> Option<Term> {
        let Local::Object(_) = object.as_local()? else { return None };
        let method = self.class_member(&object.part(0), name)?;
        Some(self.apply(&bound(method, object), arguments.to_vec(), Default::default()))
    }

    fn define_class(&mut self, class: &Arc<Class>) -> Term {
        let (bases, first_closure) = (self.evaluate_all(&class.bases), self.closures.len());
        let (scope, source) = (self.scopes.open(Some(self.scope)), self.source.clone());
        let define =
            |this: &mut Self| this.within(scope, &source, |this| drop(this.statements(&class.members)));
        let group = self.in_group(Some(class.name.to_string()), Vec::new(), define);
        let needs_receiver = matches!(self.language, Language::Python | Language::JavaScript | Language::Php);
        for closure in &mut self.closures[first_closure..] {
            closure.is_method |= needs_receiver && closure.scope == scope;
        }
        self.classes.push(ClassValue { class: class.clone(), scope, source, bases, group });
        Term::local(Local::Class(self.classes.len() - 1), Vec::new())
    }

    pub(super) fn bind(&mut self, pattern: &Node, value: Term, declares: bool) {
        match &pattern.form {
            Form::Name(name) => {
                let known = self.scopes.find(self.scope, name).map(|(scope, old)| (scope, old.clone()));
                if !declares || self.language == Language::Python {
                    self.note_rebinding(name, known.as_ref().map(|(_, old)| old), &value, pattern.span);
                }
                let scope = known.filter(|_| !declares).map_or(self.scope, |(scope, _)| scope);
                self.scopes.set(scope, name.clone(), value);
            }
            Form::Assign { target, value: default, .. } => {
                let value = if value.is_null() { self.evaluate(default) } else { value };
                self.bind(target, value, declares);
            }
            Form::List(patterns) => self.bind_each(patterns, &value, declares, 0),
            Form::Operation(operator, patterns) if &**operator == "results" => {
                let is_call = value.as_list().is_none();
                self.bind_each(patterns, &value, declares, usize::from(is_call));
                if let Some(first) = patterns.first().filter(|_| is_call) {
                    self.bind(first, value, declares);
                }
            }
            Form::Record(fields) => self.bind_fields(fields, &value, declares),
            Form::Call(variant, inner) => {
                let variant = self.evaluate(variant);
                match (self.vocabulary.calls.get(&variant), inner.as_slice()) {
                    (Some(Role::Same), [only]) => self.bind(only, value, declares),
                    (Some(Role::Failure), [only]) => {
                        self.bind(only, Term::operation("error", vec![value]), declares)
                    }
                    _ => self.bind_each(inner, &value, declares, 0),
                }
            }
            Form::Item(owner, key) => self.assign_member(owner, key, value, pattern),
            Form::Operation(operator, inner) if &**operator == "*" && inner.len() == 1 => {
                self.bind(&inner[0], value, false);
            }
            _ => {}
        }
    }

    fn bind_each(&mut self, patterns: &[Node], value: &Term, declares: bool, from: usize) {
        let whole = folding::unchanged_if_filled(&self.content(value)).clone();
        for (index, pattern) in patterns.iter().enumerate().skip(from) {
            let at = Term::number(index as f64);
            match &pattern.form {
                Form::Spread(rest) => {
                    self.bind(rest, folding::operation("slice", vec![whole.clone(), at]), declares)
                }
                _ if whole.as_list().is_some_and(|items| index >= items.len()) => {
                    self.bind(pattern, Term::null(), declares)
                }
                _ => self.bind(pattern, folding::item(whole.clone(), at), declares),
            }
        }
    }

    fn bind_fields(&mut self, fields: &[Node], value: &Term, declares: bool) {
        for field in fields {
            match &field.form {
                Form::Pair(key, pattern) => {
                    let key = self.value(key);
                    let member = self.member(value, key);
                    let is_missing = *member.head() == Head::Item && member.parts()[0].is_constant();
                    self.bind(pattern, if is_missing { Term::null() } else { member }, declares);
                }
                Form::Spread(rest) => self.bind(rest, value.clone(), declares),
                _ => {}
            }
        }
    }

    fn assign_member(&mut self, owner_node: &Node, key: &Node, value: Term, target: &Node) {
        let (owner, key) = (self.evaluate(owner_node), self.value(key));
        let content = self.content(&owner);
        match (owner.as_local(), key.as_text()) {
            (Some(Local::Object(scope)), Some(name)) => {
                self.note_rebinding(name, None, &value, target.span);
                self.scopes.set(*scope, name.into(), value);
            }
            (Some(Local::Class(index)), Some(name)) => {
                self.scopes.set(self.classes[*index].scope, name.into(), value)
            }
            (Some(Local::Closure(_)), Some("__test__")) => self.bind(owner_node, Term::null(), false),
            (Some(Local::Cell(_)), _) => {
                self.replace(owner_node, &owner, folding::with_item(&content, key, value))
            }
            _ if content.is_container() => {
                self.replace(owner_node, &owner, folding::with_item(&content, key, value))
            }
            _ => self.patch(&owner, key, &value, target.span),
        }
    }

    /// Puts a changed container where the old one was.
    pub(super) fn replace(&mut self, place: &Node, old: &Term, new: Term) {
        match (old.as_local(), &place.form) {
            (Some(Local::Cell(cell)), _) => self.scopes.set(*cell, CONTENT.into(), new),
            (_, Form::Name(_) | Form::Item(..)) => self.bind(place, new, false),
            _ => {}
        }
    }
}

/// A class's member as its object has it.
pub(super) fn bound(member: Term, object: &Term) -> Term {
    match member.as_local() {
        Some(Local::Closure(_)) => Term::local(Local::Method, vec![member, object.clone()]),
        _ => member,
    }
}
