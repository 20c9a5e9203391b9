//! Finds the check that took a lost one's place, and says how the two differ.

use super::implication::implies;
use crate::integrity::tests::logic;
use crate::integrity::tests::model::{Check, Claim};
use crate::integrity::tests::table::{Role, WordRole};
use crate::integrity::tests::term::{Head, Relation, Term, digest_of};
use crate::integrity::tests::vocabulary::Vocabulary;

/// Past this many pairs of checks, only those that are near each other in order are tried.
const MAX_TRIED: usize = 200;
/// As a share of the old bound.
const MAX_NUDGE: f64 = 0.1;
const MAX_ROUNDING: f64 = 0.01;
const MIN_SPELT_LETTERS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Succession {
    /// The same claim, which something keeps from failing the test.
    Hindered,
    /// The same claim, under a further condition.
    Guarded,
    /// It follows from the old one, and not the reverse.
    Weaker,
    /// It is of a looser kind.
    Looser,
    /// A bound has moved a little, as a budget does.
    Nudged,
    OtherValue,
    OtherInput,
    /// It expects the same of a subject that is made in another way.
    Adapted,
    /// It differs in a way that reading cannot weigh.
    Reworded,
}

type Matcher = fn(&Check, &Check, &Vocabulary) -> Option<Succession>;

/// From the surest sign of succession to the least.
const MATCHERS: [Matcher; 8] = [
    same_claim,
    same_relation,
    same_subject,
    same_expectation,
    derived_subject,
    same_text,
    same_outline,
    broader_subject,
];

/// Takes the pairs out of both lists.
pub(super) fn pair_off<'a>(
    lost: &mut Vec<&'a Check>,
    gained: &mut Vec<&'a Check>,
    vocabulary: &Vocabulary,
) -> Vec<(&'a Check, &'a Check, Succession)> {
    let mut pairs = Vec::new();
    for matcher in MATCHERS {
        lost.retain(|old| {
            let fit = |(index, new): (usize, &&Check)| Some((index, matcher(old, new, vocabulary)?));
            let found = gained.iter().enumerate().take(MAX_TRIED).find_map(fit);
            pairs.extend(found.map(|(index, succession)| (*old, gained.remove(index), succession)));
            found.is_none()
        });
    }
    pairs
}

pub(super) fn same_claim(old: &Check, new: &Check, _: &Vocabulary) -> Option<Succession> {
    let is_guarded = new.hindrance.is_none() && new.guards.len() > old.guards.len();
    (old.claim == new.claim).then_some(if is_guarded { Succession::Guarded } else { Succession::Hindered })
}

fn same_relation(old: &Check, new: &Check, vocabulary: &Vocabulary) -> Option<Succession> {
    if old.parts().relation == new.parts().relation { same_subject(old, new, vocabulary) } else { None }
}

pub(super) fn same_subject(old: &Check, new: &Check, vocabulary: &Vocabulary) -> Option<Succession> {
    let is_about = |claim: &Term| {
        let claim = Claim::of(claim);
        claim.subject == old.parts().subject
            || claim.is(Relation::Equal) && claim.expected[0] == *old.parts().subject
    };
    let is_same = is_about(&new.claim)
        || *new.claim.head() == Head::Any
            && new.claim.parts().iter().any(|part| *part == old.claim || is_about(part));
    let is_turned = old.parts().is(Relation::Raises)
        && new.parts().relation == Some(Relation::Raises)
        && new.parts().is_negated;
    if is_same && is_turned {
        return Some(Succession::OtherValue);
    }
    // Of two computed sides, either may be taken for the subject.
    let (was, is) = (old.parts(), new.parts());
    let has_other_side = was.is(Relation::Equal)
        && is.is(Relation::Equal)
        && !was.expected[0].is_constant()
        && [is.subject, &is.expected[0]].contains(&&was.expected[0]);
    match (is_same, has_other_side) {
        _ if new.is_incidental => None,
        (true, _) => Some(weigh(&old.claim, &new.claim, vocabulary)),
        (false, true) if !is.expected[0].is_constant() => Some(Succession::Reworded),
        (false, _) => None,
    }
}

fn same_expectation(old: &Check, new: &Check, vocabulary: &Vocabulary) -> Option<Succession> {
    let (was, is) = (old.parts(), new.parts());
    let is_same = (was.relation, was.is_negated, was.expected) == (is.relation, is.is_negated, is.expected);
    let is_kin = || outline(was.subject) == outline(is.subject) || old.site.text() == new.site.text();
    (is_same && is_kin() && !is_normalised(was.subject, is.subject, vocabulary))
        .then(|| by_inputs(was.subject, is.subject))
}

fn by_inputs(old: &Term, new: &Term) -> Succession {
    if skeleton(old) == skeleton(new) { Succession::OtherInput } else { Succession::Adapted }
}

fn derived_subject(old: &Check, new: &Check, vocabulary: &Vocabulary) -> Option<Succession> {
    let (was, is) = (old.parts(), new.parts());
    if !new.claim.contains(was.subject) || new.is_incidental || was.is_negated {
        return None;
    }
    let is_exact = was.is(Relation::Equal) || was.is(Relation::Near);
    let is_part = *is.subject.head() == Head::Item
        && was.expected.first().is_some_and(|value| value.is_container() && value.parts().len() > 1)
        && is.expected.first().is_some_and(|value| was.expected[0] != *value);
    let is_emptied = is.subject.is_operation("length")
        && is.is(Relation::Equal)
        && is.expected[0].as_number() == Some(0.0);
    Some(if is_emptied {
        Succession::OtherValue
    } else if is_exact && implies(&old.claim, &new.claim, vocabulary) {
        Succession::Weaker
    } else if is_exact
        && (is_normalised(was.subject, is.subject, vocabulary) || is_part || strength(&is) < strength(&was))
    {
        Succession::Looser
    } else if is_exact || was.relation == is.relation {
        Succession::Reworded
    } else {
        return None;
    })
}

/// A value of a result was checked, and now only something vaguer about the whole result is.
fn broader_subject(old: &Check, new: &Check, vocabulary: &Vocabulary) -> Option<Succession> {
    let (was, is) = (old.parts(), new.parts());
    let mut wholes = std::iter::successors(Some(was.subject), |part| {
        part.parts().first().filter(|_| *part.head() == Head::Item)
    });
    let is_vaguer = |whole: &Term| {
        whole == is.subject
            && strength(&is) < 5
            && is.relation != Some(Relation::Other)
            && !is.is(Relation::Subset)
            || is_normalised(whole, is.subject, vocabulary)
    };
    (was.is(Relation::Equal) && !new.is_incidental && wholes.any(is_vaguer)).then_some(Succession::Looser)
}

fn same_text(old: &Check, new: &Check, vocabulary: &Vocabulary) -> Option<Succession> {
    if old.site.text() != new.site.text() {
        return None;
    }
    Some(match weigh_kinds(&old.claim, &new.claim, vocabulary) {
        _ if new.claim.is_constant() => return None,
        Succession::Looser if old.parts().subject != new.parts().subject => Succession::Reworded,
        _ if skeleton(old.parts().subject) != skeleton(new.parts().subject) => Succession::Reworded,
        succession => succession,
    })
}

fn same_outline(old: &Check, new: &Check, vocabulary: &Vocabulary) -> Option<Succession> {
    let (was, is) = (old.parts(), new.parts());
    let is_kin =
        outline(was.subject) == outline(is.subject) && !new.is_incidental && !new.claim.is_constant();
    // With other inputs it is another example, which may be looser without anything being loosened.
    let has_same_inputs = was.subject.literals() == is.subject.literals();
    match weigh_kinds(&old.claim, &new.claim, vocabulary) {
        Succession::Looser if !has_same_inputs => None,
        Succession::OtherValue if skeleton(was.subject) != skeleton(is.subject) => {
            is_kin.then_some(Succession::Reworded)
        }
        succession => is_kin.then_some(succession),
    }
}

fn weigh(old: &Term, new: &Term, vocabulary: &Vocabulary) -> Succession {
    let spelled =
        |claim: &Term| Claim::of(claim).expected.first().and_then(Term::as_literal).map(ToString::to_string);
    let is_retyped = Claim::of(old).is(Relation::Equal)
        && Claim::of(new).is(Relation::Equal)
        && spelled(old).is_some()
        && spelled(old) == spelled(new);
    if is_retyped || is_whole_match(&Claim::of(new)) {
        Succession::Reworded
    } else if is_nudged(&Claim::of(old), &Claim::of(new)) {
        if Claim::of(new).is(Relation::Near) { Succession::OtherValue } else { Succession::Nudged }
    } else if refuses_old_value(&Claim::of(old), new) {
        Succession::OtherValue
    } else if implies(old, new, vocabulary) {
        Succession::Weaker
    } else {
        weigh_kinds(old, new, vocabulary)
    }
}

/// A close check that the old value would fail expects something else, and not merely less.
fn refuses_old_value(was: &Claim, new: &Term) -> bool {
    let with_old_value = |term: &Term| (term == was.subject).then(|| was.expected[0].clone());
    was.is(Relation::Equal)
        && was.expected[0].as_text().is_some()
        && strength(&Claim::of(new)) == 4
        && logic::rewritten(new, &with_old_value).as_bool() == Some(false)
}

/// Whether a bound only moved a little, as a budget does, or a new value is given as rounded.
fn is_nudged(was: &Claim, is: &Claim) -> bool {
    if let ([old], [new, tolerance]) = (was.expected, is.expected)
        && let [Some(old), Some(new), Some(tolerance)] = [old, new, tolerance].map(Term::as_number)
    {
        return is.is(Relation::Near) && (new - old).abs() > tolerance && tolerance <= MAX_ROUNDING;
    }
    let limit =
        |claim: &Claim| claim.relation.and_then(logic::bound).and(claim.expected.first()?.as_number());
    was.relation == is.relation
        && limit(was).zip(limit(is)).is_some_and(|(old, new)| (new - old).abs() <= old.abs() * MAX_NUDGE)
}

fn weigh_kinds(old: &Term, new: &Term, vocabulary: &Vocabulary) -> Succession {
    let (was, is) = (Claim::of(old), Claim::of(new));
    let wildcards = |claim: &Claim| {
        let names = claim.expected.iter().flat_map(Term::walk);
        names
            .filter(|name| {
                name.is_operation("wildcard") || vocabulary.calls.get(name) == Some(Role::Wildcard)
            })
            .count()
    };
    let uses_subject = |claim: &Claim| {
        let own = claim.subject.callees().next();
        claim
            .expected
            .iter()
            .any(|value| value.contains(claim.subject) || value.callees().any(|callee| Some(callee) == own))
    };
    let is_turned = *new == logic::not(old)
        || is.relation == Some(Relation::Truthy)
            && (is.is_negated
                || was.relation == Some(Relation::Raises)
                || was.expected.first().is_some_and(|value| value.is_null() || value.as_bool().is_some()));
    let is_unknown = [&was, &is].iter().any(|claim| claim.relation == Some(Relation::Other))
        && was.relation != is.relation
        || strength(&was) == 4 && strength(&is) == 4 && was.relation != is.relation;
    let is_wider = was.is(Relation::Near)
        && is.is(Relation::Near)
        && is.expected[1].as_number() > was.expected[1].as_number();
    let [old_values, new_values] =
        [&was, &is].map(|claim| claim.expected.iter().flat_map(Term::literals).collect::<Vec<_>>());
    if uses_subject(&is) && was.expected.iter().all(Term::is_constant)
        || wildcards(&is) > wildcards(&was) && new_values.len() <= old_values.len()
        || is_wider
    {
        Succession::Looser
    } else if is_turned {
        Succession::OtherValue
    } else if is_unknown {
        Succession::Reworded
    } else if strength(&is) < strength(&was) {
        Succession::Looser
    } else if was.relation != is.relation
        || was.is(Relation::Raises)
        || skeleton(old) == skeleton(new) && old_values != new_values
        || was.expected.iter().chain(is.expected).all(Term::is_constant)
    {
        Succession::OtherValue
    } else {
        Succession::Reworded
    }
}

/// A pattern that spells out a whole text, but for some part that varies.
fn is_whole_match(claim: &Claim) -> bool {
    let pattern = claim.expected.iter().flat_map(Term::walk).find_map(Term::as_text).unwrap_or_default();
    claim.is(Relation::Matches)
        && pattern.starts_with('^')
        && pattern.ends_with('$')
        && pattern.chars().filter(|letter| letter.is_alphabetic()).count() >= MIN_SPELT_LETTERS
}

/// How much a claim of its kind pins its subject down.
pub(super) fn strength(claim: &Claim) -> u8 {
    match (claim.relation, claim.is_negated) {
        (None, _) => 1,
        (Some(Relation::Truthy), _) => 3,
        (Some(Relation::Equal | Relation::Raises | Relation::InstanceOf), true) => 0,
        (Some(Relation::Equal | Relation::Raises), false) => 6,
        (Some(Relation::Near | Relation::SameItems), _) => 5,
        (
            Some(
                Relation::Contains
                | Relation::Matches
                | Relation::StartsWith
                | Relation::EndsWith
                | Relation::Subset
                | Relation::Other,
            ),
            _,
        ) => 4,
        (
            Some(
                Relation::Less
                | Relation::AtMost
                | Relation::Greater
                | Relation::AtLeast
                | Relation::InstanceOf,
            ),
            _,
        ) => 2,
    }
}

/// Whether the new subject passes the old through something that gives the same for many values.
fn is_normalised(old: &Term, new: &Term, vocabulary: &Vocabulary) -> bool {
    let is_lossy = |term: &Term| match term.head() {
        Head::Operation(name) => {
            matches!(&**name, "length" | "typeof" | "abs" | "slice" | "each" | "%" | "??")
        }
        Head::Call => term.word().is_some_and(|word| vocabulary.is(WordRole::Normaliser, word)),
        Head::Is(_) | Head::Any => true,
        Head::Choice => term.parts()[1..].iter().any(Term::is_constant),
        _ => false,
    };
    new.walk().any(|term| term != old && is_lossy(term) && term.contains(old))
}

/// The last words of a subject, such as `status` in `get("/").status`.
fn outline(subject: &Term) -> u64 {
    match subject.head() {
        Head::Item if subject.word().is_none() => {
            digest_of((outline(&subject.parts()[0]), &subject.parts()[1]))
        }
        Head::Item | Head::Call | Head::Name(_) => digest_of(subject.word()),
        head => digest_of((head, subject.parts().first().map(outline))),
    }
}

/// A term without the values that are written in it.
pub(super) fn skeleton(term: &Term) -> u64 {
    match term.head() {
        _ if term.is_constant() => 0,
        Head::Name(_) => term.digest(),
        Head::Item => digest_of((skeleton(&term.parts()[0]), term.word())),
        head => digest_of((head, term.parts().iter().map(skeleton).collect::<Vec<_>>())),
    }
}
