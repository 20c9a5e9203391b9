//! Comparisons that say what differs, and refuse an expectation that could not fail.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::Value;

use super::project_path;

/// In expected JSON, stands for a key that is not there.
pub const ABSENT: &str = "$absent";

pub fn equal(expected: &str, actual: &str) -> Result<(), String> {
    if expected == actual {
        return Ok(());
    }
    let diff = similar::TextDiff::from_lines(expected, actual);
    Err(diff.unified_diff().header("expected", "actual").to_string().replace('\r', "\\r"))
}

pub fn mentions(text: &str, wanted: &[String], unwanted: &[String]) -> Result<(), String> {
    if wanted.iter().any(String::is_empty) {
        return Err("every text holds the empty one".into());
    }
    let missing =
        wanted.iter().filter(|part| !text.contains(*part)).map(|part| format!("{part:?} is missing"));
    let present =
        unwanted.iter().filter(|part| text.contains(*part)).map(|part| format!("{part:?} is present"));
    let faults: Vec<String> = missing.chain(present).collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}

/// A report's findings, each as `rule path[:line]`.
#[track_caller]
pub fn findings(report: &Value) -> Vec<String> {
    let describe = |finding: &Value| {
        let path = finding["path"].as_str().map(|path| format!(" {path}")).unwrap_or_default();
        let line = finding["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{path}{line}", finding["rule"].as_str().unwrap_or_default())
    };
    let list = report["findings"].as_array().unwrap_or_else(|| panic!("no list of findings in {report}"));
    list.iter().map(describe).collect()
}

/// Whether `actual` has everything in `expected`. Maps may have more keys; lists have just those items.
pub fn subset(expected: &Value, actual: &Value, at: &str) -> Result<(), String> {
    match (expected, actual) {
        (Value::Object(wanted), Value::Object(found)) => {
            wanted.iter().try_for_each(|(key, value)| match (found.get(key), *value == ABSENT) {
                (Some(found), _) => subset(value, found, &format!("{at}.{key}")),
                (None, true) if is_known_key(key) => Ok(()),
                (None, true) => Err(format!("{at}.{key} is absent, but overseer has no such key anywhere")),
                (None, false) => Err(format!("{at} has no key `{key}`; if that is right, write {ABSENT}")),
            })
        }
        (Value::Array(items), Value::Array(found)) if items.len() == found.len() => {
            let mut pairs = items.iter().zip(found).enumerate();
            pairs.try_for_each(|(index, (item, found))| subset(item, found, &format!("{at}[{index}]")))
        }
        _ if expected == actual => Ok(()),
        _ => equal(&format!("{expected:#}\n"), &format!("{actual:#}\n"))
            .map_err(|diff| format!("{at}:\n{diff}")),
    }
}

/// A misspelt key is absent too, so one counts only if the product's source has it as a field or key.
fn is_known_key(key: &str) -> bool {
    static KEYS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let pattern = regex::Regex::new(r#"(\w+)['"]?:"#).unwrap();
        let folders = ["src", "rules", "config"].map(project_path);
        let files = folders.iter().flat_map(ignore::Walk::new).map(Result::unwrap);
        let texts = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
        let keys =
            |text: String| pattern.captures_iter(&text).map(|key| key[1].to_owned()).collect::<Vec<_>>();
        texts.flat_map(keys).collect()
    });
    KEYS.contains(key)
}
