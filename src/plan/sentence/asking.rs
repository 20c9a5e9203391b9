//! Whether a task asks for nothing but that its files exist.

use super::pieces::{self, Piece};
use crate::config::settings::Gates;
use crate::plan::wording::plain_hyphens;

/// True of "Create `docs/setup.md`", and not of "Create `docs/setup.md` with the steps for Linux".
pub fn only_asks_for_files(text: &str, files: &[String], gates: &Gates) -> bool {
    if files.is_empty() {
        return false;
    }
    let (text, words) = (plain_hyphens(text), &gates.task_words);
    let pieces = pieces::of_task(&text, words);
    let Some((verb, rest)) = pieces.split_first() else { return false };
    let is_file = |word: &str| files.iter().any(|file| file == word.trim_start_matches("./"));
    let adds_nothing = |piece: &Piece| piece.is_in(&words.joiners) || piece.text().is_none_or(is_file);
    verb.is_in(&words.creates) && rest.iter().all(adds_nothing)
}
