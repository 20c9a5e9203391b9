//! Applies one rule to one subject.

use std::cell::{OnceCell, RefCell};

use super::edits::Target;
use super::findings::{self, Failure, Found, Item, Place};
use super::nodes::Node;
use super::subject::{Body, Fault, Subject, What};
use super::{Finding, MAX_FINDINGS, schema, scope, text_rules};
use crate::config::settings::Severity;
use crate::pattern::Pattern;
use crate::rules::{Check, Region, Rule};
use crate::template::{Case, Value};
use crate::text::{self, Lines, Position};

/// A rule as it applies to some paths.
pub(super) struct Form<'a> {
    pub rule: &'a Rule,
    pub severity: Severity,
    /// Its position in the scanner.
    pub slot: usize,
    pub validator: Option<jsonschema::Validator>,
}

pub(super) struct Examination<'a, 's> {
    pub form: &'a Form<'a>,
    pub rule: &'a Rule,
    pub subject: &'a Subject<'s>,
    pub found: RefCell<Found>,
    scope: OnceCell<Value>,
    /// Over the subject's text.
    lines: RefCell<Option<Lines<'a>>>,
}

#[inline]
pub(super) fn examine(form: &Form, subject: &Subject) -> Found {
    let rule = form.rule;
    // By far the commonest case of all.
    if let Check::Forbids(_, Region::Whole) = rule.check
        && rule.query.keep_subject.is_none()
        && let Ok(Some(body)) = subject.body()
        && !subject.may_match(body, form.slot)
    {
        return Found::clean();
    }
    let examination = Examination {
        form,
        rule,
        subject,
        found: RefCell::default(),
        scope: OnceCell::new(),
        lines: RefCell::new(None),
    };
    if let Err(fault) = examination.run() {
        examination.report(fault);
    }
    examination.found.into_inner()
}

impl<'a, 's> Examination<'a, 's> {
    fn run(&self) -> Result<(), Fault> {
        let query = &self.rule.query;
        if let Some(filter) = &query.keep_subject
            && !filter.holds(self.scope()?).map_err(|cause| format!("`where` failed: {cause}"))?
        {
            return Ok(());
        }
        if let Some(nodes) = &query.nodes {
            return self.each_node(nodes);
        }
        if let Check::Contains(..) | Check::Forbids(..) | Check::Text(_) | Check::Template(_) =
            self.rule.check
        {
            return self.subject.body()?.map_or(Ok(()), |body| self.check_text(body));
        }
        self.check_node(&Node::Whole, || self.scope())
    }

    fn report(&self, fault: Fault) {
        let finding = match fault {
            Fault::Syntax { .. } if self.rule.query.lenient => return,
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
        match &subject.what {
            What::Repository => {}
            What::Record { variables, .. } => locals.extend(variables.iter().cloned()),
            What::Path(..) => {
                locals.extend(rule.wants.path.then(|| ("path", subject.path().into())));
                locals.extend(
                    ["file", "dir"]
                        .into_iter()
                        .filter(|_| rule.wants.file)
                        .map(|name| (name, subject.file())),
                );
                if rule.wants.first_document {
                    locals.push((
                        "document",
                        subject.documents(rule.query.read_as)?.map(|parsed| parsed.value(0)).into(),
                    ));
                }
            }
        }
        Ok(self.scope.get_or_init(|| scope::within(subject.shared.globals.clone(), locals)).clone())
    }

    pub fn place(&self) -> Place {
        let label = match &self.subject.what {
            What::Record { label, .. } => label.as_deref(),
            _ => None,
        };
        Place {
            path: self.subject.shared_path(),
            position: None,
            label: label.map(Into::into),
            anchor: label.map_or(0, |label| findings::anchor(label.as_bytes())),
        }
    }

    /// An offset in the subject's text.
    pub fn position(&self, body: &'a Body, offset: usize) -> Position {
        self.lines.borrow_mut().get_or_insert_with(|| Lines::new(body.text().as_bytes())).position(offset)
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
        let scope =
            if findings::needs_scope(self.subject.shared, self.rule) { scope()? } else { Value::UNDEFINED };
        let failure = Failure { rule: self.rule, severity: self.form.severity, place, detail, target };
        let findings = &mut self.found.borrow_mut().findings;
        findings.push(failure.into_finding(self.subject.shared, || scope));
        if findings.len() > MAX_FINDINGS { Err("too many findings".to_owned().into()) } else { Ok(()) }
    }

    /// The checks that apply alike to a whole subject and to a node of one.
    pub fn check_node(
        &self,
        node: &Node<'_, 'a, 's>,
        scope: impl Fn() -> Result<Value, Fault>,
    ) -> Result<(), Fault> {
        self.found.borrow_mut().examined += 1;
        let fail = |detail: String| self.fail(node.place(self), detail, node.target(), &scope);
        let keep = |value, scope, place| self.found.borrow_mut().items.push(Item { value, scope, place });
        match &self.rule.check {
            Check::Absent => fail(format!("{} must not exist", node.describe()))?,
            Check::Name { cases, pattern } => {
                name_fault(self.subject.path().unwrap_or_default(), cases, pattern.as_ref())?
                    .map_or(Ok(()), fail)?
            }
            Check::Assert(assertion) => {
                match assertion.holds(scope()?) {
                    Ok(true) => {}
                    Ok(false) => fail(format!(
                        "{} fails `{}`",
                        node.describe(),
                        text::shorten(&text::single_spaced(assertion.source()), 120)
                    ))?,
                    Err(cause) => self.found.borrow_mut().findings.push(node.place(self).locate(
                        Finding::unchecked(self.rule.id.clone(), format!("`assert` failed: {cause}")),
                    )),
                }
            }
            Check::Schema(_) => schema::check(self, node, &scope)?,
            Check::Collect(value) => keep(value.eval(scope()?)?, Value::UNDEFINED, Place::default()),
            Check::Unique(key) => {
                let scope = scope()?;
                let key = key.eval(scope.clone()).map_err(|cause| format!("`unique` failed: {cause}"))?;
                keep(
                    key,
                    if findings::needs_scope(self.subject.shared, self.rule) {
                        scope
                    } else {
                        Value::UNDEFINED
                    },
                    node.place(self),
                );
            }
            Check::Command(command) => keep(
                Value::UNDEFINED,
                if command.runs_for_each { scope()? } else { Value::UNDEFINED },
                node.place(self),
            ),
            _ => {}
        }
        Ok(())
    }

    fn check_text(&self, body: &'a Body<'s>) -> Result<(), Fault> {
        self.found.borrow_mut().examined += 1;
        match &self.rule.check {
            Check::Contains(pattern, region)
                if !pattern
                    .is_match(&text::decode_unmarked(&body.bytes[lines_of(body.bytes, *region)]))? =>
            {
                let within = match region {
                    Region::Whole => String::new(),
                    Region::First(count) => format!(" in the first {count} lines"),
                    Region::Last(count) => format!(" in the last {count} lines"),
                };
                self.fail(
                    self.place(),
                    format!("nothing{within} matches `{}`", text::shorten(pattern.source(), 120)),
                    Target::Whole,
                    || self.scope(),
                )
            }
            Check::Forbids(pattern, region) if self.subject.may_match(body, self.form.slot) => {
                // The match itself could be a secret.
                let detail =
                    format!("matches the forbidden pattern `{}`", text::shorten(pattern.source(), 120));
                self.each_match(body, pattern, *region, |node, scope| {
                    self.fail(node.place(self), detail.clone(), node.target(), scope)
                })
            }
            Check::Text(rules) if text_rules::faults(rules, body.raw, body.bytes).next().is_some() => {
                // Offsets must be in the decoded text, which differs from the bytes in a legacy encoding.
                text_rules::faults(rules, body.raw, body.text().as_bytes()).try_for_each(|fault| {
                    let place =
                        fault.offset.map_or_else(|| self.place(), |offset| self.place_in_line(body, offset));
                    let place = if fault.is_about_line {
                        place
                    } else {
                        Place { anchor: findings::anchor(fault.property.as_bytes()), ..place }
                    };
                    self.fail(
                        place,
                        fault.detail,
                        if fault.is_tidied { Target::Whole } else { Target::Unfixable },
                        || self.scope(),
                    )
                })
            }
            Check::Template(name) => self.compare(body, name),
            _ => Ok(()),
        }
    }

    fn compare(&self, body: &'a Body, template: &str) -> Result<(), Fault> {
        let rendered = self
            .subject
            .shared
            .graph
            .config
            .templates
            .render(template, self.scope()?)
            .map_err(|error| error.to_string())?;
        let (mut actual, mut expected) = (body.text().lines(), rendered.lines());
        let first_difference = (1..).find_map(|line| match (actual.next(), expected.next()) {
            (None, None) => Some(None),
            (actual, expected) => (actual != expected).then_some(Some((line, expected))),
        });
        let Some((line, expected)) = first_difference.flatten() else { return Ok(()) };
        let wanted = expected.map_or("ends here".to_owned(), |expected| {
            format!("has `{}` here", text::shorten(expected, 120))
        });
        let place = Place { position: Some(Position { line, column: 1 }), ..self.place() };
        self.fail(
            place,
            format!("differs from the template `{template}`, which {wanted}"),
            Target::Whole,
            || self.scope(),
        )
    }
}

/// A case applies to the name up to its first extension, so `.eslintrc.json` and `a.test.ts` can have one.
fn name_fault(path: &str, cases: &[Case], pattern: Option<&Pattern>) -> Result<Option<String>, String> {
    let name = text::base_name(path);
    if let Some(pattern) = pattern
        && !pattern.is_match(name)?
    {
        return Ok(Some(format!("the name does not match `{}`", pattern.source())));
    }
    let Some(first) = cases.first() else { return Ok(None) };
    let stem = name.trim_start_matches('.').split('.').next().unwrap_or_default();
    Ok((!cases.iter().any(|case| case.fits(stem)))
        .then(|| format!("the name has the wrong case; `{stem}` would be `{}`", first.convert(stem))))
}

pub(super) fn lines_of(text: &[u8], region: Region) -> std::ops::Range<usize> {
    match region {
        Region::Whole => 0..text.len(),
        Region::First(0) | Region::Last(0) => 0..0,
        Region::First(count) => {
            0..memchr::memchr_iter(b'\n', text).nth(count - 1).map_or(text.len(), |end| end + 1)
        }
        Region::Last(count) => {
            memchr::memrchr_iter(b'\n', text.strip_suffix(b"\n").unwrap_or(text))
                .nth(count - 1)
                .map_or(0, |end| end + 1)..text.len()
        }
    }
}
