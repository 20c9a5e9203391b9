//! Edits env files.

use super::{Change, append_lines, lines_of, splice};
use crate::document::dotenv::{entries, is_key_character};
use crate::document::{Tree, range_in};

pub fn apply(text: &str, change: &Change<'_>) -> Option<String> {
    let [key] = change.path.as_slice() else { return None };
    let mut assignments = entries(text).ok()?;
    assignments.retain(|entry| entry.key == key && !entry.is_commented);
    let Some(value) = change.value() else {
        let (mut kept, mut from) = (String::new(), 0);
        for entry in assignments {
            let lines = lines_of(text, range_in(text, entry.key).start..entry.written.end);
            kept.push_str(text.get(from..lines.start)?);
            from = lines.end;
        }
        return Some(kept + &text[from..]);
    };
    let assignment = |quote| match value {
        Tree::Null => Some(String::new()),
        _ => Some(format!("={}", written(value.as_str()?, quote))),
    };
    let Some(last) = assignments.last() else {
        let line = format!("{key}{}", assignment(None)?);
        return key.chars().all(is_key_character).then(|| append_lines(text, &line));
    };
    let new = assignment(text[last.written.clone()].chars().next())?;
    Some(match new.strip_prefix('=').filter(|_| last.value.is_some()) {
        Some(value) => splice(text, last.written.clone(), value),
        None => splice(text, range_in(text, last.key).end..last.written.end, &new),
    })
}

/// Quotes stop both Compose and a shell from expanding or splitting the text.
fn written(value: &str, old_quote: Option<char>) -> String {
    let is_plain =
        value.chars().all(|character| character.is_alphanumeric() || "_-./:@,+=%".contains(character));
    if is_plain && !matches!(old_quote, Some('"' | '\'')) {
        value.to_owned()
    } else if old_quote != Some('"') && !value.contains(['\'', '\\', '\n', '\r']) {
        format!("'{value}'")
    } else {
        let escapes = [('\\', r"\\"), ('"', "\\\""), ('$', r"\$"), ('\n', r"\n"), ('\r', r"\r")];
        let escaped = escapes.iter().fold(value.to_owned(), |text, (from, to)| text.replace(*from, to));
        format!("\"{escaped}\"")
    }
}
