//! Follows each test as its runner would run it: marks, rows, hooks, fixtures, then the body.

use indexmap::IndexMap;

use super::expressions::bound;
use super::state::{Course, FUEL, Interpreter, Mark, TestPlan, is_function};
use crate::code::Language;
use crate::integrity::tests::logic;
use crate::integrity::tests::model::{Conduct, Hindrance, HindranceKind, Site, TestDefinition};
use crate::integrity::tests::sources::{Module, TestSources};
use crate::integrity::tests::syntax::Span;
use crate::integrity::tests::table::{MarkRole, WordRole};
use crate::integrity::tests::term::{Local, Relation, Term, keyword};
use crate::integrity::tests::vocabulary::Vocabulary;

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
            let moment = self.scopes.now();
            self.course = Course { is_in_test: true, ..Course::default() };
            let (marks, decorators) = self.marks_of(plan);
            for mark in &marks {
                self.apply_skip(mark);
            }
            self.skip_if_left_out(plan, &marks);
            self.run_each_row(plan, &marks, &decorators);
            self.scopes.undo(moment);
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

    fn run_each_row(&mut self, plan: &TestPlan, marks: &[Mark], decorators: &[Term]) {
        let mut choices = Vec::new();
        loop {
            let (moment, modules, closures) = (self.scopes.now(), self.modules.len(), self.closures.len());
            self.course = Course { is_in_test: true, choices, ..Course::default() };
            self.run(plan, marks, decorators);
            self.scopes.undo(moment);
            if self.modules.len() == modules {
                self.scopes.discard(moment);
                self.closures.truncate(closures);
            }
            choices = std::mem::take(&mut self.course.choices);
            while choices.pop_if(|(taken, count)| *taken + 1 >= *count).is_some() {}
            let Some((taken, _)) = choices.last_mut() else { return };
            *taken += 1;
            if self.fuel == 0 {
                self.conduct.is_partial = true;
                return;
            }
        }
    }

    fn run(&mut self, plan: &TestPlan, marks: &[Mark], decorators: &[Term]) {
        let (first_check, span) = (self.conduct.checks.len(), plan.site.span);
        let Some(body) = &plan.body else { return };
        let row = self.take_row(marks);
        if self.course.has_no_rows {
            return;
        }
        let class = plan
            .classes
            .last()
            .map_or_else(Term::null, |class| Term::local(Local::Class(*class), Vec::new()));
        let object = Term::local(Local::Object(self.scopes.open(None)), vec![class]);
        self.run_hooks(plan, marks, &object);
        let arguments = self.arguments_of(body, row, &object);
        let decorate = |function: Term, decorator: &Term| {
            Some(self.apply(decorator, vec![function.clone()], span)).filter(is_function).unwrap_or(function)
        };
        let function = decorators.iter().rev().fold(body.clone(), decorate);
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
