//! Filters over names, paths, lists and maps.

use std::borrow::Cow;
use std::collections::HashSet;

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, Value};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{failure, from_node};
use crate::document::Document;
use crate::text;

pub(super) fn register(environment: &mut Environment<'static>) {
    environment
        .add_filter("case", |text: String, case: &str| named(case).map(|case: Case| case.convert(&text)));
    environment.add_filter("basename", |path: String| text::base_name(&path).to_owned());
    environment.add_filter("dirname", |path: String| text::dir_name(&path).to_owned());
    environment.add_filter("stem", |path: String| text::stem(&path).to_owned());
    environment.add_filter("extension", |path: String| text::extension(&path).to_owned());
    environment.add_filter("resolve", resolve);
    environment.add_filter("relative_to", relative_to);
    environment.add_filter("urldecode", |text: String| {
        percent_encoding::percent_decode_str(&text).decode_utf8_lossy().into_owned()
    });
    environment.add_filter("sha256", |text: String| text::sha256(text.as_bytes()));
    environment.add_filter("parse", parse);
    environment.add_filter("parse_all", parse_all);
    environment.add_filter("keys", |map: &Value| entries(map).map(|(key, _)| key).collect::<Vec<_>>());
    environment.add_filter("values", |map: &Value| entries(map).map(|(_, value)| value).collect::<Vec<_>>());
    environment.add_filter("merge", |map: &Value, later: &Value| {
        Value::from_pairs(entries(map).chain(entries(later)))
    });
    environment.add_filter("flatten", flatten);
    environment.add_filter("difference", |list: &Value, other: &Value| keep(list, other, false));
    environment.add_filter("intersect", |list: &Value, other: &Value| keep(list, other, true));
    environment.add_filter("duplicates", duplicates);
    environment.add_function("fail", |message: String| Err::<Value, _>(failure(message)));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Case {
    Snake,
    Kebab,
    Camel,
    Pascal,
    ScreamingSnake,
    Lower,
    Upper,
}

impl Case {
    pub fn convert(self, text: &str) -> String {
        match self {
            Self::Snake => text.to_snake_case(),
            Self::Kebab => text.to_kebab_case(),
            Self::Camel => text.to_lower_camel_case(),
            Self::Pascal => text.to_upper_camel_case(),
            Self::ScreamingSnake => text.to_shouty_snake_case(),
            Self::Lower => text.to_lowercase(),
            Self::Upper => text.to_uppercase(),
        }
    }

    /// Looser than converting and comparing, which would refuse `__init__` and `HTTPServer`.
    pub fn fits(self, text: &str) -> bool {
        let only =
            |separator: Option<char>| text.chars().all(|c| c.is_alphanumeric() || Some(c) == separator);
        match self {
            Self::Snake => only(Some('_')) && Self::Lower.fits(text),
            Self::Kebab => only(Some('-')) && Self::Lower.fits(text),
            Self::ScreamingSnake => only(Some('_')) && Self::Upper.fits(text),
            Self::Camel => only(None) && !text.starts_with(char::is_uppercase),
            Self::Pascal => only(None) && !text.starts_with(char::is_lowercase),
            Self::Lower => !text.contains(char::is_uppercase),
            Self::Upper => !text.contains(char::is_lowercase),
        }
    }
}

pub(super) fn named<T: DeserializeOwned>(name: &str) -> Result<T, Error> {
    serde_json::from_value(name.into()).map_err(|error| failure(error.to_string()))
}

fn parse(text: Cow<str>, format: &str) -> Result<Value, Error> {
    let mut documents = parse_all(text, format)?;
    if documents.len() > 1 {
        return Err(failure(format!(
            "the text holds {} YAML documents; use `parse_all`, which lists them",
            documents.len()
        )));
    }
    Ok(documents.pop().into())
}

/// A `---` at either end of a text leaves an empty document, which is dropped.
fn parse_all(text: Cow<str>, format: &str) -> Result<Vec<Value>, Error> {
    let document = Document::read(named(format)?, &text).map_err(|error| failure(error.message))?;
    Ok(document.roots().filter(|root| !root.is_null()).map(from_node).collect())
}

/// A path as seen from a directory, made relative to the root. One that leaves the root keeps its `..`.
pub fn resolve(path: String, from: Option<String>) -> String {
    text::resolve_path(&path, &from.unwrap_or_default())
}

fn relative_to(path: String, dir: String) -> String {
    let split = |path: &str| -> Vec<String> {
        path.split('/').filter(|part| !matches!(*part, "" | ".")).map(str::to_owned).collect()
    };
    let (path, dir) = (split(&path), split(&dir));
    let shared = path.iter().zip(&dir).take_while(|(a, b)| a == b).count();
    let parts: Vec<&str> =
        dir[shared..].iter().map(|_| "..").chain(path[shared..].iter().map(String::as_str)).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

/// Anything but a map has no entries, so that an absent section needs no guard.
fn entries(map: &Value) -> impl Iterator<Item = (Value, Value)> {
    let object = map.as_object().filter(|_| map.kind() == ValueKind::Map);
    object.and_then(|object| object.try_iter_pairs()).into_iter().flatten()
}

/// Opens one level of lists, and drops null and undefined items.
fn flatten(list: &Value) -> Result<Vec<Value>, Error> {
    let mut flat = Vec::new();
    for item in list.try_iter()? {
        match item.kind() {
            ValueKind::Seq | ValueKind::Iterable => flat.extend(item.try_iter()?),
            ValueKind::None | ValueKind::Undefined => {}
            _ => flat.push(item),
        }
    }
    Ok(flat)
}

fn keep(list: &Value, other: &Value, shared: bool) -> Result<Vec<Value>, Error> {
    let other: HashSet<Value> = other.try_iter()?.collect();
    Ok(list.try_iter()?.filter(|item| other.contains(item) == shared).collect())
}

fn duplicates(list: &Value) -> Result<Vec<Value>, Error> {
    let (mut seen, mut reported) = (HashSet::new(), HashSet::new());
    Ok(list.try_iter()?.filter(|item| !seen.insert(item.clone()) && reported.insert(item.clone())).collect())
}
