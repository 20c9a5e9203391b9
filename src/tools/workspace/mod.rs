//! Tools for services, commands and the journal.

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![]
}
