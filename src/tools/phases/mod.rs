//! The `phases` toolset, and `sync_docs`.

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![]
}
