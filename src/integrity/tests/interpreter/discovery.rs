//! Finds the tests of a file, as its runner would, with their groups and marks.

use std::sync::Arc;

use super::calls::Invocation;
use super::state::{Group, Interpreter, Mark, TestPlan, is_function};
use crate::code::Language;
use crate::integrity::tests::logic;
use crate::integrity::tests::model::{Site, SourceText};
use crate::integrity::tests::syntax::{Form, Node, Span};
use crate::integrity::tests::table::{MarkRole, Role, WordRole};
use crate::integrity::tests::term::{Head, Local, Term};
use crate::text;

impl Interpreter<'_> {
    /// Gives the new group.
    pub(super) fn in_group(
        &mut self,
        name: Option<String>,
        marks: Vec<Mark>,
        work: impl FnOnce(&mut Self),
    ) -> usize {
        let (outer, group) = (self.group, self.groups.len());
        self.groups.push(Group { parent: Some(outer), name, marks, hooks: Vec::new() });
        self.group = group;
        work(self);
        self.group = outer;
        group
    }

    pub(super) fn mark_group(&mut self, node: &Node) -> Term {
        let (value, site) = (self.value(node), self.site(node.span));
        let marks = [self.marks_in(&value, &site), self.options(&[value], &site)].concat();
        self.groups[self.group].marks.extend(marks);
        Term::null()
    }

    /// The marks that a value is: one, a list of them, or a test's mark with options.
    pub(super) fn marks_in(&mut self, value: &Term, site: &Site) -> Vec<Mark> {
        if let Some(all) = value.as_list() {
            return all.iter().flat_map(|each| self.marks_in(each, site)).collect();
        }
        let (name, arguments) = match value.parts() {
            [callee, arguments @ ..] if *value.head() == Head::Call => (callee, arguments),
            _ => (value, &[][..]),
        };
        let Some(role) = self.vocabulary.marks.get(name) else { return Vec::new() };
        let options = if role == MarkRole::Test { self.options(arguments, site) } else { Vec::new() };
        [vec![Mark { role, arguments: arguments.to_vec(), site: site.clone() }], options].concat()
    }

    /// Options such as `{skip: true}`, `Skip = "why"` and `:focus`.
    fn options(&mut self, arguments: &[Term], site: &Site) -> Vec<Mark> {
        let fields = arguments.iter().flat_map(|argument| match argument.head() {
            Head::Record => argument.parts(),
            _ => std::slice::from_ref(argument),
        });
        let mut marks = Vec::new();
        for field in fields {
            let (name, value) = if *field.head() == Head::Pair {
                (field.part(0), field.part(1))
            } else {
                (field.clone(), Term::boolean(true))
            };
            let role = match name.as_text().and_then(|name| self.vocabulary.marks.member(name)) {
                Some(MarkRole::Skip) => MarkRole::SkipIf,
                Some(MarkRole::Focus) if value.as_bool() == Some(false) => continue,
                Some(role) => role,
                None => continue,
            };
            marks.push(Mark { role, arguments: vec![self.settled(&value)], site: site.clone() });
        }
        marks
    }

    /// Whether a function has a mark, without evaluating the mark's arguments.
    pub(super) fn has_mark(&mut self, function: &Term, role: MarkRole) -> bool {
        let Some(closure) = self.closure(function) else { return false };
        closure.function.marks.iter().any(|mark| {
            let name = if let Form::Call(callee, _) = &mark.form { callee } else { mark };
            let name = self.within(closure.scope, &closure.source, |this| this.evaluate(name));
            self.vocabulary.marks.get(&name) == Some(role)
        })
    }

    /// The role of a chain such as `it.skip.each(rows)`, and its marks.
    fn modifiers(&mut self, callee: &Term, site: &Site) -> Option<(Role, Vec<Mark>)> {
        if *callee.head() == Head::Choice {
            return self.chosen_modifiers(callee, site);
        }
        let (link, arguments) = match callee.parts() {
            [inner, arguments @ ..] if *callee.head() == Head::Call => (inner, arguments),
            _ => (callee, &[][..]),
        };
        let is_definer = |role: &Role| matches!(role, Role::Test | Role::Group | Role::Hook);
        let (role, mut marks) = match (self.vocabulary.calls.get(link), link.head()) {
            (Some(role), _) => (Some(role).filter(is_definer)?, Vec::new()),
            (None, Head::Item) => self.modifiers(&link.parts()[0], site)?,
            (None, Head::Name(path)) => self.modifiers(&Term::name(path.rsplit_once('.')?.0), site)?,
            (None, _) => return None,
        };
        let own = self.vocabulary.marks.get(link).or_else(|| self.vocabulary.marks.member(link.word()?));
        marks.extend(own.map(|role| Mark { role, arguments: arguments.to_vec(), site: site.clone() }));
        Some((role, marks))
    }

    /// `onWindows ? it.skip : it`.
    fn chosen_modifiers(&mut self, choice: &Term, site: &Site) -> Option<(Role, Vec<Mark>)> {
        let (then, otherwise) =
            (self.modifiers(&choice.part(1), site)?, self.modifiers(&choice.part(2), site)?);
        let skips = |(_, marks): &(Role, Vec<Mark>)| marks.iter().any(|mark| mark.role == MarkRole::Skip);
        let (unless, (role, mut marks)) = if skips(&then) {
            (MarkRole::SkipIf, otherwise)
        } else if skips(&otherwise) {
            (MarkRole::OnlyIf, then)
        } else {
            return None;
        };
        marks.push(Mark { role: unless, arguments: vec![choice.part(0)], site: site.clone() });
        Some((role, marks))
    }

    /// A call that defines a test, a group or a hook.
    pub(super) fn definition(&mut self, call: &Invocation) -> Option<Term> {
        let head =
            Span { end: call.nodes.first().map_or(call.span.end, |title| title.span.end), ..call.span };
        let site = self.site(head);
        if let Some(test @ Local::Test(index)) =
            call.receiver.as_ref().and_then(|(value, _)| value.as_local())
        {
            let role = self.vocabulary.marks.member(call.callee.word()?)?;
            self.plans.get_mut(*index)?.marks.push(Mark { role, arguments: call.arguments.clone(), site });
            return Some(Term::local(test.clone(), Vec::new()));
        }
        if self.language == Language::Python {
            return None;
        }
        let (role, mut marks) = self.modifiers(&call.callee, &site)?;
        let body = call.arguments.iter().rfind(|argument| is_function(argument)).cloned();
        let takes_arguments = matches!(
            marks.last(),
            Some(Mark { role: MarkRole::Rows | MarkRole::SkipIf | MarkRole::OnlyIf, .. })
        );
        if takes_arguments && !matches!(call.callee.head(), Head::Call | Head::Choice) {
            return Some(Term::call(call.callee.clone(), call.arguments.iter().cloned()));
        }
        let title = call.arguments.first()?;
        if body.is_none() && (title.as_text().is_none() || self.course.is_in_test) {
            let skips = marks.iter().any(|mark| mark.role == MarkRole::Skip);
            return skips.then(|| self.skip_at_run_time(Role::Skip, &call.arguments, call.span));
        }
        let name = match title.as_literal() {
            Some(written) => written.to_string(),
            None if is_function(title) => format!("line {}", site.line()),
            None => self.site(call.nodes.first().map_or(head, |title| title.span)).words(),
        };
        marks.extend(self.options(&call.arguments[1..], &site));
        let guard = logic::all(self.course.guards.iter().cloned());
        if !guard.is_constant() && !self.course.is_in_test {
            marks.push(Mark { role: MarkRole::OnlyIf, arguments: vec![guard], site });
        }
        Some(self.define(role, name, marks, body, call.span))
    }

    fn define(&mut self, role: Role, name: String, marks: Vec<Mark>, body: Option<Term>, span: Span) -> Term {
        match (role, body) {
            (_, Some(body)) if self.course.is_in_test => self.subtest(&body, &marks),
            (Role::Hook, body) => self.groups[self.group].hooks.extend(body),
            (Role::Group, Some(body)) => {
                let (rows, marks): (Vec<Mark>, Vec<Mark>) =
                    marks.into_iter().partition(|mark| mark.role == MarkRole::Rows);
                let rows = rows
                    .first()
                    .map_or(Term::list(vec![Term::list(Vec::new())]), |mark| mark.arguments[0].clone());
                self.in_group(Some(name), marks, |this| {
                    this.for_each(&rows, &mut |this, row| {
                        let arguments = row.as_list().map_or(vec![row.clone()], <[Term]>::to_vec);
                        this.enter(&body, &arguments, true);
                    });
                });
            }
            (Role::Group, None) => {}
            (_, body) => {
                let (group, site) = (self.group, self.site(span));
                self.plans.push(TestPlan {
                    group,
                    name,
                    site,
                    body,
                    marks,
                    classes: Vec::new(),
                    is_collected: true,
                });
                return Term::local(Local::Test(self.plans.len() - 1), Vec::new());
            }
        }
        Term::boolean(true)
    }

    /// Adds the functions and methods that are tests by their names or marks.
    pub(super) fn collect_named(
        &mut self,
        members: Vec<(Arc<str>, Term)>,
        classes: &[usize],
        is_collected: bool,
    ) {
        for (name, value) in members {
            let name = name.trim_start_matches('.');
            if let Some(Local::Class(index)) = value.as_local() {
                let is_own =
                    Arc::ptr_eq(&self.classes[*index].source, &self.home) && !classes.contains(index);
                if is_own && (self.language != Language::Python || self.is_test_class(&value, name)) {
                    let is_collected = is_collected && !self.is_withheld(&value);
                    self.collect_named(self.members(*index), &[classes, &[*index]].concat(), is_collected);
                }
                continue;
            }
            let Some(closure) = self.closure(&value) else { continue };
            let is_named = self.vocabulary.starts(WordRole::TestPrefix, name)
                && !self.vocabulary.is(WordRole::NotTest, name);
            let is_test =
                is_named || self.has_mark(&value, MarkRole::Test) || self.has_mark(&value, MarkRole::Row);
            if is_test && !self.has_mark(&value, MarkRole::Fixture) {
                let site = Site { source: closure.source, span: closure.function.span };
                let group = classes.last().map_or(0, |class| self.classes[*class].group);
                let (name, body, classes) = (name.to_owned(), Some(value), classes.to_vec());
                self.plans.push(TestPlan {
                    group,
                    name,
                    site,
                    body,
                    marks: Vec::new(),
                    classes,
                    is_collected,
                });
            }
        }
    }

    /// With those that it inherits from test code.
    pub(super) fn members(&self, class: usize) -> Vec<(Arc<str>, Term)> {
        let mut members = self.scopes.variables(self.classes[class].scope);
        for base in &self.classes[class].bases {
            if let Some(Local::Class(base)) = base.as_local() {
                let mut inherited = self.members(*base);
                inherited.retain(|(name, _)| members.iter().all(|(own, _)| own != name));
                members.extend(inherited);
            }
        }
        members
    }

    fn is_test_class(&self, class: &Term, name: &str) -> bool {
        self.vocabulary.starts(WordRole::ClassPrefix, name) || self.is_test_case(class)
    }

    /// Whether it derives from something like `unittest.TestCase`.
    fn is_test_case(&self, class: &Term) -> bool {
        match class.as_local() {
            Some(Local::Class(index)) => {
                self.classes[*index].bases.iter().any(|base| self.is_test_case(base))
            }
            _ => class.word().is_some_and(|word| word.contains("Test")),
        }
    }

    /// pytest leaves out a class that says so, and one that it could not construct.
    fn is_withheld(&self, class: &Term) -> bool {
        self.class_member(class, "__test__").is_some_and(|value| value.as_bool() == Some(false))
            || self.class_member(class, "__init__").is_some() && !self.is_test_case(class)
    }

    /// The names of a test's groups, then its own, as its runner reports them.
    pub(super) fn names(&self, plan: &TestPlan) -> Vec<String> {
        let groups = std::iter::successors(Some(plan.group), |group| self.groups[*group].parent);
        let mut names: Vec<String> = groups.filter_map(|group| self.groups[group].name.clone()).collect();
        names.reverse();
        if matches!(self.language, Language::Java | Language::Php) {
            names.retain(|name| name != text::stem(&self.home.path));
        }
        if self.language == Language::Rust {
            names.splice(..0, rust_modules(&self.home));
        }
        names.extend((!plan.name.is_empty()).then(|| plan.name.clone()));
        names
    }
}

/// The modules that lead to a file, from the root of its crate.
fn rust_modules(source: &SourceText) -> Vec<String> {
    let parts: Vec<&str> = source.path.trim_end_matches(".rs").split('/').collect();
    let below = match parts.iter().rposition(|part| *part == "src") {
        Some(at) if parts.get(at + 1) == Some(&"bin") => at + 3,
        Some(at) => at + 1,
        None => parts.iter().position(|part| *part == "tests").map_or(parts.len(), |at| at + 2),
    };
    let modules = parts.iter().skip(below).filter(|part| !matches!(**part, "lib" | "main" | "mod"));
    modules.map(|module| (*module).to_owned()).collect()
}
