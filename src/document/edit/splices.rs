//! Replacements of ranges in a text, made all at once, and the measures of lines that place them.

use std::ops::Range;

pub const BLANKS: [char; 2] = [' ', '\t'];

pub struct Splices<'a> {
    pub text: &'a str,
    pending: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, pending: Vec::new() }
    }

    /// Line breaks in the new text become the file's own.
    pub fn replace(&mut self, range: Range<usize>, new: impl Into<String>) {
        self.pending.push((range, new.into()));
    }

    /// Of two insertions at one place, the earlier comes first.
    pub fn insert(&mut self, offset: usize, new: impl Into<String>) {
        self.replace(offset..offset, new);
    }

    pub fn delete(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    pub fn append_lines(&mut self, lines: &str) {
        let separator = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
        self.insert(self.text.len(), format!("{separator}{lines}\n"));
    }

    /// `None` if two of them overlap, unless both only delete.
    pub fn finish(mut self) -> Option<String> {
        let ending = crate::text::line_ending(self.text);
        self.pending.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
        let (mut edited, mut done, mut was_deletion) = (String::with_capacity(self.text.len()), 0, false);
        for (range, new) in self.pending {
            if range.start >= done {
                edited.extend([self.text.get(done..range.start)?, &new.replace('\n', ending)]);
            } else if !was_deletion || !new.is_empty() {
                return None;
            }
            (done, was_deletion) = (done.max(range.end), new.is_empty());
        }
        Some(edited + self.text.get(done..)?)
    }

    pub fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(b'\n', &self.text.as_bytes()[..offset]).map_or(0, |at| at + 1)
    }

    /// The end of the line, before its line break.
    pub fn line_end(&self, offset: usize) -> usize {
        memchr::memchr2(b'\r', b'\n', &self.text.as_bytes()[offset..])
            .map_or(self.text.len(), |at| offset + at)
    }

    /// The whole lines that a range touches.
    pub fn lines_of(&self, range: Range<usize>) -> Range<usize> {
        let end = self.text[range.end..].find('\n').map_or(self.text.len(), |at| range.end + at + 1);
        self.line_start(range.start)..end
    }

    pub fn column(&self, offset: usize) -> usize {
        self.text[self.line_start(offset)..offset].chars().count()
    }

    /// The blanks before an offset, if its line has nothing else there.
    pub fn indentation(&self, offset: usize) -> Option<&'a str> {
        let before = self.text[..offset].trim_end_matches(BLANKS);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..offset])
    }

    /// Whether no more than a comma and a comment follow on the line.
    pub fn ends_line(&self, offset: usize) -> bool {
        let rest = self.text[offset..].trim_start_matches([' ', '\t', ',']);
        rest.is_empty() || rest.starts_with(['\r', '\n', '#']) || rest.starts_with("//")
    }
}
