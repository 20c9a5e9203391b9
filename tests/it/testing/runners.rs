//! Test runs, against the real runners.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::expect::{equal, mentions};

/// A project, and what `tests/pass` must make of it under each command.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Project {
    #[serde(rename = "name")]
    _name: String,
    #[serde(default, rename = "needs")]
    _needs: Vec<String>,
    files: BTreeMap<String, String>,
    /// A script to run first. `link_node_modules` brings in the installed Node.js packages.
    setup: Option<String>,
    /// Facts for the user's layer.
    #[serde(default)]
    facts: serde_json::Map<String, Value>,
    /// By stack, shell lines that take the place of its test command in turn. Null is the detected one.
    #[serde(default)]
    commands: BTreeMap<String, Vec<Option<String>>>,
    outcome: String,
    /// All of them, as `status id @line`.
    cases: Vec<String>,
    /// In the findings.
    #[serde(default)]
    says: Vec<String>,
}

const HELPERS: &str =
    r#"link_node_modules() { ln -s "$(dirname "$(dirname "$(command -v jest)")")" node_modules; }"#;

table!("testing/any", is_judged);
table!("testing/compiled", is_judged);
table!("testing/javascript", is_judged);
table!("testing/python", is_judged);
table!("testing/scripting", is_judged);

fn is_judged(project: Project) {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "node_modules\ntarget\nbuild\n_build\n.gradle\n__pycache__\n.turbo\n");
    for (path, text) in &project.files {
        sandbox.write(path, text);
    }
    if let Some(setup) = &project.setup {
        let fixtures = crate::support::project_path("tests/fixtures/test-reports");
        sandbox.sh(&format!("{HELPERS}\nfixtures='{}'\n{setup}", fixtures.display())).expect(0);
    }
    let overrides = project.commands.iter().flat_map(|(stack, lines)| {
        lines.iter().map(move |line| match line {
            Some(line) => json!({stack: {"test": shlex::try_join(["sh", "-c", line]).unwrap()}}),
            None => json!({}),
        })
    });
    for overrides in overrides.chain(project.commands.is_empty().then(|| json!({}))) {
        let mut facts = project.facts.clone();
        facts.insert("stack_overrides".into(), json!({"data": overrides}));
        sandbox.config(&json!({"facts": facts}).to_string());
        judge(&project, &sandbox).unwrap_or_else(|failure| panic!("under {overrides}:\n{failure}"));
    }
}

fn judge(project: &Project, sandbox: &Sandbox) -> Result<(), String> {
    let ran = sandbox.run(&["check", "--trust", "--only", "tests/pass", "--format", "json", "--fresh"]);
    let report = ran.json();
    let verdict = report["rules"].as_array().into_iter().flatten().find(|rule| rule["id"] == "tests/pass");
    let verdict = verdict.ok_or(format!("{ran:?}"))?;
    let findings = report["findings"].as_array().ok_or(format!("{ran:?}"))?;
    let said: String = findings.iter().map(|finding| format!("{}\n", describe_finding(finding))).collect();
    let cases = verdict["cases"].as_array().into_iter().flatten().map(describe_case);
    let exit_code =
        ["pass", "fail", "not_run"].iter().position(|outcome| *outcome == project.outcome).unwrap();
    let lines =
        |outcome: &str, code: i32, cases: Vec<String>| format!("{outcome} {code}\n{}\n", cases.join("\n"));
    let expected = lines(&project.outcome, exit_code as i32, project.cases.clone());
    equal(&expected, &lines(verdict["outcome"].as_str().unwrap(), ran.code, cases.collect()))
        .and_then(|()| mentions(&said, &project.says, &[]))
        .map_err(|failure| format!("{failure}\n{said}"))
}

fn describe_finding(finding: &Value) -> String {
    let text = |key: &str| finding[key].as_str().unwrap_or_default();
    let line = finding["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
    format!("{}{line}: {}; {}", text("path"), text("message"), text("help"))
}

fn describe_case(case: &Value) -> String {
    let status = if case["flaky"] == true { "flaky" } else { case["status"].as_str().unwrap() };
    let line = case["line"].as_u64().map(|line| format!(" @{line}")).unwrap_or_default();
    format!("{status} {}{line}", case["id"].as_str().unwrap())
}

/// Whatever tests are called, print or do, each is one case with its own status, under the same id in any checkout.
#[apply(test!)]
fn random_suites_are_read_as_they_were_written() {
    const PIECES: [&str; 10] = ["ok 1", "\"", "\\", "\n", "é✓", "<error>", "# SKIP", "1 failed", "'", " "];
    const BODIES: [(&str, &str, &str); 4] = [
        ("test", "", "passed"),
        ("test", "throw new Error(name)", "failed"),
        ("test.skip", "", "skipped"),
        ("test.todo", "throw new Error(name)", "skipped"),
    ];
    for mut random in crate::support::seeds(2) {
        let seed = random.get_seed();
        let (mut source, mut expected) = ("const test = require('node:test');\n".to_owned(), Vec::new());
        for index in 0..20 {
            let name = format!(
                "{index:02}{}.",
                (0..3).map(|_| *random.choice(&PIECES).unwrap()).collect::<String>()
            );
            let (function, body, status) = *random.choice(&BODIES).unwrap();
            let literal = json!(name);
            source += &format!("{function}({literal}, ({{ name }}) => {{ console.log(name); {body} }});\n");
            expected.push(format!("{status} a.test.js::{name} @{}", index + 2));
        }
        let sandbox = Sandbox::new();
        sandbox
            .write("a.test.js", source)
            .write("package.json", r#"{"scripts": {"test": "node a.test.js || true"}}"#);
        let report = sandbox.run(&["check", "--trust", "--only", "tests/pass", "--format", "json"]).json();
        let rules = report["rules"].as_array().unwrap().iter();
        let cases = rules.filter_map(|rule| rule["cases"].as_array()).flatten().map(describe_case);
        assert_eq!(cases.collect::<Vec<_>>(), expected, "seed {seed}");
    }
}
