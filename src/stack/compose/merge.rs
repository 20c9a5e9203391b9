//! How a definition is laid over an earlier one, by an override file, `include` or `extends`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::node::{Content, Node, Tag};
use super::spelling::{ASSIGNMENTS, Mount};

/// Lists that are replaced, where others are joined.
const REPLACED: [&str; 3] = ["command", "entrypoint", "healthcheck.test"];

/// Merges, and counts the values that this copies: a chain of `extends` can ask for a quadratic number.
#[derive(Default)]
pub struct Merger {
    pub copied: usize,
}

impl Merger {
    /// Both are in canonical spelling. The result keeps the tags of `over`, for a further merge beneath it.
    pub fn merge(&mut self, base: &Node, over: &Node) -> Node {
        self.merge_at(base, over, "")
    }

    fn merge_at(&mut self, base: &Node, over: &Node, path: &str) -> Node {
        if over.tag != Tag::Merge || base.tag == Tag::Remove || REPLACED.contains(&path) {
            return over.clone();
        }
        let content = match (&base.content, &over.content) {
            (_, Content::Null) => base.content.clone(),
            // One file, included by two routes.
            (Content::Map(a), Content::Map(b)) if Arc::ptr_eq(a, b) => over.content.clone(),
            (Content::Map(_), Content::Map(_)) if path == "logging" && drivers_differ(base, over) => {
                return over.clone();
            }
            (Content::Map(_), Content::Map(_)) => self.merge_entries(base, over, path),
            (Content::List(earlier), Content::List(later)) => {
                self.copied += earlier.len();
                Content::List(earlier.iter().chain(later.iter()).cloned().collect())
            }
            _ => return over.clone(),
        };
        Node { place: base.place, tag: Tag::Merge, content }
    }

    fn merge_entries(&mut self, base: &Node, over: &Node, path: &str) -> Content {
        let mut entries: IndexMap<Arc<str>, Node> = base.written_entries().iter().cloned().collect();
        self.copied += entries.len();
        for (key, later) in over.written_entries() {
            let merged = match entries.get(key) {
                // There a key without a value means "from the environment", and replaces an earlier value.
                Some(_) if ASSIGNMENTS.contains(&path) => later.clone(),
                Some(earlier) if path.is_empty() => self.merge_at(earlier, later, key),
                Some(earlier) => self.merge_at(earlier, later, &format!("{path}.{key}")),
                None => later.clone(),
            };
            entries.insert(key.clone(), merged);
        }
        Content::Map(entries.into_iter().collect())
    }
}

fn drivers_differ(base: &Node, over: &Node) -> bool {
    base.str_at("driver").zip(over.str_at("driver")).is_some_and(|(earlier, later)| earlier != later)
}

/// A definition whose tags have done their work, so that they do not act again on what it is lent to.
pub fn untagged(node: &Node) -> Node {
    fn has_tags(node: &Node) -> bool {
        node.tag != Tag::Merge || node.written_entries().iter().any(|(_, inner)| has_tags(inner))
    }
    let content = if node.is_map() && has_tags(node) {
        Content::Map(node.entries().map(|(key, inner)| (key.clone(), untagged(inner))).collect())
    } else {
        node.content.clone()
    };
    Node { place: node.place, tag: Tag::Merge, content }
}

/// The entries of `volumes`. Of two at one place in the container, the later stands.
pub fn mounts(service: &Node) -> impl Iterator<Item = (Mount<'_>, &Node)> {
    let all = service.items_at("volumes").iter().filter_map(|entry| Some((Mount::of(entry)?, entry)));
    let by_target = all.map(|(mount, entry)| (mount.target.trim_end_matches('/'), (mount, entry)));
    by_target.collect::<IndexMap<_, _>>().into_values()
}

/// The names in a list of `secrets` or `configs`. Of two with one target, the later stands.
pub fn granted<'a>(entries: &'a [Node], folder: &str) -> impl Iterator<Item = (&'a str, &'a Node)> + use<'a> {
    let by_target = entries.iter().filter_map(|entry| {
        let source = entry.as_str().or_else(|| entry.str_at("source"))?;
        let target = entry.str_at("target").map_or_else(|| format!("{folder}/{source}"), str::to_owned);
        Some((target, (source, entry)))
    });
    by_target.collect::<IndexMap<_, _>>().into_values()
}
