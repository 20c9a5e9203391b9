//! The outline of a document: a tree whose nodes remember where they are written.

use std::ops::Range;

use indexmap::IndexMap;

use super::{Span, Tree};

pub type Entries = IndexMap<String, Node>;

#[derive(Debug, Clone)]
pub struct Node {
    pub span: Span,
    pub content: Content,
}

#[derive(Debug, Clone)]
pub enum Content {
    /// A scalar, or a record whose fields have no places of their own.
    Leaf(Tree),
    List(Vec<Node>),
    Map(Entries),
}

impl Node {
    pub fn new(range: Range<usize>, content: Content) -> Self {
        Self { span: Span { key: None, value: range }, content }
    }

    pub fn leaf(range: Range<usize>, value: impl Into<Tree>) -> Self {
        Self::new(range, Content::Leaf(value.into()))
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

    pub fn child(&self, step: &str) -> Option<&Self> {
        match &self.content {
            Content::Leaf(_) => None,
            Content::List(items) => items.get(step.parse::<usize>().ok()?),
            Content::Map(entries) => entries.get(step),
        }
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let (items, entries) = match &self.content {
            Content::Leaf(_) => (None, None),
            Content::List(items) => (Some(items), None),
            Content::Map(entries) => (None, Some(entries.values())),
        };
        items.into_iter().flatten().chain(entries.into_iter().flatten())
    }

    pub fn into_tree(self) -> Tree {
        match self.content {
            Content::Leaf(tree) => tree,
            Content::List(items) => items.into_iter().map(Self::into_tree).collect(),
            Content::Map(entries) => entries.into_iter().map(|(key, node)| (key, node.into_tree())).collect(),
        }
    }
}
