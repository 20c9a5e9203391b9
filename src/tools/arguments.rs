//! Reads arguments as models and their clients send them, by what the tool's schema asks for.

use serde_json::{Map, Value};

/// Whether `""` and `[]` stand for an argument that was left out. Models often fill in every field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    /// Except where the schema sets a least length of 0, which says that empty has a meaning.
    AreLeftOut,
    AreValues,
}

/// Leaves whatever fits no reading as it is, for the tool to refuse by name.
pub fn conform(arguments: &mut Map<String, Value>, schema: &Value, blanks: Blanks) {
    let is_required = |name: &str| schema["required"].as_array().into_iter().flatten().any(|it| it == name);
    arguments.retain(|name, value| {
        let Some(wanted) = schema["properties"].get(name) else { return !value.is_null() };
        conform_value(value, wanted, blanks);
        let may_be_empty = alternatives(wanted).iter().any(|it| it["minLength"] == 0 || it["minItems"] == 0);
        let is_blank = match &*value {
            Value::Null => return false,
            Value::String(text) if text.is_empty() && !allows(wanted, "string") => return false,
            Value::String(text) => text.is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Bool(_) | Value::Number(_) | Value::Object(_) => false,
        };
        !is_blank || blanks == Blanks::AreValues || may_be_empty || is_required(name)
    });
}

fn conform_value(value: &mut Value, schema: &Value, blanks: Blanks) {
    if let Some(read) = other_reading(value, schema) {
        *value = read;
    }
    let of_type = |name| alternatives(schema).into_iter().find(|it| has_type(it, name));
    match value {
        Value::Object(fields) if let Some(schema) = of_type("object") => conform(fields, schema, blanks),
        Value::Array(items) if let Some(schema) = of_type("array") => {
            items.iter_mut().for_each(|item| conform_value(item, &schema["items"], blanks));
        }
        _ => {}
    }
}

/// What a value of the wrong type means, if that is plain.
fn other_reading(value: &Value, schema: &Value) -> Option<Value> {
    if value.is_null() || *value == "" || allows(schema, type_of(value)) {
        return None;
    }
    let read = match value {
        Value::String(text) => match text.trim().to_ascii_lowercase().as_str() {
            "true" => Some(true.into()),
            "false" => Some(false.into()),
            _ => serde_json::from_str(text).ok(),
        },
        _ => Some(value.clone()),
    };
    let read = read.map(whole_if_it_is);
    match read {
        Some(read) if read.is_null() || allows(schema, type_of(&read)) => Some(read),
        // A list that does not parse is a mistake, and no item.
        None if value.as_str().is_some_and(|text| text.trim_start().starts_with('[')) => None,
        _ if allows(schema, "array") => Some(vec![value.clone()].into()),
        _ => None,
    }
}

/// Some clients have only one kind of number, and write 5 as `5.0`.
fn whole_if_it_is(value: Value) -> Value {
    match value.as_f64() {
        Some(number) if value.is_f64() && number == f64::from(number as i32) => (number as i32).into(),
        _ => value,
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// The schema, or each branch if it is a union.
fn alternatives(schema: &Value) -> Vec<&Value> {
    match schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        Some(branches) => [schema].into_iter().chain(branches.iter().flat_map(alternatives)).collect(),
        None => vec![schema],
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().into_iter().flatten().any(|listed| listed == name)
}

fn allows(schema: &Value, name: &str) -> bool {
    let alternatives = alternatives(schema);
    alternatives.iter().all(|it| it["type"].is_null())
        || alternatives.iter().any(|it| has_type(it, name) || name == "integer" && has_type(it, "number"))
}
