//! Regular expressions and globs as overseer reads them, everywhere a user writes one.

use globset::{Candidate, Glob, GlobBuilder, GlobSet, GlobSetBuilder};
use regex_syntax::hir::Hir;

/// The most memory that one compiled pattern may take.
pub const MAX_REGEX_BYTES: usize = 16 << 20;

/// `^` and `$` work per line, with CRLF too.
pub fn regex(pattern: &str) -> Result<regex::Regex, String> {
    let built =
        regex::RegexBuilder::new(pattern).multi_line(true).crlf(true).size_limit(MAX_REGEX_BYTES).build();
    built.map_err(|error| parse_regex(pattern).err().unwrap_or_else(|| too_big(&error)))
}

pub fn too_big(cause: &dyn std::error::Error) -> String {
    format!("the pattern is too big ({cause}); use smaller counts, or ASCII classes such as [a-z]")
}

/// Checks a pattern's syntax, at a fraction of the cost of compiling it.
pub fn parse_regex(pattern: &str) -> Result<Hir, String> {
    let parsed =
        regex_syntax::ParserBuilder::new().multi_line(true).crlf(true).utf8(false).build().parse(pattern);
    parsed.map_err(|error| {
        let (cause, offset) = match &error {
            regex_syntax::Error::Parse(error) => (error.kind().to_string(), error.span().start.offset),
            regex_syntax::Error::Translate(error) => (error.kind().to_string(), error.span().start.offset),
            other => (other.to_string(), 0),
        };
        format!("invalid regular expression: {cause}, at `{}`", crate::text::shorten(&pattern[offset..], 30))
    })
}

/// Relative to the root; `*` stops at `/`; dotfiles match; a final `/` means everything below.
pub fn glob(pattern: &str) -> Result<Glob, String> {
    let pattern = normal_glob(pattern);
    let built = GlobBuilder::new(&pattern)
        .literal_separator(true)
        .empty_alternates(true)
        .backslash_escape(true)
        .build();
    built.map_err(|error| format!("invalid glob `{pattern}`: {}", error.kind()))
}

pub fn normal_glob(pattern: &str) -> String {
    let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
    if pattern.ends_with('/') { format!("{pattern}**") } else { pattern.to_owned() }
}

pub fn is_glob(text: &str) -> bool {
    text.contains(['*', '?', '[', '{', '\\'])
}

/// A list of globs, in which those that start with `!` take paths away from the rest.
#[derive(Debug, Clone)]
pub struct Globs {
    wanted: GlobSet,
    unwanted: GlobSet,
}

impl Globs {
    pub fn new<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>) -> Result<Self, String> {
        let (mut wanted, mut unwanted) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        for pattern in patterns {
            match pattern.as_ref().strip_prefix('!') {
                Some(negated) => unwanted.add(glob(negated)?),
                None => wanted.add(glob(pattern.as_ref())?),
            };
        }
        let build = |builder: GlobSetBuilder| builder.build().map_err(|error| error.to_string());
        Ok(Self { wanted: build(wanted)?, unwanted: build(unwanted)? })
    }

    pub fn matches(&self, path: &str) -> bool {
        let path = Candidate::new(path);
        self.wanted.is_match_candidate(&path) && !self.unwanted.is_match_candidate(&path)
    }
}
