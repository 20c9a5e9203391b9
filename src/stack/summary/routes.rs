//! Reads a route, with what the summary says of it.

use serde::Serialize;

use super::vocabulary::SummaryVocabulary;
use super::words::{Word, join};

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Route {
    /// Empty if the summary gives the path alone.
    pub method: String,
    pub path: String,
    /// What it does, unless the status says all.
    pub purpose: String,
    /// What a request with no body, parameter or credentials must get, if the words settle that.
    pub status: Option<u16>,
}

/// One for each method before the path, which is at `at`. `is_guarded` if the summary speaks of signing in.
pub fn routes(element: &[Word], at: usize, is_guarded: bool, vocabulary: &SummaryVocabulary) -> Vec<Route> {
    let is_method = |word: &Word| !vocabulary.methods_in(word).is_empty();
    let is_between =
        |word: &Word| word.is(",") || word.is("/") || word.is("or") || vocabulary.joiners.has(word);
    let start =
        element[..at].iter().rposition(|word| !is_method(word) && !is_between(word)).map_or(0, |at| at + 1);
    let mut methods: Vec<&str> =
        element[start..at].iter().flat_map(|word| vocabulary.methods_in(word)).collect();
    let path = &element[at].text;
    let is_open = vocabulary.open_paths.is_all_of(path);
    if methods.is_empty() {
        methods.push(if is_open { "GET" } else { "" });
    }
    let said = purpose(if is_open { &[] } else { &element[..start] }, &element[at + 1..], vocabulary);
    let (stated, is_all) = status(&said, vocabulary);
    let is_plain = !path.contains(['{', ':', '<', '[', '*', '?', '$']);
    let is_silent = !said.iter().any(|word| status_in(word).is_some() || word.key.starts_with("redirect"));
    let route = |method: &str| {
        let is_read = matches!(method, "GET" | "HEAD");
        let assumed =
            (is_read && is_silent && (is_open || said.is_empty() || path.ends_with('s'))).then_some(200);
        let is_reachable = is_plain && !method.is_empty() && (is_open || !is_guarded);
        let status = stated.or(assumed).filter(|_| is_reachable);
        let purpose = if is_all && status.is_some() { String::new() } else { join(&said) };
        Route { method: method.to_owned(), path: path.clone(), purpose, status }
    };
    methods.into_iter().map(route).collect()
}

/// The words after the route, then those before it, as in "create a link via POST /links".
fn purpose(before: &[Word], after: &[Word], vocabulary: &SummaryVocabulary) -> Vec<Word> {
    let says_something = |words: &[Word]| {
        let is_telling = |word: &Word| !vocabulary.is_idle(word) && !vocabulary.kinds.has(word);
        words.iter().any(|word| is_telling(word) || status_in(word).is_some())
    };
    let is_link = |word: &Word| word.is("(") || word.is_pause() || vocabulary.route_links.has(word);
    let after =
        &after[after.iter().take_while(|word| word.is_pause() || vocabulary.kinds.has(word)).count()..];
    let after = &after[after.iter().take_while(|word| word.is("that") || word.is("which")).count()..];
    let mut said: Vec<Word> = after.iter().filter(|word| !word.is("(")).cloned().collect();
    if !says_something(after) {
        said.clear();
    }
    if let Some((link, words)) = before.split_last()
        && is_link(link)
        && says_something(words)
    {
        said.push(Word::new(&format!("({})", join(words))));
    }
    said
}

/// The status that the route gives whatever is asked, and whether the words say no more than that.
fn status(said: &[Word], vocabulary: &SummaryVocabulary) -> (Option<u16>, bool) {
    let Some((at, status)) = said.iter().enumerate().find_map(|(at, word)| Some((at, status_in(word)?)))
    else {
        return (None, false);
    };
    let is_announced = said[..at].iter().rev().take(3).any(|word| vocabulary.answers.has(word));
    let is_conditional = said[at + 1..]
        .iter()
        .take_while(|word| !word.is(",") && !word.is("or"))
        .any(|word| vocabulary.conditions.has(word))
        || said.first().is_some_and(|word| vocabulary.conditions.has(word) || word.is("with"));
    if is_conditional
        || !(at <= 1 && at + 1 == said.len()
            || at == 0
            || is_announced
            || said[at].aside().is_some()
            || said[at - 1].is("with"))
    {
        return (None, false);
    }
    let is_bare = |word: &Word| {
        vocabulary.answers.has(word) || vocabulary.is_idle(word) || word.is("with") || word.is("ok")
    };
    (Some(status), said.iter().all(is_bare) && said.iter().filter_map(status_in).count() == 1)
}

fn status_in(word: &Word) -> Option<u16> {
    let digits = word.aside().unwrap_or(&word.text);
    digits.parse().ok().filter(|status| digits.len() == 3 && (200..600).contains(status))
}
