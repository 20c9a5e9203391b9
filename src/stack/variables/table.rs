//! `facts.variable_table`: the ways in which code reads its environment. A row set to null is left out.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::code::{CodePattern, Language};
use crate::config::Mistake;
use crate::stack::OtherTables;
use crate::stack::table_pattern::{TableGlobs, TablePattern};

pub type Rows<T> = IndexMap<String, Option<T>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VariableTable {
    /// Lists of globs for files whose reads do not count.
    pub skipped: Rows<TableGlobs>,
    /// By language. Those of `javascript` serve TypeScript too.
    pub readers: IndexMap<LanguageKey, Rows<EnvReader>>,
    /// Files that hold pieces of code.
    pub embedded: Rows<Embedding>,
    /// Files in which variables are found by a regular expression.
    pub texts: Rows<TextReader>,
    /// Lists of globs for code that nothing here can read.
    pub unreadable: Rows<TableGlobs>,
    /// Signs that a file which could not be examined reads its environment.
    pub signs: Rows<TablePattern>,
    pub idioms: Idioms,
}

/// Read as text, since the path to a mistake stops at a key of any other kind.
#[derive(PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "Language")]
pub struct LanguageKey {
    written: String,
    language: Language,
}

impl TryFrom<String> for LanguageKey {
    type Error = serde_json::Error;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        Ok(Self { language: serde_json::from_value(written.as_str().into())?, written })
    }
}

/// One way to read a variable: calls of a function, or code of some shape.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EnvReader {
    /// All that comes before a call's arguments. The first is the name, and the second, or `default`, the fallback.
    pub call: Option<TablePattern>,
    /// The call's further arguments are no fallback.
    pub no_fallback: bool,
    /// The call has no argument for a name, and reads this variable.
    pub variable: Option<String>,
    /// ast-grep patterns. `$NAME` is an expression for the name, or `$KEY` the name itself; `$DEFAULT` is the fallback.
    pub code: Vec<CodePattern>,
    /// What the read gives when the variable is unset.
    pub unset: WhenUnset,
    /// Only upper-case names count, since the same code also reads other things.
    pub upper_only: bool,
    /// A settings library: what it says of a variable holds for plain reads of it in other files.
    pub declares: bool,
    /// The file must have a match.
    pub with: Option<TablePattern>,
    /// The file must have no match.
    pub without: Option<TablePattern>,
    /// `$OBJECT`, or what a `call` is made on, must be something that a group of one of these captures in the file.
    pub objects: Vec<TablePattern>,
    /// `objects` and `prefix` may be found in any file of the language.
    pub across_files: bool,
    /// So may `with` and `without`. Needs `across_files`.
    pub with_anywhere: bool,
    /// The code that is found must have a match. The next five look at that code too.
    pub only: Option<TablePattern>,
    /// Captures the name.
    pub name: Option<TablePattern>,
    /// Captures a name that stands alone, with no prefix or change of case.
    pub alias: Option<TablePattern>,
    /// A match makes the variable optional, and captures its default: as code, or as it stands in the group `text`.
    pub default: Option<TablePattern>,
    /// Failing that, a match makes it required.
    pub required: Option<TablePattern>,
    /// Failing that, a match makes it optional.
    pub optional: Option<TablePattern>,
    /// Captures the start of each name, in `$SCOPE` if the code has one and otherwise in the file.
    pub prefix: Option<TablePattern>,
    /// Captures, as `owner` and `prefix`, a further start for names in the type `$OWNER`.
    pub nesting: Option<TablePattern>,
    /// Goes after the prefix, and in place of each dot in the name.
    pub separator: String,
    /// The name also works without its prefix.
    pub prefix_optional: bool,
    pub case: Option<NameCase>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WhenUnset {
    /// Null or empty text. The code around the read decides whether the variable is required.
    #[default]
    Empty,
    /// An error, so it is required unless there is a fallback.
    Fails,
    /// Something that callers expect, so it is optional unless they stop on it.
    Expected,
    /// The code sets it.
    Sets,
    /// The code asks whether it is set.
    No,
    /// The code asks whether it is unset.
    Yes,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NameCase {
    Upper,
    ScreamingSnake,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Embedding {
    pub files: TableGlobs,
    pub language: Language,
    /// Captures each piece as `code` or `expression`.
    pub pattern: TablePattern,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextReader {
    pub files: TableGlobs,
    /// Captures `name`, with `default` or `optional` if it need not be set. A match with no `name` skips that text.
    pub pattern: TablePattern,
}

/// What functions and methods do with a value, as lists of their names.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Idioms {
    /// Their last argument is a fallback.
    falls_back: Rows<String>,
    /// They fail if there is no value.
    demands: Rows<String>,
    asks_if_set: Rows<String>,
    asks_if_unset: Rows<String>,
    /// No value goes in, and none comes out.
    converts: Rows<String>,
    /// Patterns for the first line of a statement that stops the program or raises an error.
    failures: Rows<TablePattern>,
}

#[derive(Clone, Copy)]
pub enum Verb {
    FallsBack,
    Demands,
    AsksIfSet,
    AsksIfUnset,
    Converts,
}

impl Idioms {
    pub fn verb(&self, word: &str) -> Option<Verb> {
        let verbs = [
            (&self.falls_back, Verb::FallsBack),
            (&self.demands, Verb::Demands),
            (&self.asks_if_set, Verb::AsksIfSet),
            (&self.asks_if_unset, Verb::AsksIfUnset),
            (&self.converts, Verb::Converts),
        ];
        let has_word =
            |rows: &Rows<String>| rows.values().flatten().any(|row| row.split(' ').any(|own| own == word));
        verbs.into_iter().find(|(rows, _)| has_word(rows)).map(|(_, verb)| verb)
    }

    pub fn is_failure(&self, statement: &str) -> bool {
        let line = statement[..statement.floor_char_boundary(200)].lines().next().unwrap_or_default();
        self.failures.values().flatten().any(|pattern| pattern.is_all_of(line))
    }
}

impl VariableTable {
    pub fn readers_for(&self, language: Language) -> impl Iterator<Item = &EnvReader> {
        let serves = move |own: Language| match language {
            Language::Tsx => matches!(own, Language::Tsx | Language::TypeScript | Language::JavaScript),
            Language::TypeScript => matches!(own, Language::TypeScript | Language::JavaScript),
            _ => own == language,
        };
        self.readers
            .iter()
            .filter(move |(own, _)| serves(own.language))
            .flat_map(|(_, rows)| rows.values().flatten())
    }

    pub fn review(&self, _: OtherTables) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for (LanguageKey { written, language }, rows) in &self.readers {
            for (name, reader) in rows.iter().filter_map(|(name, row)| Some((name, row.as_ref()?))) {
                let at = format!("/readers/{written}/{name}");
                mistakes.extend(reader.mistakes(*language).into_iter().map(|mistake| mistake.under(&at)));
            }
        }
        mistakes
    }
}

impl EnvReader {
    fn mistakes(&self, language: Language) -> Vec<Mistake> {
        if self.call.is_none() && self.code.is_empty() {
            return vec![
                Mistake::new("", "the reader finds nothing").with_help("give it a `call` or `code`").on_key(),
            ];
        }
        let mistake = |(index, pattern): (usize, &CodePattern)| {
            if let Err(bad) = pattern.check(language) {
                return Some(
                    Mistake::new(format!("/code/{index}{}", bad.at), bad.message).with_help(bad.help),
                );
            }
            let is_named = !pattern.metavariables(language).is_disjoint(&BTreeSet::from(["NAME", "KEY"]));
            (!is_named && self.name.is_none() && self.alias.is_none()).then(|| {
                Mistake::new(format!("/code/{index}"), "the pattern names no variable").with_help(
                    "write `$NAME` where the code has the name in quotes, or `$KEY` where it is bare",
                )
            })
        };
        self.code.iter().enumerate().filter_map(mistake).collect()
    }
}
