//! Edits TOML through a syntax tree that keeps comments and layout.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

use super::{Change, append_lines, splice};
use crate::document::Tree;

pub fn apply(text: &str, change: &Change<'_>) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let before = document.to_string();
    let (last, parents) = change.path.split_last()?;
    let parent = parents.iter().try_fold(document.as_item_mut(), |item, step| child(item, step))?;
    match change.value() {
        Some(value) => set(parent, last, value)?,
        None => remove(parent, last)?,
    }
    carry_over(text, &before, &document.to_string())
}

/// Makes the same change to the text as was made to its rendering, which has other line endings.
fn carry_over(text: &str, before: &str, after: &str) -> Option<String> {
    let lines = |text| str::split_inclusive(text, '\n').collect::<Vec<&str>>();
    let (written, old, new) = (lines(text), lines(before), lines(after));
    // The syntax tree regroups dotted keys that are written apart.
    if !written.iter().map(|line| line.trim_end()).eq(old.iter().map(|line| line.trim_end())) {
        return None;
    }
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let range = length(&written[..head])..text.len() - length(&written[written.len() - tail..]);
    let changed = new[head..new.len() - tail].concat().replace("\r\n", "\n");
    if range.start == text.len() {
        return Some(append_lines(text, changed.trim_end()));
    }
    let lacks_final_break = tail == 0 && !text.ends_with('\n');
    Some(splice(text, range, if lacks_final_break { changed.trim_end() } else { &changed }))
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
    let prefix = items.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    let Some(indentation) = prefix.and_then(|prefix| Some(prefix.rsplit_once('\n')?.1.to_owned())) else {
        return items.push(new);
    };
    // What follows the last item, such as a comment on it, stays on that item's line.
    let mut closing = items.trailing().as_str().unwrap_or_default().to_owned();
    if !items.trailing_comma()
        && let Some(last) = items.iter_mut().last()
    {
        closing.insert_str(0, last.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default());
        last.decor_mut().set_suffix("");
    }
    let (remark, before_bracket) = closing.split_at(closing.rfind('\n').unwrap_or(0));
    items.push_formatted(new.decorated(format!("{}\n{indentation}", remark.trim_end()), ""));
    items.set_trailing(before_bracket);
}

fn remove(parent: &mut Item, step: &str) -> Option<()> {
    match parent {
        Item::ArrayOfTables(tables) => drop(tables.remove(step.parse().ok()?)),
        Item::Value(Value::Array(items)) => {
            let index = step.parse().ok()?;
            let removed = items.remove(index);
            if let (Some(next), Some(prefix)) = (items.get_mut(index), removed.decor().prefix()) {
                next.decor_mut().set_prefix(prefix.clone());
            }
        }
        _ => drop(parent.as_table_like_mut()?.remove(step)),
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
