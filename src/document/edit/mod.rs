//! Changes one node of a document and keeps every other byte.

mod dotenv;
mod json;
mod toml;
mod yaml;
mod yaml_style;

use std::ops::Range;

pub use yaml_style::inline_yaml;

use super::{Format, Tree, parse, steps};
use crate::error::{Code, Error, Result};
use crate::text::Lines;

/// Sets the node at a JSON pointer, creating missing parents. A last step of `-` appends to a list.
pub fn set(format: Format, text: &str, pointer: &str, value: &Tree) -> Result<String> {
    edit(format, text, 0, pointer, Some(value))
}

/// Removes the node at a JSON pointer, if there is one.
pub fn remove(format: Format, text: &str, pointer: &str) -> Result<String> {
    edit(format, text, 0, pointer, None)
}

/// [`set`], or [`remove`] without a value, in one of the text's documents.
pub fn edit(
    format: Format,
    text: &str,
    document: usize,
    pointer: &str,
    value: Option<&Tree>,
) -> Result<String> {
    let format = if format == Format::Json && text.trim().is_empty() { Format::Jsonc } else { format };
    let mut wanted = parse(format, text).map_err(|error| {
        let line = Lines::new(text.as_bytes()).position(error.offset).line;
        Error::invalid_input(format!("cannot edit a file with a mistake at line {line}: {}", error.message))
    })?;
    let refuse = |why: &str| {
        Error::new(Code::REFUSED, format!("cannot change `{pointer}`: {why}"))
            .with_help("edit the file by hand")
    };
    if !pointer.is_empty() && !pointer.starts_with('/') {
        return Err(Error::invalid_input(format!("`{pointer}` is not a JSON pointer"))
            .with_help("write it as `/key/0/key`"));
    }
    // An env file holds only text.
    let as_text = value.filter(|value| format == Format::Dotenv && (value.is_number() || value.is_boolean()));
    let as_text = as_text.map(|value| Tree::from(value.to_string()));
    let value = as_text.as_ref().or(value);
    let root = wanted.get_mut(document).ok_or_else(|| refuse("there is no such document"))?;
    if root.pointer(pointer) == value {
        return Ok(text.to_owned());
    }
    let change = Change::plan(root, steps(pointer).collect(), value).map_err(refuse)?;
    let edited = match format {
        Format::Yaml => yaml::apply(text, document, &change),
        Format::Json | Format::Jsonc => json::apply(text, &change),
        Format::Toml => toml::apply(text, &change),
        Format::Dotenv => dotenv::apply(text, &change),
        _ => return Err(refuse("only YAML, JSON, TOML and env files can be edited")),
    };
    let edited = edited.ok_or_else(|| refuse("the file's format or layout cannot take this change"))?;
    // Reading the result back is what makes an edit safe, whatever the layout was.
    if parse(format, &edited).ok().as_ref() != Some(&wanted) {
        return Err(refuse("other values would change too, as happens with anchors and merge keys"));
    }
    Ok(edited)
}

/// One change to a container that exists, or to the root.
struct Change<'a> {
    /// The steps to the node that is replaced, added or removed.
    path: Vec<String>,
    /// The whole document afterwards.
    result: &'a Tree,
    is_removal: bool,
}

impl<'a> Change<'a> {
    /// Makes the change in the tree, and cuts the path short at the first node that it creates.
    fn plan(root: &'a mut Tree, mut path: Vec<String>, value: Option<&Tree>) -> Result<Self, &'static str> {
        let Some(value) = value else {
            let (last, parents) = path.split_last().ok_or("the whole document cannot be removed")?;
            match (
                parents.iter().try_fold(&mut *root, |node, step| child_or_new(node, step).ok()),
                last.parse(),
            ) {
                (Some(Tree::Object(map)), _) => drop(map.shift_remove(last)),
                (Some(Tree::Array(items)), Ok(index)) => drop(items.remove(index)),
                _ => return Err("it does not exist"),
            }
            return Ok(Self { path, result: root, is_removal: true });
        };
        let (mut node, mut existing) = (&mut *root, 0);
        let mut is_new = false;
        for step in &mut path {
            if !is_new && !node.is_null() {
                existing += 1;
            }
            if node.is_null() {
                *node = if step == "-" { Tree::Array(Vec::new()) } else { Tree::Object(Default::default()) };
                is_new = true;
            }
            if let (Tree::Array(items), "-") = (&node, step.as_str()) {
                *step = items.len().to_string();
            }
            node = child_or_new(node, step)?;
        }
        node.clone_from(value);
        path.truncate(existing);
        Ok(Self { path, result: root, is_removal: false })
    }

    /// What the node at the first `depth` steps of the path becomes.
    fn result_at(&self, depth: usize) -> Option<&'a Tree> {
        self.path[..depth].iter().try_fold(self.result, |node, step| match node {
            Tree::Array(items) => items.get(step.parse::<usize>().ok()?),
            _ => node.get(step),
        })
    }

    /// The new value, unless this is a removal.
    fn value(&self) -> Option<&'a Tree> {
        self.result_at(self.path.len()).filter(|_| !self.is_removal)
    }
}

fn child_or_new<'a>(node: &'a mut Tree, step: &str) -> Result<&'a mut Tree, &'static str> {
    match node {
        Tree::Object(map) => Ok(map.entry(step).or_insert(Tree::Null)),
        Tree::Array(items) => {
            let index = step.parse::<usize>().map_err(|_| "a list takes an index or `-`")?;
            if index == items.len() {
                items.push(Tree::Null);
            }
            items.get_mut(index).ok_or("the index is past the end of the list")
        }
        _ => Err("a parent of it is neither a map nor a list"),
    }
}

/// Replaces a range with new text, whose line breaks become the file's own.
fn splice(text: &str, range: Range<usize>, new: &str) -> String {
    [&text[..range.start], &new.replace('\n', crate::text::line_ending(text)), &text[range.end..]].concat()
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// The end of the line, before its line break.
fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\r', '\n']).map_or(text.len(), |at| offset + at)
}

/// The whole lines that a range touches.
fn lines_of(text: &str, range: Range<usize>) -> Range<usize> {
    line_start(text, range.start)..text[range.end..].find('\n').map_or(text.len(), |at| range.end + at + 1)
}

fn append_lines(text: &str, lines: &str) -> String {
    let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    splice(text, text.len()..text.len(), &format!("{separator}{lines}\n"))
}
