//! Divides a clause into the things that it lists.

use super::clauses::{Clause, Topic};
use super::vocabulary::SummaryVocabulary;
use super::words::Word;

/// No thing to build takes more words to name, and the bound keeps a summary without commas cheap.
const LONGEST_ELEMENT: usize = 60;

pub fn elements(&Clause { topic, words, .. }: &Clause, vocabulary: &SummaryVocabulary) -> Vec<Vec<Word>> {
    let (mut elements, mut at) = (vec![Vec::new()], 0);
    while at < words.len() {
        let Some(left) = elements.last_mut() else { break };
        let (separator, right) = separator_at(&words[at..], vocabulary);
        let starts_route = separator == 0 && starts_second_route(left, &words[at..], vocabulary);
        let is_next_command = topic == Topic::Commands && words[at].is(",");
        let is_divided = separator > 0
            && (is_next_command || divides(left, &words[at..at + separator], right, vocabulary));
        if starts_route || is_divided || left.len() >= LONGEST_ELEMENT {
            elements.push(Vec::new());
            at += separator;
        } else {
            left.extend_from_slice(&words[at..at + separator.max(1)]);
            at += separator.max(1);
        }
    }
    elements.retain(|element| !element.is_empty());
    share_objects(&mut elements, vocabulary);
    elements
}

/// How many words separate here, as in `, and`; and the words from there to the next separator.
fn separator_at<'w>(words: &'w [Word], vocabulary: &SummaryVocabulary) -> (usize, &'w [Word]) {
    let is_mark = |word: &Word| word.is(",") || word.is("+") || word.is("|");
    let marks = words.iter().take_while(|word| is_mark(word)).count();
    let length = marks + vocabulary.joiners.opening(&words[marks..]).unwrap_or(0);
    if length == 0 {
        return (0, &[]);
    }
    (
        length,
        words[length..]
            .split(|word| is_mark(word) || vocabulary.joiners.has(word))
            .next()
            .unwrap_or_default(),
    )
}

fn starts_second_route(left: &[Word], words: &[Word], vocabulary: &SummaryVocabulary) -> bool {
    vocabulary.route_in(&words[..words.len().min(2)]) == Some(1)
        && !vocabulary.methods_in(&words[0]).is_empty()
        && vocabulary.route_in(left).is_some()
}

fn divides(left: &[Word], separator: &[Word], right: &[Word], vocabulary: &SummaryVocabulary) -> bool {
    let (Some(last), Some(next)) = (left.last(), right.first()) else { return true };
    let has_mark = !separator[0].key.contains(char::is_alphabetic) && !separator[0].is("&");
    let has_route = |words| vocabulary.route_in(words);
    let is_method = |word| !vocabulary.methods_in(word).is_empty();
    if is_method(last) && is_method(next) && has_route(left).is_none() {
        return false;
    }
    if has_route(right).is_some() || is_method(next) && right.len() == 1 {
        return true;
    }
    if let Some(path) = has_route(left) {
        let is_answer = vocabulary.answers.has(next) || next.key.parse::<u16>().is_ok();
        return !is_answer && (has_mark || path + 1 == left.len());
    }
    let around = [std::slice::from_ref(last), separator, right].concat();
    if vocabulary.pairs.opening(&around).is_some() {
        return false;
    }
    // In "customers book, reschedule and cancel" the later verbs say nothing alone.
    if right.len() == 1
        && left[0].key.ends_with('s')
        && left.get(1).is_some_and(|verb| vocabulary.verbs.has(verb) && !vocabulary.features.has(verb))
    {
        return false;
    }
    let is_action = vocabulary.is_verb(next) || vocabulary.is_gerund(next);
    if is_action || next.code().is_some() || right.iter().any(|word| vocabulary.modals.has(word)) {
        return !right.iter().any(|word| vocabulary.pronouns.has(word));
    }
    // "filter by date, author and tag" is one thing, and so is "create boards and cards".
    let has_details = left.iter().skip(1).any(|word| vocabulary.prepositions.has(word));
    let has_object = left.len() > 1
        && left
            .iter()
            .take(left.len() - 1)
            .any(|word| vocabulary.is_third_person(word) || vocabulary.modals.has(word));
    let has_object = has_object
        || left.len() > 1
            && vocabulary.is_verb(&left[0])
            && !vocabulary.is_gerund(&left[1])
            && !vocabulary.features.has(last);
    let is_detail = right.len() == 1 || right[1].is("or") || !has_mark && right.len() == 2;
    right.iter().any(|word| vocabulary.features.has(word)) || !((has_details || has_object) && is_detail)
}

/// "add, list and remove tasks" names three things that are done to tasks.
fn share_objects(elements: &mut [Vec<Word>], vocabulary: &SummaryVocabulary) {
    let is_action = |word: &Word| vocabulary.is_verb(word) || vocabulary.is_gerund(word);
    let mut object = Vec::new();
    for element in elements.iter_mut().rev() {
        let verb = element.iter().position(|word| vocabulary.modals.has(word)).map_or(0, |modal| modal + 1);
        match element.get(verb..).unwrap_or_default() {
            [only] if is_action(only) => element.extend_from_slice(&object),
            [first, second, ..]
                if is_action(first)
                    && second.key.starts_with(char::is_alphabetic)
                    && !(vocabulary.prepositions.has(second) || vocabulary.kinds.has(second))
                    && !(second.is("up")
                        || second.is("out")
                        || vocabulary.leads.commands.has(second)
                        || vocabulary.is_gerund(second)) =>
            {
                object = element[verb + 1..]
                    .iter()
                    .take_while(|word| !vocabulary.prepositions.has(word) && !word.is("("))
                    .cloned()
                    .collect();
            }
            _ => object.clear(),
        }
    }
}
