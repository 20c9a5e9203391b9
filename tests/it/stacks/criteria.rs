//! Tables of snippets that do and do not make a criterion true.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::Sandbox;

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
