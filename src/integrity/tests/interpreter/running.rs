//! Follows each test as its runner would run it: marks, rows, hooks, fixtures, then the body.

use std::sync::Arc;

use indexmap::IndexMap;

use super::expressions::bound;
use super::scopes::ScopeId;
use super::state::{Course, FUEL, Interpreter, Mark, TestPlan, is_function};
use crate::code::Language;
use crate::integrity::tests::model::{
    Applies, Conduct, Hindrance, HindranceKind, Site, Skip, SourceText, TestDefinition,
};
use crate::integrity::tests::sources::{Module, TestSources};
use crate::integrity::tests::syntax::{Form, Node, Span, Word};
use crate::integrity::tests::table::{Assumed, MarkRole, Role, WordRole};
use crate::integrity::tests::term::{Head, Local, Relation, Term, keyword, positional};
use crate::integrity::tests::vocabulary::Vocabulary;
use crate::integrity::tests::{folding, logic};

/// The plans that make one test: a group with rows defines its tests once for each.
pub(in crate::integrity::tests) struct FoundTest {
    pub id: String,
    pub site: Site,
    plans: Vec<TestPlan>,
}

impl<'a> Interpreter<'a> {
    /// Follows a file's top level, and gives its tests in the order of the text.
    pub fn discover(
        sources: &'a TestSources<'a>,
        vocabulary: &'a Vocabulary<'a>,
        module: &Module,
    ) -> (Self, Vec<FoundTest>) {
        let mut this = Self::new(sources, vocabulary, module.language, module.source.clone());
        let path = module.source.path.as_str();
        this.modules.insert(path.to_owned(), this.scope);
        for setup in sources.setup_files(path).filter(|setup| sources.has_changed(setup)) {
            let group = this.groups.len();
            this.load(setup);
            let hooks = this.groups.get(group).map(|group| group.hooks.clone()).unwrap_or_default();
            this.groups[0].hooks.extend(hooks);
        }
        this.statements(&module.statements);
        let is_collected = this.scopes.own(0, "__test__").is_none_or(|value| value.as_bool() != Some(false));
        this.collect_named(this.scopes.variables(0), &[], is_collected);
        let mut top = std::mem::take(&mut this.conduct);
        this.ambient.mocks.append(&mut top.mocks);
        this.ambient.variables.append(&mut top.variables);
        this.ambient.skips.append(&mut top.skips);
        this.ambient.is_partial = top.is_partial;
        let marks =
            this.plans.iter().map(|plan| &plan.marks).chain(this.groups.iter().map(|group| &group.marks));
        this.focus = marks.flatten().find(|mark| mark.role == MarkRole::Focus).map(|mark| mark.site.clone());
        let mut found = this.numbered();
        if found.is_empty()
            && this.language == Language::JavaScript
            && top.checks.iter().any(|check| !check.is_incidental)
        {
            let site = this.site(Span { start: 0, end: module.source.text.len() });
            found.push(FoundTest { id: path.to_owned(), site, plans: Vec::new() });
            this.ambient.checks = top.checks;
        }
        (this, found)
    }

    /// What the file does to all its tests: whether it leaves some out, and how much it skips, mocks and sets.
    pub fn ambience(&self) -> (bool, [usize; 3]) {
        let Conduct { skips, mocks, variables, .. } = &self.ambient;
        (self.focus.is_some(), [skips.len(), mocks.len(), variables.len()])
    }

    fn numbered(&mut self) -> Vec<FoundTest> {
        let mut plans = self.plans.clone();
        plans.sort_by_key(|plan| plan.site.span.start);
        let mut found = IndexMap::<(String, Span), FoundTest>::new();
        let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
        for plan in plans {
            let id = [vec![self.home.path.clone()], self.names(&plan)].concat().join("::");
            let number = |(id, _): &(String, Span)| {
                let count = counts.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
                let id = if *count == 1 { id.clone() } else { format!("{id} #{count}") };
                FoundTest { id, site: plan.site.clone(), plans: Vec::new() }
            };
            found.entry((id, plan.site.span)).or_insert_with_key(number).plans.push(plan);
        }
        found.into_values().collect()
    }

    pub fn follow(&mut self, test: &FoundTest) -> TestDefinition {
        (self.conduct, self.fuel) = (self.ambient.clone(), FUEL);
        for plan in &test.plans {
            let mut choices = Vec::new();
            loop {
                let (moment, modules, closures) =
                    (self.scopes.now(), self.modules.len(), self.closures.len());
                self.course = Course { is_in_test: true, choices, ..Course::default() };
                self.run(plan);
                self.scopes.undo(moment);
                if self.modules.len() == modules {
                    self.scopes.discard(moment);
                    self.closures.truncate(closures);
                }
                choices = std::mem::take(&mut self.course.choices);
                while choices.pop_if(|(taken, count)| *taken + 1 >= *count).is_some() {}
                let Some((taken, _)) = choices.last_mut().filter(|_| self.fuel > 0) else { break };
                *taken += 1;
            }
        }
        let mut conduct = std::mem::take(&mut self.conduct);
        tidy(&mut conduct);
        let name = test
            .id
            .strip_prefix(&self.home.path)
            .and_then(|rest| rest.strip_prefix("::"))
            .unwrap_or(&test.id);
        TestDefinition {
            id: test.id.clone(),
            name: name.to_owned(),
            language: self.language,
            site: test.site.clone(),
            conduct,
        }
    }

    fn run(&mut self, plan: &TestPlan) {
        let (first_check, span) = (self.conduct.checks.len(), plan.site.span);
        let (marks, decorators) = self.marks_of(plan);
        for mark in &marks {
            self.apply_skip(mark);
        }
        self.skip_if_left_out(plan, &marks);
        let Some(body) = &plan.body else { return };
        let row = self.take_row(&marks);
        if self.course.has_no_rows {
            return;
        }
        let class = plan
            .classes
            .last()
            .map_or_else(Term::null, |class| Term::local(Local::Class(*class), Vec::new()));
        let object = Term::local(Local::Object(self.scopes.open(None)), vec![class]);
        self.run_hooks(plan, &marks, &object);
        let arguments = self.arguments_of(body, row, &object);
        let decorate = |function: Term, decorator: Term| {
            Some(self.apply(&decorator, vec![function.clone()], span)).filter(is_function).unwrap_or(function)
        };
        let function = decorators.into_iter().rev().fold(body.clone(), decorate);
        let function = if self.language == Language::Go { function } else { bound(function, &object) };
        let waits = |word: &&str| plan.site.text().contains(word);
        self.course.waits = self.vocabulary.words(WordRole::Waits).iter().any(waits);
        self.enter(&function, &arguments, true);
        self.course.exit = None;
        self.finish_generators(0);
        if let Some(mark) = marks.iter().find(|mark| mark.role == MarkRole::ExpectPanic) {
            let hindrance = Hindrance { kind: HindranceKind::ExpectedToFail, site: mark.site.clone() };
            self.hinder(first_check..self.conduct.checks.len(), &hindrance);
            let call = self.course.last_call.clone().unwrap_or_else(|| Term::name(&plan.name));
            let message = keyword(&mark.arguments, "expected").or(mark.arguments.first()).cloned();
            self.check(
                logic::is(Relation::Raises, vec![call, Term::null(), message.unwrap_or_else(Term::null)]),
                mark.site.span,
            );
        }
    }

    /// All that apply, outermost first, and the decorators that test code defines.
    fn marks_of(&mut self, plan: &TestPlan) -> (Vec<Mark>, Vec<Term>) {
        let groups = std::iter::successors(Some(plan.group), |group| self.groups[*group].parent);
        let mut marks: Vec<Mark> = groups.flat_map(|group| self.groups[group].marks.clone()).collect();
        let (mut decorators, home) = (Vec::new(), self.home.clone());
        self.marks_of_variable(0, &mut marks);
        for class in plan.classes.iter().map(|class| self.classes[*class].clone()).collect::<Vec<_>>() {
            let outer = self.scopes.parent(class.scope).unwrap_or_default();
            self.evaluate_marks(&class.class.marks, outer, &home, &mut marks, &mut Vec::new());
            self.marks_of_variable(class.scope, &mut marks);
        }
        if let Some(closure) = plan.body.as_ref().and_then(|body| self.closure(body)) {
            self.evaluate_marks(
                &closure.function.marks,
                closure.scope,
                &closure.source,
                &mut marks,
                &mut decorators,
            );
        }
        marks.extend(plan.marks.iter().cloned());
        (marks, decorators)
    }

    fn marks_of_variable(&mut self, scope: ScopeId, marks: &mut Vec<Mark>) {
        for name in self.vocabulary.words(WordRole::MarkVariable) {
            if let Some(value) = self.scopes.own(scope, name).cloned() {
                let start = self.home.text.find(name).unwrap_or_default();
                let end =
                    self.home.text[start..].find('\n').map_or(self.home.text.len(), |length| start + length);
                marks.extend(self.marks_in(&value, &self.site(Span { start, end })));
            }
        }
    }

    fn evaluate_marks(
        &mut self,
        nodes: &[Node],
        scope: ScopeId,
        source: &Arc<SourceText>,
        marks: &mut Vec<Mark>,
        decorators: &mut Vec<Term>,
    ) {
        for node in nodes {
            let value = self.within(scope, source, |this| this.value(node));
            marks.extend(self.marks_in(&value, &Site { source: source.clone(), span: node.span }));
            decorators.extend(is_function(&value).then_some(value));
        }
    }

    fn apply_skip(&mut self, mark: &Mark) {
        let given = positional(&mark.arguments).next().or(keyword(&mark.arguments, "condition"));
        let holds = given.map_or(Term::boolean(true), |condition| self.truth(condition));
        let (kind, condition) = match mark.role {
            MarkRole::Skip => (HindranceKind::Skipped, Term::boolean(true)),
            MarkRole::SkipIf => (HindranceKind::Skipped, holds),
            MarkRole::OnlyIf if given.is_some() => (HindranceKind::Skipped, logic::not(&holds)),
            MarkRole::ExpectFailure => (HindranceKind::ExpectedToFail, holds),
            _ => return,
        };
        self.skip(kind, &condition, mark.site.clone());
    }

    fn skip_if_left_out(&mut self, plan: &TestPlan, marks: &[Mark]) {
        let (kind, site) = match self.focus.clone() {
            Some(site) if marks.iter().all(|mark| mark.role != MarkRole::Focus) => {
                (HindranceKind::Unfocused, site)
            }
            _ if !plan.is_collected => (HindranceKind::Uncollected, plan.site.clone()),
            _ if plan.body.is_none() => (HindranceKind::Skipped, plan.site.clone()),
            _ => return,
        };
        self.skip(kind, &Term::boolean(true), site);
    }

    pub(super) fn skip_at_run_time(&mut self, role: Role, arguments: &[Term], span: Span) -> Term {
        let first = positional(arguments).next();
        let own = match (role, first) {
            (Role::Assume, Some(name)) if name.as_text().is_some() => {
                logic::not(&Term::call(Term::name("installed"), [name.clone()]))
            }
            (Role::Assume, Some(condition)) => logic::not(&self.truth(condition)),
            (_, Some(condition))
                if matches!(condition.head(), Head::Is(_) | Head::Not) || condition.as_bool().is_some() =>
            {
                condition.clone()
            }
            _ => Term::boolean(true),
        };
        self.course.has_stopped |= own.as_bool() == Some(true);
        let condition = logic::all(self.course.guards.iter().cloned().chain([own]));
        let kind =
            if role == Role::ExpectFailure { HindranceKind::ExpectedToFail } else { HindranceKind::Skipped };
        self.skip(kind, &condition, self.site(span));
        first
            .and_then(Term::as_text)
            .filter(|_| role == Role::Assume)
            .map_or_else(Term::null, |module| self.import(module))
    }

    fn skip(&mut self, kind: HindranceKind, condition: &Term, site: Site) {
        let assumed = |term: &Term| {
            let name = if *term.head() == Head::Call { &term.parts()[0] } else { term };
            self.vocabulary.assumed.get(name).map(assumed_value)
        };
        let applies = match (condition.as_bool(), logic::rewritten(condition, &assumed).as_bool()) {
            (Some(false), _) => return,
            (_, Some(true)) => Applies::Always,
            (_, Some(false)) => Applies::Elsewhere,
            (_, None) => Applies::Perhaps,
        };
        let hindrance = Hindrance { kind, site };
        if applies == Applies::Always && self.course.is_in_row {
            self.course.hindrance.get_or_insert(hindrance);
        } else {
            self.conduct.skips.push(Skip { hindrance, applies });
        }
    }

    /// One of these, and each in its turn as the test is followed again.
    fn choose(&mut self, rows: &Term) -> Option<Term> {
        let rows = self.content(rows);
        let Some(known) = rows.as_list() else {
            return Some(Term::operation("each", vec![self.settled(&rows)]));
        };
        if self.course.choices_made == self.course.choices.len() {
            self.course.choices.push((0, known.len()));
        }
        self.course.choices_made += 1;
        self.course.is_in_row = true;
        self.course.has_no_rows |= known.is_empty();
        known.get(self.course.choices[self.course.choices_made - 1].0).cloned()
    }

    /// The values of a row that may have marks of its own, which are applied.
    fn open_row(&mut self, row: Term, width: usize, site: &Site) -> Term {
        if *row.head() != Head::Call
            || self.vocabulary.marks.get(&row.parts()[0]) != Some(MarkRole::MarkedRow)
        {
            return if width == 1 { Term::list(vec![row]) } else { row };
        }
        let arguments = &row.parts()[1..];
        for mark in keyword(arguments, "marks").map(|marks| self.marks_in(marks, site)).unwrap_or_default() {
            self.apply_skip(&mark);
        }
        Term::list(positional(arguments).cloned().collect())
    }

    /// Gives the values that go by position. Those that go by name are kept with the fixtures.
    fn take_row(&mut self, marks: &[Mark]) -> Vec<Term> {
        let single = marks
            .iter()
            .filter(|mark| mark.role == MarkRole::Row)
            .map(|mark| Term::list(mark.arguments.clone()));
        let single = Term::list(single.collect());
        let mut values = Vec::new();
        if !single.parts().is_empty() {
            values.extend(self.choose(&single).iter().flat_map(Term::parts).cloned());
        }
        for mark in marks.iter().filter(|mark| mark.role == MarkRole::Rows) {
            let given: Vec<&Term> =
                positional(&mark.arguments).chain(keyword(&mark.arguments, "argvalues")).collect();
            let (names, Some(rows)) =
                (given.iter().take(usize::from(given.len() > 1)), given.get(1).or(given.first()))
            else {
                continue;
            };
            let names =
                names.flat_map(|names| names.literals()).flat_map(|names| column_names(&names.to_string()));
            let names: Vec<Word> = names.collect();
            let Some(row) = self.choose(rows) else { continue };
            if names.is_empty() {
                values.extend(row.as_list().map_or(vec![row.clone()], <[Term]>::to_vec));
                continue;
            }
            let is_tuple = names.len() == 1
                && given[0].as_list().is_some()
                && row.as_list().is_some_and(|row| row.len() == 1);
            let row = self.open_row(row, names.len() + usize::from(is_tuple), &mark.site);
            for (index, name) in names.into_iter().enumerate() {
                self.course.fixtures.insert(name, folding::item(row.clone(), Term::number(index as f64)));
            }
        }
        values
    }

    fn run_hooks(&mut self, plan: &TestPlan, marks: &[Mark], object: &Term) {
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

    fn arguments_of(&mut self, function: &Term, row: Vec<Term>, object: &Term) -> Vec<Term> {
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

    /// A subtest ends, and is skipped, on its own.
    pub(super) fn subtest(&mut self, body: &Term, marks: &[Mark]) {
        let was_in_row = std::mem::replace(&mut self.course.is_in_row, true);
        let (hindrance, history, had_stopped) =
            (self.course.hindrance.clone(), self.course.history, self.course.has_stopped);
        let first_check = self.conduct.checks.len();
        for mark in marks {
            self.apply_skip(mark);
        }
        self.apply(body, vec![Term::name("t")], Span::default());
        self.set_pending(first_check, false);
        (self.course.is_in_row, self.course.hindrance, self.course.history) =
            (was_in_row, hindrance, history);
        (self.course.has_stopped, self.course.exit) = (had_stopped, None);
    }
}

fn column_names(written: &str) -> Vec<Word> {
    written.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Word::from).collect()
}

fn assumed_value(assumed: &Assumed) -> Term {
    match assumed {
        Assumed::Bool(value) => Term::boolean(*value),
        Assumed::Number(value) => Term::number(*value),
        Assumed::Text(text) => Term::text(text),
        Assumed::List(items) => Term::list(items.iter().map(assumed_value).collect()),
    }
}

/// Drops the guards that the test itself checks, and what its rows noted more than once.
fn tidy(conduct: &mut Conduct) {
    let checked =
        conduct.checks.iter().filter(|check| check.hindrance.is_none()).map(|check| check.claim.clone());
    let checked: rustc_hash::FxHashSet<Term> = checked.collect();
    for check in &mut conduct.checks {
        let claim = &check.claim;
        check.guards.retain(|guard| {
            !logic::conjuncts(guard).iter().all(|part| part != claim && checked.contains(part))
        });
    }
    conduct.skips.sort_by_key(|skip| (skip.hindrance.site.span.start, std::cmp::Reverse(skip.applies)));
    conduct.skips.dedup_by(|a, b| a.hindrance.site.key() == b.hindrance.site.key());
}
