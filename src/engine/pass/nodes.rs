//! The parts of a subject that a rule examines one by one: nodes of a document, matches, code, or items.

use std::cell::{LazyCell, OnceCell};
use std::hash::BuildHasher;
use std::ops::Range;

use minijinja::value::ValueKind;
use rustc_hash::FxBuildHasher;

use super::examination::Examination;
use super::subject::{Body, Fault};
use crate::document::{Format, NodeRef, Selected, Selector};
use crate::engine::edits::Target;
use crate::engine::findings::{self, Place, Route};
use crate::engine::left_out::Omission;
use crate::engine::scope::{self, Locals};
use crate::pattern::Pattern;
use crate::rules::{Nodes, Region};
use crate::template::{self, Expression, Value};
use crate::text::{self, Position};

/// A node of a document.
pub(super) struct DocumentNode<'n> {
    pub format: Format,
    /// Which of the file's documents it is in.
    pub document: usize,
    pub selected: &'n Selected<'n>,
    /// Most nodes pass, and never need one.
    pointer: OnceCell<String>,
}

impl DocumentNode<'_> {
    pub fn pointer(&self) -> &str {
        self.pointer.get_or_init(|| self.selected.pointer())
    }
}

pub(super) enum Node<'n, 'a, 's> {
    Whole,
    Tree(&'n DocumentNode<'n>),
    Match { body: &'a Body<'s>, range: Range<usize> },
    Item(&'n Value),
}

type Scoped<'n> = &'n dyn Fn() -> Result<Value, Fault>;

/// What is done with each node that `where` keeps.
type Visit<'v, 'a, 's> = &'v dyn Fn(&Node<'_, 'a, 's>, Scoped) -> Result<(), Fault>;

impl<'n, 'a, 's> Node<'n, 'a, 's> {
    pub fn place(&self, examination: &Examination<'a, 's>) -> Place {
        match self {
            Self::Whole => examination.place(),
            Self::Match { body, range } => examination.place_of_text(body, range.clone()),
            Self::Tree(found) => {
                let node = found.selected.node;
                let name = node.as_str().or_else(|| node.entries().next()?.1.as_str()).unwrap_or_default();
                examination.place_of_node(found.format, node, found.pointer(), name)
            }
            Self::Item(item) => {
                // An item that says where it came from is reported there.
                let member = |name: &str| {
                    item.as_object().filter(|_| item.kind() == ValueKind::Map)?.get_value_by_str(name)
                };
                let line = member("line").and_then(|line| u32::try_from(line).ok()).filter(|&line| line > 0);
                let own = examination.place();
                let path = member("path").and_then(|path| path.to_str()).or(own.path);
                let anchor = findings::anchor(
                    item.to_string().replace(|c: char| c.is_ascii_digit() && line.is_some(), "").as_bytes(),
                );
                Place {
                    position: line.map(|line| Position { line, column: 1 }),
                    path,
                    anchor,
                    label: own.label,
                    ..Place::default()
                }
            }
        }
    }

    pub fn target(&self) -> Target<'n> {
        match self {
            Self::Whole | Self::Item(_) => Target::Whole,
            Self::Match { range, .. } => Target::Text(range.clone()),
            Self::Tree(found) => Target::Node { document: found.document, pointer: found.pointer() },
        }
    }

    /// Names the node without quoting the file, which could hold a secret.
    pub fn describe(&self) -> String {
        match self {
            Self::Tree(found) if !found.pointer().is_empty() => {
                format!("`{}`", text::shorten(found.pointer(), 120))
            }
            Self::Item(item) => format!("`{}`", text::shorten(&item.to_string(), 120)),
            _ => "this".to_owned(),
        }
    }
}

impl<'a, 's> Examination<'a, 's> {
    pub fn each_node(&self, nodes: &Nodes, visit: Visit<'_, 'a, 's>) -> Result<(), Fault> {
        match nodes {
            Nodes::Documents => self.each_selected(&Selector::default(), visit),
            Nodes::Selected(path) => self.each_selected(path, visit),
            Nodes::Items(items) => self.each_item(items, visit),
            Nodes::Code(_) => self.each_code(visit),
            Nodes::Matches(pattern) => match self.subject.body()? {
                Some(body) if self.subject.may_match(body, self.form.slot) => {
                    self.each_match(body, pattern, Region::Whole, visit)
                }
                _ => Ok(()),
            },
        }
    }

    /// Calls `visit` if `where` keeps the node. Its variables are made when first needed.
    fn offer(
        &self,
        locals: impl Fn() -> Result<Locals, Fault>,
        visit: impl FnOnce(Scoped) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let made = OnceCell::new();
        let scope = || made.get_or_init(|| Ok(scope::within(self.scope()?, locals()?))).clone();
        match &self.rule.query.keep_node {
            Some(filter)
                if !filter.holds(scope()?).map_err(|cause| format!("`where` failed: {cause}"))? =>
            {
                Ok(())
            }
            _ => visit(&scope),
        }
    }

    fn each_selected(&self, selector: &Selector, visit: Visit<'_, 'a, 's>) -> Result<(), Fault> {
        let Some(parsed) = self.subject.documents(self.rule.query.read_as)? else { return Ok(()) };
        let roots = parsed.document.roots();
        // A `---` at either end of a file leaves an empty document.
        let is_alone = roots.len() == 1;
        for (document, root) in roots.enumerate().filter(|(_, root)| is_alone || !root.is_null()) {
            let whole = LazyCell::new(|| template::from_node(root));
            selector.try_for_each(root, |selected| {
                let found =
                    DocumentNode { format: parsed.format, document, selected, pointer: OnceCell::new() };
                let locals = || Ok(self.node_variables(&found, || whole.clone()));
                self.offer(locals, |scope| visit(&Node::Tree(&found), scope))
            })?;
        }
        Ok(())
    }

    fn node_variables(&self, found: &DocumentNode, whole: impl Fn() -> Value) -> Locals {
        let (wants, mut locals) = (self.rule.wants, Locals::new());
        let Selected { node, parent, position } = *found.selected;
        if wants.value {
            locals.push(("value", template::from_node(node)));
        }
        if wants.document {
            locals.push(("document", whole()));
        }
        if wants.location {
            let key = node.key().map_or_else(|| parent.map(|_| position).into(), Value::from);
            locals.extend([("key", key), ("pointer", found.pointer().into())]);
        }
        if wants.parent {
            locals.push(("parent", parent.map(|parent| template::from_node(parent.node)).into()));
        }
        if wants.line_number {
            let body = self.subject.body().ok().flatten();
            locals
                .push(("line_number", body.map(|body| self.position(body, node.span().start()).line).into()));
        }
        locals
    }

    /// `name` tells the node from others in its list.
    pub fn place_of_node(&self, format: Format, node: NodeRef, pointer: &str, name: &str) -> Place {
        let place = match self.subject.body() {
            Ok(Some(body)) => self.place_of_span(body, format, node, pointer),
            _ => self.place(),
        };
        // Positions in lists shift as items are added.
        let keys: String = pointer.split('/').filter(|step| step.parse::<usize>().is_err()).collect();
        Place { anchor: findings::anchor(format!("{keys}={name}").as_bytes()), ..place }
    }

    fn place_of_span(&self, body: &'a Body<'s>, format: Format, node: NodeRef, pointer: &str) -> Place {
        let span = node.span();
        let written = body.text().get(span.start()..span.value.end).unwrap_or_default().trim_end();
        let (start, end) = self.extent(body, span.start()..span.start() + written.len());
        let route = matches!(format, Format::Yaml | Format::YamlTagged).then(|| Route {
            written: FxBuildHasher.hash_one((self.subject.path(), node.key(), node.origin())),
            pointer: FxBuildHasher.hash_one(pointer),
        });
        Place { position: Some(start), end: Some(end), route, ..self.place() }
    }

    pub fn each_match(
        &self,
        body: &'a Body<'s>,
        pattern: &Pattern,
        region: Region,
        visit: Visit<'_, 'a, 's>,
    ) -> Result<(), Fault> {
        let lines = lines_of(body.text().as_bytes(), region);
        let text = &body.text()[lines.clone()];
        // What follows a final line break is not a line.
        let is_real = |range: &Range<usize>| range.start < text.len() || !text.ends_with('\n');
        let starts = (region == Region::Whole).then(|| self.subject.starts(body, self.form.slot)).flatten();
        for range in pattern.find_among(text, starts)?.filter(is_real) {
            let value = || Ok(template::captured(text, &pattern.captures(text, range.start)?));
            self.offer_text(body, lines.start + range.start..lines.start + range.end, value, visit)?;
        }
        Ok(())
    }

    fn each_code(&self, visit: Visit<'_, 'a, 's>) -> Result<(), Fault> {
        let Some((body, hits)) = self.subject.code(self.form)? else { return Ok(()) };
        if hits.has_syntax_error() {
            self.leave_out(Omission::PartlyParsed, "it has a syntax error");
        }
        for hit in hits.of(self.form.slot) {
            self.offer_text(body, hit.range.clone(), || Ok(hit.value.clone()), visit)?;
        }
        Ok(())
    }

    fn offer_text(
        &self,
        body: &'a Body<'s>,
        range: Range<usize>,
        value: impl Fn() -> Result<Value, Fault>,
        visit: Visit<'_, 'a, 's>,
    ) -> Result<(), Fault> {
        let (text, wants) = (body.text(), self.rule.wants);
        let locals = || {
            let line = findings::line_around(text.as_bytes(), range.start);
            let line = &text[text.floor_char_boundary(line.start)..text.floor_char_boundary(line.end)];
            let mut locals = vec![("match", text.get(range.clone()).into()), ("line", line.into())];
            if wants.value {
                locals.push(("value", value()?));
            }
            if wants.line_number {
                locals.push(("line_number", self.position(body, range.start).line.into()));
            }
            Ok(locals)
        };
        self.offer(locals, |scope| visit(&Node::Match { body, range: range.clone() }, scope))
    }

    fn each_item(&self, expression: &Expression, visit: Visit<'_, 'a, 's>) -> Result<(), Fault> {
        let items = expression.eval(self.scope()?).map_err(|cause| format!("`each_item` failed: {cause}"))?;
        let pairs = match items.kind() {
            ValueKind::None | ValueKind::Undefined => return Ok(()),
            _ => items.as_object().and_then(|object| object.try_iter_pairs()),
        };
        for (key, value) in
            pairs.ok_or_else(|| format!("`each_item` gave {} where a list or map is needed", items.kind()))?
        {
            self.offer(
                || Ok(vec![("key", key.clone()), ("value", value.clone())]),
                |scope| visit(&Node::Item(&value), scope),
            )?;
        }
        Ok(())
    }
}

pub(super) fn lines_of(text: &[u8], region: Region) -> Range<usize> {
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
