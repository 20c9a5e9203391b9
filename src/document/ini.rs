//! INI files, wide enough for `setup.cfg`, `.editorconfig`, `.gitmodules` and systemd units.

use super::node::{Content, Entries, Node};
use super::{SyntaxError, Tree, range_in};

pub fn outline(text: &str) -> Result<Node, SyntaxError> {
    let mut root = Entries::new();
    let mut section: Option<&str> = None;
    let mut lines = text.lines().filter(|line| !is_ignored(line)).peekable();
    while let Some(line) = lines.next() {
        let written = line.trim();
        if let Some(header) = written.strip_prefix('[') {
            let unclosed = || SyntaxError::new(range_in(text, written).start, "this [ is never closed");
            let name = header.rsplit_once(']').ok_or_else(unclosed)?.0.trim();
            if !matches!(root.get(name), Some(Node { content: Content::Map(_), .. })) {
                let node = Node::map(range_in(text, written), Entries::new());
                root.insert(name.to_owned(), node.with_key(Some(range_in(text, name))));
            }
            section = Some(name);
            continue;
        }
        let (key, value) = match written.split_once(['=', ':']) {
            Some((key, value)) => (key.trim_end(), Some(value.trim_start())),
            None => (written, None),
        };
        let mut node =
            Node::leaf(range_in(text, value.unwrap_or(key)), value).with_key(Some(range_in(text, key)));
        if let Content::Leaf(Tree::String(value)) = &mut node.content {
            while let Some(more) = lines.next_if(|next| continues(line, next)) {
                value.extend([if value.is_empty() { "" } else { "\n" }, more.trim()]);
                node.span.value.end = range_in(text, more.trim()).end;
            }
        }
        let entries = match section.and_then(|name| root.get_mut(name)) {
            Some(Node { content: Content::Map(entries), .. }) => entries,
            _ => &mut root,
        };
        entries.insert(key.to_owned(), node);
    }
    Ok(Node::map(0..text.len(), root))
}

fn is_ignored(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with(['#', ';'])
}

/// A value goes on over the lines that are indented further than its key.
fn continues(entry: &str, next: &str) -> bool {
    let indentation = |line: &str| line.len() - line.trim_start().len();
    indentation(next) > indentation(entry)
}
