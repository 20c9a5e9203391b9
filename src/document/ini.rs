//! INI files, wide enough for `setup.cfg`, `.editorconfig`, `.gitmodules` and systemd units.

use std::ops::Range;

use indexmap::IndexMap;

use super::builder::{MapEntry, StoreBuilder};
use super::store::NodeId;
use super::{SyntaxError, range_in};

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let mut root = Vec::new();
    // Each with its first header.
    let mut sections = IndexMap::<&str, (Range<usize>, Vec<MapEntry>)>::new();
    let mut entries = &mut root;
    let mut lines = text.lines().filter(|line| !is_ignored(line)).peekable();
    while let Some(line) = lines.next() {
        let written = line.trim();
        if let Some(header) = written.strip_prefix('[') {
            let unclosed = || SyntaxError::new(range_in(text, written).start, "this [ is never closed");
            let name = header.rsplit_once(']').ok_or_else(unclosed)?.0.trim();
            entries = &mut sections.entry(name).or_insert_with(|| (range_in(text, written), Vec::new())).1;
            continue;
        }
        let (key, first) = match written.split_once(['=', ':']) {
            Some((key, value)) => (key.trim_end(), Some(value.trim_start())),
            None => (written, None),
        };
        let (mut range, mut value) = (range_in(text, first.unwrap_or(key)), first.map(str::to_owned));
        while let Some(value) = &mut value
            && let Some(more) = lines.next_if(|next| continues(line, next))
        {
            value.extend([if value.is_empty() { "" } else { "\n" }, more.trim()]);
            range.end = range_in(text, more.trim()).end;
        }
        entries.push((builder.text(range_in(text, key), key), builder.value(range, value)));
    }
    for (name, (header, entries)) in sections {
        root.push((builder.text(range_in(text, name), name), builder.map(header, &entries)));
    }
    Ok(builder.map(0..text.len(), &root))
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
