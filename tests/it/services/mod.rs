//! Compose projects and environment variables.

mod differential;
mod projects;
mod variables;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::Sandbox;

fn sandbox_with(files: &BTreeMap<String, String>) -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in files {
        sandbox.write(path, text);
    }
    sandbox
}

fn eval(sandbox: &Sandbox, expression: &str) -> Value {
    sandbox.run(&["rules", "eval", expression]).expect(0).json()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
