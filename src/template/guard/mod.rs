//! Makes the expressions and templates of a layer safe to run, and their comparisons sound.
//!
//! minijinja counts steps, but has no limit on the size of a value and no hook for its operators. So `rewrite` turns
//! whatever can make a value grow, and every ordering, into a call of one of the filters here.

mod estimate;
mod rewrite;
mod tokens;

use std::sync::LazyLock;

use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{AutoEscape, Environment, Error, Expression, State, Value, context};
pub use rewrite::{FilterCall, Guarded};

use super::meter::{self, admit, reserve};
use super::size::is_namespace;
use super::{failure, ordering};
use rewrite::{APPLY, COMPARE, MADE, OPERATE, PRINTED, STORED};

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter(APPLY, |state: &mut State, operands: Rest<ValueOrKwargs>| {
        let mut operands = operands.into_values();
        let name = if operands.len() > 1 { operands.remove(1) } else { Value::UNDEFINED };
        apply(state, name.as_str().unwrap_or_default(), &operands)
    });
    environment.add_filter(MADE, made);
    environment.add_filter(STORED, stored);
    environment.add_filter(PRINTED, printed);
    environment.add_filter(OPERATE, operate);
    environment.add_filter(COMPARE, |state: &mut State, chain: Rest<Value>| ordering::chain(state, &chain));
}

/// These give some of what they are given, or the same in another order.
const SELECTING: [&str; 12] = [
    "select",
    "reject",
    "selectattr",
    "rejectattr",
    "sort",
    "unique",
    "min",
    "max",
    "difference",
    "intersect",
    "duplicates",
    "keys",
];

/// These work a file out once and answer for each of its nodes, so measuring each answer would be quadratic.
const REMEMBERED: [&str; 6] =
    ["code_block_lines", "conflict_lines", "final_image", "pasted_text", "regex_set", "workflow"];

/// `operands` are the filtered value and the arguments.
fn apply(state: &mut State, name: &str, operands: &[Value]) -> Result<Value, Error> {
    if let ("map", [list, filter, arguments @ ..]) = (name, operands)
        && let Some(filter) = filter.as_str()
    {
        return map(state, list, filter, arguments);
    }
    if name.starts_with("__") {
        return Err(failure(format!("unknown filter `{name}`")));
    }
    ordering::check_filter(name, operands)?;
    reserve(state, estimate::of_filter(name, operands), operands)?;
    let result = state.apply_filter(name, operands)?;
    if REMEMBERED.contains(&name) {
        return Ok(result);
    }
    let picks_members = name == "map" && operands.last().and_then(Value::len) == Some(1);
    if SELECTING.contains(&name) || picks_members {
        return meter::charge_for_list(state, result);
    }
    // Chained maps are looked through at each use, and a loop could chain them without end.
    let result = if name == "chain" { copied(result) } else { result };
    admit(state, result, operands)
}

/// minijinja's own would make every result before any was counted.
fn map(state: &mut State, list: &Value, filter: &str, arguments: &[Value]) -> Result<Value, Error> {
    let (mut results, mut total) = (Vec::new(), 0);
    meter::notice(state, list);
    let mut operands = [&[Value::UNDEFINED], arguments].concat();
    for item in list.try_iter()? {
        state.consume_fuel(1)?;
        operands[0] = item;
        let result = apply(state, filter, &operands)?;
        total += meter::size(state, &result, &operands)?;
        reserve(state, total, std::slice::from_ref(list))?;
        results.push(result);
    }
    admit(state, results.into(), std::slice::from_ref(list))
}

fn copied(value: Value) -> Value {
    match (value.kind(), value.as_object()) {
        (ValueKind::Map, Some(map)) => Value::from_pairs(map.try_iter_pairs().into_iter().flatten()),
        (ValueKind::Seq, Some(list)) => {
            let list = list.clone();
            Value::make_iterable(move || list.try_iter().into_iter().flatten())
        }
        _ => value,
    }
}

/// A literal, a slice, or what `dict` or `namespace` gave. Its operands are its parts.
fn made(state: &mut State, value: Value) -> Result<Value, Error> {
    let parts = value.as_object().and_then(|object| object.try_iter_pairs()).into_iter().flatten();
    let parts: Vec<Value> =
        if meter::fits(state, &value) { Vec::new() } else { parts.map(|(_, part)| part).collect() };
    admit(state, value, &parts)
}

/// A member of a namespace, or a variable that another template can import. It is paid for as a copy, because the
/// namespace or module can be printed whole.
fn stored(state: &mut State, value: Value, is_member: bool) -> Result<Value, Error> {
    if is_member && is_namespace(&value) {
        return Err(meter::nested_namespace());
    }
    let size = meter::size(state, &value, std::slice::from_ref(&value))?;
    meter::charge(state, size).map(|()| value)
}

/// `plain_bytes` of the template's own text were written just before. Output grows by copying, so it costs more.
fn printed(state: &State, value: Value, plain_bytes: usize) -> Result<Value, Error> {
    meter::charge(state, 4 * (plain_bytes + value.as_str().map_or(0, str::len))).map(|()| value)
}

fn operate(state: &mut State, left: Value, operator: &str, right: Value) -> Result<Value, Error> {
    static PLAIN: LazyLock<Environment> = LazyLock::new(Environment::empty);
    static SUM: LazyLock<Expression> =
        LazyLock::new(|| PLAIN.compile_expression("a + b").expect("a valid expression"));
    static PRODUCT: LazyLock<Expression> =
        LazyLock::new(|| PLAIN.compile_expression("a * b").expect("a valid expression"));
    let operands = [left, right];
    let result = if operator == "*" {
        reserve(state, estimate::of_product(&operands), &operands)?;
        PRODUCT.eval(context! {a => &operands[0], b => &operands[1]})?
    } else if operator == "~" || operands.iter().all(|operand| operand.as_str().is_some()) {
        concatenate(state, &operands)?
    } else {
        SUM.eval(context! {a => &operands[0], b => &operands[1]})?
    };
    admit(state, result, &operands)
}

/// Text that is joined to escaped text is escaped too.
fn concatenate(state: &mut State, operands: &[Value; 2]) -> Result<Value, Error> {
    let is_markup = operands.iter().any(Value::is_safe) && !matches!(state.auto_escape(), AutoEscape::None);
    let mut texts = operands.clone();
    for text in texts.iter_mut().filter(|text| is_markup || text.as_str().is_none()) {
        *text =
            state.apply_filter(if is_markup { "escape" } else { "string" }, std::slice::from_ref(text))?;
    }
    let [left, right] = texts.each_ref().map(|text| text.as_str().unwrap_or_default());
    reserve(state, left.len() + right.len(), operands)?;
    let joined = [left, right].concat();
    Ok(if texts.iter().all(Value::is_safe) { Value::from_safe_string(joined) } else { joined.into() })
}
