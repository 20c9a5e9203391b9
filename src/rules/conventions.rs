//! `conventions` takes any key, so a slip in one would leave its rule with nothing to compare, and passing.

use std::collections::BTreeSet;

use super::catalog::Catalog;
use super::definition::Origin;
use crate::config::{self, Mistake};
use crate::document::Tree;
use crate::error::Problem;

/// A key is a slip for another if this many edits, or fewer, turn one into the other.
fn max_edits(key: &str) -> usize {
    match key.len() {
        0..4 => 0,
        4..8 => 1,
        _ => 2,
    }
}

/// `domain` and `domains`, or `tier1` and `tier2`, may well both be meant.
fn stem(key: &str) -> &str {
    key.trim_end_matches(|c: char| c == 's' || c.is_ascii_digit())
}

/// A `conventions.a.b` or `conventions["a"]` in a user's rule or fact.
struct Reference<'a> {
    keys: Vec<&'a str>,
    /// Something is looked up in it with `in`, and nothing says what to do where it is missing.
    is_bare_list: bool,
    /// The text that holds it.
    origin: Origin,
}

/// The keys that follow a name, and the text after them.
fn keys_of(mut rest: &str) -> (Vec<&str>, &str) {
    let mut keys = Vec::new();
    loop {
        let dotted = rest.strip_prefix('.').map(|name| {
            name.split_at(name.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(name.len()))
        });
        let quoted = || {
            let (key, later) = rest.strip_prefix('[')?.strip_prefix(['"', '\''])?.split_once(['"', '\''])?;
            Some((key, later.strip_prefix(']')?))
        };
        let Some((key, later)) = dotted.or_else(quoted).filter(|(key, _)| !key.is_empty()) else {
            return (keys, rest);
        };
        keys.push(key);
        rest = later;
    }
}

fn references(catalog: &Catalog) -> Vec<Reference<'_>> {
    fn gather<'a>(tree: &'a Tree, origin: Origin, all: &mut Vec<Reference<'a>>) {
        match tree {
            Tree::String(text) => {
                for (at, name) in text.match_indices("conventions") {
                    let (keys, after) = keys_of(&text[at + name.len()..]);
                    let is_bare_list = text[..at].ends_with(" in ") && !after.trim_start().starts_with('|');
                    all.extend((!keys.is_empty()).then(|| Reference {
                        keys,
                        is_bare_list,
                        origin: origin.clone(),
                    }));
                }
            }
            Tree::Array(items) => {
                items.iter().enumerate().for_each(|(index, item)| gather(item, origin.child(index), all))
            }
            Tree::Object(map) => {
                for (key, inner) in
                    map.iter().filter(|(key, _)| !matches!(key.as_str(), "examples" | "description"))
                {
                    gather(inner, origin.child(key), all);
                }
            }
            Tree::Null | Tree::Bool(_) | Tree::Number(_) => {}
        }
    }
    let mut all = Vec::new();
    for origin in catalog
        .definitions()
        .chain(catalog.fact_definitions())
        .flat_map(|(_, written)| written.live_changes())
    {
        gather(origin.tree(), origin.clone(), &mut all);
    }
    all
}

/// A rule may read a convention that only some repositories set. It is a slip where the key is missing, a user
/// has set one that is spelt nearly the same, and either nothing reads that one or only a letter differs.
pub(super) fn slips(catalog: &Catalog) -> Vec<Problem> {
    let users_files =
        || catalog.config.settings_files().iter().filter(|file| file.kind != config::LayerKind::BuiltIn);
    if users_files().all(|file| file.tree.get("conventions").is_none()) {
        return Vec::new();
    }
    let references = references(catalog);
    let read: BTreeSet<&[&str]> = references
        .iter()
        .flat_map(|Reference { keys, .. }| (1..=keys.len()).map(|end| &keys[..end]))
        .collect();
    let pointer = |keys: &[&str]| {
        keys.iter().fold("/conventions".to_owned(), |parent, key| config::pointer(&parent, key))
    };
    let is_set = |keys: &[&str]| {
        catalog.config.settings_files().iter().any(|file| file.tree.pointer(&pointer(keys)).is_some())
    };
    let slip = |Reference { keys, is_bare_list, origin }: &Reference| {
        let missing = (0..keys.len()).find(|&last| !is_set(&keys[..=last]))?;
        let (parent, key) = (&keys[..missing], keys[missing]);
        let is_read = |other: &str| read.contains([parent, &[other]].concat().as_slice());
        let is_slip = |other: &&String| {
            let edits =
                strsim::damerau_levenshtein(&key.to_lowercase(), &other.to_lowercase().replace('-', "_"));
            edits <= max_edits(key) && (!is_read(other) || edits == 1 && stem(key) != stem(other))
        };
        // However it is spelt, a list that its own layer sets and nothing reads is the one that was meant.
        let is_guarded = || references.iter().any(|other| other.keys == *keys && !other.is_bare_list);
        let is_meant = |rank: usize, (other, value): &(&String, &Tree)| {
            *is_bare_list
                && rank == origin.source.rank
                && value.is_array()
                && !is_read(other)
                && !is_guarded()
                && !is_named_elsewhere(catalog, other)
        };
        let (file, other) = users_files().find_map(|file| {
            let mut siblings = file.tree.pointer(&pointer(parent))?.as_object()?.iter();
            Some((file, siblings.find(|sibling| is_slip(&sibling.0) || is_meant(file.rank, sibling))?.0))
        })?;
        let line = file.line(&config::pointer(&pointer(parent), other));
        let mistake = Mistake::new("", format!("no layer sets `conventions.{}`", keys[..=missing].join(".")))
            .with_help(format!("{}:{line} sets `{other}`; spell the two alike, or set both", file.name));
        Some(origin.report(mistake))
    };
    references.iter().filter_map(slip).collect()
}

/// Whether a template or a built-in rule may read the key.
fn is_named_elsewhere(catalog: &Catalog, key: &str) -> bool {
    let templates = &catalog.config.templates;
    let own = templates
        .names()
        .into_iter()
        .filter_map(|name| templates.source_of(name))
        .any(|own| own.text.contains(key));
    let dotted = format!("conventions.{key}");
    own || catalog
        .config
        .rule_files()
        .any(|file| file.kind == config::LayerKind::BuiltIn && file.text.contains(&dotted))
}
