//! What the interpreter knows at any moment.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::{ScopeId, Scopes};
use crate::code::Language;
use crate::integrity::tests::model::{Conduct, Hindrance, Site, SourceText};
use crate::integrity::tests::sources::TestSources;
use crate::integrity::tests::syntax::{Class, Function, Jump, Span, Word};
use crate::integrity::tests::table::MarkRole;
use crate::integrity::tests::term::{Local, Term};
use crate::integrity::tests::vocabulary::Vocabulary;

/// How many nodes are followed for a file's top level, or for one test with all its rows.
pub(super) const FUEL: usize = 400_000;
/// The variable of a cell's scope.
pub(super) const CONTENT: &str = "";

pub(in crate::integrity::tests) struct Interpreter<'a> {
    pub(super) sources: &'a TestSources<'a>,
    pub vocabulary: &'a Vocabulary<'a>,
    pub(super) language: Language,
    pub(super) scopes: Scopes,
    pub(super) closures: Vec<Closure>,
    pub(super) classes: Vec<ClassValue>,
    /// The scopes of the files that were loaded, by path.
    pub(super) modules: FxHashMap<String, ScopeId>,
    pub(super) groups: Vec<Group>,
    pub(super) group: usize,
    pub(super) plans: Vec<TestPlan>,
    pub(super) scope: ScopeId,
    pub(super) source: Arc<SourceText>,
    /// The file whose tests are wanted.
    pub(super) home: Arc<SourceText>,
    pub(super) course: Course,
    pub(super) conduct: Conduct,
    /// What the top level of the file, and of those that it loads, does for every test.
    pub(super) ambient: Conduct,
    /// The dotted paths that are modules.
    pub(super) imported: FxHashSet<Word>,
    /// The first mark that leaves other tests out.
    pub(super) focus: Option<Site>,
    /// The hooks and automatic fixtures of the file, and of each class.
    pub(super) surroundings: FxHashMap<Option<usize>, (Vec<Term>, Vec<Word>)>,
    pub(super) fuel: usize,
    pub(super) depth: usize,
}

/// Where one run of a test, or of a file's top level, has got to.
#[derive(Default)]
pub(super) struct Course {
    pub is_in_test: bool,
    /// A skip here leaves the test's other rows and subtests running.
    pub is_in_row: bool,
    /// Within a function that unknown code calls.
    pub is_in_callback: bool,
    /// The test ends only when its callbacks say so.
    pub waits: bool,
    pub exit: Option<(Jump, Term)>,
    /// The values that the current function has returned under a condition.
    pub early_returns: Vec<(Term, Term)>,
    pub guards: Vec<Term>,
    /// A failure denies the last guard, unless that is among the first so many.
    pub guard_floor: usize,
    /// The current branch fails the test, or skips it.
    pub has_stopped: bool,
    pub hindrance: Option<Hindrance>,
    /// The `try` blocks around that have handlers, each with whether it takes in failed assertions.
    pub attempts: Vec<Option<Hindrance>>,
    /// The indices of checks that fail whenever they are reached, each with the call before it.
    pub failures: Vec<(usize, Option<Term>)>,
    pub last_call: Option<Term>,
    pub history: u64,
    pub active: Vec<usize>,
    pub emitted: Vec<Term>,
    pub symbolic_loops: usize,
    pub yielded: Option<(Term, Option<Hindrance>)>,
    /// Generators that have yielded, and are to be finished.
    pub suspended: Vec<Suspended>,
    pub fixtures: FxHashMap<Word, Term>,
    /// For each list of rows met so far, the one taken and how many there are.
    pub choices: Vec<(usize, usize)>,
    pub choices_made: usize,
    pub has_no_rows: bool,
}

#[derive(Clone)]
pub(super) struct Closure {
    pub function: Arc<Function>,
    pub scope: ScopeId,
    pub source: Arc<SourceText>,
    /// It stands in a class whose members it cannot name without a receiver.
    pub is_method: bool,
}

#[derive(Clone)]
pub(super) struct ClassValue {
    pub class: Arc<Class>,
    pub scope: ScopeId,
    pub source: Arc<SourceText>,
    pub bases: Vec<Term>,
    pub group: usize,
}

pub(super) struct Suspended {
    pub closure: Closure,
    pub scope: ScopeId,
    pub next_statement: usize,
}

/// A file, a class or a `describe`.
#[derive(Default)]
pub(super) struct Group {
    pub parent: Option<usize>,
    pub name: Option<String>,
    pub marks: Vec<Mark>,
    pub hooks: Vec<Term>,
}

#[derive(Clone)]
pub(super) struct Mark {
    pub role: MarkRole,
    pub arguments: Vec<Term>,
    pub site: Site,
}

/// A test that was found, and is yet to be followed.
#[derive(Clone)]
pub(super) struct TestPlan {
    pub group: usize,
    pub name: String,
    pub site: Site,
    pub body: Option<Term>,
    pub marks: Vec<Mark>,
    /// The classes that it is collected from, outermost first.
    pub classes: Vec<usize>,
    pub is_collected: bool,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(
        sources: &'a TestSources<'a>,
        vocabulary: &'a Vocabulary<'a>,
        language: Language,
        source: Arc<SourceText>,
    ) -> Self {
        let mut scopes = Scopes::default();
        let (closures, classes, modules, plans, course, conduct, ambient, imported, surroundings) =
            Default::default();
        Self {
            sources,
            vocabulary,
            language: language.family(),
            scope: scopes.open(None),
            scopes,
            closures,
            classes,
            modules,
            groups: vec![Group::default()],
            group: 0,
            plans,
            home: source.clone(),
            source,
            course,
            conduct,
            ambient,
            imported,
            focus: None,
            surroundings,
            fuel: FUEL,
            depth: 0,
        }
    }

    pub(super) fn site(&self, span: Span) -> Site {
        Site { source: self.source.clone(), span }
    }

    /// Does something in another scope, of any file.
    pub(super) fn within<T>(
        &mut self,
        scope: ScopeId,
        source: &Arc<SourceText>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer =
            (std::mem::replace(&mut self.scope, scope), std::mem::replace(&mut self.source, source.clone()));
        let result = work(self);
        (self.scope, self.source) = outer;
        result
    }

    /// Does something in a scope of its own, if the language gives blocks one.
    pub(super) fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope;
        if !matches!(self.language, Language::Python | Language::Ruby | Language::Php) {
            self.scope = self.scopes.open(Some(outer));
        }
        let result = work(self);
        self.scope = outer;
        result
    }

    pub(super) fn closure(&self, term: &Term) -> Option<Closure> {
        if let Local::Closure(index) = term.as_local()? { self.closures.get(*index).cloned() } else { None }
    }

    /// What a cell holds now. Any other term is itself.
    pub(super) fn content(&self, term: &Term) -> Term {
        match term.as_local() {
            Some(Local::Cell(cell)) => self.scopes.own(*cell, CONTENT).cloned().unwrap_or_else(Term::null),
            _ => term.clone(),
        }
    }
}

pub(super) fn is_function(term: &Term) -> bool {
    matches!(term.as_local(), Some(Local::Closure(_) | Local::Method | Local::Pending))
}
