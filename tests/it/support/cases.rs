//! Runs the cases in a YAML file under `tests/cases`. Each is a sandbox and a list of steps.
//!
//! ```yaml
//! - name: a missing README fails
//!   config: {packs: []}             # the user's sentinel.yml, as text or as a map
//!   files: {a.txt: "text"}          # `~/` leads to the home
//!   git: true                       # commit the files
//!   steps:
//!     - write: {b.txt: "more"}
//!       run: overseer check --format json     # a shell script; it must exit with `exit`, or 0
//!       exit: 1
//!       json: {ok: false}           # maps may have more keys; lists have just these items; null: absent
//!       findings: ["rule a.txt:1"]  # all of them, as `rule path[:line]`
//!       says: [text]                # in stdout or stderr
//!       never: [text]
//!       files: {a.txt: {equals: text, has: [text], lacks: [text]}, gone.txt: null}
//! ```

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::{Ran, Sandbox};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    config: Option<Value>,
    #[serde(default)]
    files: BTreeMap<String, Value>,
    #[serde(default)]
    git: bool,
    steps: Vec<Step>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct Step {
    write: BTreeMap<String, Value>,
    run: Option<String>,
    exit: i32,
    json: Option<Value>,
    findings: Option<Vec<String>>,
    says: Vec<String>,
    never: Vec<String>,
    files: BTreeMap<String, Option<FileExpectation>>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct FileExpectation {
    equals: Option<String>,
    has: Vec<String>,
    lacks: Vec<String>,
}

/// One test for each named file of `tests/cases/AREA`. `CASE=words` runs only cases with them in the name.
#[macro_export]
macro_rules! cases {
    ($area:literal: $($file:ident),+ $(,)?) => {
        $(#[test]
        fn $file() {
            $crate::support::cases::run_file(concat!($area, "/", stringify!($file)));
        })+
    };
}

pub fn run_file(name: &str) {
    let path = format!("{}/tests/cases/{name}.yml", env!("CARGO_MANIFEST_DIR"));
    let mut yaml: serde_yaml::Value =
        serde_yaml::from_str(&std::fs::read_to_string(&path).expect(&path)).expect(&path);
    yaml.apply_merge().expect(&path);
    let cases: Vec<Case> = serde_yaml::from_value(yaml).expect(&path);
    assert!(!cases.is_empty(), "{path} has no cases");
    let wanted = std::env::var("CASE").unwrap_or_default();
    let failures: Vec<String> = (cases.par_iter().filter(|case| case.name.contains(&wanted)))
        .filter_map(|case| case.run().err().map(|failure| format!("--- {name}: {}\n{failure}", case.name)))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Text as it is; anything else as YAML.
fn contents(value: &Value) -> String {
    value.as_str().map_or_else(|| serde_yaml::to_string(value).unwrap(), str::to_owned)
}

impl Case {
    fn run(&self) -> Result<(), String> {
        let sandbox = Sandbox::new();
        if let Some(config) = &self.config {
            sandbox.config(&contents(config));
        }
        for (path, value) in &self.files {
            sandbox.write(path, contents(value));
        }
        if self.git {
            sandbox.commit();
        }
        let mut steps = self.steps.iter().enumerate();
        steps.try_for_each(|(index, step)| {
            step.run(&sandbox).map_err(|failure| format!("step {}: {failure}", index + 1))
        })
    }
}

impl Step {
    fn run(&self, sandbox: &Sandbox) -> Result<(), String> {
        for (path, value) in &self.write {
            sandbox.write(path, contents(value));
        }
        if let Some(script) = &self.run {
            let ran = sandbox.sh(script);
            self.judge(&ran).map_err(|failure| {
                format!("`{script}`: {failure}\n{}{}", overseer::text::shorten(&ran.stdout, 2500), ran.stderr)
            })?;
        }
        for (path, expected) in &self.files {
            match (expected, sandbox.path(path).symlink_metadata().is_ok()) {
                (None, false) => {}
                (None, true) => return Err(format!("{path} exists")),
                (Some(_), false) => return Err(format!("{path} does not exist")),
                (Some(expected), true) => {
                    let text = sandbox.read(path);
                    let equal = expected.equals.as_ref().filter(|wanted| **wanted != text);
                    let judged = equal.map_or_else(
                        || mentions(&text, &expected.has, &expected.lacks),
                        |wanted| Err(format!("expected {wanted:?}")),
                    );
                    judged.map_err(|failure| format!("{path}: {failure}\n{text}"))?;
                }
            }
        }
        Ok(())
    }

    fn judge(&self, ran: &Ran) -> Result<(), String> {
        if ran.code != self.exit {
            return Err(format!("exit {} instead of {}", ran.code, self.exit));
        }
        mentions(&format!("{}{}", ran.stdout, ran.stderr), &self.says, &self.never)?;
        let json =
            || serde_json::from_str::<Value>(&ran.stdout).map_err(|error| format!("not JSON: {error}"));
        if let Some(expected) = &self.json {
            subset(expected, &json()?, "$")?;
        }
        match &self.findings {
            Some(expected) if *expected != findings(&json()?) => {
                Err(format!("findings are {:?}, not {expected:?}", findings(&json()?)))
            }
            _ => Ok(()),
        }
    }
}

fn mentions(text: &str, wanted: &[String], unwanted: &[String]) -> Result<(), String> {
    match (
        wanted.iter().find(|part| !text.contains(*part)),
        unwanted.iter().find(|part| text.contains(*part)),
    ) {
        (Some(part), _) => Err(format!("{part:?} is missing")),
        (_, Some(part)) => Err(format!("{part:?} is present")),
        _ => Ok(()),
    }
}

pub fn findings(report: &Value) -> Vec<String> {
    let describe = |finding: &Value| {
        let path = finding["path"].as_str().map(|path| format!(" {path}")).unwrap_or_default();
        let line = finding["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{path}{line}", finding["rule"].as_str().unwrap_or_default())
    };
    report["findings"].as_array().into_iter().flatten().map(describe).collect()
}

/// Whether `actual` has everything in `expected`.
pub fn subset(expected: &Value, actual: &Value, at: &str) -> Result<(), String> {
    match (expected, actual) {
        (Value::Object(entries), Value::Object(_)) => {
            entries.iter().try_for_each(|(key, value)| subset(value, &actual[key], &format!("{at}.{key}")))
        }
        (Value::Array(items), Value::Array(found)) if items.len() == found.len() => items
            .iter()
            .zip(found)
            .enumerate()
            .try_for_each(|(index, (item, found))| subset(item, found, &format!("{at}[{index}]"))),
        _ if expected == actual => Ok(()),
        _ => Err(format!("{at} is {actual}, not {expected}")),
    }
}
