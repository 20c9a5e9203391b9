//! Lists of globs. Most globs are a literal start and end around one wildcard, and are matched as
//! such. globset compiles those with classes or escapes, and only once a path has come close.

use std::sync::{Arc, OnceLock};

use globset::{Glob, GlobBuilder, GlobMatcher};
use memchr::memmem::Finder;

use super::{accents, wildcards};
use crate::text;

/// What one glob's braces may expand to.
const MAX_ALTERNATIVES: usize = 4096;
const MAX_GLOB_BYTES: usize = 4096;
/// What a whole list may take.
const MAX_LIST_MIB: usize = 32;

pub fn is_glob(text: &str) -> bool {
    text.contains(['*', '?', '[', '{', '\\'])
}

/// Globs relative to the root: `*` stops at `/`, dotfiles match, and a final `/` means all below.
/// One that starts with `!` takes paths away from the rest; `(?i)` first ignores letter case.
#[derive(Debug, Clone, Default)]
pub struct Globs {
    wanted: Arc<[Alternative]>,
    unwanted: Arc<[Alternative]>,
    /// One bit for each byte that a wanted path can end with.
    last_bytes: [u64; 4],
}

/// The part of a tree in which a glob can match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent<'a> {
    Below(&'a str),
    ChildrenOf(&'a str),
    Exact(&'a str),
}

impl Globs {
    pub fn new<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>) -> Result<Self, String> {
        Self::build(patterns, false)
    }

    /// Globs in which one that names a directory also matches everything below it.
    pub fn covering<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>) -> Result<Self, String> {
        Self::build(patterns, true)
    }

    fn build<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>, covering: bool) -> Result<Self, String> {
        let (mut wanted, mut unwanted, mut bytes) = (Vec::new(), Vec::new(), 0);
        for pattern in patterns {
            let written = pattern.as_ref();
            let (list, rest) = match written.strip_prefix('!') {
                Some(rest) => (&mut unwanted, rest),
                None => (&mut wanted, written),
            };
            let (folded, rest) = rest.strip_prefix("(?i)").map_or((false, rest), |rest| (true, rest));
            let invalid = |cause: String| format!("invalid glob `{}`: {cause}", text::shorten(written, 80));
            for glob in expand(rest).map_err(invalid)?.into_iter().flat_map(accents::spellings) {
                bytes += size_of::<Alternative>() + 2 * glob.len();
                if bytes > MAX_LIST_MIB << 20 {
                    return Err(format!("the globs would take more than the limit of {MAX_LIST_MIB} MiB"));
                }
                let glob = glob.trim_start_matches("./").trim_start_matches('/');
                let glob = if glob.ends_with('/') { format!("{glob}**") } else { glob.to_owned() };
                // As in GitHub's path filters, `**.py` reaches into directories.
                let deep = |part: &str| {
                    part.strip_prefix("**")
                        .filter(|rest| !rest.is_empty())
                        .map_or(part.to_owned(), |rest| format!("**/*{rest}"))
                };
                let glob = glob.split('/').map(deep).collect::<Vec<_>>().join("/");
                if covering && !glob.ends_with("**") && !glob.ends_with("**/*") {
                    list.push(Alternative::new(format!("{glob}/**"), folded).map_err(invalid)?);
                }
                list.push(Alternative::new(glob, folded).map_err(invalid)?);
            }
        }
        let mut globs = Self { wanted: wanted.into(), unwanted: unwanted.into(), last_bytes: [0; 4] };
        for alternative in globs.wanted.iter() {
            let Some(&last) = alternative.end().last() else {
                globs.last_bytes = [u64::MAX; 4];
                break;
            };
            for byte in [last.to_ascii_lowercase(), last.to_ascii_uppercase()] {
                globs.last_bytes[usize::from(byte / 64)] |= 1 << (byte % 64);
            }
        }
        Ok(globs)
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    /// Roughly the bytes that they take.
    pub fn size(&self) -> usize {
        self.wanted.iter().chain(&*self.unwanted).map(|glob| size_of_val(glob) + 2 * glob.text.len()).sum()
    }

    #[inline]
    pub fn matches(&self, path: &str) -> bool {
        let last = path.as_bytes().last().copied().unwrap_or_default();
        self.last_bytes[usize::from(last / 64)] >> (last % 64) & 1 == 1
            && self.wanted.iter().any(|glob| glob.matches(path))
            && !self.unwanted.iter().any(|glob| glob.matches(path))
    }

    /// False only if nothing below the directory can match.
    pub fn may_match_below(&self, dir: &str) -> bool {
        self.wanted.iter().any(|glob| glob.may_match_below(dir))
            && !self.unwanted.iter().any(|glob| glob.covers(dir))
    }

    /// True only if everything below the directory matches.
    pub fn covers(&self, dir: &str) -> bool {
        self.wanted.iter().any(|glob| glob.covers(dir))
            && !self.unwanted.iter().any(|glob| glob.may_match_below(dir))
    }

    pub fn extents(&self) -> Vec<Extent<'_>> {
        let mut extents: Vec<_> = self.wanted.iter().map(Alternative::extent).collect();
        extents.sort_unstable();
        extents.dedup();
        if extents.first() == Some(&Extent::Below("")) {
            extents.truncate(1);
        }
        extents
    }

    /// The first path that is spelt out in full.
    pub fn first_literal(&self) -> Option<&str> {
        self.wanted.iter().find(|glob| matches!(glob.middle, Middle::Nothing)).map(|glob| glob.text.as_str())
    }
}

/// One glob without braces.
#[derive(Debug)]
struct Alternative {
    text: String,
    /// The lengths of its literal start and end.
    start: usize,
    end: usize,
    middle: Middle,
    folded: bool,
}

#[derive(Debug)]
enum Middle {
    Nothing,
    /// `*`
    WithinName,
    /// `**/*`, or a final `**`
    Anything,
    /// `**/`
    Directories,
    /// `**/NAME/**`, holding `/NAME/`
    Through(Box<Finder<'static>>),
    /// Any other mix of `*`, `?` and `**`, holding its longest literal.
    Wildcards(Box<Finder<'static>>),
    Other(Box<Glob>, OnceLock<GlobMatcher>),
}

impl Alternative {
    fn new(text: String, folded: bool) -> Result<Self, String> {
        if text.split('/').any(|part| part == "..") {
            return Err("it leads outside the repository".to_owned());
        }
        let Some(start) = text.find(['*', '?', '[', '\\']) else {
            return Ok(Self { start: 0, end: text.len(), text, middle: Middle::Nothing, folded });
        };
        let is_plain = !text.contains(['[', '\\']);
        let mut middle_end = text.rfind(['*', '?']).filter(|_| is_plain).map_or(text.len(), |last| last + 1);
        let (wild, rest) = (&text[start..middle_end], &text[middle_end..]);
        let starts_name = start == 0 || text[..start].ends_with('/');
        let through = wild.strip_prefix("**").and_then(|inner| inner.strip_suffix("**"));
        let middle = match wild {
            "*" => Middle::WithinName,
            "**/*" if starts_name => Middle::Anything,
            "**" if starts_name && rest.is_empty() => Middle::Anything,
            "**" if starts_name && rest.starts_with('/') => {
                middle_end += 1;
                Middle::Directories
            }
            _ => match through.filter(|inner| {
                inner.len() > 2 && inner.starts_with('/') && inner.ends_with('/') && !is_glob(inner)
            }) {
                Some(inner) if starts_name && rest.is_empty() && !folded => {
                    Middle::Through(Box::new(Finder::new(inner).into_owned()))
                }
                _ if is_plain => {
                    let longest = wild.split(['*', '?', '/']).max_by_key(|literal| literal.len());
                    Middle::Wildcards(Box::new(
                        Finder::new(longest.filter(|_| !folded).unwrap_or_default()).into_owned(),
                    ))
                }
                _ => {
                    let glob = GlobBuilder::new(&text)
                        .literal_separator(true)
                        .backslash_escape(true)
                        .case_insensitive(folded)
                        .build();
                    Middle::Other(Box::new(glob.map_err(|error| error.kind().to_string())?), OnceLock::new())
                }
            },
        };
        Ok(Self { start, end: text.len() - middle_end, text, middle, folded })
    }

    fn start(&self) -> &[u8] {
        &self.text.as_bytes()[..self.start]
    }

    fn end(&self) -> &[u8] {
        &self.text.as_bytes()[self.text.len() - self.end..]
    }

    #[inline]
    fn same(&self, a: &[u8], b: &[u8]) -> bool {
        // These are a few bytes long and mostly differ at once, which a call to memcmp would dwarf.
        a.iter().rev().zip(b.iter().rev()).all(|(a, b)| a == b || self.folded && a.eq_ignore_ascii_case(b))
    }

    #[inline]
    fn matches(&self, path: &str) -> bool {
        let bytes = path.as_bytes();
        let Some(middle) = bytes.len().checked_sub(self.end).and_then(|end| bytes.get(self.start..end))
        else {
            return self.matches_overlapping(path);
        };
        if !self.same(&bytes[bytes.len() - self.end..], self.end())
            || !self.same(&bytes[..self.start], self.start())
        {
            return false;
        }
        match &self.middle {
            Middle::Nothing => middle.is_empty(),
            Middle::WithinName => !middle.contains(&b'/'),
            Middle::Anything => true,
            Middle::Directories => middle.last().is_none_or(|&last| last == b'/'),
            Middle::Through(name) => middle.starts_with(&name.needle()[1..]) || name.find(middle).is_some(),
            Middle::Wildcards(literal) => {
                literal.find(bytes).is_some() && wildcards::matches(&self.text, path, self.folded)
            }
            Middle::Other(glob, matcher) => matcher.get_or_init(|| glob.compile_matcher()).is_match(path),
        }
    }

    /// In `a/**/**/b`, the slash that ends the start is also the one that begins the end.
    fn matches_overlapping(&self, path: &str) -> bool {
        matches!(self.middle, Middle::Wildcards(_))
            && path.len() + 1 == self.start + self.end
            && wildcards::matches(&self.text, path, self.folded)
    }

    fn may_match_below(&self, dir: &str) -> bool {
        let start = if matches!(self.middle, Middle::Nothing) { self.end() } else { self.start() };
        let shared = start.len().min(dir.len());
        let slashes = |text: &str| text.bytes().filter(|&byte| byte == b'/').count();
        self.same(&start[..shared], &dir.as_bytes()[..shared])
            && start.get(dir.len()).is_none_or(|&next| next == b'/')
            && (self.text.contains("**") || slashes(&self.text) > slashes(dir))
    }

    fn covers(&self, dir: &str) -> bool {
        let ends_open = self.text.ends_with("/**")
            || self.text.ends_with("/**/*")
            || matches!(self.text.as_str(), "**" | "**/*");
        ends_open && self.matches(&format!("{dir}/\0"))
    }

    fn extent(&self) -> Extent<'_> {
        let dir = if self.folded { "" } else { text::dir_name(&self.text[..self.start]) };
        let rest = self.text[dir.len()..].trim_start_matches('/');
        match self.middle {
            Middle::Nothing if !self.folded => Extent::Exact(&self.text),
            _ if rest.contains('/') || rest.contains("**") => Extent::Below(dir),
            _ => Extent::ChildrenOf(dir),
        }
    }
}

/// Every choice of the alternatives in braces, in the order written.
fn expand(glob: &str) -> Result<Vec<String>, String> {
    if glob.len() > MAX_GLOB_BYTES {
        return Err(format!("it is longer than the limit of {MAX_GLOB_BYTES} bytes"));
    }
    let (mut pending, mut expanded) = (vec![glob.to_owned()], Vec::new());
    while let Some(glob) = pending.pop() {
        match first_braces(&glob)?.as_slice() {
            marks @ [open, .., close] => {
                let choices =
                    marks.windows(2).rev().map(|pair| glob[pair[0] + 1..pair[1]].trim_start_matches(' '));
                pending.extend(choices.map(|choice| [&glob[..*open], choice, &glob[close + 1..]].concat()));
            }
            _ => expanded.push(glob),
        }
        if expanded.len() > MAX_ALTERNATIVES {
            return Err(format!("its braces give more than the limit of {MAX_ALTERNATIVES} alternatives"));
        }
    }
    Ok(expanded)
}

/// The offsets of the first `{`, of the commas that belong to it, and of its `}`.
fn first_braces(glob: &str) -> Result<Vec<usize>, String> {
    let (mut marks, mut depth) = (Vec::new(), 0);
    let mut characters = glob.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            // A class's first character may be `]`.
            '[' => drop(characters.by_ref().skip(1).find(|&(_, inner)| inner == ']')),
            '{' => {
                depth += 1;
                marks.extend((depth == 1).then_some(at));
            }
            ',' if depth == 1 => marks.push(at),
            '}' if depth == 0 => return Err("`}` closes nothing; write `[}]` for the character".to_owned()),
            '}' if depth == 1 => return Ok([marks, vec![at]].concat()),
            '}' => depth -= 1,
            _ => {}
        }
    }
    if depth > 0 { Err("`{` is never closed; write `[{]` for the character".to_owned()) } else { Ok(marks) }
}
