//! Checks in words that a reader of the test knows.

use crate::integrity::tests::model::{Check, Claim, Site};
use crate::integrity::tests::syntax::Literal;
use crate::integrity::tests::term::{Head, Relation, Term};
use crate::text;

const MAX_QUOTE_CHARS: usize = 140;

pub(in crate::integrity::tests) fn quote(words: &str) -> String {
    text::shorten(&text::single_spaced(words), MAX_QUOTE_CHARS).into_owned()
}

pub(super) fn written(site: &Site) -> String {
    quote(site.text())
}

/// A check as it is written, if that shows its values, and otherwise with them worked in.
pub(super) fn check(check: &Check) -> String {
    let (written, claim) = (check.site.text(), check.parts());
    let shows = |value: &&Literal| {
        matches!(value, Literal::Null | Literal::Bool(_)) || written.contains(&value.to_string())
    };
    let values: Vec<&Literal> = claim.expected.iter().take(1).flat_map(Term::literals).collect();
    let is_telling = !values.is_empty() || claim.subject.literals().iter().all(shows);
    if check.claim.is_constant()
        || is_telling
            && values.iter().all(shows)
            && claim.subject.word().is_none_or(|word| written.contains(word))
    {
        return quote(written);
    }
    term(&check.claim)
}

/// Two checks, in a form in which they differ.
pub(super) fn both(old: &Check, new: &Check) -> (String, String) {
    let (was, is) = (check(old), check(new));
    if was != is && (was == written(&old.site) && is == written(&new.site) || new.claim.is_constant()) {
        return (was, is);
    }
    (term(&old.claim), term(&new.claim))
}

pub(super) fn term(term: &Term) -> String {
    quote(&spelled(term, 5))
}

fn spelled(term: &Term, room: usize) -> String {
    let inner = |part: &Term| {
        if room == 0 && !part.parts().is_empty() {
            "…".to_owned()
        } else {
            spelled(part, room.saturating_sub(1))
        }
    };
    let joined =
        |parts: &[Term], between: &str| parts.iter().take(12).map(inner).collect::<Vec<_>>().join(between);
    match (term.head(), term.parts()) {
        (Head::Literal(Literal::Text(text)), _) => format!("{text:?}"),
        (Head::Literal(literal), _) => literal.to_string(),
        (Head::Name(_) | Head::Local(_), _) => term.word().unwrap_or_default().to_owned(),
        (Head::Item, parts) => match term.word() {
            Some(word) => format!("{}.{word}", inner(&parts[0])),
            None => format!("{}[{}]", inner(&parts[0]), inner(&parts[1])),
        },
        (Head::Call, parts) => format!("{}({})", spelled(&parts[0], room), joined(&parts[1..], ", ")),
        (Head::List, parts) => format!("[{}]", joined(parts, ", ")),
        (Head::Record, parts) => format!("{{{}}}", joined(parts, ", ")),
        (Head::Pair, parts) => {
            format!(
                "{}: {}",
                parts[0].as_text().map_or_else(|| inner(&parts[0]), str::to_owned),
                inner(&parts[1])
            )
        }
        (Head::Operation(name), parts) if parts.len() == 2 && !name.starts_with(char::is_alphabetic) => {
            joined(parts, &format!(" {name} "))
        }
        (Head::Operation(name), parts) => format!("{name}({})", joined(parts, ", ")),
        (Head::All, parts) => joined(parts, " and "),
        (Head::Any, parts) => joined(parts, " or "),
        (Head::Choice, parts) => {
            format!("({} if {} else {})", inner(&parts[1]), inner(&parts[0]), inner(&parts[2]))
        }
        (Head::After, parts) => format!("{} after {}", inner(&parts[0]), inner(&parts[1])),
        (Head::Is(_) | Head::Not, _) => {
            let Claim { relation, is_negated, subject, expected } = Claim::of(term);
            let shown = |value: &&Term| relation != Some(Relation::Raises) || !value.is_null();
            let expected: Vec<Term> = expected.iter().filter(shown).cloned().collect();
            let (not, verb) = match (relation, is_negated) {
                (Some(Relation::Truthy), true) => ("", "is false or empty"),
                (Some(Relation::Equal), true) => ("", "!="),
                _ => (if is_negated { "not " } else { "" }, relation.map_or("", verb)),
            };
            let between = if relation == Some(Relation::Near) { " ± " } else { ", " };
            format!("{not}{} {verb} {}", inner(subject), joined(&expected, between)).trim_end().to_owned()
        }
    }
}

fn verb(relation: Relation) -> &'static str {
    match relation {
        Relation::Truthy => "is true or not empty",
        Relation::Equal | Relation::Near => "==",
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Greater => ">",
        Relation::AtLeast => ">=",
        Relation::Contains => "contains",
        Relation::Matches => "matches",
        Relation::StartsWith => "starts with",
        Relation::EndsWith => "ends with",
        Relation::InstanceOf => "is a",
        Relation::SameItems => "has the items",
        Relation::Subset => "has the fields",
        Relation::Raises => "raises",
        Relation::Other => "passes",
    }
}
