//! Tells a key or a password from a name, a phrase or a placeholder.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minijinja::{Error, Value};

use super::member;
use crate::template::analysis::entropy;
use crate::template::failure;
use crate::template::matching::regex;

const SHORTEST_SECRET: usize = 8;
/// A shorter text cannot reach the entropy of a key, however random it is.
const FULL_ENTROPY_LENGTH: f64 = 16.0;
/// What random hexadecimal digits reach of the entropy of random letters and digits.
const HEXADECIMAL_ENTROPY: f64 = 0.85;
/// Names join short pieces with these.
const NAME_SEPARATORS: [char; 5] = ['-', '_', '.', '/', ':'];
const LONGEST_PIECE_OF_A_NAME: usize = 11;

/// `params` has `min_entropy`, a map of patterns for `harmless` texts, and a pattern for `other_lines`.
pub(super) fn is_secret(written: &Value, params: &Value, line: Option<&str>) -> Result<bool, Error> {
    let text = unquoted(written.as_str().unwrap_or_default());
    let min_entropy = f64::try_from(member(params, "min_entropy"))?;
    if !has_entropy(text, min_entropy)
        || !(is_generated(text) || meets_password_policy(text))
        || matches(&member(params, "other_lines"), line.unwrap_or_default())?
    {
        return Ok(false);
    }
    let decoded = STANDARD.decode(text).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let readings = [Some(text.to_owned()), Some(without_leet(text)), decoded];
    let harmless = member(params, "harmless");
    for name in harmless.try_iter()? {
        let pattern = harmless.get_item(&name)?;
        for reading in readings.iter().flatten() {
            if matches(&pattern, reading)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// A layer takes a pattern away by making it empty.
fn matches(pattern: &Value, text: &str) -> Result<bool, Error> {
    let Some(pattern) = pattern.as_str().filter(|pattern| !pattern.is_empty()) else { return Ok(false) };
    regex(pattern)?.is_match(text).map_err(failure)
}

/// Without its quotes, or the parameters that follow it in an address.
fn unquoted(written: &str) -> &str {
    let text = written.trim_matches(['"', '\'', '`', '\\']);
    let is_parameter = |rest: &str| {
        rest.split_once('=').is_some_and(|(name, _)| name.chars().all(|c| c.is_alphabetic() || c == '_'))
    };
    match text.split_once('&') {
        Some((value, rest)) if is_parameter(rest) => value,
        _ => text,
    }
}

fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

fn has_entropy(text: &str, min_entropy: f64) -> bool {
    let by_length = (text.len() as f64).log(FULL_ENTROPY_LENGTH).min(1.0);
    let by_alphabet = if is_hexadecimal(text) { HEXADECIMAL_ENTROPY } else { 1.0 };
    text.len() >= SHORTEST_SECRET && entropy(text.to_owned()) >= min_entropy * by_length * by_alphabet
}

/// How many of lower case, upper case and digits it has.
fn character_classes(text: &str) -> usize {
    let classes = [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit];
    classes.into_iter().filter(|is_member| text.bytes().any(|byte| is_member(&byte))).count()
}

fn is_generated(text: &str) -> bool {
    let classes = character_classes(text);
    if is_hexadecimal(text) {
        return text.len() >= 16 && classes >= 2;
    }
    let longest_piece = text.split(NAME_SEPARATORS).map(str::len).max().unwrap_or_default();
    let in_words: usize = letter_runs(text).filter(|run| is_pronounceable(run)).map(<[u8]>::len).sum();
    let word_share = in_words as f64 / text.bytes().filter(u8::is_ascii_alphanumeric).count() as f64;
    if longest_piece > LONGEST_PIECE_OF_A_NAME {
        // A name seldom has numbers all through it.
        let most_words =
            match text.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty()).count() {
                0..=2 => 0.5,
                3 => 0.62,
                _ => 0.75,
            };
        classes >= 2 && word_share < most_words
    } else {
        classes == 3 && word_share < 0.3
    }
}

/// People choose such a text only when a form makes them.
fn meets_password_policy(text: &str) -> bool {
    let is_symbol = |byte: u8| b"!@#$%^&*".contains(&byte);
    text.len() >= 10
        && character_classes(text) == 3
        && text.bytes().skip(1).any(is_symbol)
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || is_symbol(byte) || byte == b'_')
}

/// Split as camel case is.
fn letter_runs(text: &str) -> impl Iterator<Item = &[u8]> {
    let continues = |earlier: &u8, later: &u8| {
        earlier.is_ascii_alphabetic() && later.is_ascii_lowercase()
            || earlier.is_ascii_uppercase() && later.is_ascii_uppercase()
    };
    text.as_bytes().chunk_by(continues)
}

fn is_pronounceable(run: &[u8]) -> bool {
    let is_vowel = |letter: &u8| b"aeiouy".contains(&letter.to_ascii_lowercase());
    let vowels = run.iter().filter(|letter| is_vowel(letter)).count();
    // Chance gives many short runs such as `QWe`.
    let is_oddly_cased = run.len() < 6
        && run.get(1).is_some_and(u8::is_ascii_uppercase)
        && run.last().is_some_and(u8::is_ascii_lowercase);
    run.len() >= 3
        && !is_oddly_cased
        && vowels * 6 >= run.len()
        && run.split(is_vowel).all(|consonants| consonants.len() <= 3)
}

/// `P@ssw0rd` as `Password`. The first character stays, since it can mark a variable or a path.
fn without_leet(text: &str) -> String {
    let letter = |(at, character): (usize, char)| match character {
        _ if at == 0 => character,
        '0' => 'o',
        '3' => 'e',
        '4' | '@' => 'a',
        '5' | '$' => 's',
        other => other,
    };
    text.char_indices().map(letter).collect()
}
