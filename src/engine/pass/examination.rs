//! One rule at work on one subject: its variables, its places, and what it has found.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use super::form::Form;
use super::subject::{Body, Fault, Subject, SubjectKind};
use crate::engine::edits::Target;
use crate::engine::findings::{self, Failure, FirstRoutes, Found, MAX_FINDINGS, Place};
use crate::engine::left_out::{Omission, Omitted};
use crate::engine::report::Finding;
use crate::engine::{budget, scope};
use crate::rules::Rule;
use crate::template::{self, Value};
use crate::text::{Lines, Position};

pub(super) struct Examination<'a, 's> {
    pub form: &'a Form<'a>,
    pub rule: &'a Rule,
    pub subject: &'a Subject<'s>,
    pub found: RefCell<Found>,
    scope: OnceCell<Value>,
    routes: RefCell<FirstRoutes>,
    /// Over the subject's text.
    lines: RefCell<Option<Lines<'a>>>,
}

impl<'a, 's> Examination<'a, 's> {
    pub fn new(form: &'a Form<'a>, subject: &'a Subject<'s>) -> Self {
        let (found, scope, routes, lines) = Default::default();
        Self { form, rule: form.rule, subject, found, scope, routes, lines }
    }

    pub fn leave_out(&self, why: Omission, cause: &str) {
        let omitted = self.subject.shared_path().map(|path| Omitted { path, why, cause: cause.into() });
        self.found.borrow_mut().omitted.extend(omitted);
    }

    pub fn report(&self, fault: Fault) {
        let (rule, is_lenient) = (self.rule, self.rule.query.lenient);
        let finding = match fault {
            Fault::Syntax { .. } if is_lenient => {
                return self.leave_out(Omission::Unparsed, "it does not parse");
            }
            // Had an image been fetched, the rule would have skipped it as binary.
            Fault::LfsPointer if !self.subject.would_be_text() => return,
            Fault::LfsPointer => return self.leave_out(Omission::LfsPointer, "it is a pointer of Git LFS"),
            Fault::OverLimit(cause) if rule.forgives_limits() => {
                return self.leave_out(Omission::OverLimit, &cause);
            }
            Fault::OverLimit(cause) => self.place().locate(Finding {
                help: Some("exclude it, or give the rule `lenient: true` to count it and go on".into()),
                ..Finding::unchecked(rule.id.clone(), format!("cannot read the file: {cause}"))
            }),
            Fault::Syntax { message, offset } => {
                let position = self.subject.body().ok().flatten().map(|body| self.position(body, offset));
                Place { position, ..self.place() }.locate(Finding {
                    hides_more: true,
                    ..Finding::new(self.rule.id.clone(), self.form.severity, message)
                })
            }
            Fault::Unchecked(message) => {
                self.place().locate(Finding::unchecked(self.rule.id.clone(), message))
            }
        };
        self.found.borrow_mut().findings.push(finding);
    }

    /// The subject's variables; only those that the rule mentions are made.
    pub fn scope(&self) -> Result<Value, Fault> {
        if let Some(scope) = self.scope.get() {
            return Ok(scope.clone());
        }
        let (rule, subject) = (self.rule, self.subject);
        let mut locals = vec![("params", rule.params.clone())];
        match &subject.kind {
            SubjectKind::Repository | SubjectKind::Printed { .. } => {}
            SubjectKind::Record { variables, .. } => locals.extend(variables.iter().cloned()),
            SubjectKind::Path(..) => {
                if rule.wants.contents {
                    subject.share();
                }
                locals.extend(rule.wants.path.then(|| ("path", subject.path().into())));
                locals.extend(
                    ["file", "dir"]
                        .into_iter()
                        .filter(|_| rule.wants.file)
                        .map(|name| (name, subject.file())),
                );
            }
        }
        if rule.wants.first_document {
            let parsed = subject.documents(rule.query.read_as)?;
            locals.push((
                "document",
                parsed.map(|parsed| parsed.document.root(0).map(template::from_node)).into(),
            ));
        }
        let outer = match subject.kind {
            SubjectKind::Printed { scope, .. } => scope,
            _ => &subject.shared.globals,
        };
        Ok(self.scope.get_or_init(|| scope::within(outer.clone(), locals)).clone())
    }

    pub fn place(&self) -> Place {
        let label = match &self.subject.kind {
            SubjectKind::Record { label, .. } => label.as_deref(),
            _ => None,
        };
        Place {
            path: self.subject.shared_path(),
            label: label.map(Into::into),
            anchor: label.map_or(0, |label| findings::anchor(label.as_bytes())),
            ..Place::default()
        }
    }

    /// An offset in the subject's text.
    pub fn position(&self, body: &'a Body, offset: usize) -> Position {
        self.lines.borrow_mut().get_or_insert_with(|| Lines::new(body.text().as_bytes())).position(offset)
    }

    /// The end is counted from the start, since going back and forth on a long line would take quadratic time.
    pub fn extent(&self, body: &'a Body, range: Range<usize>) -> (Position, Position) {
        let start = self.position(body, range.start);
        let inner = body.text().as_bytes().get(range).unwrap_or_default();
        let Position { line, column } = Lines::new(inner).position(inner.len());
        (
            start,
            Position {
                line: start.line + line - 1,
                column: if line == 1 { start.column + column - 1 } else { column },
            },
        )
    }

    pub fn place_of_text(&self, body: &'a Body, range: Range<usize>) -> Place {
        let place = self.place_in_line(body, range.start);
        Place { end: place.position.map(|_| self.extent(body, range).1), ..place }
    }

    pub fn place_in_line(&self, body: &'a Body, offset: usize) -> Place {
        let (text, place) = (body.text().as_bytes(), self.place());
        match place.path {
            Some(_) => Place {
                position: Some(self.position(body, offset)),
                anchor: findings::anchor(&text[findings::line_around(text, offset)]),
                ..place
            },
            None => place,
        }
    }

    pub fn fail(
        &self,
        place: Place,
        detail: String,
        target: Target,
        scope: impl FnOnce() -> Result<Value, Fault>,
    ) -> Result<(), Fault> {
        // Each route may need an edit of its own.
        if !self.subject.shared.options.edits && self.routes.borrow_mut().is_alias(&place) {
            return Ok(());
        }
        let scope =
            if findings::needs_scope(self.subject.shared, self.rule) { scope()? } else { Value::UNDEFINED };
        let failure = Failure { rule: self.rule, severity: self.form.severity, place, detail, target };
        self.record(failure.into_finding(self.subject.shared, || scope))
    }

    pub fn record(&self, finding: Finding) -> Result<(), Fault> {
        let findings = &mut self.found.borrow_mut().findings;
        if let Err(cause) = budget::spend_on_finding(self.subject.shared, self.rule, &finding) {
            // `fix` stops at a fix that could not be worked out, so that it makes none of the rest.
            if finding.edit.is_some() {
                findings.push(Finding { fixable: true, ..Finding::unchecked(finding.rule, cause.clone()) });
            }
            return Err(cause.into());
        }
        findings.push(finding);
        if findings.len() > MAX_FINDINGS { Err("too many findings".to_owned().into()) } else { Ok(()) }
    }
}
