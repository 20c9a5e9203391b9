//! Tells what a project is made with from what it does.

use rustc_hash::FxHashSet;

use super::vocabulary::SummaryVocabulary;
use super::words::Word;

pub struct Technologies<'a> {
    pub vocabulary: &'a SummaryVocabulary,
    /// The hints of the tables of stacks and services.
    pub hints: FxHashSet<String>,
}

impl Technologies<'_> {
    /// As in "Postgres", or "Flask/Redis".
    pub fn is_known(&self, word: &Word) -> bool {
        let is_known =
            |key: &str| self.hints.contains(key) || self.vocabulary.technologies.has(&Word::new(key));
        !self.vocabulary.features.has(word)
            && (is_known(&word.key) || word.key.split(['/', '-', '+']).all(is_known))
    }

    /// Whether the words name nothing else. One with a capital letter is taken for a product.
    pub fn are_all(&self, words: &[Word]) -> bool {
        let vocabulary = self.vocabulary;
        let is_product = |word: &Word| {
            word.text.starts_with(char::is_uppercase)
                && !vocabulary.is_verb(word)
                && !vocabulary.features.has(word)
        };
        let is_framing = |word: &Word| {
            word.aside().is_some()
                || vocabulary.is_idle(word)
                || vocabulary.kinds.has(word)
                || vocabulary.prepositions.has(word)
        };
        words.iter().all(|word| is_framing(word) || self.is_known(word) || is_product(word))
    }
}
