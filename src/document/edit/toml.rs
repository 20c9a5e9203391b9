//! Edits TOML through a syntax tree that keeps comments and layout.

use std::cmp::Ordering;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, Value};

use super::patch::{Change, Inside, Patch};
use super::splices::Splices;
use crate::document::{NodeRef, Span, Tree};

/// The syntax tree takes some sixty times the text.
const MAX_RESHAPED_BYTES: usize = 1 << 20;

pub fn rewrite(text: &str, patch: &Patch) -> Result<Option<String>, &'static str> {
    let mut splices = Splices::new(text);
    if write_in_place(&mut splices, patch).is_some() {
        return Ok(splices.finish());
    }
    if text.len() > MAX_RESHAPED_BYTES {
        return Err("in a TOML file over the limit of 1 MiB, only plain values can be set");
    }
    Ok(reshape(text, patch))
}

/// The commonest changes need no syntax tree: a scalar replaced, and a plain value added under a header.
fn write_in_place(splices: &mut Splices, patch: &Patch) -> Option<()> {
    match &patch.change {
        Change::Set(new) if patch.old.scalar().is_some() => {
            splices.replace(patch.old.span().value, value(new)?.to_string())
        }
        Change::Set(_) | Change::Remove => return None,
        Change::Within(inside) => {
            inside.edited.values().try_for_each(|inner| write_in_place(splices, inner))?;
            let end = if inside.added.is_empty() { 0 } else { end_of_values(splices, patch.old)? };
            for (key, new) in &inside.added {
                if new.is_object() {
                    return None;
                }
                splices.insert(end, format!("\n{} = {}", Key::new(key), value(new)?));
            }
        }
    }
    Some(())
}

/// The end of the last line under a table's header. `None` if it has no header, or has dotted keys.
fn end_of_values(splices: &Splices, table: NodeRef) -> Option<usize> {
    let header = table.span().value;
    // The root's span is the whole text.
    if !table.is_map() || !splices.text[header.clone()].starts_with('[') || header.len() == splices.text.len()
    {
        return None;
    }
    let mut end = header.end;
    for Span { key, value } in table.children().map(NodeRef::span) {
        // A table of its own has its key inside its header.
        match key?.start.cmp(&value.start) {
            Ordering::Less => end = end.max(value.end),
            Ordering::Equal => return None,
            Ordering::Greater => {}
        }
    }
    Some(splices.line_end(end))
}

fn reshape(text: &str, patch: &Patch) -> Option<String> {
    let Change::Within(inside) = &patch.change else { return None };
    let mut document: DocumentMut = text.parse().ok()?;
    let before = document.to_string();
    change_inside(document.as_item_mut(), patch.old, inside)?;
    carry_over(text, &before, &document.to_string())
}

fn change_inside(parent: &mut Item, old: NodeRef, inside: &Inside) -> Option<()> {
    for (position, inner) in &inside.edited {
        let step = inner.old.key().map_or_else(|| position.to_string(), str::to_owned);
        match &inner.change {
            Change::Set(new) => set(parent, &step, new)?,
            Change::Within(deeper) => change_inside(child(parent, &step)?, inner.old, deeper)?,
            Change::Remove => {}
        }
    }
    inside.added.iter().try_for_each(|(step, new)| set(parent, step, new))?;
    if inside.removals() > 0 { remove(parent, old, inside) } else { Some(()) }
}

/// Makes the same change to the text as was made to its rendering, which has other line endings.
fn carry_over(text: &str, before: &str, after: &str) -> Option<String> {
    let lines = |text| str::split_inclusive(text, '\n').collect::<Vec<&str>>();
    let (written, old, new) = (lines(text), lines(before), lines(after));
    // The syntax tree regroups dotted keys that are written apart. It also respells a key that is written
    // in two ways, which moves no line.
    let unspelt = |line: &&str| line.replace(['"', '\'', ' ', '\t', '\r', '\n'], "");
    if !written.iter().map(unspelt).eq(old.iter().map(unspelt)) {
        return None;
    }
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let range = length(&written[..head])..text.len() - length(&written[written.len() - tail..]);
    let changed = new[head..new.len() - tail].concat().replace("\r\n", "\n");
    let mut splices = Splices::new(text);
    if range.start == text.len() {
        splices.append_lines(changed.trim_end());
    } else {
        let lacks_final_break = tail == 0 && !text.ends_with('\n');
        splices.replace(range, if lacks_final_break { changed.trim_end() } else { &changed });
    }
    splices.finish()
}

fn child<'a>(item: &'a mut Item, step: &str) -> Option<&'a mut Item> {
    if item.is_table_like() {
        item.as_table_like_mut()?.get_mut(step)
    } else {
        item.get_mut(step.parse::<usize>().ok()?)
    }
}

fn set(parent: &mut Item, step: &str, new: &Tree) -> Option<()> {
    if let Some(old) = child(parent, step).and_then(Item::as_value_mut) {
        let decor = old.decor().clone();
        *old = value(new)?;
        *old.decor_mut() = decor;
        return Some(());
    }
    match parent {
        Item::Table(table) => drop(table.insert(step, item(new)?)),
        Item::ArrayOfTables(tables) => {
            let table = item(new)?.into_table().ok()?;
            match tables.get_mut(step.parse().ok()?) {
                Some(old) => *old = table,
                None => tables.push(table),
            }
        }
        Item::Value(Value::InlineTable(table)) => drop(table.insert(step, value(new)?)),
        Item::Value(Value::Array(items)) => push(items, value(new)?),
        _ => return None,
    }
    Some(())
}

/// In a list with one item to a line, the new one gets a line too.
fn push(items: &mut Array, new: Value) {
    let last = items.len().saturating_sub(1);
    let prefix = items.get(last).and_then(|last| last.decor().prefix()?.as_str());
    let Some(indentation) = prefix.and_then(|prefix| Some(prefix.rsplit_once('\n')?.1.to_owned())) else {
        return items.push(new);
    };
    // What follows the last item, such as a comment on it, stays on that item's line.
    let mut closing = items.trailing().as_str().unwrap_or_default().to_owned();
    if !items.trailing_comma()
        && let Some(last) = items.get_mut(last)
    {
        closing.insert_str(0, last.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default());
        last.decor_mut().set_suffix("");
    }
    let (remark, before_bracket) = closing.split_at(closing.rfind('\n').unwrap_or(0));
    items.push_formatted(new.decorated(format!("{}\n{indentation}", remark.trim_end()), ""));
    items.set_trailing(before_bracket);
}

fn remove(parent: &mut Item, old: NodeRef, inside: &Inside) -> Option<()> {
    let mut positions = 0..;
    let mut keeps_next = || positions.next().is_some_and(|position| !inside.removes(position));
    let keeps = |key: &str| old.position_of(key).is_none_or(|position| !inside.removes(position));
    match parent {
        Item::ArrayOfTables(tables) if tables.len() == inside.removals() => {
            *parent = toml_edit::value(Array::new())
        }
        Item::ArrayOfTables(tables) => tables.retain(|_| keeps_next()),
        Item::Value(Value::Array(items)) => {
            // An item takes the place, and so the line, of those removed just before it.
            let mut vacated = None;
            for (position, item) in items.iter_mut().enumerate() {
                if inside.removes(position) {
                    vacated = vacated.or_else(|| item.decor().prefix().cloned());
                } else if let Some(prefix) = vacated.take() {
                    item.decor_mut().set_prefix(prefix);
                }
            }
            items.retain(|_| keeps_next());
        }
        Item::Table(table) => table.retain(|key, _| keeps(key)),
        Item::Value(Value::InlineTable(table)) => table.retain(|key, _| keeps(key)),
        _ => return None,
    }
    // A table that only its entries implied would vanish with the last of them.
    if let Some(table) = parent.as_table_mut().filter(|table| table.is_empty()) {
        table.set_implicit(false);
        table.set_dotted(false);
    }
    Some(())
}

/// A map gets a `[header]`, and anything else is written inline.
fn item(source: &Tree) -> Option<Item> {
    let Tree::Object(map) = source else { return value(source).map(Item::Value) };
    let mut table: Table = map.iter().map(|(key, entry)| Some((key, item(entry)?))).collect::<Option<_>>()?;
    table.set_implicit(!map.is_empty());
    Some(Item::Table(table))
}

fn value(source: &Tree) -> Option<Value> {
    Some(match source {
        Tree::Null => return None,
        Tree::Bool(flag) => (*flag).into(),
        Tree::Number(number) => {
            number.as_i64().map(Value::from).or_else(|| number.as_f64().map(Value::from))?
        }
        // One line with escapes, since a line break inside the text would follow the file's line ending.
        Tree::String(text) if text.contains('\n') => source.to_string().parse().ok()?,
        Tree::String(text) => text.into(),
        Tree::Array(items) => items.iter().map(value).collect::<Option<Array>>()?.into(),
        Tree::Object(map) => {
            map.iter().map(|(key, entry)| Some((key, value(entry)?))).collect::<Option<InlineTable>>()?.into()
        }
    })
}
