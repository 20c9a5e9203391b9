//! A child's stream. Its bytes leave this file only once they are masked.

use std::collections::VecDeque;

use super::Mask;
use crate::text;

/// Kept of each stream of a rule's command.
pub const MAX_COMMAND_OUTPUT: usize = 16 << 20;
const SHOWN_LINES: usize = 20;
const SHOWN_BYTES: usize = 600;

/// The two ends of a stream that is being read.
#[derive(Default)]
pub(super) struct Capture {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    omitted: usize,
    limit: usize,
    /// Kept beyond each end's share, so that a secret which the cut would split is still recognised.
    margin: usize,
}

impl Capture {
    pub fn new(limit: usize, mask: &Mask) -> Self {
        Self { limit, margin: mask.longest_spelling(), ..Self::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let room = (self.limit / 2 + self.margin).saturating_sub(self.head.len()).min(bytes.len());
        self.head.extend(&bytes[..room]);
        self.tail.extend(&bytes[room..]);
        let excess = self.tail.len().saturating_sub(self.limit.div_ceil(2) + self.margin);
        self.tail.drain(..excess);
        self.omitted += excess;
    }

    pub fn finish(mut self, mask: &Mask) -> Captured {
        if self.omitted == 0 {
            self.head.extend(self.tail);
            let head = mask.text(&text::decode(&self.head));
            return Captured { head, ..Captured::default() }.narrowed(self.limit);
        }
        let (head, tail) = (text::decode(&self.head), text::decode(self.tail.make_contiguous()));
        let end = head.floor_char_boundary(head.len().saturating_sub(self.margin));
        let start = tail.ceil_char_boundary(self.margin);
        Captured {
            head: mask.part(&head, 0..end),
            tail: mask.part(&tail, start..tail.len()),
            omitted: self.omitted + (head.len() - end) + start,
        }
    }
}

/// Masked text, perhaps without its middle.
#[derive(Debug, Default)]
pub struct Captured {
    head: String,
    tail: String,
    /// How many bytes of the middle were left out.
    pub omitted: usize,
}

impl Captured {
    pub fn kept_bytes(&self) -> usize {
        self.head.len() + self.tail.len()
    }

    /// Keeps `room` bytes from the two ends.
    #[must_use]
    pub fn narrowed(self, room: usize) -> Self {
        if self.kept_bytes() <= room {
            return self;
        }
        let last = if self.omitted == 0 { &self.head } else { &self.tail };
        let narrow = Self {
            head: self.head[..self.head.floor_char_boundary(room / 2)].to_owned(),
            tail: last[last.ceil_char_boundary(last.len().saturating_sub(room.div_ceil(2)))..].to_owned(),
            omitted: 0,
        };
        Self { omitted: self.omitted + self.kept_bytes() - narrow.kept_bytes(), ..narrow }
    }

    pub fn text(&self) -> String {
        match self.omitted {
            0 => self.head.clone(),
            omitted => format!("{}\n[{omitted} bytes omitted]\n{}", self.head, self.tail),
        }
    }

    /// Without colour codes or carriage returns.
    pub fn plain_text(&self) -> String {
        anstream::adapter::strip_str(&self.text()).to_string().replace("\r\n", "\n")
    }
}

/// The end of a stream, after a line break, to follow a message. Nothing if it is blank.
pub fn last_lines(stream: &str) -> String {
    let stream = stream.trim_end();
    let start = memchr::memrchr_iter(b'\n', stream.as_bytes()).nth(SHOWN_LINES - 1).unwrap_or(0);
    let start = stream.ceil_char_boundary(start.max(stream.len().saturating_sub(SHOWN_BYTES)));
    let shown = stream[start..].trim_start_matches('\n');
    if shown.is_empty() { String::new() } else { format!("\n{shown}") }
}
