//! The values of a Compose project. Each knows where it was written, and merged services share them.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// A line of one of the project's files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// An index into `Project::files`.
    pub file: u32,
    pub line: u32,
}

/// How a value meets the one that it overrides.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tag {
    #[default]
    Merge,
    /// `!override`
    Replace,
    /// `!reset`. The value stays only to remove the earlier one, and readers do not see it.
    Remove,
}

pub type Entry = (Arc<str>, Node);

#[derive(Debug, Clone, Default)]
pub struct Node {
    pub place: Place,
    pub tag: Tag,
    pub content: Content,
}

#[derive(Debug, Clone, Default)]
pub enum Content {
    #[default]
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<[Entry]>),
}

impl Node {
    /// Other content, with this node's place and tag.
    #[must_use]
    pub fn holding(&self, content: Content) -> Self {
        Self { place: self.place, tag: self.tag, content }
    }

    #[must_use]
    pub fn holding_text(&self, text: &str) -> Self {
        self.holding(Content::Text(text.into()))
    }

    #[must_use]
    pub fn holding_entries(&self, entries: impl IntoIterator<Item = Entry>) -> Self {
        self.holding(Content::Map(entries.into_iter().collect()))
    }

    /// This map with one entry changed or added.
    #[must_use]
    pub fn with(&self, key: &str, value: Self) -> Self {
        self.holding_entries(self.written_without(key).chain([(key.into(), value)]))
    }

    #[must_use]
    pub fn without(&self, key: &str) -> Self {
        self.holding_entries(self.written_without(key))
    }

    fn written_without(&self, key: &str) -> impl Iterator<Item = Entry> {
        self.written_entries().iter().filter(move |(other, _)| &**other != key).cloned()
    }

    /// The entries of a map, with those that are tagged `!reset`.
    pub fn written_entries(&self) -> &[Entry] {
        if let Content::Map(entries) = &self.content { entries } else { &[] }
    }

    /// Anything but a map has none.
    pub fn entries(&self) -> impl Iterator<Item = (&Arc<str>, &Self)> {
        self.written_entries()
            .iter()
            .filter(|(_, node)| node.tag != Tag::Remove)
            .map(|(key, node)| (key, node))
    }

    /// Anything but a list has none.
    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    /// The items of a list, or else a lone text.
    pub fn one_or_many(&self) -> &[Self] {
        if self.as_str().is_some() { std::slice::from_ref(self) } else { self.items() }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().find(|(other, _)| &***other == key).map(|(_, node)| node)
    }

    /// The value at a path such as `deploy.labels`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, Self::get)
    }

    pub fn str_at(&self, path: &str) -> Option<&str> {
        self.at(path)?.as_str()
    }

    pub fn items_at(&self, path: &str) -> &[Self] {
        self.at(path).map_or(&[], Self::items)
    }

    pub fn entries_at(&self, path: &str) -> impl Iterator<Item = (&Arc<str>, &Self)> + use<'_> {
        self.at(path).into_iter().flat_map(Self::entries)
    }

    /// Whether a scalar reads as `word`. Compose takes `"true"` for `true` and `"0"` for `0`.
    pub fn says(&self, path: &str, word: &str) -> bool {
        self.at(path).and_then(Self::scalar).is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    pub fn scalar(&self) -> Option<Cow<'_, str>> {
        match &self.content {
            Content::Text(text) => Some(Cow::Borrowed(text)),
            Content::Bool(flag) => Some(flag.to_string().into()),
            Content::Number(number) => Some(number.to_string().into()),
            Content::Null | Content::List(_) | Content::Map(_) => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.content, Content::Map(_))
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.content {
            Content::Null => out.serialize_none(),
            Content::Bool(flag) => flag.serialize(out),
            Content::Number(number) => number.serialize(out),
            Content::Text(text) => text.serialize(out),
            Content::List(items) => items.serialize(out),
            Content::Map(_) => out.collect_map(self.entries()),
        }
    }
}
