//! TOML. Dates and times read as strings.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike, Value};

use super::node::{Entries, Node};
use super::{MAX_DEPTH, SyntaxError};

pub fn outline(text: &str) -> Result<Node, SyntaxError> {
    let document = Document::parse(text).map_err(|error| {
        SyntaxError::new(error.span().map_or(0, |span| span.start), error.message().trim())
    })?;
    table(document.as_table(), 0..text.len(), 0)
}

fn table(table: &dyn TableLike, range: Range<usize>, depth: usize) -> Result<Node, SyntaxError> {
    if depth >= MAX_DEPTH {
        return Err(SyntaxError::too_deep(range.start));
    }
    let mut entries = Entries::new();
    for (name, entry) in table.iter() {
        let key = table.key(name).and_then(toml_edit::Key::span);
        // A table that only a dotted key implies has no text but that key.
        let range = entry.span().or_else(|| key.clone()).unwrap_or_else(|| range.clone());
        entries.insert(name.to_owned(), item(entry, range, depth + 1)?.with_key(key));
    }
    Ok(Node::map(range, entries))
}

fn item(item: &Item, range: Range<usize>, depth: usize) -> Result<Node, SyntaxError> {
    match item {
        Item::None => Ok(Node::leaf(range, ())),
        Item::Value(inner) => value(inner, range, depth),
        Item::Table(inner) => table(inner, range, depth),
        Item::ArrayOfTables(tables) => {
            let tables = tables.iter().map(|inner| table(inner, inner.span().unwrap_or_default(), depth + 1));
            Ok(Node::list(range, tables.collect::<Result<_, _>>()?))
        }
    }
}

fn value(source: &Value, range: Range<usize>, depth: usize) -> Result<Node, SyntaxError> {
    Ok(match source {
        Value::String(text) => Node::leaf(range, text.value().as_str()),
        Value::Integer(number) => Node::leaf(range, *number.value()),
        Value::Float(number) => Node::leaf(range, super::float(*number.value())),
        Value::Boolean(flag) => Node::leaf(range, *flag.value()),
        Value::Datetime(moment) => Node::leaf(range, moment.value().to_string()),
        Value::InlineTable(inner) => table(inner, range, depth)?,
        Value::Array(_) if depth >= MAX_DEPTH => return Err(SyntaxError::too_deep(range.start)),
        Value::Array(items) => {
            let items = items.iter().map(|item| value(item, item.span().unwrap_or_default(), depth + 1));
            Node::list(range, items.collect::<Result<_, _>>()?)
        }
    })
}
