//! Applies one rule's check to one subject.

use super::examination::Examination;
use super::form::Form;
use super::nodes::{Node, lines_of};
use super::subject::{Body, Fault, Subject};
use super::{schema, text_rules};
use crate::engine::budget;
use crate::engine::edits::Target;
use crate::engine::findings::{self, Found, Item, Place};
use crate::engine::report::Finding;
use crate::pattern::Pattern;
use crate::rules::TemplateCheck;
use crate::rules::spec::TextRules;
use crate::rules::{Check, Region};
use crate::template::{Case, Value};
use crate::text::{self, Position};

#[inline]
pub(super) fn examine(form: &Form, subject: &Subject) -> Found {
    let rule = form.rule;
    if form.is_off {
        return Found::default();
    }
    // By far the commonest case of all.
    if let Check::Forbids(_, Region::Whole) = rule.check
        && rule.query.keep_subject.is_none()
        && let Ok(Some(body)) = subject.body()
        && !subject.may_match(body, form.slot)
    {
        return Found::clean();
    }
    let examination = Examination::new(form, subject);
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
            return self.each_node(nodes, &|node, scope| self.check_node(node, scope));
        }
        match &self.rule.check {
            Check::Contains(pattern, region) => {
                self.on_text(|body| self.check_contains(body, pattern, *region))
            }
            Check::Forbids(pattern, region) => {
                self.on_text(|body| self.check_forbids(body, pattern, *region))
            }
            Check::Text(rules) => self.on_text(|body| self.check_properties(body, rules)),
            Check::Template(check) => self.on_text(|body| self.compare(body, check)),
            Check::Absent
            | Check::Count { .. }
            | Check::Name { .. }
            | Check::Assert(_)
            | Check::Unique(_)
            | Check::Schema(_)
            | Check::Command(_)
            | Check::Proof(_)
            | Check::Composed(..)
            | Check::Collect(_) => self.check_node(&Node::Whole, || self.scope()),
        }
    }

    fn on_text(&self, check: impl FnOnce(&'a Body<'s>) -> Result<(), Fault>) -> Result<(), Fault> {
        let Some(body) = self.subject.body()? else { return Ok(()) };
        self.found.borrow_mut().examined += 1;
        check(body)
    }

    /// The checks that apply alike to a whole subject and to a node of one.
    fn check_node(
        &self,
        node: &Node<'_, 'a, 's>,
        scope: impl Fn() -> Result<Value, Fault>,
    ) -> Result<(), Fault> {
        self.found.borrow_mut().examined += 1;
        let fail = |detail: String| self.fail(node.place(self), detail, node.target(), &scope);
        let keep = |value, scope, place| self.keep(node, Item { value, scope, place });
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
                    Err(cause) => self.record(node.place(self).locate(Finding::unchecked(
                        self.rule.id.clone(),
                        format!("`assert` failed: {cause}"),
                    )))?,
                }
            }
            Check::Schema(_) => schema::check(self, node, &scope)?,
            Check::Collect(value) => keep(value.eval(scope()?)?, Value::UNDEFINED, Place::default())?,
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
                )?;
            }
            Check::Command(command) => keep(
                Value::UNDEFINED,
                if command.runs_for_each { scope()? } else { Value::UNDEFINED },
                node.place(self),
            )?,
            Check::Proof(_) => keep(Value::UNDEFINED, Value::UNDEFINED, node.place(self))?,
            Check::Count { .. } => {}
            // These take no nodes, and are judged on the text or from other verdicts.
            Check::Contains(..)
            | Check::Forbids(..)
            | Check::Text(_)
            | Check::Template(_)
            | Check::Composed(..) => {}
        }
        Ok(())
    }

    /// Holds an item until all subjects are in.
    fn keep(&self, node: &Node<'_, 'a, 's>, item: Item) -> Result<(), Fault> {
        if let Node::Item(held) = node
            && !item.scope.is_undefined()
        {
            budget::spend_on_item(self.subject.shared, self.rule, held)?;
        }
        budget::spend_on_item(self.subject.shared, self.rule, &item.value)?;
        self.found.borrow_mut().items.push(item);
        Ok(())
    }

    fn check_contains(&self, body: &'a Body<'s>, pattern: &Pattern, region: Region) -> Result<(), Fault> {
        if pattern.is_match(&text::decode_unmarked(&body.bytes[lines_of(body.bytes, region)]))? {
            return Ok(());
        }
        let within = match region {
            Region::Whole => String::new(),
            Region::First(count) => format!(" in the first {count} lines"),
            Region::Last(count) => format!(" in the last {count} lines"),
        };
        let detail = format!("nothing{within} matches `{}`", text::shorten(pattern.source(), 120));
        self.fail(self.place(), detail, Target::Whole, || self.scope())
    }

    fn check_forbids(&self, body: &'a Body<'s>, pattern: &Pattern, region: Region) -> Result<(), Fault> {
        if !self.subject.may_match(body, self.form.slot) {
            return Ok(());
        }
        // The match itself could be a secret.
        let detail = || format!("matches the forbidden pattern `{}`", text::shorten(pattern.source(), 120));
        self.each_match(body, pattern, region, &|node, scope| {
            self.fail(node.place(self), detail(), node.target(), scope)
        })
    }

    fn check_properties(&self, body: &'a Body<'s>, rules: &TextRules) -> Result<(), Fault> {
        if text_rules::faults(rules, body.raw, body.bytes).next().is_none() {
            return Ok(());
        }
        // `fix` is offered the edit all the same, so that it can say why it refuses.
        let is_editable = self.subject.shared.options.edits || text::Encoded::for_editing(body.raw).is_some();
        // Offsets must be in the decoded text, which differs from the bytes in a legacy encoding.
        text_rules::faults(rules, body.raw, body.text().as_bytes()).try_for_each(|fault| {
            let mut place =
                fault.offset.map_or_else(|| self.place(), |offset| self.place_in_line(body, offset));
            if !fault.is_about_line {
                place.anchor = findings::anchor(fault.property.as_bytes());
            }
            let target = if fault.is_tidied && is_editable { Target::Whole } else { Target::Unfixable };
            self.fail(place, fault.detail, target, || self.scope())
        })
    }

    fn compare(&self, body: &'a Body, check: &TemplateCheck) -> Result<(), Fault> {
        let (shared, path) = (self.subject.shared, self.subject.path().unwrap_or_default());
        let rendered = shared.graph.config.templates.render(&check.name, self.scope()?);
        let rendered = rendered.map_err(|error| error.to_string())?;
        let Some(difference) = super::rendering::compare(shared, check, path, body.text(), &rendered)? else {
            return Ok(());
        };
        let place =
            Place { position: difference.line.map(|line| Position { line, column: 1 }), ..self.place() };
        self.fail(place, difference.detail, Target::Whole, || self.scope())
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
