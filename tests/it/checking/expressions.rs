//! A built-in expression is a line that a user can read. What needs more is an algorithm, and belongs in Rust.

use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::Value;

const MAX_CHARACTERS: usize = 200;
const EXPRESSION_KEYS: [&str; 9] =
    ["when", "where", "assert", "unique", "value", "collect", "each_item", "expect", "set"];

/// Each expression, with the path to it. Other texts are templates, in which each tag is one.
fn expressions(tree: &Value, at: &str, tags: &Regex, all: &mut Vec<(String, String)>) {
    match tree {
        Value::String(text) => {
            let mut steps = at.rsplit(' ');
            let (key, owner) = (steps.next().unwrap(), steps.next().unwrap_or_default());
            if EXPRESSION_KEYS.contains(&key) || owner == "measure" {
                all.push((at.to_owned(), text.clone()));
            } else {
                all.extend(tags.captures_iter(text).map(|tag| (at.to_owned(), tag[1].to_owned())));
            }
        }
        Value::Array(items) => {
            for item in items {
                let name = item["id"].as_str().map(|id| format!(" {id}")).unwrap_or_default();
                expressions(item, &format!("{at}{name}"), tags, all);
            }
        }
        Value::Object(map) => {
            for (key, inner) in map.iter().filter(|(key, _)| *key != "examples") {
                expressions(inner, &format!("{at} {key}"), tags, all);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

#[apply(test!)]
fn no_built_in_expression_is_longer_than_a_line() {
    let (tags, mut all) = (Regex::new(r"(?s)\{[{%](.*?)[%}]\}").unwrap(), Vec::new());
    for folder in ["rules", "config"] {
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let file = file.unwrap();
            let tree: Value = serde_yaml::from_str(&fs::read_to_string(file.path()).unwrap()).unwrap();
            expressions(&tree, &format!("{folder}/{}:", file.file_name().display()), &tags, &mut all);
        }
    }
    assert!(all.len() > 100, "only {} expressions were found", all.len());
    let length =
        |expression: &str| expression.split_whitespace().collect::<Vec<_>>().join(" ").chars().count();
    all.retain(|(_, expression)| length(expression) > MAX_CHARACTERS);
    let listed: String =
        all.iter().map(|(at, expression)| format!("\n{at}: {}", length(expression))).collect();
    assert!(all.is_empty(), "longer than {MAX_CHARACTERS} characters:{listed}");
}
