//! Edits YAML in place, in the style (block or flow) of the text around the change.

use std::ops::Range;

use super::brackets::{self, Written};
use super::patch::{Change, Inside, Patch};
use super::splices::{BLANKS, Splices};
use super::yaml_style::{self as style, is_filled_collection};
use crate::document::{NodeRef, Tree};

pub fn write(splices: &mut Splices, patch: &Patch) -> Option<()> {
    if patch.old.span().value.is_empty() {
        splices.append_lines(&style::block(&patch.result()?, 0));
        return Some(());
    }
    YamlNode { text: splices.text, node: patch.old, in_flow: false }.write(splices, patch)
}

struct YamlNode<'a> {
    text: &'a str,
    node: NodeRef<'a>,
    /// Whether the node is inside brackets.
    in_flow: bool,
}

impl<'a> YamlNode<'a> {
    fn range(&self) -> Range<usize> {
        self.node.span().value
    }

    fn written(&self) -> &'a str {
        &self.text[self.range()]
    }

    fn is_flow(&self) -> bool {
        self.in_flow || self.written().starts_with(['[', '{'])
    }

    /// Entries that come from a merge key are written elsewhere.
    fn owns(&self, child: NodeRef) -> bool {
        (self.range().start..=self.range().end).contains(&child.span().start())
    }

    fn write(&self, splices: &mut Splices, patch: &Patch) -> Option<()> {
        let inside = match &patch.change {
            Change::Remove => return Some(()),
            Change::Set(value) => return self.replace(splices, value),
            Change::Within(inside) => inside,
        };
        // An alias is replaced by a changed copy, so that its anchor stays as it is.
        let removals = inside.removals();
        if self.written().starts_with('*') || removals > 0 && removals == self.node.length() {
            return self.replace(splices, &patch.result()?);
        }
        let mut added = Vec::new();
        for inner in inside.edited.values() {
            if self.owns(inner.old) {
                YamlNode { text: self.text, node: inner.old, in_flow: self.is_flow() }
                    .write(splices, inner)?;
            } else {
                added.push((inner.old.key(), inner.result()?));
            }
        }
        if removals > 0 {
            self.remove(splices, inside)?;
        }
        added.extend(
            inside
                .added
                .iter()
                .map(|(key, value)| (self.node.is_map().then_some(key.as_str()), value.clone())),
        );
        if !added.is_empty() {
            self.add(splices, &added);
        }
        Some(())
    }

    fn replace(&self, splices: &mut Splices, value: &Tree) -> Option<()> {
        let is_block = !self.is_flow() && self.node.scalar().is_none() && !self.written().starts_with('*');
        let keeps_brackets =
            self.in_flow || (self.is_flow() && self.node.children().any(|child| self.owns(child)));
        let (range, key) = (self.range(), self.node.span().key);
        let gap = if range.is_empty() { " " } else { "" };
        if keeps_brackets || !is_filled_collection(value) {
            let new = match value {
                Tree::String(text) => style::string_like(self.written(), text, self.in_flow),
                _ => style::inline(value, self.in_flow),
            };
            match key {
                Some(key) if is_block => {
                    splices.replace(self.after_colon(&key)?..range.end, format!(" {new}"))
                }
                _ => splices.replace(range, format!("{gap}{new}")),
            }
            return Some(());
        }
        let column = splices.column(range.start) + gap.len();
        match key {
            Some(key) if !is_block || (value.is_object() && column <= splices.column(key.start)) => {
                let column = splices.column(key.start) + 2;
                let lines = style::new_line(column) + &style::block(value, column);
                // The text before the value, be it a colon, a tag or an anchor, is kept.
                let start = match splices.indentation(range.start) {
                    Some(_) => self.after_colon(&key)?,
                    None => self.text[..range.start].trim_end_matches(BLANKS).len(),
                };
                // A comment after the old value stays on the key's line.
                let end = splices.line_end(range.end);
                splices.replace(start..end, [self.text[range.end..end].trim_end(), &lines].concat());
            }
            _ => splices.replace(range, format!("{gap}{}", style::block(value, column))),
        }
        Some(())
    }

    fn after_colon(&self, key: &Range<usize>) -> Option<usize> {
        Some(key.end + self.text[key.end..].find(':')? + 1)
    }

    fn add(&self, splices: &mut Splices, added: &[(Option<&str>, Tree)]) {
        let range = self.range();
        if !self.is_flow() {
            let column = splices.column(range.start);
            let lines = added
                .iter()
                .map(|(key, value)| style::new_line(column) + &style::block_entry(*key, value, column));
            return splices.insert(splices.line_end(range.end), lines.collect::<String>());
        }
        let entries: Vec<String> = added.iter().map(|(key, value)| style::flow_entry(*key, value)).collect();
        match self.node.children().rfind(|&child| self.owns(child)) {
            Some(last) => brackets::append(splices, brackets::extent(&last.span()), |_| entries),
            None => splices
                .insert(range.start + 1, entries.join(", ") + if self.node.length() > 0 { ", " } else { "" }),
        }
    }

    fn remove(&self, splices: &mut Splices, inside: &Inside) -> Option<()> {
        let column = if self.is_flow() { None } else { Some(splices.column(self.range().start)) };
        let own = self.node.children().enumerate().filter(|&(_, child)| self.owns(child));
        let entries = own.map(|(position, child)| {
            let range = self.entry_start(splices, child, column)?..child.span().value.end;
            Some(Written { range, is_removed: inside.removes(position) })
        });
        let entries: Vec<Written> = entries.collect::<Option<_>>()?;
        if self.is_flow() {
            brackets::remove(splices, &entries);
            return Some(());
        }
        for entry in entries.iter().filter(|entry| entry.is_removed) {
            // Only the first can share its line, with a dash. The next that stays takes its place there.
            splices.delete(match splices.indentation(entry.range.start) {
                Some(_) => splices.lines_of(entry.range.clone()),
                None => entry.range.start..entries.iter().find(|other| !other.is_removed)?.range.start,
            });
        }
        Some(())
    }

    /// Where an entry's key, or the dash of an item in a block at this column, is written.
    fn entry_start(&self, splices: &Splices, child: NodeRef, column: Option<usize>) -> Option<usize> {
        let start = child.span().start();
        if self.node.is_map() || column.is_none() {
            return Some(start);
        }
        let mut dashes = self.text[..start].rmatch_indices('-').map(|(at, _)| at);
        dashes.find(|&at| at == self.range().start || splices.indentation(at).map(str::len) == column)
    }
}
