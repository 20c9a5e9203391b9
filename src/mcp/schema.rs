//! Describes a tool in the subset of JSON Schema that the strictest clients accept.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::Schema;
use schemars::transform::transform_subschemas;
use serde_json::{Value, json};

use crate::error::Code;
use crate::gate::NEEDS_APPROVAL;
use crate::testing::STILL_RUNNING;
use crate::tools::{Effect, ServedTool};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    /// A model reads it, so every byte counts. Null is never needed: an argument can be left out.
    Input,
    /// Clients check results against it, so it must allow all that it did before.
    Output,
}

/// Arguments that mean the same to every tool that takes them.
const SHARED_ARGUMENTS: [(&str, &str); 5] = [
    ("repo_root", "Project's absolute path"),
    ("plan", "Plan file, if not the active one"),
    ("dry_run", "Only show the diff"),
    ("limit", "Most to list"),
    ("offset", "From next_offset"),
];

pub fn describe(entry: &ServedTool) -> Tool {
    let mut input = plain((entry.input_schema)(), Side::Input);
    describe_shared(input.entry("properties").or_insert(json!({})));
    let mut tool = Tool::new(entry.name.clone(), entry.description.clone(), input);
    let mut output = entry.output_schema.map(|schema| plain(schema(), Side::Output));
    if entry.runs_tests
        && let Some(schema) = &mut output
    {
        allow_interim(schema, STILL_RUNNING);
    }
    if entry.may_need_approval()
        && let Some(schema) = &mut output
    {
        allow_interim(schema, NEEDS_APPROVAL);
    }
    tool.output_schema = output.filter(|schema| schema.get("type") == Some(&json!("object"))).map(Into::into);
    tool.with_annotations(annotations(entry))
}

fn describe_shared(properties: &mut Value) {
    for (name, description) in SHARED_ARGUMENTS {
        if let Some(Value::Object(property)) = properties.get_mut(name) {
            property.entry("description").or_insert(description.into());
        }
    }
}

/// While its tests go on, or it waits for the owner, a tool's reply has that `status` and none of its own fields.
fn allow_interim(schema: &mut JsonObject, interim: Code) {
    schema.shift_remove("required");
    let properties = schema.entry("properties").or_insert(json!({}));
    let status = &mut properties["status"];
    if status.is_null() {
        *status = json!({"type": "string", "enum": []});
    }
    if let Some(Value::Array(states)) = status.get_mut("enum") {
        states.push(json!(interim));
    }
}

fn annotations(tool: &ServedTool) -> ToolAnnotations {
    use Effect::{Converges, Destroys, Executes, Fetches, Reads};
    let effect = tool.effect;
    ToolAnnotations::new()
        .read_only(matches!(effect, Reads | Fetches))
        .destructive(matches!(effect, Destroys | Executes))
        .idempotent(matches!(effect, Reads | Fetches | Converges))
        .open_world(tool.runs_commands || matches!(effect, Fetches | Executes))
}

fn plain(schema: Value, side: Side) -> JsonObject {
    let mut schema = Schema::try_from(schema).unwrap_or_default();
    simplify(&mut schema, side);
    let mut root = std::mem::take(schema.ensure_object());
    root.retain(|keyword, _| {
        !["$schema", "$defs", "description", "anyOf", "oneOf", "allOf"].contains(&keyword.as_str())
    });
    root
}

fn simplify(schema: &mut Schema, side: Side) {
    if schema.as_bool() == Some(false) {
        return;
    }
    transform_subschemas(&mut |inner: &mut Schema| simplify(inner, side), schema);
    let keywords = schema.ensure_object();
    keywords.retain(|keyword, value| match keyword.as_str() {
        // Only a recursive type is still a reference. Without it, that place allows anything.
        "title" | "format" | "$ref" => false,
        "minimum" | "minLength" | "minItems" => *value != 0,
        "default" => ![json!(null), json!(false), json!([]), json!({}), json!("")].contains(value),
        _ => true,
    });
    if let Some(Value::String(description)) = keywords.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    split_types(keywords);
    for union in ["oneOf", "anyOf"] {
        if let Some(Value::Array(branches)) = keywords.shift_remove(union) {
            join_branches(keywords, branches, side);
        }
    }
    if let (Side::Input, Some(Value::Array(values))) = (side, keywords.get_mut("enum")) {
        values.retain(|value| !value.is_null());
    }
}

/// `type: [a, b]` becomes a union.
fn split_types(keywords: &mut JsonObject) {
    if let Some(Value::Array(types)) = keywords.get("type") {
        let branches = types.iter().map(|name| json!({"type": name})).collect();
        keywords.shift_remove("type");
        keywords.entry("anyOf").or_insert(branches);
    }
}

/// A union of names becomes an `enum`, and a union of one becomes that one.
fn join_branches(keywords: &mut JsonObject, mut branches: Vec<Value>, side: Side) {
    branches.retain(|branch| side == Side::Output || branch["type"] != "null");
    let names_of = |branch: &Value| match (&branch["const"], &branch["enum"]) {
        _ if branch["type"] != "string" => None,
        (Value::Null, names) => names.as_array().cloned(),
        (name, _) => Some(vec![name.clone()]),
    };
    if let Some(names) = branches.iter().map(names_of).collect::<Option<Vec<_>>>() {
        keywords.insert("type".into(), json!("string"));
        keywords.insert("enum".into(), names.concat().into());
    } else if let [Value::Object(only)] = branches.as_slice() {
        for (keyword, value) in only {
            keywords.entry(keyword).or_insert_with(|| value.clone());
        }
    } else {
        keywords.insert("anyOf".into(), branches.into());
    }
}
