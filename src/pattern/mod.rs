//! Regular expressions and globs as overseer reads them, everywhere a user writes one.

mod accents;
mod alternatives;
mod code_owners;
mod glob_index;
mod globs;
mod needles;
mod probe;
mod scanner;
mod search;
mod searchers;
mod wildcards;

pub use alternatives::{Extent, is_glob};
pub use code_owners::{CodeOwners, Forge, Ownership};
pub use glob_index::GlobIndex;
pub use globs::Globs;
use regex_syntax::hir::Hir;
pub use scanner::{Candidates, Scanner};
pub use search::Pattern;

/// The most memory that one compiled pattern may take.
pub const MAX_REGEX_BYTES: usize = 16 << 20;

const MAX_GROUPS: usize = 100;

fn too_big() -> String {
    let limit = MAX_REGEX_BYTES >> 20;
    format!(
        "the pattern would take more than the limit of {limit} MiB; use smaller counts, or ASCII classes such as [a-z]"
    )
}

/// Checks a pattern's syntax, at a fraction of the cost of compiling it. `^` and `$` work per line, with CRLF too.
pub fn parse_regex(pattern: &str) -> Result<Hir, String> {
    refuse_sprawl(pattern)?;
    let pattern = &*accents::in_either_form(pattern);
    let parsed = regex_syntax::ParserBuilder::new()
        .multi_line(true)
        .crlf(true)
        .build()
        .parse(pattern)
        .map_err(|error| {
            let (cause, offset) = match &error {
                regex_syntax::Error::Parse(error) => (error.kind().to_string(), error.span().start.offset),
                regex_syntax::Error::Translate(error) => {
                    (error.kind().to_string(), error.span().start.offset)
                }
                other => (other.to_string(), 0),
            };
            format!(
                "invalid regular expression: {cause}, at `{}`",
                crate::text::shorten(&pattern[offset..], 30)
            )
        })?;
    // Each group holds a copy of what it matched.
    if parsed.properties().explicit_captures_len() > MAX_GROUPS {
        return Err(format!(
            "the pattern has more than the limit of {MAX_GROUPS} groups; write `(?:...)` for one that is not read"
        ));
    }
    Ok(parsed)
}

/// Reading a pattern takes hundreds of bytes for a character, and thousands for a Unicode class.
fn refuse_sprawl(pattern: &str) -> Result<(), String> {
    const MAX_KIB: usize = 128;
    const MAX_CLASSES: usize = 4_000;
    if pattern.len() > MAX_KIB << 10 {
        return Err(format!("the pattern is longer than the limit of {MAX_KIB} KiB"));
    }
    let classes =
        pattern.as_bytes().windows(2).filter(|pair| matches!(pair, [b'\\', b'w' | b'W' | b'p' | b'P']));
    if classes.count() > MAX_CLASSES { Err(too_big()) } else { Ok(()) }
}
