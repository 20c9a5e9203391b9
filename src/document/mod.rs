//! Reads every supported format into one tree type, and finds a node's place in the source.
//! `docs/documents.md` gives the shape of each tree.

mod builder;
mod dockerfile;
mod dotenv;
mod edit;
mod hcl;
mod ini;
mod json;
pub mod markdown;
mod node_ref;
mod outline;
mod properties;
mod query;
mod store;
mod toml;
mod xml;
mod yaml;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use builder::StoreBuilder;
pub use edit::{NodeEdit, edit, edit_all, inline_yaml};
pub use node_ref::{NodeRef, OwnedNode, Scalar, Span};
pub use query::{Selected, Selector};
pub use store::VALUE_BYTES;
use store::{NodeId, Store};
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

    fn too_many(offset: usize, limit: usize, things: &str) -> Self {
        Self::new(offset, format!("more than {limit} {things}; split the file"))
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

/// A text that has been read: its data, and where each node is written. It takes a few times the text's size.
#[derive(Clone)]
pub struct Document {
    store: Arc<Store>,
    roots: Arc<[NodeId]>,
}

impl Document {
    pub fn read(format: Format, text: &str) -> Result<Self, SyntaxError> {
        // Offsets are kept in 32 bits, and some readers store a text several times.
        const MAX_MIB: usize = 256;
        if text.len() > MAX_MIB << 20 {
            return Err(SyntaxError::new(0, format!("larger than the limit of {MAX_MIB} MiB")));
        }
        let (text, mut builder) = (&*with_line_feeds(text), StoreBuilder::for_text(text.len()));
        let roots =
            read_into(format, text, &mut builder).map_err(|error| error.with_invisible_cause(text))?;
        Ok(Self { store: Arc::new(builder.store), roots: roots.into() })
    }

    /// Data that has no text.
    pub fn of_tree(tree: &Tree) -> Self {
        let mut builder = StoreBuilder::for_text(0);
        let root = builder.placeless(tree);
        Self { store: Arc::new(builder.store), roots: [root].into() }
    }

    /// There is at least one, and only YAML can have more.
    pub fn roots(&self) -> impl DoubleEndedIterator<Item = NodeRef<'_>> + ExactSizeIterator {
        self.roots.iter().map(|&root| NodeRef::new(&self.store, root))
    }

    pub fn root(&self, index: usize) -> Option<NodeRef<'_>> {
        Some(NodeRef::new(&self.store, *self.roots.get(index)?))
    }

    /// The span of the node at a JSON pointer, or of its nearest ancestor that is written in the text.
    pub fn locate(&self, root: usize, pointer: &str) -> Span {
        self.root(root)
            .map(|root| root.pointer(pointer).unwrap_or_else(|ancestor| ancestor).span())
            .unwrap_or_default()
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.roots()).finish()
    }
}

/// One tree for each document in the text. Trees can be changed, and take many times the room of a `Document`.
pub fn parse(format: Format, text: &str) -> Result<Vec<Tree>, SyntaxError> {
    Ok(Document::read(format, text)?.roots().map(NodeRef::to_tree).collect())
}

/// Lines that all end in a bare carriage return read as usual. Offsets stay the same.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\n') || !text.contains('\r') { text.into() } else { text.replace('\r', "\n").into() }
}

fn read_into(format: Format, text: &str, builder: &mut StoreBuilder) -> Result<Vec<NodeId>, SyntaxError> {
    let root = match format {
        Format::Yaml => return yaml::read(text, Tags::Dropped, builder),
        Format::YamlTagged => return yaml::read(text, Tags::Kept, builder),
        Format::Json => json::read_strict(text, builder),
        Format::Jsonc => json::read(text, builder),
        Format::Toml => toml::read(text, builder),
        Format::Dotenv => dotenv::read(text, builder),
        Format::DotenvEntries => dotenv::read_entries(text, builder),
        Format::Markdown => markdown::read(text, builder),
        Format::Xml => xml::read(text, builder),
        Format::Ini => ini::read(text, builder),
        Format::Properties => properties::read(text, builder),
        Format::Hcl => hcl::outline(text).map(|outline| builder.add(outline)),
        Format::Dockerfile => dockerfile::read(text, builder),
    };
    Ok(vec![root?])
}

/// Finds the places of mistakes in a text that was read as trees. All of a text that does not parse is at its start.
pub struct Locator(Option<Document>);

impl Locator {
    pub fn new(format: Format, text: &str) -> Self {
        Self(Document::read(format, text).ok())
    }

    pub fn locate(&self, document: usize, pointer: &str) -> Span {
        self.0.as_ref().map(|read| read.locate(document, pointer)).unwrap_or_default()
    }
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
