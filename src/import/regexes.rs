//! Other tools' regular expressions, with the same meaning here.

use crate::pattern::Pattern;

/// From the syntax of Rust or Go, where `^` and `$` are the ends of the text and not of each line.
pub(super) fn of_text(pattern: &str) -> Result<String, String> {
    let as_lines = Pattern::new(pattern)?;
    let as_text = format!("(?-m){pattern}");
    let is_same = !as_lines.is_anchored()
        || crate::pattern::parse_regex(&as_text) == crate::pattern::parse_regex(pattern);
    Ok(if is_same { pattern.to_owned() } else { as_text })
}

/// For a name, which is one line.
pub(super) fn of_name(pattern: &str) -> Result<String, String> {
    Pattern::new(pattern).map(|_| pattern.to_owned())
}

/// From a JavaScript `RegExp` and its flags.
pub(super) fn of_javascript(pattern: &str, flags: &str) -> Result<String, String> {
    if flags.contains('y') {
        return Err("the flag `y` has no counterpart here".to_owned());
    }
    let kept: String = flags.chars().filter(|flag| "is".contains(*flag)).collect();
    let body = in_rust_syntax(pattern, flags.contains(['u', 'v']));
    let pattern = if kept.is_empty() { body } else { format!("(?{kept}){body}") };
    if flags.contains('m') { of_name(&pattern) } else { of_text(&pattern) }
}

/// JavaScript takes as itself much that Rust refuses, or reads as an operator.
fn in_rust_syntax(pattern: &str, is_unicode: bool) -> String {
    let (mut rust, mut rest, mut is_in_class) = (String::new(), pattern, false);
    while let Some(character) = rest.chars().next() {
        let mut length = character.len_utf8();
        let follows_set =
            ["\\d", "\\w", "\\s"].iter().any(|set| rust.ends_with(set) || rest[length..].starts_with(set));
        match character {
            '\\' => {
                let escaped = rest[1..].chars().next().unwrap_or('\\');
                let has_braces = is_unicode && "pPu".contains(escaped) && rest[2..].starts_with('{');
                length = rest
                    .find('}')
                    .filter(|_| has_braces)
                    .map_or(1 + escaped.len_utf8(), |end| end + 1)
                    .min(rest.len());
                match escaped {
                    _ if has_braces || "dDwWsSbBnrtfvxuck".contains(escaped) => {
                        rust.push_str(&rest[..length])
                    }
                    '0' => rust.push_str("\\x00"),
                    '1'..='9' => rust.push_str(&rest[..length]),
                    plain => rust.push_str(&regex::escape(&plain.to_string())),
                }
            }
            '[' if !is_in_class && rest.starts_with("[^]") => {
                rust.push_str("[\\s\\S]");
                length = 3;
            }
            '[' | '&' | '~' if is_in_class => rust.extend(['\\', character]),
            '-' if is_in_class && follows_set => rust.push_str("\\-"),
            '[' | ']' => {
                is_in_class = character == '[';
                rust.push(character);
            }
            '{' if !is_in_class && !is_count(rest) => rust.push_str("\\{"),
            other => rust.push(other),
        }
        rest = &rest[length..];
    }
    rust
}

/// Whether the text starts with `{2}`, `{2,}` or `{2,3}`.
fn is_count(text: &str) -> bool {
    let inside = text[1..].split_once('}').map_or("", |(inside, _)| inside);
    inside.starts_with(|c: char| c.is_ascii_digit()) && inside.chars().all(|c| c.is_ascii_digit() || c == ',')
}
