//! Lets an uninstall give back the exact bytes that an install found.
//!
//! Removing an entry cannot tell whether its emptied parent, or the file, was there before, nor
//! how a line was laid out before it grew. So an install records the text that it replaced.

use serde::{Deserialize, Serialize};

use crate::text;

#[derive(Serialize, Deserialize)]
pub struct Undo {
    /// The digest of the text that the install left. Any later edit voids the record.
    installed: String,
    /// How many bytes the install left alone at each end.
    kept: (usize, usize),
    /// What stood between them, or `None` if there was no file.
    replaced: Option<String>,
    /// How many folders were made for the file.
    #[serde(default)]
    pub made_folders: usize,
}

impl Undo {
    pub fn between(original: Option<&str>, installed: &str, made_folders: usize) -> Self {
        fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).map(|(same, _)| same.len_utf8()).sum()
        }
        let before = original.unwrap_or_default();
        let head = shared(before.chars(), installed.chars());
        let tail = shared(before[head..].chars().rev(), installed[head..].chars().rev());
        Self {
            installed: text::sha256(installed.as_bytes()),
            kept: (head, tail),
            replaced: original.map(|text| text[head..text.len() - tail].to_owned()),
            made_folders,
        }
    }

    /// The file as it was before the install, if `current` is still what the install left.
    pub fn original(&self, current: &str) -> Option<Option<String>> {
        if text::sha256(current.as_bytes()) != self.installed {
            return None;
        }
        let (head, tail) =
            (current.get(..self.kept.0)?, current.get(current.len().checked_sub(self.kept.1)?..)?);
        Some(self.replaced.as_ref().map(|middle| [head, middle, tail].concat()))
    }
}
