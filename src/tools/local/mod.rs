//! Tools for local repositories, notes and plugins.

mod notes;
mod plugins;
mod repos;

pub use plugins::{installed_plugins, plugin_tools};

use super::Entry;

const LISTED_WARNINGS: usize = 5;

pub fn tools() -> Vec<Entry> {
    vec![Entry::of::<repos::ReposStatus>(), Entry::of::<notes::NoteSearch>()]
}

fn abridged(mut warnings: Vec<String>) -> Vec<String> {
    if warnings.len() > LISTED_WARNINGS {
        let left_out = warnings.drain(LISTED_WARNINGS..).len();
        warnings.push(format!("and {left_out} more"));
    }
    warnings
}
