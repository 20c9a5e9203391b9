//! The one recogniser of boxes, for gates and for a document's `tasks` alike.

use std::ops::Range;

use super::blocks::{Block, BlockKind, bracketed, bullet};

const OPEN_GLYPH: &str = "☐";
const TICKED_GLYPH: &str = "☒";

#[derive(Debug, Clone)]
pub struct WrittenBox<'a> {
    pub span: Range<usize>,
    /// What it holds, as `x` does in `[x]`. Empty if that is only space.
    pub mark: &'a str,
    pub text: &'a str,
    /// In a table, what its row is about, unless that is its text.
    pub row: Option<&'a str>,
}

impl WrittenBox<'_> {
    pub fn is_ticked(&self, ticks: &[impl AsRef<str>]) -> bool {
        self.mark == TICKED_GLYPH || ticks.iter().any(|tick| tick.as_ref() == self.mark)
    }
}

/// A quick test that never misses a box.
pub(super) fn may_hold_one(text: &str) -> bool {
    let holds = |glyph: &str| memchr::memmem::find(text.as_bytes(), glyph.as_bytes()).is_some();
    memchr::memchr_iter(b'[', text.as_bytes()).any(|at| bracketed(&text[at..]).is_some())
        || holds(OPEN_GLYPH)
        || holds(TICKED_GLYPH)
}

/// The box that starts a piece of text, which lies at `at` in the file.
pub fn leading(text: &str, at: usize) -> Option<WrittenBox<'_>> {
    let mut rest = text;
    while let Some((_, length)) = bullet(rest) {
        rest = rest[length..].trim_start();
    }
    rest = rest.trim_start_matches(['*', '_']);
    let (mark, length) = if rest.starts_with(OPEN_GLYPH) {
        ("", OPEN_GLYPH.len())
    } else if rest.starts_with(TICKED_GLYPH) {
        (TICKED_GLYPH, TICKED_GLYPH.len())
    } else {
        bracketed(rest)?
    };
    let start = at + text.len() - rest.len();
    Some(WrittenBox { span: start..start + length, mark, text: rest[length..].trim_start(), row: None })
}

/// A block's boxes. Only a table row can have more than one.
pub fn of<'a>(block: &Block<'a>) -> Vec<WrittenBox<'a>> {
    if !block.is_prose() {
        return Vec::new();
    }
    if block.kind != BlockKind::Text || !block.text.starts_with('|') {
        return leading(block.text, block.at).into_iter().collect();
    }
    let cells = cells(block.text);
    let worded = |text: &&str| text.contains(char::is_alphabetic) && bracketed(text).is_none();
    let row = cells.iter().map(|(_, cell)| *cell).find(worded);
    let in_row = |found: WrittenBox<'a>| match found.text {
        "" => WrittenBox { text: row.unwrap_or(block.text), ..found },
        _ => WrittenBox { row, ..found },
    };
    cells.iter().filter_map(|(at, cell)| leading(cell, block.at + at)).map(in_row).collect()
}

/// The cells of a table row, each with its offset.
pub fn cells(row: &str) -> Vec<(usize, &str)> {
    let bars = row.match_indices('|').map(|(at, _)| at).filter(|&at| !row[..at].ends_with('\\'));
    let (mut cells, mut start) = (Vec::new(), 0);
    for end in bars.chain([row.len()]) {
        let cell = row[start..end].trim_start();
        if !(cell.is_empty() && (end == 0 || end == row.len())) {
            cells.push((end - cell.len(), cell.trim_end()));
        }
        start = end + 1;
    }
    cells
}
