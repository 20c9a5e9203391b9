//! Tells a word that is a path in the repository from a route, a product, a property or a pattern.

use super::pieces::Piece;
use crate::config::settings::Gates;
use crate::repo::RepoPath;
use crate::text;

const LONGEST_PATH: usize = 300;
/// It stands for the file of that name with any extension.
pub const README: &str = "README";

/// How surely a path is a file of the project's, and not one that its program reads or writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    /// Source code, with a folder or in a code span.
    Source,
    /// Any other file: data, a document, or a bare word.
    File,
    Folder,
}

/// The paths that a piece stands for. `a/{b,c}.ts` stands for two.
pub fn read(piece: Piece, gates: &Gates) -> Option<(Vec<String>, PathKind)> {
    let written = piece.text().filter(|text| text.len() <= LONGEST_PATH)?;
    // `a.py:12`, `a.py::login` and `a.md#setup` name a place in a file.
    let written = written.split([':', '#']).next().filter(|_| !written.contains("://"))?;
    let paths = match written.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        Some((before, (choices, after))) if choices.contains(',') => {
            choices.split(',').map(|choice| format!("{before}{}{after}", choice.trim())).collect()
        }
        _ => vec![written.to_owned()],
    };
    let paths: Vec<String> = paths.iter().map(|path| from_root(path, gates)).collect();
    let kind = kind(paths.first()?, matches!(piece, Piece::Code(_)), gates)?;
    let as_folder =
        |path: String| if kind == PathKind::Folder && !path.ends_with('/') { path + "/" } else { path };
    let paths: Vec<String> = paths.into_iter().map(as_folder).collect();
    paths.iter().all(|path| is_literal(path, gates)).then_some((paths, kind))
}

/// A word that is known to be meant as a path, so that its extension may be any.
pub fn listed(written: &str, gates: &Gates) -> Option<String> {
    let path = from_root(written.split([':', '#']).next()?, gates);
    let is_named = text::base_name(&path).contains('.')
        && path.contains('/')
        && !lists(&gates.domain_endings, text::extension(path.split('/').next()?));
    (is_literal(&path, gates) && !written.contains("://") && (is_named || kind(&path, true, gates).is_some()))
        .then_some(path)
}

/// Without what stands for the root, or for folders that were left out.
fn from_root(written: &str, gates: &Gates) -> String {
    let path = written.replace('\\', "/");
    let tail = ["…/", ".../"].iter().find_map(|gap| Some(path.rsplit_once(gap)?.1));
    let is_usual =
        |rest: &&str| gates.folder_names.iter().any(|folder| rest.starts_with(&format!("{folder}/")));
    // `/src/a.ts` is a file, and `/api/a.json` a route.
    let rooted = path.strip_prefix('/').filter(|rest| is_usual(rest) && is_source(rest, gates));
    tail.or(rooted).unwrap_or(path.trim_start_matches("./")).to_owned()
}

/// A page of the project's own, such as `RUNNING.md` or `docs/setup.md`.
pub fn is_document(path: &str, gates: &Gates) -> bool {
    let is_shouted = !text::stem(path).contains(char::is_lowercase);
    path == README
        || lists(&gates.task_words.document_extensions, text::extension(path))
            && (is_shouted || path.starts_with("docs/"))
}

/// A file of a kind that people write and programs rarely do.
pub fn is_authored(path: &str, gates: &Gates) -> bool {
    let (words, name) = (&gates.task_words, text::base_name(path));
    is_source(path, gates)
        || lists(&words.setting_extensions, text::extension(path))
        || gates.bare_file_names.iter().chain(&words.dot_files).any(|bare| bare == name)
}

fn is_source(path: &str, gates: &Gates) -> bool {
    lists(&gates.task_words.source_extensions, text::extension(path))
}

fn lists(list: &[String], word: &str) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// It is inside the repository, and holds no wildcard or placeholder.
fn is_literal(path: &str, gates: &Gates) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "/._-+@$[]()".contains(c);
    let has_placeholder = gates.task_words.placeholders.iter().any(|placeholder| path.contains(placeholder));
    // `[id].tsx` is a real file's name, and `[name]_init.sql` is not.
    let brackets_are_whole = path.split(['/', '.']).all(|part| {
        !part.contains(['[', '('])
            || (part.starts_with(['[', '(']) && (part.ends_with([']', ')']) || part.len() < 3))
    });
    path.chars().all(is_plain)
        && !path.starts_with(['@', '$', '-'])
        && !has_placeholder
        && brackets_are_whole
        && RepoPath::new(path).is_ok()
}

fn kind(path: &str, is_code: bool, gates: &Gates) -> Option<PathKind> {
    if path == README {
        return Some(PathKind::File);
    }
    let (name, top) = (text::base_name(path), path.split('/').next()?);
    let has_folder = top.len() < path.len();
    let is_file = |name: &str| {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        // `Response.JSON` is a member, and `.ts` a kind of file.
        let is_known = !extension.contains(char::is_uppercase)
            && (lists(&gates.file_extensions, extension) || is_source(name, gates));
        let is_ending = name.starts_with('.') && is_source(name, gates) && !name.contains("rc.");
        (is_known && !is_ending && name.len() > extension.len() + 1)
            || gates.bare_file_names.iter().chain(&gates.task_words.dot_files).any(|bare| bare == name)
    };
    let is_product = |name: &str| {
        let may_be =
            name.starts_with(char::is_uppercase) && lists(&gates.product_extensions, text::extension(name));
        lists(&gates.product_names, name) || (may_be && !is_code)
    };
    let is_domain = !top.starts_with('.') && lists(&gates.domain_endings, text::extension(top));
    // In `a.ts/b.ts` the slash means "or".
    let is_choice = has_folder && path.split('/').rev().skip(1).any(is_file);
    if is_domain
        || is_choice
        || is_product(top)
        || (lists(&gates.product_names, name) && !path.starts_with(char::is_lowercase))
    {
        None
    } else if path.ends_with('/') {
        (path.matches('/').count() > 1 || lists(&gates.folder_names, top)).then_some(PathKind::Folder)
    } else if !is_file(name) {
        // `packages/core`, but not the route `api/users`.
        (is_code && has_folder && !name.contains('.') && lists(&gates.task_words.package_folders, top))
            .then_some(PathKind::Folder)
    } else if !is_code && !name.contains(|c: char| c == '.' || c.is_lowercase()) {
        // "a CHANGELOG entry" may go in any file.
        None
    } else if (has_folder || is_code) && is_source(name, gates) {
        Some(PathKind::Source)
    } else {
        Some(PathKind::File)
    }
}
