//! Reads one Compose file into interpolated values.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::interpolation::{Mention, interpolate};
use super::node::{Content, Node, Place, Tag};
use super::project::{ProblemKind, Project, Reference, Section};
use crate::document::{Document, Format, NodeRef, Tree};
use crate::error::{Code, Result};
use crate::stack::RepoView;
use crate::text::{self, Lines};

/// Compose lays each document of a file over those before it.
pub type Documents = Arc<[Node]>;

/// How much of the text before a variable is kept as its `lead`.
const LEAD_BYTES: usize = 60;

/// Adds a file to the project, with its variables and problems. `None` if there is no such file to be seen.
pub fn read(view: &dyn RepoView, path: &str, project: &mut Project) -> Result<Option<Documents>> {
    let opened =
        view.document(path, Some(Format::YamlTagged)).and_then(|found| Ok(found.zip(view.read(path)?)));
    let Some(opened) = opened.transpose() else { return Ok(None) };
    let file = project.files.len() as u32;
    project.files.push(path.into());
    match opened {
        Ok((document, text)) => Ok(Some(convert(&document, &text, file, project))),
        Err(error) if error.code() == Code::CANCELLED => Err(error),
        Err(error) => {
            let (line, message) = match error.problems() {
                [only] => (Lines::new(only.text.as_bytes()).position(only.span.start).line, &*only.message),
                _ => (1, error.message()),
            };
            project.complain(Place { file, line }, ProblemKind::Syntax, message);
            project.unreadable.get_or_insert(error);
            Ok(Some(Documents::default()))
        }
    }
}

fn convert(document: &Document, text: &str, file: u32, project: &mut Project) -> Documents {
    project.bytes += text.len();
    let line_feed = if text.contains('\n') { b'\n' } else { b'\r' };
    let line_ends = memchr::memchr_iter(line_feed, text.as_bytes()).map(|at| at as u32).collect();
    let mut converter = Converter {
        project,
        file,
        text,
        line_ends,
        passed: 0,
        repeated: FxHashMap::default(),
        keys: FxHashSet::default(),
    };
    let roots: Documents =
        document.roots().filter(|root| !root.is_null()).map(|root| converter.node("", root)).collect();
    if roots.is_empty() && file == 0 {
        project.complain(Place { file, line: 1 }, ProblemKind::Syntax, "the file holds no Compose project");
    }
    for root in roots.iter() {
        review_top_level(root, project);
    }
    roots
}

fn review_top_level(root: &Node, project: &mut Project) {
    if !root.is_map() {
        project.complain(root.place, ProblemKind::Syntax, "the file holds no Compose project");
    }
    for (key, value) in root.entries() {
        let is_section = Section::named(key).is_some();
        let fault = match &**key {
            "include" if !value.is_list() && !value.is_null() => "`include` must be a list".to_owned(),
            "include" | "name" | "version" => continue,
            _ if is_section && !value.is_map() && !value.is_null() => format!("`{key}` must be a map"),
            _ if is_section || key.starts_with("x-") => continue,
            _ => format!("Compose knows no top-level key `{}`", text::shorten(key, 100)),
        };
        project.complain(value.place, ProblemKind::Invalid, fault);
    }
}

struct Converter<'a> {
    project: &'a mut Project,
    file: u32,
    text: &'a str,
    line_ends: Vec<u32>,
    /// The furthest that a value has started. One that starts before it is met again, through an alias.
    passed: usize,
    /// Those values by where they are written, so that all uses of an anchor share them.
    repeated: FxHashMap<(usize, usize), Content>,
    keys: FxHashSet<Arc<str>>,
}

impl Converter<'_> {
    fn place(&self, offset: usize) -> Place {
        Place {
            file: self.file,
            line: self.line_ends.partition_point(|&end| (end as usize) < offset) as u32 + 1,
        }
    }

    fn node(&mut self, key: &str, written: NodeRef) -> Node {
        let place = self.place(written.span().start());
        let (tag, written) = match written.entries().next() {
            Some(("!reset", inner)) => (Tag::Remove, inner),
            Some(("!override", inner)) => (Tag::Replace, inner),
            Some((other, inner)) if other.starts_with('!') => (Tag::Merge, inner),
            _ => (Tag::Merge, written),
        };
        if tag == Tag::Remove {
            return Node { place, tag, content: Content::Null };
        }
        let range = written.span().value;
        let is_repeated = range.start < self.passed && !range.is_empty();
        self.passed = self.passed.max(range.start);
        if let Some(content) = self.repeated.get(&(range.start, range.end)) {
            return Node { place, tag, content: content.clone() };
        }
        let content = self.content(key, written);
        if is_repeated {
            self.repeated.insert((range.start, range.end), content.clone());
        }
        Node { place, tag, content }
    }

    fn content(&mut self, key: &str, written: NodeRef) -> Content {
        if written.is_map() {
            let entries = written.entries().map(|(key, value)| (self.shared_key(key), self.node(key, value)));
            return Content::Map(entries.collect());
        }
        if written.is_list() {
            // In a list such as a command, a flag says what the next item is.
            let (mut items, mut before) = (Vec::new(), key);
            for item in written.items() {
                items.push(self.node(before, item));
                before = item.as_str().filter(|word| word.starts_with('-')).unwrap_or(key);
            }
            items.retain(|item| item.tag != Tag::Remove);
            return Content::List(items.into());
        }
        match written.to_tree() {
            Tree::String(value) if value.contains('$') => {
                Content::Text(self.interpolated(key, &value, written).into())
            }
            Tree::String(value) => Content::Text(value.into()),
            Tree::Bool(flag) => Content::Bool(flag),
            Tree::Number(number) => Content::Number(number),
            Tree::Null | Tree::Array(_) | Tree::Object(_) => Content::Null,
        }
    }

    fn shared_key(&mut self, key: &str) -> Arc<str> {
        self.keys.get(key).cloned().unwrap_or_else(|| {
            let key = Arc::<str>::from(key);
            self.keys.insert(key.clone());
            key
        })
    }

    fn interpolated(&mut self, key: &str, value: &str, written: NodeRef) -> String {
        let mut range = written.span().value;
        let Ok((text, mentions)) = interpolate(value) else {
            let message = "a `${` starts no variable here; write `$$` for a plain dollar sign";
            self.project.complain(self.place(range.start), ProblemKind::Invalid, message);
            return "${}".to_owned();
        };
        let mut is_searched = true;
        for Mention { name, start, is_required, default } in mentions {
            // A value may run over many lines, and its mentions come in the order of the text.
            let spelling = &value[start..start + value[start..].find(name).unwrap_or(0) + name.len()];
            let found = if is_searched {
                self.text.get(range.clone()).and_then(|rest| rest.find(spelling))
            } else {
                None
            };
            is_searched = found.is_some();
            range.start += found.map_or(0, |at| at + 1);
            let before = &value[value.ceil_char_boundary(start.saturating_sub(LEAD_BYTES))..start];
            let lead = if default.is_some() {
                format!("{}: {before}", text::shorten(key, 100))
            } else {
                String::new()
            };
            let (name, place) = (self.shared_key(name), self.place(range.start));
            self.project.references.push(Reference { name, place, is_required, default, lead: lead.into() });
        }
        text
    }
}
