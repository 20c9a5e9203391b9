//! The `phases` toolset, and `sync_docs`.

mod status;

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![Entry::of::<status::Status>()]
}
