//! Filters and tests that take a regular expression, a glob or a JSONPath.

use std::cell::RefCell;
use std::rc::Rc;
use std::thread::LocalKey;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};
use regex_automata::PatternID;
use regex_automata::util::captures::Captures;
use rustc_hash::FxHashMap;

use super::meter::reserve;
use super::values::{as_node, view};
use super::{failure, to_tree};
use crate::document::{Document, Selector, VALUE_BYTES};
use crate::pattern::{self, Globs, Pattern};

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_test("matching", matching);
    environment.add_test("globbing", globbing);
    environment.add_filter("regex_find", regex_find);
    environment.add_filter("regex_findall", regex_findall);
    environment.add_filter("regex_replace", regex_replace);
    environment.add_filter("regex_split", regex_split);
    environment.add_filter("query", query);
}

/// Finds a bad constant pattern before anything runs.
pub(super) fn check_argument(name: &str, argument: &str) -> Result<(), String> {
    match name {
        "matching" | "regex_find" | "regex_findall" | "regex_split" => {
            pattern::parse_regex(&as_typed(argument)).map(drop)
        }
        "globbing" => Globs::new([argument]).map(drop),
        "query" => Selector::parse(argument).map(drop),
        _ => Ok(()),
    }
}

/// Patterns can be made from files' contents, so a cache of them needs a bound.
const CACHED_BYTES: usize = 16 << 20;
/// What even the simplest one counts for, with the tables that searching fills.
const PATTERN_BYTES: usize = 32 << 10;

/// Compiled patterns by their text, and the bytes that they take.
type Cache<T> = RefCell<(FxHashMap<Box<str>, Rc<T>>, usize)>;

thread_local! {
    static REGEXES: Cache<Pattern> = Cache::default();
    static GLOBS: Cache<Globs> = Cache::default();
    static PATHS: Cache<Selector> = Cache::default();
}

fn cached<T>(
    cache: &'static LocalKey<Cache<T>>,
    key: &str,
    compile: impl FnOnce(&str) -> Result<T, String>,
    size: fn(&T) -> usize,
) -> Result<Rc<T>, Error> {
    cache.with_borrow_mut(|(known, bytes)| {
        if let Some(compiled) = known.get(key) {
            return Ok(compiled.clone());
        }
        if *bytes >= CACHED_BYTES {
            (*known, *bytes) = Default::default();
        }
        let compiled = Rc::new(compile(key).map_err(failure)?);
        *bytes += PATTERN_BYTES.max(key.len() + size(&compiled));
        known.insert(key.into(), compiled.clone());
        Ok(compiled)
    })
}

/// A string literal turns `\b` into a backspace, where its writer meant a word boundary.
fn as_typed(pattern: &str) -> String {
    pattern.replace('\u{8}', r"\b")
}

pub(super) fn regex(pattern: &str) -> Result<Rc<Pattern>, Error> {
    cached(&REGEXES, pattern, |pattern| Pattern::new(&as_typed(pattern)), Pattern::size)
}

/// Numbers and booleans are matched as they are written; lists, maps and null match nothing.
fn matching(value: &Value, pattern: &str) -> Result<bool, Error> {
    let regex = regex(pattern)?;
    let matched = match (value.as_str(), value.kind()) {
        (Some(text), _) => regex.is_match(text),
        (_, ValueKind::Number) => regex.is_match(&value.to_string()),
        (_, ValueKind::Bool) => regex.is_match(&value.is_true().to_string()),
        _ => Ok(false),
    };
    matched.map_err(failure)
}

/// One string, or a list of them.
pub fn strings(value: &Value) -> Result<Vec<String>, Error> {
    match value.as_str() {
        Some(only) => Ok(vec![only.to_owned()]),
        None => Ok(value.try_iter()?.map(|item| item.to_string()).collect()),
    }
}

pub(super) fn globbing(value: &Value, patterns: &Value) -> Result<bool, Error> {
    let globs = cached(
        &GLOBS,
        &strings(patterns)?.join("\0"),
        |key| Globs::new(key.split('\0').filter(|glob| !glob.is_empty())),
        Globs::size,
    )?;
    Ok(value.as_str().is_some_and(|path| globs.matches(path)))
}

fn text_of(value: &Value) -> std::borrow::Cow<'_, str> {
    match value.as_str() {
        Some(text) => text.into(),
        None if value.is_none() => "".into(),
        None => value.to_string().into(),
    }
}

/// A map of the named groups; else the one group, or a list of several; else the whole match.
pub fn captured(text: &str, captures: &Captures) -> Value {
    let group = |index: usize| Value::from(captures.get_group(index).map(|span| &text[span.range()]));
    let names = captures.group_info().pattern_names(PatternID::ZERO).enumerate();
    let mut named = names.filter_map(|(index, name)| Some((name?, group(index)))).peekable();
    match captures.group_len() {
        _ if named.peek().is_some() => Value::from_pairs(named),
        count @ (1 | 2) => group(count - 1),
        count => (1..count).map(group).collect::<Vec<_>>().into(),
    }
}

/// The groups of up to so many matches.
fn find_some(state: &mut State, value: &Value, pattern: &str, count: usize) -> Result<Vec<Value>, Error> {
    let (text, regex) = (text_of(value), regex(pattern)?);
    let (mut all, mut bytes, groups) = (Vec::new(), 0, regex.group_count().max(1));
    for found in regex.find_all(&text).map_err(failure)?.take(count) {
        // Any group may hold the whole match, and finding out takes long.
        reserve(state, bytes + groups * (VALUE_BYTES + found.len()), std::slice::from_ref(value))?;
        let captures = regex.captures(&text, found.start).map_err(failure)?;
        let held = captures.iter().skip(usize::from(captures.group_len() > 1));
        bytes += held.map(|group| VALUE_BYTES + group.map_or(0, |span| span.len())).sum::<usize>();
        all.push(captured(&text, &captures));
    }
    Ok(all)
}

fn regex_find(state: &mut State, value: &Value, pattern: &str) -> Result<Value, Error> {
    Ok(find_some(state, value, pattern, 1)?.pop().into())
}

pub(super) fn regex_findall(state: &mut State, value: &Value, pattern: &str) -> Result<Vec<Value>, Error> {
    find_some(state, value, pattern, usize::MAX)
}

/// `$1` and `${name}` in the replacement stand for groups.
fn regex_replace(
    state: &mut State,
    value: &Value,
    pattern: &str,
    replacement: &str,
) -> Result<String, Error> {
    let (text, mut replaced, mut done) = (text_of(value), String::new(), 0);
    let (regex, groups) = (regex(pattern)?, replacement.matches('$').count());
    for found in regex.find_all(&text).map_err(failure)? {
        state.consume_fuel(1)?;
        reserve(
            state,
            replaced.len() + replacement.len() + found.len() * groups,
            std::slice::from_ref(value),
        )?;
        replaced.push_str(&text[done..found.start]);
        let captures = regex.captures(&text, found.start).map_err(failure)?;
        captures.interpolate_string_into(&text, replacement, &mut replaced);
        done = found.end;
    }
    Ok(replaced + &text[done..])
}

fn regex_split(state: &mut State, value: &Value, pattern: &str) -> Result<Vec<Value>, Error> {
    let (text, regex) = (text_of(value), regex(pattern)?);
    let (mut pieces, mut done) = (Vec::new(), 0);
    for separator in regex.find_all(&text).map_err(failure)?.chain(std::iter::once(text.len()..text.len())) {
        reserve(state, pieces.len() * VALUE_BYTES, std::slice::from_ref(value))?;
        pieces.push(Value::from(&text[done..separator.start]));
        done = separator.end;
    }
    Ok(pieces)
}

fn query(state: &mut State, value: &Value, path: &str) -> Result<Vec<Value>, Error> {
    let copy = as_node(value).is_none().then(|| to_tree(value).map(|tree| Document::of_tree(&tree)));
    let copy = copy.transpose().map_err(failure)?;
    let Some(root) = as_node(value).or_else(|| copy.as_ref()?.root(0)) else { return Ok(Vec::new()) };
    let (mut found, mut bytes) = (Vec::new(), 0);
    cached(&PATHS, path, Selector::parse, |_| 0)?.try_for_each(root, |selected| {
        bytes += selected.node.size();
        found.push(view(selected.node));
        reserve(state, bytes, std::slice::from_ref(value))
    })?;
    Ok(found)
}
