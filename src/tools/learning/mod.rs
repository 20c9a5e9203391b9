//! The `learning` toolset.

use super::Entry;

pub fn tools() -> Vec<Entry> {
    vec![]
}

pub const RESOURCES: &[super::Resource] = &[];

pub const PROMPTS: &[super::Prompt] = &[];
