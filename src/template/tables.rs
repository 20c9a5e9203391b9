//! Filters for tables of data, since an expression has no loops of its own.

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};

use super::{failure, from_tree, meter, to_tree};
use crate::document::Tree;

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("product", product);
    environment.add_filter("fill", fill);
}

fn product(state: &State, left: &Value, right: &Value) -> Result<Vec<Value>, Error> {
    let (right, mut pairs): (Vec<Value>, _) = (right.try_iter()?.collect(), Vec::new());
    for first in left.try_iter()? {
        state.consume_fuel(8 * right.len() as u64)?;
        pairs.extend(right.iter().map(|second| Value::from(vec![first.clone(), second.clone()])));
    }
    Ok(pairs)
}

/// What is filled in is not looked at again, so a value that holds `{name}` stays text.
fn fill(state: &mut State, value: &Value, blanks: &Value) -> Result<Value, Error> {
    let mut tree = to_tree(value).map_err(failure)?;
    let (mut pending, mut added) = (vec![&mut tree], 0);
    while let Some(node) = pending.pop() {
        match node {
            Tree::String(text) => {
                *text = fill_text(text, blanks, |bytes| {
                    added += bytes;
                    meter::reserve(state, added, &[value.clone(), blanks.clone()])
                })?;
            }
            Tree::Array(items) => pending.extend(items),
            Tree::Object(entries) => pending.extend(entries.values_mut()),
            _ => {}
        }
    }
    Ok(from_tree(&tree))
}

fn fill_text(
    text: &str,
    blanks: &Value,
    mut reserve: impl FnMut(usize) -> Result<(), Error>,
) -> Result<String, Error> {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(name, rest)| {
            let value = blanks.get_attr(name).ok()?;
            matches!(value.kind(), ValueKind::String | ValueKind::Number).then(|| format!("{value}{rest}"))
        });
        let piece = known.unwrap_or_else(|| format!("{{{piece}"));
        reserve(piece.len())?;
        filled.push_str(&piece);
    }
    Ok(filled)
}
