//! Bytes and paths, as the protocol writes them: lines with columns in UTF-16, and URIs.

use std::ops;
use std::path::Path;

use gen_lsp_types::{Position, Range, TextEdit, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::text;

const IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub struct Positions<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Positions<'a> {
    /// A lone carriage return ends a line too.
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        Self { text, line_starts: std::iter::once(0).chain(ends.map(|at| at + 1)).collect() }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.text[self.line_starts[line]..offset];
        let character = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position { line: line as u32, character: character as u32 }
    }

    pub fn range(&self, span: &ops::Range<usize>) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// A position past the end of its line means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.text.len() };
        let (mut offset, mut units) = (start, 0);
        for character in self.text[start..].chars().take_while(|character| !matches!(character, '\r' | '\n'))
        {
            units += character.len_utf16();
            if units > position.character as usize {
                break;
            }
            offset += character.len_utf8();
        }
        offset
    }
}

/// Only the lines that differ, so that the cursor and the marks in the others stay where they are.
pub fn text_edits(old: &str, new: &str) -> Vec<TextEdit> {
    let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut starts = vec![0];
    old_lines.iter().for_each(|line| starts.push(starts[starts.len() - 1] + line.len()));
    let positions = Positions::new(old);
    (text::changed_lines(&old_lines, &new_lines).into_iter())
        .map(|(from, to)| TextEdit {
            range: positions.range(&(starts[from.start]..starts[from.end])),
            new_text: new_lines[to].concat(),
        })
        .collect()
}

pub fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Uri(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), IN_URI)))
}
