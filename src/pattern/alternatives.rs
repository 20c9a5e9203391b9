//! Globs without braces. Most are a literal start and end around one wildcard, and are matched as such.
//! globset compiles those with classes or escapes, and only once a path has come close.

use std::sync::OnceLock;

use globset::{Glob, GlobBuilder, GlobMatcher};
use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use super::wildcards;
use crate::text;

pub fn is_glob(text: &str) -> bool {
    text.contains(['*', '?', '[', '{', '\\'])
}

/// The part of a tree in which a glob can match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent<'a> {
    Below(&'a str),
    ChildrenOf(&'a str),
    Exact(&'a str),
}

/// Globs of which any may match, arranged so that a path is tried against few.
#[derive(Debug, Default)]
pub(super) struct Alternatives {
    pub all: Vec<Alternative>,
    /// The names in those of the form `**/NAME/**`.
    folders: FxHashSet<Box<[u8]>>,
    /// The positions of those with a literal end, in the order of its last byte in lower case.
    by_last_byte: Vec<(u8, usize)>,
    others: Vec<usize>,
}

impl Alternatives {
    pub fn new(all: Vec<Alternative>) -> Self {
        let mut list = Self::default();
        for (position, glob) in all.iter().enumerate() {
            match (glob.folder(), glob.end().last()) {
                (Some(name), _) => drop(list.folders.insert(name.into())),
                (None, Some(last)) => list.by_last_byte.push((last.to_ascii_lowercase(), position)),
                (None, None) => list.others.push(position),
            }
        }
        list.by_last_byte.sort_unstable();
        Self { all, ..list }
    }

    #[inline]
    pub fn matches(&self, path: &str) -> bool {
        let last = path.as_bytes().last().map_or(0, u8::to_ascii_lowercase);
        let from_last = &self.by_last_byte[self.by_last_byte.partition_point(|(byte, _)| *byte < last)..];
        let mut ending_alike = from_last.iter().take_while(|(byte, _)| *byte == last);
        ending_alike.any(|&(_, position)| self.all[position].matches(path))
            || self.others.iter().any(|&position| self.all[position].matches(path))
            || !self.folders.is_empty()
                && path
                    .as_bytes()
                    .rsplit(|&byte| byte == b'/')
                    .skip(1)
                    .any(|name| self.folders.contains(name))
    }
}

/// One glob without braces.
#[derive(Debug)]
pub(super) struct Alternative {
    pub text: String,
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
    pub fn new(text: String, folded: bool) -> Result<Self, String> {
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

    pub fn may_match_below(&self, dir: &str) -> bool {
        let start = if matches!(self.middle, Middle::Nothing) { self.end() } else { self.start() };
        let shared = start.len().min(dir.len());
        let slashes = |text: &str| text.bytes().filter(|&byte| byte == b'/').count();
        self.same(&start[..shared], &dir.as_bytes()[..shared])
            && start.get(dir.len()).is_none_or(|&next| next == b'/')
            && (self.text.contains("**") || slashes(&self.text) > slashes(dir))
    }

    pub fn covers(&self, dir: &str) -> bool {
        let ends_open = self.text.ends_with("/**")
            || self.text.ends_with("/**/*")
            || matches!(self.text.as_str(), "**" | "**/*");
        ends_open && self.matches(&format!("{dir}/\0"))
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.middle, Middle::Nothing)
    }

    /// `NAME`, if it is `**/NAME/**`.
    fn folder(&self) -> Option<&[u8]> {
        let Middle::Through(finder) = &self.middle else { return None };
        let name = finder.needle().strip_prefix(b"/")?.strip_suffix(b"/")?;
        (self.start == 0 && !name.contains(&b'/')).then_some(name)
    }

    pub fn extent(&self) -> Extent<'_> {
        let dir = if self.folded { "" } else { text::dir_name(&self.text[..self.start]) };
        let rest = self.text[dir.len()..].trim_start_matches('/');
        match self.middle {
            Middle::Nothing if !self.folded => Extent::Exact(&self.text),
            _ if rest.contains('/') || rest.contains("**") => Extent::Below(dir),
            _ => Extent::ChildrenOf(dir),
        }
    }
}
