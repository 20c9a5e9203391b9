//! A piece of a document as a reader describes it, before a `StoreBuilder` stores it compactly.

use std::ops::Range;

use indexmap::IndexMap;

use super::store::NodeId;
use super::{Span, Tree};

pub type Entries = IndexMap<String, Outline>;

#[derive(Debug, Clone)]
pub struct Outline {
    pub span: Span,
    pub content: Content,
}

#[derive(Debug, Clone)]
pub enum Content {
    /// A scalar, or a record whose fields have no places of their own.
    Leaf(Tree),
    List(Vec<Outline>),
    Map(Entries),
    /// One that the builder has already.
    Stored(NodeId),
}

impl Outline {
    pub fn new(range: Range<usize>, content: Content) -> Self {
        Self { span: Span { key: None, value: range }, content }
    }

    pub fn leaf(range: Range<usize>, value: impl Into<Tree>) -> Self {
        Self::new(range, Content::Leaf(value.into()))
    }

    pub fn stored(range: Range<usize>, id: NodeId) -> Self {
        Self::new(range, Content::Stored(id))
    }

    pub fn list(range: Range<usize>, items: Vec<Self>) -> Self {
        Self::new(range, Content::List(items))
    }

    pub fn map(range: Range<usize>, entries: Entries) -> Self {
        Self::new(range, Content::Map(entries))
    }

    /// A map whose keys come from the reader and not from the text.
    pub fn record<'a>(range: Range<usize>, fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::map(range, fields.into_iter().map(|(name, node)| (name.to_owned(), node)).collect())
    }

    #[must_use]
    pub fn with_key(mut self, key: Option<Range<usize>>) -> Self {
        self.span.key = key;
        self
    }
}
