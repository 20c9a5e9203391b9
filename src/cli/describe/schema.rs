//! `overseer schema`: the JSON Schemas that editors use, which `schemas/` holds copies of.

use std::collections::BTreeSet;

use serde_json::json;

use crate::cli::{Command, Shell};
use crate::config::{GRAPH_KEYS, schema_of};
use crate::document::Tree;
use crate::error::Result;
use crate::report;
use crate::rules::{RuleFile, SentinelFile};

#[derive(Clone, Copy, clap::ValueEnum)]
enum File {
    /// sentinel.yml
    Sentinel,
    /// A file under rules/
    Rules,
}

#[derive(clap::Args)]
pub struct Schema {
    file: File,
}

impl Command for Schema {
    const WORDS: &[&str] = &["schema"];
    const ABOUT: &str = "Print the JSON Schema of sentinel.yml or of a rule file, for an editor";

    fn run(self, shell: &Shell) -> Result<u8> {
        let mut schema = match self.file {
            File::Sentinel => as_layer(schema_of::<SentinelFile>(), vec![String::new()]),
            File::Rules => as_layer(schema_of::<RuleFile>(), Vec::new()),
        };
        schema["patternProperties"] = json!({"^x-": {"description": "Ignored; a place for YAML anchors."}});
        shell.stream(report::json(&schema)).map(|()| 0)
    }
}

/// The types describe merged settings and tables. One layer may leave out any part of a map, or null an entry.
fn as_layer(mut schema: Tree, mut pending: Vec<String>) -> Tree {
    let tables = schema["properties"]["facts"]["properties"].as_object().into_iter().flatten();
    pending.extend(tables.map(|(name, _)| format!("/properties/facts/properties/{name}/properties/data")));
    let mut seen = BTreeSet::new();
    while let Some(pointer) = pending.pop() {
        let Some(Tree::Object(node)) = schema.pointer_mut(&pointer).filter(|_| seen.insert(pointer.clone()))
        else {
            continue;
        };
        node.shift_remove("required");
        if let Some(only @ Tree::String(_)) = node.get_mut("type").filter(|kind| *kind != "null") {
            *only = json!([only, "null"]);
        }
        let properties =
            node.get("properties").and_then(Tree::as_object).into_iter().flat_map(|fields| fields.keys());
        let settings = properties.filter(|key| !(pointer.is_empty() && GRAPH_KEYS.contains(&key.as_str())));
        pending.extend(settings.map(|key| format!("{pointer}/properties/{key}")));
        if let Some(entry @ Tree::Object(_)) = node.get_mut("additionalProperties") {
            *entry = json!({"anyOf": [entry, {"type": "null"}]});
            pending.push(format!("{pointer}/additionalProperties/anyOf/0"));
        }
        pending
            .extend(node.get("$ref").and_then(|target| Some(target.as_str()?.strip_prefix('#')?.to_owned())));
        for combinator in ["allOf", "anyOf"] {
            let count = node.get(combinator).and_then(Tree::as_array).map_or(0, Vec::len);
            pending.extend((0..count).map(|index| format!("{pointer}/{combinator}/{index}")));
        }
    }
    schema
}
