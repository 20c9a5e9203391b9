//! Sorts the things that a summary lists into routes, commands, functions, features and criteria.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::clauses::{Clause, Topic, clauses};
use super::lists::elements;
use super::routes::{Route, routes};
use super::technologies::Technologies;
use super::tidying::tidy;
use super::vocabulary::SummaryVocabulary;
use super::words::{Statement, Word, join, statements};

#[derive(Debug, Default, Serialize)]
pub struct SummaryAsks {
    routes: IndexSet<Route>,
    commands: Vec<NamedThing>,
    functions: Vec<NamedThing>,
    features: IndexSet<String>,
    /// Sentences that bind to a proof.
    criteria: IndexSet<String>,
    /// Whether there is anything to build, which a criterion is not.
    names_work: bool,
}

#[derive(Debug, Serialize)]
struct NamedThing {
    name: String,
    /// What it does, or empty.
    purpose: String,
}

pub struct SummaryReader<'a> {
    vocabulary: &'a SummaryVocabulary,
    technologies: &'a Technologies<'a>,
    is_guarded: bool,
    commands: IndexMap<String, String>,
    functions: IndexMap<String, String>,
    asks: SummaryAsks,
}

impl<'a> SummaryReader<'a> {
    pub fn read(summary: &str, technologies: &'a Technologies<'a>) -> SummaryAsks {
        let (vocabulary, (commands, functions, asks)) = (technologies.vocabulary, Default::default());
        let mut reader = Self { vocabulary, technologies, is_guarded: false, commands, functions, asks };
        let mut statements = statements(summary);
        statements.iter_mut().for_each(|statement| tidy(&mut statement.words, technologies));
        let clauses = reader.clauses(&statements);
        reader.is_guarded = clauses.iter().any(|(clause, _)| vocabulary.guards.is_in(&join(clause.words)));
        for (clause, is_listed) in &clauses {
            reader.take_clause(clause, *is_listed);
        }
        let things = |named: IndexMap<_, _>| {
            named.into_iter().map(|(name, purpose)| NamedThing { name, purpose }).collect()
        };
        let asks = SummaryAsks {
            commands: things(reader.commands),
            functions: things(reader.functions),
            ..reader.asks
        };
        let named = asks.routes.len() + asks.commands.len() + asks.functions.len() + asks.features.len();
        SummaryAsks { names_work: named > 0, ..asks }
    }

    /// Those that exclude nothing, each with whether it is all of an item in a list.
    fn clauses<'s>(&self, statements: &'s [Statement]) -> Vec<(Clause<'s>, bool)> {
        let (mut all, mut heading, mut is_first) = (Vec::new(), None, true);
        for statement in statements {
            let under = if statement.is_listed && !statement.is_heading { heading } else { None };
            let mut found = clauses(statement, (under, is_first), self.technologies);
            is_first &= statement.is_heading && found.len() == 1;
            if statement.is_heading {
                heading = found.last().map(|last| last.topic).filter(|topic| *topic != Topic::Description);
            } else if !statement.is_listed {
                heading = None;
            }
            let is_deferred = |clause: &Clause| {
                (1..clause.words.len()).any(|at| {
                    self.vocabulary.deferrals.opening(&clause.words[at..]) == Some(clause.words.len() - at)
                })
            };
            found.retain(|clause| {
                clause.topic != Topic::Excluded && !is_deferred(clause) && !clause.words.is_empty()
            });
            let is_whole = statement.is_listed && found.len() == 1;
            all.extend(found.into_iter().map(|clause| (clause, is_whole)));
        }
        all
    }

    fn take_clause(&mut self, clause: &Clause, is_listed: bool) {
        let vocabulary = self.vocabulary;
        let mut listed = elements(clause, vocabulary);
        let is_code = |element: &Vec<Word>| {
            vocabulary.route_in(element).is_some() || element.iter().any(|word| function_in(word).is_some())
        };
        // The author has divided a list already.
        if is_listed && listed.iter().filter(|element| is_code(element)).count() < 2 {
            listed = vec![clause.words.to_vec()];
        }
        // In "add, list and done commands" the last says what they all are.
        let names_commands = |element: &Vec<Word>| {
            element.iter().skip(1).any(|word| vocabulary.leads.commands.has(word) && !word.is("usage"))
        };
        let last_command = listed.iter().position(names_commands);
        let mut actor = clause.actor.map(|actor| format!("{} can", actor.text));
        for (at, element) in listed.iter().enumerate() {
            let has_modal = element.iter().take(3).any(|word| vocabulary.modals.has(word));
            let element = &element[element
                .iter()
                .take_while(|word| word.is_pause() || word.is("also") || word.is("it") && !has_modal)
                .count()..];
            let is_command = clause.topic == Topic::Commands || last_command.is_some_and(|last| at <= last);
            let is_taken = element.is_empty()
                || self.take_criteria(element)
                || is_command && self.take_command(element)
                || self.take_routes(element)
                || self.take_functions(element);
            if !is_taken && matches!(clause.topic, Topic::Features | Topic::Commands) {
                self.take_feature(element, &mut actor, is_listed);
            }
        }
    }

    fn take_criteria(&mut self, element: &[Word]) -> bool {
        let text = join(element);
        let criteria = self
            .vocabulary
            .checks
            .iter()
            .filter_map(|check| Some(check.criterion.replace("{}", check.words.capture(&text)?)));
        let criteria: Vec<String> = criteria.collect();
        let is_one = !criteria.is_empty();
        self.asks.criteria.extend(criteria);
        is_one
    }

    fn take_command(&mut self, element: &[Word]) -> bool {
        let vocabulary = self.vocabulary;
        let named = &element[element.iter().take_while(|word| vocabulary.articles.has(word)).count()..];
        let Some((name, rest)) = named.split_first() else { return false };
        let is_argument = |word: &&Word| {
            word.text.starts_with(['<', '[']) || word.text.starts_with("--") && !word.is_pause()
        };
        let (arguments, rest) = rest.split_at(rest.iter().take_while(is_argument).count());
        let is_name = name.code().is_some()
            || name.is_path()
            || !arguments.is_empty()
            || rest.first().is_none_or(|next| {
                next.is_pause()
                    || next.aside().is_some()
                    || next.is("to")
                    || vocabulary.leads.commands.has(next)
                    || vocabulary.is_third_person(next) && rest.len() > 1
            });
        if !is_name
            || name.code().is_none()
                && !name.is_path()
                && self.technologies.are_all(&named[..1])
                && name.text != name.key
        {
            return false;
        }
        let rest = &rest[rest.iter().take_while(|word| vocabulary.leads.commands.has(word)).count()..];
        let name = [name.code().unwrap_or(&name.text), &join(arguments)].join(" ").trim().to_owned();
        keep(&mut self.commands, name, rest);
        true
    }

    fn take_routes(&mut self, element: &[Word]) -> bool {
        let Some(at) = self.vocabulary.route_in(element) else { return false };
        self.asks.routes.extend(routes(element, at, self.is_guarded, self.vocabulary));
        true
    }

    fn take_functions(&mut self, element: &[Word]) -> bool {
        let Some((at, name)) =
            element.iter().enumerate().find_map(|(at, word)| Some((at, function_in(word)?)))
        else {
            return false;
        };
        let rest = &element[at + 1..];
        let rest = &rest[rest.iter().take_while(|word| self.vocabulary.kinds.has(word)).count()..];
        keep(&mut self.functions, name.to_owned(), rest);
        true
    }

    /// `actor` is who acts in the list so far, as in "users can".
    fn take_feature(&mut self, element: &[Word], actor: &mut Option<String>, is_listed: bool) {
        let vocabulary = self.vocabulary;
        let Some(first) = element.first() else { return };
        if first.code().is_some_and(|code| code.contains(' ') && !code.starts_with('-'))
            && self.take_command(element)
        {
            return;
        }
        let is_action = vocabulary.is_verb(first) && element.len() > 1;
        let is_description = !is_action
            && element.last().is_some_and(|last| vocabulary.kinds.has(last))
            && !element.iter().any(|word| vocabulary.features.has(word));
        // In a list every item starts with a capital, so there that says nothing.
        let lowered = [&[Word::new(&first.key)], &element[1..]].concat();
        let is_aside = element.iter().any(|word| word.text.contains("://"));
        if is_aside
            || self.technologies.are_all(if is_listed { &lowered } else { element })
            || is_description && !is_listed
        {
            return;
        }
        let modal = element.iter().take(4).position(|word| vocabulary.modals.has(word));
        let text = match (modal, &actor) {
            (Some(at), _) => {
                *actor = Some(join(&element[..=at]));
                join(element)
            }
            (None, Some(actor)) if vocabulary.verbs.has(first) => format!("{actor} {}", join(element)),
            (None, _) => join(element),
        };
        let mut letters = text.chars();
        self.asks
            .features
            .insert(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect());
    }
}

/// The name in `parse()`, `Duration.add(other)` or the same in backticks.
fn function_in(word: &Word) -> Option<&str> {
    let (name, arguments) = word.code().unwrap_or(&word.text).split_once('(')?;
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_.:".contains(c));
    (is_name && arguments.contains(')') && (word.code().is_some() || !matches!(arguments, "s)" | "es)")))
        .then_some(name)
}

/// A later mention may say what the first did not.
fn keep(named: &mut IndexMap<String, String>, name: String, said: &[Word]) {
    let is_idle = |word: &&Word| word.is_pause() || word.is("that") || word.is("which") || word.is("to");
    let purpose = match &said[said.iter().take_while(is_idle).count()..] {
        [only] => only.aside().unwrap_or(&only.text).to_owned(),
        words => join(words),
    };
    let known = named.entry(name).or_default();
    if known.is_empty() {
        *known = purpose;
    }
}
