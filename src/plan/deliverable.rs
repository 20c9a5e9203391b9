//! Deliverables that are files: telling them from prose.

use crate::config::settings::Gates;
use crate::repo::RepoPath;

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

/// Whether a missing deliverable is so clearly a file that one may be made. `src/auth` may be a
/// folder, and `Htmx.js` a product.
pub fn is_surely_file(path: &RepoPath, gates: &Gates) -> bool {
    let name = path.file_name();
    match name.rsplit_once('.') {
        _ if is_file_by_name(name, gates) => true,
        None => false,
        Some(_) if path.parent().is_some() => path.as_str().matches(' ').count() < 2,
        Some((_, extension)) => {
            let may_be_product =
                name.starts_with(char::is_uppercase) && lists(&gates.product_extensions, extension);
            lists(&gates.file_extensions, extension) && !may_be_product
        }
    }
}

/// As `.env.dev` and `Dockerfile.dev` are, whatever their endings.
fn is_file_by_name(name: &str, gates: &Gates) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    stem.is_empty() || gates.bare_file_names.iter().any(|bare| bare == stem)
}

fn lists(list: &[String], word: &str) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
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
    let top = name.split(['/', '\\']).next().unwrap_or_default();
    let is_in_folder = top.starts_with('.') || gates.folder_names.iter().any(|folder| folder == top);
    let is_product =
        lists(&gates.product_names, base) && (top == name || top.starts_with(char::is_uppercase));
    let is_domain = top.rsplit_once('.').is_some_and(|(_, ending)| lists(&gates.domain_endings, ending))
        && !is_file_by_name(top, gates)
        && !name.contains('*');
    match name.split_once(' ') {
        _ if name.contains("://") || is_product || is_domain => false,
        // "docs/User Guide.md", but not "tests for main.rs" or "CI/CD in ci.yml".
        Some((first, _)) => {
            is_file
                && first.contains('/')
                && !first.starts_with(char::is_uppercase)
                && !first.contains('.')
                && name.matches(' ').count() < if is_in_folder { 3 } else { 2 }
        }
        // "src/auth", but not "login/logout" or the route "/api/users".
        None => is_file || name.contains('*') || name.ends_with('/') || (name.contains('/') && is_in_folder),
    }
}
