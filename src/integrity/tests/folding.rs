//! Builds values from operators, working out whatever constants allow.

use super::term::{Head, Term};

/// Repeating a text must not fill the memory.
const MAX_TEXT_BYTES: usize = 1 << 16;

pub(super) fn item(owner: Term, key: Term) -> Term {
    let at = |length: usize| {
        let index = key.as_number()?;
        usize::try_from(if index < 0.0 { index as i64 + length as i64 } else { index as i64 }).ok()
    };
    let known = match owner.head() {
        Head::List => owner.as_list().and_then(|items| items.get(at(items.len())?)).cloned(),
        Head::Record => field(&owner, &key).cloned(),
        _ => None,
    };
    known.unwrap_or_else(|| Term::new(Head::Item, vec![owner, key]))
}

pub(super) fn field<'a>(record: &'a Term, key: &Term) -> Option<&'a Term> {
    let pairs = record.parts().iter().filter(|part| *part.head() == Head::Pair);
    pairs.rev().find(|pair| pair.parts()[0] == *key).map(|pair| &pair.parts()[1])
}

/// A container with one item replaced or added.
pub(super) fn with_item(owner: &Term, key: Term, value: Term) -> Term {
    let mut parts = owner.parts().to_vec();
    let index = key.as_number().map(|index| index as usize).filter(|index| *index < parts.len());
    match (owner.head(), index) {
        (Head::Record, _) => {
            parts.retain(|pair| pair.parts().first() != Some(&key));
            parts.push(Term::pair(key, value));
        }
        (Head::List, Some(index)) => parts[index] = value,
        _ => return Term::operation("append", vec![owner.clone(), Term::pair(key, value)]),
    }
    Term::new(owner.head().clone(), parts)
}

pub(super) fn appended(list: &Term, items: &[Term]) -> Term {
    match list.head() {
        Head::List => Term::list([list.parts(), items].concat()),
        _ if list.is_null() => Term::list(items.to_vec()),
        _ => Term::operation("append", [std::slice::from_ref(list), items].concat()),
    }
}

pub(super) fn length(of: Term) -> Term {
    let is_whole_record =
        *of.head() == Head::Record && of.parts().iter().all(|part| *part.head() == Head::Pair);
    let items = of.as_list().or(is_whole_record.then(|| of.parts())).map(<[Term]>::len);
    match items.or(of.as_text().map(|text| text.chars().count())) {
        Some(count) => Term::number(count as f64),
        None => Term::operation("length", vec![of]),
    }
}

pub(super) fn operation(operator: &str, operands: Vec<Term>) -> Term {
    let known = match (operator, operands.as_slice()) {
        ("length", [of]) => Some(length(of.clone())),
        ("format", parts) => {
            let texts = parts.iter().map(|part| part.as_literal().map(ToString::to_string));
            texts.collect::<Option<String>>().map(|text| Term::text(&text))
        }
        ("slice", [whole, bounds @ ..]) => slice(whole, bounds),
        ("-", [only]) => only.as_number().map(|number| Term::number(-number)),
        ("abs", [only]) => only.as_number().map(|number| Term::number(number.abs())),
        (_, [left, right]) => binary(operator, left, right),
        _ => None,
    };
    let fits = |value: &Term| value.as_text().is_none_or(|text| text.len() <= MAX_TEXT_BYTES);
    known.filter(fits).unwrap_or_else(|| Term::operation(operator, operands))
}

fn binary(operator: &str, left: &Term, right: &Term) -> Option<Term> {
    if let (Some(a), Some(b)) = (left.as_number(), right.as_number()) {
        let value = match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "**" => a.powf(b),
            "//" => (a / b).floor(),
            // Languages differ on the quotient of whole numbers, and on the sign of a remainder.
            "/" if a % b == 0.0 => a / b,
            "%" if a >= 0.0 => a % b,
            _ => return None,
        };
        return value.is_finite().then(|| Term::number(value));
    }
    match (operator, left.as_text(), right.as_text()) {
        ("+", Some(a), Some(b)) => Some(Term::text(&[a, b].concat())),
        ("+", ..) => Some(Term::list([left.as_list()?, right.as_list()?].concat())),
        ("??", ..) if left.is_constant() => Some(if left.is_null() { right } else { left }.clone()),
        _ => None,
    }
}

fn slice(whole: &Term, bounds: &[Term]) -> Option<Term> {
    let letters: Option<Vec<char>> = whole.as_text().map(|text| text.chars().collect());
    let count = letters.as_ref().map(Vec::len).or(whole.as_list().map(<[Term]>::len));
    let bound = |index: usize, default: usize| match bounds.get(index).filter(|bound| !bound.is_null()) {
        Some(bound) => {
            bound.as_number().map(|at| if at < 0.0 { at + count.unwrap_or(0) as f64 } else { at } as usize)
        }
        None => Some(default),
    };
    if bounds.get(1).and_then(Term::as_number) == Some(0.0) && letters.is_none() {
        return Some(Term::list(Vec::new()));
    }
    let end = bound(1, count?)?.min(count?);
    let start = bound(0, 0)?.min(end);
    bounds.get(2).is_none_or(Term::is_null).then(|| match letters {
        Some(letters) => Term::text(&String::from_iter(&letters[start..end])),
        None => Term::list(whole.parts()[start..end].to_vec()),
    })
}

/// A container that a call may have changed, as it was written.
pub(super) fn unchanged(term: &Term) -> &Term {
    if *term.head() == Head::After { &term.parts()[0] } else { term }
}

/// The same, unless it was empty, and so is there to be filled.
pub(super) fn unchanged_if_filled(term: &Term) -> &Term {
    if unchanged(term).parts().is_empty() { term } else { unchanged(term) }
}
