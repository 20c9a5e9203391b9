//! Regular expressions and globs as overseer reads them, everywhere a user writes one.

mod globs;
mod needles;
mod scanner;
mod search;

pub use globs::{Extent, Globs, is_glob};
use regex_syntax::hir::Hir;
pub use scanner::{Scanner, Sighting};
pub use search::Pattern;

/// The most memory that one compiled pattern may take.
pub const MAX_REGEX_BYTES: usize = 16 << 20;

fn too_big() -> String {
    let limit = MAX_REGEX_BYTES >> 20;
    format!(
        "the pattern would take more than the limit of {limit} MiB; use smaller counts, or ASCII classes such as [a-z]"
    )
}

/// Checks a pattern's syntax, at a fraction of the cost of compiling it. `^` and `$` work per line, with CRLF too.
pub fn parse_regex(pattern: &str) -> Result<Hir, String> {
    regex_syntax::ParserBuilder::new().multi_line(true).crlf(true).build().parse(pattern).map_err(|error| {
        let (cause, offset) = match &error {
            regex_syntax::Error::Parse(error) => (error.kind().to_string(), error.span().start.offset),
            regex_syntax::Error::Translate(error) => (error.kind().to_string(), error.span().start.offset),
            other => (other.to_string(), 0),
        };
        format!("invalid regular expression: {cause}, at `{}`", crate::text::shorten(&pattern[offset..], 30))
    })
}
