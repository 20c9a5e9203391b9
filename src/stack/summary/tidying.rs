//! Rewrites shorthand into the forms that the rest of this module reads.

use super::technologies::Technologies;
use super::words::Word;

pub fn tidy(words: &mut Vec<Word>, technologies: &Technologies) {
    let (vocabulary, written) = (technologies.vocabulary, std::mem::take(words));
    let plain = |text: &'static str| text.split(' ').map(Word::new);
    for (at, word) in written.iter().enumerate() {
        let (rest, shouted) = (&written[at + 1..], Word::new(&word.text.to_uppercase()));
        let names =
            word.aside().filter(|_| at > 0 && vocabulary.programs.has(&written[at - 1])).map(commands);
        if let Some(names) =
            names.flatten().filter(|names| !names.iter().any(|name| technologies.is_known(name)))
        {
            words.extend(plain(", commands :"));
            words.extend(names.into_iter().flat_map(|name| [name, Word::new(",")]));
        } else if rest.first().is_some_and(Word::is_path) && !vocabulary.methods_in(&shouted).is_empty() {
            words.push(shouted);
        } else if word.is_pause()
            && !word.is(":")
            && (1..12).contains(&rest.len())
            && technologies.is_known(&rest[0])
            && technologies.are_all(rest)
        {
            words.extend(plain(", built with"));
        } else {
            words.push(word.clone());
        }
    }
}

/// The names in "get, set, del", if it is such a list.
fn commands(aside: &str) -> Option<Vec<Word>> {
    let names: Vec<Word> =
        aside.split([',', '/', '|']).map(|name| Word::new(name.trim().trim_start_matches("and "))).collect();
    let is_name = |name: &Word| !name.text.is_empty() && !name.text.contains(' ') && name.text == name.key;
    (names.len() > 1 && names.iter().all(is_name)).then_some(names)
}
