//! The size of a result, told beforehand for the operations that can make far more than they are given.

use minijinja::Value;

use crate::document::VALUE_BYTES;
use crate::template::size::size_within;

/// A larger operand gives a result beyond every limit.
const VAST: usize = 1 << 31;

pub fn of_product([left, right]: &[Value; 2]) -> usize {
    let repeated =
        |value: &Value, times: &Value| Some((size(value) - VALUE_BYTES).saturating_mul(count(times)?));
    repeated(left, right).max(repeated(right, left)).unwrap_or_default()
}

/// Zero where the result is at most a few times as large as the operands.
pub fn of_filter(name: &str, operands: &[Value]) -> usize {
    let Some((value, arguments)) = operands.split_first() else { return 0 };
    let characters = || value.as_str().map_or(0, str::len);
    match name {
        "replace" => {
            let [from, to] = [0, 1].map(|index| arguments.get(index).map(written).unwrap_or_default());
            if to.len() <= from.len() {
                0
            } else {
                written(value).matches(&*from).count().saturating_mul(to.len())
            }
        }
        "join" => {
            let items = value.len().or_else(|| Some(value.try_iter().ok()?.count())).unwrap_or_default();
            items.saturating_mul(
                spread(arguments).iter().map(|joiner| written(joiner).len()).max().unwrap_or(0),
            )
        }
        "indent" => (written(value).matches('\n').count() + 1).saturating_mul(largest_count(arguments)),
        "format" => formatted(&written(value), arguments),
        "tojson" if arguments.is_empty() => 0,
        "tojson" | "pprint" => levels(value, 1).saturating_mul(largest_count(arguments).max(4)),
        "slice" => (largest_count(arguments))
            .saturating_mul(4 * VALUE_BYTES)
            .saturating_add(characters() * VALUE_BYTES),
        "batch" => {
            let filled = if arguments.len() > 1 { largest_count(&arguments[..1]) } else { 0 };
            filled.saturating_add(4 * value.len().unwrap_or_default()).saturating_mul(VALUE_BYTES)
        }
        "split" => {
            VALUE_BYTES
                * match arguments.first().and_then(Value::as_str) {
                    Some(separator) => written(value).matches(separator).count(),
                    None => written(value).split_whitespace().count(),
                }
        }
        "lines" => VALUE_BYTES * written(value).matches('\n').count(),
        "parse" | "parse_all" => {
            VALUE_BYTES * written(value).bytes().filter(|byte| b"\n,[{<".contains(byte)).count()
        }
        // Each sum so far is a new text, list or tuple.
        "sum" if sum_start(arguments).is_some_and(|start| !start.is_number()) => {
            arguments
                .iter()
                .map(size)
                .fold(size(value), usize::saturating_add)
                .saturating_mul(value.len().unwrap_or(1))
                / 64
        }
        // These take a text as the list of its characters.
        "list" | "sort" | "select" | "reject" | "selectattr" | "rejectattr" | "groupby" | "map"
        | "difference" | "intersect" | "flatten" | "duplicates" | "unique" | "cycles" | "reachable"
        | "for_path" => characters() * VALUE_BYTES,
        "product" => {
            let [left, right] =
                [Some(value), arguments.first()].map(|side| side.and_then(Value::len).unwrap_or_default());
            left.max(1).saturating_mul(right.max(1)).saturating_mul(3 * VALUE_BYTES)
        }
        _ => 0,
    }
}

fn sum_start(arguments: &[Value]) -> Option<Value> {
    let named =
        arguments.last().filter(|last| last.is_kwargs()).and_then(|named| named.get_attr("start").ok());
    named
        .filter(|start| !start.is_undefined())
        .or_else(|| arguments.get(1).filter(|second| !second.is_kwargs()).cloned())
}

fn size(value: &Value) -> usize {
    size_within(value, VAST).unwrap_or(VAST)
}

fn written(value: &Value) -> std::borrow::Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Into::into)
}

fn count(value: &Value) -> Option<usize> {
    let number = i128::try_from(value.clone()).ok()?;
    Some(number.clamp(0, VAST as i128) as usize)
}

/// The arguments, with each named one by itself.
fn spread(arguments: &[Value]) -> Vec<Value> {
    let values = |argument: &Value| match argument.as_object().and_then(|object| object.try_iter_pairs()) {
        Some(pairs) if argument.is_kwargs() => pairs.map(|(_, value)| value).collect(),
        _ => vec![argument.clone()],
    };
    arguments.iter().flat_map(values).collect()
}

fn largest_count(arguments: &[Value]) -> usize {
    spread(arguments).iter().filter_map(count).max().unwrap_or_default()
}

/// Any field may be as wide as a number in it says, and may hold the largest argument.
fn formatted(template: &str, arguments: &[Value]) -> usize {
    let largest = arguments.iter().map(size).max().unwrap_or_default();
    let field = |rest: &str| {
        let options =
            rest.strip_prefix('(').and_then(|named| named.split_once(')')).map_or(rest, |(_, after)| after);
        let options = options.split(|c: char| c.is_alphabetic()).next().unwrap_or_default();
        let numbers = options.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let starred = if options.contains('*') { largest_count(arguments) } else { 0 };
        numbers
            .map(|digits| digits.parse().unwrap_or(VAST).min(VAST))
            .fold(largest + starred, usize::saturating_add)
    };
    template.split('%').skip(1).map(field).fold(0, usize::saturating_add)
}

/// The levels of indentation on all lines, when each item has a line.
fn levels(value: &Value, depth: usize) -> usize {
    let Some(items) = value.as_object().and_then(|object| object.try_iter_pairs()) else { return depth };
    items.map(|(_, item)| levels(&item, depth + 1)).sum::<usize>() + 2 * depth
}
