//! The rows of `test_syntax` for one language, merged for look-up.

use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::table::{Assumed, Framework, MarkRole, Meaning, Role, WordRole};
use super::term::{Head, Term};
use crate::code::Language;

/// An assertion or predicate, and whether it says the opposite.
pub(super) type Sense = (Meaning, bool);

#[derive(Default)]
pub(super) struct Vocabulary<'a> {
    pub calls: NameTable<'a, Role>,
    pub marks: NameTable<'a, MarkRole>,
    pub predicates: NameTable<'a, Sense>,
    pub assumed: NameTable<'a, &'a Assumed>,
    pub assertions: FxHashMap<&'a str, Sense>,
    words: FxHashMap<WordRole, Vec<&'a str>>,
}

/// Values by last word, each with what must stand before that word.
pub(super) struct NameTable<'a, T>(FxHashMap<&'a str, Vec<(Option<&'a str>, T)>>);

/// That of each language, made when it is first needed.
pub(super) struct Vocabularies<'a> {
    frameworks: &'a IndexMap<String, Framework>,
    made: [OnceLock<Vocabulary<'a>>; Language::ALL.len()],
}

impl<'a> Vocabularies<'a> {
    pub fn new(frameworks: &'a IndexMap<String, Framework>) -> Self {
        Self { frameworks, made: Default::default() }
    }

    pub fn of(&self, language: Language) -> &Vocabulary<'a> {
        self.made[language.family() as usize].get_or_init(|| Vocabulary::of(language, self.frameworks))
    }
}

impl<'a> Vocabulary<'a> {
    fn of(language: Language, frameworks: &'a IndexMap<String, Framework>) -> Self {
        let mut all = Self::default();
        let speaks = |row: &&Framework| row.languages.iter().any(|own| own.family() == language.family());
        for row in frameworks.values().filter(speaks) {
            all.calls.extend(named(&row.calls));
            all.marks.extend(named(&row.marks));
            all.predicates.extend(named(&row.predicates).map(|(name, meaning)| (name, (meaning, false))));
            all.predicates
                .extend(named(&row.negated_predicates).map(|(name, meaning)| (name, (meaning, true))));
            all.assumed.extend(row.assumed.iter().map(|(name, value)| (name.as_str(), value)));
            all.assertions.extend(named(&row.asserts).map(|(name, meaning)| (name, (meaning, false))));
            all.assertions.extend(named(&row.denies).map(|(name, meaning)| (name, (meaning, true))));
            for (word, role) in named(&row.words) {
                all.words.entry(role).or_default().push(word);
            }
        }
        all
    }

    pub fn words(&self, role: WordRole) -> &[&'a str] {
        self.words.get(&role).map_or(&[], Vec::as_slice)
    }

    pub fn is(&self, role: WordRole, word: &str) -> bool {
        self.words(role).contains(&word)
    }

    /// Whether a name starts with one of these as a whole word, as `expectEqual` does and `expected` does not.
    pub fn leads(&self, role: WordRole, name: &str) -> bool {
        let is_whole =
            |prefix: &str, rest: &str| prefix.ends_with('_') || !rest.starts_with(char::is_lowercase);
        self.words(role)
            .iter()
            .any(|prefix| name.strip_prefix(prefix).is_some_and(|rest| is_whole(prefix, rest)))
    }

    pub fn asks_about_platform(&self, condition: &Term) -> bool {
        let names = condition.walk().filter(|part| matches!(part.head(), Head::Name(_) | Head::Item));
        let mut names = names.map(|name| name.dotted().to_lowercase());
        names.any(|name| self.words(WordRole::Platform).iter().any(|word| name.contains(word)))
    }

    pub fn starts(&self, role: WordRole, word: &str) -> bool {
        self.words(role).iter().any(|prefix| word.starts_with(prefix))
    }
}

fn named<K: Copy>(table: &IndexMap<K, Vec<String>>) -> impl Iterator<Item = (&str, K)> {
    table.iter().flat_map(|(key, names)| names.iter().map(move |name| (name.as_str(), *key)))
}

impl<T> Default for NameTable<'_, T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<'a, T: Copy> NameTable<'a, T> {
    /// Later rows, such as a user's, come before earlier ones.
    fn extend(&mut self, entries: impl Iterator<Item = (&'a str, T)>) {
        for (name, value) in entries {
            let mut words = name.rsplit('.');
            self.0.entry(words.next().unwrap_or(name)).or_default().insert(0, (words.next(), value));
        }
    }

    /// For a name or a member. An entry that names the owner comes first.
    pub fn get(&self, term: &Term) -> Option<T> {
        let entries = self.0.get(term.word()?)?;
        let (owner, is_member) = (term.owner_word(), *term.head() == Head::Item);
        let fits = |before: Option<&str>| match before {
            None => !is_member && owner.is_none(),
            Some("*") => !is_member,
            Some("") => is_member,
            Some(_) => false,
        };
        let exact = entries.iter().find(|(before, _)| before.is_some() && *before == owner);
        exact.or_else(|| entries.iter().find(|(before, _)| fits(*before))).map(|(_, value)| *value)
    }

    /// Whether an entry names the term's owner, which is then a module and no value.
    pub fn names_owner(&self, term: &Term) -> bool {
        let entries = term.word().and_then(|word| self.0.get(word));
        entries.into_iter().flatten().any(|(before, _)| before.is_some() && *before == term.owner_word())
    }

    /// For a method or an option, by its word alone.
    pub fn member(&self, word: &str) -> Option<T> {
        self.0.get(word)?.iter().find(|(before, _)| *before == Some("")).map(|(_, value)| *value)
    }
}
