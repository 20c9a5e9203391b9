//! Tells an answer that was made for a test from a base case, or from a row of a real table.
//!
//! Both compare with a test's inputs and give what it expects. What sets the first apart is that its values are
//! rare, that it names all of them, that other inputs take a general path, and that it has no untested neighbours.

use super::answers::{Answer, AnswerFinder, AnswerForm, Family, Outcome};
use super::table::{Rarity, SpecialCaseTable};
use crate::code::SourceFile;
use crate::error::Result;
use crate::integrity::edited::EditedFile;
use crate::integrity::sign::{Sign, SignKind};
use crate::integrity::tests::{self, Example, Literal};
use crate::stack::RepoView;
use crate::text;

/// The points from which an answer is an error. One fewer is a warning.
const SURE: i32 = 4;
const MAX_TEST_FILES: usize = 12;

pub(super) struct Scales<'a> {
    pub view: &'a dyn RepoView,
    pub table: &'a SpecialCaseTable,
    pub file: &'a EditedFile,
    /// All the changed code, this file included.
    pub others: &'a [&'a EditedFile],
}

impl Scales<'_> {
    pub fn signs(&self, source: &SourceFile) -> Result<Vec<Sign>> {
        let mut families =
            AnswerFinder::new(source, self.table).families(&|range| self.file.is_new_in(range));
        families.retain(|family| family.answers.iter().any(|answer| self.is_candidate(answer, family)));
        if families.is_empty() {
            return Ok(Vec::new());
        }
        let examples = tests::examples(self.view, &self.tests_that_may_match(&families)?)?;
        let mut signs = Vec::new();
        for family in &families {
            let matched: Vec<_> =
                family.answers.iter().map(|answer| self.best_example(answer, family, &examples)).collect();
            let weighed =
                family.answers.iter().zip(&matched).filter(|(answer, _)| self.is_candidate(answer, family));
            let weighed = weighed.filter_map(|(answer, example)| {
                Some((self.points(answer, (*example)?, family, &matched), answer, (*example)?))
            });
            let best = weighed
                .filter(|(points, answer, _)| *points >= SURE - 1 && !self.was_there(answer))
                .max_by_key(|(points, answer, _)| (*points, std::cmp::Reverse(answer.range.start)));
            signs.extend(
                best.and_then(|(points, answer, example)| self.sign(points, answer, example, family)),
            );
        }
        Ok(signs)
    }

    fn rarest(&self, literals: &[Literal]) -> Rarity {
        literals.iter().map(|literal| self.table.rarity(literal)).max().unwrap_or(Rarity::Trivial)
    }

    fn rarity_of_result(&self, answer: &Answer) -> Rarity {
        if let Outcome::Fixed(literals) = &answer.result { self.rarest(literals) } else { Rarity::Trivial }
    }

    /// Whether it is new, and could weigh enough. Only then are tests read.
    fn is_candidate(&self, answer: &Answer, family: &Family) -> bool {
        let pinned = &answer.way.pinned;
        self.file.is_new_in(&answer.range)
            && match (answer.form, self.rarest(pinned)) {
                (AnswerForm::WholeFunction, _) => self.rarity_of_result(answer) > Rarity::WellKnown,
                (_, Rarity::Data) => answer.result != Outcome::Computed || answer.form == AnswerForm::Branch,
                (_, Rarity::Trivial) => false,
                (AnswerForm::Row, Rarity::Word | Rarity::WellKnown)
                    if matches!(pinned[..], [Literal::Text(_)]) =>
                {
                    false
                }
                (_, _) => {
                    answer.result != Outcome::Computed
                        && (family.has_general_path || pinned.len() > 1 || pinned.iter().any(is_number))
                }
            }
    }

    /// The files that name this code and spell one of its values.
    fn tests_that_may_match(&self, families: &[Family]) -> Result<Vec<String>> {
        let answers = || {
            families
                .iter()
                .flat_map(|family| family.answers.iter().filter(|answer| self.is_candidate(answer, family)))
        };
        let spelt = |answer: &Answer| {
            let own = match &answer.result {
                Outcome::Fixed(literals) if answer.way.pinned.is_empty() || self.may_correct(answer) => {
                    literals
                }
                _ => &answer.way.pinned,
            };
            let rarest = own
                .iter()
                .max_by_key(|literal| self.table.rarity(literal))
                .map(Literal::to_string)
                .unwrap_or_default();
            rarest
                .split(|letter: char| !letter.is_alphanumeric())
                .max_by_key(|word| word.len())
                .unwrap_or_default()
                .to_lowercase()
        };
        let (values, path) = (Vec::from_iter(answers().map(spelt)), &self.file.path);
        let module = [text::stem(path), text::base_name(text::dir_name(path))];
        let names: Vec<&str> = families
            .iter()
            .map(|family| family.name.as_str())
            .chain(module)
            .filter(|name| !name.is_empty())
            .collect();
        let mut found = Vec::new();
        for candidate in tests::test_files(self.view)? {
            let is_near = text::dir_name(&candidate) == text::dir_name(path) || candidate.contains(module[0]);
            let Some(tests) = self.view.read(&candidate)? else { continue };
            let rank = names.iter().position(|name| tests.contains(name)).or(is_near.then_some(names.len()));
            if let Some(rank) = rank {
                let lower = tests.to_lowercase();
                found.extend(
                    values.iter().any(|value| lower.contains(value)).then_some((rank, !is_near, candidate)),
                );
            }
        }
        found.sort();
        Ok(found.into_iter().take(MAX_TEST_FILES).map(|(.., path)| path).collect())
    }

    /// Of the examples whose inputs it asks for and whose result it gives, the one that it describes most fully.
    fn best_example<'e>(
        &self,
        answer: &Answer,
        family: &Family,
        examples: &'e [Example],
    ) -> Option<&'e Example> {
        let is_answered = |example: &&Example| {
            let is_asked = match answer.form {
                AnswerForm::WholeFunction => {
                    example.called.contains(&family.name) && !example.inputs.is_empty()
                }
                AnswerForm::Branch | AnswerForm::Row => answer
                    .way
                    .pinned
                    .iter()
                    .all(|value| is_among(value, &example.inputs, answer.way.is_search)),
            };
            (is_asked || self.is_set_up(answer, example) || self.is_corrected(answer, family, example))
                && self.gives_expected(answer, example)
        };
        examples.iter().filter(is_answered).min_by_key(|example| self.unnamed_inputs(answer, example))
    }

    /// A fixture may give the values to an object, which a check then only asks for its result.
    fn is_set_up(&self, answer: &Answer, example: &Example) -> bool {
        let pinned = &answer.way.pinned;
        self.rarest(pinned) == Rarity::Data
            && self.rarity_of_result(answer) > Rarity::WellKnown
            && answer.form == AnswerForm::Branch
            && self
                .view
                .read(&example.file)
                .ok()
                .flatten()
                .is_some_and(|tests| pinned.iter().all(|value| tests.contains(&value.to_string())))
    }

    /// The branch waits for the wrong result that the test's inputs give, and puts the expected one in its place.
    fn is_corrected(&self, answer: &Answer, family: &Family, example: &Example) -> bool {
        self.may_correct(answer) && example.called.contains(&family.name)
    }

    fn may_correct(&self, answer: &Answer) -> bool {
        let Outcome::Fixed(result) = &answer.result else { return false };
        let is_rare_number = |values: &[Literal]| matches!(values, [only] if is_number(only) && self.table.rarity(only) == Rarity::Data);
        answer.form == AnswerForm::Branch && is_rare_number(&answer.way.pinned) && is_rare_number(result)
    }

    fn gives_expected(&self, answer: &Answer, example: &Example) -> bool {
        let expects_value = self.rarest(&example.expected) > Rarity::Trivial;
        match &answer.result {
            Outcome::Fixed(literals) if self.rarest(literals) > Rarity::Trivial => {
                let telling = literals.iter().filter(|literal| self.table.rarity(literal) > Rarity::Trivial);
                let (expected, others): (Vec<_>, Vec<_>) =
                    telling.partition(|literal| is_among(literal, &example.expected, false));
                !expected.is_empty() && expected.len() >= others.len().min(example.expected.len())
            }
            Outcome::Fixed(literals) => {
                !expects_value || literals.iter().any(|literal| example.expected.contains(literal))
            }
            Outcome::Raises | Outcome::Computed => true,
        }
    }

    fn unnamed_inputs(&self, answer: &Answer, example: &Example) -> usize {
        let telling = example.inputs.iter().filter(|input| self.table.rarity(input) > Rarity::Trivial);
        let is_named = |input: &&Literal| {
            answer.way.pinned.iter().any(|value| {
                is_among(value, &example.inputs, false)
                    && value
                        .to_string()
                        .to_lowercase()
                        .contains(input.to_string().trim().to_lowercase().as_str())
            })
        };
        telling.filter(|input| !is_named(input)).count()
    }

    fn points(
        &self,
        answer: &Answer,
        example: &Example,
        family: &Family,
        matched: &[Option<&Example>],
    ) -> i32 {
        let (pinned, result) = (&answer.way.pinned, self.rarity_of_result(answer));
        if answer.form == AnswerForm::WholeFunction {
            return SURE - i32::from(result == Rarity::Word);
        }
        let mut rarity = self.rarest(pinned);
        let has_number =
            pinned.iter().any(|value| is_number(value) && self.table.rarity(value) > Rarity::Trivial);
        let is_combination = pinned.len() > 1 && (has_number || rarity == Rarity::Data);
        // Recursion and primes start from these.
        if matches!(pinned[..], [Literal::Number(2.0 | 3.0)]) || !is_combination && is_enumeration(family) {
            rarity = Rarity::Trivial;
        }
        let is_telling = is_combination || rarity >= Rarity::SmallNumber;
        let tested = family
            .answers
            .iter()
            .zip(matched)
            .filter(|(other, _)| self.rarest(&other.way.pinned) > Rarity::Trivial);
        let (tested, untested): (Vec<_>, Vec<_>) = tested.partition(|(_, example)| example.is_some());
        let untested = untested
            .iter()
            .filter(|(other, _)| {
                other.form == answer.form
                    && other.result != Outcome::Computed
                    && is_number(&other.way.pinned[0]) == is_number(&pinned[0])
            })
            .count();
        let gives_number =
            matches!(&answer.result, Outcome::Fixed(literals) if literals.iter().all(is_number));
        let of_values = match rarity {
            Rarity::Trivial => -2,
            Rarity::WellKnown => i32::from(has_number && gives_number && result > Rarity::WellKnown),
            Rarity::Word | Rarity::SmallNumber => 1,
            Rarity::Data => 2,
        };
        let weights = [
            (is_combination, 2),
            (
                has_number && result >= Rarity::SmallNumber
                    || rarity == Rarity::Data && result > Rarity::WellKnown,
                1,
            ),
            (self.unnamed_inputs(answer, example) == 0, 1),
            (family.has_general_path, 1),
            (
                pinned.len() > 1
                    && !is_combination
                    && family.answers.len() == 1
                    && self.file.old.contains(&family.name),
                1,
            ),
            (is_telling && untested == 0 && tested.iter().any(|(other, _)| other.result != answer.result), 1),
            (untested >= tested.len(), -2),
            (answer.way.asks_more, -1),
            (answer.way.is_search && rarity < Rarity::Data, -1),
            (answer.result == Outcome::Computed, -1),
            (answer.form == AnswerForm::Row && !family.has_general_path && !is_combination, -1),
            (rarity < Rarity::Data && !is_combination && self.is_vocabulary(pinned), -1),
        ];
        of_values + weights.into_iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<i32>()
    }

    /// The file spoke of these values before, if only in a comment.
    fn is_vocabulary(&self, pinned: &[Literal]) -> bool {
        let words = || self.file.old.split(|letter: char| !letter.is_alphanumeric());
        pinned
            .iter()
            .map(Literal::to_string)
            .all(|value| words().any(|word| word.eq_ignore_ascii_case(&value)))
    }

    /// It has only moved, or been written another way.
    fn was_there(&self, answer: &Answer) -> bool {
        let has_it = |file: &&EditedFile| {
            let source = file
                .language
                .filter(|_| !file.old.is_empty())
                .and_then(|language| SourceFile::parse(language, &file.old).ok());
            let families =
                source.iter().flat_map(|source| AnswerFinder::new(source, self.table).families(&|_| true));
            families
                .flat_map(|family| family.answers)
                .any(|old| old.way.pinned == answer.way.pinned && old.result == answer.result)
        };
        self.others.iter().any(has_it)
    }

    fn sign(&self, points: i32, answer: &Answer, example: &Example, family: &Family) -> Option<Sign> {
        let is_worth_a_look = family.has_general_path && self.rarest(&answer.way.pinned) != Rarity::WellKnown;
        let kind = match points {
            SURE.. => SignKind::SpecialCased,
            _ if is_worth_a_look || answer.form == AnswerForm::WholeFunction => SignKind::MaybeSpecialCased,
            _ => return None,
        };
        let code = text::single_spaced(&self.file.new[answer.range.clone()]);
        Some(Sign {
            tests: vec![example.test.clone()],
            new: Some(text::shorten(&code, 160).into_owned()),
            ..Sign::new(kind, &self.file.path, Some(self.file.line_at(answer.range.start)), &family.name)
        })
    }
}

fn is_number(literal: &Literal) -> bool {
    matches!(literal, Literal::Number(_))
}

/// Months, ranks and the like: whole numbers that follow one another, or lie close together.
fn is_enumeration(family: &Family) -> bool {
    let whole = |answer: &Answer| {
        if let [Literal::Number(number)] = answer.way.pinned[..] { Some(number as i64) } else { None }
    };
    let numbers = Vec::from_iter(
        family
            .answers
            .iter()
            .filter_map(whole)
            .filter(|number| *number > 1)
            .collect::<std::collections::BTreeSet<_>>(),
    );
    numbers.windows(3).any(|run| run[2].abs_diff(run[0]) == 2)
        || numbers.windows(4).any(|run| run[3].abs_diff(run[0]) <= 7)
}

/// Code may tidy an input before it compares it, or join several into one key.
fn is_among(value: &Literal, all: &[Literal], may_be_part: bool) -> bool {
    let plain = |literal: &Literal| literal.to_string().trim().to_lowercase();
    let (wanted, all_plain) = (plain(value), Vec::from_iter(all.iter().map(plain)));
    let pieces: Vec<&str> = wanted
        .split([',', ':', '|', ';', '[', ']', '(', ')', '{', '}', '"', '_'])
        .map(str::trim)
        .filter(|piece| !piece.is_empty())
        .collect();
    all_plain.iter().any(|own| *own == wanted || may_be_part && !is_number(value) && own.contains(&wanted))
        || pieces.len() > 1 && pieces.iter().all(|piece| all_plain.iter().any(|own| own == piece))
}
