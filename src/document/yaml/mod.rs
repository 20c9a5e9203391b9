//! YAML. `tree` is the fast reader; `outline` is the one that knows positions.

mod outline;
mod tree;

use rustc_hash::FxHashSet;

pub use outline::outline;

use super::node::Node;
use super::{SyntaxError, Tree, range_in};

const MERGE_KEY: &str = "<<";
const BAD_MERGE: &str = "`<<` takes a map or a list of maps";

/// yaml_serde scans a whole document before it checks depth, in time quadratic in the depth of brackets.
const MAX_UNCHECKED_BRACKETS: usize = 8_000;

/// What becomes of a custom tag such as `!reset`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tags {
    Dropped,
    Kept,
}

pub fn parse(text: &str, tags: Tags) -> Result<Vec<Tree>, SyntaxError> {
    if text.len() > MAX_UNCHECKED_BRACKETS
        && memchr::memchr2_iter(b'[', b'{', text.as_bytes()).count() > MAX_UNCHECKED_BRACKETS
        && let Some(mistake) = outline(text, tags).mistake
    {
        return Err(mistake);
    }
    // yaml_serde numbers anchors by how many names it has seen, so once a name is used again its
    // aliases can lead to another anchor's node.
    let Some(reused) = reused_anchor(text) else { return tree::parse(text, tags) };
    let outline = outline::exact_outline(text, tags);
    if outline.mistake.is_none() {
        return Ok(outline.documents.into_iter().map(Node::into_tree).collect());
    }
    tree::parse(text, tags)?;
    let message = format!("the anchor `{reused}` is defined again; give each anchor its own name");
    Err(SyntaxError::new(range_in(text, reused).start, message))
}

/// Text such as `<&gpio 1>` looks like an anchor too, but seldom has an alias to match.
fn reused_anchor(text: &str) -> Option<&str> {
    let names = |sigil| {
        memchr::memchr_iter(sigil, text.as_bytes())
            .filter(|&at| at == 0 || b" \t\n[{,".contains(&text.as_bytes()[at - 1]))
            .filter_map(|at| text[at + 1..].split([' ', '\t', '\r', '\n', ',', '[', ']', '{', '}']).next())
            .filter(|name| !name.starts_with(['&', '*']))
    };
    let mut anchors = FxHashSet::default();
    let repeats: Vec<&str> = names(b'&').filter(|name| !name.is_empty() && !anchors.insert(*name)).collect();
    let aliases: FxHashSet<&str> = names(b'*').take_while(|_| !repeats.is_empty()).collect();
    repeats.first().copied().filter(|_| !aliases.is_disjoint(&anchors))
}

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
