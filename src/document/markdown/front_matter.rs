//! The YAML or TOML block that may open a Markdown file.

use std::ops::Range;

use crate::document::node::{Content, Node};
use crate::document::{self, Format, SyntaxError, Tree, range_in};

pub struct FrontMatter {
    pub data: Node,
    /// A mistake here leaves the rest readable, and site generators put templates in the block.
    pub error: Node,
    /// Where the Markdown starts.
    pub end: usize,
}

impl FrontMatter {
    pub fn of(text: &str) -> Self {
        let nothing = || Node::leaf(0..0, Tree::Null);
        let Some((format, inner, end)) = find(text) else {
            return Self { data: nothing(), error: nothing(), end: 0 };
        };
        match read(format, &text[inner.clone()]) {
            Ok(Some(mut data)) => {
                shift(&mut data, inner.start);
                Self { data, error: nothing(), end }
            }
            // Prose between two rulers.
            Ok(None) => Self { data: nothing(), error: nothing(), end: 0 },
            Err(error) => {
                let at = inner.start + error.offset;
                Self { data: nothing(), error: Node::leaf(at..at, error.message), end }
            }
        }
    }
}

fn find(text: &str) -> Option<(Format, Range<usize>, usize)> {
    let mut lines = text.split_inclusive('\n');
    let opening = lines.next()?;
    let (format, closings) = match opening.trim_end() {
        "---" => (Format::Yaml, &["---", "..."][..]),
        "+++" => (Format::Toml, &["+++"][..]),
        _ => return None,
    };
    let closing = range_in(text, lines.find(|line| closings.contains(&line.trim_end()))?);
    Some((format, opening.len()..closing.start, closing.end))
}

fn read(format: Format, block: &str) -> Result<Option<Node>, SyntaxError> {
    let tree = document::parse(format, block)?.into_iter().next().unwrap_or_default();
    if !tree.is_object() {
        return Ok(tree.is_null().then(|| Node::leaf(0..0, serde_json::Map::new())));
    }
    // The outline gives places, but the YAML one stops early at some text that the tree reader accepts.
    let outline = document::outline(format, block)?.into_iter().next();
    let exact = outline.filter(|outline| outline.clone().into_tree() == tree);
    Ok(Some(exact.unwrap_or_else(|| Node::leaf(0..block.len(), tree))))
}

fn shift(node: &mut Node, by: usize) {
    for range in node.span.key.iter_mut().chain([&mut node.span.value]) {
        *range = range.start + by..range.end + by;
    }
    match &mut node.content {
        Content::Leaf(_) => {}
        Content::List(items) => items.iter_mut().for_each(|item| shift(item, by)),
        Content::Map(entries) => entries.values_mut().for_each(|entry| shift(entry, by)),
    }
}
