//! Dates and times in the format language of Moment.js, in English, as Obsidian names daily notes.

use jiff::Span;
use jiff::civil::{DateTime, Weekday};

/// Longer tokens come before those that they begin with.
const TOKENS: &str = "YYYY YY Y Qo Q MMMM MMM MM Mo M DDDD DDDo DDD DD Do D dddd ddd dd do d E e \
    GGGG GG gggg gg WW Wo W ww wo w HH H hh h mm m ss s A a";

/// An empty pattern is Obsidian's default.
pub fn format(when: DateTime, pattern: &str) -> String {
    let mut pattern = if pattern.is_empty() { "YYYY-MM-DD" } else { pattern };
    let mut formatted = String::new();
    while let Some(first) = pattern.chars().next() {
        let literal = pattern.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let token = TOKENS.split(' ').find(|token| pattern.starts_with(token));
        let (text, rest) = match (literal, token) {
            (Some((literal, rest)), _) => (literal.to_owned(), rest),
            (_, Some(token)) => (field(when, token), &pattern[token.len()..]),
            _ => (first.to_string(), &pattern[first.len_utf8()..]),
        };
        formatted.push_str(&text);
        pattern = rest;
    }
    formatted
}

fn field(when: DateTime, token: &str) -> String {
    let date = when.date();
    let named = |format: &str| when.strftime(format).to_string();
    // An English week runs from Sunday, and belongs to the year of its Saturday.
    let saturday = date.saturating_add(Span::new().days(date.weekday().until(Weekday::Saturday)));
    let letters = token.trim_end_matches('o');
    let number: i16 = match letters {
        "MMMM" => return named("%B"),
        "MMM" => return named("%b"),
        "dddd" => return named("%A"),
        "ddd" => return named("%a"),
        "dd" => return named("%a").chars().take(2).collect(),
        "DDDD" => return with_suffix(date.day_of_year(), token, 3),
        "DDD" => return with_suffix(date.day_of_year(), token, 1),
        "A" => return named("%p"),
        "a" => return named("%P"),
        "HH" | "H" => when.hour().into(),
        "hh" | "h" => ((when.hour() + 11) % 12 + 1).into(),
        "mm" | "m" => when.minute().into(),
        "ss" | "s" => when.second().into(),
        "YYYY" | "Y" => date.year(),
        "YY" => date.year() % 100,
        "Q" => (i16::from(date.month()) + 2) / 3,
        "MM" | "M" => date.month().into(),
        "DD" | "D" => date.day().into(),
        "d" | "e" => date.weekday().to_sunday_zero_offset().into(),
        "E" => date.weekday().to_monday_one_offset().into(),
        "GGGG" => date.iso_week_date().year(),
        "GG" => date.iso_week_date().year() % 100,
        "WW" | "W" => date.iso_week_date().week().into(),
        "gggg" => saturday.year(),
        "gg" => saturday.year() % 100,
        _ => (saturday.day_of_year() + 6) / 7,
    };
    with_suffix(number, token, letters.len())
}

/// Padded to `width`, and as an ordinal if the token ends in `o`.
fn with_suffix(number: i16, token: &str, width: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        _ if !token.ends_with('o') => "",
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number:0width$}{suffix}")
}
