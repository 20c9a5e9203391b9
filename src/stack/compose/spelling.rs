//! Gives one spelling to each part of a service that has several, so that they merge and compare.

use std::sync::Arc;

use indexmap::IndexMap;

use super::interpolation::is_unknown;
use super::node::{Content, Node, Tag};
use crate::text;

/// Maps that may be written as lists of `KEY=value`.
pub const ASSIGNMENTS: [&str; 7] =
    ["annotations", "build.args", "build.labels", "deploy.labels", "environment", "labels", "sysctls"];
/// Maps that may be written as lists of their keys.
pub const NAMES: [&str; 3] = ["depends_on", "models", "networks"];
/// Lists that may be written as their one item.
const LISTS: [&str; 5] = ["dns", "dns_search", "env_file", "label_file", "tmpfs"];

/// A service in its long forms, with its paths leading from the repository's root rather than from `folder`.
pub fn canonical(service: &Node, folder: &str) -> Node {
    respell_entries(service, "", folder)
}

fn respell_entries(map: &Node, prefix: &str, folder: &str) -> Node {
    if !map.is_map() {
        return map.clone();
    }
    let entries = map.written_entries().iter();
    map.holding_entries(
        entries.map(|(key, node)| (key.clone(), respell(node, &[prefix, key].concat(), folder))),
    )
}

fn respell(node: &Node, path: &str, folder: &str) -> Node {
    let located =
        |path: &Node| path.as_str().map_or_else(|| path.clone(), |to| path.holding_text(&locate(to, folder)));
    match (path, &node.content) {
        ("build", Content::Text(_)) => {
            node.holding_entries([("context".into(), Node { tag: Tag::Merge, ..located(node) })])
        }
        ("build", _) => respell_entries(node, "build.", folder),
        ("deploy", _) => respell_entries(node, "deploy.", folder),
        ("build.context", _) => located(node),
        ("label_file", _) => node.holding(Content::List(node.one_or_many().iter().map(located).collect())),
        (_, Content::List(items)) if ASSIGNMENTS.contains(&path) || NAMES.contains(&path) => {
            node.holding_entries(assignments(items))
        }
        (_, Content::Text(_)) if LISTS.contains(&path) => node.holding(Content::List([node.clone()].into())),
        _ => node.clone(),
    }
}

/// Of two with one key, the later stands.
fn assignments(items: &[Node]) -> IndexMap<Arc<str>, Node> {
    let assignment = |item: &Node| {
        let text = item.scalar()?;
        Some(match text.split_once('=') {
            Some((key, value)) => (key.into(), item.holding_text(value)),
            None => (text.into(), item.holding(Content::Null)),
        })
    };
    items.iter().filter_map(assignment).collect()
}

/// Whether a path can lead to a file of the repository.
pub fn is_inside(path: &str) -> bool {
    let is_remote = path.contains("://") || path.starts_with("git@") || path.starts_with("github.com/");
    let is_absolute = path.starts_with(['/', '~']) || path.get(1..2) == Some(":");
    !(is_remote || is_absolute || is_unknown(path) || path == ".." || path.starts_with("../"))
}

/// A path from the repository's root, for one that is written from `folder`.
pub fn locate(path: &str, folder: &str) -> String {
    let is_relative = is_inside(path.trim_start_matches("../")) || path.ends_with("..");
    if is_relative { text::resolve_path(path, folder) } else { path.to_owned() }
}

/// One entry of a service's `volumes`.
pub struct Mount<'a> {
    pub target: &'a str,
    /// The named volume, unless a folder or an anonymous volume is mounted.
    pub volume: Option<&'a str>,
}

impl<'a> Mount<'a> {
    pub fn of(entry: &'a Node) -> Option<Self> {
        let Some(short) = entry.as_str() else {
            let volume = if entry.says("type", "volume") { entry.str_at("source") } else { None };
            return Some(Self { target: entry.str_at("target")?, volume });
        };
        let (source, rest) = first_field(short);
        let Some(rest) = rest else { return Some(Self { target: source, volume: None }) };
        let is_path = source.starts_with(['.', '/', '~', '\\']) || source.contains(':');
        Some(Self { target: first_field(rest).0, volume: (!is_path).then_some(source) })
    }
}

/// The colon of a drive letter does not end a field.
fn first_field(text: &str) -> (&str, Option<&str>) {
    let has_drive = text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.get(1..2) == Some(":");
    let skipped = if has_drive { 2 } else { 0 };
    text[skipped..]
        .find(':')
        .map_or((text, None), |at| (&text[..skipped + at], Some(&text[skipped + at + 1..])))
}
