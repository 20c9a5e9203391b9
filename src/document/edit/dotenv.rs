//! Edits env files.

use rustc_hash::FxHashSet;

use super::patch::{Change, Patch};
use super::splices::Splices;
use crate::document::dotenv::{each_assignment, is_key_character};
use crate::document::{NodeRef, Tree, range_in};

pub fn write(splices: &mut Splices, patch: &Patch) -> Option<()> {
    let Change::Within(inside) = &patch.change else { return None };
    let (text, mut removed) = (splices.text, FxHashSet::default());
    for inner in inside.edited.values() {
        match &inner.change {
            Change::Set(value) => set(splices, inner.old, value)?,
            Change::Remove => removed.extend(inner.old.key()),
            Change::Within(_) => return None,
        }
    }
    // Removing only the last of several would bring an earlier one to light.
    each_assignment(text, |found| {
        if !found.is_commented && removed.contains(found.key) {
            splices.delete(splices.lines_of(range_in(text, found.key).start..found.written.end));
        }
    })
    .ok()?;
    let line = |(key, value): (&String, &Tree)| {
        key.chars().all(is_key_character).then_some(format!("{key}{}", assignment(value, None)?))
    };
    let lines: Vec<String> = inside.added.iter().map(line).collect::<Option<_>>()?;
    if !lines.is_empty() {
        splices.append_lines(&lines.join("\n"));
    }
    Some(())
}

fn set(splices: &mut Splices, old: NodeRef, value: &Tree) -> Option<()> {
    let span = old.span();
    let new = assignment(value, splices.text[span.value.clone()].chars().next())?;
    match new.strip_prefix('=') {
        Some(value) if !old.is_null() => splices.replace(span.value, value),
        _ => splices.replace(span.key?.end..span.value.end, new),
    }
    Some(())
}

/// What follows the key.
fn assignment(value: &Tree, old_quote: Option<char>) -> Option<String> {
    Some(if value.is_null() { String::new() } else { format!("={}", written(value.as_str()?, old_quote)) })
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
