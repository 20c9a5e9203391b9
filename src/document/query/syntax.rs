//! Splits a JSONPath that serde_json_path has accepted into its segments.

use super::filter::Filter;

/// Each descent multiplies the work by the depth of the document.
const MAX_DESCENTS: usize = 3;
/// Each list of selectors multiplies it by its length.
const MAX_BRANCHES: usize = 1024;

#[derive(Debug)]
pub struct Segment {
    /// Whether it applies to every node below as well.
    pub descends: bool,
    pub choices: Vec<Choice>,
}

#[derive(Debug)]
pub enum Choice {
    Name(String),
    Every,
    Index(i64),
    Slice { start: Option<i64>, end: Option<i64>, step: i64 },
    Filter(Filter),
}

/// The characters outside quotes, each with its offset.
fn unquoted(path: &str) -> impl Iterator<Item = (usize, char)> {
    let mut characters = path.char_indices();
    std::iter::from_fn(move || {
        loop {
            let (at, quote) = characters.next()?;
            if !matches!(quote, '"' | '\'') {
                return Some((at, quote));
            }
            while let Some((_, inner)) = characters.next().filter(|&(_, inner)| inner != quote) {
                if inner == '\\' {
                    characters.next();
                }
            }
        }
    })
}

/// Refuses a path that could select far more nodes than a document has, or that nests without end.
pub fn check_limits(path: &str) -> Result<(), String> {
    const MAX_NESTING: usize = 32;
    let (mut descents, mut branches, mut open) = (0, 1_usize, Vec::new());
    for (at, character) in unquoted(path) {
        match (character, open.last_mut()) {
            ('.', _) if path[at..].starts_with("..") => descents += 1,
            ('[' | '(', _) => open.push((character, 1)),
            (',', Some(('[', choices))) => *choices += 1,
            (']' | ')', _) => {
                branches = branches.saturating_mul(open.pop().map_or(1, |(_, choices)| choices))
            }
            _ => {}
        }
        if open.len() > MAX_NESTING {
            return Err(format!(
                "the JSONPath has brackets nested more than the limit of {MAX_NESTING} deep"
            ));
        }
    }
    if descents > MAX_DESCENTS {
        return Err(format!("the JSONPath has more than the limit of {MAX_DESCENTS} descents (`..`)"));
    }
    if branches > MAX_BRANCHES {
        return Err(format!("the JSONPath's lists give more than the limit of {MAX_BRANCHES} alternatives"));
    }
    Ok(())
}

pub fn segments(path: &str) -> Option<Vec<Segment>> {
    let (mut rest, mut segments) = (path.trim().strip_prefix('$')?, Vec::new());
    while !rest.is_empty() {
        let (segment, after) = first_segment(rest)?;
        segments.push(segment);
        rest = after.trim_start_matches([' ', '\t', '\r', '\n']);
    }
    Some(segments)
}

/// The segment that a text starts with, and what follows it.
fn first_segment(text: &str) -> Option<(Segment, &str)> {
    let text = text.trim_start_matches([' ', '\t', '\r', '\n']);
    let (descends, body) = (text.starts_with(".."), text.trim_start_matches('.'));
    if !body.starts_with('[') {
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
        let (choice, after) = match body.strip_prefix('*') {
            Some(after) => (Choice::Every, after),
            None => {
                let (name, after) = body.split_at(body.find(|c| !is_name(c)).unwrap_or(body.len()));
                (Choice::Name(name.to_owned()), after)
            }
        };
        return text.starts_with('.').then(|| (Segment { descends, choices: vec![choice] }, after));
    }
    let (mut choices, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, character) in unquoted(body) {
        if depth == 1 && matches!(character, ',' | ']') {
            choices.push(choice(body[start..at].trim())?);
            start = at + 1;
        }
        depth += i32::from(matches!(character, '[' | '(')) - i32::from(matches!(character, ']' | ')'));
        if depth == 0 {
            return Some((Segment { descends, choices }, &body[at + 1..]));
        }
    }
    None
}

fn choice(written: &str) -> Option<Choice> {
    Some(match written.chars().next()? {
        '*' => Choice::Every,
        '?' => {
            let marks = unquoted(written).filter(|(_, character)| matches!(character, '$' | '@'));
            Choice::Filter(Filter::new(written, marks.map(|(at, _)| (at, first_name(&written[at + 1..]))))?)
        }
        '"' => Choice::Name(serde_json::from_str(written).ok()?),
        '\'' => {
            let pieces = written[1..written.len() - 1].split(r"\\");
            let pieces: Vec<String> =
                pieces.map(|piece| piece.replace(r"\'", "'").replace('"', "\\\"")).collect();
            Choice::Name(serde_json::from_str(&format!("\"{}\"", pieces.join(r"\\"))).ok()?)
        }
        _ if written.contains(':') => {
            let bound = |position| written.split(':').nth(position)?.trim().parse().ok();
            Choice::Slice { start: bound(0), end: bound(1), step: bound(2).unwrap_or(1) }
        }
        _ => Choice::Index(written.parse().ok()?),
    })
}

/// The member that a query goes into first, if it names one.
fn first_name(query: &str) -> Option<String> {
    // A filter names none, and reading it here too would double the work at each level.
    if unquoted(query).map(|(_, character)| character).find(|c| matches!(c, '?' | ']')) == Some('?') {
        return None;
    }
    let (Segment { descends: false, choices }, _) = first_segment(query)? else { return None };
    let [Choice::Name(name)] = &choices[..] else { return None };
    Some(name.clone())
}
