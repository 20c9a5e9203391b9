//! The files that expressions ask for by name, as in `load("package.json")`.

use super::vocabulary::{self, Sees};
use crate::repo::RepoPath;

#[derive(Debug, Clone, Default)]
pub struct FileReads {
    pub named: Vec<String>,
    /// Some path is worked out when the expression runs, so it could be any.
    pub has_computed_path: bool,
}

impl FileReads {
    pub fn of(source: &str) -> Self {
        let mut reads = Self::default();
        reads.add(source);
        reads
    }

    /// Whatever only looks like such a call counts as a computed path, which is safe.
    pub(super) fn add(&mut self, source: &str) {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        for (function, _) in vocabulary::FUNCTIONS.iter().filter(|(_, sees)| matches!(sees, Sees::Argument)) {
            for (at, _) in source.match_indices(function) {
                let after = &source[at + function.len()..];
                if source[..at].ends_with(is_in_name) || after.starts_with(is_in_name) {
                    continue;
                }
                match literal_argument(after) {
                    Some(path) => self.named.push(path.to_string()),
                    None => self.has_computed_path = true,
                }
            }
        }
    }
}

fn literal_argument(call: &str) -> Option<RepoPath> {
    let arguments = call.strip_prefix('(')?.trim_start();
    let quote = arguments.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    let (path, rest) = arguments[1..].split_once(quote)?;
    if path.contains('\\') || !rest.trim_start().starts_with([')', ',']) {
        None
    } else {
        RepoPath::new(path).ok()
    }
}
