//! The outline of a Markdown file, line by line.
//!
//! This is more lenient than CommonMark on purpose. A box that is indented too far, lacks a space
//! or follows an unclosed fence does not render as a box, but its author meant one, and a gate that
//! missed it would open.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind<'a> {
    Heading(usize),
    /// A list item with the lines that it wraps onto.
    Bullet {
        number: Option<&'a str>,
    },
    Text,
    /// The block's text is what lies between the fences.
    Fence {
        info: &'a str,
    },
    UnclosedFence {
        info: &'a str,
    },
    Comment,
    Rule,
}

#[derive(Debug, Clone)]
pub struct Block<'a> {
    pub kind: BlockKind<'a>,
    /// Whole lines, with their endings.
    pub lines: Range<usize>,
    /// The number of its first line.
    pub line: usize,
    pub indent: usize,
    /// What follows the marker.
    pub text: &'a str,
    /// Where `text` starts in the file.
    pub at: usize,
}

impl Block<'_> {
    pub fn level(&self) -> Option<usize> {
        match self.kind {
            BlockKind::Heading(level) => Some(level),
            _ => None,
        }
    }

    pub fn is_bullet(&self) -> bool {
        matches!(self.kind, BlockKind::Bullet { .. })
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.kind, BlockKind::Heading(_) | BlockKind::Bullet { .. } | BlockKind::Text)
    }
}

/// Every block but comments, in order. Blank lines make none.
pub fn outline(text: &str) -> Vec<Block<'_>> {
    scan(text).filter(|block| block.kind != BlockKind::Comment).collect()
}

/// The lines of each HTML comment that stands alone and outside code.
pub fn comments(text: &str) -> Vec<Range<usize>> {
    scan(text).filter(|block| block.kind == BlockKind::Comment).map(|block| block.lines).collect()
}

/// Holds back only the last two blocks, which the next line may change or depend on.
pub(super) fn scan(text: &str) -> impl Iterator<Item = Block<'_>> {
    let mut scanner = Scanner { text, blocks: Vec::new(), unclosed: Vec::new(), may_nest: true };
    let (mut start, mut line) = (0, 1);
    std::iter::from_fn(move || {
        while start < text.len() && scanner.blocks.len() <= 2 {
            let next = scanner.read(start, line);
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[start..next]).count();
            start = next;
        }
        (!scanner.blocks.is_empty()).then(|| scanner.blocks.remove(0))
    })
}

struct Scanner<'a> {
    text: &'a str,
    blocks: Vec<Block<'a>>,
    /// Closers known to be absent from the rest, so that no search for one is repeated.
    unclosed: Vec<&'a str>,
    /// Whether nested fences have paired up so far.
    may_nest: bool,
}

impl<'a> Scanner<'a> {
    /// Reads the block that starts at a line, and returns where the next line starts.
    fn read(&mut self, start: usize, line: usize) -> usize {
        let mut block = Block { line, ..self.line(start) };
        if block.text.is_empty() {
            return block.lines.end;
        }
        let adjoins = self.blocks.last().is_some_and(|last| last.lines.end == start);
        let quoted = self.text[start..block.at].contains('>');
        let hashes = block.text.len() - block.text.trim_start_matches('#').len();
        let spaced = block.text[hashes..].starts_with(char::is_whitespace);
        if let Some(fence) = opening_fence(block.text) {
            self.fence(&mut block, fence);
        } else if block.text.starts_with("<!--") {
            self.comment(&mut block);
        } else if (1..=6).contains(&hashes)
            && (spaced || hashes > 1)
            && !quoted
            && (block.indent == 0 || !adjoins)
        {
            block.kind = BlockKind::Heading(hashes);
            skip(&mut block, hashes);
            let unclosed = block.text.trim_end_matches('#');
            block.text = if unclosed.ends_with(' ') { unclosed.trim_end() } else { block.text };
        } else if is_rule(block.text) {
            if adjoins && self.underline(&block) {
                return block.lines.end;
            }
            block.kind = BlockKind::Rule;
        } else if let Some((number, length)) = bullet(block.text) {
            block.kind = BlockKind::Bullet { number };
            skip(&mut block, length);
        } else if let Some(last) = self.blocks.last_mut()
            && adjoins
            && last.is_bullet()
            && block.indent > last.indent
            && !block.text.starts_with(['|', '☐'])
            && bracketed(block.text).is_none()
        {
            last.text = &self.text[last.at..block.at + block.text.len()];
            last.lines.end = block.lines.end;
            return block.lines.end;
        }
        let end = block.lines.end;
        self.blocks.push(block);
        end
    }

    fn line(&self, start: usize) -> Block<'a> {
        let line = self.text[start..].split_inclusive('\n').next().unwrap_or_default();
        let body = line
            .trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '>' | '\u{200b}' | '\u{feff}'));
        let margin = &line[..line.len() - body.len()];
        let indent = margin.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
        Block {
            kind: BlockKind::Text,
            lines: start..start + line.len(),
            line: 0,
            indent,
            text: body.trim_end(),
            at: start + margin.len(),
        }
    }

    fn fence(&mut self, block: &mut Block<'a>, fence: &'a str) {
        let info = block.text[fence.len()..].trim();
        block.kind = BlockKind::UnclosedFence { info };
        if self.unclosed.iter().any(|absent| fence.starts_with(absent)) {
            return;
        }
        // People nest fences of one length in a quoted document, though CommonMark does not.
        let nests = self.may_nest && matches!(info, "markdown" | "md");
        let (mut depth, mut start) = (0, block.lines.end);
        while start < self.text.len() {
            let line = self.line(start);
            if line.text.starts_with(fence) && line.indent < block.indent + 4 {
                match (opening_fence(line.text) == Some(line.text), depth) {
                    (true, 0) => {
                        (block.kind, block.at) = (BlockKind::Fence { info }, block.lines.end);
                        (block.text, block.lines.end) = (&self.text[block.at..start], line.lines.end);
                        return;
                    }
                    (true, _) => depth -= 1,
                    (false, _) => depth += usize::from(nests),
                }
            }
            start = line.lines.end;
        }
        if nests {
            self.may_nest = false;
            return self.fence(block, fence);
        }
        self.unclosed.push(fence);
    }

    fn comment(&mut self, block: &mut Block<'a>) {
        if self.unclosed.contains(&"-->") {
            return;
        }
        match self.text[block.at..].find("-->") {
            Some(length) => {
                (block.kind, block.lines.end) = (BlockKind::Comment, self.line(block.at + length).lines.end)
            }
            None => self.unclosed.push("-->"),
        }
    }

    /// Makes a heading of the lone line above. Three dashes under a line are nearly always a rule.
    fn underline(&mut self, line: &Block) -> bool {
        let level = if line.text.starts_with('=') { 1 } else { 2 };
        let alone = match self.blocks.as_slice() {
            [.., earlier, last] => earlier.lines.end < last.lines.start,
            _ => true,
        };
        let underlines = level == 1 || (line.text.len() > 3 && line.text.bytes().all(|byte| byte == b'-'));
        let Some(last) =
            self.blocks.last_mut().filter(|last| last.kind == BlockKind::Text && alone && underlines)
        else {
            return false;
        };
        (last.kind, last.lines.end) = (BlockKind::Heading(level), line.lines.end);
        true
    }
}

fn skip(block: &mut Block, length: usize) {
    let rest = block.text[length..].trim_start();
    block.at += block.text.len() - rest.len();
    block.text = rest;
}

fn opening_fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let fence = &line[..line.len() - info.len()];
    (fence.len() >= 3 && !info.contains(mark)).then_some(fence)
}

fn is_rule(line: &str) -> bool {
    let made_of = |mark: u8| line.bytes().all(|byte| byte == mark || byte == b' ');
    line.len() >= 3 && [b'-', b'*', b'_', b'='].into_iter().any(made_of)
}

/// The number of a list item, if it has one, and the length of its marker.
pub(super) fn bullet(line: &str) -> Option<(Option<&str>, usize)> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let rest = match digits {
        0 => line.strip_prefix(['-', '*', '+', '•', '◦', '▪', '‣', '·', '–', '—'])?,
        1..=9 => line[digits..].strip_prefix(['.', ')'])?,
        _ => return None,
    };
    let follows = rest.starts_with(char::is_whitespace) || bracketed(rest).is_some();
    follows.then(|| ((digits > 0).then(|| &line[..digits]), line.len() - rest.len()))
}

/// What a box at the start of the text holds, and its length. Links and footnotes are not boxes.
pub(super) fn bracketed(text: &str) -> Option<(&str, usize)> {
    let inner = text.strip_prefix('[').or_else(|| text.strip_prefix("\\["))?;
    let close = inner.bytes().take(12).position(|byte| byte == b']')?;
    let held = inner[..close].trim_matches(|c: char| c.is_whitespace() || matches!(c, '\\' | '\u{fe0f}'));
    let is_link = !held.is_empty() && inner[close + 1..].starts_with(['(', '[', ':']);
    let is_box = held.chars().count() <= 1 && !held.starts_with(|c: char| c.is_ascii_digit()) && !is_link;
    is_box.then_some((held, text.len() - inner.len() + close + 1))
}
