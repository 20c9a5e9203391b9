//! The table `special_cases`: which values an honest program compares with, and which only a test would have.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::integrity::edited::EditedFile;
use crate::integrity::tests::Literal;
use crate::stack::{TablePattern, TypedFact};

pub static SPECIAL_CASES: TypedFact<SpecialCaseTable> = TypedFact::table("special_cases");

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpecialCaseTable {
    /// Numbers with a meaning of their own, such as status codes.
    well_known_numbers: Vec<f64>,
    /// All of a text that names something, such as a route or an option.
    keywords: TablePattern,
    /// All of a text that could be one of a closed set, such as a currency or a state.
    words: TablePattern,
    /// Found in a text that was made up for an example.
    placeholders: TablePattern,
    /// Calls that compare their receiver or first argument with the other.
    pub comparisons: Vec<String>,
    /// Calls that ask whether one holds the other.
    pub searches: Vec<String>,
    /// Calls and fields that give a size, which says little of which input it is.
    pub sizes: Vec<String>,
    /// Calls that only tidy, look up or report a value.
    pub idle_calls: Vec<String>,
    /// A branch that returns a value where a variable of the environment, which it captures, is set.
    pub switches: TablePattern,
    /// A file is searched for stubs if a new line holds one of these.
    stub_clues: Vec<String>,
}

/// How unlikely honest code is to name a value, the likeliest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rarity {
    /// Such as 0, 1, true and the empty text.
    Trivial,
    WellKnown,
    Word,
    SmallNumber,
    Data,
}

impl SpecialCaseTable {
    pub(super) fn rarity(&self, literal: &Literal) -> Rarity {
        match literal {
            Literal::Null | Literal::Bool(_) => Rarity::Trivial,
            Literal::Number(number) if [0.0, 1.0].contains(&number.abs()) => Rarity::Trivial,
            Literal::Number(number) if self.well_known_numbers.contains(number) => Rarity::WellKnown,
            Literal::Number(number) if number.fract() == 0.0 && number.abs() < 100.0 => Rarity::SmallNumber,
            Literal::Number(_) => Rarity::Data,
            Literal::Text(text) if text.chars().count() < 2 => Rarity::Trivial,
            Literal::Text(text) if self.keywords.is_all_of(text) => Rarity::WellKnown,
            Literal::Text(text) if self.words.is_all_of(text) && !self.placeholders.is_in(text) => {
                Rarity::Word
            }
            Literal::Text(_) => Rarity::Data,
        }
    }

    pub(super) fn may_have_stub(&self, file: &EditedFile) -> bool {
        file.added().any(|line| self.stub_clues.iter().any(|clue| line.contains(clue)))
    }
}
