//! The parts of a note that a search can be confined to.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    Line,
    /// A paragraph, a list item or a heading.
    Block,
    /// From one heading to the next.
    Section,
    /// A line with a box: any, or only the ticked or the open ones.
    Task {
        done: Option<bool>,
    },
    /// The value of the property with this lower-case name.
    Property(String),
}

impl Part {
    pub fn ranges(&self, text: &[u8]) -> Vec<Range<usize>> {
        match self {
            Self::Line => split(text, |_| true),
            Self::Block => split(text, |line| {
                line.trim_ascii().is_empty() || is_heading(line) || list_item(line).is_some()
            }),
            Self::Section => split(text, is_heading),
            Self::Task { done } => {
                let is_wanted = |line: &Range<usize>| {
                    is_ticked(&text[line.clone()])
                        .is_some_and(|ticked| done.is_none_or(|done| done == ticked))
                };
                split(text, |_| true).into_iter().filter(is_wanted).collect()
            }
            Self::Property(name) => property(text, name).into_iter().collect(),
        }
    }
}

/// The YAML between the `---` lines that open a note, and where what follows them starts.
pub fn properties(text: &[u8]) -> (Range<usize>, usize) {
    let mut lines = text.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let is_fence = |line: &[u8]| line.trim_ascii_end() == b"---";
    let Some(opening) = lines.next().filter(|line| is_fence(line)) else { return (0..0, 0) };
    let mut end = opening.len();
    for line in lines {
        if is_fence(line) {
            return (opening.len()..end, end + line.len());
        }
        end += line.len();
    }
    (0..0, 0)
}

pub fn is_heading(line: &[u8]) -> bool {
    line.starts_with(b"#") && line.iter().find(|&&byte| byte != b'#') == Some(&b' ')
}

/// Runs of lines, each from a line that `starts_part` to the next.
fn split(text: &[u8], starts_part: impl Fn(&[u8]) -> bool) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::<Range<usize>>::new(), 0);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let end = start + line.len();
        match parts.last_mut() {
            Some(part) if !starts_part(line) => part.end = end,
            _ => parts.push(start..end),
        }
        start = end;
    }
    parts
}

/// What follows a list item's marker.
fn list_item(line: &[u8]) -> Option<&[u8]> {
    let line = &line[line.iter().position(|byte| !b" \t>".contains(byte))?..];
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match (digits, &line[digits..]) {
        (0, [b'-' | b'*' | b'+', b' ' | b'\t', rest @ ..])
        | (1.., [b'.' | b')', b' ' | b'\t', rest @ ..]) => Some(rest.trim_ascii_start()),
        _ => None,
    }
}

/// As in Obsidian, any mark in the box completes a task.
fn is_ticked(line: &[u8]) -> Option<bool> {
    match list_item(line)? {
        [b'[', mark, b']', rest @ ..] if rest.first().is_none_or(u8::is_ascii_whitespace) => {
            Some(*mark != b' ')
        }
        _ => None,
    }
}

/// The text is not parsed, so that a match keeps its place and `2025` finds a date.
fn property(text: &[u8], name: &str) -> Option<Range<usize>> {
    let (all, _) = properties(text);
    let yaml = &text[all.clone()];
    split(yaml, |line| line.first().is_some_and(|first| !first.is_ascii_whitespace() && *first != b'-'))
        .into_iter()
        .find_map(|entry| {
            let colon = entry.start + memchr::memchr(b':', &yaml[entry.clone()])?;
            let key = String::from_utf8_lossy(&yaml[entry.start..colon]).to_lowercase();
            let value = yaml[colon + 1..entry.end].trim_ascii_start();
            (key.trim().trim_matches(['"', '\'']) == name)
                .then(|| all.start + entry.end - value.len()..all.start + entry.end)
        })
}
