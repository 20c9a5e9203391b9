//! Tools that run and explain rules.

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![]
}
