//! The differences between two spellings that do not make them different words.

use crate::text::one_line;

/// Without letter case, backticks, odd spacing or a final full stop.
pub fn folded(text: &str) -> String {
    bare(text).to_lowercase()
}

/// The same, but with letter case.
pub fn bare(text: &str) -> String {
    let mut bare = one_line(&plain_hyphens(text).replace('`', ""));
    bare.truncate(bare.trim_end_matches('.').len());
    bare
}

/// Word processors and assistants write hyphens that no file name has.
pub fn plain_hyphens(text: &str) -> String {
    text.replace(['\u{2010}', '\u{2011}'], "-")
}

/// A text as a code span in a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", text.replace('`', ""))
}
