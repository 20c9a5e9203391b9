//! A case: a sandbox and a list of steps. Every file under `tests/cases` is found, and each case is a test.
//!
//! ```yaml
//! - name: a missing README fails
//!   needs: [go]                     # other programs; such a case runs only with `--ignored`
//!   config: {packs: []}             # the user's sentinel.yml, as text or as a map
//!   files: {a.txt: "text"}          # `~/` leads to the home
//!   git: true                       # commit the files
//!   steps:
//!     - write: {b.txt: "more"}
//!       run: overseer check --format json     # bash with -e and pipefail; it must exit with `exit`, or 0
//!       exit: 1
//!       json: {ok: false, diff: $absent}      # maps may have more keys; lists have just these items
//!       findings: ["rule a.txt:1"]  # all of them, as `rule path[:line]`
//!       says: [text]                # in stdout or stderr
//!       never: [text]
//!       files: {a.txt: {equals: text, has: [text], lacks: [text]}, gone.txt: null}
//! ```

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use super::expect::{equal, findings, mentions, subset};
use super::{Ran, Row, Sandbox};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    #[serde(rename = "name")]
    _name: String,
    #[serde(default)]
    needs: Vec<String>,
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
    exit: Option<i32>,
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

/// Text as it is; anything else as YAML.
fn contents(value: &Value) -> String {
    value.as_str().map_or_else(|| serde_yaml::to_string(value).unwrap(), str::to_owned)
}

impl Case {
    /// A failure starts with the file and line of its step.
    pub fn run(row: &Row, sandbox: Sandbox) -> Result<(), String> {
        let case: Self = row.try_read()?;
        let at_step = |index: usize| {
            move |failure: String| format!("{}: {failure}", row.place(&format!("/steps/{index}")))
        };
        for (index, step) in case.steps.iter().enumerate() {
            step.can_fail().map_err(at_step(index))?;
        }
        case.prepare(&sandbox).map_err(|failure| format!("{}: {failure}", row.place("")))?;
        case.steps.iter().enumerate().try_for_each(|(index, step)| step.run(&sandbox).map_err(at_step(index)))
    }

    fn prepare(&self, sandbox: &Sandbox) -> Result<(), String> {
        if self.steps.iter().all(|step| step.run.is_none()) {
            return Err("the case runs nothing".into());
        }
        if let Some(missing) = self.needs.iter().find(|name| sandbox.sh(&format!("type {name}")).code != 0) {
            return Err(format!("`{missing}` is not installed"));
        }
        if let Some(config) = &self.config {
            sandbox.config(&contents(config));
        }
        for (path, value) in &self.files {
            sandbox.write(path, contents(value));
        }
        if self.git {
            sandbox.commit();
        }
        Ok(())
    }
}

impl Step {
    fn can_fail(&self) -> Result<(), String> {
        let judges_a_run = self.exit.is_some()
            || self.json.is_some()
            || self.findings.is_some()
            || !self.says.is_empty()
            || !self.never.is_empty();
        match &self.run {
            Some(script) => unheeded_check(script).map_or(Ok(()), |line| {
                Err(format!("`-e` ignores a failure after `!` or before `&&`; split this line: {line}"))
            }),
            None if judges_a_run => Err("the step expects something of a `run`, but has none".into()),
            None if self.write.is_empty() && self.files.is_empty() => Err("the step does nothing".into()),
            None => Ok(()),
        }
    }

    fn run(&self, sandbox: &Sandbox) -> Result<(), String> {
        for (path, value) in &self.write {
            sandbox.write(path, contents(value));
        }
        if let Some(script) = &self.run {
            let ran = sandbox.sh(script);
            self.judge(&ran).map_err(|failure| {
                let stdout = &ran.stdout[..ran.stdout.floor_char_boundary(2500)];
                format!("{failure}\n$ {}\n{stdout}{}", script.trim_end(), ran.stderr)
            })?;
        }
        self.files.iter().try_for_each(|(path, expected)| {
            judge_file(sandbox, path, expected.as_ref()).map_err(|failure| format!("{path}: {failure}"))
        })
    }

    fn judge(&self, ran: &Ran) -> Result<(), String> {
        let exit = self.exit.unwrap_or(0);
        if ran.code != exit {
            return Err(format!("exit {} instead of {exit}", ran.code));
        }
        mentions(&format!("{}{}", ran.stdout, ran.stderr), &self.says, &self.never)?;
        if self.json.is_none() && self.findings.is_none() {
            return Ok(());
        }
        let json: Value = serde_json::from_str(&ran.stdout).map_err(|error| format!("not JSON: {error}"))?;
        if let Some(expected) = &self.json {
            subset(expected, &json, "$")?;
        }
        match &self.findings {
            Some(_) if !json["findings"].is_array() => Err("the output has no list of findings".into()),
            Some(expected) => equal(&(expected.join("\n") + "\n"), &(findings(&json).join("\n") + "\n")),
            None => Ok(()),
        }
    }
}

fn judge_file(sandbox: &Sandbox, path: &str, expected: Option<&FileExpectation>) -> Result<(), String> {
    match (expected, sandbox.path(path).symlink_metadata().is_ok()) {
        (None, false) => Ok(()),
        (None, true) => Err("it exists".into()),
        (Some(_), false) => Err("it does not exist".into()),
        (Some(expected), true) => {
            let text = sandbox.read(path);
            expected.equals.as_ref().map_or(Ok(()), |wanted| equal(wanted, &text))?;
            mentions(&text, &expected.has, &expected.lacks).map_err(|failure| format!("{failure}\n{text}"))
        }
    }
}

/// A line, other than the last, with a check whose failure the shell would pass over.
fn unheeded_check(script: &str) -> Option<&str> {
    static CHECK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(^|&& )(! |(overseer|test|\[|grep|cmp|diff) .* && )").unwrap());
    let earlier = script.trim_end().lines().rev().skip(1);
    earlier.filter(|line| !line.contains("||")).find(|line| CHECK.is_match(line))
}
