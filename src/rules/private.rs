//! Facts that only their own file can name.
//!
//! A private fact is filed under its plain name unless another file has a fact of that name too. Then it gets
//! a key of its own, and its file's expressions are rewritten to use that key.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;

use super::definition::{Definition, Origin};
use crate::config::{LayerKind, Precedence, Source};
use crate::document::Tree;
use crate::text;

#[derive(Debug, Default)]
pub(super) struct SharedNames {
    /// For each name that several files use, the keys of the private facts that have it.
    keys: IndexMap<String, Vec<String>>,
}

type Facts = IndexMap<String, Definition>;

fn is_private(origin: &Origin) -> bool {
    origin.tree().get("private") == Some(&Tree::Bool(true))
}

impl Definition {
    pub fn is_private(&self) -> bool {
        is_private(&self.origins[0])
    }

    fn is_written_in(&self, file: &Arc<Source>) -> bool {
        self.origins.iter().any(|origin| Arc::ptr_eq(&origin.source, file))
    }

    /// The copies that `overseer eject` makes, of a whole file or of one fact, stand in for a private fact.
    fn is_changed_by(&self, name: &str, later: &Origin) -> bool {
        let file = text::stem(&later.source.name);
        let is_copy = is_private(later) && file == text::stem(&self.home().name)
            || file.strip_prefix("facts-") == Some(name);
        let gives_way = match later.source.precedence {
            Precedence::InOrder => false,
            Precedence::Outranked => self.origins.iter().any(|origin| origin.source.kind == LayerKind::User),
            Precedence::Superseded => true,
        };
        is_copy && !gives_way || !self.is_private() && !is_private(later)
    }
}

impl SharedNames {
    /// The key of the fact that a later file's definition changes or begins.
    pub fn key_for(&mut self, facts: &mut Facts, name: &str, later: &Origin) -> String {
        let known = self.keys.get(name).map_or(&[][..], Vec::as_slice).iter().map(String::as_str);
        if let Some(key) = known
            .chain([name])
            .find(|key| facts.get(*key).is_some_and(|fact| fact.is_changed_by(name, later)))
        {
            return key.to_owned();
        }
        if !facts.contains_key(name) && !self.keys.contains_key(name) {
            return name.to_owned();
        }
        let keys = self.keys.entry(name.to_owned()).or_default();
        let mut fresh_key = || {
            let key = format!("{name}__{}", keys.len() + 1);
            keys.push(key.clone());
            key
        };
        if facts.get(name).is_some_and(Definition::is_private)
            && let Some(earlier) = facts.shift_remove(name)
        {
            facts.insert(fresh_key(), earlier);
        }
        if is_private(later) { fresh_key() } else { name.to_owned() }
    }

    /// Where the built-in fact of this name is filed.
    pub fn built_in_key<'a>(&'a self, facts: &Facts, name: &'a str) -> &'a str {
        let is_built_in = |key: &&String| facts[*key].home().kind == LayerKind::BuiltIn;
        self.keys.get(name).and_then(|keys| keys.iter().find(is_built_in)).map_or(name, String::as_str)
    }

    /// Source in which each `facts.NAME` names the fact that its author meant: that of the file it is written
    /// in, else a public one, else that of a file which defines the same rule.
    pub fn qualify<'a>(&self, facts: &Facts, source: &'a str, files: &[&Arc<Source>]) -> Cow<'a, str> {
        if self.keys.is_empty() {
            return source.into();
        }
        let mut pieces = source.split("facts.");
        let mut qualified = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
            let (name, rest) = piece.split_at(piece.find(|c| !is_in_name(c)).unwrap_or(piece.len()));
            let reach = if facts.contains_key(name) { &files[..files.len().min(1)] } else { files };
            let private = reach.iter().find_map(|file| {
                self.keys.get(name)?.iter().find(|key| facts[*key].is_written_in(file)).map(String::as_str)
            });
            let is_member = qualified.ends_with(|c| is_in_name(c) || c == '.');
            qualified.extend(["facts.", if is_member { name } else { private.unwrap_or(name) }, rest]);
        }
        qualified.into()
    }
}

/// Whether an expression that is written in one of these files may name a fact.
pub(super) fn is_visible(fact: &Definition, files: &[&Arc<Source>]) -> bool {
    files.iter().any(|file| fact.is_written_in(file)) || !fact.is_private()
}
