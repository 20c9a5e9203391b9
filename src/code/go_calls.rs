//! Outside a function, Go's grammar reads `fmt.Println($A)` as a conversion to a type, which no call matches.

use ast_grep_core::Language as _;
use ast_grep_language::{LanguageExt, SupportLang};
use serde_json::{Value as Json, json};

/// The same rule, with each pattern that is a call put inside a function.
pub(super) fn within_function(written: &Json) -> Json {
    match written {
        Json::String(pattern) => json!({"pattern": as_call(pattern)}),
        other => rewrite(other),
    }
}

fn rewrite(part: &Json) -> Json {
    match part {
        Json::Array(items) => items.iter().map(rewrite).collect(),
        Json::Object(keys) => {
            let entry = |(key, inner): (&String, &Json)| match inner {
                Json::String(pattern) if key == "pattern" => (key.clone(), as_call(pattern)),
                _ => (key.clone(), rewrite(inner)),
            };
            keys.iter().map(entry).collect()
        }
        _ => part.clone(),
    }
}

fn as_call(pattern: &str) -> Json {
    let wrap = |code: &str| format!("func _() {{\n{code}\n}}");
    let code = SupportLang::Go.pre_process_pattern(pattern.trim());
    let tree = SupportLang::Go.ast_grep(wrap(&code));
    let is_call = tree.root().dfs().any(|node| node.kind() == "call_expression" && node.text() == code);
    if is_call { json!({"context": wrap(pattern), "selector": "call_expression"}) } else { pattern.into() }
}
