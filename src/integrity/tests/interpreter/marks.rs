//! Applies the marks of a test: those that skip it, and those that give it rows.

use std::sync::Arc;

use super::scopes::ScopeId;
use super::state::{Interpreter, Mark, TestPlan, is_function};
use crate::code::Language;
use crate::integrity::tests::model::{Applies, Hindrance, HindranceKind, Site, Skip, SourceText};
use crate::integrity::tests::syntax::{Node, Span, Word};
use crate::integrity::tests::table::{Assumed, MarkRole, Role, WordRole};
use crate::integrity::tests::term::{Head, Term, keyword, positional};
use crate::integrity::tests::{folding, logic};

impl Interpreter<'_> {
    /// All that apply, outermost first, and the decorators that test code defines.
    pub(super) fn marks_of(&mut self, plan: &TestPlan) -> (Vec<Mark>, Vec<Term>) {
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

    pub(super) fn evaluate_marks(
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

    pub(super) fn apply_skip(&mut self, mark: &Mark) {
        let given = positional(&mark.arguments).next().or(keyword(&mark.arguments, "condition"));
        let holds = given.map_or(Term::boolean(true), |condition| self.truth(condition));
        // A build tag is off unless the platform or the command sets it.
        let unset = |tag: &Term| {
            (matches!(tag.head(), Head::Name(_)) && self.vocabulary.assumed.get(tag).is_none())
                .then(|| Term::boolean(false))
        };
        let holds = if self.language == Language::Go { logic::rewritten(&holds, &unset) } else { holds };
        let (kind, condition) = match mark.role {
            MarkRole::Skip => (HindranceKind::Skipped, Term::boolean(true)),
            MarkRole::SkipIf => (HindranceKind::Skipped, holds),
            MarkRole::OnlyIf if given.is_some() => (HindranceKind::Skipped, logic::not(&holds)),
            MarkRole::ExpectFailure => (HindranceKind::ExpectedToFail, holds),
            _ => return,
        };
        self.skip(kind, &condition, mark.site.clone());
    }

    pub(super) fn skip_if_left_out(&mut self, plan: &TestPlan, marks: &[Mark]) {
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
            (_, None) if self.vocabulary.asks_about_platform(condition) => Applies::Elsewhere,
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
    pub(super) fn choose(&mut self, rows: &Term) -> Option<Term> {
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
    pub(super) fn open_row(&mut self, row: Term, width: usize, site: &Site) -> Term {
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
    pub(super) fn take_row(&mut self, marks: &[Mark]) -> Vec<Term> {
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
