//! The ways in which a task says which requirements it serves.

use std::sync::LazyLock;

use regex::Regex;

use crate::config::settings::PlanSettings;

const LONGEST_LABEL_BYTES: usize = 80;
/// A range that is longer than this is something else.
const LONGEST_RANGE: u32 = 200;

/// What follows the label in `_Requirements: 2.3_` or `**Validates: Requirements 6.2**`.
pub fn after_label<'t>(line: &'t str, settings: &PlanSettings) -> Option<&'t str> {
    let (label, _) = line[..line.floor_char_boundary(LONGEST_LABEL_BYTES)].split_once([':', '：'])?;
    let rest = line[label.len()..].trim_start_matches([':', '：']);
    let label = label.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    settings
        .labels
        .requirements
        .iter()
        .any(|word| label.starts_with(word.as_str()))
        .then(|| rest.trim_matches(['*', '_', ' ']))
}

/// An id in the form in which `FR-001`, `fr-1` and `FR001` are one.
pub fn plain(id: &str) -> String {
    let (key, number) = id.split_at(
        id.trim_end_matches(|c: char| c.is_ascii_lowercase())
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .len(),
    );
    format!("{}-{}", key.trim_end_matches(['-', ' ']), number.trim_start_matches('0')).to_uppercase()
}

/// The plain ids in `FR-001`, `FR-002/003`, `FR-004 to FR-006` and `[US1]`.
pub fn keyed(text: &str) -> Vec<String> {
    static CITED: LazyLock<Regex> = LazyLock::new(|| {
        let more = r"(?:/[0-9]+[a-z]?|[ ]?(?:[-–~〜]|\.\.+|to|through)[ ]?(?:[A-Z][A-Z0-9]*-)?[0-9]+)*";
        Regex::new(&format!(r"(?-u:\b)([A-Z][A-Z0-9]*(?:-[A-Z][A-Z0-9]*)*-|US|FR|SC)([0-9]+[a-z]?)({more})"))
            .expect("a fixed pattern")
    });
    let mut ids = Vec::new();
    for found in CITED.captures_iter(text) {
        let (_, [key, first, more]) = found.extract();
        let mut add = |number: &str| ids.push(plain(&format!("{key}{number}")));
        for (at, part) in more.split('/').enumerate() {
            let digits = part.bytes().take_while(u8::is_ascii_digit).count();
            let is_single = part[digits..].bytes().all(|byte| byte.is_ascii_lowercase());
            let start = if at == 0 {
                first
            } else if is_single {
                part
            } else {
                &part[..digits]
            };
            add(start);
            let end = part.rsplit(|c: char| !c.is_ascii_digit()).next().filter(|_| !is_single);
            after(start, end.unwrap_or_default()).for_each(|number| add(&number.to_string()));
        }
    }
    ids
}

/// The numbers in `2.3, 7` and `1.1-1.4`.
pub fn numbered(text: &str) -> Vec<String> {
    static CITED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([0-9]+)(?:\.([0-9]+)(?:[ ]?[-–~〜][ ]?(?:[0-9]+\.)?([0-9]+))?)?")
            .expect("a fixed pattern")
    });
    let mut ids = Vec::new();
    // A bracket holds a remark, whose numbers cite nothing.
    for found in text.split(['(', ')']).step_by(2).flat_map(|outside| CITED.captures_iter(outside)) {
        let part = |at: usize| found.get(at).map_or("", |part| part.as_str());
        ids.push(if part(2).is_empty() { part(1).to_owned() } else { format!("{}.{}", part(1), part(2)) });
        ids.extend(after(part(2), part(3)).map(|number| format!("{}.{number}", part(1))));
    }
    ids
}

/// The numbers after one, up to another.
fn after(first: &str, last: &str) -> impl Iterator<Item = u32> + use<> {
    let range = first.parse::<u32>().ok().zip(last.parse::<u32>().ok());
    let range = range.filter(|(first, last)| last.saturating_sub(*first) <= LONGEST_RANGE);
    range.into_iter().flat_map(|(first, last)| (first..=last).skip(1))
}
