//! Source text without what only looks like code, so that a pattern finds nothing in a comment or a quotation.

use crate::code::{Language, SourceFile};
use crate::text;

/// Java's grammar knows the comments and strings of the other languages with braces well enough.
fn parse(path: &str, source: &str) -> Option<SourceFile> {
    let stand_in = match text::extension(path) {
        "sh" | "tf" => Language::Ruby,
        _ => Language::Java,
    };
    SourceFile::parse(Language::of_path(path).unwrap_or(stand_in), source).ok()
}

pub fn has_only_comments(path: &str, source: &str) -> bool {
    parse(path, source).is_some_and(|file| file.has_only_comments())
}

/// Comments and strings of several lines become spaces, as do the quotation marks inside a string.
/// A file too large to parse is generated, and gives nothing.
pub fn live(path: &str, source: &str) -> String {
    let Some(file) = parse(path, source) else { return String::new() };
    let (mut bytes, mut done) = (source.as_bytes().to_vec(), 0);
    let is_quote = |byte: &u8| b"\"'`".contains(byte);
    for node in file.root().dfs() {
        let (kind, range) = (node.kind(), node.range());
        let is_string =
            kind.contains("string") || ["heredoc_body", "heredoc", "nowdoc", "text_block"].contains(&&*kind);
        if range.start < done || !is_string && !kind.ends_with("comment") {
            continue;
        }
        done = range.end;
        let span = &mut bytes[range];
        if !is_string || span.contains(&b'\n') {
            span.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        } else if let (Some(open), Some(close)) =
            (span.iter().position(is_quote), span.iter().rposition(is_quote))
        {
            span[open..close].iter_mut().skip(1).filter(|byte| is_quote(byte)).for_each(|byte| *byte = b' ');
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
