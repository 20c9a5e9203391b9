//! Tables of snippets that do and do not make a criterion true.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Sandbox, seeds};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Snippets {
    name: String,
    rule: String,
    /// Where each snippet is written.
    path: String,
    /// The file around it, with `SNIPPET` in its place.
    within: Option<String>,
    /// Whether it goes in as a quoted string.
    #[serde(default)]
    quoted: bool,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    holds: Vec<String>,
    #[serde(default)]
    fails: Vec<String>,
}

table!("stacks/criteria", each_snippet_is_judged_rightly);

fn each_snippet_is_judged_rightly(row: Snippets) {
    let sandbox = Sandbox::new();
    for (path, text) in &row.files {
        sandbox.write(path, text);
    }
    let expected = row
        .holds
        .iter()
        .map(|snippet| (snippet, true))
        .chain(row.fails.iter().map(|snippet| (snippet, false)));
    let is_misjudged = |(snippet, holds): &(&String, bool)| {
        let written = if row.quoted { serde_json::json!(snippet).to_string() } else { (*snippet).clone() };
        sandbox.write(&row.path, row.within.as_deref().unwrap_or("SNIPPET").replace("SNIPPET", &written));
        let report = sandbox.run(&["check", "--format=json", "--only", &row.rule]).json();
        report["rules"][0]["outcome"] != if *holds { "pass" } else { "fail" }
    };
    let misjudged: Vec<_> = expected.filter(is_misjudged).collect();
    assert!(misjudged.is_empty(), "{}: {misjudged:#?}", row.name);
}

/// Joins pieces of shell around a `pytest` that fails.
fn random_script(random: &mut fastrand::Rng, depth: usize) -> String {
    const COMMANDS: [&str; 10] = [
        "pytest",
        "pytest",
        "pytest",
        "true",
        "false",
        "echo a",
        "exit 0",
        "exit 1",
        "set +e",
        "set -o pipefail",
    ];
    const FORMS: [&str; 12] = [
        "A\nB",
        "A\nB",
        "A; B",
        "A && B",
        "A || B",
        "A | cat",
        "( A )",
        "{ A; }",
        "if A; then B; fi",
        "for a in 1; do A; done",
        "f() { A; }; f",
        "A # ; exit 1\nB",
    ];
    if depth == 0 || random.u8(..4) == 0 {
        return random.choice(COMMANDS).unwrap().to_owned();
    }
    let form = random.choice(FORMS).unwrap();
    form.replace('A', &random_script(random, depth - 1)).replace('B', &random_script(random, depth - 1))
}

#[apply(test!)]
fn bash_fails_every_script_that_is_said_to_run_the_tests() {
    let sandbox = Sandbox::new();
    let mut verified = 0;
    for mut random in seeds(60) {
        let script = random_script(&mut random, 3);
        // One call is kept, since a failure of the first would keep a second from being reached.
        let script = script.replacen("pytest", "KEPT", 1).replace("pytest", "true").replace("KEPT", "pytest");
        let workflow = serde_json::json!({"on": "push", "jobs": {"a": {"steps": [{"run": script}]}}});
        sandbox.write(".github/workflows/a.yml", workflow.to_string());
        if sandbox.run(&["check", "--format=json", "--only", "ci/runs-tests"]).json()["ok"] == true {
            verified += 1;
            sandbox.write("step.sh", format!("pytest() {{ return 1; }}\n{script}"));
            let ran = sandbox.sh("bash -e step.sh > /dev/null && echo passed || echo failed").expect(0);
            assert_eq!(ran.stdout, "failed\n", "{script}");
        }
    }
    assert!(verified > 0);
}
