//! The limit on each value that one evaluation makes, and on all of them together.

use minijinja::value::ValueKind;
use minijinja::{Error, State, Value};

use super::failure;
use super::size::{Excess, MAX_NESTING, size_within};
use crate::document::VALUE_BYTES;

/// What a value may take, and so many times more as the largest that the evaluation was given.
const BASE_BYTES: usize = 8 << 20;
const GROWTH: usize = 4;
/// Nothing larger is measured, whoever made it.
const MAX_GIVEN_BYTES: usize = 1 << 30;
/// minijinja charges a step for 64 bytes. With this on top, all that an evaluation makes stays near 128 MB.
const BYTES_PER_STEP: usize = 16;

#[derive(Default, Clone, Copy)]
struct Meter {
    largest_made: usize,
    largest_given: usize,
}

impl Meter {
    fn of<'a>(state: &'a mut State) -> &'a mut Self {
        state.get_or_insert_extension_with(Self::default)
    }

    fn limit(self) -> usize {
        BASE_BYTES + GROWTH * self.largest_given
    }

    /// An operand larger than all that was made so far came from a file or a fact.
    fn notice(&mut self, operands: &[Value]) {
        for size in operands.iter().filter_map(|operand| size_within(operand, MAX_GIVEN_BYTES).ok()) {
            if size > self.largest_made {
                self.largest_given = self.largest_given.max(size);
            }
        }
    }

    fn too_large(self) -> Error {
        failure(format!("it makes a value larger than the limit of {} MiB", self.limit() >> 20))
    }
}

/// For an operation that goes through a value bit by bit, and so may make much before it has seen all of it.
pub fn notice(state: &mut State, given: &Value) {
    if given.len().is_some_and(|items| items > 1_000) {
        Meter::of(state).notice(std::slice::from_ref(given));
    }
}

pub fn fits(state: &mut State, value: &Value) -> bool {
    size_within(value, Meter::of(state).limit()).is_ok()
}

/// Refuses to go on with an operation that would make so many bytes.
pub fn reserve(state: &mut State, bytes: usize, operands: &[Value]) -> Result<(), Error> {
    if bytes <= BASE_BYTES {
        return Ok(());
    }
    let meter = Meter::of(state);
    if bytes > meter.limit() {
        meter.notice(operands);
    }
    if bytes > meter.limit() { Err(meter.too_large()) } else { Ok(()) }
}

/// The size of a value, if that is within the limit.
pub fn size(state: &mut State, value: &Value, operands: &[Value]) -> Result<usize, Error> {
    let meter = Meter::of(state);
    let measured = size_within(value, meter.limit()).or_else(|_| {
        meter.notice(operands);
        size_within(value, meter.limit())
    });
    measured.map_err(|excess| match excess {
        Excess::Size => meter.too_large(),
        Excess::Nesting => {
            failure(format!("it makes a value nested more than the limit of {MAX_NESTING} levels deep"))
        }
        Excess::Namespace => nested_namespace(),
    })
}

pub fn nested_namespace() -> Error {
    failure("a namespace cannot be put inside another value")
}

/// Checks a result and pays for it. A lazy one is listed, since lazy values can wrap one another without end.
pub fn admit(state: &mut State, result: Value, operands: &[Value]) -> Result<Value, Error> {
    if result.as_object().is_none() && result.as_str().is_none_or(|text| text.len() <= 64) {
        return Ok(result);
    }
    let bytes = size(state, &result, operands)?;
    let meter = Meter::of(state);
    // Afterwards, a large operand could no longer be told from this result.
    if bytes > meter.largest_made.max(BASE_BYTES / 16) {
        meter.notice(operands);
    }
    meter.largest_made = meter.largest_made.max(bytes);
    match (result.kind(), result.as_str()) {
        (_, Some(_)) => charge(state, bytes).map(|()| result),
        (ValueKind::Iterable, _) => charge_for_list(state, result.try_iter()?.collect::<Vec<_>>().into()),
        _ => charge_for_list(state, result),
    }
}

/// Pays for a list or map, whose items were paid for when they were made.
pub fn charge_for_list(state: &mut State, list: Value) -> Result<Value, Error> {
    let items = list.as_object().and_then(|object| object.enumerator_len()).unwrap_or_default();
    charge(state, items * VALUE_BYTES).map(|()| list)
}

pub fn charge(state: &State, bytes: usize) -> Result<(), Error> {
    state.consume_fuel((bytes / BYTES_PER_STEP) as u64)
}
