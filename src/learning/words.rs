//! What counts as the same topic, and as a match in a search.
//!
//! Programmers' topics differ by symbols: C, C++ and C#; `==` and `===`. Symbols are therefore
//! kept, and only the punctuation of prose is dropped.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A shorter word would be the start of too many others.
const SHORTEST_PREFIX: usize = 3;

/// SQLite drops symbols but takes this private-use range for letters, so ASCII symbols move there.
const SYMBOL_LETTERS: u32 = 0xE000;

/// Equal for topics that differ only in letter case, spacing and the punctuation of prose.
pub fn topic_key(topic: &str) -> String {
    let words = words(topic);
    if words.is_empty() { topic.to_owned() } else { words.join(" ") }
}

/// The text as the search index holds it.
pub fn indexed(text: &str) -> String {
    tokens(&fold(text))
}

/// FTS5 queries for entries with every word: whole, then as the start of one. `None` if there is no word.
pub fn search_queries(query: &str) -> Option<[String; 2]> {
    let (mut whole, mut starts) = (Vec::new(), Vec::new());
    for tokens in words(query).iter().map(|word| tokens(word)) {
        let Some(last) = tokens.split_whitespace().rfind(|token| !token.chars().all(is_combining_mark))
        else {
            continue;
        };
        // Tokens hold no ASCII symbol, so none can end the phrase or be read as an operator.
        whole.push(format!("\"{tokens}\""));
        starts
            .push(format!("\"{tokens}\"{}", if last.chars().count() >= SHORTEST_PREFIX { "*" } else { "" }));
    }
    (!whole.is_empty()).then(|| [whole.join(" "), starts.join(" ")])
}

fn fold(text: &str) -> String {
    let plain = |character| match character {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2010}'..='\u{2015}' => '-',
        other => other,
    };
    text.nfkc().map(plain).flat_map(char::to_lowercase).collect()
}

fn words(text: &str) -> Vec<String> {
    let characters: Vec<char> = fold(text).chars().collect();
    let letter_at = |at: usize| characters.get(at).is_some_and(|character| character.is_alphanumeric());
    let joins_words = |at: usize| {
        matches!(characters[at], '-' | '_' | '/') && at > 0 && letter_at(at - 1) && letter_at(at + 1)
    };
    let spaced: String =
        (0..characters.len()).map(|at| if joins_words(at) { ' ' } else { characters[at] }).collect();
    spaced
        .split_whitespace()
        .map(without_prose_punctuation)
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn without_prose_punctuation(word: &str) -> &str {
    if word.contains(char::is_alphanumeric) {
        let word = word.trim_start_matches(['"', '\'', '`', '(', '¿', '¡']);
        return word.trim_end_matches(['"', '\'', '`', '(', ')', '.', ',', ':', ';', '!', '?', '。']);
    }
    if matches!(word, "-" | ":" | ",") { "" } else { word.trim_matches('`') }
}

fn tokens(folded: &str) -> String {
    let mut tokens = String::with_capacity(folded.len());
    for character in folded.chars() {
        if character.is_ascii_punctuation() {
            tokens.extend([' ', char::from_u32(SYMBOL_LETTERS + character as u32).unwrap_or(' '), ' ']);
        } else if is_written_without_spaces(character) {
            tokens.extend([' ', character, ' ']);
        } else {
            tokens.push(if character.is_alphanumeric() || is_combining_mark(character) {
                character
            } else {
                ' '
            });
        }
    }
    tokens
}

/// Thai, Lao, kana, Han and Hangul: a word may start at any character.
fn is_written_without_spaces(character: char) -> bool {
    matches!(character, '\u{0E00}'..='\u{0EFF}' | '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{20000}'..='\u{3FFFF}')
}
