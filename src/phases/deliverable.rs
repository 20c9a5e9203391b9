//! Deliverables that are files: telling them from prose.

use crate::config::settings::Gates;

const LONGEST_EXTENSION: usize = 12;

/// The path or glob that a deliverable names: all of it, or what stands before a dash, colon or bracket.
pub fn path_in(text: &str, gates: &Gates) -> Option<String> {
    let text = text
        .strip_prefix("**")
        .and_then(|rest| rest.split_once("**"))
        .filter(|(bold, _)| !bold.starts_with('/'))
        .map_or_else(|| text.to_owned(), |(bold, rest)| format!("{bold}{rest}"));
    let quoted = text.strip_prefix('`').and_then(|rest| rest.split_once('`'));
    let remark = [" - ", " — ", " – ", ": ", " ("].into_iter().filter_map(|start| text.find(start)).min();
    let (name, rest) = quoted.unwrap_or_else(|| text.split_at(remark.unwrap_or(text.len())));
    let stands_alone = rest.is_empty() || rest.trim_start().starts_with(['-', '—', '–', ':', '(']);
    (stands_alone && is_path(name, gates)).then(|| name.to_owned())
}

fn is_path(name: &str, gates: &Gates) -> bool {
    let base = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_extension = |extension: &str| {
        let letters = extension.trim_matches(['{', '}']);
        letters.starts_with(|c: char| c.is_ascii_alphabetic() || c == '*')
            && (letters.len() <= LONGEST_EXTENSION || base.starts_with('.') || extension.starts_with('{'))
            && letters.chars().all(|c| c.is_ascii_alphanumeric() || "*,-_".contains(c))
    };
    let is_file = base.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension))
        || gates.bare_file_names.iter().any(|bare| bare == base);
    match name.split_once(' ') {
        _ if name.contains("://") => false,
        // "docs/User Guide.md", but not "tests for main.rs" or "CI/CD in ci.yml".
        Some((first, _)) => {
            is_file
                && first.contains('/')
                && !first.starts_with(char::is_uppercase)
                && !first.contains('.')
                && name.matches(' ').count() < 3
        }
        // "src/auth", but not "CI/CD" or the route "/api/users".
        None => {
            is_file
                || name.contains('*')
                || name.ends_with('/')
                || (name.contains('/') && name.starts_with(|c: char| c.is_lowercase() || c == '.'))
        }
    }
}
