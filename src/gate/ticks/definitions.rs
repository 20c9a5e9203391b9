//! The names that changed files define. They go by keywords, since plans are for many more languages than have a grammar here.

use super::history::WorkHistory;
use super::kinship::{Kinship, words_of};
use crate::config::settings::TaskWords;
use crate::repo::{Repo, RepoPath};
use crate::text;

/// More changed files than this are not searched.
pub const MAX_SEARCHED: usize = 500;

/// Each source file that has been worked on, with the words of each name that it defines and of each test's title.
pub struct Definitions<'a>(Vec<(&'a str, Vec<Vec<String>>)>);

impl<'a> Definitions<'a> {
    pub fn read(repo: &Repo, history: &'a WorkHistory, words: &TaskWords) -> Self {
        let of_file = |path: &'a str| {
            let code = read(repo, path).unwrap_or_default();
            (path, defined_names(&code, words).chain(test_titles(&code, words)).map(words_of).collect())
        };
        let sources = history.touched().filter(|path| Kinship(words).is_source(path));
        Self(sources.take(MAX_SEARCHED).map(of_file).collect())
    }

    /// The files that define this name. Letter case and separators do not count, so `TokenBudget` is `TOKEN_BUDGET`.
    pub fn of(&self, name: &str) -> impl Iterator<Item = &'a str> + use<'_, 'a> {
        let wanted = words_of(name).concat();
        self.having(move |own| own.concat() == wanted)
    }

    /// The files with a name that holds these words together, as `TestOven_DryRun` holds `dryrun`. Plurals do not count.
    pub fn holding(&self, words: &[String]) -> impl Iterator<Item = &'a str> + use<'_, 'a> {
        let wanted = words.concat();
        self.having(move |own| {
            let wanted = wanted.trim_end_matches('s');
            let starts_at = |first: usize| {
                let mut runs = (first..own.len()).map(|last| own[first..=last].concat());
                runs.find(|run| run.len() >= wanted.len())
                    .is_some_and(|run| run.trim_end_matches('s') == wanted)
            };
            !wanted.is_empty() && (0..own.len()).any(starts_at)
        })
    }

    fn having<F: Fn(&[String]) -> bool>(&self, is_it: F) -> impl Iterator<Item = &'a str> + use<'_, 'a, F> {
        self.0.iter().filter(move |(_, names)| names.iter().any(|name| is_it(name))).map(|(path, _)| *path)
    }
}

pub fn read(repo: &Repo, path: &str) -> Option<String> {
    Some(text::decode(&repo.read(&RepoPath::new(path).ok()?).ok()??).into_owned())
}

pub fn defined_names<'t>(code: &'t str, words: &TaskWords) -> impl Iterator<Item = &'t str> {
    let lines = code.lines().filter(|line| line.trim_start().starts_with(char::is_alphabetic));
    lines.filter_map(|line| {
        let mut start = line.split_whitespace().take(5);
        start.find(|word| words.definers.iter().any(|keyword| keyword == word))?;
        start.next()?.split(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|name| !name.is_empty())
    })
}

/// The `Oven` of `describe("Oven", ...)`.
fn test_titles<'t>(code: &'t str, words: &TaskWords) -> impl Iterator<Item = &'t str> {
    const MAX_TITLE_BYTES: usize = 200;
    code.lines().filter_map(|line| {
        let mut parts = line.split(['"', '\'', '`']);
        let opener = parts.next()?.trim().trim_end_matches('(').rsplit('.').next()?;
        let title = parts.next().filter(|title| title.len() <= MAX_TITLE_BYTES);
        title.filter(|_| words.test_openers.iter().any(|known| known == opener))
    })
}
