//! What runs around a test, and what it is given.

use super::expressions::bound;
use super::state::{Interpreter, Mark, TestPlan};
use crate::code::Language;
use crate::integrity::tests::syntax::{Form, Node, Word};
use crate::integrity::tests::table::{MarkRole, WordRole};
use crate::integrity::tests::term::{Head, Local, Term, keyword};

impl Interpreter<'_> {
    pub(super) fn run_hooks(&mut self, plan: &TestPlan, marks: &[Mark], object: &Term) {
        let groups: Vec<usize> =
            std::iter::successors(Some(plan.group), |group| self.groups[*group].parent).collect();
        let mut hooks: Vec<Term> =
            groups.iter().rev().flat_map(|group| self.groups[*group].hooks.clone()).collect();
        let (own, automatic) = self.surroundings(plan.classes.last().copied());
        hooks.extend(own);
        let asked =
            marks.iter().filter(|mark| mark.role == MarkRole::UseFixtures).flat_map(|mark| &mark.arguments);
        for name in automatic.into_iter().chain(asked.filter_map(Term::as_text).map(Word::from)) {
            self.fixture(&name, object);
        }
        for hook in hooks {
            self.enter(&bound(hook, object), &[Term::name("t")], true);
            self.course.exit = None;
        }
    }

    /// The functions that run around each test of a class or of the file, and the fixtures that every test gets.
    fn surroundings(&mut self, class: Option<usize>) -> (Vec<Term>, Vec<Word>) {
        if let Some(known) = self.surroundings.get(&class) {
            return known.clone();
        }
        let setups = self
            .sources
            .setup_files(&self.home.path)
            .filter_map(|path| self.modules.get(path).filter(|_| self.sources.has_changed(path)));
        let mut members: Vec<_> =
            setups.chain([&0]).flat_map(|scope| self.scopes.variables(*scope)).collect();
        members.extend(class.map(|class| self.members(class)).unwrap_or_default());
        let (mut hooks, mut automatic) = (Vec::new(), Vec::new());
        for (name, value) in members {
            let Some(closure) = self.closure(&value) else { continue };
            let is_automatic = |mark: &Node| {
                closure.source.text[mark.span.range()].replace(' ', "").contains("autouse=True")
            };
            if closure.function.marks.iter().any(is_automatic) {
                automatic.push(name);
            } else if self.vocabulary.is(WordRole::HookMethod, &name) || self.has_mark(&value, MarkRole::Hook)
            {
                hooks.push(value);
            }
        }
        self.surroundings.entry(class).or_insert((hooks, automatic)).clone()
    }

    pub(super) fn arguments_of(&mut self, function: &Term, row: Vec<Term>, object: &Term) -> Vec<Term> {
        let Some(closure) = self.closure(function) else { return row };
        match self.language {
            Language::Go if closure.function.name.starts_with('.') => vec![Term::name("suite")],
            Language::Go | Language::JavaScript if row.is_empty() => vec![Term::name("t")],
            Language::Python => {
                let is_open = |parameter: &&Node| matches!(parameter.form, Form::Name(_));
                let names = closure.function.parameters.iter().filter(is_open).filter_map(Node::bound_name);
                let names = names.filter(|name| !matches!(&***name, "self" | "cls")).skip(row.len());
                let named: Vec<Term> =
                    names.map(|name| Term::pair(Term::text(name), self.fixture(name, object))).collect();
                [row, named].concat()
            }
            _ => row,
        }
    }

    fn fixture(&mut self, name: &Word, object: &Term) -> Term {
        if let Some(known) = self.course.fixtures.get(name) {
            return known.clone();
        }
        self.course.fixtures.insert(name.clone(), Term::name(name));
        let Some((function, closure)) =
            self.find_fixture(name, object).and_then(|found| Some((found.clone(), self.closure(&found)?)))
        else {
            return Term::name(name);
        };
        let mut marks = Vec::new();
        self.evaluate_marks(
            &closure.function.marks,
            closure.scope,
            &closure.source,
            &mut marks,
            &mut Vec::new(),
        );
        let rows = marks.iter().find_map(|mark| Some((keyword(&mark.arguments, "params")?, &mark.site)));
        if let Some((row, site)) = rows.and_then(|(rows, site)| Some((self.choose(rows)?, site))) {
            let value = self.open_row(row, 1, site).part(0);
            self.course.fixtures.insert(
                "request".into(),
                Term::new(Head::Record, vec![Term::pair(Term::text("param"), value)]),
            );
        }
        let arguments = self.arguments_of(&function, Vec::new(), object);
        let function = if closure.is_method { bound(function, object) } else { function };
        let value = if closure.function.is_generator {
            self.start_generator(
                &Term::local(Local::Pending, [vec![function], arguments].concat()),
                closure.function.span,
            )
            .0
        } else {
            self.enter(&function, &arguments, true)
        };
        self.course.exit = None;
        self.course.fixtures.insert(name.clone(), value.clone());
        value
    }

    fn find_fixture(&mut self, name: &str, object: &Term) -> Option<Term> {
        let near = self.class_member(&object.part(0), name).or_else(|| self.scopes.own(0, name).cloned());
        if let Some(near) =
            near.map(|near| self.resolved(near)).filter(|near| self.has_mark(near, MarkRole::Fixture))
        {
            return Some(near);
        }
        let (sources, home, definition) = (self.sources, self.home.clone(), format!("def {name}("));
        let defines =
            |path: &&str| sources.text(path).is_some_and(|source| source.text.contains(&definition));
        let scope = self.load(sources.setup_files(&home.path).find(defines)?)?;
        self.scopes.own(scope, name).cloned()
    }
}
