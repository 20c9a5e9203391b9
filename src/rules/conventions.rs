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

/// Each `conventions.a.b` in a user's rules and facts, as its keys, with the text that holds it.
fn references(catalog: &Catalog) -> Vec<(Vec<&str>, Origin)> {
    fn gather<'a>(tree: &'a Tree, origin: Origin, all: &mut Vec<(Vec<&'a str>, Origin)>) {
        match tree {
            Tree::String(text) => {
                for rest in text.split("conventions.").skip(1) {
                    let end =
                        rest.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(rest.len());
                    all.push((rest[..end].split('.').collect(), origin.clone()));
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
    let read: BTreeSet<&[&str]> =
        references.iter().flat_map(|(keys, _)| (1..=keys.len()).map(|end| &keys[..end])).collect();
    let pointer = |keys: &[&str]| {
        keys.iter().fold("/conventions".to_owned(), |parent, key| config::pointer(&parent, key))
    };
    let is_set = |keys: &[&str]| {
        catalog.config.settings_files().iter().any(|file| file.tree.pointer(&pointer(keys)).is_some())
    };
    let slip = |(keys, origin): &(Vec<&str>, Origin)| {
        let missing = (0..keys.len()).find(|&last| !is_set(&keys[..=last]))?;
        let (parent, key) = (&keys[..missing], keys[missing]);
        let is_read = |other: &str| read.contains([parent, &[other]].concat().as_slice());
        let is_slip = |other: &&String| {
            let edits =
                strsim::damerau_levenshtein(&key.to_lowercase(), &other.to_lowercase().replace('-', "_"));
            edits <= max_edits(key) && (!is_read(other) || edits == 1 && stem(key) != stem(other))
        };
        let (file, other) = users_files().find_map(|file| {
            Some((file, file.tree.pointer(&pointer(parent))?.as_object()?.keys().find(is_slip)?))
        })?;
        let line = file.line(&config::pointer(&pointer(parent), other));
        let mistake = Mistake::new("", format!("no layer sets `conventions.{}`", keys[..=missing].join(".")))
            .with_help(format!("{}:{line} sets `{other}`; spell the two alike, or set both", file.name));
        Some(origin.report(mistake))
    };
    references.iter().filter_map(slip).collect()
}
