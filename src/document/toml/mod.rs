//! TOML. Dates and times read as strings.

mod pieces;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use toml_edit::{Item, Table, Value};

use super::builder::{MapEntry, StoreBuilder};
use super::store::NodeId;
use super::{MAX_DEPTH, SyntaxError};

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let mut root = OpenTable { range: 0..text.len(), ..OpenTable::default() };
    pieces::each(text, |piece| {
        let (start, prefix) = (piece.range.start, piece.header.len());
        let written = piece.header + &text[piece.range];
        let mut merger = Merger { builder: &mut *builder, start, prefix };
        let parsed = toml_edit::Document::parse(written.as_str())
            .map_err(|error| SyntaxError::new(merger.place(error.span()).start, error.message().trim()))?;
        merger.merge(&mut root, parsed.as_table(), 0)
    })?;
    root.close(builder)
}

/// A table to which a later piece may still add.
#[derive(Default)]
struct OpenTable {
    range: Range<usize>,
    has_header: bool,
    entries: Vec<MapEntry>,
    inner: FxHashMap<Box<str>, Box<InnerTable>>,
}

struct InnerTable {
    /// In the outer table's entries.
    position: usize,
    table: OpenTable,
    /// If this is an array of tables, the items before the one that is open.
    earlier: Option<Vec<NodeId>>,
}

impl OpenTable {
    fn close(mut self, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
        for inner in self.inner.into_values() {
            let mut node = inner.table.close(builder)?;
            if let Some(mut items) = inner.earlier {
                items.push(node);
                node = builder.list(builder.range(items[0]), &items);
            }
            self.entries[inner.position].1 = node;
        }
        let map = builder.map(self.range, &self.entries);
        if builder.store.length(map) == self.entries.len() {
            return Ok(map);
        }
        let mut seen = FxHashSet::default();
        let repeat = self.entries.iter().find(|&&(key, _)| !seen.insert(builder.store.name(key)));
        Err(duplicate(repeat.map_or(0, |&(key, _)| builder.range(key).start)))
    }
}

fn duplicate(offset: usize) -> SyntaxError {
    SyntaxError::new(offset, "duplicate key")
}

/// Adds one piece to the tables that are open.
struct Merger<'b> {
    builder: &'b mut StoreBuilder,
    /// Where the piece starts in the text, and the length of the header put before it.
    start: usize,
    prefix: usize,
}

impl Merger<'_> {
    fn place(&self, span: Option<Range<usize>>) -> Range<usize> {
        let Range { start, end } = span.unwrap_or_default();
        self.start + start.saturating_sub(self.prefix)..self.start + end.saturating_sub(self.prefix)
    }

    fn merge(&mut self, open: &mut OpenTable, table: &Table, depth: usize) -> Result<(), SyntaxError> {
        for (name, item) in table {
            let key_span = table.key(name).and_then(toml_edit::Key::span);
            // A table that only a dotted key implies has no text but that key.
            let (key, range) = (self.place(key_span.clone()), self.place(item.span().or(key_span)));
            if depth + 1 >= MAX_DEPTH {
                return Err(SyntaxError::too_deep(key.start));
            }
            if let Item::Value(value) = item {
                open.entries.push((self.builder.text(key, name), self.value(value, range, depth + 1)?));
                continue;
            }
            let is_new = !open.inner.contains_key(name);
            let inner = open.inner.entry(name.into()).or_insert_with(|| {
                let (position, key) = (open.entries.len(), self.builder.text(key.clone(), name));
                open.entries.push((key, key));
                let earlier = item.is_array_of_tables().then(Vec::new);
                Box::new(InnerTable { position, table: OpenTable { range, ..OpenTable::default() }, earlier })
            });
            match (item, &mut inner.earlier) {
                (Item::Table(more), earlier) => {
                    let has_header = !more.is_implicit() && !more.is_dotted() && self.prefix == 0;
                    if has_header && (inner.table.has_header || earlier.is_some()) {
                        return Err(duplicate(key.start));
                    }
                    inner.table.has_header |= has_header;
                    self.merge(&mut inner.table, more, depth + 1)?;
                }
                (Item::ArrayOfTables(tables), Some(earlier)) => {
                    for (index, more) in tables.iter().enumerate() {
                        let next = OpenTable { range: self.place(more.span()), ..OpenTable::default() };
                        let last = std::mem::replace(&mut inner.table, next);
                        if index > 0 || !is_new {
                            earlier.push(last.close(self.builder)?);
                        }
                        self.merge(&mut inner.table, more, depth + 2)?;
                    }
                }
                _ => return Err(duplicate(key.start)),
            }
        }
        Ok(())
    }

    fn value(&mut self, source: &Value, range: Range<usize>, depth: usize) -> Result<NodeId, SyntaxError> {
        Ok(match source {
            Value::String(text) => self.builder.text(range, text.value()),
            Value::Integer(number) => self.builder.value(range, *number.value()),
            Value::Float(number) => self.builder.value(range, super::float(*number.value())),
            Value::Boolean(flag) => self.builder.value(range, *flag.value()),
            Value::Datetime(moment) => self.builder.value(range, moment.value().to_string()),
            _ if depth >= MAX_DEPTH => return Err(SyntaxError::too_deep(range.start)),
            Value::InlineTable(table) => {
                let mut entries = Vec::with_capacity(table.len());
                for (name, inner) in table {
                    let key = table.key(name).and_then(toml_edit::Key::span);
                    let value = self.value(inner, self.place(inner.span().or(key.clone())), depth + 1)?;
                    entries.push((self.builder.text(self.place(key), name), value));
                }
                self.builder.map(range, &entries)
            }
            Value::Array(items) => {
                let items = items.iter().map(|item| self.value(item, self.place(item.span()), depth + 1));
                let items: Vec<NodeId> = items.collect::<Result<_, _>>()?;
                self.builder.list(range, &items)
            }
        })
    }
}
