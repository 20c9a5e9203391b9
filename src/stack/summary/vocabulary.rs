//! The table of words by which a summary is read.

use schemars::JsonSchema;
use serde::Deserialize;

use super::words::Word;
use crate::stack::TablePattern;

/// Words or phrases, in lower case.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Phrases(Vec<String>);

impl Phrases {
    pub fn has(&self, word: &Word) -> bool {
        self.0.contains(&word.key)
    }

    /// How many words the longest one has that `words` starts with.
    pub fn opening(&self, words: &[Word]) -> Option<usize> {
        let length = |phrase: &String| {
            let mut given = words.iter();
            let is_there = phrase.split(' ').all(|wanted| given.next().is_some_and(|word| word.is(wanted)));
            is_there.then(|| words.len() - given.len())
        };
        self.0.iter().filter_map(length).max()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SummaryVocabulary {
    pub leads: Leads,
    /// Leads that are ordinary words too.
    pub nouns: Phrases,
    /// What puts off the thing that it follows.
    pub deferrals: Phrases,
    /// What may stand between a noun such as "commands" and its list.
    pub list_openers: Phrases,
    pub joiners: Phrases,
    /// Phrases that a joiner does not divide.
    pub pairs: Phrases,
    /// Verbs that ask for a feature even at the very start.
    pub requests: Phrases,
    /// Words after which brackets hold commands, as in "a CLI (get, set)".
    pub programs: Phrases,
    /// As in "lets users vote".
    pub enablers: Phrases,
    pub modals: Phrases,
    pub pronouns: Phrases,
    pub articles: Phrases,
    pub prepositions: Phrases,
    /// As in "create a link via POST /links".
    pub route_links: Phrases,
    /// Words that name nothing to build.
    pub fillers: Phrases,
    /// Words for a project or a part of one.
    pub kinds: Phrases,
    pub technologies: Phrases,
    pub features: Phrases,
    /// Without their endings.
    pub verbs: Phrases,
    /// What comes before a route's status.
    pub answers: Phrases,
    /// What makes a status hold only sometimes.
    pub conditions: Phrases,
    pub methods: Vec<String>,
    /// Paths that are folders and not routes.
    pub system_paths: TablePattern,
    /// Routes that answer 200 to anyone.
    pub open_paths: TablePattern,
    /// Words that say that other routes may refuse a stranger.
    pub guards: TablePattern,
    pub checks: Vec<NamedCheck>,
}

/// The phrases after which a summary lists something.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leads {
    pub features: Phrases,
    pub commands: Phrases,
    pub stack: Phrases,
    /// What is not to be built.
    pub excluded: Phrases,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NamedCheck {
    pub words: TablePattern,
    /// `{}` stands for what the pattern captured.
    pub criterion: String,
}

impl SummaryVocabulary {
    /// As in "convert", "converts" or "verifies".
    pub fn is_verb(&self, word: &Word) -> bool {
        self.verbs.has(word) || self.is_third_person(word)
    }

    pub fn is_third_person(&self, word: &Word) -> bool {
        let stem = |(ending, replacement): (&str, &str)| {
            Some(format!("{}{replacement}", word.key.strip_suffix(ending)?))
        };
        [("s", ""), ("es", ""), ("ies", "y")]
            .into_iter()
            .filter_map(stem)
            .any(|stem| self.verbs.0.contains(&stem))
    }

    /// As in "converting", "parsing" or "tagging".
    pub fn is_gerund(&self, word: &Word) -> bool {
        word.key.strip_suffix("ing").is_some_and(|stem| {
            let undoubled = &stem[..stem.floor_char_boundary(stem.len().saturating_sub(1))];
            self.verbs
                .0
                .iter()
                .any(|verb| verb == stem || verb == undoubled || verb.strip_suffix('e') == Some(stem))
        })
    }

    /// The methods that a word such as `GET` or `GET/POST` names.
    pub fn methods_in<'w>(&self, word: &'w Word) -> Vec<&'w str> {
        let named: Vec<&str> = word.text.split(['/', '|']).collect();
        if named.iter().all(|one| self.methods.iter().any(|method| method == one)) {
            named
        } else {
            Vec::new()
        }
    }

    /// Where the first route's path is.
    pub fn route_in(&self, words: &[Word]) -> Option<usize> {
        (0..words.len()).find(|at| {
            let has_method = *at > 0 && !self.methods_in(&words[at - 1]).is_empty();
            let word = &words[*at];
            if has_method {
                word.text.starts_with('/')
            } else {
                word.is_path() && !self.system_paths.is_all_of(&word.text)
            }
        })
    }

    pub fn is_idle(&self, word: &Word) -> bool {
        self.fillers.has(word) || self.articles.has(word) || !word.key.contains(char::is_alphabetic)
    }
}
