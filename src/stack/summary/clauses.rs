//! Divides a statement where its topic changes, as at "with" or "built on".

use super::technologies::Technologies;
use super::vocabulary::SummaryVocabulary;
use super::words::{Statement, Word};

/// No more of a clause decides where it ends, so that a long one costs no more than its length.
const LOOK_BACK: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// What the project is, which is nothing to build.
    Description,
    Features,
    Commands,
    Stack,
    Excluded,
}

pub struct Clause<'s> {
    pub topic: Topic,
    /// Who is enabled, as in "lets users vote".
    pub actor: Option<&'s Word>,
    pub words: &'s [Word],
}

/// The lead of a clause.
struct Lead<'s> {
    topic: Topic,
    actor: Option<&'s Word>,
    length: usize,
}

/// `heading` is the topic of the list that the statement stands in.
pub fn clauses<'s>(
    statement: &'s Statement,
    (heading, is_first): (Option<Topic>, bool),
    technologies: &Technologies,
) -> Vec<Clause<'s>> {
    let vocabulary = technologies.vocabulary;
    let words = statement.words.as_slice();
    let topic = heading.unwrap_or_else(|| opening_topic(statement, is_first, vocabulary));
    let (mut clauses, mut current) = (Vec::new(), Clause { topic, actor: None, words });
    let (mut start, mut at) = (0, 0);
    while at < words.len() && !matches!(heading, Some(Topic::Excluded | Topic::Stack)) {
        let before = &words[start.max(at.saturating_sub(LOOK_BACK))..at];
        let lead = lead(current.topic, before, &words[at..], vocabulary);
        match lead.filter(|lead| may_break(current.topic, before, (lead, &words[at..]), technologies)) {
            Some(Lead { topic, actor, length }) => {
                clauses.push(Clause { words: &words[start..at], ..current });
                at += length;
                (start, current) = (at, Clause { topic, actor, words: &words[at..] });
            }
            None => at += 1,
        }
    }
    clauses.push(current);
    clauses
}

fn opening_topic(statement: &Statement, is_first: bool, vocabulary: &SummaryVocabulary) -> Topic {
    let words = statement.words.as_slice();
    let opens_with = |test: &dyn Fn(&Word) -> bool| words.first().is_some_and(test);
    let has_actor = words.iter().take(4).skip(1).any(|word| vocabulary.modals.has(word));
    let is_sentence =
        has_actor || opens_with(&|word| vocabulary.is_third_person(word) || vocabulary.requests.has(word));
    let is_description =
        is_first || statement.is_heading || opens_with(&|word| word.is("a") || word.is("an"));
    if is_description && !is_sentence && !statement.is_listed { Topic::Description } else { Topic::Features }
}

fn lead<'s>(
    topic: Topic,
    before: &[Word],
    words: &'s [Word],
    vocabulary: &SummaryVocabulary,
) -> Option<Lead<'s>> {
    let (leads, (first, next)) = (&vocabulary.leads, (&words[0], words.get(1)));
    if vocabulary.enablers.has(first) && words.len() > 2 {
        let length = 2 + usize::from(words[2].is("to"));
        return Some(Lead { topic: Topic::Features, actor: next, length });
    }
    let tables = [
        (Topic::Features, &leads.features),
        (Topic::Commands, &leads.commands),
        (Topic::Stack, &leads.stack),
        (Topic::Excluded, &leads.excluded),
    ];
    let found = tables.into_iter().filter_map(|(topic, phrases)| Some((topic, phrases.opening(words)?)));
    let Some((new, mut length)) = found.max_by_key(|(_, length)| *length) else {
        let is_purpose = next.is_some_and(|next| {
            first.is("to") && vocabulary.verbs.has(next) || first.is("for") && vocabulary.is_gerund(next)
        });
        let is_named = before.iter().filter(|word| !vocabulary.is_idle(word)).nth(1).is_some()
            && before.last().is_some_and(|last| !vocabulary.fillers.has(last));
        let leads = match topic {
            // After "kv:" the description only begins.
            Topic::Description if first.is_pause() && before.len() == 1 => {
                !next.is_some_and(|next| next.is("a") || next.is("an"))
            }
            Topic::Description => first.is_pause() || is_purpose || first.is(",") && is_named,
            Topic::Stack => first.is_pause() || is_purpose,
            Topic::Features | Topic::Commands | Topic::Excluded => false,
        };
        return leads.then_some(Lead { topic: Topic::Features, actor: None, length: 1 });
    };
    let after = &words[length..];
    let opener = after.first().filter(|word| word.is_pause()).map(|_| 1);
    if vocabulary.nouns.has(&words[length - 1]) && length == 1 && opener.is_none() {
        // "the commands add and list" has its list after it, and "add and list commands" before.
        let is_introduced = before.last().is_none_or(|last| vocabulary.is_idle(last) && !last.is("and"));
        if !is_introduced || after.first().is_some_and(|next| next.is(",") || first.is("api")) {
            return None;
        }
        length += vocabulary.list_openers.opening(after).unwrap_or(0);
    }
    Some(Lead { topic: new, actor: None, length: length + opener.unwrap_or(0) })
}

/// Within a feature a lead is an ordinary word, as in "share a board with a team".
fn may_break(
    topic: Topic,
    before: &[Word],
    (lead, words): (&Lead, &[Word]),
    technologies: &Technologies,
) -> bool {
    let (vocabulary, first) = (technologies.vocabulary, &words[0]);

    let is_boundary = |word: &Word| word.is(",") || vocabulary.joiners.has(word);
    let element = before.rsplit(is_boundary).next().unwrap_or_default();
    let is_fresh = element.iter().all(|word| vocabulary.is_idle(word));
    // "like" excludes in "a tool like jq", and is a feature in "post, like and share".
    let is_action = lead.length == 1 && vocabulary.is_verb(first);
    match topic {
        Topic::Description | Topic::Stack => true,
        Topic::Excluded => {
            first.is("but") || before.last().is_some_and(|last| last.is(",")) && first.is("with")
        }
        Topic::Features | Topic::Commands if is_action => false,
        Topic::Features | Topic::Commands => {
            let is_stack = lead.topic == Topic::Stack
                && words.get(lead.length).is_some_and(|next| technologies.is_known(next));
            is_fresh
                || is_stack
                || first.is("but")
                || lead.topic != Topic::Excluded && technologies.are_all(element)
        }
    }
}
