//! Reads every supported format into one tree type, and finds a node's place in the source.
//! `docs/documents.md` gives the shape of each tree.

mod dockerfile;
mod dotenv;
mod edit;
mod hcl;
mod ini;
mod json;
pub mod markdown;
mod node;
mod properties;
mod toml;
mod xml;
mod yaml;

use std::borrow::Cow;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use edit::{edit, inline_yaml, remove, set};
use node::Node;
use yaml::Tags;

pub type Tree = serde_json::Value;

/// Deeper trees are refused, so that code which walks one may recurse.
pub const MAX_DEPTH: usize = 128;

/// How a file is read into a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Yaml,
    /// YAML in which `!tag value` reads as `{"!tag": value}`.
    YamlTagged,
    Json,
    /// JSON with comments and trailing commas.
    Jsonc,
    Toml,
    Dotenv,
    /// An env file as a list of its lines, with repeated and commented-out keys.
    DotenvEntries,
    Markdown,
    Xml,
    Ini,
    Properties,
    Hcl,
    Dockerfile,
}

#[derive(Debug, Clone)]
pub struct SyntaxError {
    pub message: String,
    /// Byte offset in the text.
    pub offset: usize,
}

impl SyntaxError {
    fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), offset }
    }

    fn too_deep(offset: usize) -> Self {
        Self::new(offset, format!("nested more than {MAX_DEPTH} levels deep"))
    }

    /// Text pasted from a web page looks right and is not. A parser may notice only on the next line.
    fn with_invisible_cause(mut self, text: &str) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(self.offset));
        if before.rsplit('\n').take(2).chain(after.lines().next()).any(|line| line.contains('\u{a0}')) {
            self.message.push_str("; a non-breaking space (U+00A0) stands here or just above");
        }
        self
    }

    /// For parsers that count lines and columns from 1 and repeat them at the end of the message.
    fn at_position(text: &str, line: usize, column: usize, message: &str) -> Self {
        let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let message = message.rsplit_once(" at line ").map_or(message, |(cause, _)| cause);
        Self::new(text.floor_char_boundary(start + column.saturating_sub(1)), message)
    }
}

/// One tree for each document in the text. Only YAML can hold more than one.
pub fn parse(format: Format, text: &str) -> Result<Vec<Tree>, SyntaxError> {
    let text = &*with_line_feeds(text);
    let trees = match format {
        // The commonest formats skip the outline, which only a finding needs.
        Format::Yaml => yaml::parse(text, Tags::Dropped),
        Format::YamlTagged => yaml::parse(text, Tags::Kept),
        Format::Json => json::parse(text).map(|tree| vec![tree]),
        _ => outline(format, text).map(|documents| documents.into_iter().map(Node::into_tree).collect()),
    };
    trees.map_err(|error| error.with_invisible_cause(text))
}

/// Lines that all end in a bare carriage return read as usual. Offsets stay the same.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\n') { text.into() } else { text.replace('\r', "\n").into() }
}

fn outline(format: Format, text: &str) -> Result<Vec<Node>, SyntaxError> {
    let root = match format {
        Format::Yaml => return Ok(yaml::outline(text, Tags::Dropped).documents),
        Format::YamlTagged => return Ok(yaml::outline(text, Tags::Kept).documents),
        Format::Json | Format::Jsonc => json::outline(text),
        Format::Toml => toml::outline(text),
        Format::Dotenv => dotenv::outline(text),
        Format::DotenvEntries => dotenv::outline_entries(text),
        Format::Markdown => markdown::outline(text),
        Format::Xml => xml::outline(text),
        Format::Ini => ini::outline(text),
        Format::Properties => properties::outline(text),
        Format::Hcl => hcl::outline(text),
        Format::Dockerfile => dockerfile::outline(text),
    };
    Ok(vec![root?])
}

/// Where a node is written, in bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Span {
    /// The node's key, if it is an entry of a map.
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
}

impl Span {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }
}

/// Resolves JSON pointers to spans. Building one parses the text again, so do it only for a finding.
pub struct Locator {
    documents: Vec<Node>,
}

impl Locator {
    pub fn new(format: Format, text: &str) -> Self {
        Self { documents: outline(format, &with_line_feeds(text)).unwrap_or_default() }
    }

    /// The span of the node, or of its nearest ancestor that is written in the text.
    pub fn locate(&self, document: usize, pointer: &str) -> Span {
        let Some(mut node) = self.documents.get(document) else { return Span::default() };
        for step in steps(pointer) {
            let Some(child) = node.child(&step) else { break };
            node = child;
        }
        node.span.clone()
    }
}

/// The keys and indices in a JSON pointer.
fn steps(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"))
}

/// Where `part`, which must be a slice of `text`, lies in it.
fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// JSON has no infinity or NaN, so those become the strings `inf`, `-inf` and `NaN`.
fn float(value: f64) -> Tree {
    if value.is_finite() { value.into() } else { value.to_string().into() }
}
