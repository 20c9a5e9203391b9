//! Builds conditions in one normal form, so that two spellings of a check become the same term.

use std::cmp::Ordering;

use super::folding;
use super::syntax::Literal;
use super::term::{Head, Relation, Term};

/// A value as a condition.
pub(super) fn truth(value: &Term) -> Term {
    match value.head() {
        Head::Literal(Literal::Null) => Term::boolean(false),
        Head::Literal(Literal::Number(number)) => Term::boolean(*number != 0.0),
        Head::Literal(Literal::Text(text)) => Term::boolean(!text.is_empty()),
        Head::Literal(Literal::Bool(_)) | Head::Is(_) | Head::Not => value.clone(),
        Head::Record | Head::List if value.as_list().is_some() || value.is_constant() => {
            Term::boolean(!value.parts().is_empty())
        }
        Head::All => all(value.parts().iter().map(truth)),
        Head::Any => any(value.parts().iter().map(truth)),
        Head::Choice => {
            let (condition, then, otherwise) = (value.part(0), truth(&value.part(1)), truth(&value.part(2)));
            match (then.as_bool(), otherwise.as_bool()) {
                (Some(true), _) => any([condition, otherwise]),
                (Some(false), _) => all([not(&condition), otherwise]),
                (_, Some(true)) => any([not(&condition), then]),
                (_, Some(false)) => all([condition, then]),
                (None, None) => is(Relation::Truthy, vec![value.clone()]),
            }
        }
        _ if value.is_operation("append") => Term::boolean(true),
        _ if value.is_operation("length") => truth(&value.part(0)),
        _ => is(Relation::Truthy, vec![value.clone()]),
    }
}

pub(super) fn not(value: &Term) -> Term {
    let condition = truth(value);
    let opposite = |relation| is(relation, condition.parts().to_vec());
    match condition.head() {
        Head::Literal(Literal::Bool(holds)) => Term::boolean(!holds),
        Head::Not => condition.part(0),
        Head::All => any(condition.parts().iter().map(not)),
        Head::Any => all(condition.parts().iter().map(not)),
        Head::Is(Relation::Less) => opposite(Relation::AtLeast),
        Head::Is(Relation::AtMost) => opposite(Relation::Greater),
        Head::Is(Relation::Greater) => opposite(Relation::AtMost),
        Head::Is(Relation::AtLeast) => opposite(Relation::Less),
        _ => Term::new(Head::Not, vec![condition]),
    }
}

pub(super) fn all(conditions: impl IntoIterator<Item = Term>) -> Term {
    joined(Head::All, true, conditions)
}

pub(super) fn any(conditions: impl IntoIterator<Item = Term>) -> Term {
    joined(Head::Any, false, conditions)
}

fn joined(head: Head, neutral: bool, conditions: impl IntoIterator<Item = Term>) -> Term {
    let mut parts = Vec::new();
    for condition in conditions {
        match condition.as_bool() {
            Some(holds) if holds == neutral => {}
            Some(_) => return condition,
            None if *condition.head() == head => parts.extend_from_slice(condition.parts()),
            None => parts.push(condition),
        }
    }
    parts.sort_by_key(Term::digest);
    parts.dedup();
    let is_contradicted = |part: &Term| *part.head() == Head::Not && parts.contains(&part.parts()[0]);
    match parts.len() {
        0 => Term::boolean(neutral),
        1 => parts.remove(0),
        _ if parts.iter().any(is_contradicted) => Term::boolean(!neutral),
        _ => Term::new(head, parts),
    }
}

/// The conditions that must each hold.
pub(super) fn conjuncts(condition: &Term) -> &[Term] {
    if *condition.head() == Head::All { condition.parts() } else { std::slice::from_ref(condition) }
}

pub(super) fn choice(condition: Term, then: Term, otherwise: Term) -> Term {
    match condition.as_bool() {
        Some(false) => otherwise,
        None if then != otherwise => Term::new(Head::Choice, vec![condition, then, otherwise]),
        _ => then,
    }
}

/// A relation between a subject and what is expected of it, or its result if that is known.
pub(super) fn is(relation: Relation, parts: Vec<Term>) -> Term {
    let known = match (relation, parts.as_slice()) {
        (Relation::Equal, [left, right]) => Some(equal(left, right)),
        (Relation::Less | Relation::AtMost | Relation::Greater | Relation::AtLeast, [left, right]) => {
            ordered(relation, left, right)
        }
        (Relation::Contains, [whole, part]) => contains(whole, part),
        (Relation::StartsWith, [whole, part]) => texts(whole, part, |whole, part| whole.starts_with(part)),
        (Relation::EndsWith, [whole, part]) => texts(whole, part, |whole, part| whole.ends_with(part)),
        (Relation::Near, [left, right, tolerance]) => near(left, right, tolerance),
        (Relation::Subset, [whole, part])
            if *whole.head() == Head::Record && *part.head() == Head::Record =>
        {
            part.parts().iter().all(|pair| whole.parts().contains(pair)).then(|| Term::boolean(true))
        }
        (Relation::Raises, [result, ..]) if result.is_operation("failure") => Some(Term::boolean(true)),
        _ => None,
    };
    known.unwrap_or_else(|| Term::new(Head::Is(relation), parts))
}

fn texts(whole: &Term, part: &Term, holds: fn(&str, &str) -> bool) -> Option<Term> {
    let part = part.as_text()?;
    Some(Term::boolean(part.is_empty() || holds(whole.as_text()?, part)))
}

/// The side that calls more is the subject.
fn is_backwards(left: &Term, right: &Term) -> bool {
    if left.is_constant() || right.is_constant() {
        return !right.is_constant();
    }
    let weight = |side: &Term| {
        let is_built = side.is_container() || side.is_operation("failure") || side.is_operation("wildcard");
        let is_made = |callee: &Term| callee.word().is_some_and(|word| word.starts_with(char::is_uppercase));
        let is_plain = *side.head() == Head::Call && is_made(&side.parts()[0]) && side.callees().all(is_made);
        (!is_built, side.callees().count() > 0, !is_plain, side.callees().count(), side.digest())
    };
    weight(left) < weight(right)
}

fn equal(left: &Term, right: &Term) -> Term {
    if left.is_identical(right) || left.is_constant() && right.is_constant() {
        return Term::boolean(left == right);
    }
    if let Some((value, subject)) =
        [(left, right), (right, left)].into_iter().find(|(side, _)| side.is_operation("about"))
    {
        return is(Relation::Near, vec![subject.clone(), value.part(0), value.part(1)]);
    }
    let settled = |side: &Term, other: &Term| {
        let is_input = !folding::unchanged(other).is_constant() && !other.is_container();
        if is_input { folding::unchanged_if_filled(side) } else { side }.clone()
    };
    let (mut subject, mut expected) = (settled(left, right), settled(right, left));
    if is_backwards(&subject, &expected) {
        (subject, expected) = (expected, subject);
    }
    let is_condition = matches!(subject.head(), Head::Is(_) | Head::Not | Head::All | Head::Any);
    // A list that was filled under conditions is empty if none of them held.
    let is_nothing =
        expected.is_container() && expected.parts().is_empty() || expected.as_number() == Some(0.0);
    let is_gathered =
        subject.walk().take(2).any(|part| *part.head() == Head::Choice && part.parts()[2].is_container());
    match expected.as_bool() {
        Some(true) if is_condition => subject,
        Some(false) if is_condition => not(&subject),
        None if is_gathered && is_nothing || is_condition && expected.as_text() == Some("") => not(&subject),
        None if expected.is_null() && (subject.is_container() || subject.is_operation("failure")) => {
            Term::boolean(false)
        }
        _ => Term::new(Head::Is(Relation::Equal), vec![subject, expected]),
    }
}

fn compared(left: &Term, right: &Term) -> Option<Ordering> {
    if let (Some(left), Some(right)) = (left.as_list(), right.as_list()) {
        let orders = left.iter().zip(right).map(|(left, right)| compared(left, right));
        let first = orders.into_iter().find(|order| *order != Some(Ordering::Equal));
        return first.unwrap_or(Some(left.len().cmp(&right.len())));
    }
    left.as_number()?.partial_cmp(&right.as_number()?)
}

fn ordered(relation: Relation, left: &Term, right: &Term) -> Option<Term> {
    let (is_upper, is_strict) = bound(relation)?;
    if let Some(order) = compared(left, right).or(left.is_identical(right).then_some(Ordering::Equal)) {
        return Some(Term::boolean(if order.is_eq() { !is_strict } else { order.is_lt() == is_upper }));
    }
    if left != right && is_backwards(left, right) {
        let mirrored = [Relation::Less, Relation::AtMost, Relation::Greater, Relation::AtLeast];
        let mirrored = mirrored.into_iter().find(|other| bound(*other) == Some((!is_upper, is_strict)))?;
        return Some(is(mirrored, vec![right.clone(), left.clone()]));
    }
    let inner = left.parts().first()?;
    if left.is_operation("abs") && inner.is_operation("-") && inner.parts().len() == 2 {
        let close = is(Relation::Near, vec![inner.part(0), inner.part(1), right.clone()]);
        return Some(if is_upper { close } else { not(&close) });
    }
    // The least length that lies above the bound.
    let least = right.as_number().filter(|_| left.is_operation("length"))? + f64::from(is_upper != is_strict);
    let is_long = match least {
        ..=0.0 => Term::boolean(true),
        1.0 => truth(inner),
        _ => return None,
    };
    Some(if is_upper { not(&is_long) } else { is_long })
}

/// Whether a relation gives an upper bound, and whether it is strict.
pub(super) fn bound(relation: Relation) -> Option<(bool, bool)> {
    match relation {
        Relation::Less => Some((true, true)),
        Relation::AtMost => Some((true, false)),
        Relation::Greater => Some((false, true)),
        Relation::AtLeast => Some((false, false)),
        _ => None,
    }
}

fn contains(whole: &Term, part: &Term) -> Option<Term> {
    let is_set = *whole.head() == Head::Call && whole.word() == Some("set") && whole.parts().len() == 2;
    let whole = if is_set && whole.parts()[1].is_constant() { &whole.parts()[1] } else { whole };
    if let Some(items) = whole.as_list() {
        return Some(any(items.iter().map(|item| equal(part, item))));
    }
    if *whole.head() == Head::Record && whole.is_constant() && part.is_constant() {
        return Some(Term::boolean(folding::field(whole, part).is_some()));
    }
    texts(whole, part, |whole, part| whole.contains(part))
}

fn near(left: &Term, right: &Term, tolerance: &Term) -> Option<Term> {
    if let (Some(left), Some(right), Some(tolerance)) =
        (left.as_number(), right.as_number(), tolerance.as_number())
    {
        return Some(Term::boolean((left - right).abs() <= tolerance));
    }
    let swapped =
        || Term::new(Head::Is(Relation::Near), vec![right.clone(), left.clone(), tolerance.clone()]);
    if left.is_identical(right) { Some(Term::boolean(true)) } else { is_backwards(left, right).then(swapped) }
}

/// Replaces the terms for which `replacement` gives one, and works out what follows.
pub(super) fn rewritten(term: &Term, replacement: &dyn Fn(&Term) -> Option<Term>) -> Term {
    if let Some(other) = replacement(term) {
        return other;
    }
    if term.is_constant() || term.parts().is_empty() {
        return term.clone();
    }
    let parts: Vec<Term> = term.parts().iter().map(|part| rewritten(part, replacement)).collect();
    match term.head() {
        _ if parts == term.parts() => term.clone(),
        Head::Item => folding::item(parts[0].clone(), parts[1].clone()),
        Head::Operation(operator) => folding::operation(operator, parts),
        Head::Is(Relation::Truthy) => truth(&parts[0]),
        Head::Is(relation) => is(*relation, parts),
        Head::Not => not(&parts[0]),
        Head::All => all(parts),
        Head::Any => any(parts),
        Head::Choice => choice(truth(&parts[0]), parts[1].clone(), parts[2].clone()),
        head => Term::new(head.clone(), parts),
    }
}
