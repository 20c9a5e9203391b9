//! The functions, types and variables that a task speaks of.

use super::paths;
use super::pieces::{self, Piece};
use crate::config::settings::Gates;

/// Code spans that are one name, and words with a capital or an underscore inside, in the task's order.
pub fn code_names(text: &str, gates: &Gates) -> Vec<String> {
    let name = |piece: Piece| {
        let name = piece.text()?.split('(').next()?;
        let is_name = name.len() > 3 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let has_hump = name.as_bytes().windows(3).any(|three| {
            three[0].is_ascii_lowercase()
                && (three[1].is_ascii_uppercase() || three[1] == b'_')
                && three[2].is_ascii_lowercase()
        });
        let is_code = matches!(piece, Piece::Code(_)) || has_hump;
        (is_name && is_code && paths::read(piece, gates).is_none()).then(|| name.to_owned())
    };
    pieces::of_task(text, &gates.task_words).into_iter().filter_map(name).collect()
}

/// What a file would hold once the task is done in it: the task's code spans, or else its longer words, in lower case.
pub fn telling_words(text: &str, gates: &Gates) -> Vec<String> {
    const SHORTEST_WORD: usize = 5;
    let pieces = pieces::of_task(text, &gates.task_words);
    let said = || pieces.iter().skip(1).filter(|piece| paths::read(**piece, gates).is_none());
    let spans = said().filter(|piece| matches!(piece, Piece::Code(_))).filter_map(|piece| piece.text());
    let words = said().filter_map(|piece| piece.text()).filter(|word| word.len() >= SHORTEST_WORD);
    let spans: Vec<&str> = spans.collect();
    let telling = if spans.is_empty() { words.collect() } else { spans };
    telling.into_iter().map(str::to_lowercase).collect()
}
