//! The parts of a subject that a rule examines one by one: nodes of a document, matches, or items.

use std::cell::{LazyCell, OnceCell};
use std::ops::Range;

use minijinja::value::ValueKind;
use serde_json_path::{JsonPath, PathElement};

use super::edits::Target;
use super::examine::{Examination, lines_of};
use super::findings::{self, Place};
use super::scope::{self, Locals};
use super::subject::{Body, Fault, Parsed};
use crate::document::Tree;
use crate::pattern::Pattern;
use crate::rules::{Nodes, Region};
use crate::template::{self, Expression, Value};
use crate::text::{self, Position};

/// Where a node lies in its document. Most nodes pass, and never need one.
pub(super) struct Location {
    pub pointer: String,
    key: Value,
}

pub(super) enum Node<'n, 'a, 's> {
    Whole,
    Tree { parsed: &'n Parsed, document: usize, tree: &'n Tree, location: &'n dyn Fn() -> &'n Location },
    Match { body: &'a Body<'s>, range: Range<usize> },
    Item(&'n Value),
}

type Scoped<'n> = &'n dyn Fn() -> Result<Value, Fault>;

impl<'n, 'a, 's> Node<'n, 'a, 's> {
    pub fn place(&self, examination: &Examination<'a, 's>) -> Place {
        match self {
            Self::Whole => examination.place(),
            Self::Match { body, range } => examination.place_in_line(body, range.start),
            Self::Tree { parsed, document, tree, location } => {
                examination.place_of_node(parsed, *document, &location().pointer, tree)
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
                }
            }
        }
    }

    pub fn target(&self) -> Target<'n> {
        match self {
            Self::Whole | Self::Item(_) => Target::Whole,
            Self::Match { range, .. } => Target::Text(range.clone()),
            Self::Tree { document, location, .. } => {
                Target::Node { document: *document, pointer: &location().pointer }
            }
        }
    }

    /// Names the node without quoting the file, which could hold a secret.
    pub fn describe(&self) -> String {
        match self {
            Self::Tree { location, .. } if !location().pointer.is_empty() => {
                format!("`{}`", text::shorten(&location().pointer, 120))
            }
            Self::Item(item) => format!("`{}`", text::shorten(&item.to_string(), 120)),
            _ => "this".to_owned(),
        }
    }
}

impl<'a, 's> Examination<'a, 's> {
    pub fn each_node(&self, nodes: &Nodes) -> Result<(), Fault> {
        match nodes {
            Nodes::Documents => self.each_selected(None),
            Nodes::Selected(path) => self.each_selected(Some(path)),
            Nodes::Items(items) => self.each_item(items),
            Nodes::Matches(pattern) => match self.subject.body()? {
                Some(body) if self.subject.may_match(body, self.form.slot) => {
                    self.each_match(body, pattern, Region::Whole, |node, scope| self.check_node(node, scope))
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

    fn each_selected(&self, path: Option<&JsonPath>) -> Result<(), Fault> {
        let Some(parsed) = self.subject.documents(self.rule.query.read_as)? else { return Ok(()) };
        // A `---` at either end of a file leaves an empty document.
        let documents =
            parsed.trees.iter().enumerate().filter(|(_, root)| !root.is_null() || parsed.trees.len() == 1);
        for (document, root) in documents {
            let locations = LazyCell::new(|| locations(path, root));
            for (index, tree) in
                path.map_or_else(|| vec![root], |path| path.query(root).all()).into_iter().enumerate()
            {
                let location = || &locations[index];
                let node = Node::Tree { parsed: &parsed, document, tree, location: &location };
                let locals = || Ok(self.node_variables(&node, root));
                self.offer(locals, |scope| self.check_node(&node, scope))?;
            }
        }
        Ok(())
    }

    fn node_variables(&self, node: &Node<'_, 'a, 's>, root: &Tree) -> Locals {
        let Node::Tree { parsed, document, tree, location } = node else { return Locals::new() };
        let (wants, mut locals) = (self.rule.wants, Locals::new());
        let whole = || parsed.value(*document);
        locals.extend(
            wants.value.then(|| {
                ("value", if std::ptr::eq(*tree, root) { whole() } else { template::from_tree(tree) })
            }),
        );
        locals.extend(wants.document.then(|| ("document", whole())));
        if wants.location {
            locals.extend([("key", location().key.clone()), ("pointer", location().pointer.as_str().into())]);
        }
        locals.extend(wants.parent.then(|| ("parent", parent_of(whole(), &location().pointer))));
        locals.extend(
            wants
                .line_number
                .then(|| ("line_number", node.place(self).position.map(|position| position.line).into())),
        );
        locals
    }

    pub fn place_of_node(&self, parsed: &Parsed, document: usize, pointer: &str, tree: &Tree) -> Place {
        let position = self
            .subject
            .body()
            .ok()
            .flatten()
            .map(|body| self.position(body, parsed.offset(body.text(), document, pointer)));
        // Positions in lists shift as items are added.
        let keys: String = pointer.split('/').filter(|step| step.parse::<usize>().is_err()).collect();
        let name = tree.as_str().or_else(|| tree.as_object()?.values().next()?.as_str()).unwrap_or_default();
        Place { position, anchor: findings::anchor(format!("{keys}={name}").as_bytes()), ..self.place() }
    }

    pub fn each_match(
        &self,
        body: &'a Body<'s>,
        pattern: &Pattern,
        region: Region,
        visit: impl Fn(&Node<'_, 'a, 's>, Scoped) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let lines = lines_of(body.text().as_bytes(), region);
        let text = &body.text()[lines.clone()];
        // What follows a final line break is not a line.
        let is_real = |range: &Range<usize>| range.start < text.len() || !text.ends_with('\n');
        for range in pattern.find_all(text)?.filter(is_real) {
            let node = Node::Match { body, range: lines.start + range.start..lines.start + range.end };
            let locals = || {
                let line = findings::line_around(text.as_bytes(), range.start);
                let line = &text[text.floor_char_boundary(line.start)..text.floor_char_boundary(line.end)];
                let mut locals = vec![("match", text[range.clone()].into()), ("line", line.into())];
                if self.rule.wants.value {
                    locals.push(("value", template::captured(text, &pattern.captures(text, range.start)?)));
                }
                locals.extend(
                    self.rule
                        .wants
                        .line_number
                        .then(|| ("line_number", self.position(body, lines.start + range.start).line.into())),
                );
                Ok(locals)
            };
            self.offer(locals, |scope| visit(&node, scope))?;
        }
        Ok(())
    }

    fn each_item(&self, expression: &Expression) -> Result<(), Fault> {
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
                |scope| self.check_node(&Node::Item(&value), scope),
            )?;
        }
        Ok(())
    }
}

/// In the order of the plain query.
fn locations(path: Option<&JsonPath>, root: &Tree) -> Vec<Location> {
    let Some(path) = path else { return vec![Location { pointer: String::new(), key: Value::from(()) }] };
    let key = |step: &PathElement| step.as_name().map_or_else(|| step.as_index().into(), Value::from);
    let located = path.query_located(root);
    located
        .locations()
        .map(|steps| Location {
            pointer: steps.to_json_pointer(),
            key: steps.last().map_or(Value::from(()), key),
        })
        .collect()
}

fn parent_of(document: Value, pointer: &str) -> Value {
    let Some((parent, _)) = pointer.rsplit_once('/') else { return Value::from(()) };
    parent.split('/').skip(1).fold(document, |value, step| {
        let index = step.parse::<usize>().ok().filter(|_| value.kind() == ValueKind::Seq);
        value
            .get_item(&index.map_or_else(|| step.replace("~1", "/").replace("~0", "~").into(), Value::from))
            .unwrap_or_default()
    })
}
