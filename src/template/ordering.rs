//! `<` and its kin. minijinja orders anything against anything; here an order that would mislead is an error.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};

use super::failure;
use super::values::is_missing;
use super::version::{self, Version};

type Relation = fn(Ordering) -> bool;

pub(super) fn register(environment: &mut Environment<'static>) {
    let tests: [(&[&'static str], Relation); 4] = [
        (&["<", "lt", "lessthan"], Ordering::is_lt),
        (&["<=", "le"], Ordering::is_le),
        (&[">", "gt", "greaterthan"], Ordering::is_gt),
        (&[">=", "ge"], Ordering::is_ge),
    ];
    for (names, holds) in tests {
        for &name in names {
            environment.add_test(name, move |left: &Value, right: &Value| compare(left, right, holds));
        }
    }
}

/// Values with an operator between each two.
pub(super) fn chain(state: &mut State, chain: &[Value]) -> Result<bool, Error> {
    for link in chain.windows(3).step_by(2) {
        let (left, operator, right) = (&link[0], link[1].as_str().unwrap_or_default(), &link[2]);
        let holds = match operator {
            "==" | "!=" if Version::is(left) || Version::is(right) => {
                compare(left, right, Ordering::is_eq)? == (operator == "==")
            }
            "not in" => !state.perform_test("in", &[left.clone(), right.clone()])?,
            _ => state.perform_test(operator, &[left.clone(), right.clone()])?,
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

/// Nothing is less or more than what is missing.
fn compare(left: &Value, right: &Value, holds: Relation) -> Result<bool, Error> {
    if is_missing(left) || is_missing(right) {
        return Ok(false);
    }
    if Version::is(left) || Version::is(right) {
        return Ok(holds(as_version(left)?.cmp(&as_version(right)?)));
    }
    if is_list(left) && is_list(right) {
        let (left, right): (Vec<_>, Vec<_>) = (left.try_iter()?.collect(), right.try_iter()?.collect());
        return match left.iter().zip(&right).find(|(left, right)| left != right) {
            Some((left, right)) => compare(left, right, holds),
            None => Ok(holds(left.len().cmp(&right.len()))),
        };
    }
    if left.kind() != right.kind()
        || !matches!(left.kind(), ValueKind::Number | ValueKind::String | ValueKind::Bool)
    {
        return Err(unlike(left, right));
    }
    let answer = holds(left.cmp(right));
    match numbered(left).zip(numbered(right)) {
        Some((left, right)) if holds(left.cmp(&right)) != answer => {
            Err(ordered_as_text("put `| version` or `| int` after one"))
        }
        _ => Ok(answer),
    }
}

fn as_version(value: &Value) -> Result<semver::Version, Error> {
    if value.is_number() && !value.is_integer() {
        return Err(failure("put the version in quotes, since as a number 1.20 is 1.2"));
    }
    Version::of(value).map(|version| version.parsed)
}

/// The version that a text looks like: numbers with a dot between them, or digits alone.
fn numbered(value: &Value) -> Option<semver::Version> {
    let text = value.as_str()?;
    let numbers = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let rest = numbers.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_dotted = rest
        .strip_prefix('.')
        .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit() || c == 'x'));
    let is_number =
        rest.is_empty() && text.trim_start_matches(['v', '^', '~', '>', '=']).len() == numbers.len();
    if is_dotted || is_number { version::parse(text) } else { None }
}

fn ordered_as_text(remedy: &str) -> Error {
    failure(format!(
        "as text, versions and numbers are in the wrong order (\"1.9\" is after \"1.22\"); {remedy}"
    ))
}

fn unlike(left: &Value, right: &Value) -> Error {
    let name = |value: &Value| match value.kind() {
        _ if Version::is(value) => "a version",
        ValueKind::String => "text",
        ValueKind::Number => "a number",
        ValueKind::Bool => "true or false",
        ValueKind::Seq | ValueKind::Iterable => "a list",
        _ => "a map",
    };
    let remedy = "convert with `| int`, `| float`, `| version` or `| length`, or test `is number` first";
    failure(format!("cannot order {} against {}; {remedy}", name(left), name(right)))
}

/// Refuses a `min`, `max` or `sort` whose items do not compare soundly.
pub(super) fn check_filter(name: &str, operands: &[Value]) -> Result<(), Error> {
    let ("min" | "max" | "sort", [list, options @ ..]) = (name, operands) else { return Ok(()) };
    let attribute = options.last().and_then(|named| named.get_attr("attribute").ok()).unwrap_or_default();
    let Some(items) = list.as_object().and_then(|list| list.try_iter()) else { return Ok(()) };
    let keys: Vec<Value> =
        items.map(|item| key_of(item, attribute.as_str())).filter(|key| !is_missing(key)).collect();
    let class = |key: &Value| if is_list(key) { ValueKind::Seq } else { key.kind() };
    if let Some(other) = keys.iter().find(|key| class(key) != class(&keys[0])) {
        return Err(unlike(&keys[0], other));
    }
    let Some(mut versions) = keys.iter().map(|key| Some((key, numbered(key)?))).collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    versions.sort_by_key(|&(text, _)| text);
    let misleads = match (name, versions.first().zip(versions.last())) {
        ("min", Some(((_, least), _))) => versions.iter().any(|(_, version)| version < least),
        ("max", Some((_, (_, most)))) => versions.iter().any(|(_, version)| version > most),
        _ => !versions.is_sorted_by_key(|(_, version)| version),
    };
    if misleads { Err(ordered_as_text("put `| map('version')` or `| map('int')` first")) } else { Ok(()) }
}

/// `attribute` is a dotted path. With several, only the first is looked at.
fn key_of(item: Value, attribute: Option<&str>) -> Value {
    let path = attribute.and_then(|paths| paths.split(',').next());
    path.into_iter().flat_map(|path| path.trim().split('.')).fold(item, |value, step| {
        step.parse()
            .map_or_else(|_| value.get_attr(step), |index| value.get_item_by_index(index))
            .unwrap_or_default()
    })
}
