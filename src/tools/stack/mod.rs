//! Tools that build on a repository's detected stack.

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![]
}
