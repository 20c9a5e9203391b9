//! Tools for local repositories, notes and plugins.

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![]
}

pub fn plugin_tools(_host: &super::Host) -> Vec<Entry> {
    vec![]
}
