//! Finds what a merge left in a text: whole conflicts, and markers that were missed when one was resolved.

use minijinja::{Error, Value};

use super::memo::{LastSubject, remembered};
use super::{set_of, texts};

const MARKER_WIDTH: usize = 7;
/// Coding assistants propose edits between markers with these labels.
const EDIT_LABELS: [&str; 4] = ["SEARCH", "REPLACE", "ORIGINAL", "UPDATED"];
/// What git writes after a marker, besides the name of a commit.
const GIT_PHRASES: [&str; 6] = [
    "Updated upstream",
    "Stashed changes",
    "Stash base",
    "parent of ",
    "merged common ancestors",
    "Temporary merge branch",
];

thread_local! {
    static CONFLICTS: LastSubject<Value> = LastSubject::default();
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TextKind {
    /// Its code blocks can show conflicts.
    Markdown,
    /// It can hold rulers and underlines anywhere.
    Prose,
    Code,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Ours,
    Base,
    Divider,
    Theirs,
}

struct Marker {
    line: u32,
    side: Side,
    /// Nothing but a merge explains it, even with no other marker near.
    is_telling: bool,
    marks_an_edit: bool,
}

/// The line of the first marker of each conflict. `kind` is `markdown`, `prose` or `code`.
pub(super) fn conflict_lines(text: &Value, kind: &Value) -> Result<Value, Error> {
    remembered(&CONFLICTS, text, kind, || {
        let kind = match kind.as_str() {
            Some("markdown") => TextKind::Markdown,
            Some("code") => TextKind::Code,
            _ => TextKind::Prose,
        };
        let text = text.as_str().unwrap_or_default();
        let markers = markers(text, kind);
        let conflicts = markers.chunk_by(|earlier, later| continues(earlier.side, later.side));
        let mut lines: Vec<u32> = conflicts.filter_map(start_of).collect();
        if kind == TextKind::Markdown && !lines.is_empty() {
            let blocks = texts::code_blocks(text);
            let block_at = |line: u32| blocks.get(blocks.partition_point(|block| *block.end() < line));
            lines.retain(|&line| !block_at(line).is_some_and(|block| block.contains(&line)));
        }
        Ok(set_of(lines))
    })
}

fn continues(earlier: Side, later: Side) -> bool {
    earlier != Side::Theirs && later != Side::Ours
}

fn start_of(conflict: &[Marker]) -> Option<u32> {
    if conflict.iter().any(|marker| marker.marks_an_edit) {
        return None;
    }
    let (first, last) = (conflict.first()?, conflict.last()?);
    let is_whole = first.side == Side::Ours
        && last.side == Side::Theirs
        && conflict.iter().any(|marker| marker.side == Side::Divider);
    let start = if is_whole { first } else { conflict.iter().find(|marker| marker.is_telling)? };
    Some(start.line)
}

fn markers(text: &str, kind: TextKind) -> Vec<Marker> {
    let previous_lines = std::iter::once("").chain(text.lines());
    let next_lines = text.lines().skip(1).chain([""]);
    let marker = |(number, (line, (previous, next))): (u32, (&str, (&str, &str)))| {
        let (run, label) = line.split_at_checked(MARKER_WIDTH)?;
        let side = match run {
            "<<<<<<<" => Side::Ours,
            "|||||||" => Side::Base,
            ">>>>>>>" => Side::Theirs,
            "=======" if label.is_empty() => Side::Divider,
            _ => return None,
        };
        let is_telling = match side {
            Side::Divider => kind == TextKind::Code && !is_title(previous) && !is_title(next),
            Side::Ours | Side::Base | Side::Theirs => names_a_commit(label.strip_prefix(' ')?.trim()),
        };
        Some(Marker {
            line: number,
            side,
            is_telling,
            marks_an_edit: EDIT_LABELS.contains(&label.trim().to_uppercase().as_str()),
        })
    };
    (1..).zip(text.lines().zip(previous_lines.zip(next_lines))).filter_map(marker).collect()
}

/// A name, perhaps with a commit's subject in brackets after it.
fn names_a_commit(label: &str) -> bool {
    let (name, rest) = label.split_once(' ').unwrap_or((label, ""));
    let is_id = name.len() >= 7 && name.trim_end_matches('.').bytes().all(|byte| byte.is_ascii_hexdigit());
    name.starts_with(char::is_alphanumeric) && (rest.is_empty() || rest.starts_with('(') || is_id)
        || GIT_PHRASES.iter().any(|phrase| label.starts_with(phrase))
}

/// Docstrings and help texts underline their headings.
fn is_title(line: &str) -> bool {
    let words = line.trim_start_matches(['"', '\'', '`', ' ']).trim_end_matches(':');
    let is_plain = words.chars().all(|character| character.is_alphanumeric() || " -_.".contains(character));
    let width = words.chars().count();
    is_plain && width > 0 && (width == MARKER_WIDTH || words.starts_with(char::is_uppercase))
}
