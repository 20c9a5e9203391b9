//! Adds and removes entries between brackets, as JSON and YAML's flow style write them.

use std::ops::Range;

use super::splices::{BLANKS, Splices};
use crate::document::Span;

/// An entry as it is written, and whether it is to go.
pub struct Written {
    pub range: Range<usize>,
    pub is_removed: bool,
}

pub fn extent(span: &Span) -> Range<usize> {
    span.start()..span.value.end
}

/// Puts entries after the last one: on lines of their own, if it has one and the bracket closes later.
pub fn append(splices: &mut Splices, last: Range<usize>, entries: impl FnOnce(Option<&str>) -> Vec<String>) {
    let Some(indentation) = splices.indentation(last.start).filter(|_| splices.ends_line(last.end)) else {
        return splices.insert(last.end, format!(", {}", entries(None).join(", ")));
    };
    let has_comma = comma_after(splices.text, last.end).is_some();
    if !has_comma {
        splices.insert(last.end, ",");
    }
    let lines = entries(Some(indentation)).join(&format!(",\n{indentation}"));
    let comma = if has_comma { "," } else { "" };
    splices.insert(splices.line_end(last.end), format!("\n{indentation}{lines}{comma}"));
}

/// `entries` are all of them, in the order written.
pub fn remove(splices: &mut Splices, entries: &[Written]) {
    let (text, last_kept) = (splices.text, entries.iter().rposition(|entry| !entry.is_removed));
    let mut leaves_comma = false;
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.is_removed) {
        let Range { start, end } = entry.range;
        let (comma, follows_all_kept) = (comma_after(text, end), last_kept.is_some_and(|kept| kept < index));
        let has_own_lines = splices.indentation(start).is_some() && splices.ends_line(end);
        if has_own_lines && comma.is_none_or(|comma| comma < splices.line_end(end)) {
            splices.delete(splices.lines_of(start..end));
            leaves_comma = follows_all_kept && comma.is_none();
        } else if follows_all_kept {
            splices.delete(entries[index - 1].range.end..end);
        } else {
            let after =
                comma.map_or(end, |comma| text.len() - text[comma + 1..].trim_start_matches(BLANKS).len());
            splices.delete(start..after);
        }
    }
    if leaves_comma && let Some(comma) = last_kept.and_then(|kept| comma_after(text, entries[kept].range.end))
    {
        splices.delete(comma..comma + 1);
    }
}

/// The comma that comes next, white space and comments aside.
fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let mut rest = text[offset..].trim_start();
    while !rest.starts_with(',') {
        let closer = match rest.as_bytes() {
            [b'/', b'*', ..] => "*/",
            [b'/', b'/', ..] | [b'#', ..] => "\n",
            _ => return None,
        };
        rest = rest.split_once(closer)?.1.trim_start();
    }
    Some(text.len() - rest.len())
}
