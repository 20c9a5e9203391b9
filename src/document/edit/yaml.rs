//! Edits YAML in place, in the style (block or flow) of the text around the change.

use std::ops::Range;

use super::yaml_style::{self as style, is_filled_collection};
use super::{Change, append_lines, line_end, line_start, lines_of, splice};
use crate::document::Tree;
use crate::document::node::{Content, Node};
use crate::document::yaml::{Tags, outline};

pub fn apply(text: &str, document: usize, change: &Change<'_>) -> Option<String> {
    let outline = outline(text, Tags::Dropped);
    if outline.mistake.is_some() {
        return None;
    }
    let Some(root) = outline.documents.get(document).filter(|root| !root.span.value.is_empty()) else {
        return Some(append_lines(text, &style::block(change.result, 0)));
    };
    let mut place = Place { text, node: root, in_flow: false };
    for (depth, step) in change.path.iter().enumerate() {
        // An alias is replaced by a changed copy, so that its anchor stays as it is.
        if place.written().starts_with('*') {
            return place.replace(change.result_at(depth)?);
        }
        let is_removed = change.is_removal && depth + 1 == change.path.len();
        match place.child(step) {
            Some(child) if is_removed => return place.remove(&child),
            Some(child) => place = child,
            None => return Some(place.insert(step, change.result_at(depth + 1)?)),
        }
    }
    place.replace(change.value()?)
}

struct Place<'a> {
    text: &'a str,
    node: &'a Node,
    /// Whether the node is inside brackets.
    in_flow: bool,
}

impl<'a> Place<'a> {
    fn range(&self) -> Range<usize> {
        self.node.span.value.clone()
    }

    fn written(&self) -> &'a str {
        &self.text[self.range()]
    }

    fn column(&self, offset: usize) -> usize {
        self.text[line_start(self.text, offset)..offset].chars().count()
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.text[line_start(self.text, offset)..offset].trim().is_empty()
    }

    fn is_flow(&self) -> bool {
        self.in_flow || self.written().starts_with(['[', '{'])
    }

    fn is_map(&self) -> bool {
        matches!(self.node.content, Content::Map(_))
    }

    /// Entries that come from a merge key are written elsewhere.
    fn owns(&self, child: &Node) -> bool {
        (self.range().start..=self.range().end).contains(&child.span.start())
    }

    fn own_children(&self) -> impl DoubleEndedIterator<Item = &'a Node> {
        self.node.children().filter(|child| self.owns(child))
    }

    fn child(&self, step: &str) -> Option<Self> {
        let node = self.node.child(step).filter(|child| self.owns(child))?;
        Some(Self { text: self.text, node, in_flow: self.is_flow() })
    }

    fn replace(&self, value: &Tree) -> Option<String> {
        let is_block = !self.is_flow()
            && !matches!(self.node.content, Content::Leaf(_))
            && !self.written().starts_with('*');
        let keeps_brackets = self.in_flow || (self.is_flow() && self.own_children().next().is_some());
        let (range, key) = (self.range(), self.node.span.key.as_ref());
        // Where the text before the value ends, be it a colon, a tag or an anchor.
        let lead_end = self.text[..range.start].trim_end_matches([' ', '\t']).len();
        let gap = if range.is_empty() { " " } else { "" };
        if keeps_brackets || !is_filled_collection(value) {
            let new = match value {
                Tree::String(text) => style::string_like(self.written(), text, self.in_flow),
                _ => style::inline(value, self.in_flow),
            };
            return Some(match key.filter(|_| is_block) {
                Some(key) => splice(self.text, self.after_colon(key)?..range.end, &format!(" {new}")),
                None => splice(self.text, range, &format!("{gap}{new}")),
            });
        }
        let column = self.column(range.start) + gap.len();
        Some(match key {
            Some(key) if !is_block || (value.is_object() && column <= self.column(key.start)) => {
                let column = self.column(key.start) + 2;
                let lines = style::new_line(column) + &style::block(value, column);
                let start = if self.starts_line(range.start) { self.after_colon(key)? } else { lead_end };
                // A comment after the old value stays on the key's line.
                let end = line_end(self.text, range.end);
                splice(self.text, start..end, &[self.text[range.end..end].trim_end(), &lines].concat())
            }
            _ => splice(self.text, range, &format!("{gap}{}", style::block(value, column))),
        })
    }

    fn after_colon(&self, key: &Range<usize>) -> Option<usize> {
        Some(key.end + self.text[key.end..].find(':')? + 1)
    }

    fn insert(&self, step: &str, value: &Tree) -> String {
        let key = self.is_map().then_some(step);
        let range = self.range();
        if !self.is_flow() {
            let (column, end) = (self.column(range.start), line_end(self.text, range.end));
            return splice(
                self.text,
                end..end,
                &(style::new_line(column) + &style::block_entry(key, value, column)),
            );
        }
        let entry = style::flow_entry(key, value);
        let Some(last) = self.own_children().next_back() else {
            let separator = if self.node.children().next().is_some() { ", " } else { "" };
            return splice(self.text, range.start + 1..range.start + 1, &(entry + separator));
        };
        let (start, end) = (last.span.start(), last.span.value.end);
        let line_end = line_end(self.text, end);
        if !self.starts_line(start) || range.end <= line_end {
            return splice(self.text, end..end, &format!(", {entry}"));
        }
        let rest = &self.text[end..line_end];
        let (before, after) = if rest.trim_start().starts_with(',') { ("", ",") } else { (",", "") };
        let new_line = style::new_line(self.column(start));
        splice(self.text, end..line_end, &format!("{before}{rest}{new_line}{entry}{after}"))
    }

    fn remove(&self, child: &Self) -> Option<String> {
        let (start, end) = (self.entry_start(child.node)?, child.range().end);
        if self.node.children().nth(1).is_none() {
            return self.replace(&if self.is_map() { serde_json::json!({}) } else { serde_json::json!([]) });
        }
        let rest = self.text[end..line_end(self.text, end)].trim_start_matches([' ', '\t', ',']);
        let range = if self.starts_line(start) && (rest.is_empty() || rest.starts_with('#')) {
            lines_of(self.text, start..end)
        } else if let Some(next) =
            self.own_children().find(|other| other.span.start() > child.node.span.start())
        {
            start..self.entry_start(next)?
        } else {
            self.text[..start].rfind(',')?..end
        };
        Some(splice(self.text, range, ""))
    }

    /// Where an entry's key, or the dash of an item, is written.
    fn entry_start(&self, child: &Node) -> Option<usize> {
        if self.is_map() || self.is_flow() {
            return Some(child.span.start());
        }
        let column = self.column(self.range().start);
        let mut dashes = self.text[..child.span.start()].rmatch_indices('-').map(|(at, _)| at);
        dashes.find(|&at| at == self.range().start || (self.starts_line(at) && self.column(at) == column))
    }
}
