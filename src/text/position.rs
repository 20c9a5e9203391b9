//! Lines and columns.

use serde::Serialize;

/// Both count from 1; columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    const START: Self = Self { line: 1, column: 1 };

    fn after(self, passed: &[u8]) -> Self {
        let Some(last_break) = memchr::memrchr(b'\n', passed) else {
            return Self { column: self.column + count_characters(passed) as u32, ..self };
        };
        let line = self.line + memchr::memchr_iter(b'\n', passed).count() as u32;
        Self { line, column: 1 + count_characters(&passed[last_break + 1..]) as u32 }
    }
}

/// Turns byte offsets into positions. In any order, they cost two passes over the text and a little for each.
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    position: Position,
    /// The position at each multiple of `STRIDE`, once an offset has come out of order.
    milestones: Vec<Position>,
}

impl<'a> Lines<'a> {
    const STRIDE: usize = 1024;

    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, position: Position::START, milestones: Vec::new() }
    }

    pub fn position(&mut self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        if offset < self.offset && self.milestones.is_empty() {
            self.milestones.push(Position::START);
            for (index, stretch) in self.text.chunks(Self::STRIDE).enumerate() {
                self.milestones.push(self.milestones[index].after(stretch));
            }
        }
        let nearest = offset - offset % Self::STRIDE;
        if !self.milestones.is_empty() && !(nearest..=offset).contains(&self.offset) {
            (self.offset, self.position) = (nearest, self.milestones[nearest / Self::STRIDE]);
        }
        (self.offset, self.position) = (offset, self.position.after(&self.text[self.offset..offset]));
        self.position
    }
}

pub fn count_characters(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}
