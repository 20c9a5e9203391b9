//! Whether one claim follows from others.

use rustc_hash::FxHashMap;

use crate::integrity::tests::model::Claim;
use crate::integrity::tests::table::WordRole;
use crate::integrity::tests::term::{Head, Relation, Term};
use crate::integrity::tests::vocabulary::Vocabulary;
use crate::integrity::tests::{folding, logic};

/// A tolerance that only allows for the rounding of floats.
const ROUNDING: f64 = 1e-6;
/// A subject with more claims than this is stateful, and further ones would tell nothing.
const MAX_CLAIMS_OF_SUBJECT: usize = 64;

/// Claims that are known to hold, by their subjects.
#[derive(Default)]
pub(super) struct Premises<'a>(FxHashMap<&'a Term, Vec<&'a Term>>);

impl<'a> FromIterator<&'a Term> for Premises<'a> {
    fn from_iter<I: IntoIterator<Item = &'a Term>>(claims: I) -> Self {
        let mut premises = Self::default();
        for claim in claims {
            let subject = emptied(claim).unwrap_or(Claim::of(claim).subject);
            let known = premises.0.entry(subject).or_default();
            if known.len() < MAX_CLAIMS_OF_SUBJECT && !known.contains(&claim) {
                known.push(claim);
            }
        }
        premises
    }
}

impl Premises<'_> {
    /// By something other than the claim itself.
    pub fn imply(&self, claim: &Term, vocabulary: &Vocabulary) -> bool {
        let mut related = claim.walk().filter_map(|part| self.0.get(part)).flatten();
        related.any(|premise| *premise != claim && implies(premise, claim, vocabulary))
            || self.imply_each_part(claim, vocabulary)
    }

    /// An equality with a list or record follows from one for each item.
    fn imply_each_part(&self, claim: &Term, vocabulary: &Vocabulary) -> bool {
        let whole = Claim::of(claim);
        let Some(expected) =
            whole.expected.first().filter(|value| whole.is(Relation::Equal) && value.is_container())
        else {
            return false;
        };
        // Another equality of the whole says that it has other items, not that it has these.
        if self.0.get(whole.subject).into_iter().flatten().any(|known| Claim::of(known).is(Relation::Equal)) {
            return false;
        }
        let holds = |claim: &Term| {
            self.0.get(Claim::of(claim).subject).is_some_and(|known| known.contains(&claim))
                || self.imply(claim, vocabulary)
        };
        expected.parts().iter().enumerate().all(|(index, part)| {
            let (key, value) = if *part.head() == Head::Pair {
                (part.part(0), part.part(1))
            } else {
                (Term::number(index as f64), part.clone())
            };
            holds(&logic::is(Relation::Equal, vec![folding::item(whole.subject.clone(), key), value]))
        })
    }
}

pub(super) fn implies(premise: &Term, conclusion: &Term, vocabulary: &Vocabulary) -> bool {
    let (known, wanted) = (Claim::of(premise), Claim::of(conclusion));
    if premise == conclusion
        || *conclusion.head() == Head::Any
            && conclusion.parts().iter().any(|part| implies(premise, part, vocabulary))
    {
        return true;
    }
    if emptied(premise).is_some_and(|empty| emptied(conclusion) == Some(empty))
        && (known.relation != wanted.relation || known.subject != wanted.subject)
    {
        return true;
    }
    if *premise.head() == Head::Any {
        return premise.parts().iter().all(|part| implies(part, conclusion, vocabulary));
    }
    if let Some(value) = exact_value(&known) {
        // A value that is itself computed says nothing of what is derived from it.
        let result = logic::rewritten(conclusion, &|term| (term == known.subject).then(|| value.clone()));
        let is_evident = Claim::of(&result).is(Relation::Equal)
            && result.parts()[0] == result.parts()[1]
            && result != *conclusion;
        if result.as_bool() == Some(true) || is_evident {
            return true;
        }
    }
    if known.subject != wanted.subject {
        // Whatever is said of a member or a length says that there is something to have one.
        let is_present = wanted.is(Relation::Truthy)
            || wanted.is_negated && wanted.relation == Some(Relation::Equal) && wanted.expected[0].is_null();
        return is_present
            && !known.is_negated
            && known.relation.is_some()
            && known.subject.parts().first() == Some(wanted.subject)
            && (*known.subject.head() == Head::Item
                || known.subject.is_operation("length") && known.is(Relation::Equal));
    }
    same_subject(&known, &wanted, vocabulary)
}

/// What a claim says is empty, in any of the ways to say so.
fn emptied(claim: &Term) -> Option<&Term> {
    let claim = Claim::of(claim);
    let value = claim.expected.first().filter(|_| claim.is(Relation::Equal));
    if claim.subject.is_operation("length") {
        return (value?.as_number() == Some(0.0)).then(|| &claim.subject.parts()[0]);
    }
    let is_nothing =
        |value: &Term| value.is_container() && value.parts().is_empty() || value.as_text() == Some("");
    (claim.is_negated && claim.relation == Some(Relation::Truthy) || value.is_some_and(is_nothing))
        .then_some(claim.subject)
}

fn exact_value(claim: &Claim) -> Option<Term> {
    let value = claim.expected.first()?;
    let is_tight = |tolerance: f64| {
        tolerance <= ROUNDING * value.as_number().map_or(1.0, |number| number.abs().max(1.0))
    };
    let is_exact = claim.is(Relation::Equal)
        || claim.is(Relation::Near) && claim.expected[1].as_number().is_some_and(is_tight);
    // A named tuple or a struct is compared as its fields are.
    let is_tuple = *value.head() == Head::Call
        && value.word().is_some_and(|word| word.starts_with(char::is_uppercase) || word == "namedtuple");
    let is_made = is_tuple && value.parts().len() > 2;
    match (is_exact, is_made) {
        (false, _) => None,
        (true, true) if *value.parts()[1].head() == Head::Pair => {
            Some(Term::new(Head::Record, value.parts()[1..].to_vec()))
        }
        (true, true) => Some(Term::list(value.parts()[1..].to_vec())),
        (true, false) => Some(value.clone()),
    }
}

fn same_subject(known: &Claim, wanted: &Claim, vocabulary: &Vocabulary) -> bool {
    let (Some(have), Some(want)) = (known.relation, wanted.relation) else { return false };
    let (given, asked) = (known.expected.first(), wanted.expected.first());
    let texts = given.and_then(Term::as_text).zip(asked.and_then(Term::as_text));
    let is_null = asked.is_some_and(Term::is_null);
    match ((known.is_negated, have), (wanted.is_negated, want)) {
        ((false, Relation::Equal), (true, Relation::Equal)) => is_null && !given.is_some_and(Term::is_null),
        ((false, Relation::Raises), (true, Relation::Equal)) => is_null,
        ((false, _), (true, Relation::Equal)) => is_null,
        ((false, Relation::Equal), (false, Relation::Truthy)) => {
            given.is_some_and(|value| !value.is_constant())
        }
        (
            (
                false,
                Relation::Contains
                | Relation::StartsWith
                | Relation::EndsWith
                | Relation::Matches
                | Relation::InstanceOf
                | Relation::Subset,
            ),
            (false, Relation::Truthy),
        ) => true,
        ((false, Relation::Equal), (false, Relation::Near | Relation::SameItems | Relation::Subset)) => {
            given == asked
        }
        ((false, Relation::Equal), (false, Relation::InstanceOf)) => {
            given.is_some_and(|value| value.is_constant() || value.word() == asked.and_then(Term::word))
        }
        ((false, Relation::Equal), (false, Relation::Matches)) => given.is_some_and(Term::is_constant),
        ((false, Relation::Near), (false, Relation::Near)) => {
            given == asked
                && known.expected[1]
                    .as_number()
                    .zip(wanted.expected[1].as_number())
                    .is_some_and(|(own, other)| own <= other.max(ROUNDING))
        }
        (
            (false, Relation::Contains | Relation::StartsWith | Relation::EndsWith),
            (false, Relation::Contains),
        ) => texts.is_some_and(|(long, short)| long.contains(short)),
        ((false, Relation::StartsWith), (false, Relation::StartsWith)) => {
            texts.is_some_and(|(long, short)| long.starts_with(short))
        }
        ((false, Relation::EndsWith), (false, Relation::EndsWith)) => {
            texts.is_some_and(|(long, short)| long.ends_with(short))
        }
        ((true, Relation::Contains), (true, Relation::Contains)) => {
            texts.is_some_and(|(short, long)| long.contains(short))
        }
        ((false, Relation::Subset), (false, Relation::Subset)) => {
            given.zip(asked).is_some_and(|(more, fewer)| {
                fewer.is_container() && fewer.parts().iter().all(|part| more.parts().contains(part))
            })
        }
        ((false, Relation::InstanceOf), (false, Relation::InstanceOf)) => {
            given.zip(asked).is_some_and(|(own, other)| is_subtype(own, other, vocabulary))
        }
        ((false, Relation::Raises), (false, Relation::Raises)) => {
            let (own, other) = (message(&known.expected[1]), message(&wanted.expected[1]));
            let says_as_much = wanted.expected[1].is_null()
                || own == other
                || own
                    .as_text()
                    .zip(other.as_text())
                    .is_some_and(|(long, short)| letters(long).contains(&letters(short)));
            says_as_much && is_subtype(&known.expected[0], &wanted.expected[0], vocabulary)
        }
        ((false, _), (false, _)) => is_tighter(have, given, want, asked).unwrap_or(false),
        _ => false,
    }
}

fn message(expected: &Term) -> &Term {
    if expected.is_operation("pattern") { &expected.parts()[0] } else { expected }
}

/// A message without the punctuation that a pattern may or may not escape.
fn letters(message: &str) -> String {
    message.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn is_subtype(own: &Term, other: &Term, vocabulary: &Vocabulary) -> bool {
    let is_broad = other.is_null()
        || other
            .word()
            .is_some_and(|word| vocabulary.is(WordRole::CatchAll, word) && !word.starts_with("Assert"));
    is_broad || own == other || other.as_list().is_some_and(|types| types.contains(own))
}

fn is_tighter(have: Relation, given: Option<&Term>, want: Relation, asked: Option<&Term>) -> Option<bool> {
    let ((is_upper, is_strict), (wants_upper, wants_strict)) = (logic::bound(have)?, logic::bound(want)?);
    let is_inside = if given == asked {
        is_strict || !wants_strict
    } else {
        (given?.as_number()? < asked?.as_number()?) == is_upper
    };
    Some(is_upper == wants_upper && is_inside)
}
