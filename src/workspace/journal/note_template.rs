//! Fills the placeholders of an Obsidian daily template, such as `{{title}}` and `{{date+1d:dddd}}`.

use std::sync::LazyLock;

use jiff::Span;
use jiff::civil::DateTime;
use regex::{Captures, Regex};

use super::moment;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\{\{\s*(title|date|time|yesterday|tomorrow)\s*([+-]\d+[ywd])?\s*(?::(.+?))?\}\}")
        .expect("the pattern is valid")
});

/// `name_format` is that of the daily notes' names, so that a date can link to its note.
pub fn fill(template: &str, title: &str, name_format: &str, when: DateTime) -> String {
    let filled = PLACEHOLDER.replace_all(template, |found: &Captures| {
        let (usual_shift, usual_format) = match found[1].to_ascii_lowercase().as_str() {
            "title" => return title.to_owned(),
            "time" => ("0d", "HH:mm"),
            "yesterday" => ("-1d", name_format),
            "tomorrow" => ("1d", name_format),
            _ => ("0d", name_format),
        };
        let given = |group, usual| found.get(group).map_or(usual, |given| given.as_str().trim());
        match given(2, usual_shift).parse::<Span>().and_then(|shift| when.checked_add(shift)) {
            Ok(shifted) => moment::format(shifted, given(3, usual_format)),
            Err(_) => found[0].to_owned(),
        }
    });
    filled.into_owned()
}
