//! Values that are written out, whatever their spelling.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
}

impl Literal {
    /// With separators, a radix or a type's suffix.
    pub(super) fn number(written: &str) -> Option<Self> {
        let digits = written.replace('_', "").to_ascii_lowercase();
        let radix = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(mark, _)| digits.starts_with(mark));
        let value = match radix {
            Some((_, radix)) => {
                let whole = digits[2..].split(|digit: char| !digit.is_digit(radix)).next()?;
                u128::from_str_radix(whole, radix).ok()? as f64
            }
            None => digits.split(['u', 'i', 'f', 'l', 'n', 'd', 'm']).next()?.parse().ok()?,
        };
        Some(Self::Number(value))
    }
}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Null => {}
            Self::Bool(value) => value.hash(state),
            // Adding zero makes the two zeros one.
            Self::Number(value) => (value + 0.0).to_bits().hash(state),
            Self::Text(text) => text.hash(state),
        }
    }
}

/// As it would stand within a text.
impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(value) => value.fmt(out),
            Self::Number(value) => value.fmt(out),
            Self::Text(text) => out.write_str(text),
        }
    }
}

/// An escape that is not known stays as it is written, as it does in a Python pattern.
pub(super) fn unescape(written: &str) -> String {
    let mut plain = String::with_capacity(written.len());
    let mut rest = written;
    while let Some((before, after)) = rest.split_once('\\') {
        plain.push_str(before);
        let mut letters = after.chars();
        let Some(letter) = letters.next() else { return plain + "\\" };
        rest = letters.as_str();
        match letter {
            'n' => plain.push('\n'),
            't' => plain.push('\t'),
            'r' => plain.push('\r'),
            '0' => plain.push('\0'),
            '\n' => {}
            '\\' | '\'' | '"' | '`' => plain.push(letter),
            _ => match code_point(letter, rest) {
                Some((character, length)) => {
                    plain.push(character);
                    rest = &rest[length..];
                }
                None => plain.extend(['\\', letter]),
            },
        }
    }
    plain + rest
}

/// The character after `\x`, `\u` or `\U`, and how many bytes spell it.
fn code_point(letter: char, rest: &str) -> Option<(char, usize)> {
    let length = match letter {
        'u' if rest.starts_with('{') => rest.find('}')? + 1,
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => return None,
    };
    let code = u32::from_str_radix(rest.get(..length)?.trim_matches(['{', '}']), 16).ok()?;
    Some((char::from_u32(code)?, length))
}
