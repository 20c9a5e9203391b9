//! YAML. `tree` is the fast reader; `outline` is the one that knows positions.

mod outline;
mod tree;

use rustc_hash::FxHashSet;

pub use outline::outline;

use super::node::Node;
use super::{SyntaxError, Tree};

const MERGE_KEY: &str = "<<";

/// What becomes of a custom tag such as `!reset`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tags {
    Dropped,
    Kept,
}

pub fn parse(text: &str, tags: Tags) -> Result<Vec<Tree>, SyntaxError> {
    // yaml_serde numbers anchors by how many names it has seen, so once a name is used again its
    // aliases can lead to another anchor's node.
    if may_reuse_an_anchor(text) {
        let outline = outline(text, tags);
        if outline.is_exact && outline.has_aliases {
            return Ok(outline.documents.into_iter().map(Node::into_tree).collect());
        }
    }
    tree::parse(text, tags)
}

fn may_reuse_an_anchor(text: &str) -> bool {
    let mut seen = FxHashSet::default();
    let starts_word = |&at: &usize| at == 0 || b" \t\n[{,".contains(&text.as_bytes()[at - 1]);
    memchr::memchr_iter(b'&', text.as_bytes())
        .filter(starts_word)
        .filter_map(|at| text[at + 1..].split([' ', '\t', '\r', '\n', ',', '[', '{', '&']).next())
        .filter(|name| !name.is_empty() && seen.replace(*name).is_some())
        .take(MAX_SUSPECTS + 1)
        .enumerate()
        .any(|(index, name)| index == MAX_SUSPECTS || text.contains(&format!("*{name}")))
}

/// Text such as `<&gpio 1>` looks like an anchor. A few such names are cleared by having no alias.
const MAX_SUSPECTS: usize = 64;

/// Bounds what aliases may expand to, in approximate bytes of tree.
struct Budget(usize);

impl Budget {
    const NODE: usize = 32;
    const EXCEEDED: &str = "aliases expand to too much data; use fewer of them";

    fn for_text(text: &str) -> Self {
        Self(text.len() * Self::NODE + (16 << 20))
    }

    /// Pays for one node that holds so many bytes of text.
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.0 = self.0.checked_sub(Self::NODE + bytes)?;
        Some(())
    }
}
