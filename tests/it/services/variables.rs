//! What is found in code, for each language and library.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::{eval, items, sandbox_with, text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    name: String,
    files: BTreeMap<String, String>,
    /// All of them, with spaces between.
    #[serde(default)]
    required: String,
    /// The same, each with `=default` if one would be written out.
    #[serde(default)]
    optional: String,
    /// As `path:line`.
    #[serde(default)]
    doubts: String,
}

table!("services/reads", is_read_as_stated);

fn is_read_as_stated(sample: Sample) {
    let found = eval(&sandbox_with(&sample.files), "[facts.example_entries, facts.variable_doubts]");
    let entries = |required: bool| -> BTreeSet<String> {
        let written = |entry: &serde_json::Value| match entry["default"].as_str() {
            Some(default) if !required => format!("{}={default}", text(&entry["name"])),
            _ => text(&entry["name"]),
        };
        items(&found[0]).filter(|entry| entry["required"] == required).map(written).collect()
    };
    let doubts =
        items(&found[1]).map(|doubt| format!("{}:{}", text(&doubt["path"]), doubt["line"])).collect();
    let mut faults = Vec::new();
    for (what, stated, actual) in [
        ("required", &sample.required, entries(true)),
        ("optional", &sample.optional, entries(false)),
        ("doubts", &sample.doubts, doubts),
    ] {
        let stated: BTreeSet<String> = stated.split_whitespace().map(str::to_owned).collect();
        faults.extend(stated.difference(&actual).map(|item| format!("{what} lacks {item}")));
        faults.extend(actual.difference(&stated).map(|item| format!("{what} has {item}")));
    }
    assert!(faults.is_empty(), "{}: {}", sample.name, faults.join("; "));
}
