//! Regular expressions and globs as fields of a typed table, so that a bad one is a mistake at its line.

use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::util::captures::Captures;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::error::{Code, Error, Result};
use crate::pattern::{Globs, Pattern};

/// A regular expression.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct TablePattern(Pattern, #[serde(skip)] OnceLock<Option<Pattern>>);

/// One match, with its groups.
pub struct Groups<'a> {
    text: &'a str,
    pub whole: Range<usize>,
    captures: Captures,
}

impl<'a> Groups<'a> {
    /// The first that took part.
    pub fn first(&self) -> Option<&'a str> {
        Some(&self.text[self.captures.iter().skip(1).flatten().next()?.range()])
    }

    /// Where a group starts, and its text.
    pub fn named(&self, name: &str) -> Option<(usize, &'a str)> {
        self.captures.get_group_by_name(name).map(|span| (span.start, &self.text[span.range()]))
    }
}

impl TryFrom<String> for TablePattern {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        Pattern::new(&source).map(|pattern| Self(pattern, OnceLock::new()))
    }
}

impl Serialize for TablePattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source().serialize(serializer)
    }
}

impl TablePattern {
    pub fn source(&self) -> &str {
        self.0.source()
    }

    /// `Pattern::new` has refused whatever could not be compiled.
    pub fn is_in(&self, text: &str) -> bool {
        self.0.is_match(text) == Ok(true)
    }

    pub fn is_all_of(&self, text: &str) -> bool {
        let anchored = self.1.get_or_init(|| Pattern::new(&format!(r"\A(?:{})\z", self.source())).ok());
        anchored.as_ref().is_some_and(|pattern| pattern.is_match(text) == Ok(true))
    }

    pub fn groups<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Groups<'a>> {
        let matches = self.0.find_all(text).into_iter().flatten();
        matches.filter_map(move |whole| {
            Some(Groups { text, captures: self.0.captures(text, whole.start).ok()?, whole })
        })
    }

    /// Of the first match, the first group that took part, or else empty text.
    pub fn capture<'a>(&'a self, text: &'a str) -> Option<&'a str> {
        self.groups(text).next().map(|groups| groups.first().unwrap_or_default())
    }

    pub fn matches<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.find_all(text).into_iter().flatten().map(|whole| &text[whole])
    }

    /// For each match, the first group that took part in it, or else the whole.
    pub fn captured<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.spans(text).map(|(_, group)| &text[group])
    }

    /// Where each match is, and where what `captured` gives for it is.
    pub fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        self.0.find_all(text).into_iter().flatten().map(|whole| {
            let groups = self.0.captures(text, whole.start).ok();
            let first = groups.and_then(|groups| groups.iter().skip(1).flatten().next());
            (whole.clone(), first.map_or(whole, |span| span.range()))
        })
    }

    /// For each match, the groups of these names.
    pub fn named<'a, const N: usize>(
        &'a self,
        text: &'a str,
        names: [&'a str; N],
    ) -> impl Iterator<Item = [Option<&'a str>; N]> {
        self.groups(text).map(move |groups| names.map(|name| Some(groups.named(name)?.1)))
    }

    pub fn has_group(&self, name: &str) -> bool {
        self.0.group_names().iter().any(|group| group == name)
    }
}

/// Globs of paths.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct TableGlobs {
    pub written: Vec<String>,
    pub globs: Globs,
}

impl TryFrom<Vec<String>> for TableGlobs {
    type Error = String;

    fn try_from(written: Vec<String>) -> Result<Self, String> {
        Ok(Self { globs: Globs::new(&written)?, written })
    }
}

/// Globs that apply below a folder, given as `prefix`, whatever is in its name.
pub fn below<S: AsRef<str>>(prefix: &str, globs: impl IntoIterator<Item = S>) -> Vec<String> {
    let folder = globset::escape(&prefix.replace('\\', r"\\"));
    globs.into_iter().map(|glob| format!("./{folder}{}", glob.as_ref())).collect()
}

pub fn invalid(cause: String) -> Error {
    Error::new(Code::INVALID_CONFIG, cause)
}
