//! Edits JSON in place, in the layout of the text around the change.

use super::brackets::{self, Written};
use super::patch::{Change, Inside, Patch};
use super::splices::Splices;
use crate::document::{NodeRef, Tree};

pub fn write(splices: &mut Splices, patch: &Patch) -> Option<()> {
    let root = patch.old;
    if root.span().value.is_empty() {
        splices.append_lines(&format!("{:#}", patch.result()?));
        return Some(());
    }
    let step = root
        .at(0)
        .and_then(|first| splices.indentation(first.span().start()))
        .filter(|step| !step.is_empty());
    // A file on one line stays so.
    let is_one_line = root.length() > 0 && !splices.text[root.span().value].contains('\n');
    let layout = Layout { step: step.unwrap_or("  ") };
    layout.write(splices, patch, (!is_one_line).then_some(""))
}

struct Layout<'a> {
    /// One level of indentation.
    step: &'a str,
}

impl Layout<'_> {
    /// `indentation` is that of the node's line, if the node may spread over several.
    fn write(&self, splices: &mut Splices, patch: &Patch, indentation: Option<&str>) -> Option<()> {
        let node = patch.old;
        let inside = match &patch.change {
            Change::Remove => return Some(()),
            Change::Set(value) => {
                splices.replace(node.span().value, self.value(value, indentation));
                return Some(());
            }
            // Programs differ on which of two equal keys counts.
            Change::Within(_) if node.had_repeated_keys() => return None,
            Change::Within(inside) => inside,
        };
        for inner in inside.edited.values() {
            self.write(splices, inner, splices.indentation(inner.old.span().start()))?;
        }
        let keeps_none = inside.removals() == node.length();
        if keeps_none && !has_comments(splices.text, node) {
            splices.replace(node.span().value, self.value(&patch.result()?, indentation));
            return Some(());
        }
        if inside.removals() > 0 {
            let written = |(position, child): (usize, NodeRef)| Written {
                range: brackets::extent(&child.span()),
                is_removed: inside.removes(position),
            };
            brackets::remove(splices, &node.children().enumerate().map(written).collect::<Vec<_>>());
        }
        if !inside.added.is_empty() {
            self.add(splices, node, inside, indentation.unwrap_or_default());
        }
        Some(())
    }

    fn add(&self, splices: &mut Splices, node: NodeRef, inside: &Inside, outer: &str) {
        let entries = |indentation: Option<&str>| {
            let entry =
                |(key, value): (&String, &Tree)| self.entry(node.is_map().then_some(key), value, indentation);
            inside.added.iter().map(entry).collect::<Vec<_>>()
        };
        if let Some(last) = node.children().max_by_key(|child| child.span().start()) {
            return brackets::append(splices, brackets::extent(&last.span()), entries);
        }
        // It holds only comments, which stay above the new entries.
        let (inner, closing) = (format!("{outer}{}", self.step), node.span().value.end - 1);
        let lines = entries(Some(&inner)).join(&format!(",\n{inner}"));
        splices
            .replace(splices.text[..closing].trim_end().len()..closing, format!("\n{inner}{lines}\n{outer}"));
    }

    fn entry(&self, key: Option<&String>, value: &Tree, indentation: Option<&str>) -> String {
        let key = key.map(|key| format!("{}: ", Tree::from(key.as_str())));
        key.unwrap_or_default() + &self.value(value, indentation)
    }

    /// A list of scalars stays on one line.
    fn value(&self, value: &Tree, indentation: Option<&str>) -> String {
        let (brackets, children): (_, Vec<_>) = match value {
            Tree::Object(map) => (['{', '}'], map.iter().map(|(key, value)| (Some(key), value)).collect()),
            Tree::Array(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            _ => return value.to_string(),
        };
        let spreads =
            children.iter().any(|(key, child)| key.is_some() || child.is_object() || child.is_array());
        let inner = indentation.filter(|_| spreads).map(|outer| format!("{outer}{}", self.step));
        let entries: Vec<String> =
            children.iter().map(|&(key, child)| self.entry(key, child, inner.as_deref())).collect();
        let [open, close] = brackets;
        match inner.zip(indentation) {
            Some((inner, outer)) => {
                format!("{open}\n{inner}{}\n{outer}{close}", entries.join(&format!(",\n{inner}")))
            }
            None => format!("{open}{}{close}", entries.join(", ")),
        }
    }
}

/// Between its children, where only a comment can hold a slash.
fn has_comments(text: &str, node: NodeRef) -> bool {
    let whole = node.span().value;
    let starts = node.children().map(|child| child.span().start()).chain([whole.end]);
    let ends = [whole.start].into_iter().chain(node.children().map(|child| child.span().value.end));
    ends.zip(starts).any(|(from, to)| text.get(from..to).is_some_and(|gap| gap.contains('/')))
}
