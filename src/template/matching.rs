//! Filters and tests that take a regular expression, a glob or a JSONPath.

use std::cell::RefCell;
use std::rc::Rc;
use std::thread::LocalKey;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};
use regex_automata::PatternID;
use regex_automata::util::captures::Captures;
use rustc_hash::FxHashMap;
use serde_json_path::JsonPath;

use super::{failure, from_tree, to_tree};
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
        "query" => json_path(argument).map(drop),
        _ => Ok(()),
    }
}

/// Patterns can be made from files' contents, so a cache of them needs a bound.
const CACHED_PATTERNS: usize = 512;

type Cache<T> = RefCell<FxHashMap<Box<str>, Rc<T>>>;

thread_local! {
    static REGEXES: Cache<Pattern> = Cache::default();
    static GLOBS: Cache<Globs> = Cache::default();
    static PATHS: Cache<JsonPath> = Cache::default();
}

fn cached<T>(
    cache: &'static LocalKey<Cache<T>>,
    key: &str,
    compile: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Rc<T>, Error> {
    cache.with_borrow_mut(|cache| {
        if let Some(compiled) = cache.get(key) {
            return Ok(compiled.clone());
        }
        if cache.len() >= CACHED_PATTERNS {
            cache.clear();
        }
        let compiled = Rc::new(compile(key).map_err(failure)?);
        cache.insert(key.into(), compiled.clone());
        Ok(compiled)
    })
}

/// A string literal turns `\b` into a backspace, where its writer meant a word boundary.
fn as_typed(pattern: &str) -> String {
    pattern.replace('\u{8}', r"\b")
}

pub(super) fn regex(pattern: &str) -> Result<Rc<Pattern>, Error> {
    cached(&REGEXES, pattern, |pattern| Pattern::new(&as_typed(pattern)))
}

/// Each descent multiplies the work by the depth of the document.
pub fn json_path(path: &str) -> Result<JsonPath, String> {
    const MAX_DESCENTS: usize = 3;
    if path.replace("../", "").matches("..").count() > MAX_DESCENTS {
        return Err(format!("the JSONPath has more than the limit of {MAX_DESCENTS} descents (`..`)"));
    }
    JsonPath::parse(path).map_err(|error| format!("invalid JSONPath `{path}`: {error}"))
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
    let globs = cached(&GLOBS, &strings(patterns)?.join("\0"), |key| {
        Globs::new(key.split('\0').filter(|glob| !glob.is_empty()))
    })?;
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

fn all_captures<T>(
    text: &str,
    pattern: &str,
    limit: usize,
    mut take: impl FnMut(&Captures) -> T,
) -> Result<Vec<T>, Error> {
    let regex = regex(pattern)?;
    let matches = regex.find_all(text).map_err(failure)?.take(limit);
    matches.map(|found| Ok(take(&regex.captures(text, found.start).map_err(failure)?))).collect()
}

fn regex_find(value: &Value, pattern: &str) -> Result<Value, Error> {
    let text = text_of(value);
    Ok(all_captures(&text, pattern, 1, |captures| captured(&text, captures))?.pop().into())
}

fn regex_findall(value: &Value, pattern: &str) -> Result<Vec<Value>, Error> {
    let text = text_of(value);
    all_captures(&text, pattern, usize::MAX, |captures| captured(&text, captures))
}

/// `$1` and `${name}` in the replacement stand for groups.
fn regex_replace(state: &State, value: &Value, pattern: &str, replacement: &str) -> Result<String, Error> {
    let (text, mut replaced, mut done) = (text_of(value), String::new(), 0);
    let regex = regex(pattern)?;
    for found in regex.find_all(&text).map_err(failure)? {
        // Replacing in a replacement, again and again, grows a text without bound.
        state.consume_fuel(
            1 + (replacement.len() + found.len() * replacement.matches('$').count()) as u64 / 16,
        )?;
        replaced.push_str(&text[done..found.start]);
        regex.captures(&text, found.start).map_err(failure)?.interpolate_string_into(
            &text,
            replacement,
            &mut replaced,
        );
        done = found.end;
    }
    Ok(replaced + &text[done..])
}

fn regex_split(value: &Value, pattern: &str) -> Result<Vec<String>, Error> {
    let (text, mut done) = (text_of(value), 0);
    let regex = regex(pattern)?;
    let separators = regex.find_all(&text).map_err(failure)?.chain(std::iter::once(text.len()..text.len()));
    Ok(separators
        .map(|separator| text[std::mem::replace(&mut done, separator.end)..separator.start].to_owned())
        .collect())
}

fn query(value: &Value, path: &str) -> Result<Vec<Value>, Error> {
    let tree = to_tree(value).map_err(failure)?;
    Ok(cached(&PATHS, path, json_path)?.query(&tree).into_iter().map(from_tree).collect())
}
